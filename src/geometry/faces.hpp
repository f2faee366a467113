#pragma once

#include "geometry/convex.hpp"

namespace surefoot::detail {

// Of all the core's flat faces, the normal of the one nearest to `direction`. Zero if it has none.
template <int D>
Vec<D> nearest_face_normal(const Convex<D>& convex, Vec<D> direction);

// How wide the solid is where it is thinnest, or somewhat less.
template <int D>
double thickness(const Convex<D>& convex);

}  // namespace surefoot::detail
