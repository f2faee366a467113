#include "zombeesh/rules_fixture.hpp"

namespace zombeesh::test {
namespace {

TEST_F(Rules, BuildingsMayTouchButNotOverlap) {
  Terrain terrain = open_field();
  terrain.ground[{60, 20}] = Ground::rock;
  terrain.ground[{60, 25}] = Ground::water;
  game = quiet_game(terrain);
  squad({70, 20}, {70, 20});
  dummy({70.5, 25.5});
  build(tower, {50, 30});
  build(tower, {52, 30});
  build(wall, {61, 20});
  EXPECT_EQ(game->progress.scrap,
            10'000 - 2 * spec(tower).cost - spec(tower).surcharge - spec(wall).cost);
  EXPECT_TRUE(game->world.cast_ray_any({{61.5, 15}, {0, 1}, 6}));

  const std::uint64_t before = state_hash(*game);
  EXPECT_EQ(apply(*game, Build{tower, {53, 31}}), "a building is in the way");
  EXPECT_EQ(apply(*game, Build{tower, {59, 19}}), "the ground is blocked");
  EXPECT_EQ(apply(*game, Build{wall, {60, 25}}), "the ground is blocked");
  EXPECT_EQ(apply(*game, Build{barracks, {68, 18}}), "a unit is in the way");
  EXPECT_EQ(apply(*game, Build{gate, {70, 25}}), "a unit is in the way");
  EXPECT_EQ(apply(*game, Build{tower, {95, 10}}), "it is off the map");
  EXPECT_EQ(apply(*game, Build{wall, {2, 2}}), "zombies come out of the ground there");
  EXPECT_NE(apply(*game, Build{base, {20, 20}}), "");
  EXPECT_NE(apply(*game, Demolish{game->base}), "");
  EXPECT_EQ(state_hash(*game), before);
  game->progress.scrap = spec(wall).cost - 1;
  EXPECT_EQ(apply(*game, Build{wall, {20, 20}}), "there is not enough scrap");
}

TEST_F(Rules, ScrapComesFromWorkshopsCratesAndDemolition) {
  const Entity shop = build(workshop, {30, 30});
  game->progress.scrap = 0;
  play_for(*game, 10);
  EXPECT_EQ(game->progress.scrap, 10 * (spec(base).income + spec(workshop).income));
  game->progress.scrap = 0;
  apply(*game, Demolish{shop});
  play_for(*game, 1);
  EXPECT_EQ(game->progress.scrap, spec(workshop).cost / 2 + spec(base).income);

  attach(*game, game->entities.create(), Crate{1000}, {31, 31});
  apply(*game, Move{squad({28, 30}, {28, 31}), {35, 31}});
  ASSERT_TRUE(play_until(*game, 5, [&] { return game->crates.empty(); }));
  EXPECT_EQ(game->progress.scrap / 1000, 1);
}

TEST_F(Rules, ABarracksTrainsSoldiersAndSendsThemToItsFlag) {
  const Entity house = build(barracks, {30, 30});
  apply(*game, Rally{house, {20.5, 40.5}});
  EXPECT_EQ(apply(*game, Train{house, SoldierKind::grenadier}), "");
  EXPECT_NE(apply(*game, Train{game->base, SoldierKind::rifleman}), "");
  play_for(*game, 20);
  ASSERT_EQ(game->soldiers.size(), 1U);
  EXPECT_LT(distance(game->transforms[(*game->soldiers.begin()).first].position, {20.5, 40.5}),
            0.1);
}

TEST_F(Rules, GunsShootWhatTheyCanSee) {
  for (const BuildingKind barrier : {wall, gate, fence}) {
    game = quiet_game();
    build(tower, {20, 20});
    squad({21, 23}, {21, 23});
    build_all(barrier, {24, 10}, {24, 30});
    const Entity behind = dummy({26, 21}), further_but_seen = dummy({13, 21}),
                 too_far = dummy({21, 40});
    play_for(*game, 5);
    EXPECT_EQ(is_hurt(behind), barrier == fence);
    EXPECT_FALSE(game->entities.alive(further_but_seen));
    EXPECT_FALSE(is_hurt(too_far));
  }
}

TEST_F(Rules, BulletsMissNothingAndWallsStopThemAtAnySpeedAndAngle) {
  for (int trial = 0; trial < 60; ++trial) {
    game = quiet_game();
    const bool walled = trial % 2 == 1;
    const Vec2 way = surefoot::rotation(trial * 37.0) * Vec2{1, 0}, middle = {20.5, 40.5};
    if (walled) build(wall, cell_of(middle));
    const Entity zombie = dummy(middle + way * 1.2);
    game->bullets.add(game->entities.create(),
                      {middle - way * 3, way * (0.3 + trial * 0.5), 5, second});
    play_for(*game, 1);
    EXPECT_EQ(is_hurt(zombie), !walled) << trial;
    EXPECT_TRUE(game->bullets.empty());
  }
}

TEST_F(Rules, AStrongBulletGoesOnThroughThoseItKills) {
  const Entity first = dummy({20, 40}), next = dummy({21, 40}), last = dummy({22, 40});
  const int health = game->healths[first].full;
  game->bullets.add(game->entities.create(), {{19, 40}, {9, 0}, health + 1, second});
  tick(*game);
  EXPECT_FALSE(game->entities.alive(first));
  EXPECT_EQ(game->healths[next].points, health - 1);
  EXPECT_FALSE(is_hurt(last));
}

TEST_F(Rules, AMortarKillsManyAtOnceOverAWall) {
  build(mortar, {20, 40});
  build_all(wall, {24, 30}, {24, 50});
  each_cell({30, 38}, {34, 42}, [&](Cell cell) { dummy(center_of(cell)); });
  ASSERT_TRUE(play_until(*game, 5, [&] { return game->progress.kills > 0; }));
  EXPECT_GE(game->progress.kills, 5);
}

TEST_F(Rules, AShotBarrelExplodesAndSetsOffTheNext) {
  const Entity first = build(barrel, {25, 40}), next = build(barrel, {28, 40}),
               far = build(barrel, {28, 50});
  build_all(wall, {26, 42}, {30, 42});
  const Entity near = dummy({31, 40.5}), sheltered = dummy({28.5, 43.5});
  const std::vector<Entity> soldiers = squad({5, 40}, {5, 40});
  play_for(*game, 2);
  ASSERT_FALSE(is_hurt(first));
  ASSERT_EQ(apply(*game, Attack{soldiers, first}), "");
  ASSERT_TRUE(play_until(*game, 10, [&] { return !game->entities.alive(next); }));
  EXPECT_FALSE(game->entities.alive(first));
  EXPECT_FALSE(game->entities.alive(near));
  EXPECT_TRUE(is_hurt(game->building_at[Cell({28, 42})]));
  for (const Entity spared : {far, sheltered, soldiers[0]}) EXPECT_FALSE(is_hurt(spared));
}

TEST_F(Rules, ZombiesGoRoundANewWall) {
  const Entity zombie = spawn_zombie(*game, ZombieKind::walker, {20, 32});
  play_for(*game, 2);
  build_all(fence, {30, 4}, {30, 63});
  ASSERT_TRUE(play_until(*game, 90, [&] { return is_hurt(game->base); }));
  EXPECT_GT(game->transforms[zombie].position.x, 40);
  for (const auto building : game->buildings) {
    if (building.first == game->base) continue;
    EXPECT_EQ(game->healths[building.first].regenerates_at, 0) << "it was bitten";
  }
}

TEST_F(Rules, ZombiesThatAreShutOutBreakThroughAtTheWeakestPlace) {
  ring_the_base(wall);
  apply(*game, Demolish{game->building_at[{40, 38}]});
  const Entity weak = build(fence, {40, 38});
  apply(*game, Demolish{game->building_at[{40, 31}]});
  const Entity door = build(gate, {40, 31});
  each_cell({30, 30}, {32, 32},
            [&](Cell cell) { spawn_zombie(*game, ZombieKind::walker, center_of(cell)); });
  ASSERT_TRUE(play_until(*game, 120, [&] { return is_hurt(game->base); }));
  EXPECT_FALSE(game->entities.alive(weak));
  EXPECT_TRUE(game->entities.alive(door));
  EXPECT_EQ(game->progress.buildings_lost, 1);
}

TEST_F(Rules, ZombiesTurnOnSoldiersAndTowers) {
  const Entity soldier = squad({20, 42}, {20, 42})[0], gun = build(tower, {70, 42});
  for (const int column : {16, 73}) {
    each_cell({column, 44}, {column + 2, 46},
              [&](Cell cell) { spawn_zombie(*game, ZombieKind::brute, center_of(cell)); });
  }
  EXPECT_TRUE(play_until(
      *game, 20, [&] { return !game->entities.alive(soldier) && !game->entities.alive(gun); }));
}

TEST_F(Rules, AGreatWaveRisesFarAndWideButNotAmongBuildings) {
  const Vec2 outpost = game->transforms[build(workshop, {22, 4})].position;
  game->progress.wave = wave_count - 1;
  begin_wave(*game);
  for (int n = 0; n < 100; ++n) release_zombies(*game);
  EXPECT_GT(game->zombies.size(), 2 * min_spawn_cells);
  EXPECT_FALSE(game->world.overlap_any(Circle{outpost, 6}, {layer::zombie}));
}

TEST_F(Rules, WavesGrowToTwentyThousandFromAnyNumberOfLairs) {
  for (const int lairs : {1, 3, 7}) {
    Terrain terrain = open_field();
    terrain.lairs.resize(lairs, {90, 60});
    game = new_game(terrain, Difficulty::normal, lairs);
    int last = 0;
    for (int wave = 1; wave <= wave_count; ++wave) {
      const int before = zombies_left(*game);
      begin_wave(*game);
      EXPECT_GT(zombies_left(*game) - before, last);
      last = zombies_left(*game) - before;
    }
    EXPECT_EQ(last, 20'000);
  }
}

}  // namespace
}  // namespace zombeesh::test
