// Finds the convex polyhedron that a brush's planes enclose.
#pragma once

#include "brushes/syntax.hpp"
#include "input/io.hpp"

namespace surefoot::loaders::brushes {

struct Polygon {
  // An index into `Brush::faces`.
  std::size_t face = 0;
  // Counter-clockwise as seen from outside.
  std::vector<Vec3> corners;
};

struct Polyhedron {
  // A plane that does not cut the brush has no polygon.
  std::vector<Polygon> polygons;
  double volume = 0;
  // Why there are no polygons, or empty.
  std::string_view fault;
};

// Each test of a corner against a plane is one of `steps`.
Polyhedron polyhedron_of(const Brush& brush, Budget& steps);

}  // namespace surefoot::loaders::brushes
