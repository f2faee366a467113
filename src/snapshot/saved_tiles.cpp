#include "snapshot/saved_tiles.hpp"

#include "base/sort.hpp"

namespace surefoot::detail {
namespace {

void put_page(Shape2& shape, const TilePage& page, std::uint64_t stamp,
              FunctionRef<void(const Box2&)> changed) {
  const TileGrid& grid = *tile_grid_in(shape);
  const TilePage now = TilePage::of(grid.tiles(), page.number);
  if (now.tiles == page.tiles) return;
  Box2 region = empty_box<2>();
  for (std::uint32_t i = 0; i < TilePage::size; ++i) {
    if (now.tiles[i] == page.tiles[i]) continue;
    const auto cell = static_cast<std::int32_t>(page.number * TilePage::size + i);
    region = merged(region, grid.reach_of({cell % grid.columns(), cell / grid.columns()}));
  }
  TileGrid::set_page(shape, page, stamp);
  changed(region);
}

}  // namespace

Array<TileEdit> edits_of(const TileGrid& grid) {
  Array<TileEdit> edits;
  for (const TilePage& original : grid.edits().originals()) {
    const TilePage now = TilePage::of(grid.tiles(), original.number);
    for (std::uint32_t i = 0; i < TilePage::size; ++i) {
      if (now.tiles[i] == original.tiles[i]) continue;
      edits.push_back({original.number * TilePage::size + i, now.tiles[i]});
    }
  }
  sort_items(edits.begin(), edits.end(), [](TileEdit a, TileEdit b) { return a.cell < b.cell; });
  return edits;
}

void SavedTiles::Release::operator()(const TileGrid* grid) const {
  if (grid->users.fetch_sub(Shared::snapshot_user, std::memory_order_acq_rel) ==
      Shared::snapshot_user) {
    const_cast<TileGrid*>(grid)->dispose();
  }
}

void SavedTiles::save(const TileGrid* grid) {
  if (grid != nullptr) grid->users.fetch_add(Shared::snapshot_user, std::memory_order_relaxed);
  grid_.reset(grid);
  if (grid == nullptr) return;
  const TileEdits& edits = grid->edits();
  pages_.resize(edits.stamps().size());
  stamps_.resize(pages_.size());
  for (std::size_t i = 0; i < pages_.size(); ++i) {
    if (stamps_[i] == edits.stamps()[i]) continue;
    stamps_[i] = edits.stamps()[i];
    pages_[i] = TilePage::of(grid->tiles(), edits.originals()[i].number);
  }
}

void SavedTiles::set_edits(std::span<const TileEdit> edits) {
  const TileEdits& own = grid_->edits();
  pages_.assign(own.originals().begin(), own.originals().end());
  for (const TileEdit& edit : edits) {
    const std::uint32_t number = edit.cell / TilePage::size;
    std::size_t place = own.place_of(number);
    if (place == TileEdits::no_place) {
      if (pages_.empty() || pages_.back().number != number) {
        pages_.push_back(TilePage::of(grid_->tiles(), number));
      }
      place = pages_.size() - 1;
    }
    pages_[place].tiles[edit.cell % TilePage::size] = edit.tile;
  }
  stamps_.resize(pages_.size());
  for (std::uint64_t& stamp : stamps_) stamp = new_stamp();
}

void SavedTiles::restore(Shape2& shape, FunctionRef<void(const Box2&)> changed) const {
  // A change may give the shape another grid, with the same lists.
  const auto edits = [&]() -> const TileEdits& { return tile_grid_in(shape)->edits(); };
  // As a rule, the grid's list of pages begins with the saved one.
  const std::size_t count = edits().originals().size();
  std::size_t common = 0;
  for (; common < std::min(count, pages_.size()); ++common) {
    if (edits().stamps()[common] == stamps_[common]) continue;
    if (edits().originals()[common].number != pages_[common].number) break;
    put_page(shape, pages_[common], stamps_[common], changed);
  }
  for (std::size_t i = common; i < count; ++i) {
    const TilePage original = edits().originals()[i];
    put_page(shape, original, new_stamp(), changed);
  }
  for (std::size_t i = common; i < pages_.size(); ++i) {
    put_page(shape, pages_[i], stamps_[i], changed);
  }
}

}  // namespace surefoot::detail
