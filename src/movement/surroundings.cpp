#include "movement/surroundings.hpp"

#include "movement/reference_frame.hpp"
#include "shapes/shape_queries.hpp"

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
void Surroundings<D>::clear_buffers() {
  if (buffers_.get() == nullptr) return;
  if constexpr (D == 3) buffers().triangles.clear();
  buffers().solids.clear();
}

template <int D>
void Surroundings<D>::measure_triangles() {
  if constexpr (D == 3) {
    if (buffers_.get() != nullptr) buffers().triangles.measure();
  }
}

template <int D>
void Surroundings<D>::gather(const Box<D>& needed) {
  clear_buffers();
  platform_ = nullptr;
  covering_ = cache_;
  if (!is_cached(needed) || cache_->has_others() || has_units()) {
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
    if (cache_ == nullptr || !cache_->cover(request(), gathered_)) covering_ = nullptr;
  }
  if (covering_ != nullptr && !cache_->has_others() && !has_units()) {
    gathered_ = cache_->region(origin_);
    overflowed_ = false;
    return;
  }
  if (cache_ != nullptr && cache_->is_paused()) {
    // The cache stays paused for the rest of this move.
    gathered_ = {splat<D>(-infinity), splat<D>(infinity)};
    overflowed_ = true;
    return;
  }
  const auto no_room = [] { return false; };
  const Box<D> region = translated(gathered_, origin_);
  overflowed_ = overflowed_ || !gather_uncached(region, no_room, [&](const Body<D>& body) {
                  if (!covers_platform(body, gathered_))
                    return gather_body(body, region, no_room, nullptr);
                  platform_ = cache_->platform();
                  return true;
                });
  if (overflowed_) platform_ = nullptr;
}

template <int D>
bool Surroundings<D>::gather_uncached(const Box<D>& region, FunctionRef<bool()> make_room,
                                      FunctionRef<bool(const Body<D>&)> gather_one) {
  const auto unless_cached = [&](const Body<D>& body) {
    return (covering_ != nullptr && covering_->holds(body)) || gather_one(body);
  };
  const bool has_bodies = covering_ == nullptr || covering_->has_others();
  if (has_bodies && !visit_solids(region, unless_cached)) return false;
  if (has_units() && !gather_units(region, make_room)) return false;
  measure_triangles();
  return true;
}

// A capsule walks a mesh's BVH by distance, and copies no triangle that it does not nearly touch.
// All else goes through the buffers, a load at a time.
template <int D>
void Surroundings<D>::search(const Path<D>& path, const Box<D>& region,
                             const ObstacleVisitor<D>& visit) {
  const auto make_room = [&] {
    measure_triangles();
    visit_gathered(path, region, visit);
    clear_buffers();
    return true;
  };
  const Box<D> in_world = translated(region, origin_);
  clear_buffers();
  gather_uncached(in_world, make_room, [&](const Body<D>& body) {
    if constexpr (D == 3) {
      const Collider<3>& collider = path.collider;
      const auto test = [&](const TrianglePiece& piece) {
        if (cache_ != nullptr && cache_->is_paused())
          cache_->triangles().remember(piece, body.id.index);
        return visit(TriangleObstacle(piece, body, origin_));
      };
      const Vec3 from = origin_ + path.from;
      const ContactSearch contacts = {
          {collider.capsule.a + from, collider.capsule.b + from, collider.capsule.radius},
          path.direction,
          path.distance,
          max(path.stopping_gap, collider.graze),
          test};
      if (collider.solid == nullptr) return gather_body(body, in_world, make_room, &contacts);
    }
    return gather_body(body, in_world, make_room, nullptr);
  });
  visit_gathered(path, region, visit);
}

// Whether the body is the character's moving platform, and the cache now covers `region` of it.
template <int D>
bool Surroundings<D>::covers_platform([[maybe_unused]] const Body<D>& body,
                                      [[maybe_unused]] const Box<D>& region) {
  if constexpr (D == 3 && has_large_optimisations) {
    PlatformCache* platform = cache_ != nullptr ? cache_->platform() : nullptr;
    return platform != nullptr && actor_.clock.is_moving(body, 0) &&
           body.id == actor_.characters[actor_.self].state.memory.reference &&
           platform->cover(body, origin_, region, travel_);
  }
  return false;
}

template <int D>
bool Surroundings<D>::gather_units([[maybe_unused]] const Box<D>& region,
                                   [[maybe_unused]] FunctionRef<bool()> make_room) {
  if constexpr (D == 2) {
    return visit_units(actor_, region, [&](const UnitCircle<2>& unit) {
      dependencies_.has_neighbours = true;
      const Vec2 center = unit.center - origin_;
      const SolidObstacle<2> obstacle = {convex_capsule(center, center, unit.radius),
                                         {&any_unit(), {unit.id.index, unit.id.generation}},
                                         {}};
      // A unit that the move begins deep inside would hold the character from every side in turn.
      const double deep = -min(unit.radius, smallest(half_size(actor_.profile.bounds())));
      if (obstacle.gap(actor_.profile.collider(origin_), {}).size < deep) return true;
      if (buffers().solids.full() && !make_room()) return false;
      buffers().solids.push_back({obstacle, bounds(obstacle.convex)});
      return true;
    });
  }
  return true;
}

