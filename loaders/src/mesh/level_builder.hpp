// What the 3D readers share: the options, the tables of names, and the level that they fill.
#pragma once

#include <map>

#include <surefoot/level3.hpp>

#include "mesh/affine.hpp"
#include "mesh/name_filter.hpp"

namespace surefoot::loaders {

// What `LevelOptions::skip` and `separate` do to an object, in order of priority.
enum class FilterAction : std::uint8_t { keep, separate, skip };

class LevelBuilder {
 public:
  // The part index that means `Level3::mesh`.
  static constexpr std::size_t no_part = ~std::size_t{0};

  explicit LevelBuilder(const LevelOptions& options);

  // Call this for every name in the file, so that `finish` can detect a typo in the options.
  FilterAction action_for(std::string_view name);

  // Indices into the level's tables of names.
  std::uint32_t object(std::string_view name);
  std::uint32_t material(std::string_view name);

  // From the file's coordinates to the level's.
  const Affine& to_level() const { return to_level_; }

  // `placement` is in the file's coordinates. Returns the part's number.
  std::size_t add_part(std::string_view name, const Affine& placement);
  void add_marker(std::string_view name, const Affine& placement);

  LevelMesh& mesh(std::size_t part);
  // From the coordinates of a node at `placement` in the file to those of `mesh(part)`.
  Affine to_mesh(std::size_t part, const Affine& placement) const;

  Level3 finish() &&;

 private:
  using NameIndex = std::map<std::string, std::uint32_t, std::less<>>;

  static std::uint32_t intern(std::string_view name, NameIndex& index,
                              std::vector<std::string>& names);
  Pose3 pose_of(const Affine& placement) const;

  Affine to_y_up_;
  Affine to_level_;
  NameFilter skip_;
  NameFilter separate_;
  bool skipped_any_ = false;
  NameIndex objects_;
  NameIndex materials_;
  Level3 level_;
};

// Fails on a point that no world would accept. Returns it without negative zeros.
Vec3 checked_point(Vec3 point);

}  // namespace surefoot::loaders
