#include "soak/scene_props.hpp"

#include <utility>

namespace surefoot::app::soak {
namespace {

// The gaps between a grate's bars are narrower than the narrowest character, which is 0.3 m wide.
constexpr double bar_spacing = 0.25;
constexpr double bar_radius = 0.01;

template <int D>
Vec<D> unit_along(int axis) {
  Vec<D> unit;
  unit[axis] = 1;
  return unit;
}

// The corners of a box's cross-section at `offset` along an axis, wound to face `side` (1 or -1).
template <int D>
std::vector<Vec<D>> section_of(Vec<D> half, int axis, double offset, double side) {
  const Vec<D> middle = unit_along<D>(axis) * offset;
  const Vec<D> u = unit_along<D>((axis + 1) % D) * (half[(axis + 1) % D] * side);
  if constexpr (D == 2) {
    return axis == 1 ? std::vector{middle - u, middle + u} : std::vector{middle + u, middle - u};
  } else {
    const Vec3 v = unit_along<3>((axis + 2) % 3) * half[(axis + 2) % 3];
    return {middle - u - v, middle + u - v, middle + u + v, middle - u + v};
  }
}

Shape2 surface_of(const std::vector<Vec2>& ends, bool one_sided) {
  return make_chain({.points = ends, .one_sided = one_sided}).value();
}

// Each four corners are a quad.
Shape3 surface_of(const std::vector<Vec3>& corners, bool one_sided) {
  std::vector<TriangleIndices> triangles;
  for (std::uint32_t i = 0; i < corners.size(); i += 4) {
    triangles.insert(triangles.end(), {{i, i + 1, i + 2}, {i, i + 2, i + 3}});
  }
  return make_mesh({.vertices = corners, .triangles = triangles, .one_sided = one_sided}).value();
}

Shape2 shell_of(Vec2 half) {
  const Vec2 corners[] = {half, {-half.x, half.y}, -half, {half.x, -half.y}};
  return make_chain({.points = corners, .closed = true}).value();
}

Shape3 shell_of(Vec3 half) {
  std::vector<Vec3> corners;
  for (int axis = 0; axis < 3; ++axis) {
    for (const double side : {-1.0, 1.0}) {
      for (const Vec3 p : section_of(half, axis, half[axis] * side, side)) corners.push_back(p);
    }
  }
  return surface_of(corners, false);
}

template <int D>
Piece<D> box_piece(const Box<D>& box) {
  Piece<D> piece = {box, {box.min, box.max}};
  for (int axis = 0; axis < D; ++axis) {
    piece.planes.push_back({unit_along<D>(axis), box.max});
    piece.planes.push_back({-unit_along<D>(axis), box.min});
  }
  return piece;
}

template <int D>
Prop<D> flat_prop(std::string_view name, const std::vector<Vec<D>>& rim, Vec<D> front,
                  bool one_sided) {
  const Plane<D> plane = {front, rim[0]};
  const Piece<D> piece = {make_hull(rim).value(), rim, 0, {plane, {-front, rim[0]}}, one_sided};
  return {name, surface_of(rim, one_sided), {piece}, {{plane, rim, one_sided}}};
}

template <int D>
Prop<D> compound_prop(std::string_view name, std::vector<Piece<D>> pieces) {
  std::vector<Shape<D>> parts;
  parts.reserve(pieces.size());
  for (const Piece<D>& piece : pieces) parts.push_back(piece.shape);
  return {name, make_compound(parts).value(), std::move(pieces)};
}

// Adds `count` equal tiles that lie side by side from `corner`.
void add_tiles(Prop<2>& grid, Tile kind, Vec2 corner, double count) {
  const std::vector<Vec2> top = {corner + Vec2{count, 0}, corner};
  if (kind == tile::one_way) {
    const Prop<2> run = flat_prop<2>({}, top, default_up<2>, true);
    grid.pieces.push_back(run.pieces[0]);
    grid.barriers.push_back(run.barriers[0]);
  } else if (kind == tile::solid) {
    grid.pieces.push_back(box_piece<2>({corner, corner + Vec2{count, 1}}));
    grid.barriers.push_back({{default_up<2>, corner}, top});
  } else if (kind != tile::empty) {
    const Vec2 peak = corner + Vec2{kind == tile::slope_up ? 1.0 : 0.0, 0};
    Piece<2> wedge = hull_prop<2>({}, {corner + Vec2{0, 1}, corner + Vec2{1, 1}, peak}).pieces[0];
    wedge.planes = {{normalized(Vec2{kind == tile::slope_up ? -1.0 : 1.0, -1}), peak}};
    grid.pieces.push_back(wedge);
  }
}

}  // namespace

template <int D>
Prop<D> box_prop(std::string_view name, Vec<D> half, bool hollow) {
  const Piece<D> piece = box_piece<D>({-half, half});
  int thinnest = 0;
  for (int axis = 1; axis < D; ++axis) thinnest = half[axis] < half[thinnest] ? axis : thinnest;
  const Barrier<D> middle = {{unit_along<D>(thinnest), {}}, section_of(half, thinnest, 0, 1)};
  return {name, hollow ? shell_of(half) : piece.shape, {piece}, {middle}};
}

template <int D>
Prop<D> face_prop(std::string_view name, double half_x, double half_z, bool one_sided) {
  const auto rim = section_of(extents<D>(half_x, 0, half_z), 1, 0, default_up<D>.y);
  return flat_prop(name, rim, default_up<D>, one_sided);
}

template <int D>
Prop<D> hull_prop(std::string_view name, std::vector<Vec<D>> points) {
  const Shape<D> hull = make_hull(points).value();
  const Piece<D> piece = {hull, std::move(points)};
  return {name, hull, {piece}};
}

template <int D>
Prop<D> pipe_prop(std::string_view name, Vec<D> end, double radius) {
  const Shape<D> pipe = Capsule<D>{-end, end, radius};
  const Piece<D> piece = {pipe, {-end, end}, radius};
  return {name, pipe, {piece}};
}

template <int D>
Prop<D> grate_prop(int bars, double half_z) {
  const double half_x = (bars - 1) * bar_spacing / 2;
  std::vector<Piece<D>> pieces;
  for (int i = 0; i < bars; ++i) {
    const Vec<D> a = extents<D>(i * bar_spacing - half_x, 0, -half_z);
    const Vec<D> b = extents<D>(a.x, 0, half_z);
    pieces.push_back({Capsule<D>{a, b, bar_radius}, {a, b}, bar_radius});
  }
  Prop<D> grate = compound_prop("grate", std::move(pieces));
  grate.barriers = {{{default_up<D>, {}}, section_of(extents<D>(half_x, 0, half_z), 1, 0, 1)}};
  return grate;
}

template <int D>
Prop<D> cross_prop(Vec<D> half) {
  Vec<D> other = half;
  std::swap(other[0], other[D - 1]);
  return compound_prop<D>("cross", {box_piece<D>({-half, half}), box_piece<D>({-other, other})});
}

template <int D>
std::vector<Prop<D>> room_props(const Box<D>& room, double thickness, bool one_sided) {
  const Vec<D> half = (room.max - room.min) / 2;
  std::vector<Prop<D>> sides;
  for (int axis = 0; axis < D; ++axis) {
    for (const double side : {-1.0, 1.0}) {
      const Vec<D> inward = unit_along<D>(axis) * -side;
      // The sides extend past each other, so that no seam lies in a corner.
      Vec<D> slab = half + extents<D>(1, 1, 1);
      slab[axis] = thickness / 2;
      Prop<D> prop = thickness > 0
                         ? box_prop("room", slab)
                         : flat_prop("room", section_of(slab, axis, 0, -side), inward, one_sided);
      prop.barriers[0].rim.clear();
      prop.pose.position = room.min + half - inward * (half[axis] + thickness / 2);
      sides.push_back(std::move(prop));
    }
  }
  return sides;
}

Prop<2> tiles_prop(std::uint32_t columns, const std::vector<Tile>& tiles) {
  const auto rows = static_cast<std::uint32_t>(tiles.size() / columns);
  Prop<2> grid = {"tiles", make_tile_grid({columns, rows, tiles}).value(), {}};
  for (std::uint32_t row = 0; row < rows; ++row) {
    const Tile* line = &tiles[std::size_t{row} * columns];
    for (std::uint32_t first = 0, end = 1; first < columns; first = end++) {
      while (end < columns && line[end] == line[first] && line[first] <= tile::one_way) ++end;
      add_tiles(grid, line[first], {1.0 * first, 1.0 * row}, end - first);
    }
  }
  return grid;
}

template Prop<2> box_prop(std::string_view, Vec2, bool);
template Prop<3> box_prop(std::string_view, Vec3, bool);
template Prop<2> face_prop(std::string_view, double, double, bool);
template Prop<3> face_prop(std::string_view, double, double, bool);
template Prop<2> hull_prop(std::string_view, std::vector<Vec2>);
template Prop<3> hull_prop(std::string_view, std::vector<Vec3>);
template Prop<2> pipe_prop(std::string_view, Vec2, double);
template Prop<3> pipe_prop(std::string_view, Vec3, double);
template Prop<2> grate_prop(int, double);
template Prop<3> grate_prop(int, double);
template Prop<2> cross_prop(Vec2);
template Prop<3> cross_prop(Vec3);
template std::vector<Prop<2>> room_props(const Box2&, double, bool);
template std::vector<Prop<3>> room_props(const Box3&, double, bool);

}  // namespace surefoot::app::soak
