#include "base/float_env.hpp"
#include "geometry/curved_solids.hpp"
#include "shapes/composite.hpp"

namespace surefoot {
namespace detail {
namespace {

template <int D>
ShapeData<D> capsule_data(Vec<D> a, Vec<D> b, double radius) {
  const DefaultFloatEnv float_env;
  if (!in_range(a) || !in_range(b)) return {.error = bad_coordinate()};
  if (!is_size(radius)) return {.error = bad_size()};
  return {ShapeKind::capsule, a, b, radius, {}};
}

template <int D>
ShapeData<D> box_data(const Box<D>& box) {
  const DefaultFloatEnv float_env;
  if (!in_range(box.min) || !in_range(box.max)) return {.error = bad_coordinate()};
  if (largest(box.min - box.max) > 0) {
    return {.error = invalid("a box's min must not be above its max")};
  }
  return {ShapeKind::box, box.min, box.max, 0, {}};
}

}  // namespace

void retain(const Shared* shared) { shared->users.fetch_add(1, std::memory_order_relaxed); }

void release_shared(const Shared* shared) {
  if (shared->users.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    const_cast<Shared*>(shared)->dispose();
  }
}

template <int D>
ShapeData<D> curved_data(ShapeKind kind, Vec<D> center, Vec<D> half_size) {
  const DefaultFloatEnv float_env;
  if (!in_range(center)) return {.error = bad_coordinate()};
  const Error error = with_solid<D>(kind, [&](auto solid) { return solid.check(half_size); });
  if (error) return {.error = error};
  return {kind, center, half_size, 0, {}};
}

template ShapeData<2> curved_data(ShapeKind, Vec2, Vec2);
template ShapeData<3> curved_data(ShapeKind, Vec3, Vec3);

ShapeData<3> upright_data(ShapeKind kind, Vec3 center, double radius, double height) {
  return in_default_float_env([=] {
    // Halving the tiniest negative height would give -0, which is in range.
    return curved_data<3>(kind, center, {radius, height < 0 ? height : height / 2, radius});
  });
}

}  // namespace detail

template <int D>
Shape<D>::Shape(const Ball<D>& ball)
    : data_(detail::capsule_data(ball.center, ball.center, ball.radius)) {}

template <int D>
Shape<D>::Shape(const Box<D>& box) : data_(detail::box_data(box)) {}

template <int D>
Shape<D>::Shape(const Capsule<D>& capsule)
    : data_(detail::capsule_data(capsule.a, capsule.b, capsule.radius)) {}

template <int D>
Shape<D>::Shape(const Oval<D>& oval)
    : data_(detail::curved_data(detail::ShapeKind::oval, oval.center, oval.radii)) {}

template <int D>
Shape<D>::Shape(const Segment<D>& segment) : data_(detail::capsule_data(segment.a, segment.b, 0)) {}

template <int D>
Shape<D> Shape<D>::placed(const Pose<D>& pose) const {
  const detail::DefaultFloatEnv float_env;
  if (error()) return *this;
  Result<Pose<D>> whole = detail::checked(pose);
  if (whole) whole = detail::checked(detail::chained(*whole, data_.pose));
  if (!whole) return detail::failed_shape<D>(whole.error());
  Shape moved = *this;
  moved.data_.pose = *whole;
  return moved;
}

template <int D>
Box<D> Shape<D>::bounds() const {
  const detail::DefaultFloatEnv float_env;
  if (error()) return {};
  if (const auto convex = detail::as_convex(*this, {})) return detail::bounds(*convex);
  const Box<D> loose = detail::bounds(*this, {});
  if (detail::is_identity(data_.pose.rotation)) return loose;
  Box<D> box = detail::empty_box<D>();
  detail::visit_pieces<D>(*this, {}, loose, [&box](const detail::Piece<D>& piece) {
    box = detail::merged(box, detail::bounds(piece.convex));
    return true;
  });
  return box.min.x <= box.max.x ? box : loose;
}

template <int D>
bool Shape<D>::is_convex() const {
  return !error() && data_.kind != detail::ShapeKind::composite;
}

// Clang 14 would instantiate the members that are only for 3D with the whole class.
template Shape<2>::Shape(const Circle&);
template Shape<2>::Shape(const Box2&);
template Shape<2>::Shape(const Capsule2&);
template Shape<2>::Shape(const Ellipse&);
template Shape<2>::Shape(const Segment2&);
template Shape2 Shape<2>::placed(const Pose2&) const;
template Box2 Shape<2>::bounds() const;
template bool Shape<2>::is_convex() const;
template class Shape<3>;

}  // namespace surefoot
