import sys

import surefoot as sf

world = sf.World3()
world.add_level(sf.Level3.load(sys.argv[1] if len(sys.argv) > 1 else "levels/building.obj"))
hero = world.add_character(position=(-11, 0, -7))
for _ in range(100):
    move = world.move(hero, 1 / 60, velocity=(4, 0, 0))

x, y, z = move.state.position
print(f"{x:.9f} {y:.9f} {z:.9f}")
sys.exit(0 if y > 3 else 1)  # It has walked up to the next floor.
