import { putArray, putVectors } from "./arrays.js";
import { Handle } from "./handle.js";
import { checkedWhole, flag, put, withReserved, struct, uint32 } from "./layout.js";
import { createHandle, putShape, putShapes, type Recipe } from "./shape_arguments.js";
import { space2, space3, type Space } from "./spaces.js";
import type { Box, Pose, Vec2, Vec3 } from "./types.js";

/** A shape as an object literal. A `center` is by default the origin. Cylinders are 3D, along Y. */
export type PlainShape<V> =
  | { box: Box<V> }
  | { ball: { center?: V; radius: number } }
  | { oval: { center?: V; radii: V } }
  | { capsule: { a: V; b: V; radius: number } }
  | { cylinder: { center?: V; radius: number; height: number } };

export type ShapeLike<V> = Shape<V> | PlainShape<V>;

/** A triangle soup: cracks, slivers and any winding are fine. */
export interface MeshDef {
  /** The x, y and z of each vertex. */
  positions: ArrayLike<number>;
  /** Numbers from one vertex to the next, in an interleaved buffer. By default 3. */
  stride?: number;
  /** Three for each triangle. Without them, each three vertices in a row are a triangle. */
  indices?: ArrayLike<number>;
  /** A number of your choice for each triangle, which hits report. */
  materials?: ArrayLike<number>;
  /** Solid from the front only, where its corners run counter-clockwise. */
  oneSided?: boolean;
}

/**
 * Terrain on a grid. Row r and column c are at `origin + (c * spacing.x, height, r * spacing.y)`.
 */
export interface HeightFieldDef {
  /** Row after row, at least 2 by 2. */
  heights: ArrayLike<number>;
  columns: number;
  /** By default 1 by 1. */
  spacing?: Vec2;
  origin?: Vec3;
  /** For each cell between the samples, nonzero for a hole. */
  holes?: ArrayLike<number>;
  /** For each cell, a number of your choice, which hits report. */
  materials?: ArrayLike<number>;
}

/** Edges with no thickness, from each point to the next. */
export interface ChainDef {
  /** The x and y of each. */
  points: ArrayLike<number>;
  closed?: boolean;
  /** Solid from the front only: the front of an edge that runs along +X is toward +Y. */
  oneSided?: boolean;
  /** A number of your choice for each edge, which hits report. */
  materials?: ArrayLike<number>;
}

/**
 * Cell (c, r) covers the box of `cellSize` whose minimum corner is `origin + (c, r) * cellSize`.
 */
export interface TileGridDef {
  columns: number;
  rows: number;
  /** Row after row; see `Tile`. By default all are empty. */
  tiles?: ArrayLike<number>;
  /** By default 1 by 1. */
  cellSize?: Vec2;
  origin?: Vec2;
  /** The tiles from `Tile.firstCustom` on, in world units from a cell's minimum corner. */
  shapes?: readonly ShapeLike<Vec2>[];
}

const meshDef = withReserved(
  8,
  struct({
    positions: uint32,
    vertexCount: uint32,
    stride: uint32,
    indices: uint32,
    indexCount: uint32,
    indexSize: uint32,
    materials: uint32,
    doubles: flag,
    oneSided: flag,
  }),
);
const fieldDef = withReserved(
  8,
  struct({
    heights: uint32,
    columns: uint32,
    rows: uint32,
    spacing: space2.vec,
    origin: space3.vec,
    holes: uint32,
    materials: uint32,
  }),
);
const chainDef = withReserved(
  8,
  struct({
    points: uint32,
    count: uint32,
    materials: uint32,
    closed: flag,
    oneSided: flag,
  }),
);
const gridDef = withReserved(
  8,
  struct({
    tiles: uint32,
    columns: uint32,
    rows: uint32,
    cellSize: space2.vec,
    origin: space2.vec,
    shapes: uint32,
    shapeCount: uint32,
  }),
);

/** A shape that has been built. It never changes, and any number of bodies and worlds may share it. */
export class Shape<V> extends Handle<V> {
  /** @internal */
  constructor(space: Space<V>, recipe: () => Recipe) {
    super(space, createHandle(space, recipe), space.c.shape_destroy);
  }

  /** A copy of the shape, rotated about the origin and then translated. */
  placed(pose: Pose<V>): Shape<V> {
    return new Shape(this.space, () => [
      "make_placed",
      this.address,
      put(this.space.pose, pose, "pose"),
    ]);
  }

  /** A copy of the shape, scaled about the origin by a factor along each axis. */
  scaled(factors: V): Shape<V> {
    return new Shape(this.space, () => [
      "make_scaled",
      this.address,
      put(this.space.vec, factors, "factors"),
    ]);
  }

  /** The axis-aligned bounding box. */
  bounds(): Box<V> {
    return this.query("shape_bounds", this.space.box, () => []);
  }
}

