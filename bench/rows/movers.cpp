// A 2D mover's move: 1,000 circles that ignore each other roam a map of tiles for 600 ticks.
#include <surefoot/world2.hpp>

#include "common/errors.hpp"
#include "workloads/crowd.hpp"

namespace surefoot::bench {
namespace {

constexpr std::size_t mover_count = 1000;
constexpr int mover_ticks = 600;

// The arena is sized for this many units, but holds only the movers. On such a roomy map, the peer
// spends little time on pairs of movers that it then ignores.
constexpr std::size_t arena_units = 10'000;

CrowdRun play_our_movers(const Arena& arena) {
  World2 world;
  app::require(world.add(*make_tile_grid({arena.side, arena.side, arena.tiles})), "the map");
  CharacterDef2 def = {.size = {2 * crowd_radius, 2 * crowd_radius},
                       .shape = CharacterShape2::circle,
                       .layers = 0,
                       .mask = ~character_layer};
  std::vector<CharacterId> movers;
  for (const Vec2 start : arena.starts) {
    def.position = start;
    movers.push_back(app::require(world.add_character(def), "a mover"));
  }
  std::vector<CharacterInput2> inputs(movers.size());
  return play_crowd(arena, CrowdGoal::roam, mover_ticks, [&](auto wanted, auto positions) {
    for (std::size_t i = 0; i < movers.size(); ++i) inputs[i].velocity = wanted[i];
    app::require(world.move(movers, inputs, crowd_tick), "a move");
    for (std::size_t i = 0; i < movers.size(); ++i) positions[i] = world.state(movers[i])->position;
  });
}

Sample cost_of_a_mover(const CrowdRun& run) {
  return {run.ms_per_tick * 1e6 / mover_count,
          {{"tiles each", run.tiles_each, 0.02}, {"in wall %", run.in_wall, 1}}};
}

void compare_movers(Bench& bench) {
  const std::string name = "mover/tiles";
  if (!bench.wants(name)) return;
  Arena arena(arena_units);
  arena.starts.resize(mover_count);
  Contender box2d = {"Box2D"};
#if SUREFOOT_HAS_BOX2D
  box2d.run = [&] { return cost_of_a_mover(play_movers_with_box2d(arena, mover_ticks)); };
#endif
  bench.compare(
      {name, "ns a move", [&] { return cost_of_a_mover(play_our_movers(arena)); }, {box2d}});
}

const Row mover_moves("mover", compare_movers);

}  // namespace
}  // namespace surefoot::bench
