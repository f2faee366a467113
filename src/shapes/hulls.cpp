#include "shapes/shared.hpp"

#include "base/float_env.hpp"
#include "geometry/tolerance.hpp"
#include "shapes/fingerprint.hpp"

namespace surefoot {
namespace detail {
namespace {

// A local origin that keeps a distant hull precise. On each axis it is zero, or so near every point
// that subtracting it is exact.
template <int D>
Vec<D> own_origin(std::span<const Vec<D>> points) {
  Box<D> box = empty_box<D>();
  for (const Vec<D>& point : points) box = merged(box, point);
  const double far = 4 * longest_side(box);
  return each(box.min, box.min, [far](double low, double) { return abs(low) > far ? low : 0; });
}

template <int D>
Result<Shape<D>> hull_shape(std::span<const Vec<D>> points) {
  const DefaultFloatEnv float_env;
  if (points.empty()) return invalid("a hull needs at least one point");
  if (const Error error = check_element_count(points.size())) return error;
  if (const Error error = check_points(points)) return error;
  const Vec<D> origin = own_origin(points);
  Array<Vec<D>> near(points.begin(), points.end());
  for (Vec<D>& point : near) point -= origin;
  Hull<D> hull = build_hull(std::span<const Vec<D>>(near));
  if (hull.faces.empty()) {
    return Shape<D>(Segment<D>{hull.vertices[0] + origin, hull.vertices[1] + origin});
  }
  auto* shared = create<SharedHull<D>>(std::move(hull));
  shared->fingerprint = fingerprint("hull", points);
  shared->given.assign(points.begin(), points.end());
  return ShapeAccess::shape<D>({ShapeKind::hull, {}, {}, 0, {}, SharedRef(shared), {origin}});
}

}  // namespace
}  // namespace detail

Result<Shape3> make_hull(std::span<const Vec3> points) { return detail::hull_shape(points); }
Result<Shape2> make_hull(std::span<const Vec2> points) { return detail::hull_shape(points); }

}  // namespace surefoot
