#include "scene/bodies.hpp"

#include <algorithm>

#include "base/stamp.hpp"
#include "shapes/composite.hpp"
#include "shapes/pieces.hpp"
#include "shapes/shared.hpp"

namespace surefoot::detail {
namespace {

template <int D>
Box<D> bounds_at(const Body<D>& body, const Pose<D>& pose) {
  return is_identity(pose.rotation) ? translated(body.local_bounds, pose.position)
                                    : bounds(body.shape, pose);
}

// All the space that a body passed through in its last move, given its bounds at either end.
template <int D>
Box<D> passed_through(const Body<D>& body, const Box<D>& before, const Box<D>& now) {
  const Rotation<D>& from = body.previous_pose.rotation;
  const Rotation<D>& to = body.pose.rotation;
  if (is_identity(from) && is_identity(to)) return merged(before, now);
  // A turning point strays from the straight line between its ends by less than this.
  const double bulge = radius_about(body.pose.position, now) * square(rotation_chord(from, to)) / 2;
  return inflated(merged(before, now), bulge);
}

template <int D>
bool is_logged(const Body<D>& body) {
  return !body.is_character && !body.trigger && body.layers != 0;
}

}  // namespace

template <int D>
Result<BodyId> Bodies<D>::add(const Shape<D>& shape, const BodyDef<D>& def, bool is_character) {
  // Made first, since `shape` may live in the array that is about to grow.
  Body<D> body;
  body.pose = body.previous_pose = def.pose;
  body.layers = def.layers;
  body.is_character = is_character;
  body.trigger = def.trigger;
  body.user_data = def.user_data;
  body.shape = shape;
  body.events = def.events;
  if (free_.empty()) {
    if (slot_count() == max_bodies) {
      return Error{ErrorCode::too_large, "a world holds at most 100,000,000 bodies"};
    }
    body.id = {static_cast<std::uint32_t>(slot_count()), 1};
    set_slot_count(slot_count() + 1);
  } else {
    body.id = free_.back();
    free_.pop_back();
  }
  const BodyId id = body.id;
  ++count_;
  insert_proxy(bodies_[id.index] = std::move(body));
  events_.after_change(*this, bodies_[id.index]);
  return id;
}

template <int D>
void Bodies<D>::remove(BodyId id) {
  events_.before_removal(*this, bodies_[id.index]);
  remove_proxy(bodies_[id.index]);
  bodies_[id.index] = {};
  stamps_.edit(id.index) = 0;
  --count_;
  // A slot that has run out of generations is never used again.
  if (++id.generation != 0) free_.push_back(id);
}

template <int D>
void Bodies<D>::move(BodyId id, const Pose<D>& pose, double dt) {
  // Games mostly move their bodies in order, but the records are too far apart for the hardware
  // prefetcher.
  constexpr std::size_t lead = 4;
  if (id.index + lead < slot_count()) {
    detail::prefetch(&bodies_[id.index + lead], D * alignof(Body<D>));
  }
  move_record(bodies_[id.index], pose, dt);
}

template <int D>
void Bodies<D>::move(std::span<const BodyId> ids, std::span<const Pose<D>> poses, double dt) {
  begin_moves(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    constexpr std::size_t lead = 12;
    if (i + lead < ids.size()) {
      detail::prefetch(&bodies_[ids[i + lead].index], D * alignof(Body<D>));
      detail::prefetch(&proxies_[ids[i + lead].index], 1);
    }
    Body<D>& body = bodies_[ids[i].index];
    // Finishing a body's earlier move searches the broad phase, which must be up to date for that.
    if (has_large_optimisations &&
        (events_.may_resolve_before_moving(body) ||
         (D == 2 && units_ && units_->is_pending(body))) &&
        (solids_.has_staged_moves() || triggers_.has_staged_moves())) {
      end_moves();
    }
    move_record(body, is_normalized(poses[i]) ? poses[i] : *checked(poses[i]), dt);
  }
  end_moves();
}

template <int D>
inline void Bodies<D>::move_record(Body<D>& body, const Pose<D>& pose, double dt) {
  const BodyId id = body.id;
  if (D == 2 && units_) units_->before_change(*this, body, !is_same_pose(pose, body.pose));
  if (events_.is_tracking()) events_.before_move(*this, body, {&pose.position, 1});
  body.previous_pose = body.pose;
  body.pose = pose;
  body.move_time = dt;
  std::uint64_t& stamp = stamps_.edit(id.index);
  if (body.moved_at == 0) stamp |= stamp_of_moved;
  body.moved_at = ++clock_;
  const Box<D> before = proxies_[id.index].bounds;
  const Box<D> passed = passed_through(body, before, update_proxy(body));
  // Not `log_change`, which would touch one more cache line of the body.
  if (is_logged(body) && !is_same_pose(pose, body.previous_pose)) {
    changes_.add(passed, body.layers, id.index);
  }
  move_proxy(body, passed, largest(abs(pose.position - body.previous_pose.position)));
}

template <int D>
void Bodies<D>::move_character(BodyId id, std::span<const Vec<D>> path) {
  Body<D>& body = bodies_[id.index];
  if (path.empty()) return;
  if (body.layers != 0 || events_.is_tracking()) return move_seen_character(body, path);
  body.previous_pose.position = body.pose.position = path.back();
  proxies_[id.index].bounds = translated(body.local_bounds, path.back());  // It never turns.
}

// Not inlined, so that a character that nothing can meet does not pay for its stack frame.
template <int D>
[[gnu::noinline]] void Bodies<D>::move_seen_character(Body<D>& body, std::span<const Vec<D>> path) {
  if (path.size() == 1 && path[0] == body.pose.position) return;
  if (events_.is_tracking()) events_.before_move(*this, body, path);
  const double moved = largest(abs(path.back() - body.pose.position));
  body.previous_pose.position = body.pose.position = path.back();
  move_proxy(body, update_proxy(body), moved);
}

template <int D>
void Bodies<D>::teleport(BodyId id, const Pose<D>& pose) {
  Body<D>& body = bodies_[id.index];
  if (D == 2 && units_) units_->before_change(*this, body, false);
  if (events_.is_tracking()) events_.before_move(*this, body, {});
  const double moved = largest(abs(pose.position - body.pose.position));
  if (!is_same_pose(pose, body.pose)) {
    log_change(body, proxies_[id.index].bounds);
    log_change(body, bounds_at(body, pose));
  }
  body.previous_pose = body.pose = pose;
  body.move_time = 0;
  if (!body.is_character) {
    body.teleported_at = ++clock_;
    stamps_.edit(id.index) |= stamp_of_moved;
  }
  const Box<D>& now = update_proxy(body);
  // A game may teleport a body a little every frame, which deserves a margin in the BVH. A long
  // jump predicts no next move.
  if (moved <= longest_side(now)) return move_proxy(body, now, moved);
  if (DynamicBvh<D>* bvh = bvh_of(body)) {
    bvh->reinsert(id.index, proxy_box(body, now), 0);
    recenter(*bvh);
  }
}

template <int D>
void Bodies<D>::change(BodyId id, const Shape<D>& shape, std::uint32_t layers,
                       const EventOptions& events) {
  Body<D>& body = bodies_[id.index];
  if (D == 2 && units_) units_->before_change(*this, body, false);
  events_.before_change(*this, body);
  remove_proxy(body);
  body.shape = shape;
  body.layers = layers;
  body.events = events;
  insert_proxy(body);
  events_.after_change(*this, body);
}

template <int D>
void Bodies<D>::edit(BodyId id, const Box<D>& region, FunctionRef<void(Shape<D>&)> apply) {
  Body<D>& body = bodies_[id.index];
  // Any number of edits between two collections are one change to the events.
  const bool is_first_edit = !events_.has_stationary_record(body);
  if (is_first_edit) events_.before_change(*this, body);
  apply(body.shape);
  restamp(body);
  if (is_first_edit) events_.after_change(*this, body);
  log_change(body, region);
}

template <int D>
void Bodies<D>::log_change(const Body<D>& body, const Box<D>& region) {
  if (!is_logged(body)) return;
  changes_.add(region, body.layers, body.id.index);
  bodies_[body.id.index].changed_at = changes_.revision();
}

template <int D>
void Bodies<D>::change_character(BodyId id, const Shape<D>& shape, std::uint32_t layers,
                                 std::uint64_t user_data) {
  change(id, shape, layers, bodies_[id.index].events);
  set_user_data(id, user_data);
}

template <int D>
Box<D> Bodies<D>::swept_bounds(const Body<D>& body) const {
  return passed_through(body, bounds_at(body, body.previous_pose), proxies_[body.id.index].bounds);
}

template <int D>
inline const Box<D>& Bodies<D>::update_proxy(const Body<D>& body) {
  BodyProxy<D>& proxy = proxies_[body.id.index];
  proxy.solid_box = body.aligned_box && is_identity(body.pose.rotation);
  return proxy.bounds = bounds_at(body, body.pose);
}

template <int D>
inline DynamicBvh<D>* Bodies<D>::bvh_of(const Body<D>& body) {
  if (body.layers == 0) return nullptr;
  return body.is_character ? &characters_ : body.trigger ? &triggers_ : &solids_;
}

template <int D>
inline Box<D> Bodies<D>::proxy_box(const Body<D>& body, const Box<D>& reach) const {
  return padded(body.is_character ? inflated(reach, min_contact_margin(body)) : reach);
}

template <int D>
void Bodies<D>::insert_proxy(Body<D>& body) {
  const ShapeData<D>& data = ShapeAccess::data(body.shape);
  body.aligned_box = data.kind == ShapeKind::box && is_identity(data.pose.rotation);
  body.untransformed_composite = is_untransformed_composite(body.shape);
  body.local_bounds = bounds(body.shape, {});
  const std::uint32_t index = body.id.index;
  proxies_[index] = {{}, body.layers};
  generations_[index] = body.id.generation;
  character_slots_[index / 64] |= std::uint64_t{body.is_character} << index % 64;
  restamp(body);
  log_change(body, update_proxy(body));
  if (body.is_character) character_layers_ |= body.layers;
  if (DynamicBvh<D>* bvh = bvh_of(body)) {
    bvh->insert(index, proxy_box(body, swept_bounds(body)));
    recenter(*bvh);
  }
  if (has_large_optimisations && body.untransformed_composite && bvh_of(body) == &solids_) {
    composites_.push_back(index);
    choose_level(composites_.size() - 1);
  }
}

template <int D>
void Bodies<D>::remove_proxy(const Body<D>& body) {
  const std::uint32_t index = body.id.index;
  log_change(body, proxies_[index].bounds);
  generations_[index] = 0;
  character_slots_[index / 64] &= ~(std::uint64_t{1} << index % 64);
  if (DynamicBvh<D>* bvh = bvh_of(body)) {
    bvh->remove(index);
    recenter(*bvh);
  }
  if (has_large_optimisations && body.untransformed_composite && bvh_of(body) == &solids_) {
    const bool was_level = composites_[0] == index;
    *std::find(composites_.begin(), composites_.end(), index) = composites_.back();
    composites_.pop_back();
    if (was_level) choose_level(1);
  }
}

template <int D>
void Bodies<D>::choose_level(std::size_t first_candidate) {
  const auto size = [&](std::size_t i) { return longest_side(proxies_[composites_[i]].bounds); };
  for (std::size_t i = first_candidate; i < composites_.size(); ++i) {
    if (size(i) > size(0)) std::swap(composites_[0], composites_[i]);
  }
}

template <int D>
void Bodies<D>::begin_moves(std::size_t count) {
  if constexpr (has_large_optimisations) {
    solids_.begin_moves(count);
    triggers_.begin_moves(count);
  }
}

template <int D>
void Bodies<D>::end_moves() {
  if constexpr (has_large_optimisations) {
    if (solids_.end_moves()) recenter(solids_);
    if (triggers_.end_moves()) recenter(triggers_);
  }
}

template <int D>
inline void Bodies<D>::move_proxy(const Body<D>& body, const Box<D>& reach, double moved) {
  DynamicBvh<D>* bvh = bvh_of(body);
  if (bvh != nullptr && bvh->move(body.id.index, proxy_box(body, reach), moved)) {
    recenter(*bvh);
  }
}

template <int D>
void Bodies<D>::recenter(DynamicBvh<D>& bvh) {
  bvh.recenter([this](std::uint32_t index) {
    return proxy_box(bodies_[index], swept_bounds(bodies_[index]));
  });
}

template <int D>
void Bodies<D>::restamp(const Body<D>& body) {
  const bool has_moved = body.moved_at != 0 || body.teleported_at != 0;
  stamps_.edit(body.id.index) = new_stamp() << 1 | (has_moved ? stamp_of_moved : 0);
}

template <int D>
void Bodies<D>::set_slot_count(std::size_t count) {
  bodies_.resize(count);
  proxies_.resize(count);
  stamps_.resize(count);
  generations_.resize(count);
  character_slots_.resize((count + 63) / 64);
}

template <int D>
void Bodies<D>::refit(const Body<D>& body) {
  log_change(body, proxies_[body.id.index].bounds);
  log_change(body, update_proxy(body));
  move_proxy(body, swept_bounds(body),
             largest(abs(body.pose.position - body.previous_pose.position)));
  events_.refit_watcher(*this, body.id.index);
}

template <int D>
void Bodies<D>::restore_character(std::uint32_t index, Vec<D> position) {
  Body<D>& body = bodies_[index];
  body.previous_pose.position = body.pose.position = position;
  update_proxy(body);
  events_.refit_watcher(*this, index);
}

template class Bodies<2>;
template class Bodies<3>;

}  // namespace surefoot::detail
