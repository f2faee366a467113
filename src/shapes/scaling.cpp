#include "base/float_env.hpp"
#include "geometry/curved_solids.hpp"
#include "shapes/composite.hpp"

namespace surefoot {
namespace detail {
namespace {

template <int D>
bool is_uniform(Vec<D> factors) {
  return abs(factors) == splat<D>(abs(factors.x));
}

template <int D>
bool are_usable(Vec<D> factors) {
  return in_range(factors) && smallest(abs(factors)) >= min_divisor;
}

double sign_of(double v) { return v < 0 ? -1 : 1; }

// The rotation, mirrored along each axis whose factor is negative.
Rotation2 mirrored(const Rotation2& r, Vec2 f) { return {r.cos, r.sin * sign_of(f.x * f.y)}; }
Rotation3 mirrored(const Rotation3& r, Vec3 f) {
  return {r.x * sign_of(f.y * f.z), r.y * sign_of(f.z * f.x), r.z * sign_of(f.x * f.y), r.w};
}

template <int D>
Shape<D> nonuniform_error() {
  return failed_shape<D>({ErrorCode::unsupported,
                          "factors of unequal size cannot scale a capsule, the width of a "
                          "cylinder, or a shape that is turned"});
}

template <int D>
Shape<D> or_failed(const Result<Shape<D>>& made) {
  return made ? *made : failed_shape<D>(made.error());
}

template <int D>
Shape<D> scaled_composite(const Shape<D>& shape, Vec<D> factors) {
  const Composite<D>& composite = *composite_of(shape);
  if (!composite.parts().empty()) {
    Array<Shape<D>> parts;
    for (const Shape<D>& part : composite.parts()) parts.push_back(part.scaled(factors));
    return or_failed(make_compound(parts));
  }
  ShapeData<D> data = ShapeAccess::data(shape);
  data.b = multiply(data.b, factors);
  data.pose = {};
  const Box<D> box = Placement<D>({}, data.b).to_world(composite.bounds());
  if (!are_usable(data.b) || !in_range(magnitude(box))) return failed_shape<D>(bad_coordinate());
  return composite.rescaled(data);
}

// The result has no pose, apart from the local origin that a new hull may choose.
template <int D>
Shape<D> scaled_in_own_space(const Shape<D>& shape, Vec<D> factors) {
  const ShapeData<D>& data = ShapeAccess::data(shape);
  const Vec<D> a = multiply(data.a, factors);
  const Vec<D> b = multiply(data.b, factors);
  switch (data.kind) {
    case ShapeKind::capsule:
      if (is_uniform(factors) || data.radius == 0)
        return Capsule<D>{a, b, data.radius * abs(factors.x)};
      return data.a == data.b ? Oval<D>{a, abs(factors) * data.radius} : nonuniform_error<D>();
    case ShapeKind::box:
      return Box<D>{min(a, b), max(a, b)};

    case ShapeKind::hull: {
      Array<Vec<D>> points = hull_of(data).vertices;
      for (Vec<D>& point : points) point = multiply(point, factors);
      return or_failed(make_hull(points));
    }
    case ShapeKind::composite:
      return scaled_composite(shape, factors);
    default:
      if (!is_curved_shape(data.kind, abs(b))) return nonuniform_error<D>();
      return ShapeAccess::shape(curved_data(data.kind, a, abs(b)));
  }
}

}  // namespace
}  // namespace detail

template <int D>
Shape<D> Shape<D>::scaled(Vec<D> factors) const {
  const detail::DefaultFloatEnv float_env;
  if (error()) return *this;
  if (!detail::are_usable(factors)) {
    return detail::failed_shape<D>(detail::invalid("a scale's size must be from 1e-12 to 1e12"));
  }
  const Pose<D>& pose = data_.pose;
  if (!detail::is_identity(pose.rotation) && !detail::is_uniform(factors)) {
    return detail::nonuniform_error<D>();
  }
  return detail::scaled_in_own_space(*this, factors)
      .placed({detail::multiply(pose.position, factors), detail::mirrored(pose.rotation, factors)});
}

template Shape2 Shape<2>::scaled(Vec2) const;
template Shape3 Shape<3>::scaled(Vec3) const;

}  // namespace surefoot
