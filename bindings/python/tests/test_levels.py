import json

import pytest

import surefoot as sf


def test_a_tiled_map_has_markers_and_layers(levels):
    town = sf.Level2.load(levels / "zombeesh/town.tmx", pixels=True, solid="houses")
    assert town.marker("base").position == (2816, 2048)
    assert len(town.items(sf.ItemKind.MARKER, "spawn")) == 4
    [houses] = town.items(name="houses")
    assert houses.tiles.shape == (128, 176) and houses.first_cell == (0, 0)
    world = sf.World2()
    grid = world.add_level(town)
    rows, columns = houses.tiles.nonzero()
    assert world.tile(grid, columns[0], rows[0]) != sf.Tile.EMPTY
    with pytest.raises(KeyError, match="nowhere"):
        town.marker("nowhere")


def test_a_part_outlives_its_level(tmp_path):
    file = tmp_path / "tür.obj"
    file.write_text("v 0 0 0\nv 1 0 0\nv 0 0 1\no floor\nf 1 2 3\no door\nf 3 2 1\n")
    [door] = sf.Level3.load(file, scale=2, separate=["do*"]).items(sf.ItemKind.PART)
    assert door.name == "door"
    assert door.shape.placed(door.position, door.rotation).bounds.max == (2, 0, 2)


def test_a_marker_has_its_properties(tmp_path):
    file = tmp_path / "start.map"
    faces = ["0 0 0 ) ( 0 1 0 ) ( 0 0 1", "0 0 0 ) ( 0 0 1 ) ( 1 0 0", "0 0 0 ) ( 1 0 0 ) ( 0 1 0",
             "9 9 9 ) ( 9 10 9 ) ( 10 9 9", "9 9 9 ) ( 10 9 9 ) ( 9 9 10",
             "9 9 9 ) ( 9 9 10 ) ( 9 10 9"]
    brush = "".join(f"( {face} ) stone 0 0 0 1 1\n" for face in faces)
    file.write_text('{\n"classname" "worldspawn"\n{\n' + brush + '}\n}\n'
                    '{\n"classname" "monster"\n"origin" "0 0 32"\n"health" "30"\n}\n')
    assert sf.Level3.load(file).marker("monster").properties["health"] == "30"


def test_errors_name_the_file(tmp_path):
    file = tmp_path / "broken.gltf"
    file.write_text(json.dumps({"asset": {}})[:-1])
    with pytest.raises(sf.BadFileError, match="broken.gltf"):
        sf.Level3.load(file)
    with pytest.raises(sf.BadFileError, match="missing.tmx"):
        sf.Level2.load(tmp_path / "missing.tmx")
    with pytest.raises(sf.BadDataError):
        sf.Level3.open_baked(b"not a level")
