"""The work of batch_walk.cpp, from Python: batch_walk.py LEVEL REPEATS"""

import sys
import time

import numpy as np
from numpy.typing import NDArray

import surefoot as sf

COUNT, TICKS = 1000, 90

world = sf.World3()
world.add_level(sf.Level3.load(sys.argv[1]))
places = [(i % 40 * 0.5 - 10, 0, i // 40 * 0.5 - 6) for i in range(COUNT)]
walkers = np.array([world.add_character(position=place, layers=0) for place in places], np.uint64)
start = world.save()


def time_walk(moves: NDArray[np.void] | None) -> float:
    inputs, index = sf.CharacterInput3.array(COUNT), np.arange(COUNT)
    least = [sys.maxsize] * TICKS
    for _ in range(int(sys.argv[2])):
        world.restore(start)
        for tick in range(TICKS):
            inputs["velocity"][:, 0] = (index * 7 + tick // 30) % 8 - 3.5
            inputs["velocity"][:, 2] = (index * 3 + tick // 30) % 7 - 3.0
            begin = time.perf_counter_ns()
            world.move_all(walkers, inputs, 1 / 60, moves)
            least[tick] = min(least[tick], time.perf_counter_ns() - begin)
    return sum(least) / (TICKS * COUNT)


outcomes = sf.CharacterMove3.array(COUNT)
plain, with_outcomes = time_walk(None), time_walk(outcomes)
bits = outcomes["state"]["position"].copy().view(np.uint64).sum()
print(f"{plain:.0f} {with_outcomes:.0f} {bits:x}")
