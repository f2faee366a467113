// The triangles of a contact cache, each with a separating plane. A collider that stays in front of
// them all needs no sweep.
#pragma once

#include <array>

#include "base/prefetch.hpp"
#include "movement/near_triangles.hpp"
#include "movement/separating_plane.hpp"
#include "movement/triangle_face.hpp"

namespace surefoot::detail::movement {

// What a character touches from one move to the next. The cache keeps one face for each.
enum class FaceRole : std::uint8_t { ground, wall };

// What a test does with separating planes that the collider crosses. New ones pay only for where
// the character really goes, and not for a step that it tries.
enum class CrossedPlanes : std::uint8_t { keep, replace };

class CachedTriangles {
 public:
  static constexpr std::size_t capacity = 96;
  static constexpr std::uint32_t no_body = 0xffffffff;

  struct KeptFace {
    PieceLabel label;  // With the material that it has now.
    std::uint32_t body = no_body;
    TriangleFace face;
  };

  std::size_t size() const { return size_; }
  void reserve();
  void clear(Vec3 anchor);

  // False if they do not fit.
  bool add(std::span<const TrianglePiece> pieces, std::uint32_t body);
  // Call between the last `add` and the first query. The cache's `region` is relative to the
  // anchor.
  void measure(const Box3& region);
  // For a cache that covers no region: keeps the last few triangles that were tested, for `find`.
  void remember(const TrianglePiece& piece, std::uint32_t body);

  // True only if the collider touches no triangle on its way, which must be in the cache's region.
  // Here and below, positions are relative to `origin`.
  [[gnu::always_inline]] bool is_clear(const Collider<3>& collider, Vec3 origin, const Way<3>& way,
                                       CrossedPlanes crossed) {
    if (size_ == 0) return true;
    FloatSolidSweep sweep;
    const ColliderKernels& kernels = put_in_floats(collider, way.from + (origin - anchor_),
                                                   float_slack(collider, magnitude_), sweep);
    put_in_floats(way.heading, sweep.ball.direction);
    sweep.ball.distance = static_cast<float>(way.share);
    return kernels.is_separated(planes_.data(), count(), sweep) ||
           (crossed == CrossedPlanes::replace && separate(kernels, sweep, collider.sides.up));
  }

  // As `Surroundings::visit`, for a path whose bounds are `region`. Here and below, functions are
  // not inlined so that their locals are off the stack during a search of the world.
  template <class Visit>
  [[gnu::noinline]] void visit(const Bodies<3>& bodies, Vec3 origin, const Path<3>& path,
                               const Box3& region, const Visit& visit) {
    has_culled_ = true;
    double search_limit = infinity;
    TriangleCandidate candidates[capacity];
    const int candidate_count = cull_packs(packs_.data(), count(), path, region, origin - anchor_,
                                           candidates, planes_.data());
    for (int i = 0; i < candidate_count; ++i) prefetch(&at(candidates[i].triangle), sizeof(Cached));
    for (int i = 0; i < candidate_count; ++i) {
      if (candidates[i].free_distance > search_limit) continue;
      const int index = candidates[i].triangle;
      search_limit = visit(TriangleObstacle(at(index).piece, bodies[at(index).body], origin));
      tested_[tests_++ % tested_.size()] = static_cast<std::uint16_t>(index);
    }
  }

  // Null unless this triangle is cached.
  const TrianglePiece* find(const Feature<3>& feature) const;
  const KeptFace* face(const Feature<3>& feature, FaceRole role) {
    KeptFace& kept = faces_[static_cast<std::size_t>(role)];
    return feature.is_named(kept.label, kept.body) || keep_face(feature, kept) ? &kept : nullptr;
  }

  // See `Surroundings::is_in_wall` and `Surroundings::any_of`.
  bool is_in_wall(const Collider<3>& probe, Vec3 origin, Vec3 at) const {
    const KeptFace& wall = faces_[static_cast<std::size_t>(FaceRole::wall)];
    return wall.body != no_body && !wall.face.is_one_sided() &&
           wall.face.gap(probe, origin, at, -4 * probe.graze);
  }
  template <class Test>
  [[gnu::noinline]] bool test_blocker(const Bodies<3>& bodies, Vec3 origin, const Test& test) {
    has_tested_blocker_ = true;
    return blocker_ < size() &&
           test(TriangleObstacle(at(blocker_).piece, bodies[at(blocker_).body], origin));
  }
  void note_blocker(const Feature<3>& feature) { blocker_ = index_of(feature); }

  void begin_move() { has_culled_ = has_remembered_ = has_tested_blocker_ = false; }
  // Prefetches what the next move will read if it is like the last.
  void prefetch_pieces() const {
    if (size_ == 0) return;
    if (has_tested_blocker_ && blocker_ < size()) prefetch(&at(blocker_), sizeof(Cached));
    if (has_remembered_) prefetch(triangles_.data(), size() * sizeof(Cached));
    // A fixed amount spares most moves a loop whose length cannot be predicted.
    constexpr std::size_t usual_packs = 3;
    prefetch(planes_.data(), usual_packs * sizeof(PlanePack));
    for (std::size_t i = usual_packs; i < pack_count(); ++i)
      prefetch(&planes_[i], sizeof(PlanePack));
    if (has_culled_) prefetch_culled();
  }

 private:
  struct Cached {
    TrianglePiece piece;  // In the world.
    std::uint32_t body = no_body;
  };

  int count() const { return static_cast<int>(size_); }
  std::size_t pack_count() const { return (size() + lane_count - 1) / lane_count; }
  bool separate(const ColliderKernels& kernels, const FloatSolidSweep& sweep, Vec3 up);
  const Cached& at(int index) const { return triangles_[static_cast<std::size_t>(index)]; }
  void prefetch_culled() const;
  bool keep_face(const Feature<3>& feature, KeptFace& kept) const;
  std::uint16_t index_of(const Feature<3>& feature) const;

  Vec3 anchor_;           // The packs and the planes are relative to this.
  double magnitude_ = 0;  // The largest coordinate of the cache's region, likewise.
  std::array<KeptFace, 2> faces_;
  Array<Cached> triangles_;
  Array<TrianglePack> packs_;
  Array<PlanePack> planes_;
  std::uint32_t size_ = 0;
  std::array<std::uint16_t, 4> tested_ = {};  // The last triangles to pass culling.
  std::uint8_t tests_ = 0;
  bool has_culled_ = false, has_remembered_ = false, has_tested_blocker_ = false;
  std::uint16_t blocker_ = 0;
};

}  // namespace surefoot::detail::movement
