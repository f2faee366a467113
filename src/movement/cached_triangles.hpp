// The triangles of a contact cache, and a corridor: places around or ahead of the character that
// are known to touch none of them. A move inside the corridor needs no sweep.
#pragma once

#include <array>

#include "base/prefetch.hpp"
#include "movement/near_triangles.hpp"
#include "movement/triangle_face.hpp"

namespace surefoot::detail::movement {

// What a character touches from one move to the next. The cache keeps one face for each.
enum class FaceRole : std::uint8_t { ground, wall };

class CachedTriangles {
 public:
  static constexpr std::size_t capacity = 96;

  std::size_t size() const { return triangles_.size(); }
  void reserve();
  void clear(Vec3 anchor);

  // Requires `size() < capacity`.
  void add(const TrianglePiece& piece, std::uint32_t body);
  // Call between the last `add` and the first query.
  void measure();
  // For a cache that covers no region: keeps the last few triangles that were tested, for `find`.
  void remember(const TrianglePiece& piece, std::uint32_t body);

  // Finds out how far a capsule that is wider by `extra` can go from `from` along the unit or zero
  // `direction`, within `region`. Here and below, positions are relative to `origin`.
  void clear_corridor(const Collider<3>& collider, Vec3 origin, Vec3 from, Vec3 direction,
                      double extra, const Box3& region);
  // Looks for room on all sides, as in the open: a ball of places, cut off at the floor. It keeps
  // that and returns true if it is large for a character that goes by `displacement` in each move.
  bool clear_ball(const Collider<3>& collider, Vec3 origin, Vec3 from, Vec3 displacement,
                  const Box3& region);
  // True only if the collider is in the cache's region, and touches no triangle, all the way
  // between two places.
  bool is_clear(const Collider<3>& collider, Vec3 origin, Vec3 from, Vec3 to) const {
    return is_clear(collider, origin, to) && is_clear(collider, origin, from);
  }
  bool is_clear(const Collider<3>& collider, Vec3 origin, Vec3 at) const {
    return collider.capsule.radius == corridor_.radius &&
           corridor_.holds(at - (corridor_.start - (origin - anchor_)));
  }
  // Call after any change of the character's shape.
  void forget_corridor() { corridor_.leeway = 0; }

  // As `Surroundings::visit`, for a path whose bounds are `region`.
  template <class Visit>
  void visit(const Bodies<3>& bodies, Vec3 origin, const Path<3>& path, const Box3& region,
             const Visit& visit) {
    if (is_clear(path.collider, origin, path.from, path.from + path.direction * path.distance)) {
      return;
    }
    has_culled_ = true;
    double search_limit = infinity;
    TriangleCandidate candidates[capacity];
    const int candidate_count =
        cull_packs(packs_.data(), count(), path, region, origin - anchor_, candidates);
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
  const TriangleFace* face(const Feature<3>& feature, FaceRole role) {
    KeptFace& kept = faces_[static_cast<std::size_t>(role)];
    return feature.is_named(kept.label, kept.body) || keep_face(feature, kept) ? &kept.face
                                                                               : nullptr;
  }

  // See `Surroundings::is_in_wall` and `Surroundings::any_of`.
  bool is_in_wall(const Collider<3>& probe, Vec3 origin, Vec3 at) const {
    const KeptFace& wall = faces_[static_cast<std::size_t>(FaceRole::wall)];
    return wall.body != no_body && !wall.face.is_one_sided() &&
           wall.face.gap(probe, origin, at, -4 * probe.graze);
  }
  template <class Test>
  bool test_blocker(const Bodies<3>& bodies, Vec3 origin, const Test& test) {
    has_tested_blocker_ = true;
    return blocker_ < size() &&
           test(TriangleObstacle(at(blocker_).piece, bodies[at(blocker_).body], origin));
  }
  void note_blocker(const Feature<3>& feature) { blocker_ = index_of(feature); }

  void begin_move() { has_culled_ = has_remembered_ = has_tested_blocker_ = false; }
  // Prefetches what the next move will read if it is like the last.
  void prefetch_pieces() const {
    if (has_tested_blocker_ && blocker_ < size()) prefetch(&at(blocker_), sizeof(Cached));
    if (has_remembered_) prefetch(triangles_.data(), size() * sizeof(Cached));
    if (has_culled_) prefetch_culled();
  }

 private:
  static constexpr std::uint32_t no_body = 0xffffffff;

  struct Cached {
    TrianglePiece piece;  // In the world.
    std::uint32_t body = no_body;
  };
  struct KeptFace {
    PieceLabel label;
    std::uint32_t body = no_body;
    TriangleFace face;
  };

  // The places at which a character touches no triangle: those within `leeway` of a segment. A ball
  // has a segment of no length, and is cut down to `room` and to what is above a floor.
  struct Corridor {
    bool holds(Vec3 from_start) const {
      if (has_large_optimisations && is_ball) {
        return norm_squared(from_start) < square(leeway) && dot(from_start, floor) > -depth &&
               encloses(room, {from_start, from_start});
      }
      const double along = clamp(dot(from_start, direction), 0, length);
      return norm_squared(from_start - direction * along) < square(leeway);
    }

    double radius = 0;  // Tells the character's capsule from a probe.
    Vec3 start, direction;
    double length = 0;
    double leeway = 0;  // Zero if there is no corridor.
    bool is_ball = false;
    Vec3 floor = {};  // Its normal.
    double depth = 0;
    Box3 room = {};
  };

  int count() const { return static_cast<int>(triangles_.size()); }
  const Cached& at(int index) const { return triangles_[static_cast<std::size_t>(index)]; }
  void prefetch_culled() const;
  bool keep_face(const Feature<3>& feature, KeptFace& kept) const;
  std::uint16_t index_of(const Feature<3>& feature) const;

  Vec3 anchor_;  // The corridor and the packs are relative to this.
  Corridor corridor_;
  std::array<KeptFace, 2> faces_;
  Array<Cached> triangles_;
  Array<TrianglePack> packs_;
  std::array<std::uint16_t, 4> tested_ = {};  // The last triangles to pass culling.
  std::uint8_t tests_ = 0;
  std::uint8_t small_balls_ = 0;  // How many tries of `clear_ball` in a row have failed.
  bool has_culled_ = false, has_remembered_ = false, has_tested_blocker_ = false;
  std::uint16_t blocker_ = 0;
};

}  // namespace surefoot::detail::movement
