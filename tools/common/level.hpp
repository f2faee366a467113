// A 3D level as the programs use it.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>

#include <surefoot/level3.hpp>

namespace surefoot::app {

/// A level that is ready to be added to a world.
struct Level {
  /// The file that it came from, for messages.
  std::string name;
  LevelMesh mesh;
  Shape3 shape;
  Box3 bounds;
};

/// Loads a level that has triangles. Throws `InputError`.
Level open_level(const std::filesystem::path& file, const LevelOptions& options = {});

/// Where a file of the project's levels/ folder is, built or installed, whatever the working
/// directory.
std::filesystem::path bundled_level(std::string_view name);

/// The three points of a triangle.
std::array<Vec3, 3> corners_of(const LevelMesh& mesh, std::size_t triangle);

/// A triangle's front normal, as long as its area.
Vec3 area_normal(const std::array<Vec3, 3>& corners);

/// The least box round the triangles; all zeros if there are none.
Box3 bounds_of(const LevelMesh& mesh);

}  // namespace surefoot::app
