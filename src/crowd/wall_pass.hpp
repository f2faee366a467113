// The last part of a substep: turns the units' planned moves into positions among the walls.
#pragma once

#include "crowd/wall_memory.hpp"
#include "crowd/wall_slide.hpp"

namespace surefoot::detail {

// Lasts for one substep, from just after the sort. It uses `Units::order`.
class WallPass {
 public:
  // `region` holds every unit on its move, and `mask` every layer that blocks one. `seen_revision`
  // is that of the world's log of changes at the last substep. `travel` is the longest move, in
  // radii.
  WallPass(Units& units, WallMemory& memory, const Bodies<2>& bodies, const Box2& region,
           std::uint32_t mask, std::uint64_t seen_revision, double travel);

  const Walls& walls() const { return walls_; }

  // For the units of one job: reads `move_x` and `move_y`, writes the end positions to
  // `Units::spare`, and leaves the real moves and the walls touched in the arrays. Returns whether
  // a unit has been put too far from where it was sorted.
  bool move(const UnitArrays& arrays, std::uint32_t begin, std::uint32_t end) const;

 private:
  void mark_bodies(const Box2& region, std::uint32_t mask, double travel);
  std::uint32_t& marks_of(std::uint32_t dense);
  void settle_if_stopped(std::uint32_t i, Vec2 wall, const WallSlide& slide, bool has_moved) const;
  Vec2 slide_unit(std::uint32_t i, Disc disc, WallSlide& slide) const;

  Units& units_;
  WallMemory& memory_;
  std::uint64_t seen_revision_;
  Walls walls_;
  std::uint32_t* marks_ = nullptr;  // By dense index. Null if there are none.
};

}  // namespace surefoot::detail
