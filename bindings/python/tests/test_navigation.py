import math

import pytest
from pytest import approx

import surefoot as sf

START, GOAL = (-5, 0, 0), (5, 0, 0)


def test_a_flow_field_follows_its_world():
    world = sf.World2()
    field = world.make_flow_field(region=((0, 0), (20, 20)))
    field.set_goals([(18.5, 1.5)])
    field.update()
    assert field.velocities([(1.5, 1.5)], 2)[0] == approx((2, 0), abs=0.1)
    world.add(sf.Shape2.box((10, 0), (11, 15)))
    del world
    path = field.find_path((1.5, 1.5), (18.5, 1.5))
    assert max(point.y for point in path) > 15 and path[-1] == (18.5, 1.5)
    assert field.distance((1.5, 1.5)) > 30
    assert field.distance((99, 99)) == math.inf


def test_units_carry_out_their_orders():
    world = sf.World2()
    unit = world.add_unit(priority=3)
    world.set_unit(unit, radius=0.25)
    assert (world.unit_count, world.unit(unit).priority, world.unit(unit).radius) == (1, 3, 0.25)
    world.give_order(unit, goal=(2, 0), user_data=1)
    world.queue_order({unit}, goal=(2, 2), user_data=2, speeds=[5])
    assert [info.order.speed for info in world.list_orders(unit)] == [3, 5]
    arrivals = []
    for _ in range(120):
        world.step_crowd(1 / 30)
        arrivals += world.arrivals()
    assert [(one.order_data, one.reached) for one in arrivals] == [(1, True), (2, True)]
    assert world.unit_positions([unit])[0] == approx((2, 2), abs=0.3)


def test_zones_and_links_change_a_path(world):
    mesh = world.build_nav_mesh(character=sf.CharacterDef3(radius=0.5), materials=[0])
    assert mesh.settings.character.radius == 0.5
    assert mesh.find_path(START, GOAL).length == approx(10)
    mesh.add_zone(box=((-1, -1, -30), (1, 3, 30)))
    assert mesh.path_cost(START, GOAL) == math.inf
    assert mesh.walk(START, GOAL).blocked
    link = mesh.add_link(start=(-3, 0, 0), end=(3, 0, 0), kind=sf.LinkKind.TELEPORT)
    stored = sf.NavMesh.load(mesh.store())
    mesh.remove(link)
    assert not mesh.find_path(START, GOAL).complete
    path = stored.find_path(START, GOAL, sf.NavPath())
    assert [point.link.kind for point in path.points if point.has_link] == [sf.LinkKind.TELEPORT]
    assert stored.make_field(GOAL).heading(START).corner == approx((-3, 0, 0), abs=0.1)
    assert stored.polygons(((-9, -9, -9), (9, 9, 9)))["position"][:, 1] == approx(0, abs=0.1)


def test_a_world_rebuilds_its_own_mesh_and_its_agent_goes_round(world):
    with pytest.raises(sf.SurefootError, match="mesh"):
        world.add_agent()
    world.set_nav_mesh(world.build_nav_mesh())
    wall = sf.Shape3.box((-1, 0, -4), (1, 3, 4))
    world.add(wall)
    world.nav_mesh.rebuild(world, wall.bounds)
    world.set_nav_mesh(world.nav_mesh)
    agent = world.add_agent(position=START)
    world.give_order(world.list_agents(), goal=GOAL)
    for _ in range(300):
        world.step_agents(1 / 30)
    assert world.state(agent).position == approx(GOAL, abs=0.5)
