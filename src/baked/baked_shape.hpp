// A 2D shape in a baked level, as what it was made from. The public calls make it again, which
// checks it and gives it the same fingerprint.
#pragma once

#include <surefoot/shape.hpp>

#include "base/bytes.hpp"

namespace surefoot::detail {

void write_baked_shape(ByteWriter& out, const Shape2& shape);
Shape2 read_baked_shape(ByteReader& in);

}  // namespace surefoot::detail
