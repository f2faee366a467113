#include "movement/surroundings.hpp"

#include "movement/reference_frame.hpp"

namespace surefoot::detail::movement {
namespace {

// See `Feature::is_unit`.
const Body<2>& any_unit() {
  static const Body<2> body = [] {
    Body<2> made;
    represent({{first_unit_index, 0}, {}, 1}, made);
    return made;
  }();
  return body;
}

}  // namespace

template <int D>
void Surroundings<D>::gather(const Box<D>& needed, FunctionRef<void()> flush) {
  const auto clear = [&] {
    if constexpr (D == 3) triangles_.clear();
    solids_.clear();
  };
  const auto measure = [&] {
    if constexpr (D == 3) triangles_.measure();
  };
  const auto make_room = [&] {
    measure();
    flush();
    clear();
    forget();
    overflowed_ = true;
  };
  clear();
  platform_ = nullptr;
  if (is_cached(needed) && !cache_->has_others() && !has_characters()) {
    covering_ = cache_;
    gathered_ = cache_->region(origin_);
    return;
  }
  gathered_ = needed;
  if (!overflowed_ && expected_length_ >= 0) {
    Box<D> expected = expected_region();
    if (intersects(needed, expected)) {
      if (!expects_step_ && !encloses(expected, needed)) {
        expects_step_ = true;
        expected = expected_region();
      }
      gathered_ = merged(needed, expected);
    }
  }
  const bool covered = cache_ != nullptr && cache_->cover(request(), gathered_);
  covering_ = covered ? cache_ : nullptr;
  const Box<D> wanted = gathered_;  // An overflow empties `gathered_`.
  const Box<D> region = translated(wanted, origin_);
  if (!covered || cache_->has_others()) {
    actor_.bodies.visit_solids(region, mask(), [&](const Body<D>& body) {
      if (covered && cache_->holds(body)) return true;
      if (covers_platform(body, wanted)) {
        platform_ = cache_->platform();
      } else {
        gather_body(body, body.pose, region, make_room);
      }
      return true;
    });
  } else if (!has_characters()) {
    gathered_ = cache_->region(origin_);
  }
  if (sees_characters_) {
    visit_characters(region, [&](const Body<D>& other, Vec<D> place) {
      gather_body(other, {place}, region, make_room);
    });
    gather_units(region, make_room);
  }
  measure();
}

// Whether the body is the character's moving platform, and the cache now covers `region` of it.
template <int D>
bool Surroundings<D>::covers_platform([[maybe_unused]] const Body<D>& body,
                                      [[maybe_unused]] const Box<D>& region) {
  if constexpr (D == 3 && caches_platforms) {
    PlatformCache* platform = cache_ != nullptr ? cache_->platform() : nullptr;
    return platform != nullptr && actor_.clock.is_moving(body, 0) &&
           body.id == actor_.characters[actor_.self].state.memory.reference &&
           platform->cover(body, origin_, region, travel_);
  }
  return false;
}

template <int D>
void Surroundings<D>::gather_units([[maybe_unused]] const Box<D>& region,
                                   [[maybe_unused]] FunctionRef<void()> make_room) {
  if constexpr (D == 2) {
    visit_units(actor_, region, [&](const UnitCircle<2>& unit) {
      dependencies_.has_neighbours = true;
      const Vec2 center = unit.center - origin_;
      const SolidObstacle<2> obstacle = {convex_capsule(center, center, unit.radius),
                                         {&any_unit(), {unit.id.index, unit.id.generation}},
                                         {}};
      // A unit that the move begins deep inside would hold the character from every side in turn.
      const double deep = -min(unit.radius, smallest(half_size(actor_.profile.bounds())));
      if (obstacle.gap(actor_.profile.collider(origin_), {}).size < deep) return true;
      if (solids_.full()) make_room();
      solids_.push_back({obstacle, bounds(obstacle.convex)});
      return true;
    });
  }
}

template <int D>
void Surroundings<D>::visit_characters(const Box<D>& region,
                                       FunctionRef<void(const Body<D>&, Vec<D>)> visit) {
  Box<D> searched = region;
  if (carry_ != Vec<D>{})
    searched = merged(region, inflated(translated(region, -carry_), carry_spread()));
  const Vec<D> up = actor_.profile.up();
  if (headroom_ < infinity) searched = swept(searched, up * -headroom_);
  dependencies_.searched = merged(dependencies_.searched, searched);
  actor_.bodies.visit_characters(searched, mask(), [&](const Body<D>& other) {
    if (other.id == actor_.self ||
        !intersects(actor_.bodies.proxy(other.id.index).bounds, searched)) {
      return true;
    }
    dependencies_.has_neighbours = true;
    const bool is_rider = actor_.characters.may_have_riders &&
                          rides_on(actor_.characters[other.id], actor_.characters[actor_.self]);
    if (!is_rider) {
      visit(other, place_of(other));
    } else if (headroom_ < infinity) {
      visit(other, other.pose.position + reject(carry_, up) + up * headroom_);
    }
    return true;
  });
}

template <int D>
Vec<D> Surroundings<D>::place_of(const Body<D>& character) const {
  const Vec<D> position = character.pose.position;
  if (carry_ == Vec<D>{} || actor_.characters[character.id].state.crushed) return position;
  const Vec<D> pending = pending_carry(actor_.bodies, actor_.characters, character.id);
  return largest(abs(pending - carry_)) <= carry_spread() ? position + pending : position;
}

template <int D>
bool Surroundings<D>::is_alone(const Box<D>& region) {
  bool alone = true;
  visit_characters(translated(region, origin_), [&](const Body<D>&, Vec<D>) { alone = false; });
  const bool has_no_unit =
      visit_units(actor_, translated(region, origin_), [](const UnitCircle<D>&) { return false; });
  dependencies_.has_neighbours |= !has_no_unit;
  return alone && has_no_unit;
}

template <int D>
Box<D> Surroundings<D>::expected_region() const {
  const Profile<D>& profile = actor_.profile;
  const double slack = 2 * tolerance::resting_skins * tolerance::skin * profile.radius();
  const Box<D> near =
      inflated(translated(profile.bounds(), expected_at_), expected_length_ + slack);
  const Box<D> region =
      swept(near, profile.up() * -(expected_length_ * profile.walkable_tangent()));
  if (!expects_step_) return region;
  const Vec<D> more = abs(profile.up()) * (profile.def().step + profile.radius()) +
                      splat<D>(profile.radius() * tolerance::tread_room);
  return {region.min - more, region.max + more};
}

template <int D>
bool Surroundings<D>::expect_travel(const Collider<D>& collider, Vec<D> from, Vec<D> displacement) {
  if constexpr (D == 3) {
    if (cache_ == nullptr ||
        cache_->triangles().is_clear(collider, origin_, from,
                                     from + displacement * (1 + tolerance::corridor_margin))) {
      return false;
    }
    expected_at_ = from;
    travel_ = displacement;
    if (!cache_->cover(request(), expected_region())) return false;
    forget();  // The cache may hold other bodies now.
    // A capsule that is wider by half the skin is still clear of what this one slides along.
    cache_->triangles().clear_corridor(collider, origin_, from, unit_or(displacement, {}),
                                       collider.skin / 2, cache_->region(origin_));
  }
  return D == 3;
}

template <int D>
void Surroundings<D>::expect_flight(const Collider<D>& collider, Vec<D> from, Vec<D> displacement) {
  if constexpr (D == 3) {
    if (cache_ == nullptr ||
        cache_->triangles().is_clear(collider, origin_,
                                     from + displacement * (1 + tolerance::corridor_margin)))
      return;
    const double extra = actor_.profile.radius() * tolerance::substep;
    if (!cache_->cover(request(),
                       inflated(swept(translated(collider.bounds, from), displacement), 2 * extra)))
      return;
    forget();
    cache_->triangles().clear_corridor(collider, origin_, from, unit_or(displacement, {}), extra,
                                       cache_->region(origin_));
  }
}

template <int D>
void Surroundings<D>::gather_body(const Body<D>& body, const Pose<D>& pose, const Box<D>& region,
                                  FunctionRef<void()> make_room) {
  const auto add_solid = [&](const Piece<D>& piece) {
    if (solids_.full()) make_room();
    const SolidObstacle<D> obstacle = obstacle_of(piece, body, origin_);
    solids_.push_back({obstacle, bounds(obstacle.convex)});
    return true;
  };
  if constexpr (D == 3) {
    const auto add_triangles = [&](std::span<const TrianglePiece> pieces) {
      for (const TrianglePiece& piece : pieces) {
        if (triangles_.full()) make_room();
        triangles_.add(piece, body, origin_);
      }
      return true;
    };
    visit_pieces(body.shape, pose, region, add_triangles, add_solid);
  } else {
    visit_pieces<D>(body.shape, pose, region, add_solid);
  }
}

template class Surroundings<2>;
template class Surroundings<3>;

}  // namespace surefoot::detail::movement
