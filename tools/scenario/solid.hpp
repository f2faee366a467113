// Descriptions of 3D shapes. A `Shape3` does not give its definition back, so a program that writes
// its shapes into a scenario keeps these.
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

/// Builds the same shape as reading the solid from a scenario would.
Result<Shape3> make_shape(const Solid& solid);

}  // namespace surefoot::app
