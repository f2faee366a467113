#include "movement/cached_triangles.hpp"

#include "movement/separating_plane.hpp"
#include "movement/sweep.hpp"

namespace surefoot::detail::movement {
namespace {

constexpr std::size_t remembered_triangles = 8;

// A ball of places is kept if it lasts this many moves. A character that goes straight needs more,
// since a narrow corridor would serve it well too.
constexpr double least_moves_in_ball = 1.5;
constexpr double least_straight_moves_in_ball = 12;

void put_in_floats(Vec3 v, float (&floats)[3]) {
  for (int axis = 0; axis < 3; ++axis) floats[axis] = static_cast<float>(v[axis]);
}

}  // namespace

void CachedTriangles::reserve() {
  triangles_.reserve(capacity);
  packs_.resize(capacity / lane_count);
}

void CachedTriangles::clear(Vec3 anchor) {
  anchor_ = anchor;
  corridor_.leeway = 0;
  for (KeptFace& kept : faces_) kept.body = no_body;
  triangles_.clear();
}

void CachedTriangles::add(const TrianglePiece& piece, std::uint32_t body) {
  put_in_packs(packs_.data(), size(), piece.triangle, anchor_);
  triangles_.push_back({piece, body});
}

void CachedTriangles::measure() { spatial_kernels().triangles.measure(packs_.data(), count()); }

void CachedTriangles::remember(const TrianglePiece& piece, std::uint32_t body) {
  has_remembered_ = true;
  if (size() < remembered_triangles) return triangles_.push_back({piece, body});
  triangles_[tests_++ % remembered_triangles] = {piece, body};
}

bool CachedTriangles::clear_ball(const Collider<3>& collider, Vec3 origin, Vec3 from,
                                 Vec3 displacement, const Box3& region) {
  // On rough ground there never is room, so try only now and then.
  if (const int failures = small_balls_++; failures >= 3 && failures % 4 != 0) return false;
  const Vec3 start = from + (origin - anchor_);
  const Box3 here = translated(collider.bounds, from);
  // Any plane is safe. That of the ground leaves out the most.
  const KeptFace& ground = faces_[static_cast<std::size_t>(FaceRole::ground)];
  const Vec3 up = collider.sides.up;
  Vec3 floor = ground.body != no_body ? ground.face.normal() : up;
  if (dot(floor, up) <= 0) floor = floor == Vec3{} ? up : -floor;
  const double depth = collider.skin / 2;

  double clearance = max_coordinate;
  if (size() == 0) {
    floor = {};
  } else {
    if (dot(floor, displacement) < -depth / 2) return false;
    const Capsule3& capsule = collider.capsule;
    const bool is_capsule = collider.solid == nullptr;
    const Box3 core = translated(
        is_capsule ? Box3{min(capsule.a, capsule.b), max(capsule.a, capsule.b)} : collider.bounds,
        start);
    // Covers the rounding of these numbers and of the kernel's sums of them.
    const double slack = (magnitude(core) + 2 * capsule.radius) * 0x1p-19;
    FloatClearance of;
    put_in_floats(capsule.a + start, of.end);
    put_in_floats(capsule.b - capsule.a, of.axis);
    put_in_floats(core.min, of.core.min);
    put_in_floats(core.max, of.core.max);
    put_in_floats(floor, of.floor_normal);
    of.radius = static_cast<float>(capsule.radius + slack);
    of.core_radius = static_cast<float>((is_capsule ? capsule.radius : 0) + slack);
    of.floor_height =
        static_cast<float>(dot(floor, start) + lowest_along(collider, floor) - depth - slack);
    clearance = spatial_kernels().triangles.clearance(packs_.data(), count(), of);
  }
  const double travel = norm(displacement);
  const Vec3 direction = unit_or(displacement, {});
  const bool goes_straight = dot(direction, corridor_.direction) > 1 - tolerance::same_surface;
  const double leeway = clearance * tolerance::corridor_leeway;
  if (leeway <= travel * (goes_straight ? least_straight_moves_in_ball : least_moves_in_ball))
    return false;
  small_balls_ = 0;
  corridor_ = {collider.capsule.radius,
               start,
               direction,
               0,
               leeway,
               true,
               floor,
               depth * tolerance::corridor_leeway,
               {region.min - here.min, region.max - here.max}};
  return true;
}

void CachedTriangles::clear_corridor(const Collider<3>& collider, Vec3 origin, Vec3 from,
                                     Vec3 direction, double extra, const Box3& region) {
  const Collider<3> wide = inflated_by(collider, extra);
  const Box3 here = translated(wide.bounds, from);
  corridor_.leeway = 0;
  if (!encloses(region, here)) return;

  double length = direction == Vec3{} ? 0 : infinity;
  for (int axis = 0; axis < 3; ++axis) {
    const double room =
        direction[axis] > 0 ? region.max[axis] - here.max[axis] : here.min[axis] - region.min[axis];
    if (direction[axis] != 0) length = min(length, room / abs(direction[axis]));
  }
  const Vec3 start = from + (origin - anchor_);
  const Path<3> path = {wide, start, direction, length};
  TriangleCandidate candidates[capacity];
  if (cull_packs(packs_.data(), count(), path, path.bounds(), {}, candidates) != 0) {
    length = min(length, candidates[0].free_distance);
    has_culled_ |= length < collider.capsule.radius;  // The next corridor is soon due.
    if (length <= 0) return;
  }
  corridor_ = {collider.capsule.radius, start, direction, length,
               extra * tolerance::corridor_leeway};
}

std::uint16_t CachedTriangles::index_of(const Feature<3>& feature) const {
  const auto is_at = [&](std::size_t index) {
    return feature.is_named(triangles_[index].piece.label, triangles_[index].body);
  };
  for (const std::uint16_t index : tested_) {
    if (index < size() && is_at(index)) return index;
  }
  std::uint16_t index = 0;
  while (index < size() && !is_at(index)) ++index;
  return index;
}

const TrianglePiece* CachedTriangles::find(const Feature<3>& feature) const {
  const std::uint16_t index = index_of(feature);
  return index < size() ? &triangles_[index].piece : nullptr;
}

bool CachedTriangles::keep_face(const Feature<3>& feature, KeptFace& kept) const {
  const TrianglePiece* piece = find(feature);
  if (piece != nullptr) kept = {piece->label, feature.body->id.index, TriangleFace(*piece)};
  return piece != nullptr;
}

void CachedTriangles::prefetch_culled() const {
  for (int first = 0; first < count(); first += lane_count) {
    const TrianglePack& pack = packs_[static_cast<std::size_t>(first / lane_count)];
    prefetch(pack.min, sizeof pack.min + sizeof pack.max + sizeof pack.slack);
  }
  std::size_t fetched = packs_.size();
  for (const std::size_t index : tested_) {
    if (index >= size()) continue;
    prefetch(&triangles_[index], sizeof(Cached));
    if (index / lane_count != fetched) prefetch(&packs_[index / lane_count], sizeof(TrianglePack));
    fetched = index / lane_count;
  }
}

}  // namespace surefoot::detail::movement
