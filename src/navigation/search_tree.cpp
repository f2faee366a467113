#include "navigation/search_tree.hpp"

#include <algorithm>
#include <bit>

#include "base/stamp.hpp"

namespace surefoot::detail {
namespace {

// The work of entering a chunk that has been rasterized already.
constexpr std::int64_t cached_chunk_work = 20;

constexpr std::uint32_t cost_of_step(std::uint32_t dir) {
  return dir % 2 == 0 ? straight_cost : diagonal_cost;
}

bool is_improved_by(SearchNode known, std::uint32_t cost) {
  // A cell that has not been reached has a cost of 0, which wraps around.
  return cost <= (known.is_settled() ? 0 : known.cost() - 1);
}

// The directions in which `is_improved_by` may hold. Testing them all without a branch is quicker
// than one by one, but only those within the page can be.
unsigned promising_links(const SearchPage& page, std::uint32_t index, std::uint32_t cost) {
  constexpr std::uint32_t inner = chunk_side - 2;
  if (index % chunk_side - 1 >= inner || index / chunk_side - 1 >= inner) return 0xff;
  unsigned links = 0;
  for (std::uint32_t dir = 0; dir < 8; ++dir) {
    const SearchNode known =
        page.nodes[index + directions[dir].row * chunk_side + directions[dir].column];
    links |= static_cast<unsigned>(is_improved_by(known, cost + cost_of_step(dir))) << dir;
  }
  return links;
}

}  // namespace

void SearchTree::reset(const SearchDef& def) {
  def_ = def;
  index_.clear();
  pages_.clear();
  roots_.clear();
  seen_.clear();
  open_.clear();
  highest_cost_ = 0;
  ring_ = 0;
}

std::uint32_t SearchTree::page_for(Cell chunk) {
  const std::uint32_t page = index_.find(chunk);
  if (page != ChunkIndex::none) return page;
  pages_.emplace_back().stamp = new_stamp();
  return index_.add(chunk);
}

SearchPage& SearchTree::page_to_write(std::uint32_t page) {
  if (pages_[page].stamp < shared_stamp_) pages_[page].stamp = new_stamp();
  return pages_[page];
}

Cell SearchTree::cell_of(std::uint32_t page, std::uint32_t index) const {
  const Cell chunk = index_.chunks()[page];
  return {chunk.column * chunk_side + static_cast<std::int32_t>(index % chunk_side),
          chunk.row * chunk_side + static_cast<std::int32_t>(index / chunk_side)};
}

void SearchTree::push(std::uint32_t page, Cell cell, std::uint32_t bits) {
  // Estimates are finer than costs, so that they seldom tie.
  constexpr std::uint32_t fineness = 16;
  const auto gap = [](std::int32_t at, std::int32_t first, std::int32_t last) {
    return static_cast<double>(std::max(std::max(first - at, at - last), 0));
  };
  const CellRange& toward = def_.toward;
  const double ahead = norm(Vec2{gap(cell.column, toward.first.column, toward.last.column),
                                 gap(cell.row, toward.first.row, toward.last.row)});
  const std::uint64_t estimate =
      (bits >> 8) * fineness +
      static_cast<std::uint32_t>(ahead * def_.weight * (straight_cost * fineness));
  page_to_write(page).nodes[index_in_chunk(cell)].bits = bits;
  open_.push_back(~(estimate << 32 | page << 8 | index_in_chunk(cell)));
  std::push_heap(open_.begin(), open_.end());
}

// `std::pop_heap`, but with no branch on which child is greater, which cannot be predicted.
void SearchTree::pop() {
  const std::size_t last = open_.size() - 1;
  std::size_t hole = 0;
  for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
    child += static_cast<std::size_t>(open_[child] < open_[child + 1]);
    open_[hole] = open_[child];
    hole = child;
  }
  if (hole != last) {
    open_[hole] = open_[last];
    std::push_heap(open_.begin(), open_.begin() + static_cast<std::ptrdiff_t>(hole + 1));
  }
  open_.pop_back();
}

void SearchTree::add_root(Cell cell, Anchor anchor) {
  shared_stamp_ = new_stamp();
  highest_cost_ = std::min(highest_cost_ + 1, SearchNode::max_cost);
  roots_.push_back({def_.layout.position(cell, anchor), highest_cost_});
  push(page_for(chunk_of(cell)), cell, highest_cost_ << 8 | SearchNode::root_bit);
}

