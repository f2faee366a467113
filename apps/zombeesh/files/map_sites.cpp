#include "zombeesh/files/map_sites.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "zombeesh/rules/balance.hpp"

namespace zombeesh {
namespace {

// Less than this leaves no room to build, or no time to shoot.
constexpr std::size_t min_open_cells = 5000;
constexpr int min_lair_steps = 24;
// Automatic lairs are at most this many steps from the base: about a minute for a zombie.
constexpr int best_lair_steps = 100;
constexpr int chosen_lairs = 4;

template <class Score>
Cell min_by(std::span<const Cell> cells, const Score& score) {
  return *std::min_element(cells.begin(), cells.end(),
                           [&](Cell a, Cell b) { return score(a) < score(b); });
}

// The connected regions of open ground.
std::vector<std::vector<Cell>> regions_of(const Terrain& terrain) {
  Grid<Ground> left = terrain.ground;
  std::vector<std::vector<Cell>> regions;
  for (int i = 0; i < left.columns * left.rows; ++i) {
    std::vector<Cell> region;
    const auto take = [&](Cell cell) {
      if (left.get(cell, Ground::rock) != Ground::open) return;
      left[cell] = Ground::rock;
      region.push_back(cell);
    };
    take({i % left.columns, i / left.columns});
    for (std::size_t done = 0; done < region.size();) {
      for (const Cell next : neighbours(region[done++])) take(next);
    }
    if (!region.empty()) regions.push_back(std::move(region));
  }
  return regions;
}

// The region that a named base is in or nearest to; otherwise the largest.
std::vector<Cell> region_to_play(const Terrain& terrain, const NamedSites& named) {
  std::vector<Cell> best;
  double best_score = std::numeric_limits<double>::infinity();
  for (std::vector<Cell>& region : regions_of(terrain)) {
    double score = -static_cast<double>(region.size());
    if (!named.bases.empty()) {
      const auto gap = [&](Cell cell) { return distance(center_of(cell), named.bases.front()); };
      score = gap(min_by(region, gap));
    }
    if (score >= best_score) continue;
    best_score = score;
    best = std::move(region);
  }
  return best;
}

// For each cell, the side of the largest open square that has it as its top left.
Grid<int> open_squares(const Terrain& terrain) {
  Grid<int> sides(terrain.ground.columns, terrain.ground.rows, 0);
  for (int i = sides.columns * sides.rows; i-- > 0;) {
    const int column = i % sides.columns, row = i / sides.columns;
    if (!terrain.is_open({column, row})) continue;
    sides[{column, row}] =
        1 + std::min({sides.get({column + 1, row}, 0), sides.get({column, row + 1}, 0),
                      sides.get({column + 1, row + 1}, 0)});
  }
  return sides;
}

// An automatic base prefers a clearing: one more cell of margin is worth six cells of distance.
std::optional<Cell> place_base(const Terrain& terrain, std::span<const Cell> region, Vec2 wanted,
                               bool is_named) {
  const int side = spec(BuildingKind::base).size;
  const Grid<int> squares = open_squares(terrain);
  const auto margin = [&](Cell corner) {
    int cells = -1;
    while (cells < 8 && squares.get({corner.column - cells - 1, corner.row - cells - 1}, 0) >=
                            side + 2 * (cells + 1)) {
      ++cells;
    }
    return cells;
  };
  const int least_margin = is_named ? 0 : 2;
  const Cell best = min_by(region, [&](Cell corner) {
    const int room = margin(corner);
    if (room < least_margin) return std::numeric_limits<double>::infinity();
    const Vec2 middle = {corner.column + side / 2.0, corner.row + side / 2.0};
    return distance(middle, wanted) - (is_named ? 0 : 6 * room);
  });
  return margin(best) >= least_margin ? std::optional(best) : std::nullopt;
}

// Picks lairs far from the base, and as far as possible from each other.
std::vector<Cell> spread_lairs(const DistanceMap& base_distances) {
  const int furthest =
      std::min(base_distances.steps(base_distances.cells().back()), best_lair_steps);
  const int nearest = std::max(furthest * 7 / 10, min_lair_steps);
  std::vector<Cell> ring, lairs;
  for (const Cell cell : base_distances.cells()) {
    if (base_distances.steps(cell) >= nearest && base_distances.steps(cell) <= furthest)
      ring.push_back(cell);
  }
  const auto gap = [&](Cell cell) {
    double least = std::numeric_limits<double>::infinity();
    for (const Cell lair : lairs)
      least = std::min(least, distance(center_of(cell), center_of(lair)));
    return least;
  };
  if (!ring.empty()) lairs.push_back(ring.back());
  while (!ring.empty() && lairs.size() < chosen_lairs) {
    const Cell next = min_by(ring, [&](Cell cell) { return -gap(cell); });
    if (gap(next) < 16) break;
    lairs.push_back(next);
  }
  return lairs;
}

// The valid cell nearest to a named lair, which may be on a wall or on the map's edge.
std::optional<Cell> lair_near(const DistanceMap& base_distances, Vec2 wanted) {
  for (const Cell cell : cells_near(cell_of(wanted), 100, 4, [](Cell) { return true; })) {
    if (base_distances.steps(cell) >= min_lair_steps) return cell;
  }
  return std::nullopt;
}

}  // namespace

SiteReport choose_sites(Terrain& terrain, const NamedSites& named) {
  SiteReport report;
  const std::vector<Cell> region = region_to_play(terrain, named);
  if (region.empty()) return report;
  Vec2 sum;
  for (const Cell cell : region) sum += center_of(cell);
  const bool is_named = !named.bases.empty();
  const Vec2 wanted = is_named ? named.bases.front() : sum / static_cast<double>(region.size());
  report.middle =
      center_of(min_by(region, [&](Cell cell) { return distance(center_of(cell), wanted); }));
  if (region.size() < min_open_cells) return report;

  const std::optional<Cell> base = place_base(terrain, region, wanted, is_named);
  if (!base) return report;
  terrain.base = *base;
  const DistanceMap base_distances(terrain, *base);
  for (const Vec2 place : named.lairs) {
    const std::optional<Cell> lair = lair_near(base_distances, place);
    if (lair && terrain.lairs.size() < max_lairs) terrain.lairs.push_back(*lair);
  }
  if (terrain.lairs.size() < named.lairs.size()) {
    report.warnings.emplace_back(
        "some spawn points are left out: each needs a way to the base of at least 24 cells, and "
        "there may be 16");
  }
  if (terrain.lairs.empty()) terrain.lairs = spread_lairs(base_distances);
  for (const Vec2 place : named.barrels) {
    if (terrain.is_open(cell_of(place)) && terrain.barrels.size() < max_map_barrels) {
      terrain.barrels.push_back(cell_of(place));
    }
  }
  report.playable = !terrain.lairs.empty();
  return report;
}

}  // namespace zombeesh
