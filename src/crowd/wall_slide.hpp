// Slides a disc along walls, with no tunneling.
//
// Each convex piece nearby lies wholly behind the line through its closest point to the disc. Those
// lines go to the plane solver. A move that ends in front of all of them touches no piece on the
// way, however thin the piece or long the move.
#pragma once

#include <array>
#include <optional>

#include "crowd/walls.hpp"

namespace surefoot::detail {

// A longer move near walls is cut short, to bound its cost. In radii.
inline constexpr double longest_wall_slide = 1024;

// A disc touches a wall within this many of its radii.
inline constexpr double touching_wall = 1e-3;

// Holds scratch space, so make one for each thread and use it for many discs.
class WallSlide {
 public:
  explicit WallSlide(const Walls& walls) : walls_(walls) {}

  // Where the disc ends. If it starts overlapping a piece, it is depenetrated.
  Vec2 moved(Disc disc, Vec2 move, WallSet wall_set);
  // The normal of a wall that it touches after that, or zero.
  Vec2 touched() const { return touched_; }
  // Depenetrates the disc if its centre is inside a concave polygon. Otherwise it stays.
  Vec2 out_of_polygons(const Disc& disc);
  // Both, for a disc that has just been put down.
  Vec2 placed_clear(const Disc& disc) {
    return moved({out_of_polygons(disc), disc.radius, disc.mask}, {}, WallSet::all);
  }

 private:
  // A move `m` keeps clear if `dot(normal, m) >= -gap`.
  struct Contact {
    double gap;
    Vec2 normal;
    std::size_t piece;  // In `pieces_`.
  };

  // The nearest that are kept. If there are more, the move stops short of the rest.
  static constexpr std::size_t max_contacts = 32;

  std::optional<Vec2> allowed(const Disc& disc, Vec2 move, WallSet wall_set);
  void gather(const Disc& disc, double reach, WallSet wall_set);
  Convex<2>* add_contact(double gap, Vec2 normal);
  void drop_hidden(const Disc& disc);
  std::optional<Vec2> solve_contacts(Vec2 move, double slack) const;
  Vec2 depenetrate(const Disc& disc);
  std::optional<Vec2> search_outward(const Disc& disc, bool through_walls);
  bool is_barred(const Disc& disc, Vec2 direction, double distance) const;

  const Walls& walls_;
  std::array<Contact, max_contacts> contacts_;  // The nearest first.
  std::array<Convex<2>, max_contacts> pieces_;
  std::size_t count_ = 0;
  double nearest_left_out_ = infinity;
  Vec2 touched_;
  bool center_inside_ = false;  // The centre itself is in a piece.
};

}  // namespace surefoot::detail
