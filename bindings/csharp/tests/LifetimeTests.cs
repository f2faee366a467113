using System.Reflection;

namespace Surefoot.Tests;

internal static class LifetimeTests
{
    public static void EveryCallOnADisposedObjectThrows()
    {
        World3 solid = NewWorld();
        var flat = new World2();
        NavMesh mesh = solid.BuildNavMesh();
        FlowField field = flat.MakeFlowField(new() { Region = new(default, new(2, 2)) });
        var level = Level2.Load("levels/fortress.txt");
        NativeObject[] objects = [solid, solid.NavMesh, flat, mesh, mesh.MakeField(default), new NavPath(), Shape3.Ball(1), field, level];
        int calls = 0;
        foreach (NativeObject target in objects)
        {
            target.Dispose();
            target.Dispose();
            foreach (MethodInfo method in target.GetType().GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly))
            {
                ParameterInfo[] parameters = method.GetParameters();
                if (parameters.Any(parameter => parameter.ParameterType.IsByRefLike)) continue; // Reflection cannot pass a span.
                Exception? error = Throws<TargetInvocationException>(() => method.Invoke(target, new object?[parameters.Length])).InnerException;
                Expect(error is ObjectDisposedException or ArgumentNullException, method.Name);
                calls += error is ObjectDisposedException ? 1 : 0;
            }
        }
        Expect(calls > 90);
    }

    public static void DisposedAndNullArgumentsThrow()
    {
        using World3 world = NewWorld();
        Shape3 ball = Shape3.Ball(1);
        var pool = new Pool(2);
        world.Add(ball, new() { Position = Above * 3 });
        ball.Dispose();
        pool.Dispose();
        Throws<ObjectDisposedException>(() => world.Add(ball));
        Throws<ObjectDisposedException>(() => Shape3.Compound([Shape3.Ball(1), ball]));
        Throws<ObjectDisposedException>(() => world.StepAgents(Dt, pool));
        Throws<ArgumentNullException>(() => world.Add(null!));
        Throws<ArgumentNullException>(() => Shape3.Compound([null!]));
        Expect(world.CastRay(Above, Above)?.Distance == 1);

        var flat = new World2();
        using FlowField field = flat.MakeFlowField(new() { Region = new(default, new(2, 2)) });
        flat.Dispose();
        Throws<ObjectDisposedException>(field.Update);
    }

    public static void AMeshKeepsItsWorldFromTheCollector()
    {
        static (NavMesh, Snapshot3) Make()
        {
            World3 world = NewWorld();
            world.SetNavMesh(world.BuildNavMesh());
            return (world.NavMesh, world.Save());
        }
        (NavMesh mesh, Snapshot3 snapshot) = Make();
        mesh.Dispose();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        using var other = new World3();
        other.Restore(snapshot);
        Expect(mesh.FindPath(default, new(3, 0, 0)).Complete && other.BodyCount == 1);
    }

    public static void AWorldThatIsDisposedDuringACallLastsUntilItsEnd()
    {
        World3 world = NewWorld();
        var filter = new Filter { Accept = (_, _) => { world.Dispose(); return true; } };
        Expect(world.CastRay(Above, Down, filter: filter)?.Distance == 1);
        Throws<ObjectDisposedException>(() => world.CastRay(Above, Down));
    }
}
