#include "shapes/tile_grid_forms.hpp"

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

void add_outline(TileForm& form, const Piece<2>& piece) {
  const Convex<2>& convex = piece.convex;
  if (thickness(convex) > 0) {
    TileArea area = area_within(corners_of(convex), piece.label.part, false);
    area.round = convex.core != Core::box && convex.core != Core::hull;
    // A piece may be too small for its corners to differ.
    if (!area.edges.empty()) form.areas.push_back(std::move(area));
    return;
  }
  const Vec2 a = convex.frame.to_world(convex.points[0]);
  const Vec2 b = convex.frame.to_world(convex.points[1]);
  const Vec2 normal = unit_or(perpendicular(b - a), {});
  for (const Vec2 side : {normal, Vec2{} - normal}) {
    if (a != b && dot(side, piece.front) >= 0) {
      form.sheets.push_back({a, b, side, piece.label.part});
    }
  }
}

// `shape` is not a compound. Its pieces are numbered in the order of its own edges.
void add_part(TileForms& forms, TileForm& form, const Shape2& shape, const Pose2& pose) {
  Array<std::optional<Piece<2>>> in_order;
  visit_pieces<2>(shape, pose, bounds(shape, pose), [&](const Piece<2>& piece) {
    if (piece.label.primitive >= in_order.size()) in_order.resize(piece.label.primitive + 1);
    in_order[piece.label.primitive] = piece;
    return true;
  });
  const bool concave = !shape.is_convex() && composite_of(shape)->has_inside();
  const auto first = static_cast<std::uint32_t>(form.pieces.size());
  Array<Vec2> corners;
  for (std::optional<Piece<2>>& piece : in_order) {
    if (!piece) continue;
    piece->label = {static_cast<std::uint32_t>(form.pieces.size())};
    form.pieces.push_back(*piece);
    form.bounds = merged(form.bounds, bounds(piece->convex));
    const bool flat_sided = piece->convex.core == Core::box || piece->convex.core == Core::hull;
    form.has_faces.push_back(concave || (flat_sided && thickness(piece->convex) > 0) ? 1 : 0);
    concave ? corners.push_back(piece->convex.points[0]) : add_outline(form, *piece);
  }
  if (concave) form.areas.push_back(area_within(corners, first, true));
  forms.has_concave = forms.has_concave || concave;
}

TileForm form_of(TileForms& forms, const Shape2& shape) {
  TileForm form;
  form.shape = shape;
  const Composite<2>* composite = composite_of(shape);
  if (composite == nullptr || composite->parts().empty()) {
    add_part(forms, form, shape, {});
    return form;
  }
  for (const Shape2& part : composite->parts()) {
    add_part(forms, form, part, ShapeAccess::data(shape).pose);
  }
  return form;
}

// Whether it is one area whose outline runs along the four sides of the cell.
bool fills(const TileForm& form, const Box2& cell) {
  if (form.areas.size() != 1 || form.pieces.size() != 1) return false;
  const double slack = touching_tolerance(cell, cell);
  const auto is_cell = [&](const Box2& box) {
    return largest(max(abs(box.min - cell.min), abs(box.max - cell.max))) <= slack;
  };
  for (const TileEdge& edge : form.areas[0].edges) {
    if (-largest(-abs(edge.b - edge.a)) > slack) return false;
  }
  return is_cell(form.bounds);
}

Shape2 plain_shape(Tile tile, Vec2 size) {
  if (tile == tile::solid) return Box2{{}, size};
  if (tile == tile::one_way) {
    const Vec2 ends[] = {{size.x, 0}, {}};
    return *make_chain({.points = ends, .one_sided = true});
  }
  const Vec2 corners[] = {{0, size.y}, size, {tile == tile::slope_up ? size.x : 0, 0}};
  return *make_hull(corners);
}

}  // namespace

Result<TileForms> make_tile_forms(Vec2 cell_size, std::span<const Shape2> custom, Vec2 scale) {
  TileForms forms;
  forms.by_tile.resize(tile::first_custom + custom.size());
  const Placement<2> scaling({}, scale);
  const Box2 cell = scaling.to_world(Box2{{}, cell_size});
  for (std::size_t number = tile::solid; number < forms.by_tile.size(); ++number) {
    const bool plain = number < tile::first_custom;
    if (plain && number > tile::slope_down) continue;
    const std::size_t index = plain ? Error::no_index : number - tile::first_custom;
    Shape2 shape = plain ? plain_shape(static_cast<Tile>(number), cell_size) : custom[index];
    if (scaling.scaled) shape = shape.scaled(scale);
    if (shape.error()) return at_index(shape.error(), index);
    TileForm& form = forms.by_tile[number] = form_of(forms, shape);
    if (form.pieces.size() > max_tile_pieces) {
      return at_index({ErrorCode::too_large, "a tile may have at most 10,000 parts and edges"},
                      index);
    }
    form.full = fills(form, cell);
    if (plain) continue;
    if (form.full) {
      form = forms.by_tile[tile::solid];
    } else {
      const Box2 own = custom[index].bounds();
      forms.overhang = {min(forms.overhang.min, own.min),
                        max(forms.overhang.max, own.max - cell_size)};
    }
  }
  return forms;
}

}  // namespace surefoot::detail
