// Draws frames with SDL's software renderer, which needs no display.
#include "zombeesh/window/screen.hpp"

#include <SDL.h>

#include "zombeesh/field.hpp"

namespace zombeesh::test {
namespace {

class Frames : public testing::Test {
 protected:
  static constexpr Vec2 size = {800, 450};

  static UiState table_with(const Game& game, const MapSource& map = {}) {
    return {Match(Session(game, map), false), {}, {}, size};
  }

  Color shown_at(const UiState& ui, Vec2 place) {
    screen.draw(ui);
    const Vec2 pixel = ui.camera.to_screen(place);
    return kit::read_pixels(renderer.get())
        ->at(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
  }

  std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface{
      SDL_CreateRGBSurfaceWithFormat(0, 800, 450, 32, SDL_PIXELFORMAT_RGB888), SDL_FreeSurface};
  std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer{
      SDL_CreateSoftwareRenderer(surface.get()), SDL_DestroyRenderer};
  Screen screen{renderer.get(), ""};
};

TEST_F(Frames, TwentyThousandZombiesTakeNoMoreCallsThanNone) {
  const Map map = open_map("valley");
  const std::unique_ptr<Game> game = new_game(map.terrain, Difficulty::normal, 1);
  const auto calls = [&] {
    UiState ui = table_with(*game, map.source);
    ui.camera.set_zoom(1);
    screen.draw(ui);
    return screen.calls();
  };
  const std::size_t with_none = calls();
  for (std::size_t i = 0; i < 20'000; ++i) {
    spawn_zombie(*game, static_cast<ZombieKind>(i % 3),
                 center_of(game->base_distances.cells()[100 + i / 2]));
  }
  EXPECT_LE(calls(), with_none);
  EXPECT_LE(with_none, 20U);
}

TEST_F(Frames, ThePreviewIsGreenOrRed) {
  UiState ui = table_with(*quiet_game());
  ui.tool = BuildingKind::wall;
  for (const auto& [place, is_allowed] :
       {std::pair{Vec2{50.5, 31.5}, true}, {{49.5, 31.5}, false}}) {
    ui.mouse = ui.camera.to_screen(place);
    const Color shown = shown_at(ui, place);
    EXPECT_GT(is_allowed ? shown.g - shown.r : shown.r - shown.g, 50);
  }
}

TEST_F(Frames, ASelectedSoldierShowsItsQueueInTheColoursOfItsOrders) {
  const std::unique_ptr<Game> game = quiet_game();
  const Entity soldier = spawn_soldier(*game, SoldierKind::rifleman, {40, 38});
  apply(*game, Move{{soldier}, {40, 27}});
  apply(*game, AttackMove{{soldier}, {56, 27}, true});
  apply(*game, Move{{soldier}, {56, 38}, true});
  UiState ui = table_with(*game);
  EXPECT_NE(shown_at(ui, {48, 27}), color::gold);
  ui.selection.select(soldier);
  EXPECT_EQ(shown_at(ui, {48, 27}), color::gold);
  EXPECT_EQ(shown_at(ui, {56, 32}), color::good);
}

TEST_F(Frames, WhatHasFallenCanBeRebuiltWithOneKey) {
  const std::unique_ptr<Game> game = quiet_game();
  game->healths[spawn_building(*game, BuildingKind::workshop, {20, 20})].points = 1;
  game->messages.send(spawn_building(*game, BuildingKind::barrel, {23, 21}), Damage{1000});
  UiState ui = table_with(*game);
  for (int frame = 0; frame < 30; ++frame) ui.advance(tick_seconds);
  ASSERT_EQ(ui.saved_ui().ruins.size(), 1U);
  for (const Action& action : actions_for(ui)) {
    if (action.key == SDLK_y) action.perform(ui);
  }
  ui.advance(tick_seconds);
  const Building& rebuilt = ui.game().buildings[ui.game().building_at.get({22, 22}, {})];
  EXPECT_EQ(rebuilt.kind, BuildingKind::workshop);
  EXPECT_EQ(rebuilt.corner, (Cell{20, 20}));
  EXPECT_TRUE(ui.ruins.empty());
}

TEST_F(Frames, TheOverlayOutlinesShapesAndDefeatBringsTheMenu) {
  const std::unique_ptr<Game> game = quiet_game();
  game->healths[game->base].points = 1;
  spawn_zombie(*game, ZombieKind::brute, {45.5, 32});
  UiState ui = table_with(*game);
  const auto pink_pixels = [&] {
    screen.draw(ui);
    const kit::Picture frame = *kit::read_pixels(renderer.get());
    return std::count(frame.pixels.begin(), frame.pixels.end(), Color::hex(0xff7af0));
  };
  EXPECT_EQ(pink_pixels(), 0);
  ui.shows_overlay = true;
  EXPECT_GT(pink_pixels(), 100);
  for (int frame = 0; frame < 60; ++frame) ui.advance(tick_seconds);
  EXPECT_EQ(ui.game().progress.outcome, Outcome::defeat);
  EXPECT_EQ(ui.dialog, Dialog::menu);
  screen.draw(ui);
}

}  // namespace
}  // namespace zombeesh::test
