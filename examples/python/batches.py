import numpy as np

import surefoot as sf

world = sf.World3()
world.add(sf.Shape3.box((-100, -1, -100), (100, 0, 100)))
walkers = np.array([world.add_character(position=(x, 0, 0)) for x in range(50)], np.uint64)

inputs = sf.CharacterInput3.array(len(walkers), velocity=(0, 0, 4))
inputs["jump_height"][::2] = 1
moves = sf.CharacterMove3.array(len(walkers))
world.move_all(walkers, inputs, 1 / 60, out=moves)
airborne = walkers[~moves["state"]["grounded"]]

eyes = world.character_positions(walkers) + (0, 2, 0)
hits = world.cast_rays(sf.Ray3.array(len(eyes), origin=eyes, direction=(0, -1, 1)), pool=sf.Pool())
seen = hits["point"][hits["found"]]

assert len(airborne) == 25 and len(seen) == 50
