using System;
using System.Runtime.InteropServices;

namespace Surefoot;

// Turns a status, or a span of the wrong length, into an exception.
internal static unsafe class Check
{
    public static void Status(ErrorCode status)
    {
        if (status != ErrorCode.Ok) throw LastError(status);
    }

    public static void Length(int length, long wanted, string name)
    {
        if (length != wanted) throw new ArgumentException($"It must have {wanted} elements, not {length}.", name);
    }

    public static void Room(int length, int wanted, string name)
    {
        if (length < wanted) throw new ArgumentException($"It must have room for {wanted} elements, not {length}.", name);
    }

    public static uint Count(int count, string name) =>
        count >= 0 ? (uint)count : throw new ArgumentOutOfRangeException(name, count, "It must not be negative.");

    // A copy of a list that may be left out.
    public static T[] Optional<T>(ReadOnlySpan<T> list, long wanted, string name)
    {
        if (!list.IsEmpty) Length(list.Length, wanted, name);
        return list.ToArray();
    }

    private static SurefootException LastError(ErrorCode status)
    {
        long index = Native.sft_error_index();
        return new(status, Marshal.PtrToStringUTF8((IntPtr)Native.sft_error_message()), index < 0 ? null : (int)index);
    }
}
