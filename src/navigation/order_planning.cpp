// The searches that squads share. Each runs from the goal until it has come to all of the squad's
// units. If it runs out of cells first, it begins again at the nearest cell that it has not come
// to. So each connected area leads to its own nearest place.
#include <algorithm>

#include "navigation/order_step.hpp"

namespace surefoot::detail {
namespace {

// The work of all searches in a step. A search for a target that moves never ends, so it gets less.
constexpr std::int64_t search_budget = 7000, follow_budget = 2500;
// Both shrink, to a quarter at least, so that the second and the picking of aims together stay in
// this.
constexpr std::int64_t step_budget = 3800;
// The units are checked after this much work.
constexpr std::int64_t search_slice = 256;
// How many searches run at once, which bounds their memory.
constexpr int max_searches = 4;
// How many chunks a step checks for changed walls.
constexpr std::size_t chunks_checked = 24;

// A squad of this size gets the shortest paths. A smaller one gets a quicker search, whose paths
// may be a little longer.
constexpr std::size_t horde_size = 16;
constexpr double quick_weight = 1.2;

// All in cells. A search begins no further than this from its units and from the walls. A further
// goal is reached in stages.
constexpr double longest_stage = 2048, beyond_walls = 64;
// How far it may stray from the box around the goal and the units.
constexpr double longest_detour = 1024;
// A target that has moved this far gets a new search.
constexpr double target_drift = 4;

// Of a unit's radius. A unit that slides along a wall must still see past it.
constexpr double sight_radius = 0.98;
// A line that takes more work to test counts as blocked, and is left to a search.
constexpr std::int64_t max_sight_work = 1000;

Vec2 clamped_to(const Box2& box, Vec2 point) { return min(max(point, box.min), box.max); }

CellRange cells_of(const GridLayout& layout, const Box2& box) {
  return {layout.cell_at(box.min), layout.cell_at(box.max)};
}

// Over the first few cells of the path from a settled cell.
Vec2 direction_of_way(const SearchTree& tree, Cell from) {
  Cell to = from;
  for (int step = 0; step < 16 && !tree.node(to).is_root(); ++step)
    to = tree.node(to).parent_of(to);
  return unit_or(anchor_in_cells(to, Anchor::center) - anchor_in_cells(from, Anchor::center), {});
}

}  // namespace

// It lasts until the next call.
ChunkGrid& OrderStep::grid_for(const GridLayout& layout) {
  Array<ChunkGrid>& grids = orders_.grids_;
  std::size_t i = 0;
  while (i < grids.size() && grids[i].layout() != layout) ++i;
  if (i == grids.size()) grids.emplace_back(layout);
  grids[i].update(bodies_);
  return grids[i];
}

bool OrderStep::fits(const Disc& disc) {
  --work_;
  const double radius = disc.radius * sight_radius;
  return walls_.clearance(disc.center, radius, disc.mask, WallSet::all) >= radius;
}

// Whether a disc can go straight to a point where it fits.
bool OrderStep::sees(const Disc& disc, Vec2 to) {
  return sees_within(disc, to, work_ - max_sight_work);
}

// A long slanted line has very wide bounds, so it is halved unless no body is within them.
bool OrderStep::sees_within(const Disc& disc, Vec2 to, std::int64_t least_work) {
  if (work_ < least_work) return false;
  const Box2 bounds = inflated(Box2{min(disc.center, to), max(disc.center, to)}, disc.radius);
  if (thinnest_side(bounds) < 12 * disc.radius && longest_side(bounds) < 32 * disc.radius) {
    work_ -= 3;
    return walls_.is_open({disc.center, disc.radius * sight_radius, disc.mask}, to, WallSet::all);
  }
  --work_;
  const bool is_empty = bodies_.visit_solids(bounds, disc.mask, [&](const Body<2>& body) {
    return !intersects(bodies_.proxy(body.id.index).bounds, bounds);
  });
  const Vec2 middle = (disc.center + to) * 0.5;
  return is_empty || (sees_within(disc, middle, least_work) &&
                      sees_within({middle, disc.radius, disc.mask}, to, least_work));
}

// A cell near the disc that it can walk straight to: one that `tree` has settled, or else any open
// one.
std::optional<Cell> OrderStep::entry_cell(const GridLayout& layout, const Disc& disc,
                                          const SearchTree* tree) {
  ChunkGrid* grid = tree == nullptr ? &grid_for(layout) : nullptr;
  const Cell own = layout.cell_at(disc.center);
  std::optional<Cell> best;
  double least = infinity;
  for (std::int32_t ring = 0; ring <= 2 && !best; ++ring) {
    work_ -= 1 + ring;
    for (std::int32_t row = -ring; row <= ring; ++row) {
      const std::int32_t stride = row == -ring || row == ring ? 1 : 2 * ring;
      for (std::int32_t column = -ring; column <= ring; column += stride) {
        const Cell cell = {own.column + column, own.row + row};
        const Anchor anchor = tree != nullptr ? tree->node(cell).anchor() : grid->anchor(cell);
        const Vec2 position = layout.position(cell, anchor);
        const double gap = norm_squared(position - disc.center);
        if (anchor == Anchor::none || gap >= least || !sees(disc, position)) continue;
        least = gap;
        best = cell;
      }
    }
  }
  return best;
}

// Begins a short search at the disc, or at the nearest open cell if it is in a wall. Returns false
// if there is none nearby.
bool OrderStep::start_near(SearchTree& tree, const GridLayout& layout, const Disc& disc,
                           Vec2 toward, double weight) {
  constexpr std::int32_t all = GridLayout::max_cell;
  constexpr int max_rings = 12;
  tree.reset({layout,
              {{-all, -all}, {all, all}},
              disc.center,
              cells_of(layout, {toward, toward}),
              weight});
  add_first_root(tree, disc);
  for (int ring = 0; ring < max_rings && tree.roots().empty(); ++ring) {
    tree.seek_root(grid_for(layout), work_);
  }
  return !tree.roots().empty();
}

// The nearest cell may be behind a thin wall, so one in sight comes first.
void OrderStep::add_first_root(SearchTree& tree, Disc disc) {
  const GridLayout& layout = tree.def().layout;
  const double room = walls_.clearance(disc.center, disc.radius, disc.mask, WallSet::all);
  if (room < disc.radius / 64) return;
  disc.radius = room;
  if (const std::optional<Cell> cell = entry_cell(layout, disc, nullptr)) {
    tree.add_root(*cell, grid_for(layout).anchor(*cell));
  }
}

// A wall across a way is noticed by the units too. One that has gone is noticed only here.
void OrderStep::check_walls() {
  const std::size_t count = state_.squads.size();
  const std::size_t turns = std::min(count, chunks_checked);
  for (std::size_t turn = 0; turn < turns; ++turn) {
    Squad& squad = state_.squads[(std::uint64_t{state_.steps} * turns + turn) % count];
    const Array<SearchTree::SeenChunk>& seen = squad.way().seen();
    if (seen.empty() || squad.is_searching || squad.need != SearchNeed::none) continue;
    ChunkGrid& grid = grid_for(squad.way().def().layout);
    for (std::size_t i = 0; i < chunks_checked / turns; ++i) {
      const SearchTree::SeenChunk& chunk = seen[squad.checked++ % seen.size()];
      if (grid.chunk(chunk.chunk).checksum != chunk.checksum) squad.need = SearchNeed::outdated;
    }
    const double drift = norm(squad.goal - squad.searched_goal);
    if (drift > target_drift * squad.layout.cell_size) squad.need = SearchNeed::outdated;
  }
}

Squad* OrderStep::most_in_need() {
  // A squad that is lost goes before those that have waited up to this many steps longer.
  constexpr std::uint64_t head_start = 600;
  const auto urgency = [](const Squad& squad) {
    return squad.waited + (squad.need == SearchNeed::lost ? head_start : 0);
  };
  Squad* best = nullptr;
  for (Squad& squad : state_.squads) {
    if (squad.need == SearchNeed::none || squad.is_searching || walkers_of(squad).empty()) continue;
    if (best == nullptr || urgency(squad) > urgency(*best)) best = &squad;
  }
  return best;
}

void OrderStep::start_search(Squad& squad) {
  const WallSurvey survey(bodies_, squad.layout.blocked_by);
  Box2 units = empty_box<2>();
  for (const Walker& walker : walkers_of(squad)) {
    walker.order->is_searched = false;
    units = merged(units, walker.position);
  }
  const GridLayout layout = survey.layout(squad.layout.radius, clamped_to(units, squad.goal));
  const double cell = layout.cell_size;
  const Vec2 start = clamped_to(
      inflated(units, longest_stage * cell),
      clamped_to(inflated(merged(units, survey.bounds), beyond_walls * cell), squad.goal));
  const Box2 ends = merged(units, start);
  const Box2 limit = inflated(ends, longest_detour * cell);
  Box2 domain = ends;
  if (intersects(limit, survey.bounds)) {
    domain =
        merged(ends, {clamped_to(limit, survey.bounds.min), clamped_to(limit, survey.bounds.max)});
  }
  squad.layout = layout;
  squad.next_way().reset({layout, cells_of(layout, inflated(domain, layout.radius + 4 * cell)),
                          start, cells_of(layout, units),
                          walkers_of(squad).size() < horde_size ? quick_weight : 1});
  add_first_root(squad.next_way(), {start, layout.radius, layout.blocked_by});
  squad.searched_goal = squad.goal;
  squad.is_searching = true;
  squad.need = SearchNeed::none;
  squad.waited = 0;
  work_ -= 1 + static_cast<std::int64_t>(walkers_of(squad).size() + bodies_.count()) / 8;
}

// A unit that no search can come to is left out.
bool OrderStep::has_come_to_all(Squad& squad) {
  const SearchTree& tree = squad.next_way();
  const GridLayout& layout = tree.def().layout;
  for (const Walker& walker : walkers_of(squad)) {
    UnitOrder& order = *walker.order;
    if (order.is_searched) continue;
    if (work_ <= 0) return false;
    const Cell own = layout.cell_at(walker.position);
    // Followers are not tied to a root, and find the way from any cell nearby.
    const bool is_covered = squad.target && tree.node(own).is_settled();
    --work_;
    if (!is_covered && is_within(own, tree.def().domain) &&
        !entry_cell(layout, disc_of(walker), &tree) &&
        entry_cell(layout, disc_of(walker), nullptr)) {
      return false;
    }
    order.is_searched = true;
  }
  return true;
}

void OrderStep::search(Squad& squad) {
  SearchTree& tree = squad.next_way();
  // The last search will have rasterized most of what this one needs.
  const std::size_t known = squad.way().seen().size();
  while (work_ > 0) {
    if (tree.is_full() || (!tree.roots().empty() && has_come_to_all(squad))) {
      return finish_search(squad);
    }
    ChunkGrid& grid = grid_for(tree.def().layout);
    if (work_ <= 0) return;
    if (tree.can_grow()) {
      std::int64_t slice = search_slice;
      tree.grow(grid, slice, tree.seen().size() < known, [](Cell, SearchNode) { return false; });
      work_ -= search_slice - slice;
    } else if (!tree.seek_root(grid, work_)) {
      return finish_search(squad);
    }
  }
}

void OrderStep::finish_search(Squad& squad) {
  squad.next_way().close();
  squad.way_index ^= 1;
  squad.is_searching = false;
  // Those who were lost during the search ask again if they still are.
  if (squad.need == SearchNeed::lost) squad.need = SearchNeed::none;
  if (squad.searches_behind > 0) --squad.searches_behind;
  if (squad.searches_behind > 0) request_search(squad, SearchNeed::outdated);
  if (!squad.target && squad.searches_behind == 0) move_formations(squad);
  for (const Walker& walker : walkers_of(squad)) {
    UnitOrder& order = *walker.order;
    if (order.steering == Steering::lost) order.until_look = 0;
    order.least_left = -1;
    order.has_cursor = false;
  }
  // Followers keep every cell: their searches follow each other, and pruning each would cost more
  // than a step's budget. A horde also keeps the memory for the next.
  if (!squad.target) keep_paths(squad);
  if (!squad.target || walkers_of(squad).size() < horde_size) squad.next_way() = {};
}

// Gives each unit its path and its lane beside it, and forgets the rest of the search.
void OrderStep::keep_paths(Squad& squad) {
  SearchTree& tree = squad.trees[squad.way_index];
  Vec2 middle;  // From the first unit, so that the sum keeps its digits.
  const std::span<Walker> walkers = walkers_of(squad);
  for (const Walker& walker : walkers) middle += walker.position - walkers[0].position;
  middle = walkers[0].position + middle / static_cast<double>(walkers.size());
  std::optional<Vec2> departure;
  for (const Walker& walker : walkers) {
    UnitOrder& order = *walker.order;
    const std::optional<Cell> cell = entry_cell(tree.def().layout, disc_of(walker), &tree);
    if (!cell) continue;
    work_ -= tree.keep_path(*cell) / 4;
    order.cursor = *cell;
    order.has_cursor = true;
    order.way_left = tree.length_to_root(tree.node(*cell));
    if (!departure) departure = direction_of_way(tree, *cell);
    order.lane = clamp(cross(*departure, walker.position - middle), -squad.extent, squad.extent);
  }
  work_ -= 4 * static_cast<std::int64_t>(tree.seen().size());
  tree.prune();
}

// Units that the search has led to another root than they were heading for get a formation there.
void OrderStep::move_formations(Squad& squad) {
  const SearchTree& tree = squad.way();
  const GridLayout& layout = tree.def().layout;
  if (tree.roots().empty()) return;
  const Vec2 first = tree.roots()[0].position;
  const bool is_stage = tree.def().start != squad.goal;
  const bool first_is_goal = is_stage || is_at_goal(squad, first);
  const std::span<Walker> walkers = walkers_of(squad);
  Array<Vec2> centers;
  for (const Walker& walker : walkers) {
    const std::optional<Cell> cell = entry_cell(layout, disc_of(walker), &tree);
    const Vec2 root = cell ? tree.root_of(tree.node(*cell)).position : walker.order->center;
    centers.push_back(root == first && first_is_goal ? squad.goal : root);
  }
  Array<std::uint32_t> members;
  for (std::size_t i = 0; i < walkers.size(); ++i) {
    const Vec2 center = centers[i];
    if (center == walkers[i].order->center) continue;
    members.clear();
    for (std::size_t j = i; j < walkers.size(); ++j) {
      if (centers[j] != center) continue;
      members.push_back(static_cast<std::uint32_t>(walkers[j].order - state_.orders.data()));
    }
    // Those who are still on their way to an earlier waypoint will most likely come the same way.
    for (std::uint32_t j = 0; i == 0 && j < state_.orders.size(); ++j) {
      const UnitOrder& order = state_.orders[j];
      if (order.unit && order.is_queued && order.squad == walkers[0].order->squad)
        members.push_back(j);
    }
    form(squad, members, center);
  }
}

void OrderStep::plan(std::int64_t work_done) {
  check_walls();
  int running = 0;
  for (Squad& squad : state_.squads) {
    // It may not keep others waiting while all of its units are paused.
    if (squad.is_searching && walkers_of(squad).empty()) {
      squad.is_searching = false;
      squad.need = SearchNeed::outdated;
      squad.next_way() = {};
    }
    running += squad.is_searching ? 1 : 0;
    squad.waited += squad.need != SearchNeed::none ? 1 : 0;
  }
  // Each round shares what is left evenly among the searches.
  const std::int64_t granted_in_all =
      std::clamp(step_budget - work_done, follow_budget / 4, follow_budget);
  for (std::int64_t left = granted_in_all * search_budget / follow_budget; left > 0;) {
    work_ = 0;
    for (Squad* squad = nullptr; running < max_searches && (squad = most_in_need()) != nullptr;
         ++running) {
      start_search(*squad);
    }
    if (running == 0) return;
    const std::int64_t share = left / running + 1;
    left += work_;
    for (Squad& squad : state_.squads) {
      if (!squad.is_searching) continue;
      const std::int64_t price = squad.target ? search_budget : follow_budget;
      const std::int64_t granted = work_ = share * follow_budget / price + 1;
      search(squad);
      left -= (granted - work_) * price / follow_budget;
      running -= squad.is_searching ? 0 : 1;
    }
  }
}

}  // namespace surefoot::detail
