namespace Surefoot.Tests;

internal static class LevelTests
{
    public static void ATiledMapHasMarkersAndLayers()
    {
        using var town = Level2.Load("levels/zombeesh/town.tmx", pixels: true, solid: ["houses"]);
        Expect(town.Marker("base").Position == new Vec2(2816, 2048));
        Item2 houses = town.Items.Single(item => item.Name == "houses");
        Expect(houses is { Columns: 176, Rows: 128, FirstCell: (0, 0), Tiles.Length: 176 * 128 });
        using var world = new World2();
        int cell = houses.Tiles.IndexOfAnyExcept(0u);
        Expect(world.GetTile(world.AddLevel(town), cell % 176, cell / 176) != Tile.Empty);
        Throws<KeyNotFoundException>(() => town.Marker("nowhere"));
    }

    public static void APartOutlivesItsLevel()
    {
        Item3 door = ItemsOf("tür.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\no floor\nf 1 2 3\no door\nf 3 2 1\n",
            path => Level3.Load(path, scale: 2, separate: ["do*"])).Single(item => item.Kind == ItemKind.Part);
        Expect(door.Name == "door" && door.Shape!.Placed(door.Position, door.Rotation).Bounds.Max == new Vec3(2, 0, 2));
    }

    public static void AMarkerHasItsProperties()
    {
        const string map = """
            { "classname" "worldspawn" {
            ( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) stone 0 0 0 1 1
            ( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) stone 0 0 0 1 1
            ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) stone 0 0 0 1 1
            ( 9 0 0 ) ( 0 0 9 ) ( 0 9 0 ) stone 0 0 0 1 1
            } }
            { "classname" "monster" "origin" "0 0 32" "health" "30" }
            """;
        Item3 monster = ItemsOf("start.map", map, path => Level3.Load(path)).Single(item => item.ClassName == "monster");
        Expect(monster.Properties["health"] == "30");
    }

    public static void ErrorsNameTheFile()
    {
        SurefootException error = Throws<SurefootException>(() => Level3.Load("größe.obj"));
        Expect(error.Code == ErrorCode.BadFile && error.Message.Contains("größe.obj", StringComparison.Ordinal));
        Expect(Throws<SurefootException>(() => Level2.OpenBaked("not a level"u8)).Code == ErrorCode.BadData);
        Throws<ArgumentException>(() => Level3.Load("levels/building.obj\0"));
    }

    private static IReadOnlyList<Item3> ItemsOf(string name, string text, Func<string, Level3> load)
    {
        DirectoryInfo folder = Directory.CreateTempSubdirectory();
        try
        {
            File.WriteAllText(Path.Combine(folder.FullName, name), text);
            using Level3 level = load(Path.Combine(folder.FullName, name));
            return level.Items;
        }
        finally
        {
            folder.Delete(recursive: true);
        }
    }
}
