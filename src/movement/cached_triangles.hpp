// The triangles of a contact cache, and a corridor: a tube ahead of the character that is known to
// touch none of them. A move inside the corridor needs no sweep.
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
  std::size_t size() const { return triangles_.size(); }
  std::size_t capacity() const { return packs_.size() * lane_count; }
  void reserve(std::size_t count);
  void clear(Vec3 anchor);

  // Requires `size() < capacity()`.
  void add(const TrianglePiece& piece, std::uint32_t body);
  // Call between the last `add` and the first query.
  void measure();

  // Finds out how far a capsule that is wider by `extra` can go from `from` along the unit or zero
  // `direction`, within `region`. Here and below, positions are relative to `origin`.
  void clear_corridor(const Collider<3>& collider, Vec3 origin, Vec3 from, Vec3 direction,
                      double extra, const Box3& region);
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
    for (int first = 0; first < count(); first += cull_capacity) {
      TriangleCandidate candidates[cull_capacity];
      const int candidate_count = cull(first, path, region, origin - anchor_, candidates);
      for (int i = 0; i < candidate_count; ++i) {
        prefetch(&at(first + candidates[i].triangle), sizeof(Cached));
      }
      for (int i = 0; i < candidate_count; ++i) {
        if (candidates[i].free_distance > search_limit) continue;
        const int index = first + candidates[i].triangle;
        search_limit = visit(TriangleObstacle(at(index).piece, bodies[at(index).body], origin));
        tested_[tests_++ % tested_.size()] = static_cast<std::uint16_t>(index);
      }
    }
  }

  // Null unless this triangle is cached.
  const TrianglePiece* find(const Feature<3>& feature) const;
  const TriangleFace* face(const Feature<3>& feature, FaceRole role) {
    KeptFace& kept = faces_[static_cast<std::size_t>(role)];
    return is_named(kept.label, kept.body, feature) || keep_face(feature, kept) ? &kept.face
                                                                                : nullptr;
  }

  // See `Surroundings::is_in_wall` and `Surroundings::any_of`.
  bool is_in_wall(const Collider<3>& probe, Vec3 origin, Vec3 at) const {
    const KeptFace& wall = faces_[static_cast<std::size_t>(FaceRole::wall)];
    return wall.body != no_body && !wall.face.is_one_sided() &&
           wall.face.gap(probe, origin, at, -4 * probe.graze);
  }
  template <class Test>
  bool test_blocker(const Bodies<3>& bodies, Vec3 origin, const Test& test) const {
    return blocker_ < size() &&
           test(TriangleObstacle(at(blocker_).piece, bodies[at(blocker_).body], origin));
  }
  void note_blocker(const Feature<3>& feature) { blocker_ = index_of(feature); }

  // Prefetch what the next move will read if it is like the last. The second is for a character
  // that left the corridor.
  void prefetch_blocker() const;
  void prefetch_culled() const;
  bool has_culled() const { return has_culled_; }
  void begin_move() { has_culled_ = false; }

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

  static bool is_named(const PieceLabel& label, std::uint32_t body, const Feature<3>& feature) {
    return label.primitive == feature.label.primitive && body == feature.body->id.index &&
           label.part == feature.label.part;
  }

  // The places within `leeway` of a segment, at which a capsule touches no triangle.
  struct Corridor {
    bool holds(Vec3 from_start) const {
      const double along = clamp(dot(from_start, direction), 0, length);
      return norm_squared(from_start - direction * along) < square(leeway);
    }

    double radius = 0;  // Tells the character's capsule from a probe.
    Vec3 start, direction;
    double length = 0;
    double leeway = 0;  // Zero if there is no corridor.
  };

  int count() const { return static_cast<int>(triangles_.size()); }
  const Cached& at(int index) const { return triangles_[static_cast<std::size_t>(index)]; }
  // Culls the next `cull_capacity` triangles from `first` on.
  int cull(int first, const Path<3>& path, const Box3& region, Vec3 offset,
           TriangleCandidate* candidates) const {
    const int left = count() - first;
    return cull_packs(packs_.data() + first / lane_count,
                      left < cull_capacity ? left : cull_capacity, path, region, offset,
                      candidates);
  }
  bool keep_face(const Feature<3>& feature, KeptFace& kept) const;
  std::uint16_t index_of(const Feature<3>& feature) const;

  Vec3 anchor_;  // The corridor and the packs are relative to this.
  Corridor corridor_;
  std::array<KeptFace, 2> faces_;
  Array<Cached> triangles_;
  Array<TrianglePack> packs_;
  std::array<std::uint16_t, 4> tested_ = {};  // The last triangles to pass culling.
  std::uint8_t tests_ = 0;
  bool has_culled_ = false;
  std::uint16_t blocker_ = 0;
};

}  // namespace surefoot::detail::movement
