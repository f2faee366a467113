// What a file may ask of us. docs/level-files.md and docs/maps.md list these.
#pragma once

#include <cstddef>

namespace surefoot::loaders {

// One file.
inline constexpr std::size_t max_file_bytes = std::size_t{2000} << 20;
// All that a level's referenced files and compressed data come to.
inline constexpr std::size_t max_unpacked_bytes = std::size_t{2000} << 20;

inline constexpr std::size_t max_json_depth = 128;
// Each takes up to about 100 bytes once parsed.
inline constexpr std::size_t max_json_values = 8'000'000;

// Of each of a glTF's lists, such as its nodes; materials take several times the memory.
inline constexpr std::size_t max_gltf_entries = 1'000'000;
inline constexpr std::size_t max_gltf_materials = 100'000;

// These count every instance.
inline constexpr std::size_t max_level_triangles = 50'000'000;
inline constexpr std::size_t max_level_vertices = 100'000'000;
inline constexpr std::size_t max_level_nodes = 4'000'000;

inline constexpr std::size_t max_face_corners = 1'000'000;
// A name is copied for each marker or part that bears it.
inline constexpr std::size_t max_name_bytes = 4096;
inline constexpr std::size_t max_copied_name_bytes = std::size_t{256} << 20;

// A 2D map, or one of its tilesets or templates.
inline constexpr std::size_t max_map_file_bytes = std::size_t{256} << 20;
// Of the box round one layer or the whole map, which is 8192 x 8192; and of all layers together.
inline constexpr std::size_t max_map_cells = std::size_t{1} << 26;
inline constexpr std::size_t max_layer_cells = std::size_t{1} << 27;

}  // namespace surefoot::loaders
