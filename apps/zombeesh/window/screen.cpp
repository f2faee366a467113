#include "zombeesh/window/screen.hpp"

#include <SDL.h>

namespace zombeesh {

void Screen::draw(const UiState& ui) {
  if (match_number_ != ui.match_number) {
    scenery_.emplace(renderer_, ui.game().terrain, ui.match.map());
    match_number_ = ui.match_number;
  }
  const std::size_t calls_before = painter_.calls();
  const Color background = scenery_->background();
  SDL_SetRenderDrawColor(renderer_, background.r, background.g, background.b, 255);
  SDL_RenderClear(renderer_);
  painter_.prepare(ui.camera, ui.layout.scale);

  scenery_->draw(painter_, ui.camera, ui.seconds());
  draw_entities(painter_, ui);
  painter_.flush();

  if (ui.shows_overlay) draw_overlay(painter_, ui);
  draw_waypoints(painter_, ui);
  draw_guides(painter_, ui);
  painter_.flush();

  const std::vector<Action> actions = actions_for(ui);
  draw_hud(painter_, ui);
  draw_minimap(painter_, ui, scenery_->minimap());
  draw_details(painter_, ui, actions);
  draw_dialog(painter_, ui);
  draw_buttons(painter_, ui, actions);
  painter_.flush();

  draw_notices(painter_, ui);
  painter_.flush();
  calls_ = painter_.calls() - calls_before;
}

bool is_threat(const Game& game, const Lair& lair) {
  const Progress& progress = game.progress;
  const bool is_fighting = zombies_left(game) > 0;
  const bool looks_ahead = !is_fighting || progress.next_wave_at - progress.now < 30 * second;
  return (is_fighting && comes_from(game, progress.wave, lair.number)) ||
         (looks_ahead && comes_from(game, progress.wave + 1, lair.number));
}

}  // namespace zombeesh
