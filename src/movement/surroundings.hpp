// The broad phase of a move: what is near the character, gathered once for all of its queries.
//
// Positions are relative to where the move began, so they keep their digits anywhere in the world.
// The gathered set only saves work: every answer is the same whatever else it happens to hold.
#pragma once

#include <algorithm>
#include <type_traits>
#include <variant>

#include "base/bounded_list.hpp"
#include "base/scratch.hpp"
#include "movement/actor.hpp"
#include "movement/clear_path.hpp"
#include "movement/sweep.hpp"

namespace surefoot::detail::movement {

// What a move has looked at, and so depends on. Sleeping and batches need it.
template <int D>
struct Dependencies {
  Box<D> visited = empty_box<D>();   // Holds the path of every query, relative to the move's start.
  Box<D> searched = empty_box<D>();  // Searched for characters, in the world.
  bool has_neighbours = false;       // Whether any was found.
};

// Hides a visitor's type, so that a build for size has one copy of the loops that call it.
template <int D>
class ObstacleVisitor {
 public:
  template <class Visit>
  explicit ObstacleVisitor(const Visit& visit) : solid_(visit), triangle_(visit) {}

  template <class Obstacle>
  double operator()(const Obstacle& obstacle) const {
    if constexpr (std::is_same_v<Obstacle, SolidObstacle<D>>) {
      return solid_(obstacle);
    } else {
      return triangle_(obstacle);
    }
  }

 private:
  FunctionRef<double(const SolidObstacle<D>&)> solid_;
  FunctionRef<double(const std::conditional_t<D == 3, TriangleObstacle, SolidObstacle<D>>&)>
      triangle_;
};

template <int D>
class Surroundings {
 public:
  // `cache` may be null. `travel` is how far the character is likely to go in each move.
  Surroundings(const Actor<D>& actor, Vec<D> origin, Dependencies<D>& dependencies,
               ContactCache<D>* cache = nullptr, Vec<D> travel = {})
      : actor_(actor),
        origin_(origin),
        cache_(cache),
        travel_(travel),
        dependencies_(dependencies) {
    if (cache != nullptr && !cache->begin_move(actor.bodies, mask())) cache->revalidate(request());
  }

  Vec<D> origin() const { return origin_; }

  // Characters are carried one at a time. Queries see those that are still due about the same
  // `carry` where they will end up, or riders of one platform would block each other.
  void set_carry(Vec<D> carry) {
    carry_ = carry;
    forget();
  }
  // Queries see this character's riders raised by `headroom`, so that they act as its ceiling.
  void set_headroom(double headroom) {
    headroom_ = headroom;
    forget();
  }
  void see_characters(bool seen) {
    sees_characters_ = seen;
    forget();
  }
  // Where another character is seen, unless it rides on this one.
  Vec<D> place_of(const Body<D>& character) const;
  // Visits the other characters that may be in a region of the world, with their places.
  void visit_characters(const Box<D>& region, FunctionRef<void(const Body<D>&, Vec<D>)> visit);

  // False only if fewer other characters than a pile reach into a region of the world.
  bool may_be_crowded(const Box<D>& region) {
    if (!actor_.bodies.has_characters(mask())) return false;
    if (!encloses(neighbourhood_, region)) list_neighbours(region);
    return !encloses(neighbourhood_, region);
  }

  // Hints that the next queries are for a substep of up to `length` from `at`, so that one
  // gathering serves them all.
  void expect(Vec<D> at, double length) {
    expected_at_ = at;
    expected_length_ = length;
    expects_step_ = false;
  }

  // As `Bodies::visit_solids` with the character's mask, for a region of the world.
  template <class Visit>
  bool visit_solids(const Box<D>& region, const Visit& visit) const {
    const auto* listed =
        has_large_optimisations && cache_ != nullptr ? cache_->bodies_near(region) : nullptr;
    if (listed == nullptr) return actor_.bodies.visit_solids(region, mask(), visit);
    return std::all_of(listed->begin(), listed->end(), [&](std::uint32_t index) {
      const Body<D>& body = actor_.bodies[index];
      return (!was_displaced(body) && !intersects(actor_.bodies.proxy(index).bounds, region)) ||
             visit(body);
    });
  }

  // True only if the collider misses this body, at its pose, on its way by `displacement`.
  bool misses(const Body<D>& body, const Collider<D>& collider, Vec<D> from,
              Vec<D> displacement) const {
    return has_large_optimisations && cache_ != nullptr &&
           cache_->solids().misses(body, collider, origin_ + from, displacement);
  }

