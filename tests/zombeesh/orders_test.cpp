#include "zombeesh/rules_fixture.hpp"

namespace zombeesh::test {
namespace {

class SoldierOrders : public Rules {
 protected:
  bool comes_to(Entity soldier, Vec2 place, int seconds) {
    return play_until(*game, seconds, [&] { return distance(position(soldier), place) < 2; });
  }
};

TEST_F(SoldierOrders, ASquadFindsItsWayThroughAGateAndComesToRest) {
  build_all(wall, {30, 0}, {30, 49});
  build_all(gate, {30, 50}, {30, 51});
  build_all(wall, {30, 52}, {30, 63});
  const std::vector<Entity> soldiers = squad({18, 20}, {25, 27});
  ASSERT_EQ(apply(*game, Move{soldiers, {36, 15}}), "");
  ASSERT_TRUE(play_until(
      *game, 30, [&] { return game->buildings[game->building_at[{30, 50}]].visitors > 0; }));
  ASSERT_TRUE(play_until(*game, 90, [&] { return all_stand(); }));
  play_for(*game, 3);
  for (const Entity soldier : soldiers) {
    const Transform& place = game->transforms[soldier];
    EXPECT_LT(distance(place.position, {36, 15}), 8);
    EXPECT_LT(distance(place.position, place.previous), 1e-3);
  }
  EXPECT_EQ(game->buildings[game->building_at[Cell({30, 50})]].visitors, 0);
}

TEST_F(SoldierOrders, SoldiersWithNoWayGoAsNearAsTheyCanAndSaySo) {
  ring_the_base(fence);
  const std::vector<Entity> outside = squad({20, 30}, {21, 31}), inside = squad({41, 30}, {41, 31});
  apply(*game, Move{outside, {53, 32}});
  apply(*game, Move{inside, {48, 32}});  // Into the base, which needs no warning.
  std::vector<Vec2> warnings;
  for (Tick left = 60 * second; left > 0 && !all_stand(); --left) {
    tick(*game);
    for (const GameEvent& event : game->events) {
      if (event.kind == GameEvent::Kind::no_path) warnings.push_back(event.at);
    }
  }
  EXPECT_TRUE(all_stand());
  EXPECT_EQ(warnings, std::vector(outside.size(), Vec2{53, 32}));
  for (const Entity one : outside) EXPECT_LT(distance(position(one), {56.5, 32}), 2.5);
  for (const Entity one : inside) EXPECT_LT(distance(position(one), {48, 32}), 4);
}

TEST_F(SoldierOrders, SoldiersAttackAcrossAFenceThatTheyCannotPass) {
  build_all(fence, {30, 0}, {30, 63});
  const Entity zombie = dummy({34, 40});
  apply(*game, Attack{squad({10, 40}, {10, 41}), zombie});
  EXPECT_TRUE(play_until(*game, 15, [&] { return !game->entities.alive(zombie); }));
}

TEST_F(SoldierOrders, QueuedOrdersOfEveryKindAreCarriedOutInTurn) {
  const std::vector<Entity> soldiers = squad({10, 50}, {11, 51});
  const Entity zombie = dummy({50, 58});
  ASSERT_EQ(apply(*game, Move{soldiers, {10, 38}, true}), "");
  ASSERT_EQ(apply(*game, AttackMove{soldiers, {25, 38}, true}), "");
  ASSERT_EQ(apply(*game, Attack{soldiers, zombie, true}), "");
  ASSERT_EQ(apply(*game, Move{soldiers, {25, 58}, true}), "");
  ASSERT_TRUE(comes_to(soldiers[0], {10, 38}, 8));
  ASSERT_TRUE(comes_to(soldiers[0], {25, 38}, 8));
  EXPECT_FALSE(is_hurt(zombie));
  ASSERT_TRUE(play_until(*game, 15, [&] { return !game->entities.alive(zombie); }));
  ASSERT_TRUE(play_until(*game, 20, [&] { return all_stand(); }));
  for (const Entity one : soldiers) EXPECT_LT(distance(position(one), {25, 58}), 2.5);
}

TEST_F(SoldierOrders, AQueueHasALimitAndEndsWithAHaltOrAnotherOrder) {
  const std::vector<Entity> soldiers = squad({10, 50}, {11, 50});
  for (std::size_t i = 0; i < max_queued_orders; ++i) {
    ASSERT_EQ(apply(*game, Move{soldiers, {30, 50}, true}), "");
  }
  const std::uint64_t before = state_hash(*game);
  EXPECT_EQ(apply(*game, AttackMove{soldiers, {30, 50}, true}), "no more orders can be queued");
  EXPECT_EQ(apply(*game, AttackMove{soldiers, {-1, 50}}), "it is off the map");
  EXPECT_EQ(state_hash(*game), before);

  play_for(*game, 1);
  apply(*game, Halt{{soldiers[0]}});
  apply(*game, Move{{soldiers[1]}, {12, 60}});
  const Vec2 halted = position(soldiers[0]);
  ASSERT_TRUE(play_until(*game, 6, [&] { return all_stand(); }));
  EXPECT_LT(distance(position(soldiers[0]), halted), 1);
  EXPECT_LT(distance(position(soldiers[1]), {12, 60}), 0.1);
}

TEST_F(SoldierOrders, AnAttackMoveStopsToFightAndAMoveDoesNot) {
  for (const bool attacks : {true, false}) {
    game = quiet_game();
    const std::vector<Entity> soldier = squad({5, 50}, {5, 50});
    const Entity zombie = dummy({20, 56});
    game->healths[zombie] = {450};  // Twelve seconds of fire, and it is in range for five.
    const Command order =
        attacks ? Command(AttackMove{soldier, {40, 50}}) : Move{soldier, {40, 50}};
    apply(*game, order);
    play_for(*game, 10);
    EXPECT_TRUE(is_hurt(zombie));
    EXPECT_EQ(position(soldier[0]).x < 17, attacks);
    EXPECT_TRUE(comes_to(soldier[0], {40, 50}, 20));
    EXPECT_EQ(game->entities.alive(zombie), !attacks);
  }
}

TEST_F(SoldierOrders, ASoldierDoesNotStopWhereItsBulletsClipACorner) {
  for (int trial = 0; trial < 24; ++trial) {
    game = quiet_game();
    build_all(wall, {20, 40}, {20, 49});
    const std::vector soldier = {
        spawn_soldier(*game, SoldierKind::rifleman, {19.5, 44 + trial * 0.053})};
    const Entity zombie = dummy({26, 48});
    const Command order =
        trial % 2 == 0 ? Command(Attack{soldier, zombie}) : AttackMove{soldier, {19.5, 60}};
    apply(*game, order);
    EXPECT_TRUE(play_until(*game, 10, [&] { return !game->entities.alive(zombie); })) << trial;
  }
}

TEST_F(SoldierOrders, ASavedSquadKeepsItsQueueAndItsFormation) {
  const std::vector<Entity> soldiers = squad({10, 50}, {13, 53});
  const Entity dead = dummy({80, 5});
  apply(*game, Move{{soldiers[0]}, {10, 40}});
  apply(*game, Attack{soldiers, dead, true});
  apply(*game, AttackMove{soldiers, {30, 50}, true});
  game->entities.destroy(dead);
  game = copy_of(*game);
  ASSERT_EQ(orders_of(*game, soldiers[0]).size(), 2U);
  const HeldOrder shared = orders_of(*game, soldiers[0])[1];
  EXPECT_EQ(shared.kind, OrderKind::attack_move);
  for (const Entity one : soldiers) EXPECT_EQ(orders_of(*game, one).back().number, shared.number);
  ASSERT_TRUE(comes_to(soldiers[0], {10, 40}, 8));
  ASSERT_TRUE(play_until(*game, 30, [&] { return all_stand(); }));
  for (const Entity one : soldiers) EXPECT_LT(distance(position(one), {30, 50}), 4);
}

}  // namespace
}  // namespace zombeesh::test
