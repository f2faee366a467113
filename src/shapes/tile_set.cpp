#include "shapes/tile_set.hpp"

#include "geometry/faces.hpp"
#include "shapes/composite.hpp"

namespace surefoot::detail {
namespace {

// A round piece's outline has this many chords, which are within 0.5% of a circle's radius.
constexpr int chord_count = 32;

// Takes corners that run either way round.
TileArea area_within(std::span<const Vec2> corners, std::uint32_t part, bool part_per_edge) {
  TileArea area;
  double twice_area = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 a = corners[i];
    const Vec2 b = corners[(i + 1) % corners.size()];
    if (a == b) continue;
    twice_area += dot(perpendicular(a - corners[0]), b - a);
    area.edges.push_back({a, b, unit_or(perpendicular(b - a), {}), part_per_edge ? part++ : part});
    area.bounds = merged(area.bounds, a);
  }
  if (twice_area > 0) {
    for (TileEdge& edge : area.edges) edge.normal = Vec2{} - edge.normal;
  }
  return area;
}

Array<Vec2> corners_of(const Convex<2>& convex) {
  Array<Vec2> corners;
  if (convex.core == Core::box) {
    const auto [low, high] = convex.local_box();
    corners = {low, {high.x, low.y}, high, {low.x, high.y}};
  } else if (convex.core == Core::hull) {
    corners = convex.hull->vertices;
  } else {
    for (int i = 0; i < chord_count; ++i) {
      const SineCosine turn = sine_cosine(360.0 * i / chord_count);
      corners.push_back(support(convex, Vec2{turn.cos, turn.sin}));
    }
    return corners;
  }
  for (Vec2& corner : corners) corner = convex.frame.to_world(corner);
  return corners;
}

void add_edges(TileShape& tile_shape, const Piece<2>& piece) {
  const Convex<2>& convex = piece.convex;
  if (thickness(convex) > 0) {
    TileArea area = area_within(corners_of(convex), piece.label.part, false);
    area.round = convex.core != Core::box && convex.core != Core::hull;
    // A piece may be too small for its corners to differ.
    if (!area.edges.empty()) tile_shape.areas.push_back(std::move(area));
    return;
  }
  const Vec2 a = convex.frame.to_world(convex.points[0]);
  const Vec2 b = convex.frame.to_world(convex.points[1]);
  const Vec2 normal = unit_or(perpendicular(b - a), {});
  for (const Vec2 side : {normal, Vec2{} - normal}) {
    if (a != b && dot(side, piece.front) >= 0) {
      tile_shape.lone_edges.push_back({a, b, side, piece.label.part});
    }
  }
}

// `shape` is not a compound. Its pieces are numbered in the order of its own edges.
void add_part(TileSet& tile_set, TileShape& tile_shape, const Shape2& shape, const Pose2& pose) {
  Array<std::optional<Piece<2>>> in_order;
  visit_pieces<2>(shape, pose, bounds(shape, pose), [&](const Piece<2>& piece) {
    if (piece.label.primitive >= in_order.size()) in_order.resize(piece.label.primitive + 1);
    in_order[piece.label.primitive] = piece;
    return true;
  });
  const bool concave = !shape.is_convex() && composite_of(shape)->has_inside();
  const auto first = static_cast<std::uint32_t>(tile_shape.pieces.size());
  Array<Vec2> corners;
  for (std::optional<Piece<2>>& piece : in_order) {
    if (!piece) continue;
    piece->label = {static_cast<std::uint32_t>(tile_shape.pieces.size())};
    tile_shape.pieces.push_back(*piece);
    tile_shape.bounds = merged(tile_shape.bounds, bounds(piece->convex));
    const bool flat_sided = piece->convex.core == Core::box || piece->convex.core == Core::hull;
    tile_shape.has_faces.push_back(concave || (flat_sided && thickness(piece->convex) > 0) ? 1 : 0);
    concave ? corners.push_back(piece->convex.points[0]) : add_edges(tile_shape, *piece);
  }
  if (concave) tile_shape.areas.push_back(area_within(corners, first, true));
  tile_set.has_concave = tile_set.has_concave || concave;
}

TileShape tile_shape_of(TileSet& tile_set, const Shape2& shape) {
  TileShape tile_shape;
  tile_shape.shape = shape;
  const Composite<2>* composite = composite_of(shape);
  if (composite == nullptr || composite->parts().empty()) {
    add_part(tile_set, tile_shape, shape, {});
    return tile_shape;
  }
  for (const Shape2& part : composite->parts()) {
    add_part(tile_set, tile_shape, part, ShapeAccess::data(shape).pose);
  }
  return tile_shape;
}

// Whether it is one area whose outline runs along the four sides of the cell.
bool fills(const TileShape& tile_shape, const Box2& cell) {
  if (tile_shape.areas.size() != 1 || tile_shape.pieces.size() != 1) return false;
  const double slack = touching_tolerance(cell, cell);
  const auto is_cell = [&](const Box2& box) {
    return largest(max(abs(box.min - cell.min), abs(box.max - cell.max))) <= slack;
  };
  for (const TileEdge& edge : tile_shape.areas[0].edges) {
    if (smallest(abs(edge.b - edge.a)) > slack) return false;
  }
  return is_cell(tile_shape.bounds);
}

Shape2 builtin_shape(Tile tile, Vec2 size) {
  if (tile == tile::solid) return Box2{{}, size};
  if (tile == tile::one_way) {
    const Vec2 ends[] = {{size.x, 0}, {}};
    return *make_chain({.points = ends, .one_sided = true});
  }
  const Vec2 corners[] = {{0, size.y}, size, {tile == tile::slope_up ? size.x : 0, 0}};
  return *make_hull(corners);
}

}  // namespace

Result<TileSet> make_tile_set(Vec2 cell_size, std::span<const Shape2> custom, Vec2 scale) {
  TileSet tile_set;
  tile_set.by_tile.resize(tile::first_custom + custom.size());
  const Placement<2> scaling({}, scale);
  const Box2 cell = scaling.to_world(Box2{{}, cell_size});
  for (std::size_t number = tile::solid; number < tile_set.by_tile.size(); ++number) {
    const bool builtin = number < tile::first_custom;
    if (builtin && number > tile::slope_down) continue;
    const std::size_t index = builtin ? Error::no_index : number - tile::first_custom;
    Shape2 shape = builtin ? builtin_shape(static_cast<Tile>(number), cell_size) : custom[index];
    if (scaling.scaled) shape = shape.scaled(scale);
    if (shape.error()) return at_index(shape.error(), index);
    TileShape& tile_shape = tile_set.by_tile[number] = tile_shape_of(tile_set, shape);
    if (tile_shape.pieces.size() > max_tile_pieces) {
      return at_index({ErrorCode::too_large, "a tile may have at most 10,000 parts and edges"},
                      index);
    }
    tile_shape.full = fills(tile_shape, cell);
    if (builtin) continue;
    if (tile_shape.full) {
      tile_shape = tile_set.by_tile[tile::solid];
    } else {
      const Box2 own = custom[index].bounds();
      tile_set.overhang = {min(tile_set.overhang.min, own.min),
                           max(tile_set.overhang.max, own.max - cell_size)};
    }
  }
  return tile_set;
}

}  // namespace surefoot::detail
