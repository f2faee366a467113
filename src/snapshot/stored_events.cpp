#include "snapshot/stored_events.hpp"

#include <algorithm>
#include <tuple>

#include "base/sort.hpp"
#include "snapshot/stored_shapes.hpp"

namespace surefoot::detail {
namespace {

template <class Bytes, class AnyEvent>
void transfer_event(Bytes& bytes, AnyEvent& event) {
  bytes(event.kind, event.trigger, event.watcher, event.other, event.watcher_data,
        event.other_data);
}

template <int D>
bool has_body_at(const Bodies<D>& bodies, std::uint32_t index) {
  return index < bodies.slots().size() && bodies[index].id;
}

}  // namespace

// Links and events are sorted, since their order in the tracker depends on the shapes of BVHs.
template <int D>
void StoredEvents<D>::write(ByteWriter& out, const Tracker& events) {
  out(events.has_state());
  if (!events.has_state()) return;
  out(events.asleep_, events.uncollected_changes_);

  Array<std::tuple<std::uint32_t, std::uint32_t, bool, bool>> links;
  for (const auto& link : events.links_) {
    if (link.body[Tracker::watcher] == Tracker::none) continue;
    links.emplace_back(link.body[Tracker::watcher], link.body[Tracker::other], link.inside,
                       link.reported);
  }
  sort_items(links.begin(), links.end());
  out.count(links.size());
  for (const auto& link : links) std::apply(out, link);

  const auto is_live = [](const auto& motion) { return motion.body != Tracker::none; };
  out.count(static_cast<std::size_t>(
      std::count_if(events.motions_.begin(), events.motions_.end(), is_live)));
  for (const auto& motion : events.motions_) {
    if (!is_live(motion)) continue;
    out(motion.body, motion.from, motion.point_count);
    for (std::uint32_t i = 0; i < motion.point_count; ++i) {
      out(events.points_[motion.first_point + i]);
    }
  }

  Array<Event> waiting = events.waiting_;
  sort_items(waiting.begin(), waiting.end(), is_listed_before);
  out.count(waiting.size());
  for (const Event& event : waiting) transfer_event(out, event);
  if constexpr (D == 2) write_units(out, events.units_);
}

template <int D>
void StoredEvents<D>::write_units(ByteWriter& out, const UnitEvents& units) {
  out.count(units.units_.size());
  for (const auto& [id, options] : units.units_) {
    out(id, options.contacts, options.mask, options.margin, options.units);
  }
  out.count(units.starts_.size());
  for (const Vec2 start : units.starts_) out(start);
  for (const Array<Event>* pairs : {&units.touching_, &units.met_}) {
    out.count(pairs->size());
    for (const Event& pair : *pairs) transfer_event(out, pair);
  }
}

// The crowd is read later, so the handles are not checked here. One that names nothing acts as one
// that has been removed.
template <int D>
void StoredEvents<D>::read_units(ByteReader& in, UnitEvents& units) {
  for (std::uint32_t left = in.count(22), least = first_unit_index; left > 0 && in; --left) {
    BodyId id;
    EventOptions options;
    in(id, options.contacts, options.mask, options.margin, options.units);
    in.require(id && id.index >= least && id.index < 2 * first_unit_index,
               "the units that ask for events are out of order");
    in.require(options.margin >= 0 && in_range(options.margin), "a contact margin is out of range");
    least = id.index + 1;
    units.set_options(id, options);
  }
  units.starts_.resize(in.count(sizeof(Vec2)));
  for (Vec2& start : units.starts_) in(start);
  in.require(check_points<2>(units.starts_));
  for (Array<Event>* pairs : {&units.touching_, &units.met_}) {
    pairs->resize(in.count(34));
    const Event* last = nullptr;
    for (Event& pair : *pairs) {
      transfer_event(in, pair);
      in.require(pair.kind == EventKind::enter && pair.watcher && pair.other &&
                     (last == nullptr || is_listed_before(*last, pair)),
                 "the overlaps of units are out of order");
      last = &pair;
    }
  }
}

template <int D>
void StoredEvents<D>::read(ByteReader& in, const Bodies<D>& bodies, Tracker& events) {
  const bool has_state = in.next<bool>();
  if (has_state) {
    events.body_links_.resize(bodies.slots().size());
    in(events.asleep_, events.uncollected_changes_);
    in.require(events.uncollected_changes_ >> 32 == 0, "the count of changes is out of range");
    read_links(in, bodies, events);
    read_motions(in, bodies, events);
    events.waiting_.resize(in.count(34));
  }
  const auto is_handle = [&](BodyId id) { return id && id.index < bodies.slots().size(); };
  const Event* last = nullptr;
  for (Event& event : events.waiting_) {
    transfer_event(in, event);
    in.require(event.kind <= EventKind::leave, "an event is of no known kind");
    in.require(is_handle(event.watcher) && is_handle(event.other), "an event names no body");
    in.require(last == nullptr || is_listed_before(*last, event), "the events are out of order");
    last = &event;
  }
  if constexpr (D == 2) {
    if (has_state && in.version() >= 3) read_units(in, events.units_);
  }
  in.require(has_state == events.has_state(), "events are followed in a world that has no watcher");
  for (const Body<D>& body : bodies.slots()) {
    if (body.watches() && in.require(has_state, "a watcher is not followed")) {
      events.watchers_.insert(body.id.index, events.watched_region(bodies, body));
      if constexpr (D == 2) events.units_.add_watcher(body);
    }
  }
  // A move that is recorded while tracking is off would not be resolved before its body moves
  // again.
  in.require(events.is_tracking() || events.motions_.empty(), "a move is noted, but not followed");
}

template <int D>
void StoredEvents<D>::read_links(ByteReader& in, const Bodies<D>& bodies, Tracker& events) {
  std::pair<std::uint32_t, std::uint32_t> last = {0, 0};
  for (std::uint32_t left = in.count(10); left > 0; --left) {
    std::uint32_t watching = 0, seen = 0;
    bool inside = false, reported = false;
    in(watching, seen, inside, reported);
    in.require(has_body_at(bodies, watching) && has_body_at(bodies, seen) && watching != seen,
               "an overlap does not name two bodies");
    if (!in.require(last < std::pair(watching, seen), "the overlaps are out of order")) return;
    last = {watching, seen};
    events.links_.edit(events.add_link(watching, seen, inside)).reported = reported;
  }
}

template <int D>
void StoredEvents<D>::read_motions(ByteReader& in, const Bodies<D>& bodies, Tracker& events) {
  for (std::uint32_t left = in.count(8 + sizeof(Pose<D>)); left > 0; --left) {
    const auto index = in.next<std::uint32_t>();
    const Pose<D> from = read_pose<D>(in);
    Array<Vec<D>> path(in.count(sizeof(Vec<D>)));
    for (Vec<D>& point : path) in(point);
    in.require(check_points<D>(path));
    if (!in.require(has_body_at(bodies, index) && events.body_links_[index].motion == Tracker::none,
                    "a move names no body, or one that has another") ||
        !in.require(path.empty() || path.back() == bodies[index].pose.position,
                    "a move does not end where its body is")) {
      return;
    }
    events.record_motion(bodies[index], path);
    events.motions_.back().from = from;
  }
}

template class StoredEvents<2>;
template class StoredEvents<3>;

}  // namespace surefoot::detail
