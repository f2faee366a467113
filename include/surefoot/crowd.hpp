/// The units of a crowd: circles that move at their wanted velocities, with local avoidance of each
/// other and of walls. `World2` has the calls, and `FlowField` does their pathfinding.
#pragma once

#include <cstdint>

#include <surefoot/hit.hpp>

namespace surefoot {

/// Names a unit. Queries report units as they do bodies, and `remove`, `contains`, `user_data`,
/// `body_info`, `set_layers`, `set_user_data`, `set_events` and `Filter::ignore` take them too.
using UnitId = BodyId;

/// The most units that one world holds.
inline constexpr std::uint32_t max_units = 100'000'000;

/// The range of a unit's radius, in world units.
inline constexpr double min_unit_radius = 1e-4;
inline constexpr double max_unit_radius = 1e6;

/// A unit's settings. Its radius and velocities are stored as floats.
struct UnitDef {
  /// Of its centre. If that is in a wall, the unit is put beside the wall.
  Vec2 position = {};
  /// In world units. Other units and walls keep this far from its centre.
  double radius = 0.4;
  /// Where it is trying to go, in world units a second. It lasts until it is set again.
  Vec2 wanted_velocity = {};
  /// It pushes aside units of lower priority, and goes around those of higher. Among equals, one
  /// that is going somewhere pushes aside one that is not.
  std::uint8_t priority = 0;
  /// Hold position: the unit ignores its wanted velocity, and only walls and other holding units
  /// move it.
  bool holding = false;
  /// The layers in which queries, events, characters and other units find it.
  std::uint32_t layers = 1;
  /// Solid bodies in these layers are its walls, and it keeps out of characters in them.
  std::uint32_t blocked_by = ~0U;
  /// Reported with every hit on it.
  std::uint64_t user_data = 0;
  /// It and the units in these layers ignore each other, as flyers and ground units do. It is
  /// enough that one of two units says so.
  std::uint32_t passes_through = 0;
};

/// A unit as it is now.
struct UnitInfo : UnitDef {
  /// How it really moved at the end of the last step, in world units a second.
  Vec2 velocity = {};
  /// In the last step, walls left it no room: a moving body pressed it against another wall, or a
  /// wall appeared on it. It stays where it is, in that wall, until there is room again.
  bool crushed = false;
};

}  // namespace surefoot
