#include "scenario/read_shapes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>
#include <surefoot/level3.hpp>

#include "common/text.hpp"

namespace surefoot::app {
namespace {

template <class E>
Shape3 accepted(Result<Shape3, E> shape, const JsonValue& json) {
  if (!shape) json.fail(shape.error().message);
  return std::move(shape).value();
}

std::vector<Vec3> read_points(const JsonValue& json) {
  std::vector<Vec3> points;
  for (const JsonValue& point : json.list()) points.push_back(point.vec<3>());
  if (points.empty()) json.fail("there are no points");
  return points;
}

Shape3 read_box(const JsonValue& json) {
  json.allow_keys({"min", "max"});
  const Box3 box = {json.at("min").vec<3>(), json.at("max").vec<3>()};
  for (int axis = 0; axis < 3; ++axis) {
    if (box.min[axis] > box.max[axis]) {
      json.fail(fmt::format("\"min\" is above \"max\" along {}", "xyz"[axis]));
    }
  }
  return box;
}

Shape3 read_sphere(const JsonValue& json) {
  json.allow_keys({"center", "radius"});
  return Sphere{json.at("center").vec<3>(), json.at("radius").positive()};
}

Shape3 read_capsule(const JsonValue& json) {
  json.allow_keys({"a", "b", "radius"});
  return Capsule3{json.at("a").vec<3>(), json.at("b").vec<3>(), json.at("radius").positive()};
}

Shape3 read_mesh(const JsonValue& json) {
  json.allow_keys({"vertices", "triangles", "one_sided"});
  const std::vector<Vec3> vertices = read_points(json.at("vertices"));
  const auto last = static_cast<std::uint32_t>(vertices.size() - 1);
  std::vector<TriangleIndices> triangles;
  for (const JsonValue& triangle : json.at("triangles").list()) {
    const std::vector<JsonValue> corners = triangle.tuple(3);
    triangles.push_back(
        {corners[0].whole(0, last), corners[1].whole(0, last), corners[2].whole(0, last)});
  }
  MeshDef mesh = {.vertices = vertices, .triangles = triangles};
  if (const auto one_sided = json.find("one_sided")) mesh.one_sided = one_sided->boolean();
  return accepted(make_mesh(mesh), json);
}

Shape3 read_hull(const JsonValue& json) {
  json.allow_keys({"points"});
  const std::vector<Vec3> points = read_points(json.at("points"));
  return accepted(make_hull(std::span<const Vec3>(points)), json);
}

Shape3 read_height_field(const JsonValue& json) {
  json.allow_keys({"origin", "spacing", "heights"});
  const std::vector<JsonValue> rows = json.at("heights").list();
  const std::size_t columns = rows.empty() ? 0 : rows[0].list().size();
  if (rows.size() < 2 || columns < 2) json.at("heights").fail("needs at least 2 rows of 2 heights");
  std::vector<double> heights;
  for (const JsonValue& row : rows) {
    for (const JsonValue& height : row.tuple(columns)) heights.push_back(height.number());
  }
  const double spacing = json.at("spacing").positive();
  return accepted(make_height_field({.heights = heights,
                                     .columns = static_cast<std::uint32_t>(columns),
                                     .spacing = {spacing, spacing},
                                     .origin = json.at("origin").vec<3>()}),
                  json);
}

using ShapeReader = Shape3 (*)(const JsonValue&);

constexpr std::array<std::pair<std::string_view, ShapeReader>, 6> shape_readers = {{
    {"box", read_box},
    {"sphere", read_sphere},
    {"capsule", read_capsule},
    {"mesh", read_mesh},
    {"hull", read_hull},
    {"heightfield", read_height_field},
}};

Shape3 read_shape(const JsonValue& json) {
  std::vector<std::string_view> kinds;
  std::vector<Shape3> found;
  for (const auto& [kind, read] : shape_readers) {
    kinds.push_back(kind);
    if (const auto value = json.find(kind)) found.push_back(read(*value));
  }
  if (found.size() != 1) json.fail("a shape needs exactly one of " + either_of(kinds));
  if (const Error error = found[0].error()) json.fail(error.message);
  return found[0];
}

}  // namespace

ScenarioBody read_body(const JsonValue& json) {
  json.allow_keys({"box", "sphere", "capsule", "mesh", "hull", "heightfield", "velocity", "spin"});
  ScenarioBody body = {.shape = read_shape(json)};
  if (const auto velocity = json.find("velocity")) body.velocity = velocity->vec<3>();
  if (const auto spin = json.find("spin")) {
    spin->allow_keys({"pivot", "degrees_per_second"});
    body.pivot = spin->at("pivot").vec<3>();
    body.degrees_per_second = spin->at("degrees_per_second").number();
  }
  return body;
}

Shape3 read_level(const JsonValue& json, const std::filesystem::path& folder) {
  LevelOptions options;
  if (!json.is_text()) {
    json.allow_keys({"file", "scale", "up", "skip"});
    if (const auto scale = json.find("scale")) options.scale = scale->positive();
    if (const auto up = json.find("up")) options.up = static_cast<UpAxis>(up->choice({"y", "z"}));
    if (const auto skip = json.find("skip")) {
      for (const JsonValue& name : skip->list()) options.skip.push_back(name.text());
    }
  }
  std::string name = json.is_text() ? json.text() : json.at("file").text();
  if (name.empty() || name.find('\0') != std::string::npos) json.fail("this is not a file's name");
  // A scenario that was written on Windows plays everywhere.
  std::replace(name.begin(), name.end(), '\\', '/');
  return accepted(load_mesh(folder / std::u8string(name.begin(), name.end()), options), json);
}

}  // namespace surefoot::app
