// What a 3D shape is made from. A `Shape3` cannot be taken apart again, so a program that wants to
// write its shapes into a scenario keeps these.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include <surefoot/shape.hpp>

namespace surefoot::app {

struct HullSolid {
  std::vector<Vec3> points;
};

struct MeshSolid {
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
};

/// As `HeightFieldDef`, with square cells.
struct FieldSolid {
  std::vector<double> heights = {};
  std::uint32_t columns = 0;
  double spacing = 1;
  Vec3 origin = {};
};

using Solid = std::variant<Box3, Sphere, Ellipsoid, Cylinder, RampDef, StaircaseDef, HullSolid,
                           MeshSolid, FieldSolid>;

/// The same shape as reading it from a scenario gives.
Result<Shape3> make_shape(const Solid& solid);

}  // namespace surefoot::app
