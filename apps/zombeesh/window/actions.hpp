// What buttons and keys do. One list describes each, so that a button, its key, its price and its
// explanation cannot disagree.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <SDL_keycode.h>

#include "zombeesh/art/sheet.hpp"
#include "zombeesh/window/ui_state.hpp"

namespace zombeesh {

struct Action {
  std::string label = {};
  SDL_Keycode key = SDLK_UNKNOWN;
  std::function<void(UiState&)> perform = {};
  /// Empty if the action has only a key.
  Box2 button = {};
  /// Sprites that are drawn on top of each other.
  std::vector<Art> icon = {};
  std::string purpose = {};
  int price = 0;
  bool is_possible = true, is_on = false;
};

/// The actions that are available now.
std::vector<Action> actions_for(const UiState& ui);

/// Adds the menu's actions, and the keys that save and load.
void add_game_actions(const UiState& ui, std::vector<Action>& actions);

/// Saves the game between waves, as a checkpoint.
void autosave(UiState& ui);

}  // namespace zombeesh
