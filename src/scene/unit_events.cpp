#include "scene/unit_events.hpp"

#include <algorithm>

#include "base/bounded_list.hpp"
#include "base/sort.hpp"
#include "scene/bodies.hpp"

namespace surefoot::detail {
namespace {

bool asks_for_units(const Body<2>& body) { return body.watches() && body.events.units; }

double margin_between_units(const UnitCircle<2>& watcher, const EventOptions& options,
                            const UnitCircle<2>& other) {
  return max(options.margin, max(watcher.radius, other.radius) * character_contact_fraction);
}

// The least length of an offset that changes evenly from `from` to `to`.
double least_length(Vec2 from, Vec2 to) {
  const Vec2 change = from - to;
  const double toward = -dot(to, change);
  return norm(toward <= 0 ? to : to + change * min(toward / norm_squared(change), 1));
}

}  // namespace

// One call of `resolve`.
class UnitEvents::Search {
 public:
  Search(UnitEvents& events, const Bodies<2>& bodies, const EventTracker<2>& tracker)
      : events_(events), bodies_(bodies), tracker_(tracker), units_(*bodies.units()) {
    if (events.has_step()) find_fastest();
  }

  // The units that a body notices, and those that notice it.
  void around_body(const Body<2>& body) {
    const bool is_watched = events_.has_watching_units() && !body.trigger && body.layers != 0;
    if (!is_watched && !asks_for_units(body)) return;
    const Box2 region =
        inflated(tracker_.watched_region(bodies_, body), is_watched ? events_.widest_margin_ : 0);
    visit_units(region, [&](const UnitCircle<2>& unit) {
      const Track<2> track = track_of(unit);
      if (body.events.units) test(tracker_.track_of(body), track);
      if (is_watched) test(track, tracker_.track_of(body));
    });
  }

  // What a unit notices. A body that has moved may be found only by `around_body`.
  void around_unit(const UnitCircle<2>& unit, const EventOptions& options) {
    const Vec2 start = start_of(unit);
    const double margin = max(options.margin, unit.radius * character_contact_fraction);
    const Box2 region = padded(inflated(way_of(unit), margin));
    const auto test_body = [&](const Body<2>& body) {
      test(track_of(unit), tracker_.track_of(body));
      return true;
    };
    bodies_.visit_solids(region, options.mask, test_body);
    bodies_.visit_characters(region, options.mask, test_body);
    if ((options.mask & units_.layers()) == 0) return;
    visit_units(region, [&](const UnitCircle<2>& other) {
      if (other.id == unit.id || (other.layers & options.mask) == 0) return;
      const double gap = least_length(start - start_of(other), unit.center - other.center) -
                         (unit.radius + other.radius);
      if (gap > margin_between_units(unit, options, other)) return;
      const Event pair = {EventKind::enter, false,          unit.id,
                          other.id,         unit.user_data, other.user_data};
      if (!is_known(pair)) events_.met_.push_back(pair);
    });
  }

 private:
  struct FastUnit {
    UnitCircle<2> circle;
    double distance;
  };

  // Every search is widened by the longest move, but for these few. So one fast unit does not slow
  // all searches.
  void find_fastest() {
    units_.visit_moved(events_.starts_, [&](const UnitCircle<2>& unit, double distance) {
      fastest_.push_back({unit, distance});
      if (!fastest_.full()) return longest_move_;
      const FastUnit* slowest =
          std::min_element(fastest_.begin(), fastest_.end(),
                           [](auto& a, auto& b) { return a.distance < b.distance; });
      longest_move_ = slowest->distance;
      fastest_.remove(static_cast<std::size_t>(slowest - fastest_.begin()));
      return longest_move_;
    });
  }

  // Visits at least the units that may have been in contact with `region`, some of them twice.
  void visit_units(const Box2& region, FunctionRef<void(const UnitCircle<2>&)> visit) const {
    const auto offer = [&](const UnitCircle<2>& unit) {
      const double margin = unit.radius * character_contact_fraction;
      if (intersects(region, inflated(way_of(unit), margin))) visit(unit);
      return true;
    };
    units_.visit_circles(inflated(region, longest_move_), offer);
    for (const FastUnit& fast : fastest_) offer(fast.circle);
  }

  Vec2 start_of(const UnitCircle<2>& unit) const {
    const std::size_t slot = unit.id.index - first_unit_index;
    return slot < events_.starts_.size() ? events_.starts_[slot] : unit.center;
  }

  Box2 way_of(const UnitCircle<2>& unit) const {
    return inflated(merged(Box2{unit.center, unit.center}, start_of(unit)), unit.radius);
  }

  // It lasts until the next call.
  Track<2> track_of(const UnitCircle<2>& unit) {
    represent(unit, as_body_);
    as_body_.events = events_.options_of(unit.id);
    const Vec2 start = start_of(unit);
    return {as_body_, {start}, {&as_body_.pose.position, start == unit.center ? 0U : 1U}};
  }

  bool is_known(const Event& pair) const {
    return std::binary_search(events_.touching_.begin(), events_.touching_.end(), pair,
                              is_listed_before);
  }

  void test(const Track<2>& watcher, const Track<2>& other) {
    const Body<2>& a = watcher.body;
    const Body<2>& b = other.body;
    const Event pair = {EventKind::enter, a.trigger, a.id, b.id, a.user_data, b.user_data};
    if (!notices(a, b) || is_known(pair)) return;
    const double margin = margin_between(a, b);
    if (are_within(a, b, margin) || touched_on_the_way(watcher, other, margin)) {
      events_.met_.push_back(pair);
    }
  }

