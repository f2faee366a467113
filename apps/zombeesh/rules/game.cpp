#include "zombeesh/rules/game.hpp"

#include <algorithm>

#include "zombeesh/rules/systems.hpp"

namespace zombeesh {
namespace {

// The goal's radius. It covers the cells that touch the base, but not those behind a wall round it.
constexpr double base_reach = 3;

// How many cells the zombies' flow fields extend beyond the furthest lair.
constexpr int route_margin = 24;

// One kind of ground as a tile grid, with a rim round the map so that nobody walks off it.
surefoot::Shape2 shape_of(const Terrain& terrain, Ground kind) {
  const int columns = terrain.ground.columns + 2, rows = terrain.ground.rows + 2;
  std::vector<surefoot::Tile> tiles;
  for (int row = -1; row < rows - 1; ++row) {
    for (int column = -1; column < columns - 1; ++column) {
      const bool solid = terrain.ground.get({column, row}, Ground::rock) == kind;
      tiles.push_back(solid ? surefoot::tile::solid : surefoot::tile::empty);
    }
  }
  return *surefoot::make_tile_grid({.columns = static_cast<std::uint32_t>(columns),
                                    .rows = static_cast<std::uint32_t>(rows),
                                    .tiles = tiles,
                                    .origin = {-1, -1}});
}

// The region of the zombies' flow fields. A wall by the base changes the distance of every cell, so
// on a huge map the fields cover only the part that zombies walk.
Box2 route_region(const Terrain& terrain, const DistanceMap& base_distances) {
  int steps = 0;
  for (const Cell lair : terrain.lairs) steps = std::max(steps, base_distances.steps(lair));
  const double reach = steps + route_margin;
  const Vec2 middle = base_center(terrain), end = terrain.bounds().max;
  return {{std::max(middle.x - reach, 0.0), std::max(middle.y - reach, 0.0)},
          {std::min(middle.x + reach, end.x), std::min(middle.y + reach, end.y)}};
}

void move_units(Game& game) {
  game.world.step_crowd(tick_seconds);
  const auto follow_unit = [&](Entity entity) {
    Transform& place = game.transforms[entity];
    place.previous = std::exchange(place.position, *game.world.unit_position(game.bodies[entity]));
  };
  for (const auto zombie : game.zombies) follow_unit(zombie.first);
  for (const auto soldier : game.soldiers) follow_unit(soldier.first);
  game.messages.post(game.world.collect_events());
}

void check_outcome(Game& game) {
  if (!game.base) {
    game.progress.outcome = Outcome::defeat;
  } else if (game.progress.wave == wave_count && zombies_left(game) == 0) {
    game.progress.outcome = Outcome::victory;
  }
}

}  // namespace

void tick(Game& game) {
  game.events.clear();
  Progress& progress = game.progress;
  if (progress.outcome != Outcome::playing) return;
  ++progress.now;

  game.messages.advance();
  if (progress.now % second == 0) game.messages.broadcast(Payday{});
  if (progress.now >= progress.next_wave_at && progress.wave < wave_count) begin_wave(game);
  release_zombies(game);
  train_recruits(game);

  update_routes(game);
  lure_zombies(game);
  drive_zombies(game);
  rouse_defenders(game);
  drive_soldiers(game);
  move_units(game);
  handle_arrivals(game);

  fire_guns(game);
  fly_bullets(game);
  regenerate_health(game);
  check_outcome(game);
}

Game::Game(Terrain ground, const Progress& start)
    : terrain(std::move(ground)),
      progress(start),
      random(start.seed),
      build_grid{.map = terrain.bounds(),
                 .ground_layers = layer::ground,
                 .building_layers = layer::buildings,
                 .unit_layers = layer::zombie | layer::soldier},
      base_distances(terrain, terrain.base),
      building_at(terrain.ground.columns, terrain.ground.rows, {}),
      spawn_cells(terrain.ground.columns, terrain.ground.rows, 0) {
  world.add(shape_of(terrain, Ground::rock), {.layers = layer::rock});
  world.add(shape_of(terrain, Ground::water), {.layers = layer::water});

  const auto route_to_base = [&](std::uint32_t walls) {
    FlowField route = *make_flow_field(world, {.region = route_region(terrain, base_distances),
                                               .radius = spec(ZombieKind::brute).radius,
                                               .blocked_by = walls,
                                               .stop_if_unreachable = true});
    route.set_goal(base_center(terrain), base_reach);
    return route;
  };
  open_route = route_to_base(layer::stops_zombies);
  breach_route = route_to_base(layer::ground);

  listen_for_waves(*this);
  listen_for_damage(*this);
  listen_for_economy(*this);
}

std::unique_ptr<Game> new_game(Terrain terrain, Difficulty difficulty, std::uint64_t seed) {
  auto game =
      std::make_unique<Game>(std::move(terrain), Progress{.seed = seed, .difficulty = difficulty});
  spawn_building(*game, BuildingKind::base, game->terrain.base);
  for (int number = 0; number < std::ssize(game->terrain.lairs); ++number) {
    attach(*game, game->entities.create(), Lair{number});
  }
  for (const Cell cell : game->terrain.barrels) {
    if (game->build_grid.check(game->world, cell) != kit::Obstacle::none) continue;
    spawn_building(*game, BuildingKind::barrel, cell);
  }
  const Vec2 parade = base_center(game->terrain) + Vec2{0, 4};
  for (int i = 0; i < starting_soldiers; ++i) {
    if (const std::optional<Vec2> room = room_beside(*game, game->base, parade)) {
      spawn_soldier(*game, SoldierKind::rifleman, *room);
    }
  }
  drop_crates(*game);
  return game;
}

Vec2 base_center(const Terrain& terrain) {
  const double half = spec(BuildingKind::base).size / 2.0;
  return {terrain.base.column + half, terrain.base.row + half};
}

}  // namespace zombeesh
