/// Trigger and contact events; see `Scene::collect_events`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <surefoot/hit.hpp>

namespace surefoot {

/// Which events are reported for a body, a character or a unit. A trigger always watches for
/// others; anything else does if it asks for `contacts`.
struct EventOptions {
  /// Reports the bodies and characters that touch it.
  bool contacts = false;
  /// It notices what is in one of these layers. Nothing notices a trigger.
  std::uint32_t mask = ~0U;
  /// A contact begins within this gap, in world units, and ends beyond twice that. With a
  /// character or a unit it is at least a twentieth of its radius. Triggers have no margin.
  double margin = 0;
  /// Whether it also notices the units of a crowd that are in `mask`. A unit always does.
  bool units = false;
};

enum class EventKind : std::uint8_t { enter, leave };

/// A body began or ceased to touch a body that watches. After a removal, an id may be stale.
struct Event {
  EventKind kind = EventKind::enter;
  /// Whether `watcher` is a trigger. Otherwise this is a contact.
  bool trigger = false;
  /// The trigger, or the body that asked for contacts. If both asked, each gets an event.
  BodyId watcher = {};
  BodyId other = {};
  std::uint64_t watcher_data = 0, other_data = 0;
};

/// The events of one collection, in order of the watcher's index and then the other's, with an
/// enter before its leave. Valid until the next collection, however the world is changed.
struct Events : std::span<const Event> {
  /// False if the world stopped tracking moves because events were not collected for 4,096 changes,
  /// plus 16 for each body. What is inside now is still right, but bodies that passed through in
  /// between are missing.
  bool complete = true;
};

}  // namespace surefoot
