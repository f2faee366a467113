// Writes the elements of a scenario's `shapes`.
#include <array>
#include <span>

#include "scenario/write_scenario.hpp"

namespace surefoot::app {
namespace {

// Collects a solid's members, and returns its key.
struct SolidWriter {
  Json members;

  const char* operator()(const Box3& box) {
    members["min"] = box.min;
    members["max"] = box.max;
    return "box";
  }

  const char* operator()(const Sphere& sphere) {
    members["center"] = sphere.center;
    members["radius"] = sphere.radius;
    return "sphere";
  }

  const char* operator()(const Ellipsoid& ellipsoid) {
    members["center"] = ellipsoid.center;
    members["radii"] = ellipsoid.radii;
    return "ellipsoid";
  }

  const char* operator()(const Cylinder& cylinder) {
    (*this)(Sphere{cylinder.center, cylinder.radius});
    members["height"] = cylinder.height;
    return "cylinder";
  }

  const char* operator()(const RampDef& ramp) {
    constexpr std::array<const char*, 4> rises = {"+x", "-x", "+z", "-z"};
    (*this)(ramp.box);
    members["rise"] = rises.at(static_cast<std::size_t>(ramp.rise));
    if (ramp.heading != 0) members["heading"] = ramp.heading;
    return "ramp";
  }

  const char* operator()(const StaircaseDef& stairs) {
    (*this)(RampDef{stairs.box, stairs.rise, stairs.heading});
    members["steps"] = stairs.steps;
    return "staircase";
  }

  const char* operator()(const HullSolid& hull) {
    members["points"] = hull.points;
    return "hull";
  }

  const char* operator()(const MeshSolid& mesh) {
    members["vertices"] = mesh.vertices;
    members["triangles"] = mesh.triangles;
    return "mesh";
  }

  const char* operator()(const FieldSolid& field) {
    Json rows = Json::array();
    const std::span<const double> heights = field.heights;
    for (std::size_t at = 0; field.columns > 0 && at + field.columns <= heights.size();
         at += field.columns) {
      rows.push_back(heights.subspan(at, field.columns));
    }
    members["origin"] = field.origin;
    members["spacing"] = field.spacing;
    members["heights"] = std::move(rows);
    return "heightfield";
  }
};

}  // namespace

Json body_json(const ScriptBody& body, double rate) {
  SolidWriter writer;
  const char* kind = std::visit(writer, body.solid);
  Json json = {{kind, std::move(writer.members)}};
  if (body.angle != 0) json["angle"] = body.angle;
  if (body.offset != Vec3{}) json["offset"] = body.offset;
  if (body.surface) {
    Json& surface = json["surface"] = Json::object();
    if (body.surface->friction != unlimited) surface["friction"] = body.surface->friction;
    if (body.surface->velocity != Vec3{}) surface["velocity"] = body.surface->velocity;
  }
  for (const Leg<3>& leg : body.legs) {
    Json& added = json["legs"].emplace_back();
    added["seconds"] = static_cast<double>(leg.ticks) / rate;
    if (leg.velocity != Vec3{}) added["velocity"] = leg.velocity;
    if (leg.degrees_per_second != 0) added["degrees_per_second"] = leg.degrees_per_second;
  }
  return json;
}

}  // namespace surefoot::app
