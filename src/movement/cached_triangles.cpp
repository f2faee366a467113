#include "movement/cached_triangles.hpp"

#include "movement/sweep.hpp"

namespace surefoot::detail::movement {

void CachedTriangles::reserve(std::size_t count) {
  triangles_.reserve(count);
  packs_.resize(count / lane_count);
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
  for (int first = 0; first < count(); first += cull_capacity) {
    TriangleCandidate candidates[cull_capacity];
    if (cull(first, path, path.bounds(), {}, candidates) == 0) continue;
    length = min(length, candidates[0].free_distance);
    if (length <= 0) return;
  }
  corridor_ = {collider.capsule.radius, start, direction, length,
               extra * tolerance::corridor_leeway};
}

std::uint16_t CachedTriangles::index_of(const Feature<3>& feature) const {
  const auto is_at = [&](std::size_t index) {
    return is_named(triangles_[index].piece.label, triangles_[index].body, feature);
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

void CachedTriangles::prefetch_blocker() const {
  if (blocker_ < size()) prefetch(&triangles_[blocker_], sizeof(Cached));
}

void CachedTriangles::prefetch_culled() const {
  for (int first = 0; first < count() && first < cull_capacity; first += lane_count) {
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
