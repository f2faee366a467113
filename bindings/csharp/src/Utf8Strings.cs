using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Surefoot;

// Strings, and lists of them that end with a null, in native memory for one call.
internal sealed unsafe class Utf8Strings : IDisposable
{
    private readonly List<IntPtr> _blocks = [];

    public byte* Add(string text, string name)
    {
        if ((text ?? throw new ArgumentNullException(name)).Contains('\0'))
        {
            throw new ArgumentException("It must not hold a NUL.", name);
        }
        _blocks.Add(Marshal.StringToCoTaskMemUTF8(text));
        return (byte*)_blocks[^1];
    }

    public void* AddList(IEnumerable<string>? texts, string name)
    {
        IntPtr[] pointers = [.. (texts ?? []).Select(text => (IntPtr)Add(text, name)), IntPtr.Zero];
        _blocks.Add(Marshal.AllocCoTaskMem(checked(pointers.Length * IntPtr.Size)));
        Marshal.Copy(pointers, 0, _blocks[^1], pointers.Length);
        return (void*)_blocks[^1];
    }

    public void Dispose() => _blocks.ForEach(Marshal.FreeCoTaskMem);
}
