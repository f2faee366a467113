#include "geometry/ray_triangle.hpp"

namespace surefoot::detail {

double distance_to_face(const FaceLine& line, const Triangle& triangle, bool front_only) {
  const auto& [a, b, c] = triangle;
  const double distance =
      WatertightRay(line.origin, line.direction).distance_to(a, b, c, front_only);
  const FacePlane plane(line, a, b, c);
  return distance != infinity && plane.is_well_conditioned() ? plane.distance(false) : distance;
}

Vec3 normal_against(const Vec3& direction, const Triangle& triangle) {
  const Vec3 face = face_normal(triangle);
  return dot(face, direction) > 0 ? -face : face;
}

}  // namespace surefoot::detail
