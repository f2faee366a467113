#include "movement/surroundings.hpp"

#include <cstring>

namespace surefoot::detail {

FloatCapsuleSweep Surroundings::rounded(const Figure& figure, Vec3 from, Vec3 displacement,
                                        const Box3& region) {
  // Covers the rounding of these numbers and of the kernel's sums of them.
  const double slack =
      (largest(max(region.max, -region.min)) + 2 * figure.capsule.radius) * 0x1p-19;
  const auto to_floats = [](Vec3 v, float(&floats)[3]) {
    floats[0] = static_cast<float>(v.x);
    floats[1] = static_cast<float>(v.y);
    floats[2] = static_cast<float>(v.z);
  };
  FloatCapsuleSweep sweep;
  to_floats(figure.capsule.a + from, sweep.a);
  to_floats(figure.capsule.b + from, sweep.b);
  to_floats(displacement, sweep.displacement);
  to_floats(region.min - splat<3>(slack), sweep.bounds.min);
  to_floats(region.max + splat<3>(slack), sweep.bounds.max);
  sweep.radius = static_cast<float>(figure.capsule.radius + slack);
  return sweep;
}

void Surroundings::gather(const Box3& needed, FunctionRef<void()> pass) {
  const auto clear = [&] {
    triangles_.clear();
    solids_.clear();
  };
  const auto measure = [&] { kernels_.measure(packs_, static_cast<int>(triangles_.size())); };
  const auto unload = [&] {
    measure();
    pass();
    clear();
    forget();
    crowded_ = true;
  };
  clear();
  gathered_ = crowded_ || !intersects(needed, expected_) ? needed : merged(needed, expected_);
  const Box3 region = translated(gathered_, origin_);
  if (selection_.only != nullptr) {
    gather_body(*selection_.only, *selection_.pose, region, unload);
  } else {
    bodies_.visit_solids(region, mask_, [&](const Body<3>& body) {
      if (body.moved_at <= selection_.moved_by) gather_body(body, body.pose, region, unload);
      return true;
    });
    if (selection_.characters) gather_characters(region, unload);
  }
  measure();
}

void Surroundings::gather_characters(const Box3& region, FunctionRef<void()> unload) {
  Box3 searched = region;
  if (riders_.platform) {
    const Box3 before = Frame<3>(riders_.from).to_world(Frame<3>(riders_.to).to_local(region));
    // A rider keeps upright while the platform turns, so its soles may be outside `before`.
    const double turn = turn_chord(riders_.from.rotation, riders_.to.rotation);
    searched = merged(region, inflated(before, 4 * turn * norm(half_size(region))));
  }
  company_.searched = merged(company_.searched, searched);
  bodies_.visit_driven(searched, mask_, [&](const Body<3>& other) {
    if (other.id == self_ || !intersects(bounds(other.shape, other.pose), searched)) return true;
    company_.found = true;
    Pose3 pose = other.pose;
    if (riders_.platform && (*riders_.is_behind)(other, riders_.platform)) {
      pose.position = Frame<3>(riders_.to).to_world(Frame<3>(riders_.from).to_local(pose.position));
    }
    gather_body(other, pose, region, unload);
    return true;
  });
}

void Surroundings::gather_body(const Body<3>& body, const Pose3& pose, const Box3& region,
                               FunctionRef<void()> unload) {
  const auto add_triangles = [&](std::span<const TrianglePiece> pieces) {
    for (const TrianglePiece& piece : pieces) {
      if (triangles_.full()) unload();
      add(piece, body);
    }
    return true;
  };
  const auto add_solid = [&](const Piece<3>& piece) {
    if (solids_.full()) unload();
    const Convex<3> convex = translated(piece.convex, -origin_);
    solids_.push_back({{convex, {&body, piece.label}}, bounds(convex)});
    return true;
  };
  visit_pieces(body.shape, pose, region, add_triangles, add_solid);
}

void Surroundings::add(const TrianglePiece& piece, const Body<3>& body) {
  TrianglePack& pack = packs_[triangles_.size() / lane_count];
  const std::size_t lane = triangles_.size() % lane_count;
  if (lane == 0) std::memset(pack.corner, 0, sizeof pack.corner);
  const auto place = [&](int corner, Vec3 in_world) {
    const Vec3 near = in_world - origin_;
    pack.corner[corner][0][lane] = static_cast<float>(near.x);
    pack.corner[corner][1][lane] = static_cast<float>(near.y);
    pack.corner[corner][2][lane] = static_cast<float>(near.z);
    return near;
  };
  const Triangle& t = piece.triangle;
  triangles_.push_back(
      {{place(0, t.a), place(1, t.b), place(2, t.c)}, {&body, piece.label}, piece.one_sided});
}

}  // namespace surefoot::detail
