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
  out(!events.body_links_.empty());
  if (events.body_links_.empty()) return;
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
}

template <int D>
void StoredEvents<D>::read(ByteReader& in, const Bodies<D>& bodies, Tracker& events) {
  if (in.next<bool>()) {
    in.require(!bodies.slots().empty(), "events are followed in a world that has had no body");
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
  for (const Body<D>& body : bodies.slots()) {
    if (body.watches() && in.require(!events.body_links_.empty(), "a watcher is not followed")) {
      events.watchers_.insert(body.id.index, events.watched_region(bodies, body));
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
    events.links_[events.add_link(watching, seen, inside)].reported = reported;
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
