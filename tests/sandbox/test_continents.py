"""The land of new worlds."""

import functools
import itertools
import math

import numpy as np
import pytest

from game.sandbox.voxels.arrays import SIDEWAYS
from game.sandbox.worldgen.finding import nearest_biome
from game.sandbox.worldgen.land.rivers import PROVINCE, SPACING, Reaches
from game.sandbox.worldgen.land.start import LANDMARKS
from tests.sandbox.worlds import content, new_store, open_world, run, settle, terrain


def continents(seed, height=384):
    return terrain(seed, height, land="continents")


@functools.cache
def found(biome):
    land = shared()
    return nearest_biome(land, biome, *land.spawn()[:2])


@functools.cache
def shared():
    return continents(31)


def surface_biomes():
    return {key: biome for key, biome in shared().biomes.items() if biome.role != "cave"}


def waterfall(land):
    """The corner of a batch that holds a fall of five blocks or more."""
    reaches = Reaches(*land.sculptor.rivers.province(0, 0))
    steep = (reaches.half_width > 0) & (reaches.drop / reaches.falls >= 5)
    for row, column in np.argwhere(steep).tolist():
        x, y = (column - 1) * SPACING, (row - 1) * SPACING
        water = np.where((near := land.surface(x, y, 320)).wet, near.water, np.nan)
        for dy, dx in np.argwhere(np.abs(np.diff(water)) >= 5)[:1].tolist():
            return (x + dx) // 32 * 32, (y + dy) // 32 * 32
    raise AssertionError("no waterfall")


def test_every_biome_is_found_and_is_somewhere_to_stand():
    land = shared()
    assert len(surface_biomes()) >= 30
    for key in surface_biomes():
        x, y, z = found(key)
        column = land.generate(x, y, 1)[:, 0, 0]
        assert land.biome_at(x, y) == key
        assert column[z - 1] and not column[z:].any(), key


def test_each_biome_on_land_has_something_that_no_other_has():
    def offered(biome):
        trees = [content().species[name] for name in biome.trees | biome.scatter]
        woods = {block for tree in trees for block in (tree.trunk, tree.leaves)}
        return {biome.top, *biome.plants, *biome.afloat, *biome.rock, *biome.patches, *woods}

    offers = {key: offered(biome) for key, biome in surface_biomes().items()}
    for key in offers.keys() - content().tables.seabeds.keys():
        assert offers[key].difference(*(offers[other] for other in offers if other != key)), key


def test_a_column_is_the_same_in_whatever_square_it_is_asked_for():
    for key in ("terraces", "karst", "delta", "glacier", "salt_lake", "tea_hills"):
        x, y = (at // 4 * 4 for at in found(key)[:2])
        whole, part = shared().surface(x - 48, y - 48, 96), continents(31).surface(x - 4, y + 8, 12)
        for wide, narrow in zip(whole, part, strict=True):
            assert np.array_equal(wide[56:68, 44:56], narrow), key


def test_batches_are_the_same_in_any_order():
    x, y = (at // 32 * 32 for at in found("rainforest")[:2])
    corners = list(itertools.product((x, x + 32, x + 64), (y, y + 32)))
    forwards = [shared().generate(*corner) for corner in corners]
    fresh = continents(31)
    assert all(map(np.array_equal, forwards[::-1], (fresh.generate(*c) for c in corners[::-1])))


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_every_river_runs_downhill_into_more_water(seed):
    rivers = continents(seed).sculptor.rivers
    table = np.block([[rivers.province(left, near) for left in (-1, 0, 1)] for near in (-1, 0, 1)])
    reaches, ends = Reaches(*table), set()
    for row, column in (np.argwhere(reaches.half_width[2:-2, 2:-2] > 0) + 2).tolist():
        x, y, dx, dy, level, drop, *_ = table[:, row, column]
        after = Reaches(
            *table[:, row + round((y + dy) / SPACING), column + round((x + dx) / SPACING)]
        )
        assert drop >= 0 and after.level == level - drop
        assert after.half_width > 0 or after.level == 0
        ends.add("sea" if after.half_width < 0 else "river" if after.dx or after.dy else "lake")
    assert ends == {"sea", "river", "lake"} and table.shape[1] == 3 * PROVINCE


@pytest.mark.parametrize("place", ["waterfall", "terraces", "delta", "oasis", "salt_lake", "swamp"])
def test_no_still_water_stands_beside_air(place):
    land = shared()
    x, y = waterfall(land) if place == "waterfall" else (at // 32 * 32 for at in found(place)[:2])
    volume = land.generate(x - 32, y - 32, 96, built=False)[land.sea - 2 :]
    still = volume[:, 1:-1, 1:-1] == land.number("water")
    assert still.any()
    for dx, dy in SIDEWAYS:
        assert volume[:, 1 + dy : 95 + dy, 1 + dx : 95 + dx][still].all()


def test_a_waterfall_that_is_disturbed_floods_nothing():
    seat = open_world(store=new_store(31, height=384, land="continents", mode="creative"))
    x, y = waterfall(shared())
    seat.say(f"tp {x + 16} {y + 16} 370")
    settle(seat)
    falling = np.argwhere(shared().generate(x, y) == shared().number("water[falling=1]")).tolist()

    def waters():
        box = itertools.product(range(x - 8, x + 40), range(y - 8, y + 40), {c[0] for c in falling})
        return sum(seat.realm.land.get(*cell).liquid for cell in box)

    before = waters()
    for z, row, column in falling:
        seat.realm.schedule((x + column, y + row, z), 0.1)
    run(seat, 4)
    assert len(falling) >= 5 and before <= waters() <= 1.05 * before
    seat.close()


def test_climates_are_wide_and_no_desert_touches_snow():
    land = shared()
    biome = land.surface(-4096, -4096, 128, 64).biome
    hot, cold = (biome == land.biome_ids.index(key) for key in ("desert", "snowfield"))
    assert hot.any() and cold.any()
    assert not any((hot & np.roll(cold, shift, (0, 1)))[1:-1, 1:-1].any() for shift in SIDEWAYS)
    assert (biome[1:] == biome[:-1]).mean() > 0.6


@pytest.mark.parametrize(("seed", "height"), [(4, 384), (5, 384), (6, 384), (7, 240), (8, 128)])
def test_the_spawn_is_kind_and_faces_a_landmark(seed, height):
    land = continents(seed, height)
    (x, y, z), heading = land.spawn(), math.radians(land.first_heading())
    around = land.generate(x - 9, y - 9, 19)
    assert land.blocks.states[around[z - 1, 9, 9]].is_a("turf") and not around[z:, 9, 9].any()
    assert np.isin(around, land.trunks).any() and (around == land.number("berry_bush")).any()
    ahead = [
        land.column(round(x - away * math.sin(heading)), round(y + away * math.cos(heading)))
        for away in range(60, 240, 4)
    ]
    roles = [biome.role for biome in land.biomes.values()]
    assert any(roles[each.biome] in LANDMARKS and each.height > z + height / 16 for each in ahead)


def test_the_land_uses_the_height_of_the_world():
    for height in (128, 384):
        land = continents(31, height)
        heights = land.surface(-4096, -4096, 128, 64).height
        assert 0.85 * height < heights.max() <= height - 8 and 8 < heights.min() < 0.7 * land.sea
