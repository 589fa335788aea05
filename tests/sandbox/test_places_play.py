"""Reading a stele and following a map, in the real program."""

import math

import numpy as np
import pytest

from tests.player import NEW_LAND
from tests.sandbox.test_places_life import cells_of
from tests.sandbox.test_villages_play import DEGREES_A_PIXEL, command
from tests.sandbox.worlds import terrain
from tests.targets import LANDSCAPE, check_views

SEED = 1


@pytest.fixture
def reader(launch):
    """A player with a map in hand, who faces the stele at the foot of a temple's stairway."""
    land = terrain(SEED, 384, land="continents")
    temple = land.atlas.nearest("temple", *land.spawn()[:2], 4096)
    stele = min(cells_of(temple, "stele"), key=lambda cell: math.dist(cell, temple.arrival))
    dx, dy = np.sign(np.subtract(stele, temple.arrival)[:2]).tolist()
    player = launch("--play", "sandbox", *NEW_LAND, "--set", "sandbox.view_distance=32", seed=SEED)
    heading = player.do("tap 新建世界", "tap 创建", "wait 0.2")["game"]["heading"]
    turn = (heading - math.degrees(math.atan2(-dx, dy))) / DEGREES_A_PIXEL
    spot = f"tp {stele[0] - 2 * dx + 0.5} {stele[1] - 2 * dy + 0.5} {stele[2]}"
    state = player.do(
        *command("give tomb_map"), *command(spot), f"look {round(turn)} 0", "wait 0.3"
    )
    assert state["game"]["place"] == temple.name
    return player


def test_reading_by_mouse_and_keys(reader):
    state = reader.do("key mouse3", "wait 0.2")
    assert state["screen"] == "sandbox.reading"
    assert any("碑的背面" in text for text in state["texts"])
    assert reader.do("key enter", "wait 0.2")["screen"] == "sandbox.play"
    state = reader.do("look 0 -700", "wait 0.1", "key mouse3", "wait 0.2")
    assert any("图上画的是" in text for text in state["texts"]) and not state["game"]["inventory"]


def test_reading_by_touch(reader):
    assert reader.touch((640, 360))["screen"] == "sandbox.reading"
    assert check_views(reader, LANDSCAPE) == []
    assert reader.touch("close")["screen"] == "sandbox.play"
    reader.do("look 0 -700", "wait 0.1")
    assert not reader.touch((640, 200))["game"]["inventory"]
