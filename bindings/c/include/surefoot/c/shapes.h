/// \file
/// Shapes are immutable and need no world. A body keeps its own copy, so a shape may be
/// destroyed as soon as it has been added. Each `_make_` call copies its input, and writes the
/// shape to its last argument, or null on an error.
#pragma once
// NOLINTBEGIN(modernize-use-using): this is C.

#include <surefoot/c/base.h>

typedef struct sft2_shape sft2_shape;
typedef struct sft3_shape sft3_shape;

SFT_API void sft2_shape_destroy(sft2_shape* shape);
SFT_API void sft3_shape_destroy(sft3_shape* shape);

/// A circle or a sphere. With radius 0 it is a point.
SFT_API sft_status sft2_make_ball(sft2_vec center, double radius, sft2_shape** shape);
SFT_API sft_status sft3_make_ball(sft3_vec center, double radius, sft3_shape** shape);

SFT_API sft_status sft2_make_box(sft2_box box, sft2_shape** shape);
SFT_API sft_status sft3_make_box(sft3_box box, sft3_shape** shape);

/// Every point within `radius` of a segment. With radius 0 it is the segment.
SFT_API sft_status sft2_make_capsule(sft2_vec a, sft2_vec b, double radius, sft2_shape** shape);
SFT_API sft_status sft3_make_capsule(sft3_vec a, sft3_vec b, double radius, sft3_shape** shape);

/// An ellipse or an ellipsoid.
SFT_API sft_status sft2_make_oval(sft2_vec center, sft2_vec radii, sft2_shape** shape);
SFT_API sft_status sft3_make_oval(sft3_vec center, sft3_vec radii, sft3_shape** shape);

/// The convex hull of the points.
SFT_API sft_status sft2_make_hull(const sft2_vec* points, size_t count, sft2_shape** shape);
SFT_API sft_status sft3_make_hull(const sft3_vec* points, size_t count, sft3_shape** shape);

/// Several shapes as one. The list is only read.
SFT_API sft_status sft2_make_compound(sft2_shape* const* parts, size_t count, sft2_shape** shape);
SFT_API sft_status sft3_make_compound(sft3_shape* const* parts, size_t count, sft3_shape** shape);

/// A copy of a shape, rotated about the origin and then translated. The two share their data.
SFT_API sft_status sft2_make_placed(const sft2_shape* from, sft2_pose pose, sft2_shape** shape);
SFT_API sft_status sft3_make_placed(const sft3_shape* from, sft3_pose pose, sft3_shape** shape);

/// A copy of a shape, scaled about the origin by a factor along each axis.
SFT_API sft_status sft2_make_scaled(const sft2_shape* from, sft2_vec factors, sft2_shape** shape);
SFT_API sft_status sft3_make_scaled(const sft3_shape* from, sft3_vec factors, sft3_shape** shape);

/// A shape's axis-aligned bounding box.
SFT_API sft_status sft2_shape_bounds(const sft2_shape* shape, sft2_box* bounds);
SFT_API sft_status sft3_shape_bounds(const sft3_shape* shape, sft3_box* bounds);

/// Upright along Y, with flat ends. `height` is from end to end.
SFT_API sft_status sft3_make_cylinder(sft3_vec center, double radius, double height,
                                      sft3_shape** shape);

/// A triangle soup in a renderer's buffers. Zero is each field's default.
typedef struct sft3_mesh_def {
  /// The first vertex's x, which its y and z follow.
  const void* positions;
  size_t vertex_count;
  /// Bytes from one vertex to the next. 0 means that they are packed.
  size_t stride;
  /// Three for each triangle. If there are none, each three vertices in a row are a triangle.
  const void* indices;
  size_t index_count;
  /// Bytes of each index: 1, 2 or 4. 0 means 4.
  size_t index_size;
  /// Null, or a number of your choice for each triangle, which hits report.
  const uint32_t* materials;
  /// Whether the positions are doubles rather than floats.
  bool doubles;
  /// Solid from the front only, where its corners run counter-clockwise.
  bool one_sided;
  uint64_t reserved[8];  ///< Zeros.
} sft3_mesh_def;

SFT_API sft_status sft3_make_mesh(const sft3_mesh_def* mesh, sft3_shape** shape);

/// Terrain on a grid. Row r and column c are at `origin + (c * spacing.x, height, r * spacing.y)`.
typedef struct sft3_height_field_def {
  /// `rows` times `columns` of them, row after row. Each count is at least 2.
  const double* heights;
  uint32_t columns, rows;
  sft2_vec spacing;
  sft3_vec origin;
  /// Null, or a byte for each cell between the samples: nonzero for a hole.
  const uint8_t* holes;
  /// Null, or for each cell a number of your choice, which hits report.
  const uint32_t* materials;
  uint64_t reserved[8];  ///< Zeros.
} sft3_height_field_def;

SFT_API sft_status sft3_make_height_field(const sft3_height_field_def* field, sft3_shape** shape);

/// A solid polygon from its corners in either order, convex or not.
SFT_API sft_status sft2_make_polygon(const sft2_vec* corners, size_t count, sft2_shape** shape);

/// Edges with no thickness, from each point to the next. Zero is each field's default.
typedef struct sft2_chain_def {
  const sft2_vec* points;
  size_t count;
  /// Null, or a number of your choice for each edge, which hits report.
  const uint32_t* materials;
  /// Adds an edge from the last point to the first.
  bool closed;
  /// Solid from the front only: the front of an edge that runs along +X is toward +Y.
  bool one_sided;
  uint64_t reserved[8];  ///< Zeros.
} sft2_chain_def;

SFT_API sft_status sft2_make_chain(const sft2_chain_def* chain, sft2_shape** shape);

/// What a cell of a tile grid holds. Hits report it as their `material`.
enum sft_tile {
  SFT_TILE_EMPTY = 0,
  SFT_TILE_SOLID = 1,
  SFT_TILE_ONE_WAY = 2,      ///< Its top edge, solid only from above.
  SFT_TILE_SLOPE_UP = 3,     ///< Solid below the line from the bottom left to the top right.
  SFT_TILE_SLOPE_DOWN = 4,   ///< Solid below the line from the top left to the bottom right.
  SFT_TILE_FIRST_CUSTOM = 8  ///< The first of a grid's own shapes.
};

/// Cell (c, r) covers the box of `cell_size` whose minimum corner is `origin + (c, r) * cell_size`.
typedef struct sft2_tile_grid_def {
  /// `rows` times `columns` of them, row after row. Null means that all are empty.
  const uint16_t* tiles;
  uint32_t columns, rows;
  /// In world units. Zero means 1 by 1.
  sft2_vec cell_size;
  sft2_vec origin;
  /// The tiles from `SFT_TILE_FIRST_CUSTOM` on, in world units from a cell's minimum corner.
  sft2_shape* const* shapes;
  size_t shape_count;
  uint64_t reserved[8];  ///< Zeros.
} sft2_tile_grid_def;

SFT_API sft_status sft2_make_tile_grid(const sft2_tile_grid_def* grid, sft2_shape** shape);
// NOLINTEND(modernize-use-using)
