// Writes the elements of a scenario's `shapes`.
#include <array>
#include <span>

#include "scenario/json_text.hpp"
#include "scenario/write_scenario.hpp"

namespace surefoot::app {
namespace {

using json_text::exact;
using json_text::Items;

template <class T>
std::string list_text(std::span<const T> values) {
  Items items;
  for (const T& value : values) items.add(exact(value));
  return items.on_one_line("[]");
}

// Gathers a solid's members, and gives its key.
struct SolidWriter {
  Items members;

  const char* operator()(const Box3& box) {
    members.add("min", exact(box.min));
    members.add("max", exact(box.max));
    return "box";
  }

  const char* operator()(const Sphere& sphere) {
    members.add("center", exact(sphere.center));
    members.add("radius", exact(sphere.radius));
    return "sphere";
  }

  const char* operator()(const Ellipsoid& ellipsoid) {
    members.add("center", exact(ellipsoid.center));
    members.add("radii", exact(ellipsoid.radii));
    return "ellipsoid";
  }

  const char* operator()(const Cylinder& cylinder) {
    (*this)(Sphere{cylinder.center, cylinder.radius});
    members.add("height", exact(cylinder.height));
    return "cylinder";
  }

  const char* operator()(const RampDef& ramp) {
    constexpr std::array<const char*, 4> rises = {R"("+x")", R"("-x")", R"("+z")", R"("-z")"};
    (*this)(ramp.box);
    members.add("rise", rises.at(static_cast<std::size_t>(ramp.rise)));
    members.add_unless("heading", ramp.heading, 0.0);
    return "ramp";
  }

  const char* operator()(const StaircaseDef& stairs) {
    (*this)(RampDef{stairs.box, stairs.rise, stairs.heading});
    members.add("steps", std::to_string(stairs.steps));
    return "staircase";
  }

  const char* operator()(const HullSolid& hull) {
    members.add("points", list_text<Vec3>(hull.points));
    return "hull";
  }

  const char* operator()(const MeshSolid& mesh) {
    Items triangles;
    for (const auto& [a, b, c] : mesh.triangles)
      triangles.add(fmt::format("[{}, {}, {}]", a, b, c));
    members.add("vertices", list_text<Vec3>(mesh.vertices));
    members.add("triangles", triangles.on_one_line("[]"));
    return "mesh";
  }

  const char* operator()(const FieldSolid& field) {
    Items rows;
    const std::span<const double> heights = field.heights;
    for (std::size_t at = 0; field.columns > 0 && at + field.columns <= heights.size();
         at += field.columns) {
      rows.add(list_text(heights.subspan(at, field.columns)));
    }
    members.add("origin", exact(field.origin));
    members.add("spacing", exact(field.spacing));
    members.add("heights", rows.on_one_line("[]"));
    return "heightfield";
  }
};

}  // namespace

std::string body_json(const ScriptBody& body, double rate) {
  SolidWriter writer;
  const char* kind = std::visit(writer, body.solid);
  Items items, legs;
  items.add(kind, writer.members.on_one_line("{}"));
  items.add_unless("angle", body.angle, 0.0);
  items.add_unless("offset", body.offset, {});
  if (body.surface) {
    Items members;
    members.add_unless("friction", body.surface->friction, unlimited);
    members.add_unless("velocity", body.surface->velocity, {});
    items.add("surface", members.on_one_line("{}"));
  }
  for (const Leg<3>& leg : body.legs) {
    Items members;
    members.add("seconds", exact(static_cast<double>(leg.ticks) / rate));
    members.add_unless("velocity", leg.velocity, {});
    members.add_unless("degrees_per_second", leg.degrees_per_second, 0.0);
    legs.add(members.on_one_line("{}"));
  }
  if (!legs.empty()) items.add("legs", legs.on_lines("[]", 2));
  return items.on_one_line("{}");
}

}  // namespace surefoot::app
