// Plays the real program under Xvfb with real mouse and key events. To see the game's state, it
// presses F5 and reads the save.
#include <cstring>

#include <surefoot/kit_sdl/texture.hpp>

#include "common/files.hpp"
#include "support/scratch_files.hpp"
#include "support/virtual_display.hpp"
#include "zombeesh/field.hpp"
#include "zombeesh/window/actions.hpp"

namespace zombeesh::test {
namespace {

using surefoot::test::Process;
using surefoot::test::VirtualDisplay;

class Program : public surefoot::test::ScratchFiles {};

TEST_F(Program, WithoutADisplaySaysSoAndExitsWith1) {
  Process program({ZOMBEESH_PROGRAM, "--frames", "2", "--screenshot", folder / "shot.png"});
  EXPECT_EQ(program.wait(), 1);
  EXPECT_TRUE(mentions(program.err(), "there is no display"));
  EXPECT_TRUE(std::filesystem::is_empty(folder));
}

TEST_F(Program, DrawsFramesAndSavesTheLast) {
  VirtualDisplay display;
  Process& program = display.start({ZOMBEESH_PROGRAM, "town", "--mute", "--frames", "3",
                                    "--screenshot", "shot.png", "--record", "replay"},
                                   folder);
  ASSERT_EQ(program.wait(), 0) << program.err();
  EXPECT_EQ(read_replay(folder / "replay").end, 3);
  const kit::Picture shot = *kit::load_picture(folder / "shot.png");
  ASSERT_EQ(shot.width, 1280);
  const Vec2 base = middle(Layout(Layout::design_size, {1, 1}).view);
  const Color roof = shot.at(static_cast<int>(base.x) + 25, static_cast<int>(base.y));
  EXPECT_GT(roof.b, roof.r + 60) << "the base's blue roof is not in the middle";
}

TEST_F(Program, WithoutAnAudioDeviceSaysSoOnceAndPlaysTheSameGame) {
  VirtualDisplay display;
  const auto play = [&](const std::string& driver) {
    Process& program = display.start(
        {"env", "SDL_AUDIODRIVER=" + driver, "SDL_DISKAUDIOFILE=no/such/file", ZOMBEESH_PROGRAM,
         "--autoplay", "--skip", "95", "--frames", "20", "--record", "replay"},
        folder);
    EXPECT_EQ(program.wait(), 0) << program.err();
    const std::string said = program.err(), warning = "there is no sound";
    EXPECT_EQ(said.find(warning) != std::string::npos, driver != "dummy") << said;
    EXPECT_EQ(said.find(warning), said.rfind(warning)) << said;
    return read_replay(folder / "replay").hash;
  };
  const std::uint64_t with_sound = play("dummy");
  EXPECT_EQ(play("no-such-driver"), with_sound);
  EXPECT_EQ(play("disk"), with_sound);  // The driver starts, but its device does not open.
}

TEST_F(Program, SoundReachesTheDeviceUntilItIsMuted) {
  // Soldiers shoot for ever at a zombie that can neither reach them nor die.
  Terrain terrain = open_field();
  each_cell({40, 0}, {40, 63}, [&](Cell cell) { terrain.ground[cell] = Ground::water; });
  terrain.lairs = {{90, 1}};
  const std::unique_ptr<Game> start = quiet_game(terrain);
  for (const double y : {30, 31, 32, 33}) spawn_soldier(*start, SoldierKind::rifleman, {43, y});
  start->healths[spawn_zombie(*start, ZombieKind::walker, {39, 32})] = {1'000'000};
  Session(*start, {}).save(folder / "start", {});

  VirtualDisplay display;
  display.open({"env", "SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=sound", ZOMBEESH_PROGRAM,
                "--load", "start"},
               folder);
  // Whether the last two seconds that the device was given are silent.
  const auto becomes = [&](bool silent) {
    constexpr std::size_t size = 2 * sizeof(float) * sample_rate * 2;
    return display.wait_until([&] {
      if (!exists(folder / "sound") || file_size(folder / "sound") < size) return false;
      const std::string bytes = surefoot::app::read_bytes(folder / "sound", 256);
      std::vector<float> samples(size / sizeof(float));
      std::memcpy(samples.data(), &bytes[bytes.size() / 8 * 8 - size], size);
      return std::ranges::all_of(samples, [](float sample) { return sample == 0; }) == silent;
    });
  };
  ASSERT_TRUE(becomes(false));
  display.press("F4");
  ASSERT_TRUE(becomes(true));
  display.press("F4");
  EXPECT_TRUE(becomes(false));
}

class Playing : public surefoot::test::ScratchFiles {
 protected:
  // Four soldiers in a row. The zombie is on an island out of their range, so only an order can
  // kill it.
  Playing() {
    Terrain terrain = open_field();
    each_cell({61, 24}, {63, 26}, [&](Cell cell) { terrain.ground[cell] = Ground::water; });
    terrain.ground[{62, 25}] = Ground::open;
    const std::unique_ptr<Game> start = quiet_game(terrain);
    for (const double x : {42.5, 44.5, 46.5, 48.5}) {
      soldiers.push_back(spawn_soldier(
          *start, x < 48 ? SoldierKind::rifleman : SoldierKind::grenadier, {x, 37.5}));
    }
    zombie = spawn_zombie(*start, ZombieKind::walker, {62.5, 25.5});
    Session(*start, {}).save(folder / "start", {});
    program = &display.open(
        {ZOMBEESH_PROGRAM, "--mute", "--load", "start", "--save", "now", "--record", "replay"},
        folder);
    point_at(middle(Layout(window, {1, 1}).view));
    look();
  }

