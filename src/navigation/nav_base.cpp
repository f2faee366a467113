// Checks tiles, and joins their polygons to each other and across the tiles' borders.
#include <algorithm>
#include <tuple>

#include "base/errors.hpp"
#include "base/sort.hpp"
#include "math/box.hpp"
#include "navigation/nav_floor.hpp"

namespace surefoot::detail::nav {
namespace {

// The most elements of one kind in a whole mesh, which keeps every index within 32 bits.
constexpr std::size_t max_mesh_elements = 1U << 24;

Vec2 cell_of(const NavVertex& vertex) { return {vertex.x, vertex.z}; }

Vec3 world_point(const Base& base, const NavTile& tile, Vec2 cells, double y) {
  return at_height((cells + Vec2{1.0 * tile.x, 1.0 * tile.z} * nav_tile_cells) * base.cell, y);
}

Vec3 world_point(const Base& base, const NavTile& tile, Index vertex) {
  return world_point(base, tile, cell_of(tile.vertices[vertex]),
                     tile.base + tile.vertices[vertex].y);
}

// Corners are whole numbers, so these tests are exact.
Error check_polygon(const NavTile& tile, const NavPolygon& polygon) {
  const Index count = polygon.corner_count;
  if (count < 3 || count > NavPolygon::max_corners) return invalid("a polygon has 3 to 8 corners");
  Vec2 corners[NavPolygon::max_corners];
  for (Index i = 0; i < count; ++i) {
    if (polygon.corners[i] >= tile.vertices.size()) return invalid("a corner is not a vertex");
    corners[i] = cell_of(tile.vertices[polygon.corners[i]]);
    if (corners[i] != Vec2{std::floor(corners[i].x), std::floor(corners[i].y)}) {
      return invalid("a polygon's corners must be at whole cells");
    }
  }
  double area = 0;
  bool is_convex = true;
  for (Index i = 0; i < count; ++i) {
    const Vec2 a = corners[i], b = corners[(i + 1) % count];
    area += cross(a, b);
    for (Index j = 0; j < count; ++j) {
      is_convex = is_convex && side(a, b, corners[j]) >= 0 && (j == i || corners[j] != a);
    }
  }
  return is_convex && area > 0 ? Error{}
                               : invalid("a polygon must be convex, and turn from X to Z");
}

Error check_tile(const NavTile& tile, double cell) {
  const auto is_near = [&](std::int32_t index) {
    return abs(index) <= max_nav_tile_index && in_range((abs(index) + 1) * nav_tile_cells * cell);
  };
  if (!is_near(tile.x) || !is_near(tile.z) || !in_range(tile.base)) {
    return invalid("a tile is too far from the origin");
  }
  if (std::max({tile.vertices.size(), tile.polygons.size(), tile.links.size(),
                tile.triangles.size() / 4}) > max_nav_tile_elements) {
    return {ErrorCode::too_large, "a tile has too many vertices, polygons, triangles or links"};
  }
  for (const NavVertex& v : tile.vertices) {
    if (!(v.x >= 0 && v.x <= nav_tile_cells && v.z >= 0 && v.z <= nav_tile_cells &&
          in_range(tile.base + v.y))) {
      return invalid("a vertex is outside its tile");
    }
  }
  std::uint64_t triangles = 0;
  for (const NavPolygon& polygon : tile.polygons) {
    if (const Error error = check_polygon(tile, polygon)) return error;
    triangles += polygon.triangle_count;
  }
  if (triangles != tile.triangles.size()) return invalid("the polygons' triangles do not add up");
  for (const TriangleIndices& corners : tile.triangles) {
    if (std::max({corners[0], corners[1], corners[2]}) >= tile.vertices.size()) {
      return invalid("a triangle's corner is not a vertex");
    }
  }
  for (const NavLink& link : tile.links) {
    if (const Error error = check_link(link)) return error;
  }
  return {};
}

void add_copy(Base& base, const NavTile& tile) {
  if (tile.polygons.empty() && tile.links.empty()) return;
  const auto data = share<TileData>();
  data->vertices.assign(tile.vertices.begin(), tile.vertices.end());
  data->polygons.assign(tile.polygons.begin(), tile.polygons.end());
  data->triangles.assign(tile.triangles.begin(), tile.triangles.end());
  data->links.assign(tile.links.begin(), tile.links.end());
  base.tiles.push_back(
      {tile.x, tile.z, tile.base, data->vertices, data->polygons, data->triangles, data->links});
  base.tile_data.push_back(data);
}

Error merge_tiles(Base& base, const Base* old, std::span<const NavTile> tiles) {
  const auto place = [](const NavTile& tile) { return std::pair(tile.z, tile.x); };
  Array<Index> order;
  for (Index i = 0; i < tiles.size(); ++i) {
    if (const Error error = check_tile(tiles[i], base.cell)) return at_index(error, i);
    order.push_back(i);
  }
  sort_items(order.begin(), order.end(), [&](Index a, Index b) {
    return std::pair(place(tiles[a]), a) < std::pair(place(tiles[b]), b);
  });
  const std::size_t old_count = old != nullptr ? old->tiles.size() : 0;
  std::size_t next_old = 0;
  for (std::size_t i = 0; i <= order.size(); ++i) {
    const auto end = i < order.size() ? place(tiles[order[i]]) : std::pair(INT32_MAX, INT32_MAX);
    for (; next_old < old_count && place(old->tiles[next_old]) <= end; ++next_old) {
      if (place(old->tiles[next_old]) == end) continue;
      base.tiles.push_back(old->tiles[next_old]);
      base.tile_data.push_back(old->tile_data[next_old]);
    }
    if (i == order.size()) break;
    if (i > 0 && place(tiles[order[i - 1]]) == end) {
      return at_index(invalid("two tiles have the same column and row"), order[i]);
    }
    add_copy(base, tiles[order[i]]);
  }
  std::size_t elements = 0;
  for (const NavTile& tile : base.tiles) {
    elements += tile.polygons.size() + tile.links.size();
    if (elements > max_mesh_elements || base.tiles.size() > max_nav_tiles) {
      return {ErrorCode::too_large, "a navigation mesh has too many tiles, polygons or links"};
    }
  }
  return {};
}

void add_sources(Base& base, Index tile_index) {
  const NavTile& tile = base.tiles[tile_index];
  Index first_triangle = 0;
  for (Index number = 0; number < tile.polygons.size(); ++number) {
    const NavPolygon& polygon = tile.polygons[number];
    Box3 bounds = empty_box<3>();
    for (Index i = 0; i < polygon.corner_count; ++i) {
      bounds = merged(bounds, world_point(base, tile, polygon.corners[i]));
    }
    for (const TriangleIndices& corners :
         tile.triangles.subspan(first_triangle, polygon.triangle_count)) {
      for (const Index vertex : corners) bounds = merged(bounds, world_point(base, tile, vertex));
    }
    base.sources.push_back({bounds, tile_index, number, first_triangle});
    first_triangle += polygon.triangle_count;
  }
}

void add_buckets(Base& base, const NavTile& tile, Index first_polygon) {
  constexpr int last = Base::buckets_per_side - 1;
  constexpr double bucket_cells = 1.0 * nav_tile_cells / Base::buckets_per_side;
  Array<Box2> ranges;
  for (const NavPolygon& polygon : tile.polygons) {
    Box2 range = empty_box<2>();
    for (Index i = 0; i < polygon.corner_count; ++i) {
      const Vec2 at = cell_of(tile.vertices[polygon.corners[i]]) / bucket_cells;
      range = merged(range, Vec2{min(std::floor(at.x), last), min(std::floor(at.y), last)});
    }
    ranges.push_back(range);
  }
  for (int z = 0; z <= last; ++z) {
    for (int x = 0; x <= last; ++x) {
      const Vec2 bucket = {1.0 * x, 1.0 * z};
      for (Index i = 0; i < ranges.size(); ++i) {
        if (!intersects(ranges[i], {bucket, bucket})) continue;
        base.bucket_entries.push_back({first_polygon + i,
                                       static_cast<std::uint8_t>(ranges[i].min.x),
                                       static_cast<std::uint8_t>(ranges[i].min.y)});
      }
      base.bucket_starts.push_back(static_cast<Index>(base.bucket_entries.size()));
    }
  }
}

// Gives the polygons of one tile their edges and neighbours.
class TileJoiner {
 public:
  TileJoiner(Base& base, const NavTile& tile)
      : base_(base), tile_(tile), first_(static_cast<Index>(base.polygons.size())) {
    for (Index number = 0; number < tile.polygons.size(); ++number) {
      const NavPolygon& polygon = tile.polygons[number];
      for (Index i = 0; i < polygon.corner_count; ++i) {
        sides_.push_back({polygon.corners[i], corner_after(polygon, i), first_ + number});
      }
    }
    sort_items(sides_.begin(), sides_.end());
  }

