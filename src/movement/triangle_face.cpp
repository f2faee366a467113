#include "movement/triangle_face.hpp"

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
