using System.Numerics;
using Surefoot;

using var world = new World3();
using var level = Level3.Load(args.Length > 0 ? args[0] : "levels/building.obj");
world.AddLevel(level);
Id hero = world.AddCharacter(new CharacterDef3 { Position = new Vector3(-11, 0, -7) });
for (int frame = 0; frame < 100; ++frame)
{
    world.Move(hero, new CharacterInput3 { Velocity = 4 * Vector3.UnitX }, 1.0 / 60);
}

var (x, y, z) = world.GetState(hero).Position;
Console.WriteLine(FormattableString.Invariant($"{x:F9} {y:F9} {z:F9}"));
return y > 3 ? 0 : 1; // It has walked up to the next floor.
