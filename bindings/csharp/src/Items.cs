using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace Surefoot;

/// <summary>One item of a level.</summary>
public abstract unsafe class Item
{
    private readonly Dictionary<string, string> _properties = [];

    private protected Item(ItemKind kind, void* name, void* className, void* data, nuint size)
    {
        Kind = kind;
        Name = Marshal.PtrToStringUTF8((IntPtr)name);
        ClassName = Marshal.PtrToStringUTF8((IntPtr)className);
        Data = new ReadOnlySpan<byte>(data, checked((int)size)).ToArray();
    }

    /// <summary>What it is.</summary>
    public ItemKind Kind { get; }

    /// <summary>Its name in the file, or the text of a warning.</summary>
    public string Name { get; }

    /// <summary>Its class in the file, or what its data is.</summary>
    public string ClassName { get; }

    /// <summary>The bytes of a layer, or of other data.</summary>
    public ReadOnlyMemory<byte> Data { get; }

    /// <summary>The keys and values of a part, a trigger or a marker in 3D.</summary>
    public IReadOnlyDictionary<string, string> Properties => _properties;

    // In the C API, each property is an item that follows its owner.
    internal static List<T> ListOf<T>(Func<nuint, T?> itemAt) where T : Item
    {
        List<T> items = [];
        for (nuint i = 0; itemAt(i) is T item; ++i)
        {
            if (item is { Kind: ItemKind.Data, ClassName: "property" } && items.Count > 0)
            {
                items[^1]._properties[item.Name] = Encoding.UTF8.GetString(item.Data.Span);
            }
            else
            {
                items.Add(item);
            }
        }
        return items;
    }

    internal static T MarkerIn<T>(IEnumerable<T> items, string name) where T : Item =>
        items.FirstOrDefault(item => item.Kind == ItemKind.Marker && (item.Name == name || item.ClassName == name))
        ?? throw new KeyNotFoundException($"The level has no marker with the name or class \"{name}\".");
}

/// <summary>One item of a 3D level.</summary>
public sealed unsafe class Item3 : Item
{
    private Item3(RawItem3 raw) : base(raw.Kind, raw.Name, raw.ClassName, raw.Data, raw.DataSize)
    {
        (Position, Rotation) = (raw.Position, raw.Rotation);
        if (raw.Shape is null) return;
        IntPtr copy;
        Check.Status(Native.sft3_make_placed((IntPtr)raw.Shape, default, &copy));
        Shape = new Shape3(copy);
    }

    /// <summary>Where it is.</summary>
    public Vec3 Position { get; }

    /// <summary>How it is turned.</summary>
    public Rotation3 Rotation { get; }

    /// <summary>Relative to its position and rotation. Each read gives the same object, which the garbage collector frees.</summary>
    public Shape3? Shape { get; }

    internal static Item3? Of(RawItem3* raw) => raw is null ? null : new(*raw);
}

/// <summary>One item of a map. The members for a layer throw if it is of another kind.</summary>
public sealed unsafe class Item2 : Item
{
    private Item2(RawItem2 raw) : base(raw.Kind, raw.Name, raw.ClassName, raw.Data, raw.DataSize)
    {
        (Position, Rotation) = (raw.Position, raw.Rotation);
        if (raw.Shape is null) return;
        IntPtr copy;
        Check.Status(Native.sft2_make_placed((IntPtr)raw.Shape, default, &copy));
        Shape = new Shape2(copy);
    }

    /// <summary>Where it is.</summary>
    public Vec2 Position { get; }

    /// <summary>How it is turned.</summary>
    public Rotation2 Rotation { get; }

    /// <summary>Relative to its position and rotation. Each read gives the same object, which the garbage collector frees.</summary>
    public Shape2? Shape { get; }

    /// <summary>The column and row of a layer's first tile.</summary>
    public (int Column, int Row) FirstCell => ((int)Layer[0], (int)Layer[1]);

    /// <summary>A layer's width in tiles.</summary>
    public int Columns => (int)Layer[2];

    /// <summary>A layer's height in tiles.</summary>
    public int Rows => (int)Layer[3];

    /// <summary>A layer's tiles, row after row, as Tiled numbers them, with flips in the top 4 bits.</summary>
    public ReadOnlySpan<uint> Tiles => Layer[4..];

    private ReadOnlySpan<uint> Layer => Kind == ItemKind.Layer
        ? MemoryMarshal.Cast<byte, uint>(Data.Span)
        : throw new InvalidOperationException($"\"{Name}\" is not a layer, so it has no tiles.");

    internal static Item2? Of(RawItem2* raw) => raw is null ? null : new(*raw);
}
