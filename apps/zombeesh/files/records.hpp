// The layout of each part of a game in a file; see docs/file-formats.md. The ranges belong to the
// format and not to the current balance, so that tuning the game does not invalidate old saves.
#pragma once

#include "zombeesh/files/archive.hpp"
#include "zombeesh/rules/commands.hpp"
#include "zombeesh/rules/orders.hpp"

namespace zombeesh {

struct ZombieRecord {
  Entity entity;
  Transform place;
  Health health;
  Zombie zombie;
};

struct SoldierRecord {
  Entity entity;
  Transform place;
  Health health;
  Gun gun;
  Soldier soldier;
};

struct BuildingRecord {
  Entity entity;
  Vec2 facing;
  Health health;
  Gun gun;
  Building building;
};

struct CrateRecord {
  Entity entity;
  Vec2 position;
  Crate crate;
};

template <class T>
struct Record {
  Entity entity;
  T component;
};

/// A pending `Detonate`, the only message that is sent with a delay.
struct Fuse {
  Entity to;
  Tick delay = 0;
};

/// An order, and those of the squad that was given it who have yet to finish it.
struct OrderRecord {
  Order order;
  std::vector<Entity> soldiers;
};

/// A whole game as plain data, without the collision world.
struct GameRecord {
  Terrain terrain;
  Progress progress;
  std::uint64_t random = 0;
  std::vector<std::uint32_t> generations;
  std::vector<Record<Lair>> lairs;
  std::vector<BuildingRecord> buildings;
  std::vector<SoldierRecord> soldiers;
  std::vector<ZombieRecord> zombies;
  std::vector<CrateRecord> crates;
  std::vector<Record<Bullet>> bullets;
  std::vector<Record<Shell>> shells;
  std::vector<Fuse> fuses;
  /// In the order in which they were given.
  std::vector<OrderRecord> orders;
};

inline constexpr int max_entities = 200'000, max_saved_soldiers = 1000;
/// For one soldier.
inline constexpr int max_saved_orders = 100;

/// The limit on coordinates: on the map, or not far off it.
inline constexpr double max_place = 2.0 * max_terrain_side;

void transfer(Archive& archive, GameRecord& game);
void transfer(Archive& archive, Build& build);
void transfer(Archive& archive, std::vector<Entity>& entities);

}  // namespace zombeesh
