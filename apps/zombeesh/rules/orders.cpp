#include "zombeesh/rules/orders.hpp"

#include "zombeesh/rules/systems.hpp"

namespace zombeesh {
namespace {

// The user data of a world's order has the kind in its low byte, and the number above that.
std::uint64_t pack_order(OrderKind kind, std::uint64_t number) {
  return number << 8 | static_cast<std::uint8_t>(kind);
}
OrderKind kind_in(std::uint64_t user_data) { return static_cast<OrderKind>(user_data & 0xff); }
std::uint64_t number_in(std::uint64_t user_data) { return user_data >> 8; }

bool stops_to_shoot(const Game& game, Entity soldier, const Order& order) {
  const Vec2 at = game.transforms[soldier].position;
  if (order.kind == OrderKind::attack) {
    return can_hit(game, soldier, order.target) && has_line_of_fire(game, at, order.target);
  }
  // A gun keeps a dead target while it reloads, so a soldier does not creep on between two kills.
  const Entity target = game.guns[soldier].target;
  return order.kind == OrderKind::attack_move && target &&
         (!game.transforms.contains(target) || has_line_of_fire(game, at, target));
}

// A soldier also stops short of a goal that is crowded or built on, which needs no warning.
bool is_walled_off(const Game& game, Vec2 from, Vec2 goal) {
  const surefoot::Filter walls = {layer::stops_soldiers};
  return game.terrain.is_open(cell_of(goal)) && !game.world.overlap_any(Circle{goal, 0}, walls) &&
         game.world.sweep_any(Circle{from, 0}, goal - from, walls);
}

}  // namespace

bool can_be_attacked(const Game& game, Entity target) {
  const Building* building = game.buildings.find(target);
  return building != nullptr ? building->kind == BuildingKind::barrel
                             : game.zombies.contains(target);
}

void give_order(Game& game, std::span<const Entity> squad, const Order& order, bool is_queued) {
  std::vector<surefoot::UnitId> units;
  for (const Entity entity : squad) {
    units.push_back(game.bodies[entity]);
    // The player's order ends a defence at once, even if it is queued.
    if (order.kind != OrderKind::defend && game.soldiers[entity].post) {
      cancel_orders(game, {&entity, 1});
    }
  }
  const surefoot::Order2 given = {.goal = order.goal,
                                  .target = game.bodies[order.target],
                                  .speed = soldier_speed,
                                  .user_data = pack_order(order.kind, ++game.orders_given)};
  if (is_queued) {
    game.world.queue_order(units, given);
  } else {
    game.world.give_order(units, given);
  }
}

void cancel_orders(Game& game, std::span<const Entity> squad) {
  for (const Entity entity : squad) {
    game.world.cancel_orders(game.bodies[entity]);
    game.soldiers[entity].post.reset();
  }
}

std::vector<HeldOrder> orders_of(const Game& game, Entity soldier) {
  const surefoot::UnitId unit = game.bodies[soldier];
  std::vector<surefoot::OrderInfo2> listed(*game.world.list_orders(unit));
  listed.resize(*game.world.list_orders(unit, listed));
  std::vector<HeldOrder> orders;
  for (const surefoot::OrderInfo2& info : listed) {
    Order order = {kind_in(info.user_data)};
    if (!info.target) {
      order.goal = info.goal;
    } else if (game.world.contains(info.target)) {
      order.target = kit::entity_of(*game.world.user_data(info.target));
    } else {
      continue;
    }
    orders.push_back({order, number_in(info.user_data), info.place});
  }
  return orders;
}

void drive_soldiers(Game& game) {
  for (auto [entity, soldier] : game.soldiers) {
    const std::vector<HeldOrder> orders = orders_of(game, entity);
    if (orders.empty()) continue;
    soldier.goal = orders.front().goal;
    const surefoot::UnitId unit = game.bodies[entity];
    game.world.pause_orders(unit, stops_to_shoot(game, entity, orders.front()));
    const Vec2 heading = game.world.unit(unit)->wanted_velocity;
    if (heading != Vec2{} && !game.guns[entity].target) {
      game.transforms[entity].facing = normalized(heading);
    }
  }
}

void handle_arrivals(Game& game) {
  for (const surefoot::Arrival& arrival : game.world.arrivals()) {
    const Entity entity = kit::entity_of(arrival.unit_data);
    Soldier& soldier = game.soldiers[entity];
    if (kind_in(arrival.order_data) == OrderKind::defend) {
      if (soldier.post == soldier.goal) soldier.post.reset();
    } else if (!arrival.reached && !arrival.target &&
               is_walled_off(game, game.transforms[entity].position, soldier.goal)) {
      game.events.push_back({GameEvent::Kind::no_path, soldier.goal});
    }
  }
}

}  // namespace zombeesh
