// Creates entities. Destroying an entity also removes its components and bodies, so only buildings,
// which are marked on the map, need code for that.
#include "zombeesh/rules/systems.hpp"

namespace zombeesh {
namespace {

// In a siege a building falls in nearly every tick, so flow field updates are batched over this
// time.
constexpr Tick routes_lag = 10;
constexpr double gate_opens_within = 1.1, crate_radius = 0.7;
constexpr surefoot::BodyDef<2> soldier_trigger = {
    .layers = layer::trigger, .trigger = true, .events = {.mask = layer::soldier, .units = true}};

Box2 area_of(const Game& game, const Building& building) {
  const int side = spec(building.kind).size;
  return game.build_grid.area(building.corner, {side, side});
}

// Marks a building on the map. A null `owner` removes the marks.
void mark_map(Game& game, const Building& building, Entity owner) {
  const BuildingSpec& kind = spec(building.kind);
  for (int i = 0; i < kind.size * kind.size; ++i) {
    const Cell cell = {building.corner.column + i % kind.size, building.corner.row + i / kind.size};
    game.building_at[cell] = owner;
  }
  game.breach_route.set_cost(area_of(game, building), owner ? kind.detour : 1);
  if (!game.routes_due_at) game.routes_due_at = game.progress.now + routes_lag;
  game.building_counts[static_cast<int>(building.kind)] += owner ? 1 : -1;
  if (building.kind == BuildingKind::base) game.base = owner;
}

}  // namespace

void attach(Game& game, Entity entity, const Zombie& zombie, const Transform& place,
            Health health) {
  game.zombies.add(entity, zombie);
  game.transforms.add(entity, place);
  game.healths.add(entity, health);
  game.bodies.add_unit(entity, {.position = place.position,
                                .radius = spec(zombie.kind).radius,
                                .layers = layer::zombie,
                                .blocked_by = layer::stops_zombies});
}

void attach(Game& game, Entity entity, const Soldier& soldier, const Transform& place,
            Health health) {
  game.soldiers.add(entity, soldier);
  game.transforms.add(entity, place);
  game.healths.add(entity, health);
  game.guns.add(entity, {spec(soldier.kind).weapon});
  game.bodies.add_unit(entity, {.position = place.position,
                                .radius = soldier_radius,
                                .priority = 1,  // Zombies do not shove them about.
                                .layers = layer::soldier,
                                .blocked_by = layer::stops_soldiers});
}

void attach(Game& game, Entity entity, const Building& building, Vec2 facing, Health health) {
  const BuildingSpec& kind = spec(building.kind);
  const Box2 area = area_of(game, building);
  const Vec2 center = (area.min + area.max) / 2;
  game.buildings.add(entity, building);
  game.transforms.add(entity, {center, facing});
  game.healths.add(entity, health);
  game.bodies.add(entity, area, {.layers = kind.layer});
  if (kind.weapon) game.guns.add(entity, {*kind.weapon});
  if (kind.income > 0) game.messages.subscribe<Payday>(entity);
  if (building.kind == BuildingKind::gate) {
    game.triggers.add(entity, Circle{center, gate_opens_within}, soldier_trigger);
  }
  mark_map(game, building, entity);
}

void attach(Game& game, Entity entity, Crate crate, Vec2 position) {
  game.crates.add(entity, crate);
  game.transforms.add(entity, {position});
  game.triggers.add(entity, Circle{position, crate_radius}, soldier_trigger);
}

void attach(Game& game, Entity entity, Lair lair) {
  const Cell mouth = game.terrain.lairs[lair.number];
  const int least_steps = game.base_distances.steps(mouth) * 3 / 5;
  lair.cells = cells_near(
      mouth, max_spawn_cells, max_terrain_side,
      [&game, least_steps](Cell cell) { return game.base_distances.steps(cell) >= least_steps; });
  for (std::size_t i = 0; i < std::min(lair.cells.size(), min_spawn_cells); ++i) {
    game.spawn_cells[lair.cells[i]] = 1;
  }
  game.lairs.add(entity, std::move(lair));
  game.messages.subscribe<WaveBegan>(entity);
}

Entity spawn_zombie(Game& game, ZombieKind kind, Vec2 position) {
  const Entity entity = game.entities.create();
  const int health = spec(kind).health * spec(game.progress.difficulty).zombie_health / 100;
  attach(game, entity, Zombie{kind}, {position}, {health});
  return entity;
}

Entity spawn_soldier(Game& game, SoldierKind kind, Vec2 position) {
  const Entity entity = game.entities.create();
  attach(game, entity, Soldier{kind}, {position, {0, 1}}, {spec(kind).health});
  return entity;
}

Entity spawn_building(Game& game, BuildingKind kind, Cell corner, int paid) {
  const Entity entity = game.entities.create();
  Building building = {kind, corner, paid};
  const Box2 area = area_of(game, building);
  building.rally = {(area.min.x + area.max.x) / 2, area.max.y + 1.5};
  const Vec2 outward = (area.min + area.max) / 2 - base_center(game.terrain);
  const Vec2 facing = outward == Vec2{} ? Vec2{1, 0} : normalized(outward);
  attach(game, entity, building, facing, {spec(kind).health});
  return entity;
}

void remove_building(Game& game, Entity entity) {
  mark_map(game, game.buildings[entity], {});
  game.entities.destroy(entity);
}

}  // namespace zombeesh
