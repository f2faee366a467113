/// Agents: 3D characters that find their way on a navigation mesh and avoid each other. `World3`
/// has the calls.
#pragma once

#include <cstdint>

#include <surefoot/nav_settings.hpp>
#include <surefoot/orders.hpp>

namespace surefoot {

/// The layer that agents are in unless they are given others.
inline constexpr std::uint32_t agent_layer = 1U << 30;

/// A new agent. Its size and its other settings are those of the world's navigation mesh.
struct AgentDef {
  /// Of its feet.
  Vec3 position = {};
  /// As in `CharacterDef3`. Agents keep apart by steering, and jam if they also block each other.
  std::uint32_t layers = agent_layer;
  std::uint32_t mask = ~agent_layer;
  std::uint64_t user_data = 0;
};

/// What an agent is doing. `World::state` has its position and its real velocity.
struct AgentInfo {
  /// Before avoidance, in units/s: from its order in the last step, or else from the game.
  Vec3 wanted_velocity = {};
  /// What its character was given in the last step, or in the last part of a long one.
  CharacterInput3 input = {};
  /// About how far it still has to go for its order.
  double distance = 0;
  /// Whether it is crossing `link`.
  bool on_link = false;
  NavLink link = {};
};

using Order3 = Order<3>;
using OrderInfo3 = OrderInfo<3>;

}  // namespace surefoot
