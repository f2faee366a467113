// A crowd that a flow field leads, while walls go up and units come and go.
#include <array>

#include "same_bits/scenes.hpp"

namespace surefoot::same_bits {
namespace {

constexpr std::uint32_t horde_side = 80;
constexpr std::size_t horde_size = 2500;

UnitDef any_unit(Dice& dice) {
  return {.position = dice.point<2>(1, horde_side - 1),
          .radius = dice.one_in(100) ? 1.5 : dice.between(0.25, 0.5),
          .priority = static_cast<std::uint8_t>(dice.below(3)),
          .holding = dice.one_in(40)};
}

Shape2 make_blocks(Dice& dice) {
  std::array<Tile, std::size_t{horde_side} * horde_side> tiles = {};
  for (Tile& cell : tiles) cell = dice.one_in(16) ? tile::solid : tile::empty;
  return make_tile_grid({horde_side, horde_side, tiles}).value();
}

void ask_about_units(const World2& world, Dice& dice, Record& record) {
  const Circle blast = {dice.point<2>(0, horde_side), 2};
  std::array<Hit2, 16> hits;
  const std::size_t count = world.overlap_all(blast, hits).value();
  const Vec2 aim = dice.point<2>(-8, 8);
  record(count, filled(hits, count), world.cast_ray({blast.center, aim}), world.sweep(blast, aim),
         world.nearest(Circle{blast.center, 0}));
}

// Each order takes a few units from the flow field.
void order_squad(World2& world, std::span<const UnitId> units, int tick, Dice& dice) {
  const int first = 1 + dice.below(horde_size - 41);
  const auto squad = units.subspan(first, 1 + dice.below(40));
  const Order2 order = {dice.point<2>(0, horde_side), tick % 3 == 0 ? units[0] : BodyId{}, 12};
  must(tick % 2 == 0 ? world.give_order(squad, order) : world.queue_order(squad, order));
}

}  // namespace

void horde(Director& director) {
  Dice setting(6);
  World2 world;
  const BodyId map = world.add(make_blocks(setting)).value();
  for (int i = 0; i < 12; ++i) {
    const Pose2 pose = {setting.point<2>(0, horde_side), setting.turn<2>()};
    world.add(any_convex<2>(setting).scaled({4, 4}), {.pose = pose}).value();
  }
  for (std::size_t i = 0; i < horde_size; ++i) world.add_unit(any_unit(setting)).value();
  FlowField field = make_flow_field(world, {{{0, 0}, {horde_side, horde_side}}}).value();
  must(field.set_cost({{20, 10}, {30, 60}}, 4));

  std::array<UnitId, horde_size> units;
  std::array<Vec2, horde_size> positions, velocities;
  std::size_t waypoint_count = 0;
  director.play(world, 64, [&](int tick) {
    Dice dice(7, tick);
    if (tick % 16 == 0) must(field.set_goal(dice.point<2>(30, 50), 2));
    must(world.set_tile(map, {dice.below(horde_side), dice.below(horde_side)}, tick % 2));
    field.update(world);
    world.list_units(units);
    must(world.remove(units[dice.below(horde_size)]));
    world.add_unit(any_unit(dice)).value();
    world.list_units(units);
    must(world.set_holding(units[tick], tick % 2 == 0));

    must(world.unit_positions(units, positions));
    must(field.velocities(positions, 5, velocities, director.executor));
    must(world.set_wanted_velocities(units, velocities));
    if (tick % 5 == 0) order_squad(world, units, tick, dice);
    must(world.step_crowd(tick % 8 == 0 ? 0.1 : tick_seconds, director.executor));
    must(world.unit_velocities(units, velocities));
    director.record(positions, velocities, world.unit(units[tick]),
                    field.distance(positions[tick]));

    ask_about_units(world, dice, director.record);
    if (tick % 8 != 0) return;
    std::array<Vec2, 32> way;
    const std::size_t count =
        field.find_path(world, positions[0], positions[tick + 1], way).value();
    director.record(count, filled(way, count));
    waypoint_count += count;
  });
  expect(waypoint_count > 8, "the horde finds no ways");
}

}  // namespace surefoot::same_bits
