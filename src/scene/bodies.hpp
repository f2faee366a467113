// A world's bodies: their storage, their handles, and the broad phase. Solids, characters and
// triggers each have a BVH. All arguments have been checked, and only one thread at a time may make
// changes.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <span>

#include "base/function_ref.hpp"
#include "base/memory.hpp"
#include "base/prefetch.hpp"
#include "base/versioned_array.hpp"
#include "scene/body.hpp"
#include "scene/change_log.hpp"
#include "scene/event_tracker.hpp"
#include "scene/unit_finder.hpp"
#include "spatial/dynamic_bvh.hpp"

namespace surefoot::detail {

// The lowest bit of a slot's stamp: its body has been moved or teleported, and is no character. The
// other bits change with every other change of the body. A move changes only its page's version.
inline constexpr std::uint64_t stamp_of_moved = 1;

template <int D>
class Bodies {
 public:
  // Null for a stale handle.
  const Body<D>* find(BodyId id) const {
    return id && id.index < slot_count() && bodies_[id.index].id == id ? &bodies_[id.index]
                                                                       : nullptr;
  }

  // Counts the calls that moved or teleported a body, so that a character can tell which came after
  // its own last move. Characters' moves do not count.
  std::uint64_t clock() const { return clock_; }
  // Where solid bodies (not triggers, not characters) were added, removed, moved or changed.
  const ChangeLog<D>& changes() const { return changes_; }

  // Visits at least the solid bodies (not triggers, not characters) in `mask` that reach into
  // `region` anywhere between `previous_pose` and `pose`, until `visit` returns false. Returns
  // false if it was stopped. The order depends on the world's history, so no result may depend on
  // it.
  bool visit_solids(const Box<D>& region, std::uint32_t mask,
                    FunctionRef<bool(const Body<D>&)> visit) const {
    return visit_bvh(solids_, region, mask, visit);
  }
  // The same for characters. They have their own BVH, so that characters who ignore each other do
  // not slow each other down. A body with no layers is in no BVH.
  bool visit_characters(const Box<D>& region, std::uint32_t mask,
                        FunctionRef<bool(const Body<D>&)> visit) const {
    return has_characters(mask) ? visit_bvh(characters_, region, mask, visit) : true;
  }

  Result<BodyId> add_character(const Shape<D>& shape, const BodyDef<D>& def) {
    return add(shape, def, true);
  }
  void change_character(BodyId id, const Shape<D>& shape, std::uint32_t layers,
                        std::uint64_t user_data);
  // Moves a character's body through the points of `path`, crossing triggers on the way. It
  // allocates nothing once its buffers have grown.
  void move_character(BodyId id, std::span<const Vec<D>> path);
  // If false, `move_character` on a body with no layers writes only to that body, so threads may
  // call it at once.
  bool is_tracking_moves() const { return events_.is_tracking(); }
  // Prefetches what `move_character` will read.
  void prefetch(BodyId id) const {
    detail::prefetch(&bodies_[id.index], 4 * alignof(Body<D>));
    detail::prefetch(&proxies_[id.index], sizeof(BodyProxy<D>));
  }
  void teleport_character(BodyId id, Vec<D> position) {
    teleport(id, {position, bodies_[id.index].pose.rotation});
  }

  Result<BodyId> add(const Shape<D>& shape, const BodyDef<D>& def, bool is_character = false);
  void remove(BodyId id);
  void move(BodyId id, const Pose<D>& pose, double dt);
  // The poses are valid, but need not be normalized.
  void move(std::span<const BodyId> ids, std::span<const Pose<D>> poses, double dt);
  void teleport(BodyId id, const Pose<D>& pose);
  void change(BodyId id, const Shape<D>& shape, std::uint32_t layers, const EventOptions& events);
  // Lets `apply` change a body's shape within `region` of the world. Its bounds must stay the same.
  void edit(BodyId id, const Box<D>& region, FunctionRef<void(Shape<D>&)> apply);
  void set_user_data(BodyId id, std::uint64_t user_data) {
    bodies_[id.index].user_data = user_data;
    restamp(bodies_[id.index]);
    events_.set_user_data(id, user_data);
  }
  EventTracker<D>& events() { return events_; }
  const EventTracker<D>& events() const { return events_; }

  // Makes a free slot's next handle have this generation, so that a test can reach the last one.
  void set_next_generation(std::uint32_t generation) { free_.back().generation = generation; }

