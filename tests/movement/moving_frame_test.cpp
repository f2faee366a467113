// A character behaves the same in a room that moves at constant velocity as in a stationary room.
#include <algorithm>
#include <functional>
#include <tuple>

#include "course.hpp"

namespace surefoot::test {
namespace {

struct Sample {
  Vec2 feet, velocity;
  bool grounded, jumped, landed, bumped_head;
  double landing_speed;
};

template <class C>
typename C::Input input_at(int i, bool may_jump) {
  if (i >= 560 && i < 580) return {.velocity = C::at(2.3, 1.1), .mode = MoveMode::fly};
  typename C::Input input = C::walking(i < 110 || i >= 520 ? 0 : i < 290 ? 3.1 : -2.9);
  if (may_jump && (i == 5 || i == 200 || i == 215 || i == 470)) input.jump_height = 1.45;
  input.jump_held = i < 222 || i > 400;
  input.drop_through = i == 70;
  return input;
}

// A room with a step, a one-way shelf and a low ceiling at one end, made of several bodies.
template <class C>
std::vector<Sample> play_in_room(const C& kind, const Feel& feel, Vec2 velocity,
                                 int moves_per_tick) {
  C course = kind.fresh();
  const BodyId room[] = {course.add({-4, -1}, {4, 0}),
                         course.add({-5, -1}, {-4, 9}),
                         course.add({4, -1}, {5, 9}),
                         course.add({-4, 7}, {4, 8}),
                         course.add({2, 0}, {4, 0.25}),
                         course.add({-4, 2.4}, {-2.5, 2.6}),
                         course.add(C::sheet({-1, 1}, {1, 1}, true))};
  typename C::Def def = kind.person();
  def.feel = feel;
  const CharacterId hero = course.spawn({0, 0}, def);
  std::vector<Sample> samples;
  for (int i = 1; i <= 620; ++i) {
    const Vec2 offset = velocity * (i * tick);
    for (const BodyId body : room) course.move_body(body, offset);
    for (int k = 0; k < moves_per_tick; ++k) {
      const bool is_last = k == moves_per_tick - 1;
      const typename C::Input input = input_at<C>(i, is_last);
      if (is_last && i == 330) course.world.add_velocity(hero, C::at(1, 5.13));
      const auto move = course.move(hero, input, tick / moves_per_tick);
      samples.push_back({course.feet(hero) - offset, C::side_view(move.velocity), move.grounded,
                         move.jumped, move.landed, move.bumped_head, move.landing_speed});
    }
  }
  return samples;
}

void expect_alike(const std::vector<Sample>& moving, const std::vector<Sample>& still) {
  for (std::size_t i = 0; i < still.size(); ++i) {
    const Sample& a = moving[i];
    const Sample& b = still[i];
    ASSERT_LT(distance(a.feet, b.feet), 1e-3) << "move " << i;
    ASSERT_LT(distance(a.velocity, b.velocity), 1e-3) << "move " << i;
    ASSERT_EQ(std::tie(a.grounded, a.jumped, a.landed, a.bumped_head),
              std::tie(b.grounded, b.jumped, b.landed, b.bumped_head))
        << "move " << i;
    ASSERT_NEAR(a.landing_speed, b.landing_speed, 1e-2) << "move " << i;
  }
}

TEST(MovingFrame, AMovingRoomPlaysLikeAStationaryRoom) {
  const Feel feels[] = {{},
                        {.acceleration = 30, .air_control = 0.6, .jump_cut = 0.4, .air_jumps = 1},
                        {.sine_jump_time = 0.31, .coyote_time = 0.1, .wall_jump_speed = 4}};
  for_each_shape([&](const auto& kind) {
    for (const Feel& feel : feels) {
      for (const int moves_per_tick : {1, 3}) {
        const auto still = play_in_room(kind, feel, {}, moves_per_tick);
        EXPECT_GE(std::count_if(still.begin(), still.end(), std::mem_fn(&Sample::landed)), 5);
        for (const Vec2 velocity : {Vec2{0, 6}, Vec2{0, -15}, Vec2{40, 0}, Vec2{-3, -2}}) {
          SCOPED_TRACE(testing::Message()
                       << "feel " << &feel - feels << ", " << moves_per_tick << " moves, velocity "
                       << velocity.x << ' ' << velocity.y);
          expect_alike(play_in_room(kind, feel, velocity, moves_per_tick), still);
        }
      }
    }
  });
}

TEST(MovingFrame, AClimberStaysWithTheShipOverTheTopOfItsLadder) {
  for_each_shape([]<class C>(C& course) {
    const BodyId ship[] = {course.add({-4, -1}, {4, 0}), course.add({0.31, 0}, {0.36, 3}),
                           course.add({0.36, 0}, {9, 3})};
    const CharacterId hero = course.spawn({0, 0});
    Vec2 offset;
    for (int i = 1; i <= 180; ++i) {
      const Vec2 feet = course.feet(hero) - offset;
      offset = Vec2{10, 3} * (i * tick);
      for (const BodyId body : ship) course.move_body(body, offset);
      const bool climbs = feet.x < 0.9;
      course.move(hero, climbs ? typename C::Input{.velocity = C::at(1, feet.y < 3 ? 2 : 0),
                                                   .mode = MoveMode::climb}
                               : typename C::Input{});
    }
    EXPECT_NEAR(course.feet(hero).y - offset.y, 3, 0.002);
    EXPECT_GT(course.feet(hero).x - offset.x, 0.9);
  });
}

TEST(MovingFrame, ALadderCarriesItsClimber) {
  for_each_shape([]<class C>(C& course) {
    const BodyId ship[] = {course.add({-4, -1}, {4, 0}), course.add({0.31, 0}, {0.4, 9})};
    const CharacterId hero = course.spawn({0, 0});
    for (int i = 1; i <= 120; ++i) {
      const Vec2 offset = {0.001 * i * i, std::sin(i * 0.05)};
      for (const BodyId body : ship) course.move_body(body, offset);
      course.move(hero, {.velocity = C::at(0, 2), .mode = MoveMode::climb});
      ASSERT_LT(distance(course.feet(hero) - offset, Vec2{0, 2 * i * tick}), 0.002) << i;
    }
  });
}

TEST(MovingFrame, ACharacterThatLeavesALiftFasterThanItsMaxFallSpeedComesDown) {
  for_each_shape([]<class C>(C& course) {
    course.add_floor();
    const BodyId lift = course.add({-1, 0}, {1, 1});
    typename C::Def def = course.person();
    def.max_fall_speed = 5;
    const CharacterId id = course.spawn({0, 1}, def);
    for (int i = 1; i <= 300; ++i) {
      course.move_body(lift, {0, i * tick * 8});
      course.move(id, C::walking(3));
    }
    EXPECT_TRUE(course.state(id).grounded);
    EXPECT_LT(course.feet(id).y, 0.01);
  });
}

}  // namespace
}  // namespace surefoot::test
