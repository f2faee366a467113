// Many agents together: doors, corridors, sieges, ledges and floors.
#include <cmath>

#include <gtest/gtest.h>

#include "yard.hpp"

namespace surefoot::test {
namespace {

// The 99th percentile among pairs that touch, as a fraction of the diameter.
double overlap_of(const std::vector<Vec3>& positions) {
  std::vector<double> overlaps = {0};
  for (std::size_t i = 0; i < positions.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double gap = distance(positions[i], positions[j]);
      if (gap < 0.6) overlaps.push_back(1 - gap / 0.6);
    }
  }
  std::sort(overlaps.begin(), overlaps.end());
  return overlaps[overlaps.size() * 99 / 100];
}

std::ptrdiff_t count_where(const Yard& yard, bool (*test)(Vec3)) {
  const std::vector<Vec3> positions = yard.positions();
  return std::count_if(positions.begin(), positions.end(), test);
}

void expect_still_and_outside_the_level(Yard& yard) {
  const std::vector<Vec3> before = yard.positions();
  yard.run(1);
  const std::vector<Vec3> after = yard.positions();
  for (std::size_t i = 0; i < after.size(); ++i) {
    ASSERT_LT(distance(before[i], after[i]), 0.01) << i;
    const Capsule3 body = {after[i] + Vec3{0, 0.3, 0}, after[i] + Vec3{0, 1.5, 0}, 0.299};
    ASSERT_FALSE(yard.world.overlap_any(body, {.mask = 1})) << i;
  }
}

TEST(Crowding, TwoHundredPassADoor) {
  for (const double dt : {tick, 2 * tick}) {
    Yard yard(
        {{{1, -1, 1}, {24, 0, 35}}, {{0, 0, 12}, {11.4, 3, 12.3}}, {{12.6, 0, 12}, {25, 3, 12.3}}});
    yard.world.give_order(yard.add_agents(200, {5, 0, 3}, 20), {.goal = {12, 0, 24}});
    yard.run(dt == tick ? 75 : 110, {}, dt);
    EXPECT_EQ(count_where(yard, [](Vec3 p) { return p.z > 12.3 && p.y > -0.1; }), 200);
    EXPECT_EQ(yard.reached(), 200);
    EXPECT_LT(overlap_of(yard.positions()), 0.1);
    expect_still_and_outside_the_level(yard);
  }
}

TEST(Crowding, StreamsPassInACorridorAndADoor) {
  for (const double width : {3.0, 1.2}) {
    const double length = width == 3 ? 12 : 0.3;
    Yard yard({{{1, -1, -6}, {24, 0, 30}},
               {{0, 0, 12 - length / 2}, {12 - width / 2, 3, 12 + length / 2}},
               {{12 + width / 2, 0, 12 - length / 2}, {25, 3, 12 + length / 2}}});
    yard.world.give_order(yard.add_agents(10, {10.95, 0, 6.5}, 4), {.goal = {12, 0, 24}});
    yard.world.give_order(yard.add_agents(10, {10.95, 0, 16.1}, 4), {.goal = {12, 0, 0}});
    yard.run(width == 3 ? 12 : 25);
    EXPECT_EQ(yard.reached(), 20) << width;
    const std::vector<Vec3> ends = yard.positions();
    for (std::size_t i = 0; i < 20; ++i) EXPECT_NEAR(ends[i].z, i < 10 ? 24 : 0, 3);
  }
}

TEST(Crowding, OneBacksOutOfACorridorThatIsTooNarrowForTwo) {
  for (const double width : {0.8, 1.0, 1.15, 1.3}) {
    Yard yard(
        {yard_floor, {{0, 0, 8}, {12 - width / 2, 3, 16}}, {{12 + width / 2, 0, 8}, {25, 3, 16}}});
    yard.world.give_order(yard.add_agents(1, {12, 0, 3}, 1), {.goal = {12, 0, 22}});
    yard.world.give_order(yard.add_agents(1, {12.2, 0, 20}, 1), {.goal = {12, 0, 2}});
    yard.run(18);
    EXPECT_EQ(yard.reached(), 2) << width;
  }
}

TEST(Crowding, LinksKeepFlowingNearTheGoalAndBothWays) {
  for (const int oncoming : {0, 10}) {
    Yard yard({{{1, -1, 1}, {10, 0, 9}}, {{12.5, -1, 1}, {21, 0, 9}}});
    yard.world.give_order(yard.add_agents(30 - oncoming, {2, 0, 3}, 5),
                          {.goal = {oncoming > 0 ? 18.0 : 14.0, 0, 5}});
    yard.world.give_order(yard.add_agents(oncoming, {17, 0, 3}, 5), {.goal = {4, 0, 5}});
    yard.run(28);
    EXPECT_EQ(yard.reached(), 30) << oncoming;
    EXPECT_EQ(count_where(yard, [](Vec3 p) { return p.y > -0.2; }), 30);
    EXPECT_LT(overlap_of(yard.positions()), 0.1);
  }
}

TEST(Crowding, ASiegeComesToRestAndThenFollows) {
  Yard yard({{{1, -1, 1}, {50, 0, 24}}});
  const CharacterId hero = *yard.world.add_character({.position = {12, 0, 14}, .mask = 1});
  yard.world.give_order(yard.add_agents(300, {2, 0, 2}, 30), {.target = hero});
  for (int second = 0; second < 40; ++second) {
    yard.run(1);
    ASSERT_LE(overlap_of(yard.positions()), 0.1) << second;
  }
  EXPECT_GE(yard.reached(), 5) << "the hero is not surrounded";
  EXPECT_EQ(count_where(yard, [](Vec3 p) { return distance(p, {12, 0, 14}) < 12; }), 300);
  expect_still_and_outside_the_level(yard);
  yard.world.teleport(hero, {40, 0, 12});
  yard.run(40);
  EXPECT_EQ(count_where(yard, [](Vec3 p) { return distance(p, {40, 0, 12}) < 16; }), 300);
}

TEST(Crowding, AHordeDropsJumpsAndKeepsToABridge) {
  Yard yard({{{1, -1, 1}, {12, 3, 12}},
             {{12, -1, 1}, {18, 0, 12}},
             {{18, -1, 6}, {24, 0, 7}},
             {{24, -1, 1}, {28, 0, 12}},
             {{30, -1, 1}, {45, 0.5, 12}}});
  yard.world.give_order(yard.add_agents(100, {2, 3, 3}, 10), {.goal = {39, 0.5, 6}});
  yard.run(70);
  EXPECT_EQ(count_where(yard, [](Vec3 p) { return p.x > 30 && p.y > 0.3; }), 100);
  EXPECT_EQ(yard.reached(), 100);
}

TEST(Crowding, AllOrdersEndThoughTheGoalsRoomIsFull) {
  Yard yard({yard_floor,
             {{0, 0, 20}, {11.4, 3, 20.3}},
             {{12.6, 0, 20}, {25, 3, 20.3}},
             {{9.7, 0, 20}, {10, 3, 25}},
             {{14, 0, 20}, {14.3, 3, 25}}});
  yard.world.give_order(yard.add_agents(100, {5, 0, 10}, 20), {.goal = {12, 0, 22}});
  yard.run(80, {}, 2 * tick);
  EXPECT_EQ(yard.reached(), 100);
  EXPECT_EQ(count_where(yard, [](Vec3 p) { return distance(p, {12, 0, 22}) < 9; }), 100);
  expect_still_and_outside_the_level(yard);
}

TEST(Crowding, FloorsIgnoreEachOtherAndPilesSpread) {
  Yard yard({yard_floor, {{1, 2, 1}, {24, 2.2, 24}}});
  const CharacterId below = yard.add_agents(1, {3, 0, 5}, 1)[0];
  const CharacterId above = yard.add_agents(1, {9, 2.2, 5}, 1)[0];
  yard.add_agents(20, {15, 0, 15}, 20, 0);
  yard.world.give_order(below, {.goal = {9, 0, 5}});
  yard.world.give_order(above, {.goal = {3, 2.2, 5}});
  yard.run(1);
  EXPECT_LT(distance(yard.at(below), {6, 0, 5}), 0.01);
  EXPECT_LT(distance(yard.at(above), {6, 2.2, 5}), 0.02);
  yard.run(4);
  EXPECT_LT(overlap_of(yard.positions()), 0.05);
}

}  // namespace
}  // namespace surefoot::test