/** The ways to build a shape that 2D and 3D share. */
export interface ShapeMakers<V> {
  /** Builds a plain shape, to place or to scale it. */
  from(shape: ShapeLike<V>): Shape<V>;
  /** The convex hull of the points, given as a flat array of coordinates. */
  hull(points: ArrayLike<number>): Shape<V>;
  /** Several shapes as one. */
  compound(parts: readonly ShapeLike<V>[]): Shape<V>;
}

function makersIn<V>(space: Space<V>): ShapeMakers<V> {
  return {
    from: (shape) =>
      new Shape(space, () => ["make_placed", putShape(space, shape), put(space.pose, {}, "pose")]),
    hull: (points) =>
      new Shape(space, () => ["make_hull", ...putVectors(points, space.dimensions, "points")]),
    compound: (parts) =>
      new Shape(space, () => ["make_compound", putShapes(space, parts), parts.length]),
  };
}

export type Shape2 = Shape<Vec2>;
export type Shape3 = Shape<Vec3>;

/** Builds 3D shapes. What they are given is copied. */
export const Shape3 = {
  ...makersIn(space3),

  mesh({ positions, stride = 3, indices, materials, oneSided = false }: MeshDef): Shape3 {
    return new Shape(space3, () => {
      const doubles = !(positions instanceof Float32Array);
      const first = putArray<number>(doubles ? Float64Array : Float32Array, positions, "positions");
      // An interleaved buffer may start at its first position, and so end short of a whole stride.
      const vertexCount = Math.ceil(positions.length / checkedWhole(stride, "stride", 3, 2 ** 16));
      if (vertexCount > 0 && (vertexCount - 1) * stride + 3 > positions.length)
        throw new TypeError("the last vertex lacks a number");
      if (indices?.length === 0 && vertexCount > 0)
        throw new TypeError("indices must not be empty");
      const triangles = Math.floor((indices?.length ?? vertexCount) / 3);
      return [
        "make_mesh",
        put(
          meshDef,
          {
            positions: first,
            vertexCount,
            stride: stride * (doubles ? 8 : 4),
            indices: putArray<number>(Uint32Array, indices, "indices", indices?.length ?? 0),
            indexCount: indices?.length ?? 0,
            indexSize: 4,
            materials: putArray<number>(Uint32Array, materials, "materials", triangles),
            doubles,
            oneSided,
          },
          "mesh",
        ),
      ];
    });
  },

  heightField(field: HeightFieldDef): Shape3 {
    return new Shape(space3, () => {
      const { columns, spacing = { x: 1, y: 1 }, origin = { x: 0, y: 0, z: 0 } } = field;
      const heights = putArray<number>(Float64Array, field.heights, "heights");
      const rows = field.heights.length / checkedWhole(columns, "columns", 2, 2 ** 30);
      const cells =
        (columns - 1) * (checkedWhole(rows, "heights.length / columns", 2, 2 ** 30) - 1);
      const holes = putArray<number>(Uint8Array, field.holes, "holes", cells);
      const materials = putArray<number>(Uint32Array, field.materials, "materials", cells);
      return [
        "make_height_field",
        put(fieldDef, { heights, columns, rows, spacing, origin, holes, materials }, "field"),
      ];
    });
  },
};

/** Builds 2D shapes. What they are given is copied. */
export const Shape2 = {
  ...makersIn(space2),

  /** A solid polygon, convex or not, from the x and y of its corners in either order. */
  polygon(corners: ArrayLike<number>): Shape2 {
    return new Shape(space2, () => ["make_polygon", ...putVectors(corners, 2, "corners")]);
  },

  chain(chain: ChainDef): Shape2 {
    return new Shape(space2, () => {
      const { closed = false, oneSided = false } = chain;
      const [points, count] = putVectors(chain.points, 2, "points");
      const materials = putArray<number>(
        Uint32Array,
        chain.materials,
        "materials",
        closed ? count : count - 1,
      );
      return ["make_chain", put(chainDef, { points, count, materials, closed, oneSided }, "chain")];
    });
  },

  tileGrid(grid: TileGridDef): Shape2 {
    return new Shape(space2, () => {
      const { cellSize = { x: 1, y: 1 }, origin = { x: 0, y: 0 }, shapes = [] } = grid;
      const columns = checkedWhole(grid.columns, "columns", 1, 2 ** 30);
      const rows = checkedWhole(grid.rows, "rows", 1, 2 ** 30);
      const tiles = putArray<number>(Uint16Array, grid.tiles, "tiles", columns * rows);
      return [
        "make_tile_grid",
        put(
          gridDef,
          {
            tiles,
            columns,
            rows,
            cellSize,
            origin,
            shapes: putShapes(space2, shapes),
            shapeCount: shapes.length,
          },
          "grid",
        ),
      ];
    });
  },
};
