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

  void draw(const UiState& ui);
  /// The number of draw calls in the last frame.
  [[nodiscard]] std::size_t calls() const { return calls_; }

 private:
  SDL_Renderer* renderer_;
  Painter painter_;
  std::optional<Scenery> scenery_;
  int match_number_ = -1;
  std::size_t calls_ = 0;
};

// The layers of a frame, from the bottom up. Each is in the file of its name.
void draw_entities(Painter& painter, const UiState& ui);
void draw_overlay(Painter& painter, const UiState& ui);
void draw_waypoints(Painter& painter, const UiState& ui);
void draw_guides(Painter& painter, const UiState& ui);
void draw_hud(Painter& painter, const UiState& ui);
void draw_minimap(Painter& painter, const UiState& ui, const kit::Texture& plan);
void draw_details(Painter& painter, const UiState& ui, const std::vector<Action>& actions);
void draw_dialog(Painter& painter, const UiState& ui);
void draw_buttons(Painter& painter, const UiState& ui, const std::vector<Action>& actions);
void draw_notices(Painter& painter, const UiState& ui);

/// A position interpolated between the last two ticks.
inline Vec2 shown_position(const UiState& ui, const Transform& place) {
  return kit::interpolate(place.previous, place.position, ui.clock.blend());
}

/// With this many zombies, the arrows that show their route are no longer drawn.
inline constexpr std::size_t max_zombies_with_arrows = 500;

/// Whether zombies are coming from a lair, or will be in the next wave.
bool is_threat(const Game& game, const Lair& lair);

}  // namespace zombeesh
