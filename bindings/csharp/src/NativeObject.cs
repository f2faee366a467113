using System;
using System.Runtime.InteropServices;

namespace Surefoot;

/// <summary>
/// Owns a world, a shape or another object of the native library. Such objects may be disposed, or
/// left to the garbage collector, in any order. Using a disposed one throws.
/// </summary>
public abstract class NativeObject : IDisposable
{
    private readonly bool _isPart;

    private protected NativeObject(IntPtr pointer, Action<IntPtr> destroy)
    {
        Handle = new NativeHandle(pointer, destroy);
        Pointer = pointer;
    }

    // A part of another object, which lasts as long as that one does.
    private protected NativeObject(IntPtr pointer, NativeObject whole)
    {
        Handle = whole.Handle;
        Pointer = pointer;
        _isPart = true;
    }

    internal NativeHandle Handle { get; }

    // Valid only during a lease.
    internal IntPtr Pointer { get; }

    /// <summary>Frees its memory, once any call that is using it has returned.</summary>
    public void Dispose()
    {
        if (!_isPart)
        {
            Handle.IsDisposed = true;
            Handle.Dispose();
        }
        GC.SuppressFinalize(this);
    }
}

internal sealed class NativeHandle : SafeHandle
{
    // The calls that are reading the object, or -1 while one changes it.
    internal int Users;

    // IsClosed stays false while a call is under way.
    internal volatile bool IsDisposed;

    private readonly Action<IntPtr> _destroy;

    public NativeHandle(IntPtr pointer, Action<IntPtr> destroy) : base(IntPtr.Zero, ownsHandle: true)
    {
        _destroy = destroy;
        SetHandle(pointer);
    }

    public override bool IsInvalid => handle == IntPtr.Zero;

    protected override bool ReleaseHandle()
    {
        _destroy(handle);
        return true;
    }
}
