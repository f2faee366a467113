// The whole of a game. Start reading at `tick`, in game.cpp.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include <surefoot/flow_field.hpp>
#include <surefoot/kit/bodies.hpp>
#include <surefoot/kit/placement.hpp>

#include "common/random.hpp"
#include "zombeesh/rules/components.hpp"
#include "zombeesh/rules/density_grid.hpp"

namespace zombeesh {

using surefoot::Circle;
using surefoot::FlowField;
using surefoot::World2;

enum class Outcome : std::uint8_t { playing, victory, defeat };

/// The numbers that belong to no entity.
struct Progress {
  std::uint64_t seed = 1;
  Difficulty difficulty = Difficulty::normal;
  Tick now = 0;
  Outcome outcome = Outcome::playing;
  /// How many waves have begun.
  int wave = 0;
  Tick next_wave_at = first_wave_at;
  int scrap = starting_scrap;
  int upgrades = 0;
  int kills = 0, soldiers_lost = 0, buildings_lost = 0;
};

/// An event for the UI to show. The rules never read these.
struct GameEvent {
  enum class Kind : std::uint8_t {
    shot,      ///< `toward` is its direction, and `size` a shell's blast radius.
    ricochet,  ///< `toward` is the bullet's last step, as for a wound.
    wound,
    blast,        ///< `size` is its radius.
    zombie_died,  ///< `size` is its radius.
    soldier_died,
    bitten,         ///< A soldier or a building is bitten.
    building_fell,  ///< `size` is its side, and `building` its kind.
    crate_taken,    ///< `size` is its scrap.
    no_path,        ///< A soldier has stopped, as walls keep it from `at`.
    wave_began,
    zombie_spawned,
  };

  Kind kind;
  Vec2 at = {};
  Vec2 toward = {};
  double size = 0;
  BuildingKind building = BuildingKind::base;
};

/// Plain data, which the functions of systems.hpp change and anyone may read.
struct Game {
  /// Creates no entities; see `new_game`.
  Game(Terrain ground, const Progress& start);

  // The state that a save holds.
  const Terrain terrain;
  Progress progress;
  surefoot::app::Random random;
  kit::Entities entities;
  kit::Components<Transform> transforms{entities};
  kit::Components<Health> healths{entities};
  kit::Components<Zombie> zombies{entities};
  kit::Components<Soldier> soldiers{entities};
  kit::Components<Building> buildings{entities};
  kit::Components<Gun> guns{entities};
  kit::Components<Bullet> bullets{entities};
  kit::Components<Shell> shells{entities};
  kit::Components<Crate> crates{entities};
  kit::Components<Lair> lairs{entities};
  Messages messages{entities};

  // State derived from the above, but for the soldiers' orders, which only the world holds.
  World2 world;
  std::uint64_t orders_given = 0;
  kit::Bodies<World2> bodies{entities, world};
  /// A gate has both a body and a trigger, so triggers have a store of their own.
  kit::Bodies<World2> triggers{entities, world};
  const kit::BuildGrid build_grid;
  /// Walking distances from the base, ignoring buildings.
  const DistanceMap base_distances;
  /// Flow fields to the base: round all buildings, and through them at the cost of their `detour`.
  FlowField open_route, breach_route;
  /// The tick at which to update those fields for changed buildings.
  std::optional<Tick> routes_due_at = 0;
  DensityGrid density{terrain};
  Grid<Entity> building_at;
  /// Nothing may be built on the cells of lairs.
  Grid<std::uint8_t> spawn_cells;
  std::array<int, building_specs.size()> building_counts = {};
  /// Null once the base is destroyed.
  Entity base;

  /// The events of the last tick.
  std::vector<GameEvent> events;
};

/// A base, a few soldiers, and a minute until the first wave.
std::unique_ptr<Game> new_game(Terrain terrain, Difficulty difficulty, std::uint64_t seed);

/// Plays a thirtieth of a second. Once the game is won or lost it does nothing.
void tick(Game& game);

/// Updates the flow fields at once for what the player has just built, so that the UI can show it.
/// The next tick would do the same, so this does not affect determinism.
void preview_routes(Game& game);

Vec2 base_center(const Terrain& terrain);
/// Whether a wave, counted from 1, comes from a lair.
bool comes_from(const Game& game, int wave, int lair);
/// The zombies that are alive, and those that have yet to spawn.
int zombies_left(const Game& game);
/// In scrap a second.
int income(const Game& game);

}  // namespace zombeesh
