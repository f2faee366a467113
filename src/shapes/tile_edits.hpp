// Which parts of a tile grid have been edited since it was made, and what they held at first. That
// lets a snapshot keep just those parts.
#pragma once

#include <algorithm>
#include <array>

#include <surefoot/tile_grid.hpp>

#include "base/memory.hpp"
#include "base/stamp.hpp"

namespace surefoot::detail {

// The cells from `number * size` on. A grid's last page is filled up with empty tiles.
struct TilePage {
  static constexpr std::uint32_t size = 64;

  static TilePage of(std::span<const Tile> all, std::uint32_t number) {
    TilePage page = {number};
    const std::span<const Tile> rest = all.subspan(std::size_t{number} * size);
    std::copy_n(rest.begin(), std::min<std::size_t>(rest.size(), size), page.tiles.begin());
    return page;
  }

  std::uint32_t number = 0;
  std::array<Tile, size> tiles = {};
};

class TileEdits {
 public:
  static constexpr std::uint32_t no_place = ~0U;

  // Call this before changing a page of `tiles`. `stamp` is that of the page's new contents.
  void note(std::span<const Tile> tiles, std::uint32_t page, std::uint64_t stamp) {
    if (places_.empty()) places_.resize((tiles.size() - 1) / TilePage::size + 1, no_place);
    if (places_[page] == no_place) {
      places_[page] = static_cast<std::uint32_t>(originals_.size());
      originals_.push_back(TilePage::of(tiles, page));
      stamps_.emplace_back();
    }
    stamps_[places_[page]] = stamp;
  }

  // In the order of their first edits.
  std::span<const TilePage> originals() const { return originals_; }
  // Of what those pages hold now.
  std::span<const std::uint64_t> stamps() const { return stamps_; }
  // A page's place in those lists.
  std::uint32_t place_of(std::uint32_t page) const {
    return places_.empty() ? no_place : places_[page];
  }

 private:
  Array<TilePage> originals_;
  Array<std::uint64_t> stamps_;
  Array<std::uint32_t> places_;  // By page, from the first edit on.
};

}  // namespace surefoot::detail
