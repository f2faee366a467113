// Finds the art that each proxy stands for: by name, or else by place.
#pragma once

#include "gltf/document.hpp"
#include "gltf/placed_node.hpp"

namespace surefoot::loaders::gltf {

enum class Replaced : std::uint8_t { no, by_name, by_place };

// Says for each node whether a proxy replaces its mesh, and moves each proxy into its art's part.
// `bounds` has the box around each node's own mesh.
std::vector<Replaced> pair_proxies(const tinygltf::Model& model, std::span<PlacedNode> nodes,
                                   std::vector<Box3> bounds, LevelBuilder& level);

// A box that `merged` with any other gives the other.
inline constexpr Box3 no_bounds = {{unlimited, unlimited, unlimited},
                                   {-unlimited, -unlimited, -unlimited}};

}  // namespace surefoot::loaders::gltf
