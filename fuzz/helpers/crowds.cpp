#include <array>

#include <surefoot/flow_field.hpp>

#include "helpers/twins.hpp"

namespace surefoot::fuzz {
namespace {

UnitDef any_unit(Choices& choices) {
  return {choices.vec<2>(), choices.amount(0.4),
          choices.vec<2>(), static_cast<std::uint8_t>(choices.below(3)),
          choices.rarely(), choices.layers(),
          choices.layers()};
}

void add_units(Twins<2>& twins, Choices& choices) {
  UnitDef def = any_unit(choices);
  const std::uint32_t count = choices.rarely() ? choices.below(40) : 1;
  const Vec2 apart = count > 1 ? choices.vec<2>() / 8 : Vec2{};
  for (std::uint32_t i = 0; i < count && twins.first.unit_count() < 80; ++i) {
    twins.change([&](World2& world) { return world.add_unit(def); });
    def.position += apart;
  }
}

void steer_units(Twins<2>& twins, Choices& choices) {
  const std::vector<Vec2> velocities = choices.points<2>();
  std::vector<UnitId> units(velocities.size() + (choices.rarely() ? 1 : 0));
  for (UnitId& unit : units) unit = twins.handle(choices);
  twins.change([&](World2& world) { return world.set_wanted_velocities(units, velocities); });
  std::vector<Vec2> read(velocities.size());
  twins.first.unit_positions(units, read);
  twins.first.unit_velocities(units, read);
}

void order_units(Twins<2>& twins, Choices& choices) {
  std::vector<UnitId> units(1 + choices.below(4));
  for (UnitId& unit : units) unit = twins.handle(choices);
  const Order2 order = {choices.vec<2>(), choices.rarely() ? twins.handle(choices) : BodyId{},
                        choices.amount(8), choices.amount(0)};
  const std::uint32_t kind = choices.below(8);
  twins.change([&](World2& world) {
    if (kind < 3) return world.give_order(units, order);
    if (kind < 5) return world.queue_order(units, order);
    return kind == 5 ? world.cancel_orders(units) : world.pause_orders(units, kind == 6);
  });
  std::array<OrderInfo2, 2> list = {};
  if (!twins.first.list_orders(units[0], list)) return;
  expect(is_finite(list[0].place), "a unit's place is not finite");
}

void edit_tile(Twins<2>& twins, BodyId body, Choices& choices) {
  const auto index = [&] { return static_cast<std::int32_t>(choices.below(8)) - 1; };
  const Found<Cell> found = twins.first.cell_at(body, choices.vec<2>());
  const Cell cell = found ? *found : Cell{index(), index()};
  const auto wanted = static_cast<Tile>(choices.below(11));
  twins.change([&](World2& world) {
    const Status status = world.set_tile(body, cell, wanted);
    expect(!status || *world.tile(body, cell) == wanted, "a tile that was set is not there");
    return status;
  });
}

void query_field(FlowField& field, const World2& world, Choices& choices) {
  const Vec2 from = choices.vec<2>(), to = choices.vec<2>();
  expect(length(field.direction(from)) < 1.001, "a direction is not of length 1 or 0");
  expect(std::isfinite(field.distance(from).value_or(0)), "a distance is not finite");
  std::array<Vec2, 4> waypoints = {};
  field.find_path(world, from, to, waypoints);
  for (const Vec2 point : waypoints) expect(is_finite(point), "a waypoint is not finite");
}

}  // namespace

void change_crowd(Twins<2>& twins, Choices& choices) {
  const std::uint32_t kind = choices.below(9);
  if (kind < 2) return add_units(twins, choices);
  if (kind == 2) return (choices.flag() ? order_units : steer_units)(twins, choices);
  if (kind < 5) {
    const double dt = choices.amount(0.05);
    return twins.change([&](World2& world) { return world.step_crowd(dt); });
  }
  const UnitId id = twins.handle(choices);
  if (kind == 5) return edit_tile(twins, id, choices);
  const UnitDef def = any_unit(choices);
  if (kind == 8) {
    twins.change([&](World2& world) { return world.knock_back(id, def.wanted_velocity); });
    twins.change([&](World2& world) { return world.set_passes_through(id, def.layers); });
  }
  twins.change([&](World2& world) {
    return kind == 6   ? world.set_unit(id, def)
           : kind == 7 ? world.set_wanted_velocity(id, def.wanted_velocity)
                       : world.set_holding(id, def.holding);
  });
}

// An incrementally updated field must equal one that is built from scratch.
void try_flow_field(Twins<2>& twins, Choices& choices) {
  const Vec2 corner = choices.vec<2>();
  const FlowFieldDef def = {{corner, corner + choices.sizes<2>(6)},
                            choices.amount(1),
                            choices.amount(0.4),
                            choices.layers()};
  const Vec2 cells = (def.region.max - def.region.min) / def.cell_size;
  const double count = (std::abs(cells.x) + 1) * (std::abs(cells.y) + 1);
  if (count > 1000 && count < 8.0 * max_flow_cells) return;  // Valid, but slow.
  Result<FlowField> updated = make_flow_field(twins.first, def);
  if (!updated) return;

  const std::vector<Vec2> goals = choices.points<2>();
  const double reach = choices.amount(0.5);
  const Box2 mud = choices.box<2>(), wall = choices.box<2>();
  const std::uint32_t cost = choices.below(256);
  updated->set_goals(goals, reach);
  updated->update(twins.first);
  updated->set_cost(mud, cost);
  const BodyId gone = twins.handle(choices);
  if (choices.flag()) twins.change([&](World2& world) { return world.remove(gone); });
  if (choices.flag()) twins.change([&](World2& world) { return world.add(wall); });
  if (choices.flag()) edit_tile(twins, twins.handle(choices), choices);
  updated->update(twins.first);

  FlowField fresh = *make_flow_field(twins.second, def);
  fresh.set_goals(goals, reach);
  fresh.set_cost(mud, cost);
  fresh.update(twins.second);
  for (int i = 0; i < 16; ++i) {
    const Vec2 point = corner + Vec2{0.3 * i, 1.3 * (i % 4)} * def.cell_size;
    expect(updated->distance(point) == fresh.distance(point) &&
               updated->direction(point) == fresh.direction(point),
           "an updated field differs from a new one");
  }
  query_field(*updated, twins.first, choices);
}

}  // namespace surefoot::fuzz
