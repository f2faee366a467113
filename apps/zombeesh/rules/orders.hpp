// Soldiers' orders. The world holds them, finds the way and forms the squad up; see
// `World2::give_order`. The game adds only when to stop and shoot.
#pragma once

#include <span>
#include <vector>

#include "zombeesh/rules/game.hpp"

namespace zombeesh {

/// Saves hold these as numbers, so new kinds go at the end.
enum class OrderKind : std::uint8_t {
  move,         ///< Go to the goal, and shoot on the way.
  attack,       ///< Follow the target until it is dead.
  attack_move,  ///< Go to the goal, but stop while there is a zombie to shoot.
  defend,       ///< A move that a soldier makes unasked, from its post or back to it.
};

struct Order {
  OrderKind kind = OrderKind::move;
  Vec2 goal = {};
  /// Null unless it is an attack.
  Entity target = {};
};

/// An order that a soldier has.
struct HeldOrder : Order {
  /// Later orders have higher numbers, and soldiers who were given one together have the same.
  std::uint64_t number = 0;
  /// The soldier's own place in the formation round the goal.
  Vec2 place = {};
};

bool can_be_attacked(const Game& game, Entity target);

/// A queued order comes after the player's other orders. Any other replaces them.
void give_order(Game& game, std::span<const Entity> squad, const Order& order,
                bool is_queued = false);
void cancel_orders(Game& game, std::span<const Entity> squad);

/// The current order first. Attacks on what is dead are left out.
std::vector<HeldOrder> orders_of(const Game& game, Entity soldier);

}  // namespace zombeesh
