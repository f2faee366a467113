// Shows the scene judge made-up moves with each fault, and similar moves without the fault.
#include "soak/scene_judge.hpp"

#include <gtest/gtest.h>

#include "soak/scene_props.hpp"
#include "soak/scene_script.hpp"

namespace surefoot::app::soak {
namespace {

constexpr double dt = 1.0 / 60;
using MaybeFault = std::optional<Fault>;
constexpr MaybeFault none;

MaybeFault fault_of(const Verdict& verdict) { return verdict ? MaybeFault(verdict->fault) : none; }

// A room 20 m across. Characters are 0.6 m wide and 1.8 m high, and positions are of their feet.
template <class Dimensions>
class SceneJudgeTest : public testing::Test {
 public:
  static constexpr int d = Dimensions::value;

  SceneJudgeTest() {
    build_room(1, false);
    def.gravity = 20;
    def.step = 0.35;
    resize(0.3, 1.8);
  }

  static Vec<d> at(double x, double height = 0) { return point_at<d>(x, height, 0); }

  void resize(double radius, double height) {
    if constexpr (d == 2) {
      def.size = {2 * radius, height};
    } else {
      def.radius = radius;
      def.height = height;
    }
  }

  void build_room(double thickness, bool one_sided) {
    const Vec<d> low = point_at<d>(-10, 0, -10);
    const Vec<d> high = point_at<d>(10, 10, 10);
    layout.room = united<d>({low, low}, {high, high});
    layout.props = room_props(layout.room, thickness, one_sided);
  }

  Prop<d>& add(Prop<d> prop, Vec<d> position, double degrees = 0) {
    prop.pose = {position, turn_about<d>({0, 0, 1}, degrees)};
    return layout.props.emplace_back(std::move(prop));
  }

  Prop<d>& add_box(double x, double half_x, double top) {
    return add(box_prop("box", extents<d>(half_x, top / 2, 5)), at(x, top / 2));
  }

  // Adds a box that moves 0.1 m along X in the first tick, which brings its face to `x`.
  void add_pusher(double x) {
    add_box(x - 0.6, 0.5, 2).motion = Motion<d>{.swing = at(6), .period = 2, .phase = 0.5};
  }

  CharacterDef<d> settings_at(Vec<d> feet) {
    def.position = standing_at(def, feet);
    return def;
  }

  void start(Vec<d> feet) {
    judge.emplace(geometry.emplace(layout));
    judge->place(0, settings_at(feet));
    geometry->advance(dt);
  }

  MoveRecord<d> move_to(Vec<d> feet, double speed = 0) {
    MoveRecord<d> move = {.input = {.velocity = at(speed)}, .dt = dt};
    move.outcome.position = standing_at(def, feet);
    move.outcome.grounded = true;
    return move;
  }

  MaybeFault judged(const MoveRecord<d>& move) { return fault_of(judge->moved(0, move)); }

  MaybeFault one_move(Vec<d> from, const MoveRecord<d>& move) {
    start(from);
    return judged(move);
  }

  // The first fault in three seconds along `path(tick)`.
  template <class Path>
  MaybeFault walk(double speed, const Path& path) {
    start(path(0));
    for (int tick = 1; tick <= 180; ++tick) {
      if (const MaybeFault found = judged(move_to(path(tick), speed))) return found;
    }
    return none;
  }

  MaybeFault stand(Vec<d> feet, double speed) {
    return walk(speed, [&](int) { return feet; });
  }

