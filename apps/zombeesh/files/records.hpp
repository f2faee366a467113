// The layout of each part of a game in a file; docs/file-formats.md spells it out. The ranges are
// the format's and not today's balance, so that tuning the game does not shut out old saves.
#pragma once

#include "zombeesh/files/archive.hpp"
#include "zombeesh/rules/commands.hpp"

namespace zombeesh {

struct ZombieRecord {
  Entity entity;
  Place place;
  Health health;
  Zombie zombie;
};

struct SoldierRecord {
  Entity entity;
  Place place;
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

/// Only `Detonate` is ever sent with a delay.
struct Fuse {
  Entity to;
  Tick delay = 0;
};

/// All of a game, with no world built from it.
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
};

inline constexpr int max_entities = 200'000;

/// Places are on the map, or not far off it.
inline constexpr double max_place = 2.0 * max_terrain_side;

void transfer(Archive& archive, GameRecord& game);
void transfer(Archive& archive, Build& build);
void transfer(Archive& archive, std::vector<Entity>& entities);

}  // namespace zombeesh
