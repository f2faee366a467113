// The part of glTF that bears on collision.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace surefoot::loaders::gltf {

// Checks that part and drops the rest: images, animations, skins, extras. It comes before
// tinygltf, which takes a member of the wrong type as absent and trusts most indices.
void apply_schema(nlohmann::json& root);

}  // namespace surefoot::loaders::gltf
