#include "math/vector.hpp"
#include "base/float_env.hpp"

namespace surefoot {

template <int D>
double length(Vec<D> v) {
  return detail::in_default_float_env([=] { return detail::norm(v); });
}

template <int D>
Vec<D> normalized(Vec<D> v) {
  return detail::in_default_float_env([=]() -> Vec<D> {
    // Scaling first keeps the squares of very short and very long vectors in range.
    const double scale = detail::largest(detail::abs(v));
    if (scale == 0) return {};
    return v / scale / detail::norm(v / scale);
  });
}

template <int D>
double distance(Vec<D> a, Vec<D> b) {
  return detail::in_default_float_env([=] { return detail::norm(a - b); });
}

double ground_distance(Vec3 a, Vec3 b) {
  return detail::in_default_float_env([=] { return detail::norm(Vec2{a.x - b.x, a.z - b.z}); });
}

template <int D>
Box<D> Box<D>::from_corner(Vec<D> corner, Vec<D> size) {
  return detail::in_default_float_env([=]() -> Box<D> { return {corner, corner + size}; });
}

template <int D>
Box<D> Box<D>::from_center(Vec<D> center, Vec<D> size) {
  return detail::in_default_float_env(
      [=]() -> Box<D> { return {center - size * 0.5, center + size * 0.5}; });
}

template double length(Vec2);
template double length(Vec3);
template Vec2 normalized(Vec2);
template Vec3 normalized(Vec3);
template double distance(Vec2, Vec2);
template double distance(Vec3, Vec3);
template struct Box<2>;
template struct Box<3>;

}  // namespace surefoot
