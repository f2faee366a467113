// All that a player can do. The mouse, the scripted player and a replay all go through these.
#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "zombeesh/rules/game.hpp"

namespace zombeesh {

/// With `is_queued`, here and below, the soldiers first carry out the orders that they have.
struct Move {
  std::vector<Entity> soldiers;
  Vec2 to;
  bool is_queued = false;
};
/// A move on which a soldier stops whenever it has a zombie to shoot.
struct AttackMove {
  std::vector<Entity> soldiers;
  Vec2 to;
  bool is_queued = false;
};
/// The target is a zombie or a barrel.
struct Attack {
  std::vector<Entity> soldiers;
  Entity target;
  bool is_queued = false;
};
struct Halt {
  std::vector<Entity> soldiers;
};
struct Build {
  BuildingKind kind = BuildingKind::wall;
  Cell corner;
};
/// Gives back half of what was paid, less for a damaged building.
struct Demolish {
  Entity building;
};
struct Train {
  Entity barracks;
  SoldierKind kind = SoldierKind::rifleman;
};
struct Rally {
  Entity barracks;
  Vec2 to;
};
struct Upgrade {};
struct CallWave {};

/// Replays store a command's index in this list, so new commands go at the end.
using Command =
    std::variant<Move, Attack, Halt, Build, Demolish, Train, Rally, Upgrade, CallWave, AttackMove>;

/// Why a command cannot be carried out, in words for the player. Empty if it can.
using CommandError = std::string_view;

/// Applies a command at once, between two ticks. A command that fails changes nothing.
CommandError apply(Game& game, const Command& command);

/// The error that `apply` would return, for previews and buttons.
CommandError check(const Game& game, const Command& command);

/// Whether there is room for a building, whatever it costs.
CommandError check_site(const Game& game, const Build& build);
/// The price of a building, after `planned` others of its kind that are not built yet.
int price(const Game& game, BuildingKind kind, int planned = 0);
int refund(const Game& game, Entity building);
/// What calling the next wave now would earn.
int early_wave_bonus(const Game& game);

}  // namespace zombeesh
