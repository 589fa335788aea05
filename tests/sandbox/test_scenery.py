"""How the continents look: cliffs, distant great trees and rivers; and the land under a route."""

import numpy as np
import pytest

from game.sandbox.worldgen.finding import nearest_biome
from game.sandbox.worldgen.land.giants import ROOTS, sketched
from game.sandbox.worldgen.structures.routes.course import to_world
from game.sandbox.worldgen.terrain import batch_of
from tests.sandbox.test_caves import land
from tests.sandbox.worlds import content


def test_red_cliffs_hold_ore_and_show_none():
    ground = land()
    x, y = map(batch_of, nearest_biome(ground, "danxia", 0, 0)[:2])
    ores, held = [ground.number(name) for name in content().veins], 0
    for left, near in np.ndindex(3, 3):
        corner = x + 32 * (left - 1), y + 32 * (near - 1)
        surface, volume = ground.surface(*corner, 32), ground.generate(*corner, built=False)
        red = surface.biome == ground.biome_ids.index("danxia")
        z, rows, columns = np.nonzero(np.isin(volume, ores) & red)
        held += np.count_nonzero(z > ground.sea)
        for dx, dy, up in ((0, 0, 1), (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)):
            assert (
                z + up < surface.height[(rows + dy).clip(0, 31), (columns + dx).clip(0, 31)]
            ).all()
    assert held > 20


@pytest.mark.parametrize("name", ["great_camphor", "great_banyan", "great_glowcap"])
@pytest.mark.parametrize("step", [4, 8])
def test_a_distant_great_tree_is_a_crown_and_not_a_chimney(name, step):
    species, blocks = content().species[name], content().blocks
    states = sketched(species, 1, blocks, step)[ROOTS:]
    leaves = states == blocks[species.leaves].number
    assert leaves.any(axis=(0, 1)).sum() * step >= 12
    assert np.count_nonzero(states[0]) == 1 and leaves.sum() > 0.5 * np.count_nonzero(states)


def test_foam_runs_the_way_that_a_river_carries_a_boat():
    ground, agreed = land(), []
    surface = ground.surface(-512, -512, 128, 8)
    streams = ground.streams(-512, -512, surface, 8)
    for row, column in np.argwhere(surface.wet & (surface.water > ground.sea))[::9].tolist():
        *way, level = streams[row, column]
        if any(carried := ground.stream_at(8 * column - 512, 8 * row - 512, level - 1)):
            agreed.append(np.dot(way, carried))
    assert len(agreed) > 5 and min(agreed) > 0.4


def test_a_route_is_levelled_on_the_very_land_that_is_generated():
    ground = land()
    roads = ground.atlas.routes["road"]
    course, aside = next(roads.passing(-1024, -1024, 2048)), np.array([[-4], [4]])
    heights = roads.real(course, aside).height[:, ::23]
    x, y = np.broadcast_arrays(*to_world(course.turns, course.offsets + aside, course.along))
    places = zip(x[:, ::23].ravel().tolist(), y[:, ::23].ravel().tolist(), strict=True)
    assert heights.ravel().tolist() == [ground.column(*at).height for at in places]
    for at in zip(x[0, 30:-30:40].tolist(), y[0, 30:-30:40].tolist(), strict=True):
        assert course in roads.passing(*at, 1)
