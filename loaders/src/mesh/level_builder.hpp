// What the 3D readers share: the options, the tables of names, and the level that they fill.
#pragma once

#include <map>
#include <set>

#include <surefoot/level3.hpp>

#include "input/io.hpp"
#include "input/limits.hpp"
#include "mesh/affine.hpp"
#include "mesh/name_filter.hpp"
#include "mesh/solids.hpp"

namespace surefoot::loaders {

// What `LevelOptions::skip` and `separate` do to an object, in order of priority.
enum class FilterAction : std::uint8_t { keep, separate, skip };

class LevelBuilder {
 public:
  // The part index that means `Level3::mesh`.
  static constexpr std::size_t no_part = ~std::size_t{0};

  explicit LevelBuilder(const LevelOptions& options);

  const LevelOptions& options() const { return options_; }

  // For a format whose Z is always up. Call this before anything is added.
  void turn_z_up();

  // Call this for every name in the file, so that `finish` can detect a typo in the options.
  FilterAction action_for(std::string_view name);

  // Indices into the level's tables of names.
  std::uint32_t object(std::string_view name);
  std::uint32_t material(std::string_view name);

  // From the file's coordinates to the level's.
  const Affine& to_level() const { return to_level_; }

  // `placement` is in the file's coordinates. Returns the part's number.
  std::size_t add_part(std::string_view name, const Affine& placement);
  // A trigger is numbered and filled like a part.
  std::size_t add_trigger(std::string_view name, const Affine& placement);
  // These two references are for setting a class and properties, and last until the next `add_`.
  LevelPart& part(std::size_t part) { return level_.parts[part]; }
  Marker& add_marker(std::string_view name, const Affine& placement);

  // Each adds a convex solid, in the coordinates of `mesh(part)`.
  void add_solid(std::size_t part, const NamedSolid& solid);
  void add_hull(std::size_t part, std::vector<Vec3> points, std::uint32_t object,
                std::uint32_t material);

  void set_brush_map(BrushMapInfo info) { level_.brush_map = std::move(info); }

  // Repeats are dropped.
  void warn(std::string text);
  // Counts an object's geometry under one of `Level3::rules`.
  void record(LevelEffect effect, std::string_view reason, std::string_view object,
              std::uint64_t triangles, std::uint64_t solids = 0);

  LevelMesh& mesh(std::size_t part);
  // From the coordinates of a node at `placement` in the file to those of `mesh(part)`.
  Affine to_mesh(std::size_t part, const Affine& placement) const;

  Level3 finish() &&;

 private:
  using NameIndex = std::map<std::string, std::uint32_t, std::less<>>;

  static std::uint32_t intern(std::string_view name, NameIndex& index,
                              std::vector<std::string>& names);
  Pose3 pose_of(const Affine& placement) const;

  void finish_solids();
  void warn_if_nothing_blocks();

  const LevelOptions& options_;
  Affine to_y_up_;
  Affine to_level_;
  NameFilter skip_;
  NameFilter separate_;
  bool skipped_any_ = false;
  NameIndex objects_;
  NameIndex materials_;
  std::set<std::size_t> triggers_;                         // Which of the parts are triggers.
  std::map<std::size_t, std::vector<NamedSolid>> solids_;  // By part.
  Budget solid_count_{max_level_solids, "convex solids"};
  Budget hull_points_{max_level_hull_points, "points of convex hulls"};
  std::map<std::pair<LevelEffect, std::string>, std::size_t> rule_numbers_;
  std::set<std::pair<std::size_t, std::string>> recorded_;  // A rule's number, and an object.
  Level3 level_;
};

// Fails on a point that no world would accept. Returns it without negative zeros.
Vec3 checked_point(Vec3 point);

}  // namespace surefoot::loaders
