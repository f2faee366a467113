"""Filters, threads, forks and the end of the interpreter."""

import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pytest

import surefoot as sf

DOWN = (0, 1, 0), (0, -1, 0)


def test_a_filters_exception_leaves_the_call(world):
    rays = sf.Ray3.array(2000, origin=DOWN[0], direction=DOWN[1])
    with pytest.raises(ZeroDivisionError):
        world.cast_ray(*DOWN, accept=lambda body, data: 1 / data)
    with pytest.raises(ZeroDivisionError):
        world.cast_rays(rays, pool=sf.Pool(3), accept=lambda body, data: 1 / data)
    assert world.cast_rays(rays, pool=sf.Pool(3), accept=lambda body, data: True)["found"].all()


def test_a_filter_may_read_the_world_but_not_change_it(world):
    assert world.cast_ray(*DOWN, accept=lambda body, data: world.body(body).layers == 1)
    with pytest.raises(sf.BusyError):
        world.cast_ray(*DOWN, accept=lambda body, data: world.remove(body))
    with pytest.raises(sf.BusyError):
        world.cast_ray(*DOWN, accept=lambda body, data: world.nav_mesh.remove(1))
    world.remove(world.cast_ray(*DOWN).body)
    assert world.body_count == 0


def test_a_filter_cannot_overflow_the_stack(world):
    def again(body, data):
        return world.cast_ray(*DOWN, accept=again)

    with pytest.raises(RecursionError):
        again(0, 0)


def test_a_batch_lets_other_threads_run_but_not_use_its_world(world):
    walkers = [world.add_character(layers=0) for _ in range(500)]
    inputs, refused = sf.CharacterInput3.array(500, jump=1), Event()

    def move():
        for _ in range(10000):
            world.move_all(walkers, inputs, 1 / 60)
            if refused.is_set():
                return

    with ThreadPoolExecutor() as threads:
        moving = threads.submit(move)
        with pytest.raises(sf.BusyError, match="World3 is being changed"):
            while not moving.done():
                world.floor_under((0, 1, 0))
        refused.set()
        moving.result()


def test_threads_share_a_world_for_queries(world):
    rays, pool = sf.Ray3.array(2000, origin=DOWN[0], direction=DOWN[1]), sf.Pool(2)
    with ThreadPoolExecutor(4) as threads:
        for hits in threads.map(lambda _: world.cast_rays(rays, pool=pool), range(40)):
            assert (hits["distance"] == 1).all()


def test_arrays_may_change_under_a_batch():
    world = sf.World2()
    world.add(sf.Shape2.tile_grid(np.eye(60, dtype=int)))
    units = np.uint64([world.add_unit(position=divmod(i, 50)) for i in range(2000)])
    field = world.make_flow_field(region=((0, 0), (60, 60)))
    field.set_goals([(9, 1)])
    field.update()
    ids, vectors, done = units.copy(), np.ones((2000, 2)), Event()
    rays = sf.Ray2.array(2000, direction=(1, 0))

    def spoil():
        while not done.is_set():
            for id, number in (2**31, np.nan), (2**31, 1e300), (units[-1], 1):
                ids[-1] = id
                vectors[-1] = rays["origin"][-1] = rays["direction"][-1] = number

    interval, succeeded = sys.getswitchinterval(), 0
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor() as threads:
        threads.submit(spoil)
        try:
            for call in 300 * [lambda: world.set_wanted_velocities(ids, vectors),
                               lambda: world.unit_positions(ids), lambda: world.cast_rays(rays),
                               lambda: field.velocities(vectors, 1)]:
                try:
                    call()
                    succeeded += 1
                except sf.SurefootError:
                    pass
        finally:
            done.set()
            sys.setswitchinterval(interval)
    world.step_crowd(1 / 30)
    assert succeeded and np.isfinite(world.unit_positions(units)).all()


@pytest.mark.parametrize("ending", ["""
    def cast():
        while True:
            world.cast_rays(rays, pool=pool, accept=lambda body, data: started.set())
            world.cast_rays(rays)

    started = threading.Event()
    for _ in range(3):
        threading.Thread(target=cast, daemon=True).start()
    started.wait()
    """, """
    world.cast_rays(rays, pool=pool)
    if os.fork() == 0:
        assert world.cast_rays(rays, pool=pool)["found"].all()
        del pool
    else:
        assert os.wait()[1] == 0
    """], ids=["daemon threads", "fork"])
def test_a_process_ends_cleanly(ending):
    start = """
    import os, threading, surefoot as sf
    world, pool = sf.World3(), sf.Pool(2)
    world.add(sf.Shape3.ball(1))
    rays = sf.Ray3.array(500, direction=(1, 0, 0))"""
    command = [sys.executable, "-W", "ignore", "-c", textwrap.dedent(start + ending)]
    ended = subprocess.run(command, capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