bool SearchTree::seek_root(ChunkGrid& grid, std::int64_t& work) {
  const Cell middle = def_.layout.cell_at(def_.start);
  const CellRange& domain = def_.domain;
  // The least number of columns from the middle at which a row is `ring` cells away.
  const auto half_chord = [](double ring, double rows) {
    return static_cast<std::int32_t>(std::ceil(sqrt(max(square(ring) - square(rows), 0))));
  };
  double least = infinity;
  Cell best;
  std::int64_t tried = 0;
  const auto try_cell = [&](Cell cell) {
    if (!is_within(cell, domain)) return;
    ++tried;
    if (node(cell).bits != 0 || grid.anchor(cell) == Anchor::none) return;
    const double gap = norm_squared(def_.layout.position(cell, grid.anchor(cell)) - def_.start);
    if (gap < least) best = cell;
    least = min(least, gap);
  };
  for (std::int32_t rows = -ring_; rows <= ring_; ++rows) {
    const std::int32_t end = half_chord(ring_ + 1, rows);
    for (std::int32_t columns = half_chord(ring_, rows); columns < end; ++columns) {
      try_cell({middle.column - columns, middle.row + rows});
      try_cell({middle.column + columns, middle.row + rows});
    }
  }
  work -= 1 + (tried + ring_) / 2;
  if (least < infinity) {
    add_root(best, grid.anchor(best));
  } else {
    ++ring_;
  }
  return tried > 0;
}

void SearchTree::relax(std::uint32_t page, Cell from, unsigned links, std::uint32_t cost) {
  links &= promising_links(pages_[page], index_in_chunk(from), cost);
  for (; links != 0; links &= links - 1) {
    const auto dir = static_cast<std::uint32_t>(std::countr_zero(links));
    const Cell cell = {from.column + directions[dir].column, from.row + directions[dir].row};
    const std::uint32_t total = cost + cost_of_step(dir);
    if (!is_within(cell, def_.domain) || total > SearchNode::max_cost) continue;
    const std::uint32_t next = chunk_of(cell) == chunk_of(from) ? page : page_for(chunk_of(cell));
    if (is_improved_by(pages_[next].nodes[index_in_chunk(cell)], total)) {
      push(next, cell, total << 8 | dir);
    }
  }
}

bool SearchTree::grow(ChunkGrid& grid, std::int64_t& work, bool is_known_ground,
                      FunctionRef<bool(Cell, SearchNode)> stop) {
  shared_stamp_ = new_stamp();
  const auto node_at = [this](std::uint32_t entry) {
    return pages_[entry >> 8].nodes[entry % chunk_cells];
  };
  const auto first_open = [this] { return static_cast<std::uint32_t>(~open_.front()); };
  bool stopped = false;
  while (work > 0 && !stopped && can_grow()) {
    const std::uint32_t page = first_open() >> 8;
    const std::uint32_t index = first_open() % chunk_cells;
    const Cell cell = cell_of(page, index);
    const ChunkGrid::Chunk& chunk = grid.chunk(chunk_of(cell));
    // A wall may have been built here since the cell was reached.
    const Anchor anchor =
        chunk.anchors[index] != Anchor::none ? chunk.anchors[index] : Anchor::center;
    SearchNode& written = page_to_write(page).nodes[index];
    written.bits |= static_cast<std::uint32_t>(anchor) << 3;
    const SearchNode settled = written;
    highest_cost_ = std::max(highest_cost_, settled.cost());
    // A cell is in the heap once for each time that its cost fell.
    while (!open_.empty() && node_at(first_open()).is_settled()) pop();
    relax(page, cell, chunk.links[index], settled.cost());
    while (seen_.size() < pages_.size()) {
      const Cell at = index_.chunks()[seen_.size()];
      const ChunkGrid::Chunk& entered = grid.chunk(at);
      seen_.push_back({at, entered.checksum});
      work -= is_known_ground ? cached_chunk_work : entered.work;
    }
    --work;
    stopped = stop(cell, settled);
  }
  return stopped;
}

const SearchTree::Root& SearchTree::root_of(SearchNode node) const {
  return *(std::partition_point(roots_.begin() + 1, roots_.end(),
                                [node](const Root& root) { return root.cost <= node.cost(); }) -
           1);
}

std::int64_t SearchTree::keep_path(Cell cell) {
  shared_stamp_ = new_stamp();
  for (std::int64_t count = 0;; ++count) {
    const SearchNode found = node(cell);
    if (!found.is_settled() || (found.bits & SearchNode::kept_bit) != 0) return count;
    page_to_write(index_.find(chunk_of(cell))).nodes[index_in_chunk(cell)].bits |=
        SearchNode::kept_bit;
    if (!found.is_root()) cell = found.parent_of(cell);
  }
}

void SearchTree::prune() {
  const ChunkIndex index = std::exchange(index_, {});
  BlockArray<SearchPage> pages = std::exchange(pages_, {});
  open_ = Array<std::uint64_t>();
  for (std::size_t page = 0; page < pages.size(); ++page) {
    std::uint32_t any = 0;
    for (SearchNode& found : pages[page].nodes) {
      found.bits = (found.bits & SearchNode::kept_bit) != 0 ? found.bits : 0;
      any |= found.bits;
    }
    if (any != 0) pages_[page_for(index.chunks()[page])].nodes = pages[page].nodes;
  }
}

}  // namespace surefoot::detail
