#include "snapshot/saved_bodies.hpp"

#include <cstring>

namespace surefoot::detail {
namespace {

// How far ahead to prefetch. The records are too far apart for the hardware prefetcher.
constexpr std::uint32_t bodies_ahead = 12;

// For structs of doubles alone. Zeros of two signs must not pass for the same.
template <class T>
bool is_copy(const T& a, const T& b) {
  return std::memcmp(static_cast<const void*>(&a), static_cast<const void*>(&b), sizeof(T)) == 0;
}

template <int D>
void copy_motion(const Body<D>& from, Body<D>& to) {
  to.pose = from.pose;
  to.previous_pose = from.previous_pose;
  to.move_time = from.move_time;
  to.moved_at = from.moved_at;
  to.teleported_at = from.teleported_at;
}

template <int D>
void set_shared(Shape<D>& shape, const Shared* shared) {
  ShapeData<D> data = ShapeAccess::data(shape);
  data.shared = SharedRef(shared);
  shape = ShapeAccess::shape(data);
}

bool differ_beyond_motion(std::uint64_t stamp, std::uint64_t other) {
  return (stamp | stamp_of_moved) != (other | stamp_of_moved);
}

}  // namespace

template <int D>
void SavedBodies<D>::save(const Bodies<D>& bodies) {
  const VersionedArray<std::uint64_t>& stamps = bodies.stamps();
  bodies_.resize(stamps.size());
  if (D == 2) tiles_.resize(stamps.size());
  stamps.visit_differences(stamps_, [&](std::uint32_t index) {
    const std::uint64_t now = stamps[index];
    const std::uint64_t before = index < stamps_.size() ? stamps_[index] : 0;
    if (differ_beyond_motion(now, before)) {
      save_whole(bodies[index], index);
    } else if (((now | before) & stamp_of_moved) != 0) {
      copy_motion(bodies[index], bodies_[index]);
    }
  });
  stamps_.copy_from(stamps);
  free_ = bodies.free_;
  characters_.copy_from(bodies.characters_);
  events_.copy_from(bodies.events_);
  character_layers_ = bodies.character_layers_;
  count_ = bodies.count_;
  clock_ = bodies.clock_;
}

template <int D>
void SavedBodies<D>::save_whole(const Body<D>& body, std::uint32_t index) {
  bodies_[index] = body;
  if constexpr (D == 2) {
    tiles_[index].save(tile_grid_in(body.shape));
    // As a user of the grid, the snapshot would make the next edit copy all of it.
    if (tiles_[index].grid() != nullptr) set_shared(bodies_[index].shape, nullptr);
  }
}

template <int D>
void SavedBodies<D>::restore(Bodies<D>& bodies, const SavedCharacters<D>& characters) const {
  const auto count = static_cast<std::uint32_t>(stamps_.size());
  const auto count_before = static_cast<std::uint32_t>(bodies.slots().size());
  for (std::uint32_t index = count; index < count_before; ++index) {
    if (bodies.bodies_[index].id) bodies.remove_proxy(bodies.bodies_[index]);
  }
  bodies.set_slot_count(count);
  for (std::uint32_t index = count; index < count_before; ++index) {
    bodies.events_.replace_watcher(bodies, index);
  }

  // Changes come before moves, since the broad phase takes nothing else amid a batch of moves.
  const auto may_have_moved = [&](std::uint32_t index) {
    const std::uint64_t saved = stamps_[index], now = bodies.stamps_[index];
    return ((saved | now) & stamp_of_moved) != 0 && !differ_beyond_motion(saved, now);
  };
  std::size_t moves = 0;
  stamps_.visit_differences(bodies.stamps_, [&](std::uint32_t index) {
    if (differ_beyond_motion(stamps_[index], bodies.stamps_[index])) {
      restore_whole(bodies, index);
      bodies.events_.replace_watcher(bodies, index);
    } else if (may_have_moved(index)) {
      ++moves;
    }
  });
  if (moves != 0) {
    bodies.begin_moves(moves);
    stamps_.visit_differences(bodies.stamps_, [&](std::uint32_t index) {
      if (may_have_moved(index)) restore_motion(bodies, bodies.bodies_[index], bodies_[index]);
    });
    bodies.end_moves();
  }
  bodies.stamps_.copy_from(stamps_);

  std::size_t character = 0;
  bodies.each_character([&](std::uint32_t index) {
    if (index + bodies_ahead < count) prefetch(&bodies[index + bodies_ahead], D * alignof(Body<D>));
    bodies.restore_character(index, characters.position(character++));
  });
  bodies.free_ = free_;
  bodies.characters_.copy_from(characters_);
  bodies.events_.restore(bodies, events_);
  bodies.character_layers_ = character_layers_;
  bodies.count_ = count_;
  // Caches identify the world's state by its clock and its revision. The clock goes back here, so
  // the revision must be new.
  if (std::exchange(bodies.clock_, clock_) != clock_) bodies.changes_.skip_revision();
}

template <int D>
void SavedBodies<D>::restore_whole(Bodies<D>& bodies, std::uint32_t index) const {
  Body<D>& body = bodies.bodies_[index];
  const Body<D>& saved = bodies_[index];
  const bool is_grid = D == 2 && tiles_[index].grid() != nullptr;
  if (is_same_solid(body, index)) {
    body.user_data = saved.user_data;
    body.events = saved.events;
    if (!body.is_character) restore_motion(bodies, body, saved);
  } else {
    if (body.id) bodies.remove_proxy(body);
    body = saved;
    if (is_grid) set_shared(body.shape, tiles_[index].grid());
    if (body.id) bodies.insert_proxy(body);
  }
  if constexpr (D == 2) {
    if (!is_grid) return;
    tiles_[index].restore(body.shape, [&](const Box2& region) {
      bodies.log_change(body, placement_of(body.shape, body.pose).to_world(region));
    });
  }
}

// Whether it differs from the saved body in nothing but its motion, tiles, user data and events.
template <int D>
bool SavedBodies<D>::is_same_solid(const Body<D>& body, std::uint32_t index) const {
  const Body<D>& saved = bodies_[index];
  if (!body.id || body.id != saved.id || body.layers != saved.layers ||
      body.is_character != saved.is_character || body.trigger != saved.trigger) {
    return false;
  }
  const ShapeData<D>& a = ShapeAccess::data(body.shape);
  const ShapeData<D>& b = ShapeAccess::data(saved.shape);
  if (a.kind != b.kind || !is_copy(a.a, b.a) || !is_copy(a.b, b.b) ||
      !is_copy(a.radius, b.radius) || !is_copy(a.pose, b.pose)) {
    return false;
  }
  const TileGrid* grid = D == 2 ? tiles_[index].grid() : nullptr;
  return grid != nullptr ? a.shared.get()->fingerprint == grid->fingerprint
                         : a.shared.get() == b.shared.get();
}

template <int D>
void SavedBodies<D>::restore_motion(Bodies<D>& bodies, Body<D>& body, const Body<D>& saved) {
  if (body.moved_at == saved.moved_at && body.teleported_at == saved.teleported_at &&
      is_copy(body.pose, saved.pose) && is_copy(body.previous_pose, saved.previous_pose) &&
      is_copy(body.move_time, saved.move_time)) {
    return;
  }
  copy_motion(saved, body);
  bodies.refit(body);
}

template class SavedBodies<2>;
template class SavedBodies<3>;

}  // namespace surefoot::detail