  std::size_t count() const { return count_; }
  // By index. A free slot's id is null.
  std::span<const Body<D>> slots() const { return bodies_; }
  const Body<D>& operator[](std::uint32_t index) const { return bodies_[index]; }
  const BodyProxy<D>& proxy(std::uint32_t index) const { return proxies_[index]; }
  // By index, and 0 for a free slot. They tell a snapshot which bodies it has already.
  const VersionedArray<std::uint64_t>& stamps() const { return stamps_; }
  // These two read little, for calls that go through many bodies.
  BodyId id_at(std::uint32_t index) const { return {index, generations_[index]}; }
  bool is_ordinary(BodyId id) const {
    return id && id.index < slot_count() && id_at(id.index) == id &&
           (character_slots_[id.index / 64] >> id.index % 64 & 1) == 0;
  }
  // Calls `visit(index)` for each character, in order.
  template <class Visit>
  void each_character(const Visit& visit) const {
    for (std::uint32_t word = 0; word < character_slots_.size(); ++word) {
      for (std::uint64_t bits = character_slots_[word]; bits != 0; bits &= bits - 1) {
        visit(word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits)));
      }
    }
  }
  // The largest solid that is an `untransformed_composite`, or null. No result may depend on it.
  const Body<D>* level() const { return composites_.empty() ? nullptr : &bodies_[composites_[0]]; }
  // All the space that a body passed through in its last `move_body`.
  Box<D> swept_bounds(const Body<D>& body) const;

  // Their items are the bodies' indices.
  const DynamicBvh<D>& solids() const { return solids_; }
  const DynamicBvh<D>& characters() const { return characters_; }
  const DynamicBvh<D>& triggers() const { return triggers_; }
  // False only if no character is in these layers.
  bool has_characters(std::uint32_t mask) const { return (mask & character_layers_) != 0; }

  // The world's crowd. Null until `adopt` has taken one over.
  UnitFinder<D>* units() { return units_.get(); }
  const UnitFinder<D>* units() const { return units_.get(); }
  void adopt(UnitFinder<D>* units) { units_.reset(units); }
  bool has_unit(BodyId id) const { return units_ && units_->contains(id); }
  // False only if no unit is in these layers.
  bool has_units(std::uint32_t mask) const {
    return D == 2 && units_ && (mask & units_->layers()) != 0;
  }

 private:
  template <int>
  friend class SavedBodies;
  template <int>
  friend class StoredBodies;
  friend class SavedCrowd;

  bool visit_bvh(const DynamicBvh<D>& bvh, const Box<D>& region, std::uint32_t mask,
                 FunctionRef<bool(const Body<D>&)> visit) const {
    return bvh.traverse(region, [&](std::uint32_t index) {
      return (bodies_[index].layers & mask) == 0 || visit(bodies_[index]);
    });
  }

  std::size_t slot_count() const { return proxies_.size(); }
  const Box<D>& update_proxy(const Body<D>& body);
  DynamicBvh<D>* bvh_of(const Body<D>& body);
  Box<D> proxy_box(const Body<D>& body, const Box<D>& reach) const;
  void log_change(const Body<D>& body, const Box<D>& region);
  void insert_proxy(Body<D>& body);
  void remove_proxy(const Body<D>& body);
  void move_proxy(const Body<D>& body, const Box<D>& reach, double moved);
  void recenter(DynamicBvh<D>& bvh);
  // See those of `DynamicBvh`.
  void begin_moves(std::size_t count);
  void end_moves();
  void move_record(Body<D>& body, const Pose<D>& pose, double dt);
  void move_seen_character(Body<D>& body, std::span<const Vec<D>> path);
  void choose_level(std::size_t first_candidate);

  void restamp(const Body<D>& body);
  void set_slot_count(std::size_t count);
  // For restoring a snapshot. The first updates the broad phase after a body's poses and clocks
  // have changed. The second leaves the BVH as it is.
  void refit(const Body<D>& body);
  void restore_character(std::uint32_t index, Vec<D> position);

  Array<Body<D>> bodies_;
  Array<BodyProxy<D>> proxies_;
  VersionedArray<std::uint64_t> stamps_;
  Array<std::uint32_t> generations_;      // 0 for a free slot.
  Array<std::uint64_t> character_slots_;  // A bit for each slot.
  Array<std::uint32_t> composites_;       // The candidates for `level`, which is the first.
  Array<BodyId> free_;                    // The handles that free slots will have.
  DynamicBvh<D> solids_, characters_, triggers_;
  EventTracker<D> events_;
  std::unique_ptr<UnitFinder<D>, typename UnitFinder<D>::Disposer> units_;
  ChangeLog<D> changes_;
  std::uint32_t character_layers_ = 0;  // Every layer that a character has been in.
  std::uint32_t count_ = 0;
  std::uint64_t clock_ = 0;
};

}  // namespace surefoot::detail
