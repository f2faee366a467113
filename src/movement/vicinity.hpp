// What a character keeps of its surroundings from one move to the next: the triangles of the still
// meshes near it, and a stretch of way that is clear of them. It only saves work, and changes no
// result.
#pragma once

#include <array>
#include <optional>

#include <surefoot/character.hpp>

#include "base/prefetch.hpp"
#include "movement/near_triangles.hpp"

namespace surefoot::detail::movement {

template <int D>
class Vicinity;

template <int D>
class Vicinities;

// In 2D it keeps only a box with nothing in it.
template <>
class Vicinity<2> {
 public:
  // True only if no solid piece reaches into `needed`, which is in the world, and no body that has
  // moved since the character's `clock` is within `radius` of it.
  bool is_empty(const Bodies<2>& bodies, std::uint32_t mask, std::uint64_t clock, double radius,
                const Box2& needed, Vec2 stride) {
    const bool is_current = bodies.changes().revision() == revision_ && bodies.clock() == clock_ &&
                            clock == clock_ && mask == mask_ && radius == radius_;
    return (is_current && encloses(empty_, needed)) ||
           search(bodies, mask, clock, radius, needed, stride);
  }

  bool is_hindered() const { return hindered_; }
  void set_hindered(bool hindered) { hindered_ = hindered; }
  void prefetch_triangles() const {}

 private:
  bool search(const Bodies<2>& bodies, std::uint32_t mask, std::uint64_t clock, double radius,
              const Box2& needed, Vec2 stride);

  Box2 empty_ = empty_box<2>();
  std::uint64_t revision_ = 0, clock_ = 0;  // The world's, when the box was found.
  double radius_ = 0;
  std::uint32_t mask_ = 0;
  bool hindered_ = false;
};

template <>
class Vicinity<3> {
 public:
  // What it is asked for. `origin` is where the move began, and other positions are relative to it.
  struct Request {
    const Bodies<3>& bodies;
    std::uint32_t mask;
    Vec3 origin;
    double radius;  // Of the character.
    Vec3 stride;    // How far the character is likely to go in each of its next moves.
  };

  // Whether a body's pieces are of the kind that is kept.
  static bool keeps(const Body<3>& body);

  // Drops what is kept if the world has changed there. Comes first in each move.
  void check(const Bodies<3>& bodies, std::uint32_t mask) {
    const bool is_news =
        bodies.changes().revision() != revision_ || bodies.clock() != clock_ || mask != mask_;
    if (is_news) recheck(bodies, mask);
  }

  // Gathers anew unless it holds all that reaches into `needed`. False if that is too much to keep.
  bool cover(const Request& request, const Box3& needed) {
    return encloses(region(request.origin), needed) || refill(request, needed);
  }
  Box3 region(Vec3 origin) const { return translated(region_, anchor_ - origin); }
  // Whether a solid body that is not kept may be in the region, or push a character who is.
  bool has_others() const { return has_others_; }

  // Finds out how far a capsule can go from `from` along the unit or zero `direction`.
  void scout(const Figure<3>& figure, Vec3 origin, Vec3 from, Vec3 direction);
  // True only if the figure is in the region, and touches no triangle, between these two places.
  bool is_clear(const Figure<3>& figure, Vec3 origin, Vec3 from, Vec3 to) const {
    const Capsule3& capsule = figure.capsule;
    if (capsule.radius != way_.capsule.radius) return false;
    const Vec3 start = way_.start - (origin - anchor_);
    return way_.holds(to - start) && way_.holds(from - start) && capsule.a == way_.capsule.a &&
           capsule.b == way_.capsule.b;
  }

  // As `Surroundings::visit`, for a path whose bounds are `region` and are covered.
  template <class Visit>
  void visit(const Bodies<3>& bodies, Vec3 origin, const Path<3>& path, const Box3& region,
             const Visit& visit) {
    if (is_clear(path.figure, origin, path.from, path.from + path.direction * path.distance))
      return;
    const auto test = [&](int index) {
      const NearTriangle near = store_->triangles[index].seen_from(origin, bodies);
      return visit(TriangleObstacle(near));
    };
    // A ball that feels for a ledge mostly starts inside the wall that has just been met, or inside
    // the triangle above it, as the last one did.
    if (path.gives_up) {
      if (smotherer_ < count_ && test(smotherer_) < 0) return;
      if (blocker_ < count_ && blocker_ != smotherer_ && test(blocker_) < 0) {
        smotherer_ = blocker_;
        return;
      }
      smotherer_ = capacity;
    }
    Survivor survivors[capacity];
    const int surviving =
        screen_packs(store_->packs, count_, path, region, origin - anchor_, survivors);
    for (int i = 0; i < surviving; ++i) {
      prefetch(&store_->triangles[survivors[i].triangle], sizeof(KeptTriangle));
    }
    double worth_searching = infinity;
    for (int i = 0; i < surviving; ++i) {
      if (survivors[i].free_distance > worth_searching) continue;
      const int index = survivors[i].triangle;
      const double left = test(index);
      if (left == 0 && worth_searching > 0) blocker_ = index;
      if (left < 0) smotherer_ = index;
      worth_searching = left;
      tested_[tests_++ % tested_.size()] = static_cast<std::uint8_t>(index);
    }
  }

