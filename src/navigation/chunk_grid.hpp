// The walkable grid of orders. It has no bounds: square chunks of cells are rasterized when a
// search first needs them. It is a cache of the walls as they are now, and changes no result.
#pragma once

#include "navigation/block_array.hpp"
#include "navigation/walkable_grid.hpp"

namespace surefoot::detail {

inline constexpr std::int32_t chunk_side = 16;
inline constexpr std::uint32_t chunk_cells = chunk_side * chunk_side;

// The chunk that holds a cell, and the cell's number in that chunk.
inline Cell chunk_of(Cell cell) { return {cell.column >> 4, cell.row >> 4}; }
inline std::uint32_t index_in_chunk(Cell cell) {
  return static_cast<std::uint32_t>((cell.row & 15) * chunk_side + (cell.column & 15));
}

// Where the cells lie, and the units that they are for.
struct GridLayout {
  // Cell numbers are clamped to this, so that estimates of distance fit 32 bits.
  static constexpr std::int32_t max_cell = 1 << 22;

  Cell cell_at(Vec2 point) const;
  Vec2 position(Cell cell, Anchor anchor) const {
    return origin + anchor_in_cells(cell, anchor) * cell_size;
  }
  friend bool operator==(const GridLayout&, const GridLayout&) = default;

  Vec2 origin;
  double cell_size = 1;
  double radius = 1;
  std::uint32_t blocked_by = 0;
};

// What the solid bodies in some layers are like.
struct WallSurvey {
  WallSurvey(const Bodies<2>& bodies, std::uint32_t mask);

  // Cells that find the gaps through which a unit of this radius fits, for use around `near`.
  GridLayout layout(double radius, Vec2 near) const;
  // Units whose radii give the same number fit through about the same gaps.
  double size_class(double radius) const;

  std::uint32_t blocked_by;
  Box2 bounds = empty_box<2>();
  // Of the upright tile grid with the lowest index. The size is 0 if there is none.
  Vec2 tile_origin;
  double tile_size = 0;
  bool only_whole_tiles = true;
};

// Numbers chunks in the order in which they are added: a hash table with linear probing.
class ChunkIndex {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  std::uint32_t find(Cell chunk) const { return table_.empty() ? none : table_[slot_of(chunk)]; }
  // The chunk must be new.
  std::uint32_t add(Cell chunk);
  void clear() {
    chunks_.clear();
    table_.clear();
  }
  const Array<Cell>& chunks() const { return chunks_; }

 private:
  std::size_t slot_of(Cell chunk) const {
    const std::uint32_t hash = static_cast<std::uint32_t>(chunk.column) * 0x9e3779b1U +
                               static_cast<std::uint32_t>(chunk.row) * 0x85ebca6bU;
    const std::size_t mask = table_.size() - 1;
    std::size_t slot = hash >> 14 & mask;
    while (table_[slot] != none && chunks_[table_[slot]] != chunk) slot = (slot + 1) & mask;
    return slot;
  }

  Array<Cell> chunks_;
  Array<std::uint32_t> table_;
};

class ChunkGrid {
 public:
  // As in `WalkableGrid`.
  struct Chunk {
    std::array<Anchor, chunk_cells> anchors;
    std::array<std::uint8_t, chunk_cells> links;
    std::uint32_t checksum;  // Of both. It tells a search that the walls have changed since.
    std::int32_t work;       // About what rasterizing it takes; see `SearchTree`.
    bool is_current;
  };

  explicit ChunkGrid(const GridLayout& layout) : layout_(layout) {}

  const GridLayout& layout() const { return layout_; }
  std::size_t chunk_count() const { return chunks_.size(); }

  // Forgets the chunks where walls have changed. Call it before the others.
  void update(const Bodies<2>& bodies);
  // It lasts until the next call.
  const Chunk& chunk(Cell at);
  Anchor anchor(Cell cell) { return chunk(chunk_of(cell)).anchors[index_in_chunk(cell)]; }

 private:
  void rasterize(Cell at, Chunk& chunk) const;
  bool rasterize_whole_cells(const Box2& region, Chunk& chunk) const;
  void rasterize_any_walls(const Box2& region, Chunk& chunk) const;

  GridLayout layout_;
  const Bodies<2>* bodies_ = nullptr;
  std::uint64_t seen_revision_ = 0;
  ChunkIndex index_;
  BlockArray<Chunk> chunks_;
};

}  // namespace surefoot::detail
