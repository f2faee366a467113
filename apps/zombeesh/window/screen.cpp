#include "zombeesh/window/screen.hpp"

#include <SDL.h>

namespace zombeesh {

void Screen::draw(const Table& table) {
  if (match_number_ != table.match_number) {
    scenery_.emplace(renderer_, table.game().terrain, table.match.map());
    match_number_ = table.match_number;
  }
  const std::size_t calls_before = painter_.calls();
  const Color background = scenery_->background();
  SDL_SetRenderDrawColor(renderer_, background.r, background.g, background.b, 255);
  SDL_RenderClear(renderer_);
  painter_.prepare(table.camera, table.layout.scale);

  scenery_->draw(painter_, table.camera, table.seconds());
  draw_things(painter_, table);
  painter_.flush();

  if (table.shows_overlay) draw_overlay(painter_, table);
  draw_guides(painter_, table);
  painter_.flush();

  const std::vector<Action> actions = actions_for(table);
  draw_hud(painter_, table);
  draw_minimap(painter_, table, scenery_->minimap());
  draw_details(painter_, table, actions);
  draw_sheet(painter_, table);
  draw_buttons(painter_, table, actions);
  painter_.flush();

  draw_notices(painter_, table);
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
