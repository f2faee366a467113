// Lets moving bodies push units, before the units make their own moves.
//
// The moves of all bodies are replayed together, in steps that take no body more than a fraction of
// a radius into a unit. After each, the unit is moved out of all that it overlaps. If it cannot be,
// it is crushed and stays where it is, clear of the walls that stand still.
#pragma once

#include "crowd/wall_memory.hpp"
#include "crowd/walls.hpp"

namespace surefoot::detail {

class MovingWalls {
 public:
  struct Push {
    std::uint32_t slot;
    Vec2 displacement;
  };

  // Whether the body's last move has yet to push units.
  bool is_pending(const Body<2>& body) const {
    return !movers_.empty() && body.moved_at > clock_ && !body.trigger &&
           !is_same_pose(body.pose, body.previous_pose);
  }
  // Call before a solid body moves.
  void note_move(const Bodies<2>& bodies, BodyId id) {
    if (movers_.empty()) clock_ = bodies.clock();
    movers_.push_back(id);
  }

  // Finds the units that the pending moves may reach, and returns whether there are any. It uses
  // `Units::order`.
  bool find_units(const Bodies<2>& bodies, Units& units);
  // Pushes those units, which must then be sorted again, and ends the moves.
  void push_units(const Bodies<2>& bodies, Units& units, WallMemory& memory,
                  const Executor& executor);
  // What that did. Some displacements are zero.
  std::span<const Push> pushes() const { return pushes_; }

 private:
  friend class SavedCrowd;

  Array<BodyId> movers_;     // Some may have been removed.
  std::uint64_t clock_ = 0;  // `Bodies::clock` just before the first of them moved.
  Array<Push> pushes_;
};

}  // namespace surefoot::detail
