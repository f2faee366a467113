// Levels and maps as the programs use them.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>

#include <surefoot/level2.hpp>
#include <surefoot/level3.hpp>

#include "io/bounds.hpp"

namespace surefoot::app {

/// A level that is ready to be added to a world.
struct Level {
  /// The file's name, for messages.
  std::string name;
  LevelMesh mesh;
  Shape3 shape;
  Box3 bounds;
};

/// Sets `shape` and `bounds` from `mesh`. Throws `InputError` if the mesh has no triangles.
void finish_level(Level& level);

/// Prints on standard error.
void print_warnings(std::span<const std::string> warnings);

/// Loads a level that has triangles, and prints its warnings. Throws `InputError`.
Level open_level(const std::filesystem::path& file, const LevelOptions& options = {});

/// Loads a 2D map, and prints its warnings on standard error. Throws `InputError`.
Level2 open_map(const std::filesystem::path& file, const MapOptions& options);

/// Whether a point is in one of the map's cells. The corners of an isometric map's bounds are not,
/// nor are the gaps between an LDtk world's levels.
bool is_on_map(const Level2& map, Vec2 point);

/// Where a file of the project's levels/ folder is, built or installed, whatever the working
/// directory.
std::filesystem::path bundled_level(std::string_view name);

/// The three points of a triangle.
std::array<Vec3, 3> corners_of(const LevelMesh& mesh, std::size_t triangle);

/// A triangle's front normal, with its area as its length.
Vec3 area_normal(const std::array<Vec3, 3>& corners);

/// The bounding box of the triangles; all zeros if there are none.
Box3 bounds_of(const LevelMesh& mesh);

}  // namespace surefoot::app
