// The spatial hash in which agents find their neighbours.
#pragma once

#include "navigation/nav_graph.hpp"

namespace surefoot::detail::nav {

enum class Gait : std::uint8_t {
  idle,
  steered,  // By the game.
  walking,
  waiting,  // Behind others that have got as near as they can.
  near,     // As near as its order asks, or as the mesh allows.
  approaching_link,
  on_link,
};

// An agent as its neighbours see it.
struct Disc {
  Vec2 position, course;  // `course` is unit, or zero.
  double y = 0;
  double rank = 0;  // The lower has the right of way.
  Index agent = 0, group = 0;
  Gait gait = Gait::idle;
};

// The discs, sorted into the cells of a grid that wraps round.
class DiscGrid {
 public:
  void sort(std::span<const Disc> discs, double cell_size);
  // By cell, so those that follow each other have mostly the same neighbours.
  std::span<const Disc> discs() const { return sorted_; }

  // Visits the discs that are less than `range` from the point across, which is at most a cell's
  // size, and less than `height` up or down.
  template <class Visit>
  void visit_near(Vec3 point, double range, double height, const Visit& visit) const {
    // Most are out of range, so they are listed first, without a branch to mispredict.
    std::array<Index, 32> near;
    std::size_t count = 0;
    const auto flush = [&] {
      for (std::size_t i = 0; i < count; ++i) visit(sorted_[near[i]]);
      count = 0;
    };
    const Index x = cell_at(point.x) & (columns_ - 1), z = cell_at(point.z);
    const bool wraps = x == 0 || x == columns_ - 1;
    const Index width = wraps ? 1 : 3;
    for (Index i = 0; i < 9; i += width) {
      const Index first = index_of(x + i % 3 - 1, z + i / 3 - 1);
      for (Index j = starts_[first], end = starts_[first + width]; j < end; ++j) {
        const Disc& other = sorted_[j];
        near[count] = j;
        count += Index{norm_squared(other.position - flat(point)) < square(range)} &
                 Index{abs(other.y - point.y) < height};
        if (count == near.size()) flush();
      }
    }
    flush();
  }

 private:
  Index cell_at(double coordinate) const {
    // The offset makes the cast round down.
    const double cells = clamp(coordinate * cells_per_unit_ + 0x1p40, 0, 0x1p41);
    return static_cast<Index>(static_cast<std::int64_t>(cells));
  }
  Index index_of(Index x, Index z) const {
    return (z & (rows_ - 1)) * columns_ + (x & (columns_ - 1));
  }

  Array<Disc> sorted_;
  Array<Index> starts_, cells_;
  Index columns_ = 4, rows_ = 4;  // Powers of two.
  double cells_per_unit_ = 1;
};

}  // namespace surefoot::detail::nav
