// A horde, spread over a map of 512 x 512 tiles, follows a target that runs across it.
#include <algorithm>

#include <surefoot/flow_field.hpp>

#include "common/errors.hpp"
#include "common/random.hpp"
#include "workloads/crowd.hpp"

namespace surefoot::bench {
namespace {

constexpr int chase_side = 512, chase_ticks = 1200;
constexpr double quarry_speed = 6;

using Tiles = std::vector<Tile>;

// Scattered blocks.
Tiles open_map() { return Arena(104'100).tiles; }

// Rooms of 15 x 15 tiles, with a door of two tiles in each wall.
Tiles map_of_rooms() {
  constexpr int room = 16;
  Tiles tiles(std::size_t{chase_side} * chase_side);
  app::Random random(1);
  for (int line = 0; line < chase_side; line += room) {
    for (int first = 0; first < chase_side; first += room) {
      const int across = random.whole(1, room - 2), down = random.whole(1, room - 2);
      for (int i = 0; i < room; ++i) {
        if (i != across && i != across + 1) tiles[line * chase_side + first + i] = tile::solid;
        if (i != down && i != down + 1) tiles[(first + i) * chase_side + line] = tile::solid;
      }
    }
  }
  return tiles;
}

// Corridors of one tile, with one way between any two places.
Tiles maze_map() {
  Tiles tiles(std::size_t{chase_side} * chase_side, tile::solid);
  app::Random random(1);
  std::vector<int> path = {chase_side + 1};
  tiles[path[0]] = tile::empty;
  while (!path.empty()) {
    std::vector<int> steps;
    for (const int step : {1, -1, chase_side, -chase_side}) {
      const int wall = path.back() + step, column = wall % chase_side, row = wall / chase_side;
      if (std::min(column, row) > 0 && std::max(column, row) < chase_side - 2 &&
          tiles[wall + step] == tile::solid) {
        steps.push_back(step);
      }
    }
    if (steps.empty()) {
      path.pop_back();
      continue;
    }
    const int step = steps[random.next() % steps.size()];
    tiles[path.back() + step] = tiles[path.back() + 2 * step] = tile::empty;
    path.push_back(path.back() + 2 * step);
  }
  return tiles;
}

// The seconds that one tick's step takes: with orders, and in a twin world that is handed the
// wanted velocities which they set.
struct TickTimes {
  double with_orders = unlimited, bare = unlimited;
};

void time_step(World2& world, double& least) {
  const double start = thread_seconds();
  app::require(world.step_crowd(crowd_tick), "the chase");
  least = std::min(least, thread_seconds() - start);
}

// Lowers each of `ticks` to what it took. Returns how much nearer the chasers have come on foot to
// where the target ends, as a share of a free walk.
double play_chase(const Tiles& tiles, std::size_t count, std::span<TickTimes> ticks) {
  World2 world;
  world.add(*make_tile_grid({chase_side, chase_side, tiles}));
  FlowField field = *make_flow_field(world, {{{}, {chase_side, chase_side}}});
  field.set_goal({chase_side - 2.5, chase_side - 2.5});
  field.update(world);
  Vec2 quarry = {chase_side / 2.0 + 1.5, chase_side / 2.0 + 1.5};
  const BodyId target = *world.add(Circle{{}, crowd_radius}, {.pose = {quarry}, .trigger = true});
  app::Random random(2);
  std::vector<Vec2> starts;
  std::vector<UnitId> units;
  while (units.size() < count) {
    const Vec2 at = {random.whole(1, chase_side - 2) + 0.5, random.whole(1, chase_side - 2) + 0.5};
    if (!field.distance(at)) continue;
    starts.push_back(at);
    units.push_back(*world.add_unit({at, crowd_radius}));
  }
  Snapshot2 before_orders;
  world.save(before_orders);
  World2 twin;
  app::require(twin.restore(before_orders), "the chase");
  app::require(world.give_order(units, {.target = target, .speed = crowd_speed}), "the chase");
  for (TickTimes& least : ticks) {
    quarry += field.direction(quarry) * (quarry_speed * crowd_tick);
    world.move_body(target, {quarry}, crowd_tick);
    time_step(world, least.with_orders);
    for (const UnitId unit : units)
      twin.set_wanted_velocity(unit, world.unit(unit)->wanted_velocity);
    time_step(twin, least.bare);
  }
  field.set_goal(quarry);
  field.update(world);
  double gained = 0;
  for (std::size_t i = 0; i < count; ++i) {
    gained +=
        field.distance(starts[i]).value() - field.distance(*world.unit_position(units[i])).value();
  }
  return gained / static_cast<double>(count) / (crowd_speed * crowd_tick * chase_ticks);
}

// Every play does the same work in the same tick, so the least of three leaves out interruptions.
Sample time_chase(const Tiles& tiles, std::size_t count) {
  std::vector<TickTimes> ticks(chase_ticks);
  double gained = 0;
  for (int play = 0; play < 3; ++play) gained = play_chase(tiles, count, ticks);
  double worst = 0, mean = 0, worst_step = 0;
  for (const TickTimes& tick : ticks) {
    worst = std::max(worst, tick.with_orders - tick.bare);
    mean += (tick.with_orders - tick.bare) / chase_ticks;
    worst_step = std::max(worst_step, tick.with_orders);
  }
  return {worst * 1e3,
          {{"ms added on average", mean * 1e3, 1},
           {"share of a free walk", gained, 0},
           {"ms in the worst whole step", worst_step * 1e3, 1}}};
}

void compare_chases(Bench& bench) {
  const std::pair<std::string, Tiles (*)()> maps[] = {
      {"open", open_map}, {"rooms", map_of_rooms}, {"maze", maze_map}};
  for (const auto& map : maps) {
    for (const std::size_t count : {10, 1000, 5000}) {
      const std::string name = "chase/" + map.first + " 512x512 " + std::to_string(count);
      if (!bench.wants(name)) continue;
      bench.compare({name,
                     "ms that orders add to the worst tick",
                     [&] { return time_chase(map.second(), count); },
                     {}});
    }
  }
}

const Row chases("chase", compare_chases);

}  // namespace
}  // namespace surefoot::bench
