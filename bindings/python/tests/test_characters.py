import copy
import math

import numpy as np
import pytest
from pytest import approx

import surefoot as sf

DT = 1 / 60


def test_keywords_change_the_settings_that_are_given(world):
    heavy = sf.CharacterDef3(gravity=50, feel=sf.Feel(air_jumps=2))
    settings = world.settings(world.add_character(heavy, shape=sf.CharacterShape.BOX))
    assert (settings.gravity, settings.feel.air_jumps, settings.radius) == (50, 2, 0.3)
    assert settings.shape is sf.CharacterShape.BOX
    assert settings.max_fall_speed == settings.feel.acceleration == math.inf


def test_set_settings_keeps_the_rest(world):
    hero = world.add_character(height=1, step=0.1)
    assert world.set_settings(hero, slope=20)
    assert (world.settings(hero).slope, world.settings(hero).step) == (20, 0.1)
    world.add(sf.Shape3.box((-1, 1.2, -1), (1, 2, 1)))
    assert not world.set_settings(hero, height=2)
    assert not world.set_height(hero, 2)


def test_a_move_reports_what_it_touched(world):
    wall = world.add(sf.Shape3.box((1, 0, -5), (2, 3, 5)))
    hero = world.add_character()
    assert world.wall_beside(hero, 0.1) is None
    move = world.move(hero, 0.5, velocity=(4, 0, 0))
    assert move.state.grounded and move.state.position.x == approx(0.7, abs=0.01)
    assert wall in [touch.body for touch in move.touches]
    assert len(move.touches) == move.touch_count
    assert world.wall_beside(hero, 0.1).body == wall
    assert world.move(hero, DT, jump_height=1).jumped


def test_a_conveyor_carries(world):
    hero = world.add_character()
    world.set_surface(world.state(hero).ground.body, velocity=(2, 0, 0))
    for _ in range(60):
        world.move(hero, DT)
    assert world.state(hero).position.x == approx(2, abs=0.1)


@pytest.mark.parametrize("as_records", [False, True])
def test_a_batch_is_single_moves(world, as_records):
    walkers = [world.add_character(position=(i - 15, 0, 0)) for i in range(30)]
    velocities = np.random.default_rng(1).uniform(-4, 4, (30, 3))
    start = world.save()
    singly = [world.move(one, DT, velocity=v).state.position for one, v in zip(walkers, velocities)]
    world.restore(start)
    moves = sf.CharacterMove3.array(30)
    inputs = sf.CharacterInput3.array(30, velocity=velocities) if as_records else velocities
    world.move_all(walkers[::-1], inputs[::-1], DT, moves, sf.Pool(2))
    assert (world.character_positions(walkers) == singly).all()
    assert (moves["state"]["position"][::-1] == singly).all()
    assert (np.array(singly)[:, 2] != 0).all()


def test_a_packed_state_predicts_the_next_move(world):
    hero = world.add_character()
    state = sf.CharacterState3.unpack(world.move(hero, DT, jump=5).state.pack())
    predicted = world.predict(hero, state, DT, velocity=(1, 0, 0))
    assert predicted == world.move(hero, DT, velocity=(1, 0, 0))
    world.set_state(hero, state)
    assert world.state(hero) == state != predicted.state


def test_stored_bytes_restore_another_world(world):
    mesh = sf.Shape3.mesh([(0, 5, 0), (1, 5, 0), (0, 5, 1)])
    world.add(mesh)
    walkers = [world.add_character(position=(i - 15, 0, 3)) for i in range(30)]
    other = sf.World3()
    with pytest.raises(sf.MissingShapeError):
        other.load(world.store())
    with pytest.raises(sf.BadDataError):
        other.load(world.store()[:-1], [mesh])
    other.load(bytearray(world.store()), [mesh])
    assert other.state(walkers[-1]) == world.state(walkers[-1])


def test_records_and_vectors_are_values():
    feel = sf.Feel(coyote_time=0.1)
    assert feel.replace(coyote_time=0) == sf.Feel() != feel
    assert len({feel, copy.deepcopy(feel), feel.replace()}) == 1
    assert "coyote_time=0.1" in repr(feel)
    with pytest.raises(AttributeError):
        feel.coyote_time = 1
    assert (1, 1, 1) + 2 * sf.Vec3(1, 2, 3) - (0, 0, 1) == (3, 5, 6)
    assert -sf.Vec2(1, 2) + (1, 1) == (0, -1)
    assert (((7, 9) - sf.Vec2(1, 1)) / 2).length() == 5
