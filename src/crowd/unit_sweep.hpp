// Moves one unit at a time along a straight way of any length, after the substeps. It slides round
// other units, characters and walls, and tunnels through none. This costs several times as much as
// the kernels do, so it is for the few units that are fast or knocked back.
#pragma once

#include "crowd/wall_memory.hpp"
#include "crowd/wall_slide.hpp"

namespace surefoot::detail {

// What is left of one unit's way.
struct UnitWay {
  UnitWay(std::uint32_t unit_slot, Vec2 displacement)
      : slot(unit_slot), direction(unit_or(displacement, {})), left(norm(displacement)) {}

  std::uint32_t slot;
  int parts = 0;  // Made so far.
  Vec2 direction;
  double left;
  double leap = 0;  // The length of the next part, if nothing is near its way.
};

// Another unit, as a moving one meets it.
struct UnitObstacle {
  std::uint32_t dense;
  Vec2 offset;
  double contact;  // The distance between their centres at which it stops the moving one.
  bool is_shoved;

  // How much of `move` is made before the contact: 1 if there is none.
  double free_fraction(Vec2 move) const;
};

// Dense indices change with every move, so units are named by their slots.
class UnitSweep {
 public:
  // `bounds` is kept round all units. A move adds `move_per_length` of itself to the unit's last
  // move, from which its velocity is read.
  UnitSweep(Units& units, WallMemory& memory, const Walls& walls, Box2& bounds,
            double move_per_length)
      : units_(units),
        memory_(memory),
        walls_(walls),
        slide_(walls),
        bounds_(bounds),
        move_per_length_(move_per_length) {}

  Units& units() const { return units_; }
  const Bodies<2>& bodies() const { return walls_.bodies(); }
  bool is_movable(std::uint32_t dense) const {
    return !units_.is_holding(dense) && !memory_.is_crushed(units_.slot[dense]);
  }

  // Makes the next part of a way, and returns whether there is more to do. Movable units with a
  // radius below `shoved_below` may be overlapped a little. `before_part` gets each part that may
  // meet a unit, and may move others.
  bool advance(UnitWay& way, double shoved_below, FunctionRef<void(Vec2)> before_part);
  bool advance(UnitWay& way, double shoved_below) {
    return advance(way, shoved_below, [](Vec2 /*part*/) {});
  }

  // Visits the units that would stop a move.
  void visit_obstacles(std::uint32_t dense, Vec2 move, double shoved_below,
                       FunctionRef<void(const UnitObstacle&)> visit) const;

 private:
  std::optional<UnitObstacle> first_obstacle(std::uint32_t dense, Vec2 move,
                                             double shoved_below) const;
  bool is_free(std::uint32_t dense, Vec2 move) const;
  Vec2 slide(std::uint32_t dense, Vec2 move, double shoved_below);
  void shift(std::uint32_t dense, Vec2 move, Vec2 wall);

  Units& units_;
  WallMemory& memory_;
  const Walls& walls_;
  WallSlide slide_;
  Box2& bounds_;
  double move_per_length_;
};

}  // namespace surefoot::detail
