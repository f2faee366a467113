namespace Surefoot.Tests;

internal static class ThreadTests
{
    private static readonly Ray3[] Rays = [.. Enumerable.Repeat(new Ray3 { Origin = Above, Direction = Down }, 2000)];

    public static void AFiltersExceptionLeavesTheCall()
    {
        using World3 world = NewWorld();
        using var pool = new Pool(3);
        var failing = new Filter { Accept = (_, data) => 1 / data > 0 };
        Throws<DivideByZeroException>(() => world.CastRay(Above, Down, filter: failing));
        Throws<DivideByZeroException>(() => world.CastRays(Rays, new Hit3[Rays.Length], failing, pool));
        world.Remove(world.CastRay(Above, Down)!.Value.Body);
    }

    public static void AFilterMayReadTheWorldButNotChangeIt()
    {
        using World3 world = NewWorld();
        Expect(world.CastRay(Above, Down, filter: new() { Accept = (body, _) => world.Contains(body) }) is not null);
        var removing = new Filter { Accept = (body, _) => { world.Remove(body); return true; } };
        Throws<InvalidOperationException>(() => world.CastRay(Above, Down, filter: removing));
        Expect(world.BodyCount == 1);
    }

    public static void ThreadsShareAWorldForQueries()
    {
        using World3 world = NewWorld();
        using var pool = new Pool(2);
        Parallel.For(0, 40, _ =>
        {
            var hits = new Hit3[Rays.Length];
            world.CastRays(Rays, hits, pool: pool);
            Expect(hits.All(hit => hit.Distance == 1));
        });
    }

    public static void RacingChangesAreRefusedWhole()
    {
        using World3 world = NewWorld();
        using Shape3 ball = Shape3.Ball(1);
        int added = 0, refused = 0;
        void Race()
        {
            while (Volatile.Read(ref refused) < 20 && Volatile.Read(ref added) < 1_000_000)
            {
                try
                {
                    world.Add(ball, new() { Position = Above * (3.0 * added) });
                    Interlocked.Increment(ref added);
                }
                catch (InvalidOperationException)
                {
                    Interlocked.Increment(ref refused);
                }
            }
        }
        var other = new Thread(Race);
        other.Start();
        Race();
        other.Join();
        Expect(refused > 0 && world.BodyCount == 1 + added);
    }
}
