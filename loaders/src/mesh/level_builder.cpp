#include "mesh/level_builder.hpp"

#include <algorithm>
#include <cmath>

#include "input/io.hpp"
#include "input/limits.hpp"

namespace surefoot::loaders {
namespace {

constexpr std::size_t max_warnings = 50;

void check_length(std::string_view name) {
  if (name.size() > max_name_bytes) {
    fail("the name {} is longer than the limit of {} bytes", in_quotes(name), max_name_bytes);
  }
}

}  // namespace

LevelBuilder::LevelBuilder(const LevelOptions& options)
    : options_(options), skip_("skip", options.skip), separate_("separate", options.separate) {
  const double scale = options.scale;
  if (!(scale > 0 && std::isfinite(scale))) {
    fail("the scale must be a positive number, not {}", scale);
  }
  to_level_ = {to_y_up_.x * scale, to_y_up_.y * scale, to_y_up_.z * scale};
  if (options.up == UpAxis::z) turn_z_up();
}

void LevelBuilder::turn_z_up() {
  const double scale = options_.scale;
  to_y_up_ = {.y = {0, 0, -1}, .z = {0, 1, 0}};
  to_level_ = {to_y_up_.x * scale, to_y_up_.y * scale, to_y_up_.z * scale};
}

FilterAction LevelBuilder::action_for(std::string_view name) {
  check_length(name);
  const bool separate = separate_.matches(name);
  if (!skip_.matches(name)) return separate ? FilterAction::separate : FilterAction::keep;
  skipped_any_ = true;
  return FilterAction::skip;
}

std::uint32_t LevelBuilder::intern(std::string_view name, NameIndex& index,
                                   std::vector<std::string>& names) {
  if (const auto known = index.find(name); known != index.end()) return known->second;
  check_length(name);
  names.emplace_back(name);
  return index[names.back()] = static_cast<std::uint32_t>(names.size() - 1);
}

std::uint32_t LevelBuilder::object(std::string_view name) {
  return intern(name, objects_, level_.object_names);
}

std::uint32_t LevelBuilder::material(std::string_view name) {
  return intern(name, materials_, level_.material_names);
}

// The local axes get the same change of up axis as the file, so an identity rotation stays one.
Pose3 LevelBuilder::pose_of(const Affine& placement) const {
  const Affine back = {{to_y_up_.x.x, to_y_up_.y.x, to_y_up_.z.x},
                       {to_y_up_.x.y, to_y_up_.y.y, to_y_up_.z.y},
                       {to_y_up_.x.z, to_y_up_.y.z, to_y_up_.z.z}};
  return {checked_point(to_level_.point(placement.origin)),
          rigid_part(to_y_up_ * placement * back).rotation};
}

std::size_t LevelBuilder::add_part(std::string_view name, const Affine& placement) {
  level_.parts.push_back({std::string(name), pose_of(placement), {}});
  return level_.parts.size() - 1;
}

std::size_t LevelBuilder::add_trigger(std::string_view name, const Affine& placement) {
  return *triggers_.insert(add_part(name, placement)).first;
}

Marker& LevelBuilder::add_marker(std::string_view name, const Affine& placement) {
  return level_.markers.emplace_back(Marker{std::string(name), pose_of(placement)});
}

void LevelBuilder::add_solid(std::size_t part, const NamedSolid& solid) {
  solid_count_.spend(1);
  if (const Error error = solid.shape.error()) fail("{}", error.message);
  solids_[part].push_back(solid);
}

void LevelBuilder::add_hull(std::size_t part, std::vector<Vec3> points, std::uint32_t object,
                            std::uint32_t material) {
  for (Vec3& point : points) point = checked_point(point);
  remove_repeats(points);
  hull_points_.spend(points.size());
  if (points.size() > max_exact_hull_points) {
    warn(fmt::format("the convex hull of {} has more than {} points, and was simplified",
                     in_quotes(level_.object_names[object]), max_exact_hull_points));
    points = outermost(points);
  }
  add_solid(part, {value_or_fail(make_hull(points)), object, material});
}

void LevelBuilder::warn(std::string text) {
  std::vector<std::string>& warnings = level_.warnings;
  text = printable(text);
  if (warnings.size() > max_warnings || std::ranges::count(warnings, text) > 0) return;
  warnings.push_back(warnings.size() < max_warnings ? text : "further warnings are not listed");
}

void LevelBuilder::record(LevelEffect effect, std::string_view reason, std::string_view object,
                          std::uint64_t triangles, std::uint64_t solids) {
  const auto [entry, is_new] =
      rule_numbers_.try_emplace({effect, std::string(reason)}, level_.rules.size());
  if (is_new) level_.rules.push_back({effect, std::string(reason)});
  LevelRule& rule = level_.rules[entry->second];
  if (recorded_.emplace(entry->second, object).second) rule.objects.emplace_back(object);
  rule.triangles += triangles;
  rule.solids += solids;
}

LevelMesh& LevelBuilder::mesh(std::size_t part) {
  return part == no_part ? level_.mesh : level_.parts[part].mesh;
}

Affine LevelBuilder::to_mesh(std::size_t part, const Affine& placement) const {
  const Affine in_level = to_level_ * placement;
  return part == no_part ? in_level : relative_to(level_.parts[part].pose, in_level);
}

void LevelBuilder::finish_solids() {
  if (solids_.empty()) return;
  Budget triangles(max_solid_triangles, "triangles to draw convex solids");
  for (const auto& [part, solids] : solids_) {
    for (const NamedSolid& solid : solids) append_solid(mesh(part), solid, triangles);
  }
  // A hit on a solid reports material 0, which must not be the name of some other material.
  const std::uint32_t unnamed = material("");
  std::swap(level_.material_names[0], level_.material_names[unnamed]);
  const auto renumber = [&](LevelMesh& mesh) {
    for (std::uint32_t& m : mesh.materials) m = m == unnamed ? 0 : m == 0 ? unnamed : m;
  };
  renumber(level_.mesh);
  for (LevelPart& part : level_.parts) renumber(part.mesh);
}

void LevelBuilder::warn_if_nothing_blocks() {
  if (!level_.mesh.triangles.empty() || !level_.parts.empty()) return;
  std::string reasons;
  for (const LevelRule& rule : level_.rules) {
    reasons += (reasons.empty() ? "" : "; ") + rule.reason;
  }
  if (!reasons.empty()) return warn("nothing blocks: all geometry is ruled out (" + reasons + ")");
  warn(skipped_any_ ? "nothing blocks: no triangles are left after `skip`"
                    : "nothing blocks: the level has no triangles");
}

Level3 LevelBuilder::finish() && {
  finish_solids();
  std::vector<LevelPart> all = std::exchange(level_.parts, {});
  for (std::size_t i = 0; i < all.size(); ++i) {
    // A pattern meant for doors may also match a marker, which has no triangles.
    if (all[i].mesh.triangles.empty()) continue;
    (triggers_.contains(i) ? level_.triggers : level_.parts).push_back(std::move(all[i]));
  }
  if (level_.mesh.triangles.empty() && level_.parts.empty() && level_.markers.empty() &&
      level_.triggers.empty() && level_.rules.empty() && !skipped_any_) {
    fail("the file holds no triangles{}",
         level_.warnings.empty() ? "" : ": " + level_.warnings.back());
  }
  warn_if_nothing_blocks();
  std::ranges::stable_sort(level_.rules, {}, &LevelRule::effect);
  skip_.check_literal_names_matched();
  separate_.check_literal_names_matched();
  return std::move(level_);
}

Vec3 checked_point(Vec3 point) {
  for (int axis = 0; axis < 3; ++axis) {
    if (!(std::abs(point[axis]) <= max_coordinate)) {
      fail("a coordinate comes to {}, but must be finite and within {:g}", point[axis],
           max_coordinate);
    }
  }
  return point + Vec3{};
}

}  // namespace surefoot::loaders
