using System;
using System.Threading;

namespace Surefoot;

// One call's use of a native object. It keeps the object alive, and throws if the call would race
// with another. Waiting instead could deadlock in a filter.
internal readonly struct Lease : IDisposable
{
    private readonly NativeHandle? _handle;
    private readonly int _share;

    private Lease(IntPtr pointer, NativeHandle? handle, int share)
    {
        Pointer = pointer;
        _handle = handle;
        _share = share;
    }

    public IntPtr Pointer { get; }

    // A world has one handle with its own mesh, so a call may hold that handle already.
    public static Lease Read(NativeObject? target, string name, Lease held = default) =>
        target is not null && target.Handle == held._handle ? new(target.Pointer, null, 0) : Take(target, name, 1);

    public static Lease Write(NativeObject? target, string name) => Take(target, name, -1);

    public static Lease Share(Pool? pool) => pool is null ? default : Read(pool, nameof(pool));

    public void Dispose()
    {
        if (_handle is null) return;
        Interlocked.Add(ref _handle.Users, -_share);
        _handle.DangerousRelease();
    }

    private static Lease Take(NativeObject? target, string name, int share)
    {
        NativeHandle handle = (target ?? throw new ArgumentNullException(name)).Handle;
        if (handle.IsDisposed) throw new ObjectDisposedException(target.GetType().Name);
        bool added = false;
        handle.DangerousAddRef(ref added);
        while (true)
        {
            int users = Volatile.Read(ref handle.Users);
            if (users < 0 || (users > 0 && share < 0))
            {
                handle.DangerousRelease();
                throw Busy(target, users);
            }
            if (Interlocked.CompareExchange(ref handle.Users, users + share, users) == users)
            {
                return new(target.Pointer, handle, share);
            }
        }
    }

    private static InvalidOperationException Busy(NativeObject target, int users) => new(
        $"The {target.GetType().Name} is being {(users < 0 ? "changed" : "read")} by another call, " +
        "on another thread or around a filter.");
}
