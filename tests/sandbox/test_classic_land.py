"""Worlds of format 1 go on making the land that they were begun with."""

import hashlib

import numpy as np
import pytest

from tests.sandbox.worlds import content, terrain


def outline(seed, height):
    """Rock, wood, leaves and liquids around the spawn and a structure of each kind. Ores and small
    plants may be added to old worlds, so they are left out."""
    land, digest = terrain(seed, height), hashlib.sha256()
    looks = np.zeros(2**16, np.uint8)
    for number, state in content().blocks.states.items():
        looks[number] = 1 if state.opaque else {"liquid": 2, "leaves": 3}.get(state.block.look, 0)
    spawn = land.spawn()
    found = [land.atlas.nearest(kind, *spawn[:2], 4096) for kind in ("village", "tomb", "ruin")]
    places = [spawn, *(each.arrival for each in found), (5000, -3000, 0), (-800, 1200, 0)]
    for x, y, _ in places:
        for dx in (-32, 0, 32):
            digest.update(looks[land.generate(x // 32 * 32 + dx, y // 32 * 32)].tobytes())
    digest.update(repr((places, [each.designs for each in found])).encode())
    digest.update(land.surface(-2048, -2048, 256, 16).height.astype(np.int16).tobytes())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize(
    ("seed", "height", "released"), [(1, 128, "867361209afc5e9e"), (77, 240, "2fd1f67a173f8be6")]
)
def test_it_is_the_land_of_the_first_release(seed, height, released):
    assert outline(seed, height) == released
