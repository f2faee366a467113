// What ties flow fields and navigation meshes to their worlds.
using System;

namespace Surefoot;

public partial class FlowField
{
    internal World2? World { get; set; }
}

public partial class NavMesh
{
    internal NavMesh(IntPtr pointer, World3 world) : base(pointer, world) { }
}

public unsafe partial class World3
{
    private NavMesh? _navMesh;

    /// <summary>
    /// The world's own mesh. Agents see each change to it, and snapshots hold it. It lasts as long as
    /// the world, and disposing it does nothing.
    /// </summary>
    public NavMesh NavMesh
    {
        get
        {
            using var lease = Lease.Read(this, "world");
            return _navMesh ??= new NavMesh(Native.sft3_world_nav_mesh(lease.Pointer), this);
        }
    }

    /// <summary>
    /// Builds a mesh from the bodies that block the character, as they stand now. <c>materials</c>
    /// lists up to 62 that can be given a cost. The Windows library cannot do this.
    /// </summary>
    public NavMesh BuildNavMesh(NavSettings? settings = null, ReadOnlySpan<uint> materials = default, Pool? pool = null)
    {
        NavSettings given = settings ?? new NavSettings();
        using var poolLease = Lease.Share(pool);
        using var lease = Lease.Read(this, "world");
        fixed (uint* numbers = materials.ToArray())
        {
            given.Materials = numbers;
            given.MaterialCount = (nuint)materials.Length;
            IntPtr mesh;
            Check.Status(Native.sft3_build_nav_mesh(lease.Pointer, &given, poolLease.Pointer, &mesh));
            return new NavMesh(mesh);
        }
    }
}
