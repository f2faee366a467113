// Converts Godot's collision shapes to the core's.
#pragma once

#include <span>

#include <surefoot/shape.hpp>

#include "glue/objects.hpp"
#include "mirror/affine.hpp"

namespace surefoot::godot {

// The shape of a Shape2D or a Shape3D resource.
template <int D>
Result<Shape<D>> convert_shape(Handle resource);

// A mesh that is solid from both sides, from three corners for each triangle.
Result<Shape3> convert_faces(const Packed<Vector<3>>& corners);

// A shape after any transform. A round shape that the core cannot stretch that way is replaced by
// a polygon or a polyhedron.
template <int D>
Result<Shape<D>> transformed(const Shape<D>& shape, const Affine<D>& transform);

// The edges of a one-way shape that stop what moves along `down`.
Result<Shape2> one_way_edges(const Shape2& shape, Vec2 down);
Result<Shape2> one_way_edges(std::span<const Vec2> polygon, Vec2 down);

}  // namespace surefoot::godot
