import math

import numpy as np
import pytest
from pytest import approx

import surefoot as sf

AHEAD = (0, 5, 0), (1, 0, 0)


@pytest.fixture
def balls(world):
    """More than a list of results holds at first."""
    return [world.add(sf.Shape3.ball(1), position=(3 * i, 5, 0), user_data=i, layers=1 << i % 2)
            for i in range(1, 101)]


def test_rays(world, balls):
    hit = world.cast_ray(*AHEAD)
    assert (hit.body, hit.distance, hit.normal) == (balls[0], 2, (-1, 0, 0))
    assert world.cast_ray(*AHEAD, max_distance=1) is None
    assert world.cast_ray_any(*AHEAD, math.inf)
    assert [hit.body for hit in world.cast_ray_all(*AHEAD)] == balls


def test_filters(world, balls):
    assert world.cast_ray(*AHEAD, mask=~2).user_data == 2
    assert world.cast_ray(*AHEAD, ignore=balls[0]).user_data == 2
    assert world.cast_ray(*AHEAD, accept=lambda body, data: data > 4).user_data == 5
    trigger = world.add(sf.Shape3.ball(0.1), position=(1, 5, 0), trigger=True)
    assert world.cast_ray(*AHEAD, triggers=True).body == trigger


def test_shape_queries(world, balls):
    probe = sf.Shape3.box((-2, -0.1, -0.1), (2, 0.1, 0.1))
    upright = sf.rotation3((0, 0, 1), 90)
    assert world.sweep(probe, (0, 5, 0), (0, -9, 0), upright).distance == approx(3)
    assert len(world.sweep_all(probe, (0, 5, 0), (4, 0, 0))) == 2
    assert {hit.body for hit in world.overlap_all(probe, (4.5, 5, 0))} == set(balls[:2])
    assert not world.overlap_any(probe, (4.5, 5, 0), upright)
    assert world.nearest(probe, (-10, 1, 0), 2).distance == approx(0.9)


def test_a_batch_of_rays_fills_its_array(world):
    rays = sf.Ray3.array(3, origin=[(0, y, 0) for y in (1, 2, 3)], direction=(0, -1, 0))
    rays["max_distance"][1:] = math.inf, 1
    hits = sf.Hit3.array(3)
    assert world.cast_rays(rays, hits, sf.Pool(2)) is hits
    assert hits["found"].tolist() == [True, True, False]
    assert hits["distance"].tolist() == [1, 2, 0]


def test_moved_bodies_make_pairs(world, balls):
    assert len(world.overlapping_pairs()) == 0
    world.move_bodies(balls[:2], np.array([(0, 9, 0), (1, 9, 0)]), 1 / 60)
    assert [set(pair) for pair in world.overlapping_pairs().tolist()] == [set(balls[:2])]
    assert world.body(balls[1]).position == (1, 9, 0)


def test_events(world):
    zone = world.add(sf.Shape3.ball(1), position=(0, 5, 0), trigger=True, user_data=2**64 - 1)
    ball = world.add(sf.Shape3.ball(1), position=(0, 5, 0))
    entered = world.collect_events()
    world.teleport_body(ball, (0, 9, 0))
    left = world.collect_events()
    assert entered.complete
    assert [(e.watcher, e.watcher_data, e.other, e.entered) for e in entered + left] == [
        (zone, 2**64 - 1, ball, True), (zone, 2**64 - 1, ball, False)]
