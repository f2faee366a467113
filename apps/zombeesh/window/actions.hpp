// What buttons and keys do. One list describes each, so that a button, its key, its price and its
// explanation cannot disagree.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <SDL_keycode.h>

#include "zombeesh/art/sheet.hpp"
#include "zombeesh/window/table.hpp"

namespace zombeesh {

struct Action {
  std::string label = {};
  SDL_Keycode key = SDLK_UNKNOWN;
  std::function<void(Table&)> perform = {};
  /// Empty if it has only a key.
  Box2 button = {};
  /// Drawn one over the other.
  std::vector<Art> icon = {};
  std::string purpose = {};
  int price = 0;
  bool is_possible = true, is_on = false;
};

/// All that can be done just now.
std::vector<Action> actions_for(const Table& table);

/// Those of the menu, and the keys that save and load.
void add_game_actions(const Table& table, std::vector<Action>& actions);

/// Keeps the game as it is in a lull, for the player to go back to.
void autosave(Table& table);

}  // namespace zombeesh
