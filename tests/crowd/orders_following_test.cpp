// Orders that follow a target.
#include "crowd/army.hpp"

namespace surefoot::test {
namespace {

TEST(Orders, ChasersCatchATargetThatRunsThroughAMaze) {
  Random random(3);
  Army army;
  lay_maze(army, 41, random);
  // It is smaller and slower, and a trigger, so that it blocks no corridor.
  const BodyId target = *army.world.add(Circle{{}, 0.2}, {.pose = {{21.5, 21.5}}, .trigger = true});
  const FlowField escape = army.flow_to({39.5, 39.5});
  for (int i = 0; i < 20; ++i) {
    army.world.give_order(army.add({{2.0 * random.below(20) + 1.5, 2.0 * i + 1.5}}),
                          {.target = target, .speed = 6});
  }
  Vec2 at = {21.5, 21.5};
  for (int i = 0; i < 60 * 150 && army.world.unit_count() > 0; ++i) {
    at += escape.direction(at) * (2 * tick);
    army.world.move_body(target, {at}, tick);
    army.step();
    for (const Arrival& arrival : army.world.arrivals()) {
      EXPECT_TRUE(arrival.reached && arrival.target == target && arrival.orders_left == 1);
      EXPECT_LT(distance(*army.world.unit_position(arrival.unit), at), 0.71);
      army.world.remove(arrival.unit);
    }
  }
  EXPECT_EQ(army.world.unit_count(), 0U);
}

TEST(Orders, FollowsAnyKindOfTargetUntilItIsRemoved) {
  for (int kind = 0; kind < 4; ++kind) {
    Army army;
    World2& world = army.world;
    world.add(Box2{{10, -8}, {11, 8}});
    const BodyId target = kind == 0   ? *world.add(Box2::from_center({30, 0}, {8, 8}))
                          : kind == 1 ? *world.add(Circle{{30, 0}, 3})
                          : kind == 2 ? *world.add_character({.position = {30, 0}})
                                      : *world.add_unit({{30, 0}, 1});
    const UnitId unit = army.add({.layers = 0});
    world.give_order(unit, {.target = target, .reach = 2});
    world.queue_order(unit, {});
    EXPECT_LT(army.march(1, 30), 12) << kind;
    army.step(60);
    const Found<Hit2> hit = world.nearest(Circle{army.at[0], 0.4}, 5);
    EXPECT_TRUE(hit && hit->body == target && std::abs(hit->distance - 1.98) < 0.03) << kind;
    world.remove(target);
    army.march(2, 30);
    ASSERT_EQ(army.arrivals.size(), 3U);
    EXPECT_TRUE(army.arrivals[0].reached && army.arrivals[0].orders_left == 2);
    EXPECT_TRUE(!army.arrivals[1].reached && army.arrivals[1].target == target);
    EXPECT_LT(length(army.at[0]), 0.03);
  }
}

TEST(Orders, AFollowerComesNearEnoughForAContact) {
  for (const bool is_unit : {false, true}) {
    for (const double radius : {0.3, 1.5}) {
      Army army;
      World2& world = army.world;
      const BodyId hero = is_unit ? BodyId{*world.add_unit({})} : BodyId{*world.add_character({})};
      ASSERT_TRUE(world.set_events(hero, {.contacts = true, .units = true}));
      world.give_order(army.add({{6, 1}, radius}), {.target = hero});
      std::size_t events = 0;
      for (int i = 0; i < 300; ++i) {
        army.step();
        events += world.collect_events().size();
      }
      EXPECT_EQ(events, 1U) << is_unit << ' ' << radius;
      EXPECT_EQ(army.reached(), 1U);
    }
  }
}

TEST(Orders, FollowersLetTheirLeaderWalk) {
  for (const double radius : {0.4, 0.9}) {
    // In the second round they have gathered round it before it sets off.
    for (const int wait : {0, 600}) {
      Army army;
      const UnitId leader = army.add({});
      army.muster(20, {-12, -4}, {.radius = radius});
      army.world.give_order(std::span(army.units).subspan(1), {.target = leader, .speed = 5});
      army.step(wait);
      const Vec2 goal = army.at[0] + Vec2{25, 0};
      army.world.give_order(leader, {goal});
      int ticks = 0;
      for (; ticks < 3000 && *army.world.list_orders(leader) > 0; ++ticks) army.step();
      // Alone it takes 8.3 seconds.
      EXPECT_LT(ticks * tick, wait == 0 ? 10 : 13) << radius << ' ' << wait;
      EXPECT_LT(distance(army.at[0], goal), 0.5);
      EXPECT_EQ(army.count([&](Vec2 at) { return distance(at, goal) < 20 * radius; }), 21U);
    }
  }
}

TEST(Orders, AFollowerCatchesAUnitThatComesTowardItOrIsStuck) {
  for (const bool is_stuck : {false, true}) {
    Army army;
    if (is_stuck) army.world.add(Circle{{0.5, 0}, 0.1}, {.layers = 2});
    const UnitId target = army.add({});
    army.world.set_wanted_velocity(target, {3, 0});
    army.world.give_order(army.add({.position = {8, 0}, .blocked_by = 0}), {.target = target});
    EXPECT_LT(army.march(1, 10), 3) << is_stuck;
  }
}

}  // namespace
}  // namespace surefoot::test
