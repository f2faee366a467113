// Walks a glTF's nodes, and puts their colliders, meshes, parts, triggers and markers into the
// level.
#pragma once

#include "gltf/buffers.hpp"
#include "mesh/level_builder.hpp"

namespace surefoot::loaders::gltf {

void add_scene(const Document& document, Buffers& buffers, LevelBuilder& level);

}  // namespace surefoot::loaders::gltf
