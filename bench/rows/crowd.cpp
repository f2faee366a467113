// A crowd's tick, its memory, its flow through a gate, and a flow field.
#include "workloads/crowd.hpp"

#include <algorithm>

#include <surefoot/flow_field.hpp>

#include "common/errors.hpp"
#include "common/random.hpp"

namespace surefoot::bench {
namespace {

constexpr int ten_seconds = 600;

// The engines' rules differ, so their crowds get only roughly as far.
constexpr double crowd_tolerance = 0.25;
constexpr double only_reported = 1;

struct Crowd {
  Crowd(const TileGridDef& map, std::span<const Vec2> starts) {
    walls = *world.add(*make_tile_grid(map));
    for (const Vec2 start : starts) units.push_back(*world.add_unit({start, crowd_radius}));
  }

  void tick(std::span<const Vec2> wanted, std::span<Vec2> positions,
            const Executor& executor = {}) {
    app::require(world.set_wanted_velocities(units, wanted, executor), "the crowd");
    app::require(world.step_crowd(crowd_tick, executor), "the crowd");
    app::require(world.unit_positions(units, positions, executor), "the crowd");
  }

  World2 world;
  BodyId walls;
  std::vector<UnitId> units;
};

CrowdRun play_ours(const Arena& arena, CrowdGoal goal, int ticks) {
  Crowd crowd({arena.side, arena.side, arena.tiles}, arena.starts);
  return play_crowd(arena, goal, ticks,
                    [&](auto wanted, auto positions) { crowd.tick(wanted, positions); });
}

Sample sample_of(const CrowdRun& run, double cost) {
  return {cost,
          {{"tiles each", run.tiles_each, crowd_tolerance},
           {"ms a tick at the end", run.last_ms_per_tick, only_reported},
           {"overlap %", run.overlap, only_reported},
           {"in wall %", run.in_wall, only_reported}}};
}

void compare_ticks(Bench& bench, const std::string& kind, CrowdGoal goal) {
  const auto per_tick = [](const CrowdRun& run) { return sample_of(run, run.ms_per_tick); };
  if (const std::string name = "crowd/" + kind + " 10000"; bench.wants(name)) {
    const Arena arena(10'000);
    Contender box2d = {"Box2D"};
#if SUREFOOT_HAS_BOX2D
    box2d.run = [&] { return per_tick(play_crowd_with_box2d(arena, goal, ten_seconds)); };
#endif
    bench.compare({name,
                   "ms a tick",
                   [&] { return per_tick(play_ours(arena, goal, ten_seconds)); },
                   {box2d}});
  }
  if (const std::string name = "crowd-minute/siege 10000";
      goal == CrowdGoal::siege && bench.wants(name)) {
    bench.compare({name,
                   "ms a tick",
                   [&] { return per_tick(play_ours(Arena(10'000), goal, 6 * ten_seconds)); },
                   {}});
  }
}

void compare_sizes(Bench& bench, const std::string& kind, CrowdGoal goal) {
  const auto per_unit = [goal](std::size_t units) {
    return [goal, units] {
      const CrowdRun run = play_ours(Arena(units), goal, ten_seconds);
      Sample sample = sample_of(run, run.ms_per_tick * 1e6 / static_cast<double>(units));
      // In a larger siege, fewer have come to a stop.
      sample.work[0].tolerance = only_reported;
      return sample;
    };
  };
  for (const std::size_t units : {100'000, 1'000'000}) {
    const std::string name = "crowd-size/" + kind + " " + std::to_string(units) + " units";
    if (!bench.wants(name)) continue;
    bench.compare({name,
                   "ns a unit",
                   per_unit(units),
                   {{"ours at 10000", per_unit(10'000)}},
                   units > 100'000});
  }
}

void compare_threads(Bench& bench, const std::string& kind, CrowdGoal goal) {
  const std::string name = "threads-crowd/" + kind + " 10000";
  if (!bench.wants(name)) return;
  const Arena arena(10'000);
  const auto on = [&](unsigned threads) {
    return [&, threads]() -> Sample {
      const ThreadPool pool(threads);
      const Executor executor = pool;
      Crowd crowd({arena.side, arena.side, arena.tiles}, arena.starts);
      const CrowdRun run = play_crowd(
          arena, goal, ten_seconds,
          [&](auto wanted, auto positions) { crowd.tick(wanted, positions, executor); },
          wall_seconds);
      return {run.ms_per_tick, {{"tiles each", run.tiles_each, 0}}};
    };
  };
  bench.compare({name, "ms a tick, wall time", on(2), {{"ours on one thread", on(1)}}});
}

// The heap memory for each of 100,000 units, after some steps.
Sample measure_unit_memory() {
  const Arena arena(100'000);
  Crowd crowd({arena.side, arena.side, arena.tiles}, {});
  const double before = heap_bytes();
  for (const Vec2 start : arena.starts) crowd.world.add_unit({start, crowd_radius, {1, 0}});
  for (int tick = 0; tick < 10; ++tick) crowd.world.step_crowd(crowd_tick);
  const auto units = static_cast<double>(crowd.world.unit_count());
  return {(heap_bytes() - before) / units, {{"units", units, 0}}};
}

// 2,000 units, led by a flow field through a gap of four tiles in a wall.
Sample pass_gate() {
  constexpr std::uint32_t columns = 160, rows = 60, wall = 50;
  std::vector<Tile> tiles(std::size_t{columns} * rows);
  for (std::uint32_t row = 0; row < rows; ++row) {
    if (row < 28 || row >= 32) tiles[row * columns + wall] = tile::solid;
  }
  std::vector<Vec2> positions, goals;
  for (int column = 0; column < 40; ++column) {
    for (int row = 0; row < 50; ++row) positions.push_back({column + 8.5, row + 5.5});
  }
  for (std::uint32_t row = 0; row < rows; ++row) goals.push_back({columns - 0.5, row + 0.5});
  Crowd crowd({columns, rows, tiles}, positions);
  FlowField field = *make_flow_field(crowd.world, {{{0, 0}, {columns, rows}}});
  field.set_goals(goals);
  field.update(crowd.world);
  std::vector<Vec2> wanted(positions.size());
  double passed = 0, seconds = 0;
  for (int tick = 1; passed < 2000 && tick <= 60 * ten_seconds; ++tick) {
    field.velocities(positions, crowd_speed, wanted);
    crowd.tick(wanted, positions);
    passed = static_cast<double>(
        std::count_if(positions.begin(), positions.end(), [](Vec2 at) { return at.x > wall + 1; }));
    seconds = tick * crowd_tick;
  }
  return {seconds, {{"passed", passed, 0}, {"a second", passed / seconds, 0}}};
}

// A flow field over 512 x 512 tiles: built from nothing, or updated as 3 x 3 buildings come and go.
Sample time_field(bool repairs) {
  constexpr int buildings = 100;
  const Arena arena(104'100);
  Crowd crowd({arena.side, arena.side, arena.tiles}, {});
  const double side = arena.side;
  double start = thread_seconds();
  FlowField field = *make_flow_field(crowd.world, {{{0, 0}, {side, side}}});
  field.set_goal({side / 2, side / 2});
  field.update(crowd.world);
  if (repairs) start = thread_seconds();
  app::Random random(3);
  for (int i = 0; repairs && i < buildings; ++i) {
    const Vec2 corner = {1.0 * random.whole(1, 508), 1.0 * random.whole(1, 508)};
    const BodyId building = *crowd.world.add(Box2::from_corner(corner, {3, 3}));
    field.update(crowd.world);
    crowd.world.remove(building);
    field.update(crowd.world);
  }
  const double ms = (thread_seconds() - start) * 1e3 / (repairs ? 2 * buildings : 1);
  const auto reached = std::count_if(arena.starts.begin(), arena.starts.end(),
                                     [&](Vec2 at) { return field.distance(at).has_value(); });
  return {ms,
          {{"cells", side * side, 0},
           {"share reached",
            static_cast<double>(reached) / static_cast<double>(arena.starts.size()), 0}}};
}

// What 10,000 units that roam an open field have to deal with.
enum class Upset : std::uint8_t { none, fast_unit, knocks, building };

Sample time_upset(Upset upset) {
  World2 world;
  std::vector<UnitId> units;
  for (int i = 0; i < 10'000; ++i) {
    const int column = i % 100, row = i / 100;
    const Vec2 heading = rotation(37.0 * i) * Vec2{1, 0};
    units.push_back(*world.add_unit({{column * 1.5, row * 1.5}, crowd_radius, heading * 3}));
  }
  if (upset == Upset::fast_unit) world.add_unit({{-50, -50}, crowd_radius, {-100, 0}});
  world.step_crowd(crowd_tick);
  const Vec2 ell[] = {{60, 60}, {100, 60}, {100, 76}, {76, 76}, {76, 100}, {60, 100}};
  if (upset == Upset::building) world.add(*make_polygon(ell));
  const int ticks = upset == Upset::building ? 1 : 60;
  app::Random random(4);
  const double start = thread_seconds();
  for (int tick = 0; tick < ticks; ++tick) {
    for (int i = 0; upset == Upset::knocks && i < 10; ++i) {
      world.knock_back(units[random.next() % units.size()], rotation(36.0 * i) * Vec2{12, 0});
    }
    app::require(world.step_crowd(crowd_tick), "the crowd");
  }
  return {(thread_seconds() - start) * 1e3 / ticks,
          {{"units", static_cast<double>(world.unit_count()), 0.001}}};
}

void compare_upsets(Bench& bench) {
  const std::pair<std::string, Upset> upsets[] = {{"one fast unit", Upset::fast_unit},
                                                  {"ten knocks a tick", Upset::knocks},
                                                  {"concave building", Upset::building}};
  for (const auto& upset : upsets) {
    const std::string name = "crowd-upset/" + upset.first;
    if (!bench.wants(name)) continue;
    bench.compare({name,
                   "ms a tick",
                   [&] { return time_upset(upset.second); },
                   {{"ours without it", [] { return time_upset(Upset::none); }}}});
  }
}

void compare_crowds(Bench& bench) {
  for (const auto compare : {compare_ticks, compare_sizes, compare_threads}) {
    compare(bench, "roam", CrowdGoal::roam);
    compare(bench, "siege", CrowdGoal::siege);
  }
  compare_upsets(bench);
  if (const std::string name = "crowd-gate/2000 units"; bench.wants(name)) {
    bench.compare({name, "game seconds", pass_gate, {}});
  }
  if (const std::string name = "crowd-memory/100000 units"; heap_bytes() > 0 && bench.wants(name)) {
    bench.compare({name, "bytes a unit", measure_unit_memory, {}});
  }
  for (const bool repairs : {false, true}) {
    const std::string name = repairs ? "flow-field/repair 512x512" : "flow-field/build 512x512";
    if (bench.wants(name)) bench.compare({name, "ms", [&] { return time_field(repairs); }, {}});
  }
}

const Row crowds("crowd", compare_crowds);

}  // namespace
}  // namespace surefoot::bench
