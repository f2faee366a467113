#include "navigation/nav_floor.hpp"

#include <algorithm>

#include "math/box.hpp"

namespace surefoot::detail::nav {
namespace {

constexpr int bucket_cells = nav_tile_cells / Base::buckets_per_side;

// The column or row of the bucket that holds a coordinate, counted from the origin.
std::int32_t bucket_at(const Base& base, double coordinate) {
  constexpr double limit = (max_nav_tile_index + 2.0) * Base::buckets_per_side;
  return static_cast<std::int32_t>(
      std::floor(clamp(coordinate / (base.cell * bucket_cells), -limit, limit)));
}

std::int32_t tile_of_bucket(std::int32_t bucket) {
  static_assert(Base::buckets_per_side == 8);
  return bucket >> 3;
}

// Buckets, both ends included.
struct BucketRange {
  std::int32_t x0, z0, x1, z1;
};

// Those of one tile that `box` reaches into, or else the nearest.
BucketRange buckets_in(const Base& base, const NavTile& tile, const Box3& box) {
  const auto within = [&](double coordinate, std::int32_t tile_index) {
    return std::clamp(bucket_at(base, coordinate) - tile_index * Base::buckets_per_side, 0,
                      Base::buckets_per_side - 1);
  };
  return {within(box.min.x, tile.x), within(box.min.z, tile.z), within(box.max.x, tile.x),
          within(box.max.z, tile.z)};
}

bool visit_tile(const Base& base, std::size_t tile, const Box3& region,
                FunctionRef<bool(Index)> visit) {
  const BucketRange range = buckets_in(base, base.tiles[tile], region);
  for (std::int32_t z = range.z0; z <= range.z1; ++z) {
    for (std::int32_t x = range.x0; x <= range.x1; ++x) {
      const std::size_t bucket = (tile * Base::buckets_per_side + z) * Base::buckets_per_side + x;
      for (Index i = base.bucket_starts[bucket]; i < base.bucket_starts[bucket + 1]; ++i) {
        const BucketEntry& entry = base.bucket_entries[i];
        // Of the buckets that list a polygon, the first in range visits it.
        const bool is_first = x == std::max<std::int32_t>(entry.first_x, range.x0) &&
                              z == std::max<std::int32_t>(entry.first_z, range.z0);
        if (is_first && intersects(base.sources[entry.polygon].bounds, region) &&
            !visit(entry.polygon)) {
          return false;
        }
      }
    }
  }
  return true;
}

Vec2 clamp_within(std::span<const Edge> edges, Vec2 point) {
  Vec2 nearest = point, a = flat(edges.back().start);
  double least = infinity;
  for (const Edge& edge : edges) {
    const Vec2 b = flat(edge.start);
    if (side(a, b, point) < 0) {
      const Vec2 on_edge = nearest_on_segment(a, b, point);
      if (const double gap = norm_squared(on_edge - point); gap < least) {
        least = gap;
        nearest = on_edge;
      }
    }
    a = b;
  }
  return nearest;
}

// The SplitMix64 generator, from 0 up to 1.
double next_random(std::uint64_t& state) {
  std::uint64_t bits = state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return static_cast<double>((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

}  // namespace

std::size_t first_tile_from(const Base& base, std::int32_t x, std::int32_t z) {
  const auto is_before = [=](const NavTile& tile) { return tile.z != z ? tile.z < z : tile.x < x; };
  return std::partition_point(base.tiles.begin(), base.tiles.end(), is_before) - base.tiles.begin();
}

void visit_origins(const Base& base, const Box3& region, FunctionRef<bool(Index)> visit) {
  const Box3 padded = inflated(region, base.epsilon());
  const auto tile_at = [&](double coordinate) {
    return tile_of_bucket(bucket_at(base, coordinate));
  };
  const std::int32_t x0 = tile_at(padded.min.x), x1 = tile_at(padded.max.x);
  const std::int32_t z1 = tile_at(padded.max.z);
  std::size_t i = first_tile_from(base, x0, tile_at(padded.min.z));
  while (i < base.tiles.size() && base.tiles[i].z <= z1) {
    const NavTile& tile = base.tiles[i];
    if (tile.x < x0 || tile.x > x1) {
      i = first_tile_from(base, x0, tile.x < x0 ? tile.z : tile.z + 1);
    } else if (!visit_tile(base, i++, padded, visit)) {
      return;
    }
  }
}

double height_at(const Base& base, Index origin, Vec2 point) {
  const Base::Source& source = base.sources[origin];
  if (source.bounds.min.y == source.bounds.max.y) return source.bounds.min.y;
  const NavTile& tile = base.tiles[source.tile];
  const NavPolygon& polygon = tile.polygons[source.number];
  const Vec2 local = point / base.cell - Vec2{1.0 * tile.x, 1.0 * tile.z} * nav_tile_cells;
  const bool is_fan = polygon.triangle_count == 0;
  const Index count = is_fan ? polygon.corner_count - 2 : polygon.triangle_count;
  // Rounding may leave a point outside all triangles, so take the one that it is least outside.
  double best_weight = -infinity, height = tile.vertices[polygon.corners[0]].y;
  for (Index i = 0; i < count && best_weight < -1e-4; ++i) {
    const TriangleIndices corners =
        is_fan ? TriangleIndices{polygon.corners[0], polygon.corners[i + 1], polygon.corners[i + 2]}
               : tile.triangles[source.first_triangle + i];
    const NavVertex &a = tile.vertices[corners[0]], &b = tile.vertices[corners[1]],
                    &c = tile.vertices[corners[2]];
    const Vec2 to_a = Vec2{a.x, a.z} - local, to_b = Vec2{b.x, b.z} - local,
               to_c = Vec2{c.x, c.z} - local;
    const Vec3 areas = {cross(to_b, to_c), cross(to_c, to_a), cross(to_a, to_b)};
    const double whole = areas.x + areas.y + areas.z;
    if (abs(whole) < 1e-6) continue;
    const Vec3 weights = areas * (1 / whole);
    if (smallest(weights) <= best_weight) continue;
    best_weight = smallest(weights);
    height = dot(weights, Vec3{a.y, b.y, c.y});
  }
  return clamp(tile.base + height, source.bounds.min.y, source.bounds.max.y);
}

double area_of(std::span<const Edge> edges) {
  double twice = 0;
  for (std::size_t i = 2; i < edges.size(); ++i) {
    twice += side(flat(edges[0].start), flat(edges[i - 1].start), flat(edges[i].start));
  }
  return max(twice / 2, 0);
}

Place clamp_to(const Floor& floor, Index polygon, Vec2 point) {
  const Vec2 inside = clamp_within(floor.edges_of(polygon), point);
  return {at_height(inside, height_at(floor.base, floor.polygons[polygon].origin, inside)),
          polygon};
}

Place nearest_place(const Floor& floor, Vec3 point, double max_distance) {
  if (floor.polygons.empty()) return {};
  const CharacterDef3& def = floor.base.settings.character;
  const double underfoot = min(max(def.step, def.radius), def.height / 2);
  Place best;
  double least = min(max_distance, 8 * max_coordinate);
  bool stands = false;
  const auto consider = [&](Index origin) {
    if (gap_between(floor.base.sources[origin].bounds, {point, point}) > max(least, underfoot)) {
      return true;
    }
    for (Index i = origin; i != none && !stands; i = floor.polygons[i].next_piece) {
      if (!floor.polygons[i].is_open()) continue;
      const Place place = clamp_to(floor, i, flat(point));
      const double gap = norm(place.point - point);
      stands = flat(place.point) == flat(point) && gap <= min(underfoot, max_distance);
      if (!stands && (gap > least || (gap == least && best.polygon < i))) continue;
      least = gap;
      best = place;
    }
    return !stands;
  };
  const Vec3 upright = {0, underfoot, 0};
  visit_origins(floor.base, {point - upright, point + upright}, consider);
  for (double reach = 2 * def.radius; !stands; reach *= 4) {
    visit_origins(floor.base, inflated(Box3{point, point}, min(reach, least)), consider);
    if (reach >= least) break;
  }
  return best;
}

bool is_at(const NavSettings& settings, const Place& place, Vec3 point) {
  const Vec3 gap = point - place.point;
  return place && norm(flat(gap)) <= 2 * settings.character.radius &&
         abs(gap.y) <= settings.character.height;
}

Trace trace(const Floor& floor, Index polygon, Vec2 from, Vec2 to) {
  const double epsilon = floor.base.epsilon();
  const double tie = epsilon * (abs(to.x - from.x) + abs(to.y - from.y));
  Trace result = {polygon, false, {}, {}};
  // A straight line enters no polygon twice.
  for (std::size_t left = floor.polygons.size(); left > 0; --left) {
    const std::span<const Edge> edges = floor.edges_of(result.polygon);
    const Edge *edge = &edges.back(), *exit = nullptr;
    double least_miss = infinity;
    for (const Edge& next : edges) {
      const Vec2 a = flat(edge->start), b = flat(next.start);
      if (side(a, b, to) < -epsilon * (abs(b.x - a.x) + abs(b.y - a.y))) {
        // The line leaves between this edge's ends. Through a corner, it takes the portal.
        const double miss = max(max(side(from, to, a), -side(from, to, b)), 0) +
                            (edge->neighbour == none ? tie : 0);
        if (miss < least_miss) {
          least_miss = miss;
          exit = edge;
          result.wall_start = a;
          result.wall_end = b;
        }
      }
      edge = &next;
    }
    if (exit == nullptr) return result;
    if (exit->neighbour == none) break;
    result.polygon = exit->neighbour;
  }
  result.blocked = true;
  return result;
}

Place random_place(const Floor& floor, std::span<const double> areas, std::uint64_t seed) {
  if (areas.empty()) return {};
  const auto chosen =
      std::upper_bound(areas.begin(), areas.end(), next_random(seed) * areas.back());
  if (chosen == areas.end()) return {};
  const auto polygon = static_cast<Index>(chosen - areas.begin());
  const std::span<const Edge> edges = floor.edges_of(polygon);
  const Vec2 corner = flat(edges[0].start);
  double area_left = next_random(seed) * 2 * area_of(edges);
  std::size_t i = 2;
  for (; i + 1 < edges.size(); ++i) {
    area_left -= side(corner, flat(edges[i - 1].start), flat(edges[i].start));
    if (area_left < 0) break;
  }
  const Vec2 a = flat(edges[i - 1].start), b = flat(edges[i].start);
  const Vec2 on_far_side = a + (b - a) * next_random(seed);
  return clamp_to(floor, polygon, corner + (on_far_side - corner) * sqrt(next_random(seed)));
}

}  // namespace surefoot::detail::nav
