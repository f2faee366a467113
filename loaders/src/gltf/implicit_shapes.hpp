// Turns boxes, spheres, capsules and cylinders under any transform into convex shapes.
#pragma once

#include <surefoot/shape.hpp>

#include "gltf/physics.hpp"
#include "mesh/affine.hpp"

namespace surefoot::loaders::gltf {

// Nothing if the engine has no such shape: a cone, say, or a stretched capsule.
std::optional<Shape3> exact_shape(const Geometry& geometry, const Affine& transform);

// Points on the surface. Their hull falls short of a curved surface by about 1% of its radius.
std::vector<Vec3> surface_points(const Geometry& geometry, const Affine& transform);

// The sphere or capsule on whose surface the points lie, if there is one.
std::optional<Shape3> fit_capsule(std::span<const Vec3> points);

}  // namespace surefoot::loaders::gltf
