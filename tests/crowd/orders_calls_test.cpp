// Queuing, pausing, repeating and saving orders, and calls with bad arguments.
#include "crowd/army.hpp"

namespace surefoot::test {
namespace {

TEST(Orders, WaypointsAreWalkedInTurnAndReadBack) {
  Army army;
  const UnitId unit = army.add({.user_data = 7});
  army.world.give_order(unit, {.goal = {6, 0}, .user_data = 1});
  army.world.queue_order(unit, {.goal = {6, 6}, .speed = 6, .user_data = 2});
  army.world.queue_order(unit, {.goal = {0, 6}, .reach = 3, .user_data = 3});
  OrderInfo2 list[2];
  ASSERT_EQ(*army.world.list_orders(unit, list), 3U);
  EXPECT_TRUE(list[0].goal == (Vec2{6, 0}) && list[1].speed == 6 && list[1].user_data == 2);
  EXPECT_NEAR(army.march(3, 10), 3.85, 0.15);
  for (std::uint32_t i = 0; i < army.arrivals.size(); ++i) {
    const Arrival& arrival = army.arrivals[i];
    EXPECT_TRUE(arrival.unit == unit && arrival.unit_data == 7 && arrival.reached);
    EXPECT_TRUE(arrival.order_data == i + 1 && arrival.orders_left == 2 - i);
  }
  EXPECT_NEAR(distance(army.at[0], {0, 6}), 3, 0.06);
  EXPECT_EQ(*army.world.list_orders(unit), 0U);
  EXPECT_EQ(army.world.arrivals().size(), 1U);
  army.world.step_crowd(0);
  EXPECT_TRUE(army.world.arrivals().empty());
}

TEST(Orders, PauseHoldCancelAndReplace) {
  Army army;
  World2& world = army.world;
  const UnitId unit = army.add({});
  const auto walked = [&] {
    const Vec2 before = army.at[0];
    army.step(60);
    return army.at[0] - before;
  };
  world.give_order(unit, {{100, 0}});
  world.set_wanted_velocity(unit, {0, 5});
  EXPECT_LT(distance(walked(), {3, 0}), 0.01);
  world.pause_orders(unit, true);
  EXPECT_TRUE(walked() == Vec2{});
  world.set_wanted_velocity(unit, {-1, 0});
  EXPECT_LT(distance(walked(), {-1, 0}), 0.01);
  world.pause_orders(unit, false);
  world.set_holding(unit, true);
  army.step(20'000);
  EXPECT_NEAR(army.at[0].x, 2, 0.01);
  world.set_holding(unit, false);
  EXPECT_LT(distance(walked(), {3, 0}), 0.01);
  world.queue_order(unit, {{0, 50}});
  world.give_order(unit, {{-100, 0}});
  EXPECT_EQ(*world.list_orders(unit), 1U);
  EXPECT_LT(distance(walked(), {-3, 0}), 0.01);
  world.cancel_orders(unit);
  EXPECT_TRUE(walked() == Vec2{} && army.arrivals.empty() && *world.list_orders(unit) == 0);
}

TEST(Orders, AnOrderThatIsGivenAgainAtEveryStepStillLeadsThere) {
  enum class Call : std::uint8_t { for_all, for_each, with_target };
  for (const Call call : {Call::for_all, Call::for_each, Call::with_target}) {
    Army army;
    // The way leads back first, and its search takes many steps.
    army.lay_tiles(200, 200, [](int x, int y) {
      return (x == 60 && y > 80 && y < 120) || (x > 40 && x < 60 && (y == 81 || y == 119));
    });
    army.muster(36, {46.5, 95.5});
    const BodyId target = *army.world.add(Circle{}, {.trigger = true});
    Vec2 goal;
    for (int now = 0; now < 60 * 25; ++now) {
      goal = {120, 100 + 3 * std::sin(now / 50.0)};
      army.world.teleport_body(target, {goal});
      const Order2 order = {goal, call == Call::with_target ? target : BodyId{}, 6};
      const std::size_t each = call == Call::for_each ? 1 : army.units.size();
      for (std::size_t i = 0; i < army.units.size(); i += each) {
        army.world.give_order(std::span(army.units).subspan(i, each), order);
      }
      army.step();
    }
    EXPECT_EQ(army.count([&](Vec2 at) { return distance(at, goal) < 14; }), 36U)
        << static_cast<int>(call);
  }
}

TEST(Orders, ACallForEachUnitDoesTheSameAsOneForAll) {
  std::array<Army, 2> armies;
  for (Army& army : armies) army.muster(36, {});
  const Vec2 waypoints[] = {{20, 0}, {20, 20}, {20, 0}};
  for (const Vec2 goal : waypoints) armies[0].world.queue_order(armies[0].units, {goal});
  for (const UnitId unit : armies[1].units) {
    for (const Vec2 goal : waypoints) armies[1].world.queue_order(unit, {goal});
  }
  for (Army& army : armies) army.march(108, 60);
  EXPECT_TRUE(armies[0].at == armies[1].at);
  EXPECT_EQ(armies[1].count([](Vec2 at) { return distance(at, {20, 0}) < 6; }), 36U);
}

TEST(Orders, ARemovedUnitLeavesNoOrderBehind) {
  Army army;
  army.muster(3, {});
  army.world.give_order(std::vector{army.units[2], army.units[1], army.units[0], army.units[2]},
                        {{9, 9}});
  army.step(5);
  army.world.remove(army.units[1]);
  const UnitId newcomer = *army.world.add_unit({{-9, 0}});
  EXPECT_EQ(*army.world.list_orders(newcomer), 0U);
  EXPECT_EQ(*army.world.list_orders(army.units[2]), 1U);
  army.march(2, 10);
  EXPECT_TRUE(*army.world.unit_position(newcomer) == (Vec2{-9, 0}));
}

TEST(Orders, BadArgumentsChangeNothing) {
  World2 world;
  const UnitId gone = *world.add_unit({});
  const UnitId unit = *world.add_unit({});
  world.remove(gone);
  const std::vector units = {unit, gone};
  EXPECT_EQ(world.give_order(units, {}).error().index, 1U);
  EXPECT_FALSE(world.give_order(unit, {{std::nan(""), 0}}));
  EXPECT_FALSE(world.give_order(unit, {.target = gone}));
  EXPECT_FALSE(world.give_order(unit, {.target = unit}));
  EXPECT_FALSE(world.give_order(unit, {.speed = 0}));
  EXPECT_FALSE(world.queue_order(unit, {.reach = -1}));
  EXPECT_FALSE(world.give_order({&unit, 1}, {}, std::vector{1.0, 2.0}));
  EXPECT_FALSE(world.give_order({&unit, 1}, {}, std::vector{HUGE_VAL}));
  EXPECT_FALSE(world.cancel_orders(units) || world.pause_orders(gone, true) ||
               world.list_orders(gone));
  EXPECT_EQ(*world.list_orders(unit), 0U);
}

std::vector<std::byte> stored(const World2& world) {
  std::vector<std::byte> bytes(world.store({}));
  world.store(bytes);
  return bytes;
}

// What the game does in a tick depends only on the tick's number.
void play(World2& world, const Army& army, int now) {
  Random random(now + 1);
  const auto point = [&] { return Vec2{80, 80} + random.point<2>(78); };
  const auto squad = std::span(army.units).subspan(random.below(50) + 1, 1 + random.below(20));
  if (now % 11 == 0) world.give_order(squad, {.goal = point(), .speed = 9});
  if (now % 13 == 0) world.queue_order(squad, {.goal = point(), .speed = 9});
  if (now % 37 == 0) world.give_order(squad, {.target = army.units[0], .speed = 7});
  if (now % 41 == 0) world.pause_orders(squad, now % 82 == 0);
  if (now % 60 == 0) world.give_order(army.units[0], {.goal = point(), .speed = 12});
  if (now % 53 == 0) world.cancel_orders(squad);
  if (now % 170 == 169) world.remove(squad[0]);
  if (now % 5 == 0)
    world.set_tile(army.grid, *world.cell_at(army.grid, point()),
                   now % 2 == 0 ? tile::empty : tile::solid);
  world.step_crowd(tick);
}

TEST(Orders, RollbackAndStoredSnapshotsGoOnToTheSameBits) {
  std::array<Army, 2> twins;
  for (Army& army : twins) {
    Random random(5);
    army.lay_tiles(
        160, 160, [&](int x, int y) { return random.chance(0.15) || (x % 40 == 0 && y % 70 > 3); });
    for (int i = 0; i < 72; ++i)
      army.add({Vec2{80, 80} + random.point<2>(70), i % 9 == 0 ? 0.3 : 0.4});
  }
  World2& straight = twins[0].world;
  World2& rolled = twins[1].world;
  const Shape2 tiles = straight.body_info(twins[0].grid)->shape;
  std::array<Snapshot2, 3> snapshots;
  for (int now = 0; now < 400; ++now) {
    play(straight, twins[0], now);
    rolled.save(snapshots[now % 3]);
    if (now % 7 == 6) {
      for (int wrong = 0; wrong < 4; ++wrong) play(rolled, twins[1], 1000 + now + wrong);
      ASSERT_TRUE(rolled.restore(snapshots[(now - 2) % 3]));
      for (int again = now - 2; again < now; ++again) play(rolled, twins[1], again);
    }
    if (now % 31 == 30) {
      World2 loaded;
      const Status status = loaded.load(stored(rolled), {&tiles, 1});
      ASSERT_TRUE(status) << status.error().message;
      rolled = std::move(loaded);
    }
    play(rolled, twins[1], now);
    if (now % 5 == 0) {
      ASSERT_TRUE(stored(rolled) == stored(straight)) << now;
    }
  }
}

}  // namespace
}  // namespace surefoot::test
