// The help, and the menu that also tells of victory and defeat.
#include <fmt/core.h>

#include "common/text.hpp"
#include "zombeesh/window/screen.hpp"

namespace zombeesh {
namespace {

using kit::Align;

// A line with no meaning is a heading.
struct HelpLine {
  const char* keys;
  const char* meaning = nullptr;
};

constexpr HelpLine help_lines[] = {
    {"Look"},
    {"W A S D, arrows, screen edge", "Move about"},
    {"Right or middle drag", "Drag the map"},
    {"Wheel, Page Up, Page Down", "Zoom"},
    {"Click the minimap, Home", "Go there, or to the base"},
    {"O", "Collision shapes and flow field"},
    {""},
    {"Select"},
    {"Click, drag", "One, or all in a box"},
    {"Ctrl + drag", "All in a circle"},
    {"Shift", "Add to the selection"},
    {"Double click, Tab", "All of a kind, all soldiers"},
    {"Ctrl + 0 to 9", "Make a group"},
    {"0 to 9", "Select it; twice to go there"},
    {""},
    {""},

    {"Command"},
    {"Right click", "Move, attack, or set a rally point"},
    {"Ctrl + right click", "Attack-move: stop to fight on the way"},
    {"Shift + right click", "Queue the order"},
    {"X", "Halt"},
    {"K T M F Q G E B", "Build; drag fences and walls"},
    {"R V", "Train soldiers"},
    {"U, Y, Delete", "Upgrade, rebuild ruins, demolish"},
    {""},
    {"Game"},
    {"Space, + and -", "Pause, faster and slower"},
    {"N", "Call the next wave, for a bonus"},
    {"F4", "Mute"},
    {"F5, F9, F8", "Save, load, back to the last lull"},
    {"F6", "Save a replay"},
    {"Esc", "Menu: restart, other map, difficulty"},
};

void draw_help(Painter& painter, const Layout& layout) {
  constexpr int rows = std::size(help_lines) / 2;
  const Box2 box = layout.box(middle(layout.view), {-490, -259}, {980, 518});
  painter.plate(box, color::panel);
  const auto at = [&](double x, double y) { return box.min + Vec2{x, y} * layout.scale; };
  painter.text(FontStyle::title, "Zombeesh", at(490, 14), {color::good, Align::middle});
  painter.text(
      FontStyle::plain,
      "Hold the base through ten waves. Workshops earn scrap, towers and mortars kill, and "
      "fences and walls buy them time.\nZombies walk round what you build if they can, and "
      "break through it if they cannot. Idle soldiers defend what is bitten nearby.",
      at(490, 64), {color::faint, Align::middle});
  for (int i = 0; i < 2 * rows; ++i) {
    const auto [keys, meaning] = help_lines[i];
    const double x = i < rows ? 30 : 540, y = 120 + i % rows * 24;
    painter.text(meaning != nullptr ? FontStyle::plain : FontStyle::bold, keys, at(x, y),
                 {meaning != nullptr ? color::gold : color::text});
    if (meaning != nullptr)
      painter.text(FontStyle::plain, meaning, at(x + (i < rows ? 235 : 150), y));
  }
}

std::pair<const char*, Color> headline(const UiState& ui) {
  if (ui.game().progress.outcome == Outcome::victory) return {"Victory", color::good};
  if (ui.game().progress.outcome == Outcome::defeat) return {"Defeat", color::bad};
  return {ui.match.has_ended() ? "The end" : "Zombeesh", color::text};
}

void draw_menu(Painter& painter, const UiState& ui) {
  using surefoot::app::counted;
  const Box2 box = ui.layout.dialog();
  const Progress& progress = ui.game().progress;
  const auto at = [&](double y) { return Vec2{middle(box).x, box.min.y + y * ui.layout.scale}; };
  painter.plate(box, color::panel.faded(0.94));
  const auto [title, tint] = headline(ui);
  painter.text(FontStyle::title, title, at(14), {tint, Align::middle});
  std::string story = fmt::format(
      "Wave {} of {}, after {}, on {}\n{} killed\n{} and {} lost", progress.wave, wave_count,
      clock_text(progress.now), spec(progress.difficulty).name, counted(progress.kills, "zombie"),
      counted(progress.soldiers_lost, "soldier"), counted(progress.buildings_lost, "building"));
  if (const Playback* playback = ui.match.playback();
      playback != nullptr && playback->has_ended()) {
    story += playback->matches() ? "\nThe replay ended on its recorded hash"
                                 : "\nThe replay did not end on its recorded hash";
  }
  painter.text(FontStyle::plain, story, at(66), {color::faint, Align::middle});
}

}  // namespace

void draw_dialog(Painter& painter, const UiState& ui) {
  if (ui.dialog == Dialog::none) return;
  painter.shapes.fill(ui.layout.view, color::night.faded(0.45));
  if (ui.dialog == Dialog::help) draw_help(painter, ui.layout);
  if (ui.dialog == Dialog::menu) draw_menu(painter, ui);
}

}  // namespace zombeesh