  Body<2> as_body_;
  UnitEvents& events_;
  const Bodies<2>& bodies_;
  const EventTracker<2>& tracker_;
  const UnitFinder<2>& units_;
  BoundedList<FastUnit, 16> fastest_;
  double longest_move_ = 0;
};

void UnitEvents::add_watcher(const Body<2>& body) {
  if (!asks_for_units(body)) return;
  bodies_.insert(std::lower_bound(bodies_.begin(), bodies_.end(), body.id.index), body.id.index);
}

void UnitEvents::remove_watcher(const Body<2>& body) {
  if (!asks_for_units(body)) return;
  bodies_.erase(std::lower_bound(bodies_.begin(), bodies_.end(), body.id.index));
}

std::size_t UnitEvents::place_of(BodyId unit) const {
  const auto place = std::partition_point(units_.begin(), units_.end(), [&](const Watcher& entry) {
    return entry.id.index < unit.index;
  });
  return static_cast<std::size_t>(place - units_.begin());
}

EventOptions UnitEvents::options_of(BodyId unit) const {
  const std::size_t place = place_of(unit);
  return place < units_.size() && units_[place].id == unit ? units_[place].options : EventOptions{};
}

void UnitEvents::set_options(BodyId unit, const EventOptions& options) {
  auto place = units_.begin() + static_cast<std::ptrdiff_t>(place_of(unit));
  if (place != units_.end() && place->id.index == unit.index) place = units_.erase(place);
  if (!options.contacts && options.mask == ~0U && options.margin == 0 && !options.units) return;
  units_.insert(place, {unit, options});
  widest_margin_ = max(widest_margin_, options.margin);
}

// Pairs hold the data, since it must outlast a removal.
void UnitEvents::set_user_data(BodyId id, std::uint64_t user_data) {
  for (Array<Event>* pairs : {&touching_, &met_}) {
    for (Event& pair : *pairs) {
      if (pair.watcher == id) pair.watcher_data = user_data;
      if (pair.other == id) pair.other_data = user_data;
    }
  }
}

void UnitEvents::resolve(const Bodies<2>& bodies, const EventTracker<2>& tracker, bool everywhere) {
  if (!is_wanted() || bodies.units() == nullptr) return starts_.clear();
  everywhere = everywhere || has_step();
  const std::size_t met_before = met_.size();
  Search search(*this, bodies, tracker);
  for (const auto& motion : tracker.motions_) {
    if (motion.body == EventTracker<2>::none || motion.point_count == 0) continue;
    const Body<2>& body = bodies[motion.body];
    if (!everywhere || !asks_for_units(body)) search.around_body(body);
  }
  if (everywhere) {
    for (const std::uint32_t index : bodies_) search.around_body(bodies[index]);
    for (const Watcher& watcher : units_) {
      const std::optional<UnitCircle<2>> unit = bodies.units()->circle(watcher.id);
      if (unit && watcher.options.contacts) search.around_unit(*unit, watcher.options);
    }
  }
  starts_.clear();
  if (met_.size() == met_before) return;
  sort_items(met_.begin(), met_.end(), is_listed_before);
  const auto is_same = [](const Event& a, const Event& b) { return !is_listed_before(a, b); };
  met_.erase(std::unique(met_.begin(), met_.end(), is_same), met_.end());
}

bool UnitEvents::still_touch(const Bodies<2>& bodies, const Event& pair, double margins) const {
  if (bodies.units() == nullptr) return false;
  const std::optional<UnitCircle<2>> watcher = bodies.units()->circle(pair.watcher);
  const std::optional<UnitCircle<2>> other = bodies.units()->circle(pair.other);
  if (watcher && other) {
    const EventOptions options = options_of(watcher->id);
    return options.contacts && (options.mask & other->layers) != 0 &&
           norm(watcher->center - other->center) - (watcher->radius + other->radius) <=
               margin_between_units(*watcher, options, *other) * margins;
  }
  const Body<2>* body = bodies.find(watcher ? pair.other : pair.watcher);
  if (body == nullptr || !(watcher || (other && body->events.units))) return false;
  Body<2> unit;
  represent(watcher ? *watcher : *other, unit);
  if (watcher) unit.events = options_of(unit.id);
  const Body<2>& a = watcher ? unit : *body;
  const Body<2>& b = watcher ? *body : unit;
  return notices(a, b) && are_within(a, b, margin_between(a, b) * margins);
}

void UnitEvents::collect(const Bodies<2>& bodies, Array<Event>& events) {
  const auto leaves = [&](Event pair, double margins) {
    if (still_touch(bodies, pair, margins)) return false;
    pair.kind = EventKind::leave;
    events.push_back(pair);
    return true;
  };
  erase_if(touching_, [&](const Event& pair) { return leaves(pair, margins_to_leave); });
  const std::size_t stayed = touching_.size();
  for (const Event& pair : met_) {
    events.push_back(pair);
    if (!leaves(pair, 1)) touching_.push_back(pair);
  }
  met_.clear();
  if (touching_.size() != stayed) sort_items(touching_.begin(), touching_.end(), is_listed_before);
}

}  // namespace surefoot::detail
