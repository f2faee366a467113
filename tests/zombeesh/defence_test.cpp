#include "zombeesh/rules_fixture.hpp"

namespace zombeesh::test {
namespace {

class Defence : public Rules {
 protected:
  Entity soldier_at(Vec2 at) { return spawn_soldier(*game, SoldierKind::rifleman, at); }

  // The furthest that a soldier gets from where it stands.
  double strays(Entity soldier, int seconds) {
    const Vec2 start = position(soldier);
    double furthest = 0;
    for (Tick left = seconds * second; left > 0; --left) {
      tick(*game);
      furthest = std::max(furthest, distance(position(soldier), start));
    }
    return furthest;
  }
};

TEST_F(Defence, ASoldierGoesRoundTheBaseToItsAttackerAndComesBack) {
  const Vec2 post = {48.2, 35.7};
  const Entity soldier = soldier_at(post), zombie = dummy({48, 29.6});
  ASSERT_TRUE(play_until(*game, 3, [&] { return game->soldiers[soldier].post.has_value(); }));
  game = copy_of(*game);
  ASSERT_TRUE(play_until(*game, 15, [&] { return !game->entities.alive(zombie); }));
  EXPECT_GT(distance(position(soldier), post), 4);
  ASSERT_TRUE(play_until(*game, 15, [&] { return !game->soldiers[soldier].post; }));
  EXPECT_LT(distance(position(soldier), post), 0.1);
  EXPECT_LT(strays(soldier, 5), 0.1);
}

TEST_F(Defence, OnlyIdleSoldiersNearAVictimCome) {
  build(workshop, {20, 50});
  const Entity near = soldier_at({33, 51}), far = soldier_at({21, 30}), busy = soldier_at({33, 54});
  const Entity biter = dummy({23.4, 51}), harmless = dummy({21, 18});
  game->healths[biter] = {1'000'000};
  apply(*game, Move{{busy}, {60, 54}});
  EXPECT_LT(strays(far, 12), 0.01);
  EXPECT_TRUE(can_hit(*game, near, biter));
  EXPECT_LT(distance(position(busy), {60, 54}), 0.1);
  EXPECT_FALSE(is_hurt(harmless));
}

TEST_F(Defence, ASoldierHelpsAnother) {
  const Entity victim = soldier_at({20, 50}), helper = soldier_at({33, 50});
  const Entity brute = spawn_zombie(*game, ZombieKind::brute, {19, 50});
  game->healths[victim] = {1'000'000};
  EXPECT_TRUE(play_until(*game, 8, [&] { return game->guns[helper].target == brute; }));
}

TEST_F(Defence, SoldiersComeToAFenceButDoNotLeaveAWallByItsGate) {
  for (const BuildingKind barrier : {fence, wall}) {
    game = quiet_game();
    build_all(barrier, {30, 0}, {30, 49});
    build(gate, {30, 50});
    build_all(barrier, {30, 51}, {30, 63});
    const Entity soldier = soldier_at(barrier == fence ? Vec2{42, 47.5} : Vec2{32, 47.5});
    const Entity zombie = dummy({29.6, 47.5});
    EXPECT_EQ(strays(soldier, 10) > 2, barrier == fence);
    EXPECT_EQ(game->entities.alive(zombie), barrier == wall);
    EXPECT_GT(game->healths[game->building_at[Cell({30, 47})]].regenerates_at, 0) << "no bite";
  }
}

TEST_F(Defence, ASoldierThatCouldNotHelpFromNearItsPostStays) {
  build(workshop, {20, 50});
  build_all(wall, {26, 36}, {26, 63});
  const Entity soldier = soldier_at({28, 51});
  dummy({23.4, 51});
  EXPECT_LT(strays(soldier, 6), 0.01);
  // With a gap within its reach, it goes.
  apply(*game, Demolish{game->building_at[{26, 55}]});
  EXPECT_TRUE(play_until(*game, 10, [&] { return game->zombies.empty(); }));
}

TEST_F(Defence, ThePlayersOrderEndsADefenceEvenIfItIsQueued) {
  const Entity soldier = soldier_at({48.2, 35.7});
  dummy({48, 29.6});
  ASSERT_TRUE(play_until(*game, 3, [&] { return game->soldiers[soldier].post.has_value(); }));
  apply(*game, Move{{soldier}, {48, 55}, true});
  EXPECT_EQ(orders_of(*game, soldier).size(), 1U);
  play_for(*game, 15);
  EXPECT_LT(distance(position(soldier), {48, 55}), 0.1);
}

}  // namespace
}  // namespace zombeesh::test