  // The save comes after all earlier events, since they are handled in order.
  const Game& look() {
    std::filesystem::remove(folder / "now");
    display.press("F5");
    if (!display.wait_until([&] { return exists(folder / "now"); })) {
      throw std::runtime_error("it did not save: " + program->err());
    }
    SavedUi saved_ui;
    Session session = Session::load(folder / "now", saved_ui);
    ui.emplace(Match(std::move(session), false), saved_ui, WindowOptions{}, window);
    return ui->game();
  }

  template <class Condition>
  bool sees(const Condition& holds) {
    return display.wait_until([&] { return holds(look()); });
  }

  std::vector<Entity> selected() {
    look();
    return ui->selection.entities();
  }

  void point_at(Vec2 pixel) {
    display.move_mouse_to(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
  }

  void click(Vec2 place, int button = 1) {
    point_at(ui->camera.to_screen(place));
    display.click(button);
  }

  void drag(Vec2 from, Vec2 to, int button = 1) {
    point_at(ui->camera.to_screen(from));
    display.button_down(button);
    point_at(ui->camera.to_screen(to));
    display.button_up(button);
  }

  void click_button(const std::string& label) {
    for (const Action& action : actions_for(*ui)) {
      if (action.label == label) point_at(middle(action.button));
    }
    display.click();
  }

  int count(BuildingKind kind) { return look().building_counts[static_cast<int>(kind)]; }

  VirtualDisplay display;
  Process* program = nullptr;
  Vec2 window = Layout::design_size;
  std::optional<UiState> ui;  // As the program had it at the last look.
  std::vector<Entity> soldiers;
  Entity zombie;
};

TEST_F(Playing, MovesAboutTheMap) {
  const auto center = [&] { return ui->camera.center(); };
  drag({50, 30}, {45, 27}, 2);
  look();
  EXPECT_LT(distance(center(), {53, 35}), 0.1);

  display.key_down("a");
  EXPECT_TRUE(sees([&](const Game&) { return center().x < 50; }));
  display.key_up("a");
  point_at({window.x - 1, 300});
  EXPECT_TRUE(sees([&](const Game&) { return center().x > 60; }));
  EXPECT_NEAR(center().y, 35, 0.1);

  point_at(middle(ui->layout.minimap));
  display.click();
  look();
  EXPECT_LT(distance(center(), {48, 32}), 1);

  const double zoom = ui->camera.zoom();
  const Vec2 under = ui->camera.to_world({300, 200});
  point_at({300, 200});
  display.click(4);
  look();
  EXPECT_GT(ui->camera.zoom(), zoom);
  EXPECT_LT(distance(ui->camera.to_world({300, 200}), under), 0.01);
}

TEST_F(Playing, SelectsBuildsAndKills) {
  const auto some = [&](std::initializer_list<int> numbers) {
    std::vector<Entity> list;
    for (const int number : numbers) list.push_back(soldiers[number]);
    return list;
  };
  click({42.5, 37.5});
  EXPECT_EQ(selected(), some({0}));
  display.key_down("shift");
  click({48.5, 37.5});
  click({46.7, 37.5});
  click({46.3,
         37.5});  // Quickly, and close by, yet not a double click: it toggles the third off again.
  display.key_up("shift");
  EXPECT_EQ(selected(), some({0, 3}));
  display.key_down("ctrl");
  drag({45.5, 39.5}, {45.5, 37.3});
  display.key_up("ctrl");
  EXPECT_EQ(selected(), some({1, 2}));
  // A busy machine may delay the second click, so retry until the two count as a double click.
  EXPECT_TRUE(display.wait_until([&] {
    point_at(ui->camera.to_screen({44.5, 37.5}));
    display.xdotool({"click", "--repeat", "2", "--delay", "1", "1"});
    return selected() == some({0, 1, 2});
  }));
  drag({50, 39}, {41, 36});
  EXPECT_EQ(selected(), soldiers);
  display.press("ctrl+3");
  click({30, 30});
  EXPECT_EQ(selected(), some({}));
  display.press("3");
  EXPECT_EQ(selected(), soldiers);

  // A tower that touches the base; then ones on that tower, on a soldier and in the water.
  click_button("Tower");
  click({45, 31});
  ASSERT_EQ(count(BuildingKind::tower), 1);
  EXPECT_TRUE(ui->game().building_at.get({44, 30}, {}));
  for (const Vec2 taken : {Vec2{44, 30}, {43, 38}, {61, 24}}) click(taken);
  EXPECT_EQ(count(BuildingKind::tower), 1);
  display.press("q");
  drag({30.5, 25.5}, {36.5, 25.5});
  EXPECT_EQ(count(BuildingKind::wall), 7);
  display.press("Escape");

  click({40.5, 41.5}, 3);
  EXPECT_TRUE(sees([&](const Game& game) {
    return distance(game.transforms[soldiers[3]].position, {40.5, 41.5}) < 2;
  }));
  ASSERT_TRUE(ui->game().entities.alive(zombie));
  click({62.5, 25.5}, 3);

  display.press("equal");
  display.press("equal");
  EXPECT_TRUE(sees([&](const Game& game) { return !game.entities.alive(zombie); }));
  EXPECT_EQ(ui->game().progress.kills, 1);

  display.press("F6");
  look();
  Process check({ZOMBEESH_PROGRAM, "--replay", folder / "replay", "--headless"});
  EXPECT_EQ(check.wait(), 0) << check.err();
  EXPECT_TRUE(mentions(check.out(), "1 zombie"));
}

TEST_F(Playing, QueuesWithShiftAndAttackMovesWithCtrl) {
  const auto kinds = [&] {
    std::vector<OrderKind> list;
    for (const HeldOrder& order : orders_of(look(), soldiers[0])) list.push_back(order.kind);
    return list;
  };
  using enum OrderKind;
  display.press("space");
  display.press("Tab");
  click({36, 40}, 3);
  display.key_down("shift");
  click({62.5, 25.5}, 3);
  display.key_down("ctrl");
  click({62.5, 25.5}, 3);
  display.key_up("ctrl");
  point_at(middle(ui->layout.minimap));
  display.click(3);
  display.key_up("shift");
  ASSERT_EQ(kinds(), (std::vector{move, attack, attack_move, move}));
  EXPECT_LT(distance(orders_of(ui->game(), soldiers[0])[3].goal, {48, 32}), 1);

  display.key_down("ctrl");
  click({36, 40}, 3);
  display.key_up("ctrl");
  EXPECT_EQ(kinds(), std::vector{attack_move});
  display.press("x");
  EXPECT_TRUE(kinds().empty());
}

TEST_F(Playing, PausesLoadsResizesAndRestarts) {
  display.press("space");
  const std::uint64_t paused = state_hash(look());
  std::filesystem::copy_file(folder / "now", folder / "kept");
  write("now", "ZOMBSAVE, but then something else");
  display.press("F9");
  EXPECT_TRUE(
      display.wait_until([&] { return mentions(program->err(), "now: the data is cut short"); }));
  EXPECT_EQ(state_hash(look()), paused);

  display.xdotool({"getwindowfocus", "windowsize", "--sync", "900", "500"});
  window = {900, 500};
  look();
  click_button("Gate");
  click({52.5, 30.5});
  EXPECT_TRUE(look().building_at.get({52, 30}, {}));

  std::filesystem::rename(folder / "kept", folder / "now");
  display.press("F9");
  display.press("F6");
  ASSERT_TRUE(display.wait_until([&] { return exists(folder / "replay"); }));
  EXPECT_EQ(state_hash(look()), paused);

  display.press("Escape");
  display.press("Return");
  EXPECT_EQ(std::ssize(look().soldiers), starting_soldiers);
  EXPECT_TRUE(ui->game().zombies.empty());
}

}  // namespace
}  // namespace zombeesh::test
