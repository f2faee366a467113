// Zombeesh's whole tick, with 20,000 zombies and 200 shooters, beside the crowd alone.
#include "workloads/crowd.hpp"
#include "zombeesh/rules/commands.hpp"
#include "zombeesh/rules/systems.hpp"

namespace surefoot::bench {
namespace {

using zombeesh::BuildingKind;
using zombeesh::Game;

constexpr std::size_t horde = 20'000;
constexpr int siege_ticks = 600;
// From the middle to the barrier, in cells.
constexpr int fort = 20;

// The crowd rows' arena, with its middle cleared for a square fort.
zombeesh::Terrain fort_terrain(const Arena& arena) {
  const int side = static_cast<int>(arena.side), middle = side / 2;
  zombeesh::Terrain terrain = {
      {side, side, zombeesh::Ground::open}, {middle - 2, middle - 2}, {{1, 1}}, {}};
  for (int i = 0; i < side * side; ++i) {
    const Cell cell = {i % side, i / side};
    const bool in_fort =
        std::max(std::abs(cell.column - middle), std::abs(cell.row - middle)) <= fort;
    if (arena.tiles[i] != tile::empty && !in_fort && cell != terrain.lairs[0])
      terrain.ground[cell] = zombeesh::Ground::rock;
  }
  return terrain;
}

// Each side has 18 towers, 5 mortars and 27 soldiers. They cannot be killed, so all 200 keep
// shooting.
void build_fort(Game& game, BuildingKind barrier) {
  const Vec2 home = base_center(game.terrain);
  zombeesh::spawn_building(game, BuildingKind::base, game.terrain.base);
  for (const Vec2 out : {Vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
    const auto at = [&](double depth, double along) {
      return home + out * depth + Vec2{-out.y, out.x} * along;
    };
    const auto build = [&](BuildingKind kind, Vec2 middle) {
      zombeesh::spawn_building(game, kind,
                               game.build_grid.snap(middle, {spec(kind).size, spec(kind).size}));
    };
    for (int i = 0; i < 2 * fort - 1; ++i) build(barrier, at(fort - 0.5, i - fort + 0.5));
    for (int i = 0; i < 18; ++i) build(BuildingKind::tower, at(fort - 2, 2 * i - 18));
    for (int i = 0; i < 5; ++i) build(BuildingKind::mortar, at(fort - 6, 4 * i - 8));
    for (int i = 0; i < 27; ++i) {
      zombeesh::spawn_soldier(
          game, i % 3 == 0 ? zombeesh::SoldierKind::grenadier : zombeesh::SoldierKind::rifleman,
          at(fort - 3.5, i - 13));
    }
  }
  for (const auto [entity, health] : game.healths) health = {1'000'000};
}

class Siege {
 public:
  Siege(const Arena& arena, BuildingKind barrier)
      : game(fort_terrain(arena), {.wave = zombeesh::wave_count, .next_wave_at = 0}) {
    build_fort(game, barrier);
    fill_up();
  }

  // The dead are replaced at once, anywhere outside the fort where there is room.
  void fill_up() {
    const Vec2 home = base_center(game.terrain);
    while (game.zombies.size() < horde) {
      const Vec2 offset = {game.random.between(-home.x, home.x),
                           game.random.between(-home.y, home.y)};
      if (std::max(std::abs(offset.x), std::abs(offset.y)) < fort) continue;
      if (game.world.overlap_any(Circle{home + offset, 0.4})) continue;
      const int roll = game.random.whole(0, 99);
      using enum zombeesh::ZombieKind;
      zombeesh::spawn_zombie(game, roll < 2 ? brute : roll < 17 ? runner : walker, home + offset);
    }
  }

  Game game;
};

Sample units_sample(double seconds, std::size_t units) {
  return {seconds * 1e3 / siege_ticks, {{"zombies", static_cast<double>(units), 0}}};
}

Sample play_whole_ticks(const Arena& arena, BuildingKind barrier) {
  Siege siege(arena, barrier);
  const double start = thread_seconds();
  for (int n = 0; n < siege_ticks; ++n) {
    tick(siege.game);
    siege.fill_up();
  }
  Sample sample = units_sample(thread_seconds() - start, siege.game.zombies.size());
  sample.work.push_back({"shooters", static_cast<double>(siege.game.guns.size()), 1});
  sample.work.push_back({"kills", static_cast<double>(siege.game.progress.kills), 1});
  return sample;
}

// The same zombies at the same fort. Only setting velocities, stepping and reading is timed.
Sample play_bare_ticks(const Arena& arena, BuildingKind barrier) {
  Siege siege(arena, barrier);
  Game& game = siege.game;
  game.breach_route.update(game.world);
  std::vector<UnitId> units;
  for (const auto zombie : game.zombies) units.push_back(game.bodies[zombie.first]);
  std::vector<Vec2> positions(units.size()), wanted(units.size());
  game.world.unit_positions(units, positions);
  double seconds = 0;
  for (int n = 0; n < siege_ticks; ++n) {
    game.breach_route.velocities(positions, spec(zombeesh::ZombieKind::walker).speed, wanted);
    const double start = thread_seconds();
    game.world.set_wanted_velocities(units, wanted);
    game.world.step_crowd(zombeesh::tick_seconds);
    game.world.unit_positions(units, positions);
    seconds += thread_seconds() - start;
  }
  Sample sample = units_sample(seconds, units.size());
  sample.work.insert(sample.work.end(), {{"shooters", 0, 1}, {"kills", 0, 1}});
  return sample;
}

void compare_zombeesh(Bench& bench) {
  for (const BuildingKind barrier : {BuildingKind::fence, BuildingKind::wall}) {
    const std::string name =
        barrier == BuildingKind::fence ? "zombeesh/fence 20000" : "zombeesh/wall 20000";
    if (!bench.wants(name)) continue;
    const Arena arena(horde);
    bench.compare({name,
                   "ms a tick",
                   [&] { return play_whole_ticks(arena, barrier); },
                   {{"bare crowd", [&] { return play_bare_ticks(arena, barrier); }}}});
  }
}

const Row zombeesh_row("zombeesh", compare_zombeesh);

}  // namespace
}  // namespace surefoot::bench
