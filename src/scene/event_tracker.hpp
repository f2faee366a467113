// Tracks which bodies are inside which triggers, and which are in contact.
//
// A move only records its path. The recorded moves are resolved together, as if they took the same
// time, when events are collected or when one of those bodies is about to move again. So two bodies
// that travel side by side do not hit each other, whichever the game moves first.
#pragma once

#include <cstdint>
#include <span>

#include "base/memory.hpp"
#include "base/versioned_array.hpp"
#include "scene/body.hpp"
#include "scene/swept_overlap.hpp"
#include "scene/unit_events.hpp"
#include "spatial/dynamic_bvh.hpp"

namespace surefoot::detail {

template <int D>
class Bodies;

// A contact ends at this many times the gap at which it begins, so that it does not flicker.
inline constexpr double margins_to_leave = 2;

template <int D>
bool notices(const Body<D>& watcher, const Body<D>& other) {
  return watcher.watches() && (watcher.events.mask & other.layers) != 0 && !other.trigger &&
         watcher.id != other.id;
}

template <int D>
double own_margin(const Body<D>& watcher) {
  return watcher.trigger ? 0 : max(watcher.events.margin, min_contact_margin(watcher));
}

template <int D>
double margin_between(const Body<D>& watcher, const Body<D>& other) {
  return watcher.trigger ? 0 : max(own_margin(watcher), min_contact_margin(other));
}

// The order in which events are collected.
bool is_listed_before(const Event& a, const Event& b);

template <int D>
class EventTracker {
 public:
  // While this is false, `before_move` need not be called.
  bool is_tracking() const { return has_watchers() && !asleep_; }

  // Whether the body is already due to be tested where it stands.
  bool has_stationary_record(const Body<D>& body) const {
    if (body.id.index >= body_links_.size()) return false;
    const std::uint32_t motion = body_links_[body.id.index].motion;
    return motion != none && motions_[motion].point_count == 0;
  }

  // False only if `before_move` would not search the broad phase.
  bool may_resolve_before_moving(const Body<D>& body) const {
    return is_tracking() && (!track_of(body).path.empty() || has_tracked_enough());
  }

  // `path` is empty for a teleport.
  void before_move(const Bodies<D>& bodies, const Body<D>& body, std::span<const Vec<D>> path);
  // Call these before and after a change of shape, layers or options. Call the second after adding
  // a body too.
  void before_change(const Bodies<D>& bodies, const Body<D>& body);
  void after_change(const Bodies<D>& bodies, const Body<D>& body);
  void before_removal(const Bodies<D>& bodies, const Body<D>& body);

  void set_user_data(BodyId id, std::uint64_t user_data) { units_.set_user_data(id, user_data); }

  // Call before the units of a crowd move. All of that counts as one move of each.
  void before_units_move(const Bodies<D>& bodies);
  // Call before a unit is added, placed, changed or removed.
  void before_unit_change(const Bodies<D>& bodies);
  EventOptions unit_options(BodyId unit) const { return units_.options_of(unit); }
  void set_unit_options(const Bodies<D>& bodies, BodyId unit, const EventOptions& options);

  Events collect(const Bodies<D>& bodies);

  // Copies all but the last collection, which the game may still be reading, and the watchers' BVH,
  // which may be large and changes little.
  void copy_from(const EventTracker& from);
  // The same for a world whose bodies have been restored. Before it, the first call below must be
  // made for each slot whose body has changed, and the second for each whose body has only moved.
  void restore(const Bodies<D>& bodies, const EventTracker& saved);
  void replace_watcher(const Bodies<D>& bodies, std::uint32_t index);
  void refit_watcher(const Bodies<D>& bodies, std::uint32_t index);

 private:
  template <int>
  friend class StoredEvents;
  friend class UnitEvents;

  static constexpr std::uint32_t none = ~0U;

  // The two ends of a link.
  static constexpr int watcher = 0, other = 1;

  // A watcher and a body that touches it, or did at some time since the last collection. It is in
  // one list for each of its ends.
  struct Link {
    std::uint32_t body[2] = {none, none};  // `none` for a free link.
    std::uint32_t next[2] = {none, none};
    std::uint32_t previous[2] = {none, none};
    bool inside = false;
    bool reported = false;  // Its enter event has been made.
    bool listed = false;    // It is in `changed_`.
  };

  struct BodyLinks {
    std::uint32_t first_link[2] = {none, none};
    std::uint32_t motion = none;
    // During `update_pairs`: this body already has a link with the one being updated.
    bool linked = false;
  };

  struct Motion {
    std::uint32_t body = none;  // `none` once it has been removed.
    std::uint32_t first_point = 0;
    std::uint32_t point_count = 0;  // 0 if it was teleported, added or changed.
    Pose<D> from;
  };

  bool has_watchers() const { return watchers_.size() != 0 || units_.has_watching_units(); }
  // If not, there is nothing to update or to store.
  bool has_state() const { return !body_links_.empty() || units_.has_state(); }
  void finish_move(const Bodies<D>& bodies, const Body<D>& body);
  void record_motion(const Body<D>& body, std::span<const Vec<D>> path);
  bool has_tracked_enough() const;
  bool stays_awake(const Bodies<D>& bodies);
  Track<D> track_of(const Body<D>& body) const;
  Box<D> watched_region(const Bodies<D>& bodies, const Body<D>& body) const;
  void resolve_motions(const Bodies<D>& bodies, bool is_collecting = false);
  void update_pairs(const Bodies<D>& bodies, const Body<D>& body, int end);
  void test_new_pair(const Body<D>& watching, const Body<D>& seen);
  std::uint32_t add_link(std::uint32_t watching, std::uint32_t seen, bool inside);
  void list_as_changed(std::uint32_t link);
  void report(const Bodies<D>& bodies, std::uint32_t link);
  void unlink(std::uint32_t link);

  // `copy_from` names each member.
  DynamicBvh<D> watchers_;
  VersionedArray<BodyLinks> body_links_;  // By body, once there has been a watcher.
  VersionedArray<Link> links_;
  std::uint32_t first_free_link_ = none;
  Array<std::uint32_t> changed_;  // The links that may have something to report.
  Array<Motion> motions_;
  Array<Vec<D>> points_;
  Array<Event> waiting_, collected_;
  UnitEvents units_;  // Empty in 3D.
  std::uint64_t uncollected_changes_ = 0;
  bool asleep_ = false;
};

}  // namespace surefoot::detail
