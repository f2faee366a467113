namespace Surefoot.Tests;

internal static class QueryTests
{
    private static readonly Vec3 Eye = new(0, 5, 0), Ahead = new(1, 0, 0);

    public static void ListsAreWholeOrSayHowLongTheyWouldBe()
    {
        using World3 world = NewWorld();
        Id[] balls = AddBalls(world, 300);
        Expect(world.CastRayAll(Eye, Ahead).Select(hit => hit.Body).SequenceEqual(balls));
        Span<Hit3> two = stackalloc Hit3[2];
        Expect(world.CastRayAll(Eye, Ahead, two) == 300 && two[1].Distance == 5);
        Expect(world.CastRay(Eye, Ahead, maxDistance: 1) is null && world.CastRayAny(Eye, Ahead));
    }

    public static void FiltersChooseBodies()
    {
        using World3 world = NewWorld();
        Id[] balls = AddBalls(world, 6);
        Expect(world.CastRay(Eye, Ahead, filter: new() { Mask = ~2u })?.UserData == 2);
        Expect(world.CastRay(Eye, Ahead, filter: new() { Ignore = balls[0] })?.UserData == 2);
        Expect(world.CastRay(Eye, Ahead, filter: new() { Accept = (_, data) => data > 4 })?.UserData == 5);
        Id trigger = world.Add(Shape3.Ball(0.1), new() { Position = Eye + Ahead, Trigger = true });
        Expect(world.CastRay(Eye, Ahead, filter: new() { Triggers = true })?.Body == trigger);
    }

    public static void ShapesAreSweptAndOverlapped()
    {
        using World3 world = NewWorld();
        AddBalls(world, 2);
        using Shape3 rod = Shape3.Box(new(-2, -0.1, -0.1), new(2, 0.1, 0.1));
        var upright = Rotation3.FromDegrees(new(0, 0, 1), 90);
        Expect(Near(world.Sweep(rod, Eye, Down * 9, upright)!.Value.Distance, 3));
        Expect(world.OverlapAll(rod, new(4.5, 5, 0)).Length == 2 && !world.OverlapAny(rod, new(4.5, 5, 0), upright));
    }

    public static void BatchesFillSpans()
    {
        using World3 world = NewWorld();
        using var pool = new Pool(2);
        Ray3[] rays = [new() { Origin = Above, Direction = Down }, new() { Origin = Above, Direction = Above }];
        var hits = new Hit3[2];
        world.CastRays(rays, hits, pool: pool);
        Expect(hits[0].Found && hits[0].Distance == 1 && !hits[1].Found);
        Throws<ArgumentException>(() => world.CastRays(rays, new Hit3[1]));

        Id[] balls = AddBalls(world, 2);
        world.MoveBodies(balls, [new() { Position = Eye }, new() { Position = Eye + Ahead }], Dt);
        Expect(world.OverlappingPairs() is [Pair pair] && balls.Contains(pair.A) && balls.Contains(pair.B));
    }

    public static void TriggersReportEvents()
    {
        using World3 world = NewWorld();
        Id zone = world.Add(Shape3.Ball(1), new() { Position = Eye, Trigger = true, UserData = ulong.MaxValue });
        Id ball = world.Add(Shape3.Ball(1), new() { Position = Eye });
        List<Event> events = [];
        Expect(world.CollectEvents(events));
        Expect(events is [{ Entered: true, WatcherData: ulong.MaxValue } entry] && entry.Watcher == zone && entry.Other == ball);
        world.TeleportBody(ball, Eye * 2);
        world.CollectEvents(events);
        Expect(events is [{ Entered: false, Trigger: true }]);
    }

    private static Id[] AddBalls(World3 world, int count) => [.. Enumerable.Range(1, count).Select(i =>
        world.Add(Shape3.Ball(1), new() { Position = Eye + Ahead * (3 * i), UserData = (ulong)i, Layers = 1u << i % 2 }))];
}
