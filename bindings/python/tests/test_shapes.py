import numpy as np
import pytest
from pytest import approx

import surefoot as sf

SQUARE = [(0, 0, 0), (0, 0, 2), (2, 0, 2), (2, 0, 0)]


def drop_on(shape, *point):
    """A ray straight down at a world with only this shape."""
    world = sf.World3() if isinstance(shape, sf.Shape3) else sf.World2()
    world.add(shape)
    return world.floor_under(point)


@pytest.mark.parametrize("shape, bounds", [
    (sf.Shape3.ball(2, center=(1, 0, 0)), ((-1, -2, -2), (3, 2, 2))),
    (sf.Shape3.capsule((0, 0, 0), (0, 2, 0), 1), ((-1, -1, -1), (1, 3, 1))),
    (sf.Shape3.cylinder(1, 4), ((-1, -2, -1), (1, 2, 1))),
    (sf.Shape3.hull([*SQUARE, (1, 3, 1)]), ((0, 0, 0), (2, 3, 2))),
    (sf.Shape2.oval((1, 2)), ((-1, -2), (1, 2))),
    (sf.Shape2.polygon([(0, 0), (4, 0), (1, 1), (0, 4)]), ((0, 0), (4, 4))),
    (sf.Shape2.box((0, 0), (2, 1)).placed((5, 0), sf.rotation2(90)), ((4, 0), (5, 2))),
    (sf.Shape2.box((0, 0), (2, 1)).scaled((2, 3)), ((0, 0), (4, 3))),
    (sf.Shape2.compound(sf.Shape2.ball(1, (x, 0)) for x in (0, 5)), ((-1, -1), (6, 1))),
])
def test_bounds(shape, bounds):
    assert np.array(shape.bounds) == approx(np.array(bounds))


@pytest.mark.parametrize("triangles", [[(0, 1, 2), (0, 2, 3)], np.uint16([0, 1, 2, 0, 2, 3])])
def test_a_mesh_from_strided_floats(triangles):
    vertices = np.hstack([SQUARE, SQUARE]).astype(np.float32)[:, :3]
    mesh = sf.Shape3.mesh(vertices, triangles, materials=[7, 9])
    assert [drop_on(mesh, x, 1, 2 - x).material for x in (0.5, 1.5)] == [7, 9]


def test_a_height_field_is_by_row_and_column():
    field = sf.Shape3.height_field([[0, 1, 2], [0, 1, 2]], spacing=(2, 1), holes=[[False, True]])
    assert drop_on(field, 1, 9, 0.5).point.y == approx(0.5)
    assert drop_on(field, 3, 9, 0.5) is None


def test_a_chain_has_a_material_for_each_edge():
    chain = sf.Shape2.chain([(0, 0), (1, 0), (2, 0)], materials=[4, 5])
    assert drop_on(chain, 1.5, -1).material == 5


def test_tiles_can_be_custom_and_can_change():
    world = sf.World2()
    slab = sf.Shape2.box((0, 1), (2, 2))
    grid = world.add(sf.Shape2.tile_grid([[0, sf.Tile.FIRST_CUSTOM]], (2, 2), shapes=[slab]))
    assert world.floor_under((3, -1)).point == approx((3, 1))
    world.set_tile(grid, 0, 0, sf.Tile.SOLID)
    assert world.tile(grid, 0, 0) == sf.Tile.SOLID
    assert world.floor_under((1, -1)).point == approx((1, 0))


@pytest.mark.parametrize("make, message", [
    (lambda: sf.Shape3.ball(-1), "radius"),
    (lambda: sf.Shape3.hull([(0, 0), (1, 1)]), r"points must have the shape \(N, 3\)"),
    (lambda: sf.Shape3.mesh(SQUARE, [0, 1, 4]), "index"),
    (lambda: sf.Shape3.mesh(SQUARE, [0, 1, -1]), "triangles must be from 0"),
    (lambda: sf.Shape3.mesh(SQUARE, [(0, 1, 2, 3)] * 3), "triangles must have the shape"),
    (lambda: sf.Shape3.mesh(SQUARE, [0, 1, 2], [1, 2]), "materials must have 1 elements"),
    (lambda: sf.Shape3.height_field(np.zeros((3, 4)), holes=np.zeros((3, 2), bool)), "holes"),
    (lambda: sf.Shape2.chain([(0, 0), (1, 0)], True, materials=[1]), "materials must have 2"),
    (lambda: sf.Shape2.tile_grid([1, 1]), "rows, columns"),
    (lambda: sf.Shape2.tile_grid([[1, 1], [1]]), "tiles must be an array"),
])
def test_bad_shapes_say_why(make, message):
    with pytest.raises(sf.InvalidArgumentError, match=message):
        make()
