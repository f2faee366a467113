using System.Runtime.InteropServices;

namespace Surefoot.Tests;

internal static class CharacterTests
{
    public static void SettingsStartFromTheirDefaults()
    {
        using World3 world = NewWorld();
        Id hero = world.AddCharacter(new() { Height = 1, Pushable = true, Feel = { AirJumps = 2 }, MaxPushSpeed = 3 });
        CharacterDef3 settings = world.GetSettings(hero);
        Expect(settings is { Radius: 0.3, Pushable: true, ConstantSpeed: false, MaxPushSpeed: 3, Shape: CharacterShape.Capsule });
        Expect(settings.Feel is { AirJumps: 2, Acceleration: Library.Unlimited } && new Feel().JumpCut == 1);
        Expect(settings.ToString().Contains("AirJumps = 2 }", StringComparison.Ordinal));
        world.Add(Shape3.Box(new(-1, 1.2, -1), new(1, 2, 1)));
        Expect(world.TrySetSettings(hero, settings with { Slope = 20 }) && !world.TrySetHeight(hero, 2));
        Expect(Throws<SurefootException>(() => world.AddCharacter(default)).Code == ErrorCode.InvalidArgument);
    }

    public static void AMoveReportsWhatItTouched()
    {
        using World3 world = NewWorld();
        Id wall = world.Add(Shape3.Box(new(1, 0, -5), new(2, 3, 5))), hero = world.AddCharacter(new());
        Expect(world.WallBeside(hero, 0.1) is null);
        CharacterMove3 move = world.Move(hero, new() { Velocity = 4 * Vector3.UnitX }, 0.5);
        Expect(move.State.Grounded && Near(move.State.Position.X, 0.7, 0.01));
        Expect(move.Touches.Any(touch => touch.Body == wall) && world.WallBeside(hero, 0.1)?.Body == wall);
        Throws<ArgumentOutOfRangeException>(() => _ = move.Touches[move.Touches.Count]);
        Expect(world.Move(hero, new() { JumpHeight = 1 }, Dt).Jumped);
    }

    public static void ABatchIsSingleMoves()
    {
        using World3 world = NewWorld();
        world.Add(Shape3.Box(new(-20, 0, 0.4), new(20, 3, 1)));
        Id[] walkers = [.. Enumerable.Range(0, 30).Select(i => world.AddCharacter(new() { Position = new(i - 15, 0, 0) }))];
        CharacterInput3[] inputs = [.. walkers.Select((_, i) => new CharacterInput3 { Velocity = new(0, 0, i - 9), Jump = i % 2 })];
        using Snapshot3 start = world.Save();
        CharacterMove3[] singly = [.. walkers.Zip(inputs, (walker, input) => world.Move(walker, input, 0.1))];
        world.Restore(start);
        var moves = new CharacterMove3[30];
        MemoryMarshal.AsBytes(moves.AsSpan()).Fill(0xff);
        world.MoveAll(walkers, inputs, 0.1, moves);
        var positions = new Vector3[30];
        world.CharacterPositions(walkers, positions);
        for (int i = 0; i < 30; ++i)
        {
            Expect(moves[i].State.Pack().SequenceEqual(singly[i].State.Pack()) && moves[i].Jumped == (i % 2 == 1));
            Expect(moves[i] == singly[i] && moves[i] != singly[(i + 1) % 30]);
            Expect(positions[i] == (Vector3)singly[i].State.Position);
        }
        Expect(moves[29].Touches.Count > 0);
        Throws<ArgumentException>(() => world.MoveAll(walkers, inputs.AsSpan(1), Dt));
        Throws<ArgumentException>(() => world.MoveAll(walkers, inputs, Dt, moves.AsSpan(1)));
        walkers[7] = default;
        Expect(Throws<SurefootException>(() => world.MoveAll(walkers, inputs, Dt)) is { Code: ErrorCode.StaleHandle, Index: 7 });
    }

    public static void AFrameMakesNoGarbage()
    {
        using World3 world = NewWorld();
        world.Add(Shape3.Box(new(1, 0, -5), new(2, 3, 5)));
        Id[] hero = [world.AddCharacter(new())];
        CharacterInput3[] input = [new() { Velocity = new(4, 0, 0) }];
        var position = new Vector3[1];
        List<Event> events = [];
        var filter = new Filter { Ignore = hero[0] };
        long before = 0, touches = 0;
        for (int frame = 0; frame < 100; ++frame)
        {
            if (frame == 1) before = GC.GetAllocatedBytesForCurrentThread();
            foreach (Touch3 touch in world.Move(hero[0], input[0], Dt).Touches) ++touches;
            Expect(world.Predict(hero[0], world.GetState(hero[0]), input[0], Dt) == world.Move(hero[0], input[0], Dt));
            world.MoveAll(hero, input, Dt);
            world.CharacterPositions(hero, position);
            world.CastRay(Above, Down, filter: filter);
            world.CollectEvents(events);
        }
        Expect(GC.GetAllocatedBytesForCurrentThread() == before && touches > 0);
    }

    public static void APackedStatePredictsTheNextMove()
    {
        using World3 world = NewWorld();
        Id hero = world.AddCharacter(new());
        Span<byte> packet = stackalloc byte[Library.MaxPackedState];
        int size = world.Move(hero, new() { Jump = 5 }, Dt).State.Pack(packet);
        var state = CharacterState3.Unpack(packet[..size]);
        Vec3 predicted = world.Predict(hero, state, default, Dt).State.Position;
        Expect(predicted == world.Move(hero, default, Dt).State.Position && predicted != state.Position);
        world.SetState(hero, state);
        Expect(world.GetState(hero).Position == state.Position);
    }

    public static void StoredBytesRestoreAnotherWorld()
    {
        using World3 world = NewWorld(), other = new();
        using Shape3 mesh = Shape3.Mesh(new Vec3[] { new(0, 5, 0), new(1, 5, 0), new(0, 5, 1) });
        world.Add(mesh);
        Id hero = world.AddCharacter(new() { Position = new(3, 0, 0) });
        Expect(Throws<SurefootException>(() => other.Load(world.Store())).Code == ErrorCode.MissingShape);
        other.Load(world.Store(), [mesh]);
        Expect(other.GetState(hero).Position == world.GetState(hero).Position && other.BodyCount == 3);
    }
}
