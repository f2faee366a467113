// The graph of the places where the character has come to rest: about one for each square of each
// floor. Each holds a state that real input leads to from the start.
#pragma once

#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "audit/pilot.hpp"

namespace surefoot::app::audit {

/// What lies round a place. Each member has a bit for each of the `neighbours`.
struct Sides {
  /// A walk there met a wall, or a drop.
  std::uint8_t walls = 0, drops = 0;
  /// Worth a jump: a wall that stands further down a slope, or a ledge that a walk passes under.
  std::uint8_t descents = 0, ledges = 0;

  [[nodiscard]] bool any() const { return (walls | drops | descents | ledges) != 0; }
};

struct Place {
  Vec3 position;
  /// The height of what it stands on, which is above its soles when it hangs on an edge.
  double floor = 0;
  /// How it was first reached. The start has no parent.
  Manoeuvre arrival;
  Index parent = no_index;
  bool wedged = false;
  Sides sides;
  /// Dropped once a place has proved to be in the open, since it is most of a place's size.
  std::unique_ptr<CharacterState3> state;

  [[nodiscard]] bool is_open() const { return sides.walls == 0 && sides.drops == 0 && !wedged; }
};

/// A manoeuvre that ended below the level.
struct Fall {
  Index from = 0;
  Manoeuvre manoeuvre;
  /// As in `Outcome`.
  Vec3 stood, turned, slipped;
};

/// What was tried from one place.
struct Trials {
  struct Discovery {
    Manoeuvre manoeuvre;
    CharacterState3 state;
  };

  std::vector<Index> known;
  std::vector<Discovery> discoveries;
  std::vector<Fall> falls;
  /// Set by the first walks from it.
  Sides sides;
};

class Places {
 public:
  /// The start is place 0: where a character in this state comes to rest.
  Places(const Site& site, const Pilot& pilot, const CharacterState3& first);

  [[nodiscard]] Index size() const { return static_cast<Index>(places_.size()); }
  const Place& operator[](Index i) const { return places_[i]; }
  [[nodiscard]] const PointIndex& index() const { return index_; }
  [[nodiscard]] const std::vector<Fall>& falls() const { return falls_; }

  /// The place that stands for a state, or for standing on a floor at a point; or `no_index`.
  [[nodiscard]] Index find(const CharacterState3& state) const;
  [[nodiscard]] Index find(Vec3 on_floor, bool wedged = false) const;

  /// Enters what was tried from a place.
  void add(Index from, const Trials& trials);
  void forget_state(Index place) { places_[place].state.reset(); }

  /// For each place, a number that it shares with just those that it can go to and come back from.
  [[nodiscard]] std::vector<Index> regions() const;
  /// Each way from one place to another.
  [[nodiscard]] const std::vector<std::pair<Index, Index>>& ways() const { return ways_; }

  /// Plays the way from the very first state to a place, and notes the input.
  Outcome travel_to(Index place, std::vector<HeldInput<3>>& inputs) const;

 private:
  Index add_place(Index parent, const Manoeuvre& arrival, const CharacterState3& state);

  const Site& site_;
  const Pilot& pilot_;
  CharacterState3 first_;
  std::deque<Place> places_;
  PointIndex index_;
  std::vector<std::pair<Index, Index>> ways_;
  std::vector<Fall> falls_;
};

}  // namespace surefoot::app::audit
