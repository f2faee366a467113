// The top bar, the buttons, and the notices.
#include <SDL_keyboard.h>
#include <fmt/core.h>

#include "common/text.hpp"
#include "zombeesh/window/screen.hpp"

namespace zombeesh {
namespace {

using kit::Align;
using surefoot::app::with_commas;

std::string next_wave_text(const Progress& progress) {
  if (progress.wave == wave_count) return "This is the last wave";
  return fmt::format("Next: {} in {}", with_commas(wave_specs[progress.wave].zombies),
                     clock_text(std::max(progress.next_wave_at - progress.now, 0) + second - 1));
}

void draw_card_button(Painter& painter, const UiState& ui, const Action& action) {
  const double scale = ui.layout.scale;
  const Box2& box = action.button;
  const double light = action.is_possible ? 1 : 0.45;
  for (const Art art : action.icon) {
    painter.icon(art, box.min + Vec2{23, 21} * scale, 34 * scale, Color{}.faded(light));
  }
  painter.text(FontStyle::small, action.label, {box.min.x + 6 * scale, box.max.y - 3 * scale},
               {color::text.faded(light + 0.2), Align::start, Align::end});
  const double right = box.max.x - 6 * scale;
  painter.text(FontStyle::small, action.key == SDLK_DELETE ? "Del" : SDL_GetKeyName(action.key),
               {right, box.min.y + 3 * scale}, {color::faint, Align::end});
  if (action.price == 0) return;
  painter.text(FontStyle::plain, std::to_string(action.price), {right, box.min.y + 20 * scale},
               {action.price <= ui.game().progress.scrap ? color::gold : color::bad, Align::end});
}

}  // namespace

void draw_hud(Painter& painter, const UiState& ui) {
  const Game& game = ui.game();
  const Layout& layout = ui.layout;
  painter.plate(grown(layout.top_bar, 1), color::panel);
  painter.plate(grown(layout.panel, 1), color::panel);
  const auto at = [&](double x) { return Vec2{x * layout.scale, middle(layout.top_bar).y}; };
  const auto write = [&](double x, FontStyle type, const std::string& words, Color tint) {
    painter.text(type, words, at(x), {tint, Align::start, Align::middle});
    return x + painter.font(type).measure(words).x / layout.scale;
  };

  painter.icon(art::scrap, at(22), 22 * layout.scale);
  const double end = write(38, FontStyle::bold, with_commas(game.progress.scrap), color::gold);
  write(end + 6, FontStyle::small, fmt::format("+{}/s", income(game)), color::faint);
  painter.icon(art::rifleman, at(178), 28 * layout.scale);
  write(196, FontStyle::bold, std::to_string(game.soldiers.size()), color::ours);

  write(270, FontStyle::bold, fmt::format("Wave {}/{}", game.progress.wave, wave_count),
        color::text);
  const int left = zombies_left(game);
  painter.icon(art::skull, at(402), 20 * layout.scale);
  write(418, FontStyle::bold, with_commas(left), left > 0 ? color::bad : color::faint);
  const bool is_near = game.progress.next_wave_at - game.progress.now < 15 * second;
  painter.text(FontStyle::plain, next_wave_text(game.progress), at(680),
               {is_near ? color::gold : color::text, Align::end, Align::middle});

  const Health health = game.base ? game.healths[game.base] : Health{0, 1};
  const double fraction = 1.0 * health.points / health.full;
  write(772, FontStyle::plain, "Base", color::text);
  painter.bar(layout.box(at(814), {0, -6}, {112, 12}), fraction, color::of_health(fraction));
}

void draw_buttons(Painter& painter, const UiState& ui, const std::vector<Action>& actions) {
  for (const Action& action : actions) {
    if (action.button.min == action.button.max) continue;
    const bool is_pointed_at = is_inside(ui.mouse, action.button);
    painter.plate(action.button, is_pointed_at || action.is_on ? color::edge : color::button,
                  action.is_on ? color::gold : color::edge);
    if (!action.icon.empty()) {
      draw_card_button(painter, ui, action);
      continue;
    }
    painter.text(FontStyle::plain, action.label, middle(action.button),
                 {color::text.faded(action.is_possible ? 1 : 0.4), Align::middle, Align::middle});
  }
}

void draw_notices(Painter& painter, const UiState& ui) {
  const Layout& layout = ui.layout;
  Vec2 at = {middle(layout.view).x, layout.view.min.y + 14 * layout.scale};
  const auto show = [&](const std::string& text, Color tint, double opacity) {
    const std::string lines = painter.font(FontStyle::bold).wrap(text, 820 * layout.scale);
    const Vec2 size = painter.font(FontStyle::bold).measure(lines);
    const Vec2 corner = at - Vec2{size.x / 2, 0};
    painter.shapes.fill(grown({corner, corner + size}, 6 * layout.scale),
                        color::night.faded(0.82 * opacity));
    painter.text(FontStyle::bold, lines, at, {tint.faded(opacity), Align::middle});
    at.y += size.y + 15 * layout.scale;
  };
  if (ui.dialog == Dialog::none) {
    if (ui.is_paused) show("Paused: press Space to play on", color::gold, 1);
    if (ui.match.playback() != nullptr) {
      show(fmt::format("Replay: {} of {}", clock_text(ui.game().progress.now),
                       clock_text(ui.match.playback()->replay().end)),
           color::ours, 1);
    }
  }
  for (const Notice& notice : ui.notices) {
    show(notice.text, notice.is_bad ? Color::hex(0xff8a7a) : color::good,
         std::min(notice.seconds_left * 2, 1.0));
  }
}

}  // namespace zombeesh
