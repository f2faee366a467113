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
#include "zombeesh/rules/throng.hpp"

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

/// Something worth showing. The rules never read these.
struct Happening {
  enum class Kind : std::uint8_t {
    shot,      ///< `toward` is its direction.
    ricochet,  ///< `toward` is the bullet's last stretch, as for a wound.
    wound,
    blast,        ///< `size` is its radius.
    zombie_died,  ///< `size` is its radius.
    soldier_died,
    bitten,         ///< Something of the player's.
    building_fell,  ///< `size` is its side, and `building` its kind.
    crate_taken,    ///< `size` is its scrap.
    no_way,         ///< A soldier cannot get to `at`.
    wave_began,
    zombie_rose,
  };

  Kind kind;
  Vec2 at = {};
  Vec2 toward = {};
  double size = 0;
  BuildingKind building = BuildingKind::base;
};

/// Plain data, which the functions of systems.hpp change and anyone may read.
struct Game {
  /// It has no entities yet; see `new_game`.
  Game(Terrain ground, const Progress& start);

  // What a save holds.
  const Terrain terrain;
  Progress progress;
  surefoot::app::Random random;
  kit::Entities entities;
  kit::Components<Place> places{entities};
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

  // What is built from that.
  World2 world;
  kit::Bodies<World2> bodies{entities, world};
  /// Units raise no events, so each soldier has a body here too, among the triggers. In a world of
  /// their own, these moving bodies give the flow fields nothing to look at.
  World2 sensor_world;
  kit::Bodies<World2> sensors{entities, sensor_world};
  const kit::BuildGrid build_grid;
  /// From the base, as if there were no buildings.
  const Flood walks;
  /// To the base: round all buildings; and through them, each at the cost of its `detour`.
  FlowField open_route, breach_route;
  FlowField soldier_paths;
  /// When the routes must have caught up with the buildings.
  std::optional<Tick> routes_due_at = 0;
  Throng throng{terrain};
  Grid<Entity> building_at;
  /// Nothing may be built on the cells of lairs.
  Grid<std::uint8_t> infested;
  std::array<int, building_specs.size()> standing = {};
  /// Null once it has fallen.
  Entity base;

  /// Of the last tick.
  std::vector<Happening> happenings;
};

/// A base, a few soldiers, and a minute until the first wave.
std::unique_ptr<Game> new_game(Terrain terrain, Difficulty difficulty, std::uint64_t seed);

/// Plays a thirtieth of a second. Once the game is won or lost it does nothing.
void tick(Game& game);

/// Makes the routes show at once what the player has just built. The next tick would do the same,
/// so this does not change how the game goes on.
void preview_routes(Game& game);

Vec2 base_center(const Terrain& terrain);
/// Whether a wave, counted from 1, comes from a lair.
bool comes_from(const Game& game, int wave, int lair);
/// Those that are alive, and those still in their lairs.
int zombies_left(const Game& game);
/// In scrap a second.
int income(const Game& game);

}  // namespace zombeesh
