// The shapes that are made from several arrays, whose lengths must agree.
#include "arrays.hpp"
#include "call.hpp"
#include "methods.hpp"
#include "module.hpp"

namespace surefoot::python {
namespace {

template <class T>
List<T> list_or_none(nb::handle value, const char* name, size_t count, int axes) {
  return value.is_none() ? List<T>() : List<T>(value, name, Access::copy, count, axes);
}

template <class T>
uint32_t side_of(const List<T>& grid, int axis, const char* name) {
  if (grid.length(axis) > UINT32_MAX) raise_invalid(std::string(name) + " is too large");
  return static_cast<uint32_t>(grid.length(axis));
}

// One for each cell between a height field's samples.
template <class T>
List<T> cells_or_none(nb::handle value, const char* name, const List<double>& heights) {
  List<T> cells = list_or_none<T>(value, name, any_count, 2);
  const bool fits =
      cells.length(0) + 1 == heights.length(0) && cells.length(1) + 1 == heights.length(1);
  if (!value.is_none() && !fits) {
    raise_invalid(std::string(name) + " must have one row and one column fewer than heights");
  }
  return cells;
}

template <class Def, class Shape>
nb::object make_shape(Call& call, sft_status (*make)(const Def*, Shape**), const Def& def,
                      void (*destroy)(Shape*)) {
  Shape* shape = nullptr;
  call.release_gil();
  call.finish(make(&def, &shape));
  return wrap(shape, destroy);
}

nb::object mesh(nb::handle vertices, nb::handle triangles, nb::handle materials,
                nb::handle one_sided) {
  Call call;
  const List<sft3_vec> positions(vertices, "vertices", Access::copy);
  const auto indices = list_or_none<uint32_t>(triangles, "triangles", any_count, 0);
  if (!triangles.is_none() && indices.size() == 0) raise_invalid("triangles must not be empty");
  if (indices.length(1) != 0 && indices.size() != 3 * indices.length(0)) {
    raise_invalid("triangles must have the shape (N, 3), or be flat");
  }
  const size_t corners = triangles.is_none() ? positions.size() : indices.size();
  const auto numbers = list_or_none<uint32_t>(materials, "materials", corners / 3, 1);
  return make_shape(call, sft3_make_mesh,
                    {.positions = positions.data(),
                     .vertex_count = positions.size(),
                     .indices = indices.data(),
                     .index_count = indices.size(),
                     .materials = numbers.data(),
                     .doubles = true,
                     .one_sided = from_python(one_sided, "one_sided", false)},
                    sft3_shape_destroy);
}

nb::object height_field(nb::handle heights, nb::handle spacing, nb::handle origin, nb::handle holes,
                        nb::handle materials) {
  Call call;
  const List<double> samples(heights, "heights", Access::copy, any_count, 2);
  if (samples.size() == 0) raise_invalid("heights must not be empty");
  const auto gaps = cells_or_none<uint8_t>(holes, "holes", samples);
  const auto numbers = cells_or_none<uint32_t>(materials, "materials", samples);
  return make_shape(call, sft3_make_height_field,
                    {.heights = samples.data(),
                     .columns = side_of(samples, 1, "heights"),
                     .rows = side_of(samples, 0, "heights"),
                     .spacing = from_python<sft2_vec>(spacing, "spacing", {1, 1}),
                     .origin = from_python<sft3_vec>(origin, "origin", {}),
                     .holes = gaps.data(),
                     .materials = numbers.data()},
                    sft3_shape_destroy);
}

nb::object chain(nb::handle points, nb::handle closed, nb::handle one_sided, nb::handle materials) {
  Call call;
  const List<sft2_vec> corners(points, "points", Access::copy);
  const bool is_closed = from_python(closed, "closed", false);
  const size_t edges = is_closed || corners.size() == 0 ? corners.size() : corners.size() - 1;
  const auto numbers = list_or_none<uint32_t>(materials, "materials", edges, 1);
  return make_shape(call, sft2_make_chain,
                    {.points = corners.data(),
                     .count = corners.size(),
                     .materials = numbers.data(),
                     .closed = is_closed,
                     .one_sided = from_python(one_sided, "one_sided", false)},
                    sft2_shape_destroy);
}

nb::object tile_grid(nb::handle tiles, nb::handle cell_size, nb::handle origin, nb::handle shapes) {
  Call call;
  const List<uint16_t> cells(tiles, "tiles", Access::copy, any_count, 2);
  const auto custom =
      shapes.is_none() ? Shapes<sft2_shape>() : Shapes<sft2_shape>(shapes, "shapes");
  return make_shape(call, sft2_make_tile_grid,
                    {.tiles = cells.data(),
                     .columns = side_of(cells, 1, "tiles"),
                     .rows = side_of(cells, 0, "tiles"),
                     .cell_size = from_python<sft2_vec>(cell_size, "cell_size", {1, 1}),
                     .origin = from_python<sft2_vec>(origin, "origin", {}),
                     .shapes = custom.data(),
                     .shape_count = custom.size()},
                    sft2_shape_destroy);
}

}  // namespace

void bind_shapes() {
  add_static(class_of<sft3_shape>(), "mesh",
             "def mesh(vertices: surefoot.Vectors, "
             "triangles: numpy.typing.ArrayLike | None = None, "
             "materials: numpy.typing.ArrayLike | None = None, one_sided: bool = False) -> Shape3",
             "A triangle soup. Without `triangles`, each three vertices in a row are one. "
             "`materials` has a number for each triangle, which hits report.",
             mesh, required("vertices"), optional("triangles"), optional("materials"),
             optional("one_sided"));
  add_static(class_of<sft3_shape>(), "height_field",
             "def height_field(heights: numpy.typing.ArrayLike, "
             "spacing: surefoot.VecLike = (1, 1), origin: surefoot.VecLike = (0, 0, 0), "
             "holes: numpy.typing.ArrayLike | None = None, "
             "materials: numpy.typing.ArrayLike | None = None) -> Shape3",
             "Terrain from heights by row (Z) and column (X). `holes` and `materials` have a value "
             "for each cell between the samples.",
             height_field, required("heights"), optional("spacing"), optional("origin"),
             optional("holes"), optional("materials"));
  add_static(class_of<sft2_shape>(), "chain",
             "def chain(points: surefoot.Vectors, closed: bool = False, "
             "one_sided: bool = False, materials: numpy.typing.ArrayLike | None = None) -> Shape2",
             "Edges with no thickness, from each point to the next. The front of an edge that runs "
             "along +X is toward +Y.",
             chain, required("points"), optional("closed"), optional("one_sided"),
             optional("materials"));
  add_static(class_of<sft2_shape>(), "tile_grid",
             "def tile_grid(tiles: numpy.typing.ArrayLike, cell_size: surefoot.VecLike = (1, 1), "
             "origin: surefoot.VecLike = (0, 0), "
             "shapes: collections.abc.Iterable[Shape2] | None = None) -> Shape2",
             "A grid from `Tile`s by row and column. `shapes` are the tiles from "
             "`Tile.FIRST_CUSTOM` on, in world units from a cell's minimum corner.",
             tile_grid, required("tiles"), optional("cell_size"), optional("origin"),
             optional("shapes"));
}

}  // namespace surefoot::python
