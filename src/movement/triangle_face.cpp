#include "movement/triangle_face.hpp"

#include "geometry/solid_triangle.hpp"
#include "movement/sweep.hpp"

namespace surefoot::detail::movement {

TriangleFace::TriangleFace(const TrianglePiece& piece)
    : corner_(piece.triangle.a), normal_(face_normal(piece.triangle)), one_sided_(piece.one_sided) {
  const Vec3 to_b = piece.triangle.b - corner_;
  const Vec3 to_c = piece.triangle.c - corner_;
  const Vec3 across_c = cross(to_c, normal_);
  const double double_area = dot(to_b, across_c);
  // A degenerate triangle gets a zero normal, which makes `gap` always return empty.
  if (double_area <= 0) {
    normal_ = {};
    return;
  }
  u_ = across_c * (1 / double_area);
  v_ = cross(normal_, to_b) * (1 / double_area);
}

std::optional<Gap<3>> TriangleFace::solid_gap(const Collider<3>& collider, Vec3 origin, Vec3 at,
                                              double widest) const {
  if (normal_ == Vec3{}) return std::nullopt;
  const CenteredSolid solid(*collider.solid);
  const Frame<3>& frame = collider.solid->frame;
  const Vec3 corner = corner_ - origin;
  const Vec3 middle = solid.middle + at;
  const Vec3 normal = dot(middle - corner, normal_) < 0 ? -normal_ : normal_;
  const Vec3 lowest =
      middle + frame.direction_to_world(solid.support(frame.direction_to_local(-normal),
                                                      rounding_share * largest(solid.half)));
  const double height = dot(lowest - corner, normal);
  if (height > widest) return std::nullopt;
  // Nearer to an edge, a box's corner might slip past it.
  const double margin = solid.is_box ? look_ahead(collider) : 0;
  const auto is_in = [&](double coordinate, Vec3 gradient) {
    return coordinate * abs(coordinate) >= square(margin) * norm_squared(gradient);
  };
  const double u = dot(lowest - corner, u_);
  const double v = dot(lowest - corner, v_);
  if (!is_in(u, u_) || !is_in(v, v_) || !is_in(1 - u - v, u_ + v_)) return std::nullopt;
  return Gap<3>{height, normal, lowest - normal * height};
}

double TriangleFace::share_to_enter(double u, double v, Vec3 axis) const {
  const double u_rate = dot(axis, u_);
  const double v_rate = dot(axis, v_);
  const double coordinates[3][2] = {{u, u_rate}, {v, v_rate}, {1 - u - v, -u_rate - v_rate}};
  double enter = 0;
  double leave = 1;
  for (const auto& [start, rate] : coordinates) {
    if (start < 0 && rate <= 0) return infinity;
    if (start < 0) enter = max(enter, -start / rate);
    if (rate < 0) leave = min(leave, -start / rate);
  }
  return enter <= leave ? enter : infinity;
}

}  // namespace surefoot::detail::movement