  // True only if the character's own collider touches nothing at `at`.
  bool is_clear(const Collider<D>& collider, Vec<D> at) {
    if (cache_ == nullptr) return false;
    const auto box = [&] { return translated(collider.bounds, at); };
    return (cache_->is_clear_place(origin_ + at) ||
            cache_->is_clear(collider, origin_, {at, travel_, 0}, box(), CrossedPlanes::replace)) &&
           ((!has_characters() && !has_units()) || passes_neighbours(collider, at, {}, box()));
  }
  // True only if a sweep of it by `displacement` would find nothing.
  bool is_clear(const Collider<D>& collider, Vec<D> from, Vec<D> displacement) {
    if (cache_ == nullptr || !is_worth_testing(collider, displacement)) return false;
    const Way<D> way = way_of(collider, from, displacement);
    const Box<D> box = bounds_of(collider, from, displacement, 2 * look_ahead(collider));
    return cache_->is_clear(collider, origin_, way, box, CrossedPlanes::keep) &&
           is_alone(collider, way, box);
  }
  // The same for a character that will probably go on so. It fits the cache to that way.
  bool is_clear_ahead(const Collider<D>& collider, Vec<D> from, Vec<D> displacement) {
    if (cache_ == nullptr || !is_worth_testing(collider, displacement)) return false;
    const Way<D> way = way_of(collider, from, displacement);
    const Box<D> box = bounds_of(collider, from, displacement, 2 * look_ahead(collider));
    if (!is_cached(box)) expect_travel(collider, from, displacement);
    if (!cache_->is_clear(collider, origin_, way, box, CrossedPlanes::replace)) return false;
    cache_->note_clear_place(origin_ + (from + displacement));
    return is_alone(collider, way, box);
  }
  // Has the cache cover the way of a character that will probably go on by `displacement` in each
  // move.
  void expect_travel(const Collider<D>& collider, Vec<D> from, Vec<D> displacement);
  // Whether the character's last move met something, so that this one probably will.
  bool had_contact() const { return cache_ != nullptr && cache_->had_contact(); }

  // False only if no body within `margin` of `bounds` has moved since the character's last move.
  bool may_have_movers(const Box<D>& bounds, double margin) const {
    if (actor_.bodies.clock() == actor_.clock.handled) return false;
    return !is_cached(inflated(bounds, margin)) || cache_->has_moved_since(actor_.clock.handled);
  }
  // False only if no 2D body has an inside at `point` that its pieces do not cover.
  bool may_be_in_outline(Vec<D> point) const {
    return !is_cached({point, point}) || cache_->has_outlines();
  }

  // Calls `visit(obstacle)` for at least each obstacle that is met on the path. `visit` returns
  // how far along the path it is still worth searching.
  template <class Visit>
  void visit(const Path<D>& path, const Visit& visit) {
#ifdef __OPTIMIZE_SIZE__
    visit_path(path, ObstacleVisitor<D>(visit));
#else
    visit_path(path, visit);
#endif
  }

  // Calls `visit(obstacle)` for one piece, at least if it is as near to the collider as a sweep
  // looks ahead.
  template <class Visit>
  void visit_one(const Feature<D>& feature, const Collider<D>& collider, Vec<D> at,
                 const Visit& visit) {
    if (cache_ != nullptr && visit_cached(feature, visit)) return;
    this->visit({inflated_by(collider, look_ahead(collider)), at}, [&](const auto& obstacle) {
      if (obstacle.feature().is(feature)) visit(obstacle);
      return infinity;
    });
  }

  // Null unless the piece is a triangle that the contact cache holds.
  const CachedTriangles::KeptFace* cached_face([[maybe_unused]] const Feature<D>& feature,
                                               [[maybe_unused]] FaceRole role) const {
    if constexpr (D == 3)
      return cache_ != nullptr ? cache_->triangles().face(feature, role) : nullptr;
    return nullptr;
  }

  // True only if a probe at `at` is inside the wall that the character last slid along.
  bool is_in_wall([[maybe_unused]] const Collider<D>& probe, [[maybe_unused]] Vec<D> at) {
    if constexpr (D == 3) {
      note_visit(translated(probe.bounds, at));
      return cache_ != nullptr && cache_->triangles().is_in_wall(probe, origin_, at);
    }
    return false;
  }

  // Whether `test` holds for any obstacle. It may hold only for those that are met on the path. The
  // last triangle for which one held is tried first.
  template <class Test>
  bool any_of(const Path<D>& path, const Test& test) {
    if constexpr (D == 3) {
      note_visit(path.bounds());
      if (cache_ != nullptr && cache_->triangles().test_blocker(actor_.bodies, origin_, test))
        return true;
    }
    bool found = false;
    visit(path, [&](const auto& obstacle) {
      if (!found && test(obstacle)) {
        found = true;
        if constexpr (D == 3) {
          if (cache_ != nullptr) cache_->triangles().note_blocker(obstacle.feature());
        }
      }
      return found ? -1 : infinity;
    });
    return found;
  }

 private:
  static constexpr int solid_capacity = 12;

  struct NearSolid {
    SolidObstacle<D> obstacle;
    Box<D> bounds;
  };
  // The gathered pieces that no cache holds.
  struct Buffers {
    Buffers() {}  // Not "= default", which would let `()` zero them.

    std::conditional_t<D == 3, NearTriangles, std::monostate> triangles;
    BoundedList<NearSolid, solid_capacity> solids;
  };

