using System;
using System.Buffers;
using System.Numerics;

namespace Surefoot;

// A temporary list that makes no garbage.
internal readonly ref struct Rented<T>(int length)
{
    private readonly T[] _array = ArrayPool<T>.Shared.Rent(length);

    public Span<T> Span => _array.AsSpan(0, length);

    public void Dispose() => ArrayPool<T>.Shared.Return(_array);
}

internal static class Rented
{
    // The room for a list of unknown length. A query that needs more is repeated.
    public const int FirstGuess = 256;

    // Another thread could change the caller's list between the library's check and its use.
    public static Rented<T> Copy<T>(ReadOnlySpan<T> from)
    {
        var copy = new Rented<T>(from.Length);
        from.CopyTo(copy.Span);
        return copy;
    }

    public static Rented<Vec2> Widen(ReadOnlySpan<Vector2> from)
    {
        var wide = new Rented<Vec2>(from.Length);
        Span<Vec2> to = wide.Span;
        for (int i = 0; i < from.Length; ++i) to[i] = from[i];
        return wide;
    }

    public static Rented<Vec3> Widen(ReadOnlySpan<Vector3> from)
    {
        var wide = new Rented<Vec3>(from.Length);
        Span<Vec3> to = wide.Span;
        for (int i = 0; i < from.Length; ++i) to[i] = from[i];
        return wide;
    }

    public static void Narrow(ReadOnlySpan<Vec2> from, Span<Vector2> to)
    {
        for (int i = 0; i < from.Length; ++i) to[i] = (Vector2)from[i];
    }

    public static void Narrow(ReadOnlySpan<Vec3> from, Span<Vector3> to)
    {
        for (int i = 0; i < from.Length; ++i) to[i] = (Vector3)from[i];
    }
}
