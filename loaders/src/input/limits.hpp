// Limits on the memory and time that a level file can demand. docs/limits.md lists them.
#pragma once

#include <cstddef>

namespace surefoot::loaders {

// The total size of a level's referenced files and decompressed data.
inline constexpr std::size_t max_unpacked_bytes = std::size_t{2000} << 20;

inline constexpr std::size_t max_json_depth = 128;
// A JSON value takes up to about 100 bytes once parsed.
inline constexpr std::size_t max_json_values = 8'000'000;

// The length of each glTF array, such as `nodes`. A material takes several times a node's memory.
inline constexpr std::size_t max_gltf_entries = 1'000'000;
inline constexpr std::size_t max_gltf_materials = 100'000;

// These count every instance.
inline constexpr std::size_t max_level_triangles = 50'000'000;
inline constexpr std::size_t max_level_vertices = 100'000'000;
inline constexpr std::size_t max_level_nodes = 4'000'000;
// Each vertex counts once for each morph target, set of joints and set of weights that moves it.
inline constexpr std::size_t max_vertex_deformations = 200'000'000;
inline constexpr std::size_t max_level_solids = 100'000;
// The distinct points of all hulls, and the triangles that draw all solids.
inline constexpr std::size_t max_level_hull_points = 2'000'000;
inline constexpr std::size_t max_solid_triangles = 10'000'000;

inline constexpr std::size_t max_face_corners = 1'000'000;
// A name is copied for each marker or part that uses it.
inline constexpr std::size_t max_name_bytes = 4096;
inline constexpr std::size_t max_copied_name_bytes = std::size_t{256} << 20;

// A brush map. Its brushes also count as solids, and its file has the limit of a 2D map's.
inline constexpr std::size_t max_brush_entities = 100'000;
inline constexpr std::size_t max_brush_properties = 2'000'000;
inline constexpr std::size_t max_brushes = 100'000;
// Faces, and patches' control points.
inline constexpr std::size_t max_brush_faces = 2'000'000;
inline constexpr std::size_t max_faces_of_brush = 1500;
inline constexpr std::size_t max_patch_side = 99;
inline constexpr std::size_t max_patch_triangles = 4'000'000;
// Tests of a corner against a plane. A box takes about 200, and a brush of n faces 6 n^2.
inline constexpr std::size_t max_brush_steps = 300'000'000;

// A 2D map, with its tilesets and templates.
inline constexpr std::size_t max_map_file_bytes = std::size_t{256} << 20;
// Cells in the bounding box of a layer or of the map (8192 x 8192), and in all layers together.
inline constexpr std::size_t max_map_cells = std::size_t{1} << 26;
inline constexpr std::size_t max_layer_cells = std::size_t{1} << 27;
// XML tags and attributes, or JSON values other than tile numbers. Each takes up to 64 bytes.
inline constexpr std::size_t max_map_values = 8'000'000;
// The nesting of groups, of properties, and of files that refer to files.
inline constexpr std::size_t max_map_depth = 32;
inline constexpr std::size_t max_map_layers = 100'000;
// Objects in tiles' collision shapes count too.
inline constexpr std::size_t max_map_objects = 250'000;
inline constexpr std::size_t max_map_tile_infos = 500'000;
// Names, properties and points, counted again for each object that inherits them.
inline constexpr std::size_t max_map_copied_bytes = std::size_t{256} << 20;
// The corners of all shapes that are built. A shape counts as at least four.
inline constexpr std::size_t max_map_corners = 4'000'000;

// An LDtk project also has the limits of a 2D map.
inline constexpr std::size_t max_ldtk_levels = 10'000;
// Of layers, of entities, and of tilesets.
inline constexpr std::size_t max_ldtk_definitions = 10'000;
// Counted again for each level.
inline constexpr std::size_t max_ldtk_values = 500'000;
inline constexpr std::size_t max_ldtk_tiles = 4'000'000;

}  // namespace surefoot::loaders
