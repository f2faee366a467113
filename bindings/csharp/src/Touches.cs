using System;
using System.Collections;
using System.Collections.Generic;

namespace Surefoot;

/// <summary>The first surfaces that stopped or deflected a move, in order. A loop over them makes no garbage.</summary>
public readonly record struct Touches<T> : IReadOnlyList<T>
{
    private readonly (T, T, T, T, T, T) _items;

    internal Touches(uint count, T a, T b, T c, T d, T e, T f)
    {
        Count = (int)Math.Min(count, Library.MaxTouches);
        _items = (a, b, c, d, e, f);
    }

    /// <inheritdoc/>
    public int Count { get; }

    /// <inheritdoc/>
    public T this[int index] => (index < Count ? index : -1) switch
    {
        0 => _items.Item1,
        1 => _items.Item2,
        2 => _items.Item3,
        3 => _items.Item4,
        4 => _items.Item5,
        5 => _items.Item6,
        _ => throw new ArgumentOutOfRangeException(nameof(index)),
    };

    /// <inheritdoc/>
    public override string ToString() => $"[{string.Join(", ", this)}]";

    /// <summary>For <c>foreach</c>.</summary>
    public Enumerator GetEnumerator() => new(this);

    IEnumerator<T> IEnumerable<T>.GetEnumerator()
    {
        for (int i = 0; i < Count; ++i) yield return this[i];
    }

    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable<T>)this).GetEnumerator();

    /// <summary>Goes through the touches.</summary>
    public struct Enumerator(Touches<T> touches)
    {
        private int _index = -1;

        /// <summary>The touch that it has reached.</summary>
        public readonly T Current => touches[_index];

        /// <summary>Returns false past the last.</summary>
        public bool MoveNext() => ++_index < touches.Count;
    }
}