  void add_polygons() {
    for (const NavPolygon& polygon : tile_.polygons) {
      const auto index = static_cast<Index>(base_.polygons.size());
      const auto first_edge = static_cast<Index>(base_.edges.size());
      for (Index i = 0; i < polygon.corner_count; ++i) {
        const Index a = polygon.corners[i], b = corner_after(polygon, i);
        base_.edges.push_back({world_point(base_, tile_, a), owner_of(b, a)});
        join_across_border(index, cell_of(tile_.vertices[a]), cell_of(tile_.vertices[b]));
      }
      base_.polygons.push_back({.first_edge = first_edge,
                                .edge_count = static_cast<Index>(base_.edges.size()) - first_edge,
                                .origin = index});
    }
  }

 private:
  // A stretch of an edge on the border, in cells from the edge's start.
  struct Stretch {
    double from, to;
    Index neighbour;
  };

  static Index corner_after(const NavPolygon& polygon, Index i) {
    return polygon.corners[(i + 1) % polygon.corner_count];
  }

  Index owner_of(Index a, Index b) const {
    const auto found = std::lower_bound(sides_.begin(), sides_.end(), TriangleIndices{a, b, 0});
    return found != sides_.end() && (*found)[0] == a && (*found)[1] == b ? (*found)[2] : none;
  }