  Layout<d> layout;
  CharacterDef<d> def;
  std::optional<Geometry<d>> geometry;
  std::optional<SceneJudge<d>> judge;
};

using Both = testing::Types<std::integral_constant<int, 2>, std::integral_constant<int, 3>>;
TYPED_TEST_SUITE(SceneJudgeTest, Both, );

TYPED_TEST(SceneJudgeTest, FindsWhatIsNotFinite) {
  auto& t = *this;
  EXPECT_EQ(t.one_move(t.at(0), t.move_to(t.at(std::nan("")))), Fault::not_finite);
}

TYPED_TEST(SceneJudgeTest, FindsAMillimetreInAStaticBodyEvenIfCrushed) {
  auto& t = *this;
  t.add_pusher(9.4);
  auto move = t.move_to(t.at(9.7009));
  move.outcome.crushed = true;
  EXPECT_EQ(t.one_move(t.at(9.7), move), none);
  move.outcome.position.x = 9.7011;
  EXPECT_EQ(t.one_move(t.at(9.7), move), Fault::inside);
}

TYPED_TEST(SceneJudgeTest, FindsACharacterInAMovingBodyUnlessCrushed) {
  auto& t = *this;
  t.add_pusher(9.45);
  auto move = t.move_to(t.at(9.7));
  EXPECT_EQ(t.one_move(t.at(9.7), move), Fault::inside);
  move.outcome.crushed = true;
  EXPECT_EQ(t.one_move(t.at(9.7), move), none);
}

TYPED_TEST(SceneJudgeTest, FindsACrushWithoutAMoverOrWithoutASecondBody) {
  auto& t = *this;
  auto move = t.move_to(t.at(9.7));
  move.outcome.crushed = true;
  EXPECT_EQ(t.one_move(t.at(9.7), move), Fault::crushed);
  t.add_pusher(-0.25);
  move.outcome.position = t.settings_at(t.at(0, 1.5)).position;
  EXPECT_EQ(t.one_move(t.at(0, 1.5), move), Fault::crushed);
}

TYPED_TEST(SceneJudgeTest, FindsAStuckCharacter) {
  auto& t = *this;
  auto move = t.move_to(t.at(0));
  EXPECT_EQ(t.one_move(t.at(0), move), none);
  move.outcome.stuck = true;
  EXPECT_EQ(t.one_move(t.at(0), move), Fault::stuck);
}

TYPED_TEST(SceneJudgeTest, FindsTunnelingUnlessThereWasTimeToGoRound) {
  auto& t = *this;
  EXPECT_EQ(t.one_move(t.at(0), t.move_to(t.at(20), 1200)), Fault::tunneled);
  t.add(grate_prop<TypeParam::value>(60, 8), t.at(0, 5), 90);
  EXPECT_EQ(t.one_move(t.at(-0.35, 4), t.move_to(t.at(0.35, 4), 15)), Fault::tunneled);
  t.layout.props.pop_back();
  t.add_box(0, 0.01, 1);
  EXPECT_EQ(t.one_move(t.at(-0.35), t.move_to(t.at(0.35), 30)), none);
}

TYPED_TEST(SceneJudgeTest, FindsTunnelingThroughAOneSidedFaceFromTheFrontOnly) {
  auto& t = *this;
  t.add(face_prop<TypeParam::value>("platform", 5, 5, true), t.at(0, 3));
  EXPECT_EQ(t.walk(0, [&](int tick) { return t.at(0, 3 - tick * 1e-4); }), Fault::tunneled);
  EXPECT_EQ(t.walk(0, [&](int tick) { return t.at(0, 1 + tick * 0.02); }), none);
  EXPECT_EQ(t.walk(0, [&](int tick) { return t.at(6, 3 - tick * 0.01); }), none);

  t.start(t.at(0, 3));
  auto drop = t.move_to(t.at(0, 3));
  drop.input.drop_through = true;
  EXPECT_EQ(t.judged(drop), none);
  EXPECT_EQ(t.judged(t.move_to(t.at(0, 2.9))), none);
}

TYPED_TEST(SceneJudgeTest, LetsACharacterOutOfAOneSidedRoomByTheFloorOnly) {
  auto& t = *this;
  t.build_room(0, true);
  auto move = t.move_to(t.at(20), 1200);
  move.input.drop_through = true;
  t.start(t.at(0));
  EXPECT_EQ(t.judged(move), Fault::tunneled);

  t.start(t.at(0));
  move.outcome.position = t.settings_at(t.at(0)).position;
  EXPECT_EQ(t.judged(move), none);
  EXPECT_EQ(t.judged(t.move_to(t.at(20, -10), 1500)), none);
}

TYPED_TEST(SceneJudgeTest, FindsAMoveLongerThanSpeedOrAPusherExplains) {
  auto& t = *this;
  EXPECT_EQ(t.one_move(t.at(0), t.move_to(t.at(0.1), 6)), none);
  EXPECT_EQ(t.one_move(t.at(0), t.move_to(t.at(0.4), 6)), Fault::overshoot);
  EXPECT_EQ(t.one_move(t.at(0), t.move_to(t.at(0, 0.35))), none);
  EXPECT_EQ(t.one_move(t.at(0), t.move_to(t.at(0, 1))), Fault::overshoot);
  t.add_pusher(-0.2);
  EXPECT_EQ(t.one_move(t.at(0), t.move_to(t.at(0.45))), none);
  EXPECT_EQ(t.one_move(t.at(0), t.move_to(t.at(0.6))), Fault::overshoot);
}

TYPED_TEST(SceneJudgeTest, FindsACharacterHeldOnAnOpenFloorAndInTheAir) {
  auto& t = *this;
  EXPECT_EQ(t.stand(t.at(0), 2), Fault::held);
  EXPECT_EQ(t.walk(2, [&](int tick) { return t.at(2 * tick * dt); }), none);
  EXPECT_EQ(t.stand(t.at(0), 0), none);
  EXPECT_EQ(t.stand(t.at(0, 2), 0), Fault::held);
  EXPECT_EQ(t.stand(t.at(9.699), 2), none);
  EXPECT_EQ(t.stand(t.at(9.699), -2), Fault::held);
}

TYPED_TEST(SceneJudgeTest, FindsACharacterHeldByRubbleOrAPlatformButNotByAHigherLedge) {
  auto& t = *this;
  t.add_box(0.401, 0.1, 0.33);
  EXPECT_EQ(t.stand(t.at(0), 2), Fault::held);
  t.layout.props.pop_back();
  t.add(face_prop<TypeParam::value>("platform", 1, 1, true), t.at(1.301, 1.3));
  EXPECT_EQ(t.stand(t.at(0), 2), Fault::held);
  t.add_box(0.401, 0.1, 0.37);
  EXPECT_EQ(t.stand(t.at(0), 2), none);
}

TYPED_TEST(SceneJudgeTest, FindsJitter) {
  auto& t = *this;
  EXPECT_EQ(t.walk(0, [&](int tick) { return t.at(tick % 2 * 1e-4); }), Fault::shakes);
}

TYPED_TEST(SceneJudgeTest, FindsCharactersThatMerge) {
  auto& t = *this;
  const auto sunk_by = [&](double depth) {
    t.start(t.at(0));
    t.judge->place(1, t.settings_at(t.at(0, 1.8 - depth)));
    EXPECT_EQ(t.judged(t.move_to(t.at(0))), none);
    return fault_of(t.judge->ended_tick());
  };
  EXPECT_EQ(sunk_by(0), none);
  EXPECT_EQ(sunk_by(0.02), Fault::merged);
  t.add_pusher(-0.31);
  EXPECT_EQ(sunk_by(0.14), none);
  EXPECT_EQ(sunk_by(0.17), Fault::merged);
  t.def.mask = ~character_layer;
  EXPECT_EQ(sunk_by(0.5), none);
}

TYPED_TEST(SceneJudgeTest, LetsARiderGoAsFarAsItsCarrierAllows) {
  auto& t = *this;
  for (const double x : {0.1, 1.0}) {
    t.start(t.at(0));
    t.judge->place(1, t.settings_at(t.at(0, 1.8)));
    EXPECT_EQ(t.judged(t.move_to(t.at(0.1), 6)), none);
    EXPECT_EQ(fault_of(t.judge->carried(1, t.settings_at(t.at(x, 1.8)).position, 0)),
              x < 1 ? none : Fault::overshoot);
  }
}

TYPED_TEST(SceneJudgeTest, JudgesAChangeOfSettings) {
  auto& t = *this;
  const auto widened = [&](double from, double to) {
    t.resize(0.3, 1.8);
    t.start(t.at(from));
    t.resize(0.4, 1.8);
    return fault_of(t.judge->changed(0, t.settings_at(t.at(to))));
  };
  EXPECT_EQ(widened(9.7, 9.6), none);
  EXPECT_EQ(widened(9.7, 9.7), Fault::inside);
  EXPECT_EQ(widened(9.7, 8), Fault::overshoot);
}

// The wall is at x = 0.3, from 0.7 to 1.7 m up. The character leans back, and its foot swings
// under.
TYPED_TEST(SceneJudgeTest, ATurnMaySwingAFootPastARimButNotIntoTheFace) {
  auto& t = *this;
  t.add(face_prop<TypeParam::value>("wall", 0.5, 2, true), t.at(0.3, 1.2),
        TypeParam::value == 3 ? 90 : -90);
  t.def.shape = decltype(t.def.shape)::capsule;
  const auto leaned = [&](double foot) {
    t.def.up = t.at(0, 1);
    t.start(t.at(0));
    t.def.up = normalized(t.at(-0.01, 1));
    return fault_of(t.judge->changed(0, t.settings_at(t.at(foot, 0.001))));
  };
  EXPECT_EQ(leaned(0.006), none);
  EXPECT_EQ(leaned(0.011), Fault::tunneled);
}

TYPED_TEST(SceneJudgeTest, FindsSettingsThatAreRejectedWhereThereIsRoom) {
  auto& t = *this;
  t.add(box_prop("ceiling", extents<TypeParam::value>(1, 0.1, 1)), t.at(0, 2));
  const auto refused = [&](double x, double height) {
    t.resize(0.3, 1.8);
    t.start(t.at(x));
    t.resize(0.3, height);
    return fault_of(t.judge->refused(0, t.def));
  };
  EXPECT_EQ(refused(0, 2), none);
  EXPECT_EQ(refused(0, 1), Fault::blocked);
  EXPECT_EQ(refused(5, 2), Fault::blocked);
}

}  // namespace
}  // namespace surefoot::app::soak