  template <class Visit>
  void visit_path(const Path<D>& path, const Visit& visit) {
    const Box<D> region = path.bounds();
    note_visit(region);
    if (!encloses(gathered_, region)) gather(region);
    if (covering_ != nullptr) {
      if constexpr (D == 3) {
        if (covering_->triangles().size() != 0)
          covering_->triangles().visit(actor_.bodies, origin_, path, region, visit);
      }
      covering_->solids().visit(actor_.bodies, origin_, path, region, visit);
    }
    if constexpr (D == 3 && has_large_optimisations) {
      if (platform_ != nullptr) platform_->visit(path, region, visit);
    }
    if (overflowed_) {
      search(path, region, ObstacleVisitor<D>(visit));
    } else if (buffers_.get() != nullptr) {
      visit_gathered(path, region, visit);
    }
    if (has_characters()) visit_characters_on(path, region, visit);
  }

  template <class Visit>
  [[gnu::noinline]] void visit_gathered(const Path<D>& path, const Box<D>& region,
                                        const Visit& visit) const {
    const Buffers* buffers = buffers_.get();
    if (buffers == nullptr) return;
    if constexpr (D == 3) buffers->triangles.visit(origin_, path, region, visit);
    for (const NearSolid& solid : buffers->solids) {
      if (intersects(solid.bounds, region)) visit(solid.obstacle);
    }
  }

  template <class Visit>
  bool visit_cached(const Feature<D>& feature, const Visit& visit) {
    if constexpr (D == 3) {
      if (const TrianglePiece* piece = cache_->triangles().find(feature)) {
        visit(TriangleObstacle(*piece, *feature.body, origin_));
        return true;
      }
    }
    const Piece<D>* piece = cache_->solids().find(feature);
    if (piece != nullptr) visit(obstacle_of(*piece, *feature.body, origin_));
    return piece != nullptr;
  }

  std::uint32_t mask() const { return actor_.profile.def().mask; }
  typename ContactCache<D>::Request request() const {
    return {actor_.bodies,           actor_.clock,    mask(), origin_,
            actor_.profile.radius(), travel_ + carry_};
  }
  bool is_cached(const Box<D>& region) const {
    return cache_ != nullptr && encloses(cache_->region(origin_), region);
  }
  Box<D> expected_region() const;
  bool has_characters() const { return sees_characters_ && actor_.bodies.has_characters(mask()); }
  bool has_units() const { return sees_characters_ && actor_.bodies.has_units(mask()); }
  double carry_spread() const { return actor_.profile.radius() * tolerance::carry_spread; }
  void list_neighbours(const Box<D>& region);
  void visit_characters_on(const Path<D>& path, const Box<D>& region,
                           FunctionRef<double(const SolidObstacle<D>&)> visit);
  bool is_alone(const Collider<D>& collider, const Way<D>& way, const Box<D>& region) {
    return (!has_characters() && !has_units()) ||
           passes_neighbours(collider, way.from, way.reach(), region);
  }
  bool passes_neighbours(const Collider<D>& collider, Vec<D> from, Vec<D> displacement,
                         const Box<D>& region);
  void note_visit(const Box<D>& region) {
    dependencies_.visited = merged(dependencies_.visited, region);
  }
  void forget() { gathered_ = empty_box<D>(); }

  // Sets `overflowed_` if there is more than fits.
  void gather(const Box<D>& needed);
  // After an overflow, finds the obstacles of each query anew.
  void search(const Path<D>& path, const Box<D>& region, const ObstacleVisitor<D>& visit);
  // Fills the buffers with what no cache covers. Returns false as soon as `make_room` does.
  bool gather_uncached(const Box<D>& region, FunctionRef<bool()> make_room,
                       FunctionRef<bool(const Body<D>&)> gather_one);
  bool covers_platform(const Body<D>& body, const Box<D>& region);
  bool gather_body(const Body<D>& body, const Box<D>& region, FunctionRef<bool()> make_room,
                   const ContactSearch* contacts);
  bool gather_units(const Box<D>& region, FunctionRef<bool()> make_room);
  Buffers& buffers() { return buffers_.get() != nullptr ? *buffers_.get() : buffers_.emplace(); }
  void clear_buffers();
  void measure_triangles();

  const Actor<D>& actor_;
  Vec<D> origin_;
  ContactCache<D>* cache_;
  Vec<D> travel_;
  Dependencies<D>& dependencies_;
  Vec<D> carry_;
  double headroom_ = infinity;
  Vec<D> expected_at_;
  double expected_length_ = -1;       // Negative if nothing is expected.
  bool expects_step_ = false;         // A query has looked further, so there is a step or a drop.
  Box<D> gathered_ = empty_box<D>();  // Everything touching this box is gathered.
  bool sees_characters_ = true;
  bool overflowed_ = false;              // The buffers are too small for what is near.
  ContactCache<D>* covering_ = nullptr;  // The cache, if it holds its share of what is gathered.
  const PlatformCache* platform_ = nullptr;  // The same for the moving platform.
  Box<D> neighbourhood_ = empty_box<D>();    // In the world. All other characters in it are listed.
  BoundedList<std::uint32_t, tolerance::pile_size - 1> neighbours_;
  Scratch<Buffers> buffers_;  // Most moves need none.
};

}  // namespace surefoot::detail::movement
