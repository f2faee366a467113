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

// Where a disc is put that is in a wall, and has no short way out.
enum class Escape : std::uint8_t {
  none,      // It stays.
  own_side,  // About the nearest free place that is behind no other wall. With none, it stays.
  any_side,  // The same, or else about the nearest free place.
};

struct SlideRules {
  Escape escape = Escape::own_side;
  // Characters stop it too. It goes no deeper into those that it overlaps.
  bool sees_characters = false;
  // A revision of the world's log of changes at which it was clear of all walls, if one is known.
  std::optional<std::uint64_t> clear_at = {};
};

// Holds scratch space, so make one for each thread and use it for many discs.
class WallSlide {
 public:
  explicit WallSlide(const Walls& walls) : walls_(walls) {}

  // Where the disc ends. If it starts overlapping a piece, it is depenetrated.
  Vec2 moved(Disc disc, Vec2 move, WallSet wall_set, const SlideRules& rules = {});
  // The normal of a wall, other than a character, that it touches after that, or zero.
  Vec2 touched() const { return touched_; }
  // Whether that is a sharp corner which juts out.
  bool touches_vertex() const;
  // After a `moved` that left the disc in place: whether it is between walls that leave less than
  // `fraction` of `move`.
  bool wedges(Vec2 move, double fraction) const;
  // Whether it found no way out of a wall, and stayed where it was.
  bool is_trapped() const { return is_trapped_; }
  // Depenetrates the disc if its centre is inside a concave polygon. Otherwise it stays.
  Vec2 out_of_polygons(const Disc& disc, const SlideRules& rules);
  // Both, for a disc that has just been put down.
  Vec2 placed_clear(const Disc& disc) {
    const SlideRules rules = {Escape::any_side};
    return moved({out_of_polygons(disc, rules), disc.radius, disc.mask}, {}, WallSet::all, rules);
  }

 private:
  // A move `m` keeps clear if `dot(normal, m) >= -gap`.
  struct Contact {
    double gap;
    Vec2 normal;
    std::uint32_t piece;  // In `pieces_`.
    bool is_character;
  };

  // The nearest that are kept. If there are more, the move stops short of the rest.
  static constexpr std::size_t max_contacts = 32;

  friend class WallEscape;

  Vec2 depenetrate(const Disc& disc, const SlideRules& rules);
  std::optional<Vec2> allowed(const Disc& disc, Vec2 move, WallSet wall_set,
                              bool sees_characters = false);
  void gather(const Disc& disc, double reach, WallSet wall_set);
  void gather_characters(const Disc& disc, double reach);
  Convex<2>* add_contact(double gap, Vec2 normal, bool is_character = false);
  void drop_hidden(const Disc& disc);
  std::optional<Vec2> solve_contacts(Vec2 move, double slack) const;

  const Walls& walls_;
  std::array<Contact, max_contacts> contacts_;  // The nearest first.
  std::array<Convex<2>, max_contacts> pieces_;
  std::size_t count_ = 0;
  double nearest_left_out_ = infinity;
  Vec2 touched_;
  std::uint32_t touched_piece_ = 0;  // In `pieces_`.
  // Where the disc really is, while other places are tried for it. That decides which one-way edges
  // stop it.
  std::optional<Vec2> real_center_;
  bool is_trapped_ = false;
  bool center_inside_ = false;  // The centre itself is in a piece.
};

}  // namespace surefoot::detail
