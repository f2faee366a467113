#include "zombeesh/files/records.hpp"

namespace zombeesh {
namespace {

constexpr int max_points = 1'000'000;
constexpr double max_facing = 1.001;

void transfer(Archive& archive, Terrain& terrain) {
  Grid<Ground>& ground = terrain.ground;
  archive.whole(ground.columns, 1, max_terrain_side, "the map's width");
  archive.whole(ground.rows, 1, max_terrain_side, "the map's height");
  ground.cells.resize(std::size_t(ground.columns) * ground.rows);
  for (Ground& cell : ground.cells) archive.choice(cell, 3, "a cell of the map");
  const auto open_cell = [&](Cell& cell) {
    archive.cell(cell, "a place on the map");
    archive.require(terrain.is_open(cell), "a place on the map");
  };
  open_cell(terrain.base);
  archive.require(terrain.is_open(terrain.base, spec(BuildingKind::base).size), "the base's place");
  archive.list(terrain.lairs, max_lairs, "the number of lairs", open_cell);
  archive.require(!terrain.lairs.empty(), "the number of lairs");
  archive.list(terrain.barrels, max_map_barrels, "the number of barrels", open_cell);
}

void transfer(Archive& archive, Progress& progress) {
  archive.bits(progress.seed);
  archive.choice(progress.difficulty, difficulty_specs.size(), "the difficulty");
  archive.amount(progress.now, "the time");
  archive.choice(progress.outcome, 3, "the outcome");
  archive.whole(progress.wave, 0, wave_count, "the wave");
  archive.amount(progress.next_wave_at, "the next wave's time");
  archive.amount(progress.scrap, "the scrap");
  archive.whole(progress.upgrades, 0, std::ssize(upgrade_costs), "the number of upgrades");
  for (int* tally : {&progress.kills, &progress.soldiers_lost, &progress.buildings_lost}) {
    archive.amount(*tally, "a tally");
  }
}

void transfer(Archive& archive, Transform& place) {
  archive.vector(place.position, max_place, "a position");
  archive.vector(place.facing, max_facing, "a heading");
  archive.vector(place.previous, max_place, "a position");
}

void transfer(Archive& archive, Health& health) {
  archive.whole(health.full, 1, max_points, "a full health");
  archive.whole(health.points, 0, health.full, "a health");
  archive.amount(health.regenerates_at, "a time");
}

void transfer(Archive& archive, Gun& gun) {
  archive.entity(gun.target);
  archive.amount(gun.ready_at, "a time");
}

void transfer(Archive& archive, Record<Lair>& record) {
  archive.whole(record.component.number, 0, max_lairs - 1, "a lair's number");
  archive.whole(record.component.unspawned, 0, max_entities, "a lair's zombies");
}

void transfer(Archive& archive, BuildingRecord& record) {
  Building& building = record.building;
  archive.vector(record.facing, max_facing, "a heading");
  transfer(archive, record.health);
  transfer(archive, record.gun);
  archive.choice(building.kind, building_specs.size(), "a building's kind");
  archive.cell(building.corner, "a building's place");
  archive.whole(building.paid, 0, max_points, "a building's price");
  archive.list(building.queue, 100, "a barracks' queue", [&](SoldierKind& kind) {
    archive.choice(kind, soldier_specs.size(), "a recruit's kind");
  });
  archive.amount(building.trained, "a time");
  archive.vector(building.rally, max_place, "a rally point");
}

// Before format 3 a soldier had at most one order, to a place of its own, and its path with it.
void read_single_order(Archive& archive, Entity soldier, std::vector<OrderRecord>& orders) {
  enum class Single : std::uint8_t { stand, move, attack } kind = Single::stand;
  Vec2 destination;
  Entity target;
  archive.choice(kind, 3, "a soldier's order");
  archive.vector(destination, max_place, "a destination");
  archive.entity(target);
  if (kind == Single::move) orders.push_back({{OrderKind::move, destination}, {soldier}});
  if (kind == Single::attack) orders.push_back({{OrderKind::attack, {}, target}, {soldier}});

  // The world finds the path again.
  std::vector<Vec2> path;
  double best_gap = 0;
  int stuck_for = 0, new_paths = 0;
  archive.list(path, max_terrain_side * max_terrain_side, "a path's length",
               [&](Vec2& waypoint) { archive.vector(waypoint, max_place, "a waypoint"); });
  archive.real(best_gap, 0, 4 * max_place, "a distance");
  archive.amount(stuck_for, "a time");
  archive.amount(new_paths, "a tally");
}

void transfer(Archive& archive, SoldierRecord& record, std::vector<OrderRecord>& orders) {
  Soldier& soldier = record.soldier;
  archive.entity(record.entity);
  transfer(archive, record.place);
  transfer(archive, record.health);
  transfer(archive, record.gun);
  archive.choice(soldier.kind, soldier_specs.size(), "a soldier's kind");
  if (archive.version() < 3) return read_single_order(archive, record.entity, orders);
  bool has_post = soldier.post.has_value();
  archive.flag(has_post, "a flag");
  if (!has_post) return;
  if (archive.is_reading()) soldier.post = Vec2{};
  archive.vector(*soldier.post, max_place, "a soldier's post");
}

void transfer(Archive& archive, OrderRecord& record) {
  Order& order = record.order;
  archive.choice(order.kind, 4, "an order's kind");
  if (order.kind == OrderKind::attack) {
    archive.entity(order.target);
  } else {
    archive.vector(order.goal, max_place, "a destination");
  }
  archive.list(record.soldiers, max_saved_soldiers, "a squad's size",
               [&](Entity& soldier) { archive.entity(soldier); });
}

void transfer(Archive& archive, ZombieRecord& record) {
  transfer(archive, record.place);
  transfer(archive, record.health);
  archive.choice(record.zombie.kind, zombie_specs.size(), "a zombie's kind");
  archive.entity(record.zombie.prey);
  archive.amount(record.zombie.forgets_at, "a time");
  archive.flag(record.zombie.shut_out, "a flag");
}

void transfer(Archive& archive, CrateRecord& record) {
  archive.vector(record.position, max_place, "a position");
  archive.whole(record.crate.scrap, 0, 10'000, "a crate's scrap");
}

void transfer(Archive& archive, Record<Bullet>& record) {
  Bullet& bullet = record.component;
  archive.vector(bullet.position, max_place, "a position");
  archive.vector(bullet.step, 100, "a bullet's speed");
  archive.whole(bullet.damage, 1, max_points, "a bullet's damage");
  archive.amount(bullet.ends_at, "a time");
}

void transfer(Archive& archive, Record<Shell>& record) {
  Shell& shell = record.component;
  archive.vector(shell.from, max_place, "a position");
  archive.vector(shell.to, max_place, "a position");
  archive.whole(shell.damage, 1, max_points, "a shell's damage");
  archive.real(shell.blast, 0, 100, "a shell's blast");
  archive.amount(shell.fired_at, "a time");
  archive.whole(shell.lands_at, shell.fired_at + 1, max_amount, "a time");
}

}  // namespace

void transfer(Archive& archive, Build& build) {
  archive.choice(build.kind, building_specs.size(), "a building's kind");
  archive.cell(build.corner, "a building's place");
}

void transfer(Archive& archive, std::vector<Entity>& entities) {
  archive.list(entities, max_entities, "a group's size", [&](Entity& one) { archive.entity(one); });
}

void transfer(Archive& archive, GameRecord& game) {
  transfer(archive, game.terrain);
  transfer(archive, game.progress);
  archive.bits(game.random);
  archive.list(game.generations, max_entities, "the number of entities",
               [&](std::uint32_t& generation) { archive.bits(generation); });

  const auto things = [&](auto& records, int max_count, const char* what) {
    archive.list(records, max_count, what, [&](auto& record) {
      archive.entity(record.entity);
      transfer(archive, record);
    });
  };
  things(game.lairs, max_lairs, "the number of lairs");
  things(game.buildings, 20'000, "the number of buildings");
  archive.list(game.soldiers, max_saved_soldiers, "the number of soldiers",
               [&](SoldierRecord& record) { transfer(archive, record, game.orders); });
  things(game.zombies, max_entities, "the number of zombies");
  things(game.crates, 1000, "the number of crates");
  things(game.bullets, max_entities, "the number of bullets");
  things(game.shells, max_entities, "the number of shells");
  archive.list(game.fuses, max_entities, "the number of fuses", [&](Fuse& fuse) {
    archive.entity(fuse.to);
    archive.whole(fuse.delay, 1, max_amount, "a fuse's length");
  });
  if (archive.version() < 3) return;
  archive.list(game.orders, max_saved_soldiers * max_saved_orders, "the number of orders",
               [&](OrderRecord& record) { transfer(archive, record); });
}

}  // namespace zombeesh
