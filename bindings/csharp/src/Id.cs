namespace Surefoot;

/// <summary>
/// A body, a character or a unit of one world. The default is none. A removed object's id stays
/// stale. Worlds that are built alike give the same ids, so one cannot tell another's from its own.
/// </summary>
public readonly record struct Id(ulong Value)
{
    /// <summary>For storing it, or sending it to a machine that has the same world.</summary>
    public ulong Value { get; } = Value;
}
