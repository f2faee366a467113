#include "baked/baked_shape.hpp"

#include "snapshot/stored_shapes.hpp"

namespace surefoot::detail {
namespace {

enum class Form : std::uint8_t { basic, hull, polygon, chain, compound, grid };

// The least that a shape takes: its form, its pose and a count.
constexpr std::size_t min_shape_size = 5 + sizeof(Pose2);

// The deepest that there can be is a part of a tile of a grid in a compound.
constexpr int max_nesting = 3;

Form form_of(const Shape2& shape) {
  const Composite<2>* composite = composite_of(shape);
  if (composite == nullptr) {
    return ShapeAccess::data(shape).kind == ShapeKind::hull ? Form::hull : Form::basic;
  }
  if (composite->as_tile_grid() != nullptr) return Form::grid;
  if (!composite->parts().empty()) return Form::compound;
  return composite->has_inside() ? Form::polygon : Form::chain;
}

template <class T>
void write_list(ByteWriter& out, std::span<const T> list) {
  out.count(list.size());
  out.put(list.data(), list.size_bytes());
}

template <class T>
Array<T> read_list(ByteReader& in) {
  Array<T> list(in.count(sizeof(T)));
  const std::span<const std::byte> bytes = in.take(list.size() * sizeof(T));
  if (!bytes.empty()) std::memcpy(list.data(), bytes.data(), bytes.size());
  return list;
}

void write_shapes(ByteWriter& out, std::span<const Shape2> shapes) {
  out.count(shapes.size());
  for (const Shape2& shape : shapes) write_baked_shape(out, shape);
}

Shape2 read_nested(ByteReader& in, int depth);

Array<Shape2> read_shapes(ByteReader& in, int depth) {
  Array<Shape2> shapes;
  for (std::uint32_t left = in.count(min_shape_size); left > 0 && in; --left) {
    shapes.push_back(read_nested(in, depth + 1));
  }
  return shapes;
}

Result<Shape2> read_chain(ByteReader& in) {
  const Array<Vec2> points = read_list<Vec2>(in);
  const Array<std::uint32_t> materials = read_list<std::uint32_t>(in);
  ChainDef chain = {.points = points, .materials = materials};
  in(chain.closed, chain.one_sided);
  return make_chain(chain);
}

Result<Shape2> read_grid(ByteReader& in, int depth) {
  TileGridDef grid;
  in(grid.columns, grid.rows, grid.cell_size, grid.origin);
  const Array<Tile> tiles = read_list<Tile>(in);
  const Array<Shape2> shapes = read_shapes(in, depth);
  // If the tiles could be left out, a few bytes could make the reader allocate a huge grid.
  if (!in.require(!tiles.empty(), "a grid has no tiles")) return in.error();
  grid.tiles = tiles;
  grid.shapes = shapes;
  return make_tile_grid(grid);
}

Result<Shape2> read_form(ByteReader& in, Form form, int depth) {
  switch (form) {
    case Form::basic:
      return as_result(read_basic_shape<2>(in, in.next<ShapeKind>()));
    case Form::hull:
      return make_hull(read_list<Vec2>(in));
    case Form::polygon:
      return make_polygon(read_list<Vec2>(in));
    case Form::chain:
      return read_chain(in);
    case Form::compound:
      return make_compound(read_shapes(in, depth));
    case Form::grid:
      return read_grid(in, depth);
  }
  return invalid("a shape is of no known kind");
}

Shape2 read_nested(ByteReader& in, int depth) {
  const auto form = in.next<Form>();
  const Pose2 pose = read_pose<2>(in);
  if (!in.require(depth <= max_nesting, "shapes are nested too deeply")) return {};
  Result<Shape2> shape = read_form(in, form, depth);
  if (!in.require(shape.error()) ||
      !in.require(form_of(*shape) == form, "a shape is not of the kind that it is said to be")) {
    return {};
  }
  if (form == Form::polygon || form == Form::chain || form == Form::grid) {
    if (const auto scale = in.next<Vec2>(); scale != Vec2{1, 1}) *shape = shape->scaled(scale);
    if (!in.require(shape->error())) return {};
  }
  ShapeData<2> data = ShapeAccess::data(*shape);
  data.pose = pose;
  return ShapeAccess::shape(data);
}

}  // namespace

void write_baked_shape(ByteWriter& out, const Shape2& shape) {
  const ShapeData<2>& data = ShapeAccess::data(shape);
  const Form form = form_of(shape);
  out(form, data.pose);
  if (form == Form::basic) {
    out(data.kind);
    return write_basic_shape(out, data);
  }
  if (form == Form::hull) {
    return write_list<Vec2>(out, static_cast<const SharedHull<2>*>(data.shared.get())->given);
  }
  const Composite<2>& composite = *composite_of(shape);
  if (form == Form::compound) return write_shapes(out, composite.parts());
  if (form == Form::grid) {
    const TileGridDef grid = composite.as_tile_grid()->def();
    out(grid.columns, grid.rows, grid.cell_size, grid.origin);
    write_list(out, grid.tiles);
    write_shapes(out, grid.shapes);
  } else {
    const ChainDef chain = composite.as_chain();
    write_list(out, chain.points);
    if (form == Form::chain) {
      write_list(out, chain.materials);
      out(chain.closed, chain.one_sided);
    }
  }
  out(data.b);
}

Shape2 read_baked_shape(ByteReader& in) { return read_nested(in, 0); }

void write_baked_solid(ByteWriter& out, const Shape3& solid) {
  const ShapeData<3>& data = ShapeAccess::data(solid);
  out(data.kind, data.pose);
  if (data.kind != ShapeKind::hull) return write_basic_shape(out, data);
  write_list<Vec3>(out, static_cast<const SharedHull<3>*>(data.shared.get())->given);
}

Shape3 read_baked_solid(ByteReader& in) {
  const auto kind = in.next<ShapeKind>();
  const Pose3 pose = read_pose<3>(in);
  const Result<Shape3> solid = kind == ShapeKind::hull ? make_hull(read_list<Vec3>(in))
                                                       : as_result(read_basic_shape<3>(in, kind));
  if (!in.require(solid.error())) return {};
  ShapeData<3> data = ShapeAccess::data(*solid);
  data.pose = pose;
  return ShapeAccess::shape(data);
}

}  // namespace surefoot::detail
