import hashlib
import itertools
import os
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.jobs import Jobs
from game.sandbox.client.meshing.faces import buried
from game.sandbox.client.meshing.looks import FACE_SHIFT, looks_of
from game.sandbox.client.meshing.mesher import mesh_box
from game.sandbox.preparation import Preparation
from game.sandbox.storage.worlds import Meta
from game.sandbox.voxels.blocks import OPAQUE, SHADES
from game.sandbox.voxels.chunks import TILE, Chunk
from game.sandbox.voxels.light import direct_sky, emission_table, light_box, light_tile
from game.sandbox.voxels.tiles import TileTree, View
from game.sandbox.world.loader import batches_of, generate_chunks
from game.sandbox.worldgen.land.classic import SEA
from game.sandbox.worldgen.noise import Simplex
from tests.player import ROOT, unavailable
from tests.sandbox.worlds import content, open_world, settle, terrain


def fingerprint():
    return [land_fingerprint(terrain(99)), land_fingerprint(terrain(99, 384, land="continents"))]


def land_fingerprint(land):
    batches = (land.generate(x, y) for x in (-16, 2000, 999_984) for y in (-48, 304))
    return hashlib.sha256(b"".join(batch.tobytes() for batch in batches)).hexdigest()


@pytest.mark.parametrize("longest", [1, 7, 5000, 20_000])
def test_a_chunk_gives_back_its_cells_whatever_their_runs(longest):
    rng = np.random.default_rng(longest)
    numbers = rng.integers(1, 1 << 16, count := 1 + 200_000 // longest, np.uint16)
    states = numbers.repeat(rng.integers(1, longest + 1, count))[: 5 * 4096].reshape(80, 16, 16)
    chunk = Chunk.of(states)
    assert np.array_equal(chunk.dense(), states)
    assert chunk.cells[4][4095] == states[-1, -1, -1]
    chunk.writable(6)[0] = 9
    copy = Chunk(chunk.sections())
    assert (copy.top, copy.filling(5), copy.cells[6][0], copy.cells[6][1]) == (112, 0, 9, 0)
    assert np.array_equal(copy.dense(range(5)), states)


def test_land_that_was_made_behind_the_menu_is_the_same_and_serves_only_its_own_world(tmp_path):
    with closing(Jobs()) as jobs:
        preparation = Preparation(tmp_path, jobs)
        preparation.expect(99, 384, "continents")
        jobs.deliver(wait=True)
    made = preparation.take_terrains(preparation.content, 99, 384, "continents")
    (early,), usual = made.values(), terrain(99, 384, land="continents")
    early.generate = None  # it has no need to
    x, y, _ = usual.spawn()
    for batch in batches_of((x // TILE, y // TILE)):
        ours, theirs = (generate_chunks(each, *batch).values() for each in (early, usual))
        assert [each.sections() for each in ours] == [each.sections() for each in theirs]
    assert not preparation.take_terrains(preparation.content, 99, 384, "continents")


def test_our_simplex_is_the_noise_packages():
    try:
        import noise.perlin
    except ImportError:
        (pytest.skip if sys.platform == "win32" else unavailable)("noise is not installed")
    table = list(noise.perlin.BaseNoise.permutation[:256])
    table[table.index(253) + 1] = (
        19  # the Python copy of its table has a 9 here; the C one is right
    )
    ours = Simplex(table)
    points = np.random.default_rng(0).uniform(-20, 20, (3, 2000)).astype(np.float32).astype(float)
    assert ours.plane(*points[:2]) == pytest.approx(
        [noise.snoise2(*p) for p in points[:2].T], abs=5e-5
    )
    assert ours.space(*points) == pytest.approx([noise.snoise3(*p) for p in points.T], abs=5e-5)


@pytest.mark.parametrize(
    "processor",
    [
        {"OPENBLAS_CORETYPE": "Nehalem"},
        {"NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX512_ICL AVX512_SPR"},
    ],
)
def test_the_same_land_on_another_processor(processor):
    code = "from tests.sandbox.test_land import fingerprint; print(fingerprint())"
    run = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | processor,
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert run.stdout.strip() == str(fingerprint()), run.stderr


def test_the_same_land_in_any_order_of_loading():
    loaded = []
    for route in ((0, 90), (90, -60, 0)):
        with closing(open_world(5)) as seat:
            x, y, z = seat.actor.body.position
            for offset in (*route, 40):
                seat.actor.teleport((x + offset, y, z))
                settle(seat)
            loaded.append({key: chunk.sections() for key, chunk in seat.realm.land.chunks.items()})
    assert loaded[0] == loaded[1]


def test_trees_cross_the_borders_of_batches():
    land = terrain(1)
    x, y, _ = land.spawn()
    whole = land.generate(x, y - 64, 64)[SEA + 4 :]
    halves = [[land.generate(x + dx, y - 64 + dy)[SEA + 4 :] for dx in (0, 32)] for dy in (0, 32)]
    leaves = [n for n, state in land.blocks.states.items() if state.is_a("leaves")]
    assert np.isin(whole[:, :, 31:33], leaves).any() or np.isin(whole[:, 31:33], leaves).any()
    assert np.array_equal(np.isin(whole, leaves), np.isin(np.block(halves), leaves))


@pytest.mark.parametrize("seed", [0, 7, -3, 123456789, 2**63 - 1])
def test_the_spawn_is_dry_near_a_tree_and_food(seed):
    with closing(open_world(seed)) as seat:
        settle(seat)
        x, y, z = seat.actor.body.cell
        span = range(-10, 11)
        near = {
            seat.realm.land.get(x + dx, y + dy, z + dz)
            for dx in span
            for dy in span
            for dz in range(-3, 4)
        }
        assert seat.actor.body.fits(seat.realm.land)
        assert seat.realm.land.get(x, y, z - 1).is_a("turf")
        assert seat.realm.blocks["berry_bush"] in near
        assert any(state.is_a("logs") for state in near)


def test_the_land_has_every_biome_ore_and_liquid():
    land = terrain(3, 192)
    surface = land.surface(-4096, -4096, 256, 32)
    assert len(np.unique(surface.biome)) == len(land.biomes) >= 8
    assert 128 < surface.height.max() < 192
    deep = np.array([land.generate(32 * n, 0)[:SEA] for n in range(12)])
    wanted = {"air", "lava", "bedrock", *content().veins}
    assert wanted <= {land.blocks.states[n].id for n in np.unique(deep)}


def slow_light(volume):
    """Relax every cell against its neighbours until nothing changes."""
    emitted = np.moveaxis(emission_table(content().blocks)[volume], 3, 0)
    sources = np.concatenate((direct_sky(volume)[None], emitted)).astype(np.int8)
    light = sources
    for _ in range(15):
        padded = np.pad(light, ((0, 0), (1, 1), (1, 1), (1, 1)))
        around = [
            np.roll(padded, step, axis)[:, 1:-1, 1:-1, 1:-1]
            for axis in (1, 2, 3)
            for step in (1, -1)
        ]
        light = np.maximum(sources, (np.max(around, axis=0) - 1) * (volume < OPAQUE))
    return sum(channel.astype(np.uint16) << 4 * n for n, channel in enumerate(light))


def test_light_is_what_plain_relaxation_gives():
    blocks, rng = content().blocks, np.random.default_rng(2)
    kinds = [
        blocks[name].number for name in ("air", "stone", "leaves", "water", "torch", "glowcap")
    ]
    volume = rng.choice(kinds, (30, 40, 40), p=(0.66, 0.3, 0.02, 0.018, 0.001, 0.001)).astype(
        np.uint16
    )
    volume[0], volume[-15:] = kinds[1], kinds[0]
    fast = light_box(volume, emission_table(blocks))
    assert np.array_equal(fast[:-1], slow_light(volume)[:-1, 15:-15, 15:-15])


def every_cell(light):
    return light.array[light.rows(128)].tobytes()


EDITS = st.tuples(
    st.tuples(st.integers(-4, 4), st.integers(-4, 4), st.integers(-9, 5)),
    st.sampled_from(["air", "air", "stone", "torch", "spore_lantern", "leaves", "planks_slab"]),
    st.integers(1, 5),
    st.booleans(),
)


@settings(max_examples=8)
@given(st.lists(EDITS, min_size=1, max_size=8))
def test_light_after_any_edits_equals_light_made_afresh(edits):
    with closing(open_world(1)) as seat:
        settle(seat, view=8)
        loader, emission = seat.world.loaders["home"], emission_table(content().blocks)
        x, y, z = seat.actor.body.cell  # where four tiles meet
        for (dx, dy, dz), name, size, urgent in edits:
            for cell in np.ndindex(size, size, size):
                seat.realm.land.set(
                    (x + dx + cell[0], y + dy + cell[1], z + dz + cell[2]), seat.realm.blocks[name]
                )
            if urgent:
                loader.relight_now(x + dx, y + dy)
            loader.update()
        loader.update(wait=True)
        for tile, light in seat.realm.land.lights.items():
            assert every_cell(light) == every_cell(light_tile(seat.realm.land, tile, emission))


def test_merged_quads_cover_exactly_the_exposed_faces():
    blocks = content().blocks
    solid = (
        np.random.default_rng(4).random((12, 34, 34)) < np.linspace(1.3, -0.3, 12)[:, None, None]
    )
    volume = (solid * blocks["stone"].number).astype(np.uint16)
    assert blocks["stone"].number & SHADES
    quads = mesh_box(
        volume, np.full(volume.shape, 15, np.uint16), looks_of(content().blocks), sealed=True
    ).vertices
    corners = (
        np.stack(
            [quads[..., 0] >> shift & mask for shift, mask in ((0, 1023), (10, 1023), (20, 4095))],
            -1,
        )
        / 16
    )
    areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0])
    faces = quads[:, 0, 1] >> FACE_SHIFT & 7
    for face in range(6):
        sign = 1 - 2 * (face % 2)
        exposed = solid & ~np.roll(solid, -sign, 2 - face // 2)
        assert sign * areas[faces == face, face // 2].sum() == exposed[1:-1, 1:-1, 1:-1].sum()
    assert len(quads) < np.abs(areas).sum()


def shaped_quads(*placed):
    volume = np.zeros((6, 34, 34), np.uint16)
    for name, cells in placed:
        volume[cells] = content().blocks[name].number
    daylight = np.full(volume.shape, 15, np.uint16)
    return mesh_box(volume, daylight, looks_of(content().blocks), sealed=True).vertices


@pytest.mark.parametrize("row", [np.s_[2, 5, 3:13], np.s_[2, 3:13, 5]])
def test_a_row_of_slabs_keeps_its_area_and_loses_the_faces_between(row):
    places = shaped_quads(("planks_slab", row))[..., 0]
    corners = np.stack([places & 1023, places >> 10 & 1023, places >> 20], -1) / 16
    areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0])
    assert np.abs(areas).sum() == 2 * (10 + 5 + 0.5)
    assert len(places) <= 24


@pytest.mark.parametrize("row", [np.s_[2, 5, 3:6], np.s_[2, 5, 3:30]])
def test_a_fence_s_rails_run_through_its_posts(row):
    places = shaped_quads(("planks_fence[east=1,west=1]", row))[..., 0]
    lengths = np.ptp(places & 1023, axis=1) / 16
    posts = row[2].stop - row[2].start
    assert (lengths == posts).sum() == 2 * 4
    assert len(places) == 2 * 6 + 6 * posts


def test_a_face_is_buried_by_several_boxes_only_if_they_leave_no_gap():
    def hidden(*others):
        boxes = np.array([(0, 0, 0, 4, 4, 6), *others], np.float32)
        return buried(boxes, np.array([len(boxes)]))[0, 0]

    assert hidden((4, 0, 0, 8, 4, 2), (4, 0, 2, 8, 4, 9))
    assert not hidden((4, 0, 0, 8, 4, 2), (4, 0, 3, 8, 4, 9))
    assert not hidden((4, 0, 0, 8, 4, 2), (4, 0, 2, 8, 3, 9))


def test_every_shape_s_quads_lie_on_its_boxes_and_cover_their_outside():
    looks = looks_of(content().blocks)
    shapes = {
        tuple(piece.box for piece in state.pieces): state
        for state in content().blocks.states.values()
        if looks.quad_count[state.number] > 6 and not state.props.get("facing")
    }
    assert len(shapes) > 200
    for boxes, state in shapes.items():
        solid, drawn = np.zeros((50, 50, 50), bool), np.zeros((6, 50, 50, 50), bool)
        for x0, y0, z0, x1, y1, z1 in np.array(boxes, int) + 1:
            solid[x0:x1, y0:y1, z0:z1] = True
        for quad in looks.first_quad[state.number] + np.arange(looks.quad_count[state.number]):
            corners = (looks.quad_places[quad, :, None] >> np.array((0, 10, 20)) & 1023) + 1
            face, low, high = looks.quad_sides[quad], corners.min(axis=0), corners.max(axis=0)
            low[face // 2] -= 1 - face % 2
            high[face // 2] += face % 2
            drawn[face][tuple(map(slice, low, high))] = True
        for face in range(6):
            outside = solid & ~np.roll(solid, 2 * (face % 2) - 1, face // 2)
            assert (outside <= drawn[face]).all(), state.name
            assert (drawn[face] <= solid).all(), state.name


def test_only_what_cannot_be_seen_through_hides_a_face():
    def count(left, right):
        return len(shaped_quads((left, np.s_[2, 5, 5]), (right, np.s_[2, 5, 6])))

    assert count("stone", "planks_slab") == 6 + 5  # the slab hides only half of the stone's face
    assert count("glass", "planks_slab") == 6 + 6
    assert count("planks_slab", "planks_slab[upper=1]") == 6 + 6
    assert len(shaped_quads(("stone", np.s_[2, 5, 5]), ("planks_slab", np.s_[3, 5, 5]))) == 5 + 5


def test_tiles_cover_the_view_once_and_stand_in_for_each_other():
    before, after = (TileTree(View(x, 9, 700, 72)) for x in (5, 45))
    for plan, built in ((before, before.wanted), (after, before.wanted)):
        shown = plan.cover(built)
        for x, y in np.random.default_rng(0).uniform(-450, 450, (200, 2)):
            assert sum(tile.distance(x, y) == 0 for tile in shown) == 1


def test_the_world_lights_just_the_tiles_that_a_client_draws_in_full():
    for x, distance, detail in itertools.product(range(-520, 520, 8), (40, 56, 200), (48, 72, 128)):
        view = View(x, 3 * x + 5 * (x % 16), distance, detail)
        drawn = {(tile.column, tile.row) for tile in TileTree(view).wanted if not tile.level}
        assert drawn == view.near_tiles().keys(), view


def test_land_that_was_visited_survives_another_generator():
    with closing(open_world(1)) as first:
        settle(first, view=80)
        first.world.save(leaving=True)
        x, y, _ = first.actor.body.cell
        key = (x // 16 + 3, y // 16 - 3)
        visited = first.realm.land.chunks[key].dense()
    first.world.store.save({"meta": Meta("测试", 2)})
    with closing(open_world(store=first.world.store)) as second:
        settle(second, view=80)
        assert np.array_equal(second.realm.land.chunks[key].dense(), visited)
