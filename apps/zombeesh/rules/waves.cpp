// When zombies come, how many, and from where.
#include <algorithm>

#include "zombeesh/rules/systems.hpp"

namespace zombeesh {
namespace {

int lair_count(const Game& game) { return static_cast<int>(game.terrain.lairs.size()); }

int fronts_of(const Game& game, int wave) {
  return (wave_specs[wave - 1].fronts * lair_count(game) + 3) / 4;
}

// A wave comes from consecutive lairs. Returns a lair's index among those, which is `fronts_of` or
// more if it takes no part. It depends only on the seed, so the player can be warned early.
int front_number(const Game& game, int wave, int lair) {
  surefoot::app::Random dice(game.progress.seed * 31 + static_cast<std::uint64_t>(wave));
  return (lair + dice.whole(0, lair_count(game) - 1)) % lair_count(game);
}

ZombieKind roll_kind(Game& game) {
  const WaveSpec& wave = wave_specs[std::max(game.progress.wave, 1) - 1];
  const int roll = game.random.whole(0, 999);
  if (roll < wave.brutes) return ZombieKind::brute;
  return roll < wave.brutes + wave.runners ? ZombieKind::runner : ZombieKind::walker;
}

// On a small map a lair's spawn area may reach behind the player's walls, where nothing may spawn.
bool is_near_buildings(const Game& game, Vec2 at) {
  return static_cast<bool>(game.world.overlap_any(Circle{at, 8}, {layer::buildings}));
}

}  // namespace

bool comes_from(const Game& game, int wave, int lair) {
  return wave >= 1 && wave <= wave_count && front_number(game, wave, lair) < fronts_of(game, wave);
}

int zombies_left(const Game& game) {
  int left = static_cast<int>(game.zombies.size());
  for (const auto lair : game.lairs) left += lair.second.unspawned;
  return left;
}

void listen_for_waves(Game& game) {
  game.messages.on<WaveBegan>([&game](Entity entity, WaveBegan began) {
    Lair& lair = game.lairs[entity];
    if (!comes_from(game, began.wave, lair.number)) return;
    // Rounded so that the shares add up to the whole.
    const int front = front_number(game, began.wave, lair.number);
    lair.unspawned += (wave_specs[began.wave - 1].zombies + front) / fronts_of(game, began.wave);
  });
}

void begin_wave(Game& game) {
  game.progress.next_wave_at = game.progress.now + between_waves;
  game.messages.broadcast(WaveBegan{++game.progress.wave});
  game.events.push_back({GameEvent::Kind::wave_began});
  drop_crates(game);
}

void release_zombies(Game& game) {
  for (auto [entity, lair] : game.lairs) {
    // Zombies spawn only where there is room, so a large wave takes a minute to come out.
    const std::size_t width = std::min(min_spawn_cells + lair.unspawned, lair.cells.size());
    for (int tries = 1 + std::min(lair.unspawned / 150, 24); tries > 0 && lair.unspawned > 0;
         --tries) {
      const std::size_t spot = game.random.next() % width;
      const Vec2 at = center_of(lair.cells[spot]) +
                      Vec2{game.random.between(-0.5, 0.5), game.random.between(-0.5, 0.5)};
      if (game.world.overlap_any(Circle{at, spec(ZombieKind::walker).radius})) continue;
      if (spot >= min_spawn_cells && is_near_buildings(game, at)) continue;
      spawn_zombie(game, roll_kind(game), at);
      game.events.push_back({GameEvent::Kind::zombie_spawned, at});
      --lair.unspawned;
    }
  }
}

}  // namespace zombeesh
