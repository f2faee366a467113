"""Wrong arguments give an exception that names them, and never a crash."""

import gc
import inspect
import itertools
import math
import random
import re

import numpy as np
import pytest

import surefoot as sf


def misaligned(array):
    return np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype)


@pytest.mark.parametrize("call, error, message", [
    (lambda w, c: w.add_character(radus=1), TypeError, "'radus'.*radius"),
    (lambda w, c: w.add_character(radius="1"), TypeError, "radius must be a number, not str"),
    (lambda w, c: w.add_character(pushable="no"), TypeError, "pushable must be a bool"),
    (lambda w, c: w.add_character(shape=9), TypeError, "shape must be a CharacterShape"),
    (lambda w, c: w.add_character(user_data=-1), ValueError, "user_data must be from 0"),
    (lambda w, c: w.add_character(sf.CharacterDef2()), TypeError, "must be a CharacterDef3"),
    (lambda w, c: w.add(sf.Shape2.ball(1)), TypeError, "shape must be a Shape3, not Shape2"),
    (lambda w, c: w.move(c, 1, velocity=(1, 2)), ValueError, "velocity must have 3 numbers"),
    (lambda w, c: w.move(c, 1, velocity=(math.nan, 0, 0)), ValueError, "velocity must be finite"),
    (lambda w, c: w.move(c, 1, velocity=b"123"), TypeError, "velocity must be a sequence"),
    (lambda w, c: w.move_all([c], [sf.CharacterInput3()], 1), TypeError, "`array` makes"),
    (lambda w, c: w.move_all([c], [(0, 0, 0)], 1, misaligned(sf.CharacterMove3.array(1))),
     ValueError, "aligned"),
    (lambda w, c: sf.Vec2(1, 2) * (1, 2), TypeError, "tuple"),
    (lambda w, c: w.move(0, 1), sf.StaleHandleError, "character"),
    (lambda w, c: w.move_all([c, 0], np.zeros((2, 3)), 1), sf.StaleHandleError, "at index 1"),
    (lambda w, c: w.move_all([c], np.zeros((2, 3)), 1), ValueError, "inputs must have 1 elements"),
    (lambda w, c: w.move_all([c], np.zeros((1, 2)), 1), ValueError, r"shape \(N, 3\)"),
    (lambda w, c: w.move_all([c], sf.CharacterInput2.array(1), 1), TypeError, "inputs must hold"),
    (lambda w, c: w.move_all(np.float64([c]), [(0, 0, 0)], 1), TypeError, "must hold integers"),
    (lambda w, c: w.character_positions([c], np.zeros((1, 3), "f4")), TypeError, "float64"),
    (lambda w, c: w.character_positions([c], np.zeros((0, 3))), ValueError, "out must have"),
    (lambda w, c: w.character_positions([c], np.zeros((1, 6))[:, ::2]), ValueError, "contiguous"),
    (lambda w, c: w.character_positions([c], np.frombuffer(bytes(24)).reshape(1, 3)), ValueError,
     "writable"),
    (lambda w, c: w.floor_under((0, 0, 0), layers=1), TypeError, "'layers'.*mask"),
    (lambda w, c: w.restore(sf.Snapshot3()), sf.SurefootError, "snapshot"),
    (lambda w, c: sf.World3.__new__(sf.World3).body_count, TypeError, "self must be a World3"),
    (lambda w, c: sf.Feel.__new__(sf.Feel).air_jumps, TypeError, "self must be a Feel"),
])
def test_the_error_names_the_cause(world, call, error, message):
    with pytest.raises(error, match=message):
        call(world, world.add_character())


def make_objects(levels):
    flat, solid = sf.World2(), sf.World3()
    ids = [flat.add(sf.Shape2.tile_grid([[1, 0]])), flat.add_unit(), flat.add_character(),
           solid.add(sf.Shape3.box((-2, -1, -2), (2, 0, 2))), solid.add_character()]
    mesh = solid.build_nav_mesh()
    solid.set_nav_mesh(mesh)
    return ids, [
        flat, solid, mesh, solid.nav_mesh, mesh.make_field((0, 0, 0)), sf.NavPath(), sf.Pool(2),
        flat.make_flow_field(region=((0, 0), (4, 4))), flat.save(), solid.save(),
        sf.Shape2.ball(1), sf.Shape3.ball(1), sf.Level2.load(levels / "fortress.txt"),
        sf.CharacterState2(), solid.state(ids[-1]), sf.NavLink(), sf.Hit3(), sf.Feel()]


def call_at_random(method, values, chance):
    """Replaces the argument that each error names, so that calls also get past the checks."""
    names = re.findall(r"(\w+): ", re.split(r", \*|\) ->", method.__doc__)[0])
    arguments, has_worked = {name: chance.choice(values) for name in names}, False
    for _ in range(300 if names else 1):
        culprits = []
        try:
            method(**arguments)
            has_worked = True
        except (TypeError, ValueError, LookupError, sf.SurefootError) as error:
            culprits = [name for name in names if str(error).startswith(name)]
        for name in culprits or chance.sample(names, min(len(names), 1)):
            arguments[name] = chance.choice(values)
    return has_worked


def test_any_method_takes_any_arguments(levels):
    ids, objects = make_objects(levels)
    values = [*ids, *objects, None, True, -1, 0, 0.5, 2**70, math.nan, math.inf, "x", b"x" * 99, [],
              ids[1:2], ids[-1:], (1, 1), (1, 1, 1), (0, 0, 0, 1), ((0, 0), (1, 1)), [(0, 0, 0)],
              [(0, 0)], [None], np.eye(3), np.zeros((0, 3)), np.zeros((2, 2, 2), int), {1: 2},
              sf.Ray3.array(1), sf.Hit3.array(1), objects[10:12]]
    chance = random.Random(1)
    saved = [(world, world.save()) for world in objects[:2]]
    tried, worked = set(), set()
    for owner in objects:
        for name, member in inspect.getmembers(type(owner), callable):
            if name.startswith("_") or name == "array":  # An id as its length would fill memory.
                continue
            tried.add(member)
            if call_at_random(getattr(owner, name), values, chance):
                worked.add(member)
            for world, snapshot in saved:
                world.restore(snapshot)
    assert len(worked) > 0.8 * len(tried)


@pytest.mark.parametrize("order", [*itertools.permutations(["world", "mesh", "snapshot"])])
def test_objects_die_in_any_order(order):
    world = sf.World3()
    world.add(sf.Shape3.box((-2, -1, -2), (2, 0, 2)))
    world.set_nav_mesh(world.build_nav_mesh())
    alive = {"world": world, "mesh": world.nav_mesh, "snapshot": world.save()}
    del world
    for name in order:
        if "snapshot" in alive:
            alive.get("world", sf.World3()).restore(alive["snapshot"])
        if "mesh" in alive:
            assert alive["mesh"].find_path((-1, 0, 0), (1, 0, 0)).complete
        del alive[name]
        gc.collect()
