// Draws a frame.
#pragma once

#include <optional>

#include "zombeesh/window/actions.hpp"
#include "zombeesh/window/scenery.hpp"

namespace zombeesh {

class Screen {
 public:
  /// Throws `InputError`.
  Screen(SDL_Renderer* renderer, const std::string& font)
      : renderer_(renderer), painter_(renderer, font) {}

  void draw(const Table& table);
  /// How many calls of the renderer the last frame took.
  [[nodiscard]] std::size_t calls() const { return calls_; }

 private:
  SDL_Renderer* renderer_;
  Painter painter_;
  std::optional<Scenery> scenery_;
  int match_number_ = -1;
  std::size_t calls_ = 0;
};

// The layers of a frame, from the bottom up. Each is in the file of its name.
void draw_things(Painter& painter, const Table& table);
void draw_overlay(Painter& painter, const Table& table);
void draw_guides(Painter& painter, const Table& table);
void draw_hud(Painter& painter, const Table& table);
void draw_minimap(Painter& painter, const Table& table, const kit::Texture& plan);
void draw_details(Painter& painter, const Table& table, const std::vector<Action>& actions);
void draw_sheet(Painter& painter, const Table& table);
void draw_buttons(Painter& painter, const Table& table, const std::vector<Action>& actions);
void draw_notices(Painter& painter, const Table& table);

/// Where something is at this moment, between two ticks.
inline Vec2 shown_position(const Table& table, const Place& place) {
  return kit::interpolate(place.previous, place.position, table.clock.blend());
}

/// So many zombies need no arrows to show where they are going.
inline constexpr std::size_t plain_to_see = 500;

/// Whether zombies are coming from a lair, or will be in the next wave.
bool is_threat(const Game& game, const Lair& lair);

}  // namespace zombeesh
