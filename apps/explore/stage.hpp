// What the explorer shows: a level from a file, or the playground. It never changes once made.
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

/// Goes by `way` and comes back, setting out once in every half `period`.
struct Shuttle {
  Vec3 way;
  double speed = 1, period = 10;
};

struct Spinner {
  double degrees_per_second = 0;
};

/// Slides open by `way` while a character is in `trigger`.
struct SlidingDoor {
  Vec3 way;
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
  /// Only if it moves.
  RenderMesh render_mesh = {};

  [[nodiscard]] bool moves() const { return drive.index() != 0; }
};

/// A few words that hang in the playground.
struct Sign {
  Vec3 position;
  std::string text;
};

/// A file, and how to read it.
struct Source {
  static constexpr double least_units = 1e-4, most_units = 1e6;

  /// Empty for the playground.
  std::filesystem::path file;
  LevelOptions level = {};
  MapOptions map = {};
  /// To the metre. It sizes the character, and leaves the coordinates as they are.
  double units = 1;
};

struct Stage {
  Source source;
  /// The file's `file_stamp` before it was read.
  std::string stamp;
  /// All that stands still, as triangles. Where there are props it is only their likeness.
  Level level;
  std::vector<std::string> object_names, material_names;
  RenderMesh render_mesh;
  /// Whether `load_mesh` makes `level` from the file.
  bool is_mesh_file = false;

  std::vector<Prop> props;
  std::vector<Vec3> wanderers;
  /// Characters that are only pushed about.
  std::vector<CharacterDef3> crates;
  std::vector<Box3> pools;
  std::vector<Sign> signs;

  /// Where to stand at first, if there is a floor.
  std::optional<Vec3> start;
  Look look;
  /// What the user should know about the file.
  std::vector<std::string> notes;

  /// The length of the level's diagonal.
  [[nodiscard]] double size() const { return distance(level.bounds.min, level.bounds.max); }
};

/// How the player starts out. Only in the playground does it have a double jump and a wall jump.
Tuning default_tuning(const Source& source);

/// Reads a 3D level or a 2D map, or builds the playground. Throws `InputError`.
Stage load_stage(const Source& source);

}  // namespace surefoot::app::explore
