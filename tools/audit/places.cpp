#include "audit/places.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::app::audit {
namespace {

Vec3 on_its_floor(const CharacterState3& state) {
  return at_height(flat(state.position), (state.grounded ? state.ground.point : state.position).y);
}

// Tarjan's search for strongly connected components, with a stack of its own.
class RegionFinder {
 public:
  RegionFinder(Index count, const std::vector<std::pair<Index, Index>>& ways)
      : starts_(count + 1),
        targets_(ways.size()),
        order_(count, no_index),
        low_(count),
        regions_(count, no_index) {
    for (const auto& [from, to] : ways) ++starts_[from];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& [from, to] : ways) targets_[--starts_[from]] = to;
  }

  // Every place can be reached from place 0.
  std::vector<Index> run() && {
    enter(0);
    while (!path_.empty()) {
      auto& [place, way] = path_.back();
      if (way == starts_[place + 1]) {
        leave();
      } else if (const Index next = targets_[way++]; order_[next] == no_index) {
        enter(next);
      } else if (regions_[next] == no_index) {
        low_[place] = std::min(low_[place], order_[next]);
      }
    }
    return std::move(regions_);
  }

 private:
  void enter(Index place) {
    order_[place] = low_[place] = entered_++;
    open_.push_back(place);
    path_.emplace_back(place, starts_[place]);
  }

  void leave() {
    const Index place = path_.back().first;
    path_.pop_back();
    if (!path_.empty()) low_[path_.back().first] = std::min(low_[path_.back().first], low_[place]);
    if (low_[place] != order_[place]) return;
    for (; regions_[place] == no_index; open_.pop_back()) regions_[open_.back()] = place;
  }

  std::vector<std::size_t> starts_;
  std::vector<Index> targets_, order_, low_, regions_, open_;
  std::vector<std::pair<Index, std::size_t>> path_;
  Index entered_ = 0;
};

}  // namespace

Places::Places(const Site& site, const Pilot& pilot, const CharacterState3& first)
    : site_(site), pilot_(pilot), first_(first), index_(site.grid) {
  add_place(no_index, {}, pilot.play(first, {}).state);
}

Index Places::find(const CharacterState3& state) const {
  return find(on_its_floor(state), !state.grounded);
}

Index Places::find(Vec3 on_floor, bool wedged) const {
  // Floors that are further apart than a step may be joined one way only.
  const double radius = site_.def.radius;
  double nearest = std::clamp(0.9 * site_.def.step, radius / 4, radius);
  Index found = no_index;
  index_.each_in(site_.grid.square_at(on_floor), [&](Index i) {
    const double gap = std::abs(places_[i].floor - on_floor.y);
    if (gap > nearest || places_[i].wedged != wedged) return;
    nearest = gap;
    found = i;
  });
  return found;
}

Index Places::add_place(Index parent, const Manoeuvre& arrival, const CharacterState3& state) {
  Place& place = places_.emplace_back();
  place.position = state.position;
  place.floor = on_its_floor(state).y;
  place.arrival = arrival;
  place.parent = parent;
  place.wedged = !state.grounded;
  place.state = std::make_unique<CharacterState3>(state);
  index_.add(state.position);
  return size() - 1;
}

void Places::add(Index from, const Trials& trials) {
  if (trials.sides.any()) places_[from].sides = trials.sides;
  for (const Index to : trials.known) ways_.emplace_back(from, to);
  for (const auto& [manoeuvre, state] : trials.discoveries) {
    const Index known = find(state);
    ways_.emplace_back(from, known != no_index ? known : add_place(from, manoeuvre, state));
  }
  falls_.insert(falls_.end(), trials.falls.begin(), trials.falls.end());
}

std::vector<Index> Places::regions() const { return RegionFinder(size(), ways_).run(); }

Outcome Places::travel_to(Index place, std::vector<HeldInput<3>>& inputs) const {
  std::vector<Index> route;
  for (Index i = place; i != no_index; i = places_[i].parent) route.push_back(i);
  Outcome outcome = {.state = first_};
  for (; !route.empty(); route.pop_back()) {
    const std::optional<Vec3> stood = outcome.stood;
    outcome = pilot_.play(outcome.state, places_[route.back()].arrival, {.inputs = &inputs});
    if (!outcome.stood) outcome.stood = stood;
  }
  return outcome;
}

}  // namespace surefoot::app::audit
