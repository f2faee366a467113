// Walks a glTF's nodes, and puts their meshes, parts and markers into the level.
#pragma once

#include "gltf/buffers.hpp"
#include "mesh/level_builder.hpp"

namespace surefoot::loaders::gltf {

void add_scene(const tinygltf::Model& model, Buffers& buffers, LevelBuilder& level);

}  // namespace surefoot::loaders::gltf
