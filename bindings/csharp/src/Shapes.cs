// The shapes that are made from several lists, whose lengths must agree. Each list is copied, since
// another thread could change it between the library's check and its use.
using System;
using System.Numerics;

namespace Surefoot;

public unsafe partial class Shape3
{
    /// <summary>
    /// A triangle soup. <c>triangles</c> has three indices for each; without it, each three vertices
    /// in a row are one. <c>materials</c> may have a number for each triangle, which hits report.
    /// </summary>
    public static Shape3 Mesh(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> triangles = default,
        ReadOnlySpan<uint> materials = default, bool oneSided = false)
    {
        int corners = triangles.IsEmpty ? vertices.Length : triangles.Length;
        fixed (void* positions = vertices.ToArray(), indices = triangles.ToArray(),
            numbers = Check.Optional(materials, corners / 3, nameof(materials)))
        {
            var mesh = new RawMeshDef3
            {
                Positions = positions,
                VertexCount = (nuint)vertices.Length,
                Indices = indices,
                IndexCount = (nuint)triangles.Length,
                Materials = numbers,
                Doubles = true,
                OneSided = oneSided,
            };
            IntPtr shape;
            Check.Status(Native.sft3_make_mesh(&mesh, &shape));
            return new Shape3(shape);
        }
    }

    /// <inheritdoc cref="Mesh(ReadOnlySpan{Vec3}, ReadOnlySpan{int}, ReadOnlySpan{uint}, bool)"/>
    public static Shape3 Mesh(ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> triangles = default,
        ReadOnlySpan<uint> materials = default, bool oneSided = false)
    {
        using Rented<Vec3> wide = Rented.Widen(vertices);
        return Mesh(wide.Span, triangles, materials, oneSided);
    }

    /// <summary>
    /// Terrain from heights, row after row. Columns run along X and rows along Z. <c>holes</c> and
    /// <c>materials</c> may have a value for each cell between the samples.
    /// </summary>
    public static Shape3 HeightField(int columns, int rows, ReadOnlySpan<double> heights, Vec2 spacing,
        Vec3 origin = default, ReadOnlySpan<bool> holes = default, ReadOnlySpan<uint> materials = default)
    {
        Check.Length(heights.Length, (long)columns * rows, nameof(heights));
        long cells = (columns - 1L) * (rows - 1L);
        fixed (void* samples = heights.ToArray(), gaps = Check.Optional(holes, cells, nameof(holes)),
            numbers = Check.Optional(materials, cells, nameof(materials)))
        {
            var field = new RawHeightFieldDef3
            {
                Heights = samples,
                Columns = Check.Count(columns, nameof(columns)),
                Rows = Check.Count(rows, nameof(rows)),
                Spacing = spacing,
                Origin = origin,
                Holes = gaps,
                Materials = numbers,
            };
            IntPtr shape;
            Check.Status(Native.sft3_make_height_field(&field, &shape));
            return new Shape3(shape);
        }
    }
}

public unsafe partial class Shape2
{
    /// <summary>
    /// Edges with no thickness, from each point to the next. The front of an edge that runs along +X
    /// is toward +Y. <c>materials</c> may have a number for each edge, which hits report.
    /// </summary>
    public static Shape2 Chain(ReadOnlySpan<Vec2> points, bool closed = false, bool oneSided = false,
        ReadOnlySpan<uint> materials = default)
    {
        int edges = closed ? points.Length : points.Length - 1;
        fixed (void* corners = points.ToArray(), numbers = Check.Optional(materials, edges, nameof(materials)))
        {
            var chain = new RawChainDef2
            {
                Points = corners,
                Count = (nuint)points.Length,
                Materials = numbers,
                Closed = closed,
                OneSided = oneSided,
            };
            IntPtr shape;
            Check.Status(Native.sft2_make_chain(&chain, &shape));
            return new Shape2(shape);
        }
    }

    /// <inheritdoc cref="Chain(ReadOnlySpan{Vec2}, bool, bool, ReadOnlySpan{uint})"/>
    public static Shape2 Chain(ReadOnlySpan<Vector2> points, bool closed = false, bool oneSided = false,
        ReadOnlySpan<uint> materials = default)
    {
        using Rented<Vec2> wide = Rented.Widen(points);
        return Chain(wide.Span, closed, oneSided, materials);
    }

    /// <summary>
    /// A grid of tiles, row after row; without them, all are empty. The default cell is 1 by 1.
    /// <c>shapes</c> are the tiles from <see cref="Tile.FirstCustom"/> on, in world units from a
    /// cell's minimum corner.
    /// </summary>
    public static Shape2 TileGrid(int columns, int rows, ReadOnlySpan<Tile> tiles = default,
        Vec2 cellSize = default, Vec2 origin = default, ReadOnlySpan<Shape2> shapes = default)
    {
        using var custom = ShapeList.Of(shapes, nameof(shapes));
        fixed (void* cells = Check.Optional(tiles, (long)columns * rows, nameof(tiles)), pointers = custom.Span)
        {
            var grid = new RawTileGridDef2
            {
                Tiles = cells,
                Columns = Check.Count(columns, nameof(columns)),
                Rows = Check.Count(rows, nameof(rows)),
                CellSize = cellSize,
                Origin = origin,
                Shapes = pointers,
                ShapeCount = (nuint)shapes.Length,
            };
            IntPtr shape;
            Check.Status(Native.sft2_make_tile_grid(&grid, &shape));
            return new Shape2(shape);
        }
    }
}
