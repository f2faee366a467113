import numpy as np

import surefoot as sf

tiles = np.zeros((40, 60), np.uint16)
tiles[:36, 30] = sf.Tile.SOLID
world = sf.World2()
world.add(sf.Shape2.tile_grid(tiles))

zombies = np.array([world.add_unit(position=(1 + i % 10, 1 + i // 10)) for i in range(60)])
field = world.make_flow_field(region=((0, 0), (60, 40)))
field.set_goals([(50, 10)])
for _ in range(1800):
    field.update()
    positions = world.unit_positions(zombies)
    world.set_wanted_velocities(zombies, field.velocities(positions, speed=3))
    world.step_crowd(1 / 30)

assert (positions[:, 0] > 31).all()  # They have got round the wall.
