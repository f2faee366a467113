// A 2D shape or a convex 3D shape in a baked level, as what it was made from. The public calls make
// it again, which checks it and gives it the same fingerprint.
#pragma once

#include <surefoot/shape.hpp>

#include "base/bytes.hpp"

namespace surefoot::detail {

void write_baked_shape(ByteWriter& out, const Shape2& shape);
Shape2 read_baked_shape(ByteReader& in);

void write_baked_solid(ByteWriter& out, const Shape3& solid);
Shape3 read_baked_solid(ByteReader& in);

}  // namespace surefoot::detail
