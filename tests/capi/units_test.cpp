// Orders, knockback, masks and units' events reach C++ with every field in its place.
#include "capi/owned.hpp"

#include <surefoot/surefoot.hpp>

namespace surefoot::test {
namespace {

class CUnits : public testing::Test {
 protected:
  sft_id add(sft2_vec position, std::uint32_t layers = 1, std::uint32_t passes_through = 0) {
    sft2_unit_def def = sft2_default_unit();
    def.position = position, def.layers = layers, def.passes_through = passes_through;
    sft_id unit = 0;
    EXPECT_EQ(sft2_add_unit(world, &def, &unit), SFT_OK);
    return unit;
  }

  sft_id add_box(sft2_box box, const sft2_body_def& def = sft2_default_body()) {
    CShape2 shape;
    sft_id body = 0;
    EXPECT_EQ(sft2_make_box(box, shape.out()), SFT_OK);
    EXPECT_EQ(sft2_add(world, shape, &def, &body), SFT_OK);
    return body;
  }

  sft2_unit_def settings(sft_id unit) {
    sft2_unit_def def = {};
    EXPECT_EQ(sft2_get_unit(world, unit, &def), SFT_OK);
    return def;
  }

  // Returns the arrivals of those ticks.
  std::vector<sft_arrival> step(int ticks) {
    std::vector<sft_arrival> all;
    for (int tick = 0; tick < ticks; ++tick) {
      sft_arrival list[4];
      std::size_t count = 0;
      EXPECT_EQ(sft2_step_crowd(world, 1.0 / 30, nullptr), SFT_OK);
      EXPECT_EQ(sft2_arrivals(world, list, 4, &count), SFT_OK);
      all.insert(all.end(), list, list + count);
    }
    return all;
  }

