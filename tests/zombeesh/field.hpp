// Small games to try the rules in.
#pragma once

#include <string>

#include <gtest/gtest.h>

#include "common/errors.hpp"
#include "zombeesh/files/state.hpp"
#include "zombeesh/rules/commands.hpp"
#include "zombeesh/rules/systems.hpp"

namespace zombeesh::test {

// Open ground of 96 x 64 cells, with the base's middle at (48, 32) and a lair in a corner.
inline Terrain open_field() { return {{96, 64, Ground::open}, {46, 30}, {{1, 1}}, {}}; }

// Calls `visit` for each cell from one corner to the other.
template <class Visit>
void each_cell(Cell first, Cell last, const Visit& visit) {
  for (int row = first.row; row <= last.row; ++row) {
    for (int column = first.column; column <= last.column; ++column) visit(Cell{column, row});
  }
}

// A base, plenty of scrap, and no waves.
inline std::unique_ptr<Game> quiet_game(Terrain terrain = open_field()) {
  auto game = std::make_unique<Game>(std::move(terrain),
                                     Progress{.next_wave_at = max_amount, .scrap = 10'000});
  spawn_building(*game, BuildingKind::base, game->terrain.base);
  attach(*game, game->entities.create(), Lair{});
  return game;
}

// Plays until a condition holds. Returns false if the time runs out first.
template <class Condition>
bool play_until(Game& game, int seconds, const Condition& holds) {
  for (Tick left = seconds * second; left > 0 && !holds(); --left) tick(game);
  return holds();
}

inline void play_for(Game& game, int seconds) {
  play_until(game, seconds, [] { return false; });
}

// The message of the `InputError` that an action throws; empty if it throws none.
template <class Action>
std::string failure_of(const Action& action) {
  try {
    action();
  } catch (const surefoot::app::InputError& error) {
    return error.what();
  }
  return "";
}

inline testing::AssertionResult mentions(const std::string& text, const std::string& part) {
  return testing::AssertionResult(text.find(part) != std::string::npos) << '"' << text << '"';
}

}  // namespace zombeesh::test
