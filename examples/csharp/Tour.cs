using System.Numerics;
using Surefoot;

return CollectACoin() && MoveInBatches() && LeadAHorde() && Chase() ? 0 : 1;

static bool CollectACoin()
{
    const uint Enemies = 1 << 1;

    using var world = new World2();
    world.Add(Shape2.Box(new(-20, 1), new(20, 2)));
    Id coin = world.Add(Shape2.Ball(0.3), new() { Position = new(3, 0.5), Trigger = true });
    world.Add(Shape2.Ball(0.5), new() { Position = new(15, 0.5), Layers = Enemies, UserData = 7 });
    Id hero = world.AddCharacter(new() { Gravity = 30, Feel = { CoyoteTime = 0.1, AirJumps = 1 } });

    var events = new List<Event>();
    Vector2 position = default;
    for (int frame = 0; frame < 60; ++frame)
    {
        position = (Vector2)world.Move(hero, new() { Velocity = new(5, 0) }, 1.0 / 60).State.Position;
        world.CollectEvents(events);
        foreach (Event one in events)
        {
            if (one.Watcher == coin && one.Entered) world.Remove(coin);
        }
    }

    if (world.CastRay(position, Vector2.UnitX, 20, new Filter { Mask = Enemies }) is Hit2 hit)
    {
        Console.WriteLine($"enemy {hit.UserData} is {hit.Distance:F1} away");
    }
    return !world.Contains(coin);
}

static bool MoveInBatches()
{
    using var world = new World3();
    world.Add(Shape3.Box(new(-100, -1, -100), new(100, 0, 100)));
    Id[] walkers = [.. Enumerable.Range(0, 50).Select(x => world.AddCharacter(new() { Position = new(x, 0, 0) }))];

    using var pool = new Pool();
    var inputs = new CharacterInput3[walkers.Length];
    var positions = new Vector3[walkers.Length];
    Array.Fill(inputs, new CharacterInput3 { Velocity = 4 * Vector3.UnitZ });
    world.MoveAll(walkers, inputs, 1.0 / 60, pool: pool);
    world.CharacterPositions(walkers, positions);
    return positions.All(position => position.Z > 0.06);
}

static bool LeadAHorde()
{
    using var world = new World2();
    Id map = world.Add(Shape2.TileGrid(columns: 60, rows: 40));
    for (int row = 0; row < 36; ++row) world.SetTile(map, 30, row, Tile.Solid);

    Id[] zombies = [.. Enumerable.Range(0, 60).Select(i => world.AddUnit(new() { Position = new(1 + i % 10, 1 + i / 10) }))];
    using FlowField field = world.MakeFlowField(new() { Region = new(new(0, 0), new(60, 40)) });
    field.SetGoals([new Vec2(50, 10)]);
    Vec2[] positions = new Vec2[zombies.Length], wanted = new Vec2[zombies.Length];
    for (int tick = 0; tick < 1800; ++tick)
    {
        field.Update();
        world.UnitPositions(zombies, positions);
        field.Velocities(positions, 3, wanted);
        world.SetWantedVelocities(zombies, wanted);
        world.StepCrowd(1.0 / 30);
    }
    return positions.All(position => position.X > 31); // They have got round the wall.
}

static bool Chase()
{
    using var world = new World3();
    using var level = Level3.Load("levels/building.obj");
    world.AddLevel(level);

    using NavMesh mesh = world.BuildNavMesh(new NavSettings { Jump = 1 });
    world.SetNavMesh(mesh);
    Id zombie = world.AddAgent(new() { Position = new(-11, 0, -7) });
    world.GiveOrder([zombie], new() { Goal = new(-6, 6.6, 0), Speed = 4 });
    for (int tick = 0; tick < 3600 && world.Arrivals().Length == 0; ++tick) world.StepAgents(1.0 / 60);
    return world.Arrivals() is [{ Reached: true }];
}
