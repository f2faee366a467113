// Tracks the triggers and contacts in which a unit of a crowd takes part, for `EventTracker`.
//
// Units are too many to follow one by one. So a step of the crowd only records where they all
// started, and then each watcher looks for the units that it met on their straight ways from there.
// A collection tests which of those pairs still touch.
#pragma once

#include <cstdint>

#include "base/memory.hpp"
#include "scene/unit_finder.hpp"

namespace surefoot::detail {

template <int D>
class Bodies;
template <int D>
class EventTracker;

class UnitEvents {
 public:
  bool has_watching_units() const { return !units_.empty(); }
  // While this is false, the crowd's steps need not be recorded.
  bool is_wanted() const { return has_watching_units() || !bodies_.empty(); }
  bool has_state() const { return is_wanted() || !touching_.empty() || !met_.empty(); }
  // Whether a step is recorded and not yet resolved.
  bool has_step() const { return !starts_.empty(); }

  // These ignore a body that does not ask for units.
  void add_watcher(const Body<2>& body);
  void remove_watcher(const Body<2>& body);

  EventOptions options_of(BodyId unit) const;
  void set_options(BodyId unit, const EventOptions& options);
  // For a body or a unit.
  void set_user_data(BodyId id, std::uint64_t user_data);

  void record_step(const UnitFinder<2>& units) { units.copy_positions(starts_); }
  // Finds the pairs that met in the recorded step and in the tracker's recorded moves. With
  // `everywhere`, it also finds those that touch where nothing has moved.
  void resolve(const Bodies<2>& bodies, const EventTracker<2>& tracker, bool everywhere);
  // Comes after `resolve`. Appends the events.
  void collect(const Bodies<2>& bodies, Array<Event>& events);

 private:
  template <int>
  friend class StoredEvents;
  class Search;

  struct Watcher {
    BodyId id;
    EventOptions options;
  };

  // The first entry of `units_` that is not before this unit.
  std::size_t place_of(BodyId unit) const;
  bool still_touch(const Bodies<2>& bodies, const Event& pair, double margins) const;

  Array<std::uint32_t> bodies_;  // The indices of the watchers that ask for units, in order.
  Array<Watcher> units_;         // The units that have options of their own, in order.
  double widest_margin_ = 0;     // At least that of any of them.
  Array<Vec2> starts_;           // By slot.
  // Each pair is held as its enter event, in the order of events. These touched at the last
  // collection, and those have met since.
  Array<Event> touching_, met_;
};

}  // namespace surefoot::detail
