// What the explorer shows: a level from a file, or the playground. A stage is immutable once
// loaded.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <surefoot/level2.hpp>

#include "common/level.hpp"
#include "explore/first_person.hpp"
#include "explore/render_mesh.hpp"
#include "scenario/solid.hpp"

namespace surefoot::app::explore {

/// Moves by `travel` and back. It leaves one end every half `period`.
struct Shuttle {
  Vec3 travel;
  double speed = 1, period = 10;
};

struct Spinner {
  double degrees_per_second = 0;
};

/// Slides open by `travel` while a character is in `trigger`.
struct SlidingDoor {
  Vec3 travel;
  double speed = 1;
  Box3 trigger;
};

using Drive = std::variant<std::monostate, Shuttle, Spinner, SlidingDoor>;

/// A body of the playground.
struct Prop {
  std::string name, material;
  /// As 0xRRGGBB.
  std::uint32_t color = 0;
  Solid solid;
  /// Where the solid's origin starts, and what moves it.
  Vec3 place = {};
  Drive drive = {};
  bool is_ladder = false;
  std::optional<Surface3> surface = {};
  Shape3 shape = {};
  /// Set only if the prop moves.
  RenderMesh render_mesh = {};

  [[nodiscard]] bool moves() const { return drive.index() != 0; }
};

/// A text label in the playground.
struct Sign {
  Vec3 position;
  std::string text;
};

/// A file, and how to read it.
struct Source {
  static constexpr double min_units = 1e-4, max_units = 1e6;

  /// Empty for the playground.
  std::filesystem::path file;
  LevelOptions level = {};
  MapOptions map = {};
  /// Units to the metre. This scales the character, and leaves the level's coordinates as they are.
  double units = 1;
};

struct Stage {
  Source source;
  /// The file's `file_stamp` before it was read.
  std::string stamp;
  /// The static geometry, as triangles. In the playground it only approximates the props' shapes.
  Level level;
  std::vector<std::string> object_names, material_names;
  RenderMesh render_mesh;
  /// Whether `level` is what `load_mesh` returns for the file.
  bool is_mesh_file = false;

  std::vector<Prop> props;
  std::vector<Vec3> wanderers;
  /// Pushable characters that get no input.
  std::vector<CharacterDef3> crates;
  std::vector<Box3> pools;
  std::vector<Sign> signs;

  /// The spawn point, if there is a floor.
  std::optional<Vec3> start;
  Look look;
  /// Warnings about the file, for the user.
  std::vector<std::string> notes;

  /// The length of the level's diagonal.
  [[nodiscard]] double size() const { return distance(level.bounds.min, level.bounds.max); }
};

/// The player's first settings. Double jump and wall jump are on only in the playground.
Tuning default_tuning(const Source& source);

/// Reads a 3D level or a 2D map, or builds the playground. Throws `InputError`.
Stage load_stage(const Source& source);

}  // namespace surefoot::app::explore
