// Walking, the cameras, shots, the ruler and tuning.
#include <algorithm>

#include "explore/play.hpp"
#include "scenario/write_scenario.hpp"

namespace surefoot::test {
namespace {

class Tools : public ScratchFiles {
 protected:
  Tools() { put(explorer, {-2, 0, -2}); }

  void fly_and_aim(Vec3 from, Vec3 at) {
    explorer.set_flying(true);
    explorer.go_to(from);
    explorer.camera.look = Look::toward(at - from);
    explorer.update(0, {});
  }

  Explorer explorer{{write("yard.obj", obj_yard())}};
};

TEST_F(Tools, ButtonsMoveTheHeroAsSeenFromItsEyes) {
  const auto moved_by = [&](const Buttons& buttons) {
    put(explorer, {-1, 0, -1});
    explorer.camera.look = {90, 45};
    hold(explorer, 0.25, buttons);
    return feet(explorer) - Vec3{-1, 0, -1};
  };
  EXPECT_LT(distance(moved_by({.ahead = 1}), {1, 0, 0}), 0.01);
  EXPECT_LT(distance(moved_by({.right = 1}), {0, 0, 1}), 0.01);
  EXPECT_LT(distance(moved_by({.ahead = -1, .run = true}), {-2, 0, 0}), 0.01);
  EXPECT_NEAR(length(moved_by({.ahead = 1, .right = -1, .crouch = true})), 0.5, 0.01);
}

TEST_F(Tools, AJumpBetweenTwoTicksIsNotLost) {
  explorer.update(0.001, {.jump = true});
  double highest = 0;
  for (int frame = 0; frame < 1000; ++frame) {
    explorer.update(0.001, {});
    highest = std::max(highest, feet(explorer).y);
  }
  EXPECT_NEAR(highest, 1, 0.01);
}

TEST_F(Tools, TheViewGlidesAtAnyFrameRate) {
  explorer.camera.look = {};
  hold(explorer, 0.1, {.ahead = 1});
  for (int frame = 0; frame < 100; ++frame) {
    const double before = explorer.camera.position.z;
    explorer.update(1.0 / 144, {.ahead = 1});
    ASSERT_NEAR(explorer.camera.position.z - before, 4.0 / 144, 1e-6);
  }
}

TEST_F(Tools, FlightPassesThroughWallsAndEndsInADrop) {
  fly_and_aim({0, 2, 0}, {0, 2, 1});
  explorer.camera.fly_speed = 10;
  hold(explorer, 1, {.ahead = 1});
  hold(explorer, 0.5, {.jump_held = true});
  EXPECT_LT(distance(explorer.camera.position, {0, 7, 10}), 1e-6);
  EXPECT_LT(distance(feet(explorer), {-2, 0, -2}), 0.01);

  for (const double height : {9.0, 0.8}) {  // From high up, and with the feet in the crate.
    fly_and_aim({1.5, height, 1.5}, {});
    explorer.set_flying(false);
    hold(explorer, 1.5);
    EXPECT_LT(distance(feet(explorer), {1.5, 0.75, 1.5}), 0.01);
  }
  fly_and_aim({20, 5, 0}, {});
  explorer.set_flying(false);
  await_notice(explorer, "fell out");
  hold(explorer, 0.1);
  EXPECT_EQ(ground_of(explorer), "crate");
}

TEST_F(Tools, TheCrosshairReadsPointNormalObjectAndMaterial) {
  fly_and_aim({-2, 3, -2}, {1.5, 0.5, 1});
  ASSERT_TRUE(explorer.aim());
  const Hit3& hit = explorer.aim()->hit;
  EXPECT_EQ(numbers_text(hit.point), "1.5, 0.5, 1");
  EXPECT_EQ(numbers_text(hit.surface_normal), "0, 0, -1");
  const Names names = explorer.game().names_of(hit.body, hit.part, hit.primitive);
  EXPECT_EQ(names.object, "crate");
  EXPECT_EQ(names.material, "crate_paint");
  fly_and_aim({0, 3, 0}, {0, 9, 0});
  EXPECT_FALSE(explorer.aim());
}

TEST_F(Tools, MarksSnapToVerticesAndCopyAsABox) {
  fly_and_aim({-2, 3, -2}, {2.1, 0.75, 1.9});
  explorer.mark();
  fly_and_aim({-2, 3, -2}, {0.97, 0, 0.97});  // On the floor, beside the crate's corner.
  explorer.mark();
  ASSERT_TRUE(explorer.ruler.box());
  EXPECT_EQ(box_as_cpp(*explorer.ruler.box()), "surefoot::Box3{{1, 0, 1}, {2.25, 0.75, 2}}");
  const auto file =
      write("box.json", R"({"shapes": [)" + box_as_scenario(*explorer.ruler.box()) + "]}");
  const Box3 read = std::get<1>(app::read_scenario(file)).bodies.at(0).shape.bounds();
  EXPECT_TRUE(read.min == (Vec3{1, 0, 1}) && read.max == (Vec3{2.25, 0.75, 2}));

  explorer.snapping = false;
  explorer.mark();
  ASSERT_EQ(explorer.ruler.points.size(), 1U);
  EXPECT_EQ(numbers_text(explorer.ruler.points[0]), "0.97, 0, 0.97");
}

TEST_F(Tools, TuningTakesEffectAtOnce) {
  put(explorer, {0, 0, 1.5});
  EXPECT_FALSE(walk_to(explorer, 1.5, 1.5));
  Tuning tuning = explorer.tuning();
  tuning.def.step = 0.8;
  ASSERT_TRUE(explorer.tune(tuning));
  EXPECT_TRUE(walk_to(explorer, 1.5, 1.5));

  put(explorer, {-3.69, 0, 0});
  tuning.def.radius = 0.6;
  ASSERT_TRUE(explorer.tune(tuning));
  hold(explorer, 0.1);
  EXPECT_FALSE(explorer.tuning_is_pending());
  EXPECT_EQ(explorer.game().hero_settings().radius, 0.6);

  const std::string code = tuning_as_cpp(explorer.tuning());
  EXPECT_TRUE(
      code.starts_with("surefoot::CharacterDef3 def;\ndef.radius = 0.6;\ndef.step = 0.8;\n"))
      << code;
  const auto file =
      write("hero.json", R"({"characters": [)" + app::character_json(tuning.def) + "]}");
  EXPECT_EQ(std::get<1>(app::read_scenario(file)).characters.at(0).def.step, 0.8);
}

TEST_F(Tools, ANewSizeWaitsUntilThereIsRoom) {
  Explorer alley(
      {write("alley.obj", obj_yard() + obj_box("screen", {{-3.3, 0, -4}, {-3.2, 4, 0}}))});
  put(alley, {-3.65, 0, -2});
  Tuning tuning = alley.tuning();
  tuning.def.radius = 0.6;
  ASSERT_TRUE(alley.tune(tuning));
  hold(alley, 0.1);
  EXPECT_TRUE(alley.tuning_is_pending());
  walk_to(alley, -3.65, 2);
  EXPECT_FALSE(alley.tuning_is_pending());
  EXPECT_EQ(alley.game().hero_settings().radius, 0.6);
}

TEST_F(Tools, SettingsThatMakeNoSenseAreRefused) {
  for (const double bad : {-1.0, 1e300, std::nan("")}) {
    for (int which = 0; which < 5; ++which) {
      Tuning tuning;
      *std::array{&tuning.def.radius, &tuning.def.slope, &tuning.jump_height, &tuning.run_speed,
                  &tuning.crouch_height}[which] = bad;
      EXPECT_FALSE(explorer.tune(tuning)) << bad << " " << which;
      EXPECT_TRUE(explorer.take_notices().at(0).is_error);
    }
  }
  EXPECT_TRUE(walk_to(explorer, 0, 0, {.run = true, .jump = true}));
}

TEST(Shots, MarksMoveWithWhatTheyHit) {
  Explorer explorer({});
  put(explorer, {6, 0, -13});
  hold(explorer, 1);
  explorer.camera.look = Look::toward(Vec3{6, 0.2, -9} - explorer.camera.position);
  explorer.shoot();
  hold(explorer, 3);
  ASSERT_EQ(explorer.shot_marks().size(), 1U);
  const ShotMark& mark = explorer.shot_marks()[0];
  const Pose3 pose = explorer.game().drawn_pose(mark.body, 1);
  EXPECT_LT(distance(pose.position + pose.rotation * mark.point, {5, 0.2, -8}), 1e-6);
  for (int shot = 0; shot < 300; ++shot) explorer.shoot();
  EXPECT_EQ(explorer.shot_marks().size(), Explorer::max_shot_marks);
}

TEST(Cameras, NeverEnterTheLevel) {
  Explorer explorer({});
  Random random(3);
  const World3& world = explorer.game().world();
  int pulled_in = 0;
  for (const Vec3 place : {Vec3{16, 0, 4.5}, {2, 0, 7}, {-29, 0, 19}, {-12, 0, 19}, {20, 0, 24}}) {
    put(explorer, place);
    Buttons buttons;
    for (int frame = 0; frame < 1000; ++frame) {
      if (frame % 25 == 0) {
        explorer.camera.third_person = random.chance(0.8);
        buttons = {.ahead = 1,
                   .run = random.chance(0.3),
                   .crouch = random.chance(0.3),
                   .jump = random.chance(0.2)};
      }
      explorer.camera.look.turn(random.between(-20, 25), random.between(-20, 20));
      explorer.update(random.between(0.002, 0.03), buttons);
      const Vec3 eye = explorer.camera.position, middle = feet(explorer) + Vec3{0, 0.5, 0};
      const Filter level = {.mask = ~character_layer};
      ASSERT_GT(world.nearest(Sphere{eye, 0}, unlimited, level)->distance, 0.05)
          << numbers_text(eye);
      const Vec3 head = {middle.x, feet(explorer).y + explorer.game().hero_settings().height * 0.92,
                         middle.z};
      if (explorer.camera.third_person && distance(eye, head) < 2) ++pulled_in;
    }
  }
  EXPECT_GT(pulled_in, 500);
}

TEST_F(Tools, TheChaseCameraStaysOnTheHerosSideOfAWall) {
  explorer.camera = {.third_person = true};
  put(explorer, {0, 0, 2});
  EXPECT_NEAR(explorer.camera.position.z, 2 - 3.78, 0.01);
  put(explorer, {0, 0, -3});
  EXPECT_NEAR(explorer.camera.position.z, -3.9, 0.02);
  put(explorer, {-3.69, 0, 2});  // A wall at its shoulder does not pull the camera forward.
  hold(explorer, 2);
  EXPECT_LT(distance(explorer.camera.position, {-3.89, 1.78, 2 - 3.78}), 0.02);
}

}  // namespace
}  // namespace surefoot::test
