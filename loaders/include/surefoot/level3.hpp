/// Reads 3D levels from OBJ, glTF, GLB, brush maps and baked files.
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
  /// The level is rotated so that this axis becomes +Y. In a brush map it is always Z.
  UpAxis up = UpAxis::y;
  /// Objects to leave out, with their children: foliage, say.
  std::vector<std::string> skip = {};
  /// Objects to return separately, with their children, in `Level3::parts`: doors and lifts.
  std::vector<std::string> separate = {};
  /// Treats glTF names such as `UCX_Wall` and `Tree-noimp` like any others.
  bool ignore_name_hints = false;
  /// Reads a glTF's meshes, and not its physics extensions.
  bool ignore_physics = false;
};

/// A convex shape in a level, such as a box collider or a brush. Unlike triangles, it has an
/// inside.
struct LevelSolid {
  Shape3 shape;
  /// Where its surface starts in the lists of its `LevelMesh`. It has at least one triangle.
  std::uint32_t first_vertex = 0;
  std::uint32_t first_triangle = 0;
};

/// Triangles as the file has them, degenerate ones too, and after them the surfaces of `solids`.
struct LevelMesh {
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
  /// For each triangle, an index into `Level3::object_names`.
  std::vector<std::uint32_t> objects;
  /// For each triangle, an index into `Level3::material_names`. Hits report it as `material`.
  std::vector<std::uint32_t> materials;
  /// The prebuilt shape, if the file was baked. It does not follow later edits to the lists above.
  std::optional<Shape3> baked = {};
  /// These collide as shapes. Their triangles are only for drawing and for their names.
  std::vector<LevelSolid> solids = {};

  /// Builds the shape to add to a world: a mesh, or with `solids` a compound.
  [[nodiscard]] Result<Shape3> shape(bool one_sided = false) const;

  /// The mesh within `shape`: the triangles that belong to no solid.
  [[nodiscard]] MeshDef mesh_def() const;

  /// The solid that a hit's `part` stands for, or null if it is the mesh.
  [[nodiscard]] const LevelSolid* solid_at(std::uint32_t part) const;

  /// The index into `objects` and `materials` for a hit or a touch. Without solids it is
  /// `primitive`.
  [[nodiscard]] std::uint32_t triangle_at(std::uint32_t part, std::uint32_t primitive) const;
};

/// A key and a value that the level's editor stored on an object.
struct LevelProperty {
  std::string name;
  std::string value;
};

/// An object that is to be a body of its own.
struct LevelPart {
  std::string name;
  /// The part's place in the level. Its origin is its pivot, such as a door's hinge.
  Pose3 pose;
  /// Relative to `pose`.
  LevelMesh mesh;
  /// Empty in formats that have none.
  std::string class_name = {};
  std::vector<LevelProperty> properties = {};
};

/// A named node with no geometry, such as a spawn point.
struct Marker {
  std::string name;
  Pose3 pose;
  /// Empty in formats that have none.
  std::string class_name = {};
  std::vector<LevelProperty> properties = {};
};

/// What a rule makes of the geometry that it applies to.
enum class LevelEffect : std::uint8_t { blocks, trigger, left_out };

/// Why some of a file's objects block, or do not.
struct LevelRule {
  LevelEffect effect = LevelEffect::blocks;
  /// In words: "named -noimp".
  std::string reason;
  /// Their names, without duplicates.
  std::vector<std::string> objects = {};
  /// How much geometry they have.
  std::uint64_t triangles = 0;
  std::uint64_t solids = 0;
};

/// What a brush map holds in all, whether it blocks or not.
struct BrushMapInfo {
  /// The entities include worldspawn.
  std::uint64_t entities = 0, brushes = 0, patches = 0;
  /// The sum over all brushes, in the file's units.
  double volume = 0;
  /// Those of worldspawn.
  std::vector<LevelProperty> properties = {};
};

/// All that a level file holds for collision.
struct Level3 {
  /// Everything that blocks, apart from the parts.
  LevelMesh mesh;
  std::vector<LevelPart> parts;
  std::vector<Marker> markers;
  /// In UTF-8, without duplicates. Unnamed objects and materials have the empty name.
  std::vector<std::string> object_names;
  std::vector<std::string> material_names;
  /// Volumes that block nothing. Add each with `BodyDef::trigger`.
  std::vector<LevelPart> triggers = {};
  /// What may not be as the author meant.
  std::vector<std::string> warnings = {};
  /// What blocks, and what was left out. A baked file does not keep these.
  std::vector<LevelRule> rules = {};
  /// Set if the file is a brush map. A baked file does not keep it.
  std::optional<BrushMapInfo> brush_map = {};

  /// Adds `mesh` to a world, without parts and triggers. From a baked file, it adds `mesh.baked`.
  Result<BodyId> add_to(World3& world, const BodyDef3& body = {}) const;

  /// The first marker of this name or class, or null.
  [[nodiscard]] const Marker* marker(std::string_view name) const;
};

/// Reads a level with its names, parts and markers.
Loaded<Level3> load_level(const std::filesystem::path& file, const LevelOptions& options = {});

/// Reads a level as one shape: its `Level3::mesh`, without parts, triggers or warnings.
Loaded<Shape3> load_mesh(const std::filesystem::path& file, const LevelOptions& options = {});

}  // namespace surefoot
