#include "mesh/level_builder.hpp"

#include <cmath>

#include "input/io.hpp"
#include "input/limits.hpp"

namespace surefoot::loaders {
namespace {

void check_length(std::string_view name) {
  if (name.size() > max_name_bytes) {
    fail("the name {} is longer than the limit of {} bytes", in_quotes(name), max_name_bytes);
  }
}

}  // namespace

LevelBuilder::LevelBuilder(const LevelOptions& options)
    : skip_("skip", options.skip), separate_("separate", options.separate) {
  const double scale = options.scale;
  if (!(scale > 0 && std::isfinite(scale))) {
    fail("the scale must be a positive number, not {}", scale);
  }
  if (options.up == UpAxis::z) to_y_up_ = {.y = {0, 0, -1}, .z = {0, 1, 0}};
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

void LevelBuilder::add_marker(std::string_view name, const Affine& placement) {
  level_.markers.push_back({std::string(name), pose_of(placement)});
}

LevelMesh& LevelBuilder::mesh(std::size_t part) {
  return part == no_part ? level_.mesh : level_.parts[part].mesh;
}

Affine LevelBuilder::to_mesh(std::size_t part, const Affine& placement) const {
  const Affine in_level = to_level_ * placement;
  return part == no_part ? in_level : relative_to(level_.parts[part].pose, in_level);
}

Level3 LevelBuilder::finish() && {
  // A pattern meant for doors may also match a marker, which has no triangles.
  std::erase_if(level_.parts, [](const LevelPart& part) { return part.mesh.triangles.empty(); });
  if (level_.mesh.triangles.empty() && level_.parts.empty() && level_.markers.empty() &&
      !skipped_any_) {
    fail("the file holds no triangles");
  }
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
