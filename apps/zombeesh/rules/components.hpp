// What the game's entities are made of, and the messages that they send.
//
//   A zombie     Transform, Health, Zombie, a unit in the crowd
//   A soldier    Transform, Health, Soldier, Gun, a unit in the crowd
//   A building   Transform, Health, Building, a box in the world; a tower or a mortar has a Gun too
//   A crate      Transform, Crate, a trigger
//   The rest     Bullet, Shell or Lair alone
#pragma once

#include <optional>
#include <vector>

#include <surefoot/kit/messages.hpp>

#include "zombeesh/rules/balance.hpp"
#include "zombeesh/rules/terrain.hpp"

namespace zombeesh {

namespace kit = surefoot::kit;
using kit::Entity;

struct Transform {
  Vec2 position;
  /// A unit vector. For anything with a gun, the gun's direction.
  Vec2 facing = {1, 0};
  /// The position a tick ago, for interpolation and for detecting stuck units.
  Vec2 previous = position;
};

struct Health {
  int points = 1, full = points;
  /// Health regenerates from this tick on.
  Tick regenerates_at = 0;
};

struct Zombie {
  ZombieKind kind = ZombieKind::walker;
  /// A shooter that the zombie chases instead of going for the base.
  Entity prey = {};
  Tick forgets_at = 0;
  /// Whether every route to the base is blocked by buildings.
  bool shut_out = false;
};

/// Its orders are in the world; see orders.hpp.
struct Soldier {
  SoldierKind kind = SoldierKind::rifleman;
  /// Where it stood when it left to defend something. Empty once it is back.
  std::optional<Vec2> post = {};
  /// That of its current order, for when the order ends. Each tick sets it, so it is not saved.
  Vec2 goal = {};
};

struct Building {
  BuildingKind kind = BuildingKind::wall;
  Cell corner = {};
  int paid = 0;
  /// For a barracks: its recruits, how long the first has trained, and their rally point.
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
  /// Damage left over after a kill goes on into the next zombie.
  int damage = 0;
  Tick ends_at = 0;
};

/// A shell flies over everything, and explodes on a delayed `Detonate` that was sent when it was
/// fired.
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
  int number = 0;     ///< In `Terrain::lairs`.
  int unspawned = 0;  ///< Zombies that have yet to come out.
  /// The cells where zombies may spawn, nearest first.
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