// Looks as far around `region` as the move is likely to go, so that one traversal serves it all.
template <int D>
void Surroundings<D>::list_neighbours(const Box<D>& region) {
  const double reach =
      max(expected_length_, largest(abs(travel_))) * (1 + tolerance::neighbour_margin);
  const double radius = actor_.profile.radius();
  const Box<D> searched = inflated(region, min(reach, radius) + radius * tolerance::tread_room);
  dependencies_.searched = merged(dependencies_.searched, searched);
  neighbours_.clear();
  const bool fits = actor_.bodies.characters().traverse(searched, [&](std::uint32_t index) {
    const BodyProxy<D>& other = actor_.bodies.proxy(index);
    return index == actor_.self.index || (other.layers & mask()) == 0 ||
           !intersects(other.bounds, searched) || neighbours_.add(index);
  });
  dependencies_.has_neighbours |= !neighbours_.empty();
  neighbourhood_ = fits ? searched : empty_box<D>();
}

template <int D>
void Surroundings<D>::visit_characters(const Box<D>& region,
                                       FunctionRef<void(const Body<D>&, Vec<D>)> visit) {
  if (!actor_.bodies.has_characters(mask())) return;
  Box<D> searched = region;
  if (carry_ != Vec<D>{})
    searched = merged(region, inflated(translated(region, -carry_), carry_spread()));
  const Vec<D> up = actor_.profile.up();
  if (headroom_ < infinity) searched = swept(searched, up * -headroom_);
  const auto consider = [&](const Body<D>& other) {
    const bool is_rider = actor_.characters.may_have_riders &&
                          rides_on(actor_.characters[other.id], actor_.characters[actor_.self]);
    if (is_rider && headroom_ == infinity) return;
    visit(other,
          is_rider ? other.pose.position + reject(carry_, up) + up * headroom_ : place_of(other));
  };
  const auto is_met = [&](std::uint32_t index) {
    return intersects(actor_.bodies.proxy(index).bounds, searched);
  };
  if (!encloses(neighbourhood_, searched)) list_neighbours(searched);
  if (encloses(neighbourhood_, searched)) {
    // A copy, since a visitor's own query may list them anew.
    for (const std::uint32_t index : decltype(neighbours_)(neighbours_)) {
      if (is_met(index)) consider(actor_.bodies[index]);
    }
    return;
  }
  actor_.bodies.visit_characters(searched, mask(), [&](const Body<D>& other) {
    if (other.id != actor_.self && is_met(other.id.index)) consider(other);
    return true;
  });
}

template <int D>
void Surroundings<D>::visit_characters_on(const Path<D>& path, const Box<D>& region,
                                          FunctionRef<double(const SolidObstacle<D>&)> visit) {
  visit_characters(translated(region, origin_), [&](const Body<D>& other, Vec<D> place) {
    if (passes_capsule(path.collider, path.from, path.direction * path.distance, other,
                       place - origin_, actor_.profile.up()))
      return;
    visit(obstacle_of<D>({*as_convex(other.shape, {place}), {}, {}}, other, origin_));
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
bool Surroundings<D>::passes_neighbours(const Collider<D>& collider, Vec<D> from,
                                        Vec<D> displacement, const Box<D>& region) {
  if (may_be_crowded(translated(region, origin_))) return false;
  bool alone = true;
  visit_characters(translated(region, origin_), [&](const Body<D>& other, Vec<D> place) {
    alone = alone && passes_capsule(collider, from, displacement, other, place - origin_,
                                    actor_.profile.up());
  });
  const bool has_no_unit =
      visit_units(actor_, translated(region, origin_), [](const UnitCircle<D>&) { return false; });
  dependencies_.has_neighbours |= !has_no_unit;
  return alone && has_no_unit;
}

template <int D>
Box<D> Surroundings<D>::expected_region() const {
  const Profile<D>& profile = actor_.profile;
  const Box<D> region = substep_region(profile, expected_at_, max(expected_length_, 0));
  if (!expects_step_) return region;
  const Vec<D> more = abs(profile.up()) * (profile.def().step + profile.radius()) +
                      splat<D>(profile.radius() * tolerance::tread_room);
  return {region.min - more, region.max + more};
}

template <int D>
void Surroundings<D>::expect_travel(const Collider<D>& collider, Vec<D> from, Vec<D> displacement) {
  if (D == 2 || cache_ == nullptr) return;
  const Box<D> way = bounds_of(collider, from, displacement, 2 * look_ahead(collider));
  if (is_cached(way)) return;
  expected_at_ = from;
  travel_ = displacement;
  forget();  // The cache may come to hold other bodies, or none.
  cache_->cover(request(), merged(expected_region(), way));
}

template <int D>
bool Surroundings<D>::gather_body(const Body<D>& body, const Box<D>& region,
                                  FunctionRef<bool()> make_room,
                                  [[maybe_unused]] const ContactSearch* contacts) {
  const auto add_solid = [&](const Piece<D>& piece) {
    if (buffers().solids.full() && !make_room()) return false;
    const SolidObstacle<D> obstacle = obstacle_of(piece, body, origin_);
    buffers().solids.push_back({obstacle, bounds(obstacle.convex)});
    return true;
  };
  if constexpr (D == 3) {
    const auto add_triangles = [&](std::span<const TrianglePiece> pieces) {
      NearTriangles& triangles = buffers().triangles;
      for (const TrianglePiece& piece : pieces) {
        if (triangles.full() && !make_room()) return false;
        triangles.add(piece, body, origin_);
      }
      return true;
    };
    return visit_pieces(body.shape, body.pose, region, add_triangles, add_solid, contacts);
  } else {
    return visit_pieces<D>(body.shape, body.pose, region, add_solid);
  }
}

template class Surroundings<2>;
template class Surroundings<3>;

}  // namespace surefoot::detail::movement
