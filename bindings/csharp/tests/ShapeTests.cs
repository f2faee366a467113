namespace Surefoot.Tests;

internal static class ShapeTests
{
    public static void ShapesHaveTheirBounds()
    {
        Expect(Shape3.Ball(2, Vector3.UnitX).Bounds == new Box3(new(-1, -2, -2), new(3, 2, 2)));
        Expect(Shape3.Cylinder(1, 4).Bounds.Max == new Vec3(1, 2, 1));
        Shape2 hull = Shape2.Hull(new Vector2[] { new(0, 0), new(2, 0), new(0, 1) });
        Expect(Shape2.Compound([hull, hull.Placed(new(5, 0))]).Scaled(new(1, 3)).Bounds.Max == new Vec2(7, 3));
        Expect(Near(hull.Placed(default, Rotation2.FromDegrees(90)).Bounds.Max.Y, 2));
        Shape3 rod = Shape3.Capsule(default, new(2, 0, 0), 0);
        Expect(Near(rod.Placed(default, Quaternion.CreateFromAxisAngle(Vector3.UnitZ, MathF.PI / 2)).Bounds.Max.Y, 2));
    }

    public static void AMeshReportsItsMaterials()
    {
        Vector3[] square = [new(0, 0, 0), new(0, 0, 2), new(2, 0, 2), new(2, 0, 0)];
        using var world = new World3();
        world.Add(Shape3.Mesh(square, [0, 1, 2, 0, 2, 3], [7, 9]));
        Expect(world.FloorUnder(new(1.5, 1, 0.5))?.Material == 9);
        Throws<ArgumentException>(() => Shape3.Mesh(square, [0, 1, 2], [7, 9]));
        Throws<SurefootException>(() => Shape3.Mesh(square, [0, 1, -1]));
    }

    public static void AHeightFieldHasHoles()
    {
        using var world = new World3();
        world.Add(Shape3.HeightField(3, 2, [0, 1, 2, 0, 1, 2], new(2, 1), holes: [false, true]));
        Expect(Near(world.FloorUnder(new(1, 9, 0.5))!.Value.Point.Y, 0.5));
        Expect(world.FloorUnder(new(3, 9, 0.5)) is null);
        Throws<ArgumentException>(() => Shape3.HeightField(3, 3, [0, 1, 2, 0, 1, 2], new(1, 1)));
        Throws<ArgumentOutOfRangeException>(() => Shape3.HeightField(-2, -2, [0, 0, 0, 0], new(1, 1)));
    }

    public static void TilesAndChainsBlock()
    {
        using var world = new World2();
        Shape2 slab = Shape2.Box(new(0, 1), new(2, 2));
        Id grid = world.Add(Shape2.TileGrid(2, 1, [Tile.Empty, Tile.FirstCustom], new(2, 2), shapes: [slab]));
        world.Add(Shape2.Chain(new Vec2[] { new(0, 5), new(1, 5), new(2, 5) }, materials: [4, 6]));
        Expect(world.FloorUnder(new(3, -1))?.Point == new Vec2(3, 1));
        Expect(world.FloorUnder(new(1.5, -1))?.Material == 6);
        world.SetTile(grid, 0, 0, Tile.Solid);
        Expect(world.GetTile(grid, 0, 0) == Tile.Solid && world.FloorUnder(new(1.5, -1))?.Body == grid);
        Throws<ArgumentException>(() => Shape2.TileGrid(2, 2, [Tile.Solid]));
    }
}
