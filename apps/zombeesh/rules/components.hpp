// What the game's entities are made of, and what they say to each other.
//
//   A zombie     Place, Health, Zombie, a unit in the crowd
//   A soldier    Place, Health, Soldier, Gun, a unit in the crowd, a body that triggers notice
//   A building   Place, Health, Building, a box in the world; a tower or a mortar has a Gun too
//   A crate      Place, Crate, a trigger
//   The rest     Bullet, Shell or Lair alone
#pragma once

#include <vector>

#include <surefoot/kit/messages.hpp>

#include "zombeesh/rules/balance.hpp"
#include "zombeesh/rules/terrain.hpp"

namespace zombeesh {

namespace kit = surefoot::kit;
using kit::Entity;

struct Place {
  Vec2 position;
  /// Of unit length. For anything with a gun, it is where that points.
  Vec2 facing = {1, 0};
  /// A tick ago: for drawing between ticks, and for telling who is stuck.
  Vec2 previous = position;
};

struct Health {
  int points = 1, full = points;
  /// It mends itself from then on.
  Tick calm_at = 0;
};

struct Zombie {
  ZombieKind kind = ZombieKind::walker;
  /// A shooter that it has noticed. It goes for that rather than the base.
  Entity prey = {};
  Tick forgets_at = 0;
  /// It has no way to the base but through buildings.
  bool shut_out = false;
};

enum class Order : std::uint8_t { stand, move, attack };

struct Soldier {
  SoldierKind kind = SoldierKind::rifleman;
  Order order = Order::stand;
  Vec2 destination = {};
  Entity quarry = {};
  /// The next waypoint is the last. It is empty while the soldier waits for one to be found.
  std::vector<Vec2> path = {};
  /// The nearest that it has been to that waypoint, and how long ago.
  double best_gap = 0;
  Tick stuck_for = 0;
  int new_paths = 0;
};

struct Building {
  BuildingKind kind = BuildingKind::wall;
  Cell corner = {};
  int paid = 0;
  /// A barracks' recruits, how long the first has trained, and where they go then.
  std::vector<SoldierKind> queue = {};
  Tick trained = 0;
  Vec2 rally = {};
  /// How many soldiers are at a gate.
  int visitors = 0;
};

struct Gun {
  Weapon weapon = Weapon::rifle;
  Entity target = {};
  Tick ready_at = 0;
};

struct Bullet {
  Vec2 position;
  Vec2 step;  ///< In each tick.
  /// What is left after a kill goes on into the next zombie.
  int damage = 0;
  Tick ends_at = 0;
};

/// It flies over everything, and bursts on a `Detonate` that was sent as it was fired.
struct Shell {
  Vec2 from, to;
  int damage = 0;
  double blast = 0;
  Tick fired_at = 0, lands_at = 0;
};

struct Crate {
  int scrap = 0;
};

struct Lair {
  int number = 0;  ///< In `Terrain::lairs`.
  int owed = 0;    ///< Zombies that have yet to come out.
  /// The ground that they may rise from, nearest first.
  std::vector<Cell> cells = {};
};

struct Damage {
  int points = 0;
};
/// To a shell or a barrel.
struct Detonate {};
/// To every lair.
struct WaveBegan {
  int wave = 0;
};
/// To every building that earns, once a second.
struct Payday {};

using Messages =
    kit::Messages<Damage, Detonate, WaveBegan, Payday, kit::TriggerEntered, kit::TriggerLeft>;

}  // namespace zombeesh
