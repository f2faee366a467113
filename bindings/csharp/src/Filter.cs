using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Surefoot;

/// <summary>Which bodies a query sees. By default it sees all but triggers.</summary>
public record struct Filter
{
    private uint _hiddenLayers; // So that `default` sees them all.

    /// <summary>A body is seen if it is in one of these layers.</summary>
    public uint Mask { readonly get => ~_hiddenLayers; set => _hiddenLayers = ~value; }

    /// <summary>One body to leave out, such as the shooter.</summary>
    public Id Ignore { get; set; }

    /// <summary>Whether triggers are seen too.</summary>
    public bool Triggers { get; set; }

    /// <summary>
    /// A final test of a body and its user data. It is called in no fixed order, also on a pool's
    /// threads, and cannot change the world. What it throws is thrown from the query.
    /// </summary>
    public Func<Id, ulong, bool>? Accept { get; set; }
}

// A filter in the form that the C API takes, for one call.
internal readonly unsafe ref struct FilterCall
{
    // The field keeps the delegate, and so its function pointer, alive.
    private static readonly AcceptFunction Thunk = CallAccept;
    private static readonly IntPtr ThunkPointer = Marshal.GetFunctionPointerForDelegate(Thunk);

    private readonly Callback? _callback;

    public FilterCall(Filter filter)
    {
        var raw = new RawFilter { Ignore = filter.Ignore, Mask = filter.Mask, Triggers = filter.Triggers };
        if (filter.Accept is not null)
        {
            _callback = new Callback(filter.Accept);
            raw.Accept = (void*)ThunkPointer;
            raw.Context = (void*)GCHandle.ToIntPtr(GCHandle.Alloc(_callback));
        }
        Raw = raw;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate byte AcceptFunction(IntPtr context, ulong body, ulong userData);

    public RawFilter Raw { get; }

    public void Rethrow() => _callback?.Error?.Throw();

    public void Dispose()
    {
        if (_callback is not null) GCHandle.FromIntPtr((IntPtr)Raw.Context).Free();
    }

    // An exception cannot pass through the native library. After one, every body is rejected.
    [MonoPInvokeCallback(typeof(AcceptFunction))]
    private static byte CallAccept(IntPtr context, ulong body, ulong userData)
    {
        var callback = (Callback)GCHandle.FromIntPtr(context).Target;
        try
        {
            return callback.Error is null && callback.Accept(new Id(body), userData) ? (byte)1 : (byte)0;
        }
        catch (Exception error)
        {
            Interlocked.CompareExchange(ref callback.Error, ExceptionDispatchInfo.Capture(error), null);
            return 0;
        }
    }

    private sealed class Callback(Func<Id, ulong, bool> accept)
    {
        internal ExceptionDispatchInfo? Error;

        public Func<Id, ulong, bool> Accept => accept;
    }
}

// Mono's and Unity's ahead-of-time compilers find a callback by an attribute of this name.
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute
{
    public Type Type => type;
}
