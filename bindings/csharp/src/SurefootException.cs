using System;

namespace Surefoot;

/// <summary>The library refused a call, which has changed nothing in a world.</summary>
public sealed class SurefootException : Exception
{
    internal SurefootException(ErrorCode code, string message, int? index)
        : base(index is null ? message : $"{message} (at index {index})")
    {
        Code = code;
        Index = index;
    }

    /// <summary>The kind of error.</summary>
    public ErrorCode Code { get; }

    /// <summary>The element of a list that caused it, if one did.</summary>
    public int? Index { get; }
}
