/// Reads 3D levels from OBJ, glTF, GLB and baked files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <surefoot/load_error.hpp>
#include <surefoot/world3.hpp>

namespace surefoot {

/// The axis that points up in a file.
enum class UpAxis : std::uint8_t { y, z };

/// How to read a level. In names, `*` is a wildcard. A name without `*` must be in the file,
/// which catches typos; one with `*` may match nothing, so that it can serve many levels.
struct LevelOptions {
  /// Multiplies every coordinate: 0.01 turns centimetres into metres.
  double scale = 1;
  /// The level is rotated so that this axis becomes +Y.
  UpAxis up = UpAxis::y;
  /// Objects to leave out, with their children: foliage, say.
  std::vector<std::string> skip = {};
  /// Objects to return separately, with their children, in `Level3::parts`: doors and lifts.
  std::vector<std::string> separate = {};
};

/// Triangles as the file has them, degenerate ones too. A hit's `primitive` indexes these lists.
struct LevelMesh {
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
  /// For each triangle, an index into `Level3::object_names`.
  std::vector<std::uint32_t> objects;
  /// For each triangle, an index into `Level3::material_names`. Hits report it as `material`.
  std::vector<std::uint32_t> materials;
  /// The prebuilt shape, if the file was baked. It does not follow later edits to the lists above.
  std::optional<Shape3> baked = {};

  /// Builds the shape to add to a world.
  [[nodiscard]] Result<Shape3> shape(bool one_sided = false) const;
};

/// An object that is to be a body of its own.
struct LevelPart {
  std::string name;
  /// The part's place in the level. Its origin is its pivot, such as a door's hinge.
  Pose3 pose;
  /// Relative to `pose`.
  LevelMesh mesh;
};

/// A named node with no geometry, such as a spawn point.
struct Marker {
  std::string name;
  Pose3 pose;
};

/// All that a level file holds for collision.
struct Level3 {
  /// Everything that was neither skipped nor separated.
  LevelMesh mesh;
  std::vector<LevelPart> parts;
  std::vector<Marker> markers;
  /// In UTF-8, without duplicates. Unnamed objects and materials have the empty name.
  std::vector<std::string> object_names;
  std::vector<std::string> material_names;

  /// Adds `mesh` to a world, without the parts. From a baked file, it adds `mesh.baked`.
  Result<BodyId> add_to(World3& world, const BodyDef3& body = {}) const;

  /// The first marker of this name, or null.
  [[nodiscard]] const Marker* marker(std::string_view name) const;
};

/// Reads a level with its names, parts and markers.
Loaded<Level3> load_level(const std::filesystem::path& file, const LevelOptions& options = {});

/// Reads a level as one shape: its `Level3::mesh`, without the parts.
Loaded<Shape3> load_mesh(const std::filesystem::path& file, const LevelOptions& options = {});

}  // namespace surefoot
