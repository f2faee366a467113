using System;
using System.Collections.Generic;

namespace Surefoot;

public unsafe partial class Level3
{
    private List<Item3>? _items;

    /// <summary>Its solids, parts, triggers, markers and the rest. They may outlive the level.</summary>
    public IReadOnlyList<Item3> Items
    {
        get
        {
            using var lease = Lease.Read(this, "level");
            return _items ??= Item.ListOf(i => Item3.Of(Native.sft3_level_item(lease.Pointer, i)));
        }
    }

    /// <summary>
    /// Reads an OBJ, a glTF, a GLB, a brush map or a baked level. <c>skip</c> names objects to leave
    /// out, and <c>separate</c> those to keep apart as parts; <c>*</c> stands for any text. The
    /// Windows library has only <see cref="OpenBaked"/>.
    /// </summary>
    public static Level3 Load(string path, double scale = 1, bool zUp = false, IEnumerable<string>? skip = null,
        IEnumerable<string>? separate = null, bool ignoreNameHints = false, bool ignorePhysics = false)
    {
        using var strings = new Utf8Strings();
        var options = new RawLevelOptions3
        {
            Scale = scale != 0 ? scale : throw new ArgumentOutOfRangeException(nameof(scale), "It must not be 0."),
            ZUp = zUp,
            Skip = strings.AddList(skip, nameof(skip)),
            Separate = strings.AddList(separate, nameof(separate)),
            IgnoreNameHints = ignoreNameHints ? 1u : 0,
            IgnorePhysics = ignorePhysics ? 1u : 0,
        };
        IntPtr level;
        Check.Status(Native.sft3_load_level(strings.Add(path, nameof(path)), &options, &level));
        return new Level3(level);
    }

    /// <summary>The first marker with this name or class. Throws <see cref="KeyNotFoundException"/> without one.</summary>
    public Item3 Marker(string name) => Item.MarkerIn(Items, name);
}

public unsafe partial class Level2
{
    private List<Item2>? _items;

    /// <summary>Its solids, markers, layers and the rest. They may outlive the level.</summary>
    public IReadOnlyList<Item2> Items
    {
        get
        {
            using var lease = Lease.Read(this, "level");
            return _items ??= Item.ListOf(i => Item2.Of(Native.sft2_level_item(lease.Pointer, i)));
        }
    }

    /// <summary>
    /// Reads a Tiled map, an LDtk project, a plain grid or a baked map, in tiles or in <c>pixels</c>.
    /// Names stand for layers, objects, classes or properties. <c>level</c> is one of an LDtk
    /// project's. The Windows library has only <see cref="OpenBaked"/>.
    /// </summary>
    public static Level2 Load(string path, bool pixels = false, IEnumerable<string>? solid = null,
        IEnumerable<string>? oneWay = null, IEnumerable<string>? passable = null, string? level = null)
    {
        using var strings = new Utf8Strings();
        var options = new RawLevelOptions2
        {
            Pixels = pixels,
            Solid = strings.AddList(solid, nameof(solid)),
            OneWay = strings.AddList(oneWay, nameof(oneWay)),
            Passable = strings.AddList(passable, nameof(passable)),
            Level = strings.Add(level ?? "", nameof(level)),
        };
        IntPtr map;
        Check.Status(Native.sft2_load_level(strings.Add(path, nameof(path)), &options, &map));
        return new Level2(map);
    }

    /// <inheritdoc cref="Level3.Marker"/>
    public Item2 Marker(string name) => Item.MarkerIn(Items, name);
}
