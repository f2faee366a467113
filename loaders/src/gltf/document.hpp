// A glTF's JSON, checked and cut down to what collision needs.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tiny_gltf.h>

#include "gltf/physics.hpp"

namespace surefoot::loaders::gltf {

inline constexpr const char* draco_extension = "KHR_draco_mesh_compression";
inline constexpr const char* instancing_extension = "EXT_mesh_gpu_instancing";
inline constexpr const char* meshopt_extensions[] = {"KHR_meshopt_compression",
                                                     "EXT_meshopt_compression"};

struct BufferSource {
  std::optional<std::string> uri;
  std::size_t size = 0;
};

// Every index in it is in range, every vector has its proper length, and no size passes 2^31.
// Whether offsets fit the data is checked when the data is read.
struct Document {
  tinygltf::Model model;
  // Kept out of `model`: tinygltf would load every buffer, and rejects meshopt's fallback buffer.
  std::vector<BufferSource> buffers;
  Physics physics;
};

Document parse_document(std::string_view text, bool ignore_physics);

// The extension's object, or null.
const tinygltf::Value* find_extension(const tinygltf::ExtensionMap& extensions, const char* name);

// `object[key]`, or `absent`.
int integer_in(const tinygltf::Value& object, const char* key, int absent = -1);

// The number under `attributes` in an extension's object, or -1.
int attribute_in(const tinygltf::Value& extension, const char* name);

}  // namespace surefoot::loaders::gltf
