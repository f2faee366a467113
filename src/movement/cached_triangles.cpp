#include "movement/cached_triangles.hpp"

#include <algorithm>

namespace surefoot::detail::movement {
namespace {

constexpr std::size_t remembered_triangles = 8;

}  // namespace

void CachedTriangles::reserve() {
  triangles_.resize(capacity);
  packs_.resize(capacity / lane_count);
  planes_.resize(capacity / lane_count);
}

void CachedTriangles::clear(Vec3 anchor) {
  anchor_ = anchor;
  for (KeptFace& kept : faces_) kept.body = no_body;
  size_ = 0;
}

bool CachedTriangles::add(std::span<const TrianglePiece> pieces, std::uint32_t body) {
  if (size() + pieces.size() > capacity) return false;
  const Vec3 anchor = anchor_;
  TrianglePack* const packs = packs_.data();
  Cached* const triangles = triangles_.data();
  std::size_t index = size_;
  for (const TrianglePiece& piece : pieces) {
    put_in_packs(packs, index, piece.triangle, anchor);
    triangles[index].piece = piece;
    triangles[index++].body = body;
  }
  size_ = static_cast<std::uint32_t>(index);
  return true;
}

void CachedTriangles::measure(const Box3& region) {
  magnitude_ = magnitude(region);
  spatial_kernels().triangles.measure(packs_.data(), count());
  std::fill_n(planes_.data(), pack_count(), PlanePack{});
}

void CachedTriangles::remember(const TrianglePiece& piece, std::uint32_t body) {
  has_remembered_ = true;
  triangles_[size() < remembered_triangles ? size_++ : tests_++ % remembered_triangles] = {piece,
                                                                                           body};
}

bool CachedTriangles::separate(const ColliderKernels& kernels, const FloatSolidSweep& sweep,
                               Vec3 up) {
  has_culled_ = true;
  // Any direction is safe, so the last ground serves even if it is no longer cached.
  const Vec3 ground = faces_[static_cast<std::size_t>(FaceRole::ground)].face.normal();
  float floor[3];
  put_in_floats(ground == Vec3{} ? up : ground * (dot(ground, up) < 0 ? -1 : 1), floor);
  return kernels.separate(packs_.data(), planes_.data(), count(), sweep, floor);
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
