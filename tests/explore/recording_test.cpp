// `surefoot run` replays a recording bit-identically, for every character on every tick.
#include <algorithm>
#include <set>
#include <sstream>

#include "explore/play.hpp"

namespace surefoot::test {
namespace {

class Recording : public ScratchFiles {
 protected:
  void start(Explorer& explorer) {
    explorer.recording_folder = folder;
    explorer.start_recording();
    trace = {"tick,character,x,y,z,grounded"};
    note(explorer);
  }

  void note(const Explorer& explorer) {
    const Game& game = explorer.game();
    for (std::size_t i = 0; i < game.actors().size(); ++i) {
      const CharacterMove3& move = game.actors()[i].move;
      trace.push_back(fmt::format("{},{},{},{},{},{:d}", game.recorded_ticks(), i, move.position.x,
                                  move.position.y, move.position.z, move.grounded));
    }
  }

  // Plays with random buttons and constant mouse movement.
  void play_randomly(Explorer& explorer, int ticks) {
    Buttons buttons;
    for (int tick = 0; tick < ticks; ++tick) {
      if (tick % 20 == 0) {
        buttons = {random.below(3) - 1.0, random.below(3) - 1.0, random.chance(0.3),
                   random.chance(0.3)};
        buttons.jump_held = random.chance(0.5);
      }
      buttons.jump = random.chance(0.02);
      explorer.camera.look.turn(random.between(-4, 5), 0);
      play(explorer, 1, buttons);
    }
  }

  void play(Explorer& explorer, int ticks, const Buttons& buttons = {}) {
    for (int tick = 0; tick < ticks; ++tick) {
      explorer.update(one_tick, buttons);
      if (explorer.game().recording() == nullptr) return;
      note(explorer);
      grounds.insert(ground_of(explorer));
      modes.insert(explorer.game().hero_mode());
    }
  }

  void retune(Explorer& explorer) {
    Tuning tuning;
    CharacterDef3& def = tuning.def;
    def.shape = static_cast<CharacterShape3>(random.below(3));
    def.radius = random.between(0.2, 0.6);
    def.height = random.between(0.8, 2.2);
    def.step = random.between(0, 0.8);
    def.slope = random.between(30, 70);
    def.gravity = random.between(10, 30);
    def.keep_platform_velocity = random.chance(0.5);
    def.feel.air_control = random.between(0, 1);
    def.feel.jump_cut = random.between(0, 1);
    if (random.chance(0.5)) def.feel.acceleration = random.between(10, 60);
    if (random.chance(0.3)) def.feel.sine_jump_time = 0.4;
    if (random.chance(0.3)) def.max_fall_speed = 3;
    EXPECT_TRUE(explorer.tune(tuning));
  }

  void expect_same_replay(const std::filesystem::path& file) {
    Process replay({program("surefoot"), "run", file.string(), "--simd", "scalar"});
    ASSERT_EQ(replay.wait(), 0) << replay.err();
    std::istringstream lines(replay.out());
    std::size_t count = 0;
    for (std::string line; std::getline(lines, line);) ASSERT_EQ(line, trace.at(count++));
    EXPECT_EQ(count, trace.size());
  }

