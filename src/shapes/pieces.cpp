#include "shapes/pieces.hpp"

#include "shapes/composite.hpp"

namespace surefoot::detail {

template <int D>
std::optional<Convex<D>> as_convex(const Shape<D>& shape, const Pose<D>& pose) {
  const ShapeData<D>& data = ShapeAccess::data(shape);
  if (data.kind == ShapeKind::composite) return std::nullopt;
  if (data.kind == ShapeKind::capsule && is_identity(pose.rotation) &&
      is_identity(data.pose.rotation)) {
    const Vec<D> offset = pose.position + data.pose.position;
    return convex_capsule(data.a + offset, data.b + offset, data.radius);
  }
  Frame<D> frame(chained(pose, data.pose));
  if (data.kind == ShapeKind::capsule) {
    return convex_capsule(frame.to_world(data.a), frame.to_world(data.b), data.radius);
  }
  if (data.kind == ShapeKind::box) return convex_box(frame, Box<D>{data.a, data.b});
  if (data.kind == ShapeKind::hull) return Convex<D>{Core::hull, 0, {}, frame, &hull_of(data)};
  frame.origin = frame.to_world(data.a);
  return convex_curved(data.kind, frame, data.b);
}

template <int D>
bool visit_pieces(const Shape<D>& shape, const Pose<D>& pose, const Box<D>& region,
                  FunctionRef<bool(const Piece<D>&)> visit) {
  if (const Composite<D>* composite = composite_of(shape)) {
    return composite->visit(placement_of(shape, pose), region, visit);
  }
  return visit({*as_convex(shape, pose), {}, {}});
}

template <int D>
void visit_pieces(const Shape<D>& shape, const Pose<D>& pose, const Box<D>& box, Vec<D> direction,
                  double distance, FunctionRef<double(const Piece<D>&)> visit) {
  if (const Composite<D>* composite = composite_of(shape)) {
    composite->visit_along(placement_of(shape, pose), box, direction, distance, visit);
  } else {
    visit({*as_convex(shape, pose), {}, {}});
  }
}

bool visit_pieces(const Shape3& shape, const Pose3& pose, const Box3& region,
                  TrianglesVisitor visit_triangles, PieceVisitor<3> visit_solid,
                  const ContactSearch* search) {
  if (const Composite<3>* composite = composite_of(shape)) {
    return composite->visit_by_kind(placement_of(shape, pose), region, visit_triangles, visit_solid,
                                    search);
  }
  return visit_solid({*as_convex(shape, pose), {}, {}});
}

template <int D>
Box<D> bounds(const Shape<D>& shape, const Pose<D>& pose) {
  const auto with_rounding = [](const Frame<D>& frame, const Box<D>& box) {
    return frame.rotated ? inflated(box, rounding_share * magnitude(box)) : box;
  };
  if (const Composite<D>* composite = composite_of(shape)) {
    const Placement<D> at = placement_of(shape, pose);
    return with_rounding(at.frame, at.to_world(composite->bounds()));
  }
  const std::optional<Convex<D>> convex = as_convex(shape, pose);
  if (convex->core != Core::hull) return bounds(*convex);
  return with_rounding(convex->frame, convex->frame.to_world(convex->hull->bounds));
}

template std::optional<Convex<2>> as_convex(const Shape2&, const Pose2&);
template std::optional<Convex<3>> as_convex(const Shape3&, const Pose3&);
template bool visit_pieces(const Shape2&, const Pose2&, const Box2&, PieceVisitor<2>);
template bool visit_pieces(const Shape3&, const Pose3&, const Box3&, PieceVisitor<3>);
template void visit_pieces(const Shape2&, const Pose2&, const Box2&, Vec2, double, PathVisitor<2>);
template void visit_pieces(const Shape3&, const Pose3&, const Box3&, Vec3, double, PathVisitor<3>);
template Box2 bounds(const Shape2&, const Pose2&);
template Box3 bounds(const Shape3&, const Pose3&);

}  // namespace surefoot::detail
