#include "movement/platform_cache.hpp"

#include <algorithm>

#include "shapes/composite.hpp"

namespace surefoot::detail::movement {
namespace {

constexpr int max_platform_moves_ahead = 16;
constexpr int platform_pause = 24;
// The region's margin for each move ahead, as a fraction of what one move needs.
constexpr double platform_margin = 1.0 / 128;
// Placing a corner in the world and taking a path out of it are each a short chain of roundings.
constexpr double platform_roundings = 8;

}  // namespace

PlatformCache::PlatformCache() {
  triangles_.reserve(capacity);
  packs_.reserve(capacity / lane_count);
}

Box3 PlatformCache::to_local(const Box3& region) const {
  return frame_.to_local(translated(inflated(region, rounding_), origin_));
}

bool PlatformCache::cover(const Body<3>& body, Vec3 origin, const Box3& needed, Vec3 travel) {
  const Composite<3>* mesh = composite_of(body.shape);
  if (mesh == nullptr || !mesh->is_all_triangles()) return false;
  frame_ = placement_of(body.shape, body.pose).frame;
  body_ = &body;
  origin_ = origin;
  rounding_ = platform_roundings * rounding_share *
              (largest(abs(origin)) + largest(abs(frame_.origin)) + magnitude(needed));
  const Box3 local = to_local(needed);
  return (body.id == id_ && body.changed_at == changed_at_ && encloses(region_, local)) ||
         refill(body, local, frame_.direction_to_local(travel));
}

bool PlatformCache::refill(const Body<3>& body, const Box3& needed, Vec3 travel) {
  if (pause_ > 0) {
    --pause_;
    return false;
  }
  id_ = body.id;
  changed_at_ = body.changed_at;
  region_ = inflated(swept(needed, travel * moves_ahead_),
                     longest_side(needed) * platform_margin * moves_ahead_);
  triangles_.clear();
  packs_.clear();
  const auto add = [&](std::span<const TrianglePiece> pieces) {
    if (triangles_.size() + pieces.size() > capacity) return false;
    for (const TrianglePiece& piece : pieces) {
      if (triangles_.size() % lane_count == 0) packs_.emplace_back();
      put_in_packs(packs_.data(), triangles_.size(), piece.triangle, center(region_));
      triangles_.push_back(piece);
    }
    return true;
  };
  // A mesh scales its corners and then places them. Doing the two apart gives the same bits.
  const Placement<3> scaled({}, ShapeAccess::data(body.shape).b);
  const auto no_solid = [](const Piece<3>&) { return false; };
  if (!composite_of(body.shape)->visit_by_kind(scaled, region_, add, no_solid, nullptr)) {
    region_ = empty_box<3>();
    if (moves_ahead_ <= 1) pause_ = platform_pause;
    moves_ahead_ /= 2;
    return false;
  }
  spatial_kernels().triangles.measure(packs_.data(), static_cast<int>(triangles_.size()));
  if (triangles_.size() <= capacity / 2) {
    moves_ahead_ = std::min(2 * moves_ahead_ + 1, max_platform_moves_ahead);
  }
  return true;
}

void PlatformCache::visit(const Path<3>& path, const Box3& region,
                          FunctionRef<double(const TriangleObstacle&)> visit) const {
  const Capsule3& capsule = path.collider.capsule;
  const Collider<3> turned = {
      .capsule = {frame_.direction_to_local(capsule.a), frame_.direction_to_local(capsule.b),
                  capsule.radius + rounding_},
      .bounds = {},
      .sides = {}};
  const Path<3> local = {turned, frame_.to_local(path.from + origin_),
                         frame_.direction_to_local(path.direction), path.distance,
                         path.stopping_gap};
  const Box3 bounds = to_local(region);
  TriangleCandidate candidates[capacity];
  const int count = cull_packs(packs_.data(), static_cast<int>(triangles_.size()), local, bounds,
                               -center(region_), candidates);
  double search_limit = infinity;
  for (int i = 0; i < count; ++i) {
    if (candidates[i].free_distance > search_limit) continue;
    TrianglePiece piece = triangles_[static_cast<std::size_t>(candidates[i].triangle)];
    const auto [a, b, c] = piece.triangle;
    piece.triangle = {frame_.to_world(a), frame_.to_world(b), frame_.to_world(c)};
    search_limit = visit(TriangleObstacle(piece, *body_, origin_));
  }
}

}  // namespace surefoot::detail::movement
