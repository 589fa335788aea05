from types import SimpleNamespace

import numpy as np
import pytest

from game.sandbox.client.meshing import columns
from game.sandbox.client.meshing.builder import Builder, Order
from game.sandbox.voxels.arrays import beside
from game.sandbox.voxels.chunks import Chunk
from game.sandbox.voxels.land import Land
from game.sandbox.voxels.light import emission_table, light_tile
from game.sandbox.voxels.tiles import Tile
from tests.sandbox.test_play import NEAR, typed
from tests.sandbox.test_quality import picture
from tests.sandbox.worlds import content

BED = 12
MIXTURE = ("air", "stone", "glass", "lantern", "planks_fence", "wire", "water", "water[level=3]")


@pytest.fixture
def land():
    blocks, rng = content().blocks, np.random.default_rng(1)
    land, numbers = Land(blocks, 256), [blocks[name].number for name in MIXTURE]
    for x, y in np.ndindex(4, 4):
        states = rng.choice(numbers, (24, 16, 16)).astype(np.uint16)
        states[:4] = blocks["stone"].number
        land.chunks[x - 1, y - 1] = Chunk.of(states)
    return land


def build(land, before=None, *, sealed=False):
    light = light_tile(land, (0, 0), emission_table(land.blocks))
    terrain = SimpleNamespace(surface=lambda x, y, n: SimpleNamespace(height=np.full((n, n), BED)))
    return Builder(land, terrain).build(Order(Tile(0, 0, 0), light, sealed, True), before)


def test_sunless_water_is_sealed_in_a_cave_but_not_over_the_sea_s_bed(land):
    states = np.full((41, 16, 16), land.blocks["stone"].number, np.uint16)
    states[3:6] = states[BED:40] = land.blocks["water"].number
    for key in land.chunks:
        land.chunks[key] = Chunk.of(states)
    (mesh,) = build(land, sealed=True).meshes
    assert set(((mesh.vertices[:, :, 0] >> 24) + mesh.base).ravel()) == {BED, 40, 41}


def quads(built):
    found = []
    for mesh in built.meshes:
        vertices = mesh.vertices.astype(np.int64)
        vertices[:, :, 0] += mesh.base << 24
        groups = np.repeat(np.arange(len(mesh.starts) - 1), np.diff(mesh.starts))
        found += map(bytes, np.column_stack((vertices.reshape(-1, 12), groups)))
    return sorted(found)


@pytest.mark.parametrize("sealed", [False, True])
def test_columns_hold_the_same_quads_as_one_mesh(land, monkeypatch, sealed):
    split = build(land, sealed=sealed)
    monkeypatch.setattr(columns, "DENSE", 10**9)
    whole = build(land, sealed=sealed)
    assert len(split.meshes) > len(whole.meshes) == 1
    assert quads(split) == quads(whole)


def test_an_edit_remakes_only_the_columns_that_it_changes(land):
    before = build(land)
    land.set((2, 2, 24), land.blocks["planks_fence"])
    after = build(land, before)
    assert quads(after) == quads(build(land)) != quads(before)
    kept = [mesh for mesh in after.meshes if any(mesh is old for old in before.meshes)]
    assert len(kept) == len(after.meshes) - 2  # the cubes, and one column


def test_neighbours_and_lights_in_bulk_are_those_of_single_cells(land):
    land.lights[0, 0] = light_tile(land, (0, 0), emission_table(land.blocks))
    cells = np.random.default_rng(2).integers((-20, -20, -2), (52, 52, 90), (4000, 3))
    for cell, light in zip(map(tuple, cells.tolist()), land.lights_at(cells), strict=True):
        assert list(land.around(cell)) == [land.get(*beside(cell, face)) for face in range(6)]
        assert tuple(light) == land.light(*cell)


@pytest.mark.parametrize("renderer", ["card", "software"])
def test_columns_stay_in_the_picture_through_edits(launch, tmp_path, renderer):
    chosen = (f"--set=sandbox.{each}" for each in (f"renderer={renderer}", "clouds=off"))
    player = launch("--play", "sandbox", *NEAR, *chosen, size="426x240")
    build = "fill ~-1 ~-1 ~49 ~1 ~1 ~49 stone", "fill ~-16 ~6 ~44 ~16 ~22 ~58 lantern"
    player.do("tap 新建世界", "tap 创造", "tap 创建", *typed(*build, "tp ~ ~ ~50", "time noon"))
    player.do(f"look {player.do()['game']['heading'] / 0.12} 0")  # to the north
    first, edited, restored = (
        picture(player, tmp_path / f"{block}.png", *typed(f"fill ~1 ~6 ~2 ~1 ~6 ~2 {block}"))[
            70:150
        ]
        for block in ("lantern", "stone", "lantern")
    )
    assert 0.02 < (abs(edited - first).max(axis=2) > 40).mean() < 0.05
    assert (abs(restored - first).max(axis=2) > 40).mean() < 0.002