  Random random{11};
  std::vector<std::string> trace;
  std::set<std::string> grounds;
  std::set<MoveMode> modes;
};

TEST_F(Recording, OfThePlayground) {
  Explorer explorer({});
  // The recording starts in mid-jump, crouched, with every prop moving.
  hold(explorer, 1.3, {.ahead = 1});
  hold(explorer, 0.2, {.crouch = true, .jump = true});
  start(explorer);
  play(explorer, 3);
  EXPECT_GT(explorer.game().hero().move.velocity.y, 0);

  for (const Vec3 place : {Vec3{-14.45, 7, 19},
                           {6, 0.3, -9},
                           {-22, 7, 50},
                           {-5, 3, -4},
                           {-30.6, 7, 20.5},
                           {-15.5, 3, -5.5},
                           {20, 2, 24},
                           {12, 62, 56}}) {
    explorer.go_to(place);
    play(explorer, 70);
    play_randomly(explorer, 150);
    retune(explorer);
    play_randomly(explorer, 100);
    explorer.tune({});
  }
  explorer.go_to({18.8, 0, -4});
  explorer.camera.look = {};
  play(explorer, 100, {.ahead = 1});
  EXPECT_GT(feet(explorer).z, 1);  // Through the door.

  // Over the ice, after a crate along the conveyor, and up a ladder into the pool.
  explorer.tune(default_tuning({}));
  for (const auto& [place, heading] : {std::pair(Vec3{5, 0.1, -16.5}, 90.0), {{32, 0, -18}, 0}}) {
    explorer.go_to(place);
    explorer.camera.look = {heading};
    play(explorer, 330, {.ahead = 1});
    play_randomly(explorer, 100);
  }
  EXPECT_EQ(modes.size(), 3U);

  // Into another character's way.
  int bumps = 0;
  explorer.go_to(explorer.game().actors()[4].move.position + Vec3{1, 0, 0});
  for (int tick = 0; tick < 120; ++tick) {
    explorer.camera.look = Look::toward(explorer.game().actors()[4].move.position - feet(explorer));
    play(explorer, 1, {.ahead = 1});
    for (const Touch3& touch : explorer.touches())
      bumps += touch.body == explorer.game().actors()[4].id ? 1 : 0;
  }
  EXPECT_GT(bumps, 0);

  // A flight, and a drop outside the walls.
  explorer.set_flying(true);
  explorer.go_to({60, 5, 0});
  play(explorer, 10);
  explorer.set_flying(false);
  play(explorer, 150);
  for (const char* ground : {"lift", "turntable", "terrain", "stairs", "spiral stairs",
                             "turned ramp", "ice", "conveyor"}) {
    EXPECT_TRUE(grounds.contains(ground)) << ground;
  }
  expect_same_replay(explorer.finish_recording().value());

  start(explorer);
  play_randomly(explorer, 60);
  EXPECT_EQ(explorer.finish_recording(), folder / "recording-2.json");
  expect_same_replay(folder / "recording-2.json");
}

TEST_F(Recording, OfALevelNamesItsFileAndOptions) {
  Explorer explorer(
      {write("a \"yard\".obj", obj_yard(30, {9e4, 0, 0})), {.scale = 1.0 / 30, .skip = {"crate"}}});
  start(explorer);
  play_randomly(explorer, 400);
  const std::filesystem::path file = explorer.finish_recording().value();
  expect_same_replay(file);
  std::filesystem::remove(explorer.stage()->source.file);
  EXPECT_EQ(Process({program("surefoot"), "run", file.string()}).wait(), 1);
}

TEST_F(Recording, OfAMapOrAFileThatCannotBeNamedHoldsTheGeometry) {
  for (const auto& file : {write("maze.txt", "######\n#....#\n#.#..#\n#....#\n######\n"),
                           write("back\\slash.obj", obj_yard())}) {
    Explorer explorer({file});
    start(explorer);
    play_randomly(explorer, 300);
    expect_same_replay(explorer.finish_recording().value());
  }
}

TEST_F(Recording, EndsWhenTheLevelChangesAndHoldsTheOldOne) {
  Explorer explorer({write("yard.obj", obj_yard())});
  start(explorer);
  play_randomly(explorer, 200);
  write("yard.obj", obj_yard(1, {0, -0.5, 0}));
  ASSERT_TRUE(eventually([&] {
    play_randomly(explorer, 5);
    return explorer.game().recording() == nullptr;
  }));
  expect_same_replay(folder / "recording-1.json");
}

TEST_F(Recording, GoesElsewhereIfItsFolderFails) {
  Explorer explorer({write("yard.obj", obj_yard())});
  start(explorer);
  play_randomly(explorer, 30);
  explorer.recording_folder = folder / "missing";
  const std::filesystem::path file = explorer.finish_recording().value();
  expect_same_replay(file);
  std::filesystem::remove(file);
  const std::vector<Notice> notices = explorer.take_notices();
  EXPECT_TRUE(
      std::any_of(notices.begin(), notices.end(), [](const Notice& n) { return n.is_error; }));
}

}  // namespace
}  // namespace surefoot::test
