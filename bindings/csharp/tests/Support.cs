global using System.Numerics;
global using static Surefoot.Tests.Support;

using System.Runtime.CompilerServices;

namespace Surefoot.Tests;

internal static class Support
{
    public const double Dt = 1.0 / 60;

    public static readonly Vec3 Above = new(0, 1, 0), Down = new(0, -1, 0);

    // It has a floor at a height of 0.
    public static World3 NewWorld()
    {
        var world = new World3();
        world.Add(Shape3.Box(new Vec3(-20, -1, -20), new Vec3(20, 0, 20)));
        return world;
    }

    public static void Expect(bool holds, [CallerArgumentExpression(nameof(holds))] string code = "")
    {
        if (!holds) throw new InvalidOperationException($"Expected {code}");
    }

    public static bool Near(double a, double b, double tolerance = 1e-6) => Math.Abs(a - b) <= tolerance;

    public static T Throws<T>(Action action, [CallerArgumentExpression(nameof(action))] string code = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T error) when (error.GetType() == typeof(T))
        {
            return error;
        }
        throw new InvalidOperationException($"Expected a {typeof(T).Name} from {code}");
    }
}
