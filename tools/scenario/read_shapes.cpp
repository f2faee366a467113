#include "scenario/read_shapes.hpp"

#include <cmath>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "common/text.hpp"

namespace surefoot::app {
namespace {

template <int D>
std::vector<Vec<D>> read_points(const JsonValue& json) {
  std::vector<Vec<D>> points;
  for (const JsonValue& point : json.list()) points.push_back(point.vec<D>());
  if (points.empty()) json.fail("there are no points");
  return points;
}

template <int D>
Box<D> read_corners(const JsonValue& json) {
  const Box<D> box = {json.at("min").vec<D>(), json.at("max").vec<D>()};
  for (int axis = 0; axis < D; ++axis) {
    if (box.min[axis] > box.max[axis]) {
      json.fail(fmt::format("\"min\" is above \"max\" along {}", "xyz"[axis]));
    }
  }
  return box;
}

template <int D>
Shape<D> read_box(const JsonValue& json) {
  json.allow_keys({"min", "max"});
  return read_corners<D>(json);
}

// What a ramp and a staircase have in common.
RampDef read_incline(const JsonValue& json) {
  RampDef ramp = {.box = read_corners<3>(json)};
  if (const auto rise = json.find("rise")) {
    ramp.rise = static_cast<Rise>(rise->choice({"+x", "-x", "+z", "-z"}));
  }
  if (const auto heading = json.find("heading")) ramp.heading = heading->number();
  return ramp;
}

Shape3 read_ramp(const JsonValue& json) {
  json.allow_keys({"min", "max", "rise", "heading"});
  return accepted(make_ramp(read_incline(json)), json);
}

Shape3 read_staircase(const JsonValue& json) {
  json.allow_keys({"min", "max", "rise", "heading", "steps"});
  const auto [box, rise, heading] = read_incline(json);
  return accepted(
      make_staircase({box, rise, heading, json.at("steps").whole(1, max_shape_elements)}), json);
}

Shape3 read_ellipsoid(const JsonValue& json) {
  json.allow_keys({"center", "radii"});
  const std::vector<JsonValue> radii = json.at("radii").tuple(3);
  return Ellipsoid{json.at("center").vec<3>(),
                   {radii[0].positive(), radii[1].positive(), radii[2].positive()}};
}

Shape3 read_cylinder(const JsonValue& json) {
  json.allow_keys({"center", "radius", "height"});
  return Cylinder{json.at("center").vec<3>(), json.at("radius").positive(),
                  json.at("height").positive()};
}

template <int D>
Shape<D> read_ball(const JsonValue& json) {
  json.allow_keys({"center", "radius"});
  return Ball<D>{json.at("center").vec<D>(), json.at("radius").positive()};
}

template <int D>
Shape<D> read_capsule(const JsonValue& json) {
  json.allow_keys({"a", "b", "radius"});
  return Capsule<D>{json.at("a").vec<D>(), json.at("b").vec<D>(), json.at("radius").positive()};
}

Shape3 read_mesh(const JsonValue& json) {
  json.allow_keys({"vertices", "triangles", "one_sided"});
  const std::vector<Vec3> vertices = read_points<3>(json.at("vertices"));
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

template <int D>
Shape<D> read_hull(const JsonValue& json) {
  json.allow_keys({"points"});
  const std::vector<Vec<D>> points = read_points<D>(json.at("points"));
  return accepted(make_hull(std::span<const Vec<D>>(points)), json);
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

Shape2 read_polygon(const JsonValue& json) {
  json.allow_keys({"points"});
  return accepted(make_polygon(read_points<2>(json.at("points"))), json);
}

Shape2 read_chain(const JsonValue& json) {
  json.allow_keys({"points", "closed", "one_way"});
  const std::vector<Vec2> points = read_points<2>(json.at("points"));
  ChainDef chain = {.points = points};
  if (const auto closed = json.find("closed")) chain.closed = closed->boolean();
  if (const auto one_way = json.find("one_way")) chain.one_sided = one_way->boolean();
  return accepted(make_chain(chain), json);
}

template <int D>
std::vector<std::pair<std::string_view, Shape<D> (*)(const JsonValue&)>> shape_readers() {
  if constexpr (D == 2) {
    return {{"box", read_box<2>},      {"circle", read_ball<2>}, {"capsule", read_capsule<2>},
            {"polygon", read_polygon}, {"hull", read_hull<2>},   {"chain", read_chain}};
  } else {
    return {{"box", read_box<3>},          {"sphere", read_ball<3>},
            {"capsule", read_capsule<3>},  {"ellipsoid", read_ellipsoid},
            {"cylinder", read_cylinder},   {"ramp", read_ramp},
            {"staircase", read_staircase}, {"mesh", read_mesh},
            {"hull", read_hull<3>},        {"heightfield", read_height_field}};
  }
}

template <int D>
Shape<D> read_shape(const JsonValue& json) {
  std::vector<std::string_view> kinds;
  std::vector<Shape<D>> found;
  for (const auto& [kind, read] : shape_readers<D>()) {
    kinds.push_back(kind);
    if (const auto value = json.find(kind)) found.push_back(read(*value));
  }
  if (found.size() != 1) json.fail("a shape needs exactly one of " + either_of(kinds));
  if (const Error error = found[0].error()) json.fail(error.message);
  return found[0];
}

template <int D>
std::vector<Leg<D>> read_legs(const JsonValue& list, double rate) {
  std::vector<Leg<D>> legs;
  std::uint64_t total_ticks = 0;
  for (const JsonValue& json : list.list()) {
    json.allow_keys({"seconds", "velocity", "degrees_per_second"});
    Leg<D> leg = {read_ticks(json, rate, total_ticks)};
    if (const auto velocity = json.find("velocity")) leg.velocity = velocity->vec<D>();
    if (const auto spin = json.find("degrees_per_second")) leg.degrees_per_second = spin->number();
    if (leg.ticks > 0) legs.push_back(leg);
  }
  return legs;
}

template <int D>
Surface<D> read_surface(const JsonValue& json) {
  json.allow_keys({"friction", "velocity"});
  Surface<D> surface;
  if (const auto friction = json.find("friction")) surface.friction = friction->number(0);
  if (const auto velocity = json.find("velocity")) surface.velocity = velocity->vec<D>();
  return surface;
}

}  // namespace

std::uint64_t read_ticks(const JsonValue& json, double rate, std::uint64_t& total) {
  constexpr std::uint64_t most = Scenario<3>::max_ticks;
  const double ticks = std::nearbyint(json.at("seconds").number(0) * rate);
  if (ticks > static_cast<double>(most - total)) {
    json.at("seconds").fail("the input lasts more than " + with_commas(most) + " ticks");
  }
  total += static_cast<std::uint64_t>(ticks);
  return static_cast<std::uint64_t>(ticks);
}

template <int D>
ScenarioBody<D> read_body(const JsonValue& json, double rate) {
  if constexpr (D == 2) {
    json.allow_keys({"box", "circle", "capsule", "polygon", "hull", "chain", "angle", "offset",
                     "velocity", "spin", "legs", "surface"});
  } else {
    json.allow_keys({"box", "sphere", "capsule", "ellipsoid", "cylinder", "ramp", "staircase",
                     "mesh", "hull", "heightfield", "angle", "offset", "velocity", "spin", "legs",
                     "surface"});
  }
  ScenarioBody<D> body = {.shape = read_shape<D>(json)};
  if (const auto angle = json.find("angle")) body.angle = angle->number();
  if (const auto offset = json.find("offset")) body.offset = offset->vec<D>();
  if (const auto velocity = json.find("velocity")) body.velocity = velocity->vec<D>();
  if (const auto spin = json.find("spin")) {
    spin->allow_keys({"pivot", "degrees_per_second"});
    body.pivot = spin->at("pivot").vec<D>();
    body.degrees_per_second = spin->at("degrees_per_second").number();
  }
  if (const auto legs = json.find("legs")) {
    if (json.find("velocity") || json.find("spin")) {
      json.fail(R"(give "legs", or "velocity" and "spin", not both)");
    }
    body.legs = read_legs<D>(*legs, rate);
  }
  if (const auto surface = json.find("surface")) body.surface = read_surface<D>(*surface);
  return body;
}

template ScenarioBody<2> read_body(const JsonValue&, double);
template ScenarioBody<3> read_body(const JsonValue&, double);

}  // namespace surefoot::app
