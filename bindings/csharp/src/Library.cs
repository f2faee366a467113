using System;
using System.Runtime.InteropServices;

namespace Surefoot;

/// <summary>The library's constants and versions.</summary>
public static unsafe partial class Library
{
    /// <summary>Stands for "no limit" wherever a length or a speed may have none. It is finite.</summary>
    public const double Unlimited = double.MaxValue;

    /// <summary>The native library's, such as "1.0.0".</summary>
    public static string Version => Marshal.PtrToStringUTF8((IntPtr)Native.sft_version());

    /// <summary>Builds that share this number give bit-identical results on every machine.</summary>
    public static uint SimulationVersion => Native.sft_simulation_version();
}

internal static unsafe partial class Native
{
    private const string LibraryName = "surefoot_c";

    // Every error is an exception, so none is logged.
    static Native() => sft_set_log_callback(IntPtr.Zero, null);
}
