// A* across a `ChunkGrid`, which can stop after any cell and go on in a later step. Each cell that
// it has settled knows its parent, one cell nearer to a root. So a search from a goal serves every
// unit that it has come to. Memory is taken a page at a time, one for each chunk that it enters.
//
// Work is counted in settled cells, or in what takes about as long.
#pragma once

#include "navigation/chunk_grid.hpp"

namespace surefoot::detail {

// The costs of a straight step and of a diagonal one.
inline constexpr std::uint32_t straight_cost = 5, diagonal_cost = 7;

// What a search knows of one cell. All bits are zero if it has not come there.
struct SearchNode {
  static constexpr std::uint32_t root_bit = 1 << 6, kept_bit = 1 << 7;
  static constexpr std::uint32_t max_cost = (1 << 24) - 1;

  // From the parent to this cell.
  int direction() const { return static_cast<int>(bits & 7); }
  Anchor anchor() const { return static_cast<Anchor>(bits >> 3 & 7); }
  bool is_settled() const { return anchor() != Anchor::none; }
  bool is_root() const { return (bits & root_bit) != 0; }
  // Each root's is above those of all cells that were settled before it.
  std::uint32_t cost() const { return bits >> 8; }
  Cell parent_of(Cell cell) const {
    return {cell.column - directions[bits & 7].column, cell.row - directions[bits & 7].row};
  }

  std::uint32_t bits = 0;
};

struct SearchPage {
  SearchPage() = default;
  SearchPage(const SearchPage&) = default;
  // Copies only if they differ, which keeps snapshots cheap.
  SearchPage& operator=(const SearchPage& other) {
    if (this != &other && std::exchange(stamp, other.stamp) != other.stamp) nodes = other.nodes;
    return *this;
  }

  std::uint64_t stamp = 0;  // See `new_stamp`.
  std::array<SearchNode, chunk_cells> nodes = {};
};

struct SearchDef {
  GridLayout layout;
  // The search stays in these cells.
  CellRange domain;
  // Where it begins, and the cells that it heads for.
  Vec2 start;
  CellRange toward;
  // Of the estimate: 0 spreads evenly, up to 1 finds shortest paths, and more is quicker.
  double weight = 0;
};

class SearchTree {
 public:
  // Bounds a search's memory, at 16 MB.
  static constexpr std::size_t max_pages = 1 << 14;

  struct Root {
    Vec2 position;
    std::uint32_t cost;
  };
  // A chunk whose walls the search has depended on.
  struct SeenChunk {
    Cell chunk;
    std::uint32_t checksum;
  };

  void reset(const SearchDef& def);
  const SearchDef& def() const { return def_; }
  const Array<Root>& roots() const { return roots_; }
  const Array<SeenChunk>& seen() const { return seen_; }

  // Takes an open cell that the search has not come to.
  void add_root(Cell cell, Anchor anchor);
  // Looks further out from `start` for the nearest such cell, and adds it if there is one. Returns
  // false once the whole domain has been searched.
  bool seek_root(ChunkGrid& grid, std::int64_t& work);
  // Settles cells until `work` is used up, none is left, or `stop` returns true, as it then does.
  // A chunk that it enters counts as rasterized anew, unless it `is_known_ground`. The count may
  // not depend on what the grid really has cached.
  bool grow(ChunkGrid& grid, std::int64_t& work, bool is_known_ground,
            FunctionRef<bool(Cell, SearchNode)> stop);
  bool can_grow() const { return !open_.empty() && !is_full(); }
  bool is_full() const { return pages_.size() >= max_pages; }
  // Ends the search.
  void close() { open_.clear(); }

  SearchNode node(Cell cell) const {
    const std::uint32_t page = index_.find(chunk_of(cell));
    return page != ChunkIndex::none ? pages_[page].nodes[index_in_chunk(cell)] : SearchNode{};
  }
  Vec2 position(Cell cell, SearchNode node) const {
    return def_.layout.position(cell, node.anchor());
  }
  // These take a settled cell.
  const Root& root_of(SearchNode node) const;
  double length_to_root(SearchNode node) const {
    return (node.cost() - root_of(node).cost) * def_.layout.cell_size / straight_cost;
  }
  // Marks the path from the cell to its root for `prune`, and returns how many cells were new.
  std::int64_t keep_path(Cell cell);
  // Forgets all other cells, and gives back their memory.
  void prune();

 private:
  friend class StoredOrders;

  std::uint32_t page_for(Cell chunk);
  SearchPage& page_to_write(std::uint32_t page);
  Cell cell_of(std::uint32_t page, std::uint32_t index) const;
  void push(std::uint32_t page, Cell cell, std::uint32_t bits);
  void pop();
  void relax(std::uint32_t page, Cell from, unsigned links, std::uint32_t cost);

  SearchDef def_;
  ChunkIndex index_;
  BlockArray<SearchPage> pages_;
  Array<Root> roots_;
  Array<SeenChunk> seen_;  // By page, for as long as the search goes on.
  std::uint32_t highest_cost_ = 0;
  std::int32_t ring_ = 0;  // No new root is fewer cells than this from `start`.
  // A heap of the cells that are reached but not settled, which follows from the pages. An entry is
  // the estimate, the page and the cell, with all bits flipped so that the least comes first.
  Array<std::uint64_t> open_;
  std::uint64_t shared_stamp_ = 0;  // A page with a later stamp is in no copy of this tree.
};

}  // namespace surefoot::detail
