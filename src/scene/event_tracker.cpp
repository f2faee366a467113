#include "scene/event_tracker.hpp"

#include <algorithm>
#include <tuple>

#include "base/sort.hpp"
#include "scene/bodies.hpp"

namespace surefoot::detail {
namespace {

// How many changes are tracked between collections: a fixed number, plus a number for each body.
// Past that, the game evidently does not collect events, so tracking stops and costs no more time
// or memory.
constexpr std::uint64_t changes_tracked = 4096;
constexpr std::uint64_t changes_tracked_per_body = 16;

template <int D>
Box<D> region_at_rest(const Bodies<D>& bodies, std::uint32_t index) {
  return padded(inflated(bodies.proxy(index).bounds, own_margin(bodies[index])));
}

}  // namespace

bool is_listed_before(const Event& a, const Event& b) {
  const auto key = [](const Event& e) {
    return std::tie(e.watcher.index, e.watcher.generation, e.other.index, e.other.generation,
                    e.kind);
  };
  return key(a) < key(b);
}

template <int D>
void EventTracker<D>::before_move(const Bodies<D>& bodies, const Body<D>& body,
                                  std::span<const Vec<D>> path) {
  finish_move(bodies, body);
  if (stays_awake(bodies)) record_motion(body, path);
}

template <int D>
void EventTracker<D>::before_change(const Bodies<D>& bodies, const Body<D>& body) {
  finish_move(bodies, body);
  before_unit_change(bodies);
  if (body.watches()) watchers_.remove(body.id.index);
  if constexpr (D == 2) units_.remove_watcher(body);
}

template <int D>
void EventTracker<D>::after_change(const Bodies<D>& bodies, const Body<D>& body) {
  if (!has_state() && !body.watches()) return;
  body_links_.resize(bodies.slots().size());
  if (body.watches()) watchers_.insert(body.id.index, watched_region(bodies, body));
  if constexpr (D == 2) units_.add_watcher(body);
  if (!has_watchers()) {
    // Tracking stops with the last watcher, so resolve what it saw now.
    record_motion(body, {});
    resolve_motions(bodies);
  } else if (stays_awake(bodies)) {
    record_motion(body, {});
  }
}

template <int D>
void EventTracker<D>::before_removal(const Bodies<D>& bodies, const Body<D>& body) {
  if (body_links_.empty()) return;
  before_change(bodies, body);
  BodyLinks& removed = body_links_.edit(body.id.index);
  for (const std::uint32_t& link : removed.first_link) {
    while (link != none) {
      links_.edit(link).inside = false;
      report(bodies, link);
    }
  }
  if (removed.motion != none) motions_[std::exchange(removed.motion, none)].body = none;
  if (!has_watchers()) resolve_motions(bodies);
}

template <int D>
void EventTracker<D>::before_units_move(const Bodies<D>& bodies) {
  if constexpr (D == 2) {
    before_unit_change(bodies);
    if (units_.is_wanted() && stays_awake(bodies)) units_.record_step(*bodies.units());
  }
}

template <int D>
void EventTracker<D>::before_unit_change(const Bodies<D>& bodies) {
  if (units_.has_step()) resolve_motions(bodies);
}

template <int D>
void EventTracker<D>::set_unit_options(const Bodies<D>& bodies, BodyId unit,
                                       const EventOptions& options) {
  before_unit_change(bodies);
  const bool had_watchers = has_watchers();
  units_.set_options(unit, options);
  if (has_watchers()) {
    body_links_.resize(bodies.slots().size());
  } else if (had_watchers) {
    resolve_motions(bodies);
  }
}

template <int D>
Events EventTracker<D>::collect(const Bodies<D>& bodies) {
  if (asleep_) {
    for (const Body<D>& body : bodies.slots()) {
      if (body.id) record_motion(body, {});
    }
  }
  resolve_motions(bodies, true);
  if constexpr (D == 2) units_.collect(bodies, waiting_);
  for (const std::uint32_t link : changed_) {
    links_.edit(link).listed = false;
    if (links_[link].body[watcher] != none) report(bodies, link);
  }
  changed_.clear();
  sort_items(waiting_.begin(), waiting_.end(), is_listed_before);
  collected_.assign(waiting_.begin(), waiting_.end());
  waiting_.clear();
  uncollected_changes_ = 0;
  return {{collected_}, !std::exchange(asleep_, false)};
}

template <int D>
void EventTracker<D>::copy_from(const EventTracker& from) {
  body_links_.copy_from(from.body_links_);
  links_.copy_from(from.links_);
  first_free_link_ = from.first_free_link_;
  changed_ = from.changed_;
  motions_ = from.motions_;
  points_ = from.points_;
  waiting_ = from.waiting_;
  units_ = from.units_;
  uncollected_changes_ = from.uncollected_changes_;
  asleep_ = from.asleep_;
}

// A watcher's box is out of date while it has a recorded move, or tracking is asleep. The saved
// state may have neither.
template <int D>
void EventTracker<D>::restore(const Bodies<D>& bodies, const EventTracker& saved) {
  for (const Motion& motion : motions_) refit_watcher(bodies, motion.body);
  if (asleep_ && !saved.asleep_) {
    for (std::uint32_t index = 0; index < bodies.slots().size(); ++index) {
      refit_watcher(bodies, index);
    }
  }
  copy_from(saved);
}

template <int D>
void EventTracker<D>::replace_watcher(const Bodies<D>& bodies, std::uint32_t index) {
  if (watchers_.contains(index)) watchers_.remove(index);
  if (index < bodies.slots().size() && bodies[index].watches()) {
    watchers_.insert(index, region_at_rest(bodies, index));
  }
}

template <int D>
void EventTracker<D>::refit_watcher(const Bodies<D>& bodies, std::uint32_t index) {
  if (watchers_.contains(index)) watchers_.move(index, region_at_rest(bodies, index), 0);
}

// Resolves the recorded moves if this body has one, since its next change would overwrite that.
template <int D>
void EventTracker<D>::finish_move(const Bodies<D>& bodies, const Body<D>& body) {
  if (!body_links_.empty() && !track_of(body).path.empty()) resolve_motions(bodies);
}

template <int D>
void EventTracker<D>::record_motion(const Body<D>& body, std::span<const Vec<D>> path) {
  std::uint32_t& motion = body_links_.edit(body.id.index).motion;
  if (motion == none) {
    motion = static_cast<std::uint32_t>(motions_.size());
    motions_.emplace_back();
  }
  motions_[motion] = {body.id.index, static_cast<std::uint32_t>(points_.size()),
                      static_cast<std::uint32_t>(path.size()), body.pose};
  for (const Vec<D> point : path) points_.push_back(point);
}

template <int D>
bool EventTracker<D>::has_tracked_enough() const {
  return uncollected_changes_ >= changes_tracked + changes_tracked_per_body * body_links_.size();
}

template <int D>
bool EventTracker<D>::stays_awake(const Bodies<D>& bodies) {
  if (asleep_) return false;
  const bool stops = has_tracked_enough();
  ++uncollected_changes_;
  if (stops) resolve_motions(bodies);
  asleep_ = stops;
  return !stops;
}

template <int D>
Track<D> EventTracker<D>::track_of(const Body<D>& body) const {
  const std::uint32_t index = body_links_[body.id.index].motion;
  if (index == none || motions_[index].point_count == 0) return {body, body.pose, {}};
  const Motion& motion = motions_[index];
  return {body, motion.from, {&points_[motion.first_point], motion.point_count}};
}

// All the space in which a body's recorded move may have touched something.
template <int D>
Box<D> EventTracker<D>::watched_region(const Bodies<D>& bodies, const Body<D>& body) const {
  const Track<D> track = track_of(body);
  const Box<D>& now = bodies.proxy(body.id.index).bounds;
  Box<D> reach = track.path.empty() ? now : bodies.swept_bounds(body);
  if (body.is_character) {
    reach = merged(reach, translated(now, track.from.position - body.pose.position));
    for (const Vec<D> point : track.path) {
      reach = merged(reach, translated(now, point - body.pose.position));
    }
  }
  return padded(inflated(reach, own_margin(body)));
}

template <int D>
void EventTracker<D>::resolve_motions(const Bodies<D>& bodies,
                                      [[maybe_unused]] bool is_collecting) {
  if constexpr (D == 2) units_.resolve(bodies, *this, is_collecting);
  const auto region_of = [&](std::uint32_t index) { return watched_region(bodies, bodies[index]); };
  for (const Motion& motion : motions_) {
    if (motion.body == none || !bodies[motion.body].watches()) continue;
    const Vec<D> moved = bodies[motion.body].pose.position - motion.from.position;
    watchers_.move(motion.body, region_of(motion.body),
                   motion.point_count == 0 ? 0 : largest(abs(moved)));
  }
  watchers_.recenter(region_of);
  for (const Motion& motion : motions_) {
    if (motion.body == none) continue;
    update_pairs(bodies, bodies[motion.body], other);
    update_pairs(bodies, bodies[motion.body], watcher);
  }
  for (const Motion& motion : motions_) {
    if (motion.body != none) body_links_.edit(motion.body).motion = none;
  }
  motions_.clear();
  points_.clear();
}

// Updates the pairs that have `body` at `end`. If both bodies moved, the pair is updated from the
// watched side, since only the watchers' BVH covers whole paths.
template <int D>
void EventTracker<D>::update_pairs(const Bodies<D>& bodies, const Body<D>& body, int end) {
  const auto is_ours = [&](std::uint32_t far) {
    return end == other || body_links_[far].motion == none;
  };
  const std::uint32_t first_old_link = body_links_[body.id.index].first_link[end];
  for (std::uint32_t i = first_old_link; i != none; i = links_[i].next[end]) {
    const Link& link = links_[i];
    body_links_.edit(link.body[1 - end]).linked = true;
    if (!is_ours(link.body[1 - end])) continue;
    const Body<D>& watching = bodies[link.body[watcher]];
    const Body<D>& seen = bodies[link.body[other]];
    const double margin = margin_between(watching, seen) * (link.inside ? margins_to_leave : 1);
    const bool inside = notices(watching, seen) && are_within(watching, seen, margin);
    if (link.inside == inside) continue;
    links_.edit(i).inside = inside;
    list_as_changed(i);
  }

  const auto consider = [&](std::uint32_t far) {
    if (!body_links_[far].linked && is_ours(far)) {
      end == watcher ? test_new_pair(body, bodies[far]) : test_new_pair(bodies[far], body);
    }
    return true;
  };
  if (end == other) {
    if (!body.trigger && body.layers != 0) {
      watchers_.view().traverse(watched_region(bodies, body), consider);
    }
  } else if (body.watches()) {
    const Box<D> region = watched_region(bodies, body);
    bodies.solids().view().traverse(region, consider);
    bodies.characters().view().traverse(region, consider);
  }

  for (std::uint32_t i = first_old_link; i != none; i = links_[i].next[end]) {
    body_links_.edit(links_[i].body[1 - end]).linked = false;
  }
}

template <int D>
void EventTracker<D>::test_new_pair(const Body<D>& watching, const Body<D>& seen) {
  if (!notices(watching, seen)) return;
  const double margin = margin_between(watching, seen);
  const bool inside = are_within(watching, seen, margin);
  if (inside || touched_on_the_way(track_of(watching), track_of(seen), margin)) {
    add_link(watching.id.index, seen.id.index, inside);
  }
}

template <int D>
std::uint32_t EventTracker<D>::add_link(std::uint32_t watching, std::uint32_t seen, bool inside) {
  std::uint32_t index = first_free_link_;
  if (index == none) {
    index = static_cast<std::uint32_t>(links_.size());
    links_.resize(links_.size() + 1);
  } else {
    first_free_link_ = links_[index].next[watcher];
  }
  Link& link = links_.edit(index);
  link = {.body = {watching, seen}, .inside = inside, .listed = link.listed};
  for (const int end : {watcher, other}) {
    link.next[end] = std::exchange(body_links_.edit(link.body[end]).first_link[end], index);
    if (link.next[end] != none) links_.edit(link.next[end]).previous[end] = index;
  }
  list_as_changed(index);
  return index;
}

template <int D>
void EventTracker<D>::list_as_changed(std::uint32_t link) {
  if (!std::exchange(links_.edit(link).listed, true)) changed_.push_back(link);
}

// Makes the events of a link that have not been made yet, and frees the link if the contact has
// ended.
template <int D>
void EventTracker<D>::report(const Bodies<D>& bodies, std::uint32_t link) {
  const Body<D>& watching = bodies[links_[link].body[watcher]];
  const Body<D>& seen = bodies[links_[link].body[other]];
  const auto add = [&](EventKind kind) {
    waiting_.push_back(
        {kind, watching.trigger, watching.id, seen.id, watching.user_data, seen.user_data});
  };
  if (!std::exchange(links_.edit(link).reported, true)) add(EventKind::enter);
  if (links_[link].inside) return;
  add(EventKind::leave);
  unlink(link);
}

template <int D>
void EventTracker<D>::unlink(std::uint32_t link) {
  Link& ended = links_.edit(link);
  for (const int end : {watcher, other}) {
    const std::uint32_t next = ended.next[end];
    const std::uint32_t previous = ended.previous[end];
    (previous == none ? body_links_.edit(ended.body[end]).first_link[end]
                      : links_.edit(previous).next[end]) = next;
    if (next != none) links_.edit(next).previous[end] = previous;
  }
  ended.body[watcher] = none;
  ended.next[watcher] = std::exchange(first_free_link_, link);
}

template class EventTracker<2>;
template class EventTracker<3>;

}  // namespace surefoot::detail