  // True only if a figure meets no triangle on a path that is covered.
  bool misses_all(Vec3 origin, const Path<3>& path, const Box3& region) const {
    Survivor survivors[capacity];
    return screen_packs(store_->packs, count_, path, region, origin - anchor_, survivors) == 0;
  }

  // The triangle that `touch` names, if it is kept.
  std::optional<NearTriangle> find(const Bodies<3>& bodies, Vec3 origin, const Touch<3>& touch) {
    if (!last_found_.is(touch) && !search(touch)) return std::nullopt;
    return last_found_.seen_from(origin, bodies);
  }

  // Whether the last move met something, so that the next one probably will.
  bool is_hindered() const { return hindered_; }
  void set_hindered(bool hindered) { hindered_ = hindered; }
  // Asks for the triangles that the next move will read, unless the last one read none.
  void prefetch_triangles() const {
    if (busy_) prefetch_tested();
  }
  void set_busy(bool busy) { busy_ = busy; }

 private:
  friend class Vicinities<3>;

  static constexpr int capacity = 96;

  struct KeptTriangle {
    bool is(const Touch<3>& touch) const {
      return piece.label.primitive == touch.primitive && body == touch.body && body &&
             piece.label.part == touch.part;
    }
    NearTriangle seen_from(Vec3 origin, const Bodies<3>& bodies) const {
      const Triangle& t = piece.triangle;
      return {{t.a - origin, t.b - origin, t.c - origin},
              {&bodies[body.index], piece.label},
              piece.one_sided};
    }

    TrianglePiece piece;  // In the world.
    BodyId body;
  };

  struct Store {
    TrianglePack packs[capacity / lane_count];
    KeptTriangle triangles[capacity];
  };

  // The places within `leeway` of a segment, at which a capsule touches no triangle.
  struct Way {
    bool holds(Vec3 from_start) const {
      const double along = clamp(dot(from_start, direction), 0, length);
      return norm_squared(from_start - direction * along) < square(leeway);
    }

    Capsule3 capsule = {};
    Vec3 start, direction;
    double length = 0;
    double leeway = 0;  // Zero if there is no way.
  };

  void forget();
  void recheck(const Bodies<3>& bodies, std::uint32_t mask);
  bool refill(const Request& request, const Box3& needed);
  bool gather(const Bodies<3>& bodies);
  bool visit_kept_bodies(const Bodies<3>& bodies, FunctionRef<bool(const Body<3>&)> visit);
  bool search(const Touch<3>& touch);
  void prefetch_tested() const;

  Store* store_ = nullptr;                  // If null, it turns down every request.
  std::uint64_t revision_ = 0, clock_ = 0;  // The world's, at the last check.
  std::uint32_t mask_ = 0;
  std::uint32_t body_count_ = 0;  // Of the kept bodies that reach into the region.
  int count_ = 0;                 // Of the triangles.
  int foresight_ = 8;             // For how many moves it gathers.
  int pause_ = 0;                 // How many requests it turns down, after one that was too much.
  int blocker_ = capacity;        // The last triangle to stop a figure where it started.
  int smotherer_ = capacity;      // The triangle that the last ball to give up started inside.
  std::array<std::uint8_t, 4> tested_ = {};  // The last triangles to pass the screen.
  std::uint8_t tests_ = 0;
  bool has_others_ = false;
  bool hindered_ = false, busy_ = false;
  double radius_ = 0;  // Of the character.
  Vec3 anchor_;        // The region, the way and the packs are relative to this.
  Way way_;
  KeptTriangle last_found_;
  Box3 region_ = empty_box<3>();
};

// Makes a world's vicinities, and owns their memory.
template <int D>
class Vicinities {
 public:
  Vicinity<D> make() { return {}; }
};

template <>
class Vicinities<3> {
 public:
  Vicinity<3> make();

 private:
  Array<Array<Vicinity<3>::Store>> slabs_;  // None outgrows what it has reserved.
  std::size_t count_ = 0;
};

}  // namespace surefoot::detail::movement
