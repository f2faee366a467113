namespace Surefoot.Tests;

internal static class NavigationTests
{
    private static readonly Vec3 Start = new(-5, 0, 0), Goal = new(5, 0, 0);

    public static void AFlowFieldFollowsItsWorld()
    {
        using var world = new World2();
        using FlowField field = world.MakeFlowField(new() { Region = new(default, new(20, 20)) });
        Vector2[] from = [new(1.5f, 1.5f)], to = [new(18.5f, 1.5f)], wanted = [default];
        field.SetGoals(to);
        field.Update();
        field.Velocities(from, 2, wanted);
        Expect(Near(wanted[0].X, 2, 0.1));
        world.Add(Shape2.Box(new(10, 0), new(11, 15)));
        Expect(field.FindPath(from[0], to[0]).Max(point => point.Y) > 15 && field.Distance(from[0]) > 30);
        Expect(field.Distance(new(99, 99)) == Library.Unlimited);
    }

    public static void UnitsCarryOutTheirOrders()
    {
        using var world = new World2();
        Id unit = world.AddUnit(new() { Priority = 3, PassesThrough = 8 });
        Expect(world.GetUnit(unit) is { Priority: 3, PassesThrough: 8, Holding: false } && world.UnitCount == 1);
        world.GiveOrder([unit], new() { Goal = new(2, 0), UserData = 1 });
        world.QueueOrder([unit], new() { Goal = new(2, 2), UserData = 2 }, speeds: [5]);
        Expect(world.ListOrders(unit) is [{ Order.Speed: 3 }, { Order.Speed: 5 }]);
        List<Arrival> arrivals = [];
        for (int tick = 0; tick < 120; ++tick)
        {
            world.StepCrowd(1.0 / 30);
            arrivals.AddRange(world.Arrivals());
        }
        Expect(arrivals is [{ OrderData: 1, Reached: true }, { OrderData: 2, Reached: true }]);
    }

    public static void ZonesAndLinksChangeAPath()
    {
        using World3 world = NewWorld();
        using NavMesh mesh = world.BuildNavMesh(new() { Character = { Radius = 0.5 } }, materials: [0]);
        Expect(mesh.Settings.Character.Radius == 0.5 && Near(mesh.FindPath(Start, Goal).Length, 10));
        mesh.AddZone(new() { Box = new(new(-1, -1, -30), new(1, 3, 30)) });
        Expect(mesh.PathCost(Start, Goal) == Library.Unlimited && mesh.Walk(Start, Goal)?.Blocked == true);
        mesh.AddLink(new() { Start = new(-3, 0, 0), End = new(3, 0, 0), Kind = LinkKind.Teleport });
        using var stored = NavMesh.Load(mesh.Store());
        Expect(stored.FindPath(Start, Goal).GetPoints().Single(point => point.HasLink).Link.Kind == LinkKind.Teleport);
        Expect(stored.MakeField(Goal).Heading(Start) is { Complete: true, HasLink: true });
    }

    public static void AWorldRebuildsItsOwnMeshAndItsAgentGoesRound()
    {
        using World3 world = NewWorld();
        world.SetNavMesh(world.BuildNavMesh());
        Shape3 wall = Shape3.Box(new(-1, 0, -4), new(1, 3, 4));
        world.Add(wall);
        world.NavMesh.Rebuild(world, wall.Bounds);
        world.SetNavMesh(world.NavMesh);
        Id agent = world.AddAgent(new() { Position = Start });
        world.GiveOrder(world.ListAgents(), new() { Goal = Goal });
        for (int tick = 0; tick < 300; ++tick) world.StepAgents(1.0 / 30);
        Expect((world.GetState(agent).Position - Goal).Length() < 0.5);
    }
}
