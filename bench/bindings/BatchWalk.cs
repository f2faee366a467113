// The work of batch_walk.cpp, from C#: Game LEVEL REPEATS
using System.Diagnostics;
using System.Globalization;
using Surefoot;

const int Count = 1000, Ticks = 90;

using var world = new World3();
world.AddLevel(Level3.Load(args[0]));
Id[] walkers = [.. Enumerable.Range(0, Count).Select(i =>
    world.AddCharacter(new() { Position = new(i % 40 * 0.5 - 10, 0, i / 40 * 0.5 - 6), Layers = 0 }))];
using Snapshot3 start = world.Save();

var outcomes = new CharacterMove3[Count];
double plain = TimeWalk([]), withOutcomes = TimeWalk(outcomes);
ulong bits = 0;
foreach (CharacterMove3 move in outcomes)
{
    var (x, y, z) = move.State.Position;
    bits += BitConverter.DoubleToUInt64Bits(x) + BitConverter.DoubleToUInt64Bits(y) + BitConverter.DoubleToUInt64Bits(z);
}
Console.WriteLine($"{plain:F0} {withOutcomes:F0} {bits:x}");

double TimeWalk(CharacterMove3[] moves)
{
    var inputs = new CharacterInput3[Count];
    long[] least = [.. Enumerable.Repeat(long.MaxValue, Ticks)];
    for (int repeat = 0; repeat < int.Parse(args[1], CultureInfo.InvariantCulture); ++repeat)
    {
        world.Restore(start);
        for (int tick = 0; tick < Ticks; ++tick)
        {
            int turn = tick / 30;
            for (int i = 0; i < Count; ++i) inputs[i].Velocity = new((i * 7 + turn) % 8 - 3.5, 0, (i * 3 + turn) % 7 - 3.0);
            long begin = Stopwatch.GetTimestamp();
            world.MoveAll(walkers, inputs, 1.0 / 60, moves);
            least[tick] = Math.Min(least[tick], Stopwatch.GetTimestamp() - begin);
        }
    }
    return least.Sum() * (1e9 / Stopwatch.Frequency) / (Ticks * Count);
}
