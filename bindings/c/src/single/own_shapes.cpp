// The shapes that only 2D or only 3D has.
#include "handles.hpp"

using namespace surefoot;
using namespace surefoot::capi;

namespace {

// The number of cells, clamped so that a huge product cannot wrap round in a 32-bit `size_t`.
std::size_t cells(std::uint32_t columns, std::uint32_t rows) {
  return static_cast<std::size_t>(std::min<std::uint64_t>(std::uint64_t{columns} * rows, 1U << 30));
}

}  // namespace

sft_status sft3_make_cylinder(sft3_vec center, double radius, double height, sft3_shape** shape) {
  return return_shape(Shape3(Cylinder{center, radius, height}), shape);
}

sft_status sft3_make_mesh(const sft3_mesh_def* mesh, sft3_shape** shape) {
  if (!clear_output(shape) || !non_null(mesh)) return null_argument();
  MeshBuffers buffers = {.one_sided = mesh->one_sided};
  buffers.positions =
      mesh->doubles
          ? PositionBuffer(static_cast<const double*>(mesh->positions), mesh->vertex_count)
          : PositionBuffer(static_cast<const float*>(mesh->positions), mesh->vertex_count);
  if (mesh->stride != 0) buffers.positions.stride = mesh->stride;
  buffers.indices.first = mesh->indices;
  buffers.indices.count = mesh->index_count;
  if (mesh->index_size != 0) buffers.indices.size = mesh->index_size;
  const std::size_t corners = mesh->index_count != 0 ? mesh->index_count : mesh->vertex_count;
  buffers.materials = list_or_none(mesh->materials, corners / 3);
  return return_shape(make_mesh_from_buffers(buffers), shape);
}

sft_status sft3_make_height_field(const sft3_height_field_def* field, sft3_shape** shape) {
  if (!clear_output(shape) || !non_null(field) || !non_null(field->heights)) return null_argument();
  const std::size_t samples = cells(field->columns, field->rows);
  const std::size_t between = samples == 0 ? 0 : cells(field->columns - 1, field->rows - 1);
  return return_shape(make_height_field({{field->heights, samples},
                                         field->columns,
                                         field->spacing,
                                         field->origin,
                                         list_or_none(field->holes, between),
                                         list_or_none(field->materials, between)}),
                      shape);
}

sft_status sft2_make_polygon(const sft2_vec* corners, size_t count, sft2_shape** shape) {
  if (!clear_output(shape) || !list_is_valid(corners, count)) return null_argument();
  return return_shape(make_polygon(as_list<const Vec2>(corners, count)), shape);
}

sft_status sft2_make_chain(const sft2_chain_def* chain, sft2_shape** shape) {
  if (!clear_output(shape) || !non_null(chain) || !list_is_valid(chain->points, chain->count))
    return null_argument();
  const std::size_t edges = chain->closed || chain->count == 0 ? chain->count : chain->count - 1;
  return return_shape(make_chain({as_list<const Vec2>(chain->points, chain->count), chain->closed,
                                  chain->one_sided, list_or_none(chain->materials, edges)}),
                      shape);
}

sft_status sft2_make_tile_grid(const sft2_tile_grid_def* grid, sft2_shape** shape) {
  if (!clear_output(shape) || !non_null(grid) || !shapes_are_valid(grid->shapes, grid->shape_count))
    return null_argument();
  const Vec2 cell_size = grid->cell_size;
  return return_shape(make_tile_grid({grid->columns, grid->rows,
                                      list_or_none(grid->tiles, cells(grid->columns, grid->rows)),
                                      cell_size == Vec2{} ? Vec2{1, 1} : cell_size, grid->origin,
                                      shapes_of<2>(grid->shapes, grid->shape_count)}),
                      shape);
}

sft_status sft2_set_tile(sft2_world* world, sft_id body, int32_t column, int32_t row,
                         uint16_t tile) {
  if (!non_null(world)) return null_argument();
  return status_of(world->set_tile(from_c_id(body), {column, row}, tile));
}

sft_status sft2_get_tile(const sft2_world* world, sft_id body, int32_t column, int32_t row,
                         uint16_t* tile) {
  if (!non_null(world, tile)) return null_argument();
  return return_value(world->tile(from_c_id(body), {column, row}), tile);
}