  const CWorld2 world{sft2_world_create()};
};

TEST_F(CUnits, WalkTheirWaypointsAndReportEach) {
  const sft_id unit = add({0, 0});
  OK(sft2_set_user_data(world, unit, 7));
  const sft2_order first = {{4, 0}, 0, 2, 0.25, 11}, second = {{4, 5}, 0, 3, 0, 12};
  const double speed = 5;
  OK(sft2_give_order(world, &unit, 1, &first, nullptr));
  OK(sft2_queue_order(world, &unit, 1, &second, &speed));
  OK(sft2_pause_orders(world, &unit, 1, true));

  sft2_order_info list[2] = {};
  std::size_t count = 0;
  OK(sft2_list_orders(world, unit, list, 1, &count));
  EXPECT_EQ(count, 2U);
  EXPECT_TRUE(list[0].paused);
  EXPECT_EQ(Vec2(list[0].place), (Vec2{4, 0}));
  EXPECT_EQ(list[0].order.speed, 2);
  EXPECT_EQ(list[0].order.reach, 0.25);
  EXPECT_EQ(list[1].order.speed, 0);  // It is beyond the capacity.
  OK(sft2_list_orders(world, unit, list, 2, &count));
  EXPECT_EQ(list[1].order.speed, 5);
  EXPECT_TRUE(step(100).empty());

  OK(sft2_pause_orders(world, &unit, 1, false));
  const std::vector<sft_arrival> arrivals = step(150);
  ASSERT_EQ(arrivals.size(), 2U);
  for (const std::uint32_t i : {0U, 1U}) {
    EXPECT_TRUE(arrivals[i].unit == unit && arrivals[i].target == 0 && arrivals[i].reached);
    EXPECT_EQ(arrivals[i].unit_data, 7U);
    EXPECT_EQ(arrivals[i].order_data, 11 + i);
    EXPECT_EQ(arrivals[i].orders_left, 1 - i);
  }
  EXPECT_LT(distance<2>(settings(unit).position, second.goal), 0.4);
}

TEST_F(CUnits, FollowATargetUntilCancelled) {
  const sft_id unit = add({0, 0});
  sft2_order order = sft2_default_order();
  order.target = add({5, 0}), order.reach = 0.5;
  OK(sft2_give_order(world, &unit, 1, &order, nullptr));
  const std::vector<sft_arrival> arrivals = step(90);
  ASSERT_EQ(arrivals.size(), 1U);
  EXPECT_EQ(arrivals[0].target, order.target);

  OK(sft2_cancel_orders(world, &unit, 1));
  std::size_t count = 1;
  OK(sft2_list_orders(world, unit, nullptr, 0, &count));
  EXPECT_EQ(count, 0U);
}

TEST_F(CUnits, RefuseBadOrders) {
  const MutedLog muted;
  const sft_id units[] = {add({0, 0}), 0};
  sft2_order order = sft2_default_order();
  EXPECT_EQ(sft2_give_order(world, units, 2, &order, nullptr), SFT_STALE_HANDLE);
  EXPECT_EQ(sft_error_index(), 1);
  EXPECT_EQ(sft2_give_order(world, units, 1, nullptr, nullptr), SFT_INVALID_ARGUMENT);
  order.reserved[7] = 1;
  EXPECT_EQ(sft2_queue_order(world, units, 1, &order, nullptr), SFT_INVALID_ARGUMENT);
  std::size_t count = 1;
  EXPECT_EQ(sft2_list_orders(world, 0, nullptr, 0, &count), SFT_STALE_HANDLE);
  OK(sft2_list_orders(world, units[0], nullptr, 0, &count));
  EXPECT_EQ(count, 0U);
}

TEST_F(CUnits, PassThroughTheLayersOfTheirMask) {
  const sft_id walker = add({0, 0}), flyer = add({0.1, 0}, 2, 1);
  step(30);
  EXPECT_EQ(settings(flyer).passes_through, 1U);
  EXPECT_NEAR(distance<2>(settings(walker).position, settings(flyer).position), 0.1, 1e-3);
  OK(sft2_set_passes_through(world, flyer, 0));
  OK(sft2_set_blocked_by(world, flyer, 6));
  EXPECT_EQ(settings(flyer).blocked_by, 6U);
  step(60);
  EXPECT_GT(distance<2>(settings(walker).position, settings(flyer).position), 0.7);
}

TEST_F(CUnits, AreKnockedIntoATriggerThatAsksForThem) {
  const sft_id unit = add({0, 0});
  sft2_body_def def = sft2_default_body();
  def.trigger = true;
  const sft_id blind = add_box({{0.6, -1}, {50, 1}}, def);
  def.event_units = true;
  const sft_id trap = add_box({{0.6, -1}, {50, 1}}, def);
  OK(sft2_set_events(world, trap, false, 1, 0));  // This keeps `event_units`.
  OK(sft2_knock_back(world, unit, {10, 0}));
  step(30);
  sft_events events;
  OK(sft2_collect_events(world, &events));
  ASSERT_EQ(events.count, 1U);
  EXPECT_TRUE(events.list->watcher == trap && events.list->other == unit && events.list->entered);

  OK(sft2_set_event_units(world, blind, true));
  OK(sft2_get_body(world, blind, &def));
  EXPECT_TRUE(def.event_units);
  step(1);
  OK(sft2_collect_events(world, &events));
  ASSERT_EQ(events.count, 1U);
  EXPECT_EQ(events.list->watcher, blind);
}

TEST_F(CUnits, AreListedWhenCrushed) {
  add({0, 20});
  const sft_id unit = add({0, 0});
  add_box({{0.5, -9}, {2, 9}});
  const sft_id press = add_box({{-3, -9}, {-0.5, 9}});
  OK(sft2_move_body(world, press, {{0.8, 0}}, 1.0 / 30));
  step(1);
  sft_id crushed[2] = {};
  std::size_t count = 0;
  OK(sft2_crushed_units(world, crushed, 2, &count));
  EXPECT_EQ(count, 1U);
  EXPECT_EQ(crushed[0], unit);
}

TEST_F(CUnits, HeadForAGoalOutOfReachUnlessTheFieldStopsThem) {
  add_box({{4, -1}, {6, 10}});
  for (const bool stop : {false, true}) {
    sft2_flow_field_def def = sft2_default_flow_field();
    def.region = {{0, 0}, {9, 9}}, def.stop_if_unreachable = stop;
    Owned<sft2_flow_field, sft2_flow_field_destroy> field;
    const sft2_vec start = {0.5, 4.5}, goal = {8.5, 4.5};
    sft2_vec heading;
    OK(sft2_make_flow_field(world, &def, field.out()));
    OK(sft2_flow_set_goals(field, &goal, 1, 0));
    OK(sft2_flow_update(field, world));
    OK(sft2_flow_velocities(field, &start, 1, 1, nullptr, &heading));
    EXPECT_NEAR(heading.x, stop ? 0 : 1, 0.1);
  }
}

}  // namespace
}  // namespace surefoot::test
