// Finds a free place for a disc that is deep in a wall, as when a building is put on a unit.
#pragma once

#include "crowd/wall_slide.hpp"

namespace surefoot::detail {

class WallEscape {
 public:
  WallEscape(WallSlide& slide, const Disc& disc, const SlideRules& rules)
      : slide_(slide), bodies_(slide.walls_.bodies()), disc_(disc), rules_(rules) {}

  std::optional<Vec2> find();

 private:
  // A place that was tried.
  struct Trial {
    bool is_inside = false;    // The centre is in a wall.
    std::optional<Vec2> move;  // From the disc to a free place beside that one.
  };

  std::optional<Hit2> deepest_body() const;
  Trial try_place(Vec2 offset);
  std::optional<Vec2> search_outward(double from, bool through_walls);
  bool is_barred(Vec2 direction, double distance) const;
  bool is_in_old_tile(Vec2 point) const;

  WallSlide& slide_;
  const Bodies<2>& bodies_;
  const Disc& disc_;
  const SlideRules& rules_;
};

}  // namespace surefoot::detail
