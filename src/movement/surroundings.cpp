#include "movement/surroundings.hpp"

#include "movement/reference_frame.hpp"

namespace surefoot::detail::movement {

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
    crowded_ = true;
  };
  clear();
  gathered_ = needed;
  if (!crowded_ && intersects(needed, expected_)) {
    if (!encloses(expected_, needed)) {
      expected_ = {expected_.min - reserve_, expected_.max + reserve_};
      reserve_ = {};
    }
    gathered_ = merged(needed, expected_);
  }
  covered_ = cache_ != nullptr && cache_->cover(request(), gathered_);
  const Box<D> region = translated(gathered_, origin_);
  if (!covered_ || cache_->has_others()) {
    actor_.bodies.visit_solids(region, mask(), [&](const Body<D>& body) {
      if (!covered_ || !cache_->holds(body)) gather_body(body, body.pose, region, make_room);
      return true;
    });
  } else if (!has_characters()) {
    gathered_ = cache_->region(origin_);
  }
  if (sees_characters_) {
    visit_characters(region, [&](const Body<D>& other, Vec<D> place) {
      gather_body(other, {place}, region, make_room);
    });
  }
  measure();
}

template <int D>
void Surroundings<D>::visit_characters(const Box<D>& region,
                                       FunctionRef<void(const Body<D>&, Vec<D>)> visit) {
  Box<D> searched = region;
  if (carry_ != Vec<D>{})
    searched = merged(region, inflated(translated(region, -carry_), carry_spread()));
  const Vec<D> up = actor_.profile.up();
  if (headroom_ < infinity) searched = swept(searched, up * -headroom_);
  neighbours_.searched = merged(neighbours_.searched, searched);
  actor_.bodies.visit_driven(searched, mask(), [&](const Body<D>& other) {
    if (other.id == actor_.self ||
        !intersects(actor_.bodies.outline(other.id.index).bounds, searched)) {
      return true;
    }
    neighbours_.found = true;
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
  return alone;
}

template <int D>
void Surroundings<D>::expect_travel(const Collider<D>& collider, Vec<D> from, Vec<D> travel) {
  if constexpr (D == 3) {
    if (cache_ == nullptr || collider.solid != nullptr) return;
    // A little further than it goes, as its sweep looks.
    if (cache_->triangles().is_clear(collider, origin_, from, from + travel * 1.25)) return;
    if (!cache_->cover(request(), expected_)) return;
    forget();  // The cache may hold other bodies now.
    cache_->triangles().clear_corridor(collider, origin_, from, unit_or(travel, {}),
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
