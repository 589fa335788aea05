"""Worlds of format 1 go on making the land that they were begun with."""

import hashlib
import shutil
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from game.engine.jobs import Progress
from game.sandbox.storage.worlds import opened
from game.sandbox.voxels.arrays import SIDEWAYS
from game.sandbox.voxels.blocks import OPAQUE
from game.sandbox.world.loader import generate_chunks
from tests.player import ROOT
from tests.sandbox.worlds import content, open_world, terrain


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


def test_a_world_of_the_first_release_has_no_seam_where_its_stored_land_ends(tmp_path):
    """Each stored chunk at the edge is what is generated now, so its neighbours fit it."""
    (saved,) = (ROOT / "tests" / "samples" / "0.1.0").rglob("worlds/*.db")
    with opened(Path(shutil.copy(saved, tmp_path))) as store:
        names = (key.split("/") for key, _ in store.records(Progress()))
        stored = {(int(n[2]), int(n[3])) for n in names if n[:2] == ["home", "chunk"]}
        edge = [
            k for k in stored if any((k[0] + dx, k[1] + dy) not in stored for dx, dy in SIDEWAYS)
        ]
        with closing(open_world(store=store)) as seat:
            land, archive = seat.realm.terrain, seat.realm.archive
            assert (land.land, land.height) == ("classic", 128) and len(edge) >= 20
            for column, row in edge:
                made = generate_chunks(land, column - 1 | 1, row - 1 | 1)[column, row]
                rock = (
                    each.dense(range(8)) >= OPAQUE for each in (made, archive.load((column, row)))
                )
                assert np.array_equal(*rock)
