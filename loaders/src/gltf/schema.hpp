// The schema of the parts of glTF that matter to collision.
#pragma once

#include "io/json.hpp"

namespace surefoot::loaders::gltf {

// Validates those parts and removes the rest: images, animations, skins and extras. This runs
// before tinygltf, which treats a member of the wrong type as absent and does not check most
// indices.
void apply_schema(const io::JsonValue& root);

}  // namespace surefoot::loaders::gltf
