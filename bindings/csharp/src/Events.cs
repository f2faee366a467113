// A world's list of events lasts only until its next call, so it is copied during the lease.
using System;
using System.Collections.Generic;

namespace Surefoot;

public unsafe partial class World2
{
    /// <inheritdoc cref="World3.CollectEvents"/>
    public bool CollectEvents(List<Event> events)
    {
        RawEvents.Clear(events);
        using var lease = Lease.Write(this, "world");
        RawEvents found;
        Check.Status(Native.sft2_collect_events(lease.Pointer, &found));
        return found.AddTo(events);
    }
}

public unsafe partial class World3
{
    /// <summary>
    /// Replaces the list's contents with what entered and left triggers, and began and ended contacts,
    /// since the last call. Returns false if that was so long ago that some events have been lost.
    /// </summary>
    public bool CollectEvents(List<Event> events)
    {
        RawEvents.Clear(events);
        using var lease = Lease.Write(this, "world");
        RawEvents found;
        Check.Status(Native.sft3_collect_events(lease.Pointer, &found));
        return found.AddTo(events);
    }
}

internal unsafe partial struct RawEvents
{
    public static void Clear(List<Event> events) => (events ?? throw new ArgumentNullException(nameof(events))).Clear();

    public readonly bool AddTo(List<Event> events)
    {
        foreach (Event one in new ReadOnlySpan<Event>(List, checked((int)Count))) events.Add(one);
        return Complete;
    }
}
