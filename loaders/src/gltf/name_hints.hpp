// What a node's name says about its collision: Godot's import hints, Unreal's prefixes, and the
// suffix `_collider`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot::loaders::gltf {

enum class HintEffect : std::uint8_t { triangles, hull, rounded, no_mesh, no_subtree };

struct NameHint {
  std::string_view text;  // As the convention spells it: "-colonly" or "UCX_".
  HintEffect effect = HintEffect::triangles;
  bool is_proxy = false;  // The mesh is not drawn, and collides in place of another.
};

// Null if the name has none.
const NameHint* find_hint(std::string_view name);

// The names that the art of a proxy called `name` may have, the likeliest first.
std::vector<std::string> art_names(std::string_view name);

}  // namespace surefoot::loaders::gltf
