#include "scenario/solid.hpp"

namespace surefoot::app {
namespace {

struct ShapeMaker {
  Result<Shape3> operator()(const Shape3& plain) const { return plain; }
  Result<Shape3> operator()(const RampDef& ramp) const { return make_ramp(ramp); }
  Result<Shape3> operator()(const StaircaseDef& stairs) const { return make_staircase(stairs); }
  Result<Shape3> operator()(const HullSolid& hull) const { return make_hull(hull.points); }
  Result<Shape3> operator()(const MeshSolid& mesh) const {
    return make_mesh({mesh.vertices, mesh.triangles});
  }
  Result<Shape3> operator()(const FieldSolid& field) const {
    return make_height_field(
        {field.heights, field.columns, {field.spacing, field.spacing}, field.origin});
  }
};

}  // namespace

Result<Shape3> make_shape(const Solid& solid) { return std::visit(ShapeMaker(), solid); }

}  // namespace surefoot::app
