using System;
using System.Collections.Generic;

namespace Surefoot;

// A lease on each shape of a list, and their pointers.
internal sealed class ShapeList : IDisposable
{
    private readonly List<Lease> _leases = [];

    private ShapeList(int count) => Span = new IntPtr[count];

    public IntPtr[] Span { get; }

    public static ShapeList Of<TShape>(ReadOnlySpan<TShape> shapes, string name) where TShape : NativeObject
    {
        var list = new ShapeList(shapes.Length);
        try
        {
            for (int i = 0; i < shapes.Length; ++i)
            {
                list._leases.Add(Lease.Read(shapes[i], name));
                list.Span[i] = list._leases[i].Pointer;
            }
            return list;
        }
        catch
        {
            list.Dispose();
            throw;
        }
    }

    public void Dispose() => _leases.ForEach(lease => lease.Dispose());
}
