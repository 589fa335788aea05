"""Hills and rock hide land, and never any that a ray from near the eye can reach."""

from types import SimpleNamespace

import numpy as np
import pytest

from game.sandbox.client.meshing.occluders import ROOM, ROOMS, occluders_of
from game.sandbox.client.render.sight import RUNS, Sight
from game.sandbox.voxels.chunks import TILE
from game.sandbox.voxels.tiles import Tile

SIDE, HEIGHT, REACH, LEEWAY = 5 * TILE, 64, 72, (1.5, 1.5, 1.05)
TILES = [Tile(0, column, row) for column in range(5) for row in range(5)]


def waves(rng, *axes):
    turns = rng.normal(0, 0.13, (6, len(axes)))
    return sum(np.sin(sum(map(np.multiply, turn, axes)) + rng.uniform(0, 7)) for turn in turns)


def first_hits(clear, starts, rng):
    """The solid cell that each ray meets first, as x, y, z, and the height at which it does."""
    ways = rng.normal(size=starts.shape) * (1, 1, 0.3)
    ways /= np.linalg.norm(ways, axis=1, keepdims=True)
    cells, hits = np.floor(starts).astype(int), []
    while len(cells):
        times = (cells + (ways > 0) - starts) / ways
        axis, time = times.argmin(axis=1), times.min(axis=1)
        cells += np.eye(3, dtype=int)[axis] * np.sign(ways).astype(int)
        going = (time < REACH) & (cells[:, 2] >= 0) & (cells[:, 2] < HEIGHT)
        hit = going & ~clear[tuple(cells.T[::-1] % np.array(clear.shape)[:, None])]
        hits.append((cells[hit], (starts[:, 2] + time * ways[:, 2])[hit]))
        cells, starts, ways = (each[going & ~hit] for each in (cells, starts, ways))
    return map(np.concatenate, zip(*hits, strict=True))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("place", ["hills", "cave mouths", "cave"])
def test_no_ray_meets_land_that_is_left_out(place, seed):
    rng = np.random.default_rng(seed)
    z, y, x = np.ogrid[:HEIGHT, :SIDE, :SIDE]
    ground = 42 + 3 * waves(rng, x, y)
    clear = (z >= ground) | ((waves(rng, x, y, 2 * z) > 2.2) & (z > 0) & (place != "hills"))
    wanted = clear & ((z < 26) if place == "cave" else (z >= ground) & (z < ground + 2))
    up, north, east = rng.choice(np.argwhere(wanted[:, 74:86, 74:86])).tolist()
    eye = east + 74.5, north + 74.5, up + 0.5
    tiles = {}
    for tile in TILES:
        left, near = tile.corner
        found = occluders_of(clear[:, near:, left:][:, :TILE, :TILE], caves=place != "hills")
        tiles[tile] = SimpleNamespace(occluders=found, sealed=place == "hills", top=HEIGHT)
    middle = eye[0] + 1.2, eye[1] - 0.4, eye[2]
    sight = Sight(tiles, eye, middle, LEEWAY, REACH)
    bounds = sight.bounds(TILES, occluded=True).reshape(5, 5, 3, len(RUNS), len(RUNS)) / 16

    eyes = (middle + LEEWAY * rng.uniform(-1, 1, (400, 3))).tolist()
    eyes = [at for at in eyes if sight.holds_at(at) and clear[tuple(map(int, at[::-1]))]]
    cells, heights = first_hits(clear, rng.choice(eyes, 20_000), rng)
    (columns, rows), (across, along) = np.divmod(cells[:, :2].T // ROOM, ROOMS)
    lowest, _, ceiling = bounds[columns, rows, :, across, along].T
    assert len(heights) > 5000
    assert ((lowest <= heights + 1e-6) & (heights - 1e-6 <= -ceiling)).all()

    within = bounds[1:4, 1:4, 0, :ROOMS, :ROOMS].transpose(1, 3, 0, 2).reshape(3 * ROOMS, -1)
    hidden = within > ground[0, TILE:-TILE:ROOM, TILE:-TILE:ROOM] - 30 * (place == "cave")
    assert hidden.mean() > 0.05


def test_a_quick_eye_in_another_room_changes_only_the_tiles_with_caves():
    rng, hollow = np.random.default_rng(0), Tile(0, 2, 2)
    z, y, x = np.ogrid[:HEIGHT, :SIDE, :SIDE]
    ground = 42 + 3 * waves(rng, x, y)
    clear, tiles = (z >= ground) | (waves(rng, x, y, 2 * z) > 2.2), {}
    for tile in TILES:
        (left, near), caves = tile.corner, tile == hollow
        cells = (clear if caves else z >= ground)[:, near:, left:][:, :TILE, :TILE]
        found = occluders_of(cells, caves=caves)
        tiles[tile] = SimpleNamespace(occluders=found, sealed=not caves, top=HEIGHT)
    first, second = ((at, 80.5, ground[0, 80, 74:86].max() + 1) for at in (74.5, 85.5))
    sight, fresh = (
        Sight(tiles, eye, (80, *first[1:]), (8, 8, 1), REACH) for eye in (first, second)
    )
    before = sight.bounds(TILES, occluded=True)
    moved = sight.from_room_of(second)
    assert sight.loose and moved.holds_at(second) and not sight.holds_at(second)
    after = moved.bounds(TILES, occluded=True)
    assert np.array_equal(after, fresh.bounds(TILES, occluded=True))
    assert [t for t, a, b in zip(TILES, before, after, strict=True) if (a != b).any()] == [hollow]