  // If the last edge lies on the tile's border, splits it among the polygons beyond.
  void join_across_border(Index polygon, Vec2 a, Vec2 b) {
    const auto is_border = [](double p, double q) {
      return p == q && (p == 0 || p == nav_tile_cells);
    };
    if (!is_border(a.x, b.x) && !is_border(a.y, b.y)) return;
    const double size = norm(b - a);
    const Vec2 along = (b - a) / size;
    const auto point_at = [&](double cells) {
      const Vec2 point = flat(world_point(base_, tile_, a + along * cells, 0));
      return at_height(point, height_at(base_, polygon, point));
    };
    stretches_.clear();
    const Vec3 reach = {0, max_coordinate, 0};
    visit_origins(base_, merged(Box3{point_at(0) - reach, point_at(0) + reach}, point_at(size)),
                  [&](Index other) {
                    add_stretches(polygon, other, a, along, size);
                    return true;
                  });
    sort_items(stretches_.begin(), stretches_.end(), [](const Stretch& p, const Stretch& q) {
      return std::tie(p.from, p.to, p.neighbour) < std::tie(q.from, q.to, q.neighbour);
    });
    double done = 0;
    for (const Stretch& stretch : stretches_) {
      if (stretch.from < done) continue;
      if (stretch.from > done) base_.edges.push_back({point_at(stretch.from)});
      base_.edges.back().neighbour = stretch.neighbour;
      done = stretch.to;
      if (done < size) base_.edges.push_back({point_at(done)});
    }
  }

  void add_stretches(Index polygon, Index other, Vec2 start, Vec2 along, double size) {
    const NavTile& tile = base_.tiles[base_.sources[other].tile];
    if (&tile == &tile_) return;
    const NavPolygon& beyond = tile.polygons[base_.sources[other].number];
    const Vec2 shift = Vec2{1.0 * (tile.x - tile_.x), 1.0 * (tile.z - tile_.z)} * nav_tile_cells;
    for (Index i = 0; i < beyond.corner_count; ++i) {
      const Vec2 p = cell_of(tile.vertices[beyond.corners[i]]) + shift - start;
      const Vec2 q = cell_of(tile.vertices[corner_after(beyond, i)]) + shift - start;
      const double from = max(dot(q, along), 0), to = min(dot(p, along), size);
      if (cross(along, p) != 0 || cross(along, q) != 0 || from >= to) continue;
      const Vec2 middle = flat(world_point(base_, tile_, start + along * ((from + to) / 2), 0));
      const double rise = height_at(base_, polygon, middle) - height_at(base_, other, middle);
      if (abs(rise) <= base_.settings.character.height / 2) stretches_.push_back({from, to, other});
    }
  }

  Base& base_;
  const NavTile& tile_;
  Index first_;
  Array<TriangleIndices> sides_;  // Two vertices, and the polygon that goes from one to the other.
  Array<Stretch> stretches_;
};

void add_links(Base& base) {
  const Floor floor = {base, base.polygons, base.edges};
  const double reach = base.settings.character.radius;
  for (const NavTile& tile : base.tiles) {
    for (const NavLink& link : tile.links) {
      const Place from = nearest_place(floor, link.from, reach);
      const Place to = nearest_place(floor, link.to, reach);
      if (from && to) base.links.push_back({link, from.polygon, to.polygon});
    }
  }
}

void keep_settings(Base& base, const NavSettings& settings) {
  const CharacterDef3& def = settings.character;
  base.materials.assign(settings.materials.begin(), settings.materials.end());
  base.settings = settings;
  base.settings.materials = base.materials;
  base.settings.character = walking_settings(def);
  base.settings.character.mask = def.mask;
  base.cell = def.radius / nav_cells_per_radius;
}

}  // namespace

Error check_link(const NavLink& link) {
  if (!in_range(link.from) || !in_range(link.to)) {
    return invalid("a link's ends must be finite and within 1e12");
  }
  if (link.kind > NavLinkKind::running_jump) return invalid("a link's kind is not a NavLinkKind");
  return is_size(link.cost) ? Error{} : invalid("a link's cost must be from 0 to 1e12");
}

Result<std::shared_ptr<const Base>> make_base(const NavSettings& settings, const Base* old,
                                              std::span<const NavTile> tiles) {
  if (const Error error = settings.error()) return error;
  const std::shared_ptr<Base> base = share<Base>();
  keep_settings(*base, settings);
  if (const Error error = merge_tiles(*base, old, tiles)) return error;
  base->bucket_starts.push_back(0);
  for (Index i = 0; i < base->tiles.size(); ++i) {
    add_buckets(*base, base->tiles[i], static_cast<Index>(base->sources.size()));
    add_sources(*base, i);
  }
  for (const NavTile& tile : base->tiles) TileJoiner(*base, tile).add_polygons();
  add_links(*base);
  return std::shared_ptr<const Base>(base);
}

}  // namespace surefoot::detail::nav
