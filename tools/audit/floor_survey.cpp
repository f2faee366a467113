#include "audit/floor_survey.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "audit/findings.hpp"
#include "common/scanline.hpp"
#include "walking/floors.hpp"

namespace surefoot::app::audit {
namespace {

// If the floors cover more cells than this, the survey uses larger cells.
constexpr double max_survey_cells = 400'000;

Grid survey_grid(const Context& context) {
  const double side = context.grid.side;
  const double cells = walkable_area(context.level.mesh, context.def.slope) / (side * side);
  // The second bound is for long slivers, which have many rows and no area.
  const double rows = ground_distance(context.level.bounds.min, context.level.bounds.max) / side;
  const double factor = std::max(std::sqrt(cells / max_survey_cells), rows / 20'000);
  return {context.grid.origin, side * std::max(factor, 1.0)};
}

// Rasterizes a triangle: visits its points that lie over cell centres.
template <class Visit>
void rasterize(const Grid& grid, const std::array<Vec3, 3>& corners, const Visit& visit) {
  const Box3 box = io::bounding_box(corners);
  const Cell low = grid.cell_at(box.min), high = grid.cell_at(box.max);
  const Vec3 normal = area_normal(corners);
  for (std::int64_t z = low.z; z <= high.z; ++z) {
    const double row = grid.middle({0, z}).y;
    const auto [left, right] = span_on_row(corners, row, {box.max.x, box.min.x});
    for (std::int64_t x = grid.cell_at({left + grid.side / 2, 0, row}).x;; ++x) {
      const Vec3 level = at_height(grid.middle({x, z}), corners[0].y);
      if (level.x > right) break;
      visit(level - upward * (dot(level - corners[0], normal) / normal.y));
    }
  }
}

}  // namespace

double walkable_area(const LevelMesh& mesh, double slope) {
  const double min_cosine = forward(slope).z;
  double tops = 0, undersides = 0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const Vec3 normal = area_normal(corners_of(mesh, i));
    if (std::abs(normal.y) < min_cosine * length(normal)) continue;
    (normal.y > 0 ? tops : undersides) += std::abs(normal.y);
  }
  return std::max(tops, undersides);
}

FloorSurvey::FloorSurvey(const Context& context)
    : context_(context), grid_(survey_grid(context)), index_(grid_) {
  std::vector<std::pair<Vec3, Vec3>> points;
  for (std::size_t i = 0; i < context.level.mesh.triangles.size(); ++i) {
    const auto corners = corners_of(context.level.mesh, i);
    const Vec3 normal = normalized(area_normal(corners));
    if (!context.is_walkable(normal) && !context.is_walkable(-normal)) continue;
    rasterize(grid_, corners, [&](Vec3 point) { points.emplace_back(point, normal); });
  }
  for (const std::optional<Spot>& spot : context.map(
           points.size(), [&](Index i) { return spot_at(points[i].first, points[i].second); })) {
    if (!spot) continue;
    bool is_new = true;
    index_.each_in(grid_.cell_at(spot->position), [&](Index i) {
      if (std::abs(spots_[i].position.y - spot->position.y) > context.def.radius) return;
      is_new = false;
      spots_[i].doubtful &= spot->doubtful;
    });
    if (!is_new) continue;
    spots_.push_back(*spot);
    index_.add(spot->position);
  }
}

std::optional<FloorSurvey::Spot> FloorSurvey::spot_at(Vec3 on_face, Vec3 normal) const {
  const CharacterDef3& def = context_.def;
  const Vec3 feet = on_face + upward * (def.radius / std::abs(normal.y) - def.radius);
  // On stairs the capsule overlaps the next step, so also try one step higher.
  if (!context_.has_room(feet) &&
      !(context_.has_room(feet + upward * def.step) &&
        context_.is_clear(feet + upward * (def.radius / 100), feet + upward * def.height))) {
    return std::nullopt;
  }
  const Vec3 waist = feet + upward * (def.height / 2);
  if (!context_.ray(waist, upward)) {
    const bool is_ceiling = normal.y < 0 && context_.ray(on_face - upward * def.radius, -upward);
    return Spot{feet, true, is_ceiling};
  }
  return Spot{feet, false, is_inside_solid(context_.world, context_.level.mesh, waist)};
}

double FloorSurvey::cells() const {
  const auto sure =
      std::count_if(spots_.begin(), spots_.end(), [](const Spot& spot) { return !spot.doubtful; });
  return static_cast<double>(sure) * std::pow(grid_.side / context_.grid.side, 2);
}

Index FloorSurvey::neighbour_of(Index spot, Cell side) const {
  const Vec3 here = spots_[spot].position, waist = upward * (context_.def.height / 2);
  const Vec3 steepest = forward(std::min(context_.def.slope, 60.0));
  const double most = std::max(context_.def.step, grid_.side * steepest.x / steepest.z);
  Index found = no_index;
  index_.each_in(grid_.cell_at(here) + side, [&](Index i) {
    const Vec3 there = spots_[i].position;
    if (std::abs(there.y - here.y) <= most && context_.is_clear(here + waist, there + waist))
      found = i;
  });
  return found;
}

std::vector<std::vector<Index>> FloorSurvey::floors(const std::vector<Index>& some) const {
  const auto links = context_.map(some.size(), [&](Index i) {
    return std::array{neighbour_of(some[i], neighbours[0]), neighbour_of(some[i], neighbours[1])};
  });
  DisjointSets groups(some.size());
  for (Index i = 0; i < some.size(); ++i) {
    for (const Index spot : links[i]) {
      const auto other = std::lower_bound(some.begin(), some.end(), spot);
      if (other != some.end() && *other == spot) {
        groups.join(i, static_cast<Index>(other - some.begin()));
      }
    }
  }
  std::vector<std::vector<Index>> lists = groups.lists();
  for (std::vector<Index>& list : lists) {
    for (Index& member : list) member = some[member];
  }
  return lists;
}

bool FloorSurvey::is_roof(const std::vector<Index>& floor) const {
  const auto covers_floor = [&](Index top) {
    bool covers = false;
    index_.each_in(grid_.cell_at(spots_[top].position), [&](Index i) {
      covers |= !spots_[i].doubtful && spots_[i].position.y < spots_[top].position.y &&
                !std::binary_search(floor.begin(), floor.end(), i);
    });
    return covers && spots_[top].under_sky;
  };
  return 2 * std::count_if(floor.begin(), floor.end(), covers_floor) > std::ssize(floor);
}

std::vector<Vec3> FloorSurvey::inner_spots(const std::vector<Index>& floor) const {
  const auto are_inner = context_.map(floor.size(), [&](Index i) -> std::uint8_t {
    return std::all_of(neighbours.begin(), neighbours.end(), [&](Cell side) {
      return std::binary_search(floor.begin(), floor.end(), neighbour_of(floor[i], side));
    });
  });
  std::vector<Vec3> inner;
  for (std::size_t i = 0; i < floor.size(); ++i) {
    if (are_inner[i] != 0) inner.push_back(spots_[floor[i]].position);
  }
  return inner;
}

std::optional<Vec3> FloorSurvey::best_start() const {
  std::vector<Index> some;
  for (const bool doubtful : {false, true}) {
    if (!some.empty()) break;
    for (Index i = 0; i < spots_.size(); ++i) {
      if (spots_[i].doubtful == doubtful) some.push_back(i);
    }
  }
  std::vector<Index> best;
  double best_size = 0;
  for (std::vector<Index>& floor : floors(some)) {
    // A roof is as large as all the rooms under it, but is seldom meant to be walked on.
    const double size = static_cast<double>(floor.size()) * (is_roof(floor) ? 0.02 : 1);
    if (size <= best_size) continue;
    best_size = size;
    best = std::move(floor);
  }
  if (best.empty()) return std::nullopt;
  std::vector<Vec3> points = inner_spots(best);
  if (points.empty()) {
    for (const Index i : best) points.push_back(spots_[i].position);
  }
  return points[most_central(points)];
}

std::vector<Finding> FloorSurvey::unreached(const Graph& graph) const {
  const auto are_unreached = context_.map(spots_.size(), [&](Index i) -> std::uint8_t {
    const Vec3 spot = spots_[i].position;
    bool is_reached = false;
    graph.index().each_near(spot, context_.def.radius / 2, [&](Index node) {
      is_reached |= std::abs(graph[node].position.y - spot.y) < context_.def.height / 2;
    });
    return !is_reached && !spots_[i].doubtful;
  });
  std::vector<Index> missed;
  for (Index i = 0; i < spots_.size(); ++i) {
    if (are_unreached[i] != 0) missed.push_back(i);
  }
  std::vector<Finding> findings;
  for (const std::vector<Index>& floor : floors(missed)) {
    std::vector<Vec3> inner = inner_spots(floor);
    if (inner.empty()) continue;
    const double area = static_cast<double>(floor.size()) * grid_.side * grid_.side;
    const Vec3 middle = inner[most_central(inner)];
    findings.push_back({FindingKind::unreachable, middle,
                        fmt::format("a {} with an area of {} cannot be reached",
                                    is_roof(floor) ? "roof or platform" : "floor", size_text(area)),
                        std::move(inner)});
  }
  return findings;
}

}  // namespace surefoot::app::audit
