from pathlib import Path

import pytest

import surefoot as sf


@pytest.fixture(scope="session")
def levels():
    return Path(__file__).resolve().parents[3] / "levels"


@pytest.fixture
def world():
    """Has a floor at a height of 0."""
    world = sf.World3()
    world.add(sf.Shape3.box((-20, -1, -20), (20, 0, 20)))
    return world
