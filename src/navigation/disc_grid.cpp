#include "navigation/disc_grid.hpp"

#include "math/box.hpp"

namespace surefoot::detail::nav {

void DiscGrid::sort(std::span<const Disc> discs, double cell_size) {
  cells_per_unit_ = 1 / cell_size;
  Box2 bounds = empty_box<2>();
  for (const Disc& disc : discs) bounds = merged(bounds, disc.position);
  // The grid takes the crowd's shape, so that it wraps as little as it can. The limit keeps one
  // stray agent from making it a line.
  constexpr Index max_aspect = 16;
  for (columns_ = rows_ = 4; std::size_t{columns_} * rows_ < 4 * discs.size();) {
    const Vec2 size = bounds.max - bounds.min;
    const bool widens = size.x * rows_ > size.y * columns_ ? columns_ < max_aspect * rows_
                                                           : rows_ >= max_aspect * columns_;
    (widens ? columns_ : rows_) *= 2;
  }
  starts_.assign(std::size_t{columns_} * rows_ + 2, 0);
  cells_.resize(discs.size());
  for (std::size_t i = 0; i < discs.size(); ++i) {
    cells_[i] = index_of(cell_at(discs[i].position.x), cell_at(discs[i].position.y));
    ++starts_[cells_[i] + 2];
  }
  for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
  sorted_.resize(discs.size());
  for (std::size_t i = 0; i < discs.size(); ++i) sorted_[starts_[cells_[i] + 1]++] = discs[i];
}

}  // namespace surefoot::detail::nav
