"""The continents' caves and seas, and what is built in them."""

import functools

import numpy as np
import pytest

from game.sandbox.voxels.arrays import SIDEWAYS
from game.sandbox.voxels.blocks import AIR, OPAQUE
from game.sandbox.worldgen.caves.finding import nearest_cave
from game.sandbox.worldgen.caves.layout import KINDS
from tests.sandbox.worlds import content, terrain

SIGNS = {
    "dripstone": {"dripstone_spike", "amber_threads", "saltpetre_ore"},
    "fungus_cave": {"mycelium", "glowcap_stem", "cave_lingzhi"},
    "underground_river": {"water", "glow_worms", "ghost_lotus"},
    "crystal_cave": {"calcite", "amethyst_cluster", "jade_ore"},
    "molten_deep": {"lava", "fire_lotus", "darksteel_ore"},
}


@functools.cache
def land(height=384):
    return terrain(3, height, land="continents")


@functools.cache
def where(test):
    table = np.zeros(1 << 16, bool)
    table[[n for n, state in content().blocks.states.items() if test(state)]] = True
    return table


def wet(state):
    return state.fluid


def solid(state):
    return state.block.solid and state.block.shape != "door"


def washable(state):
    return not (
        state.fluid or state.block.solid or state.block.climbable or state.id == "tide_veil"
    )


def region(ground, x, y, batches, top, **options):
    x, y, steps = x - x % 32, y - y % 32, range(0, 32 * batches, 32)
    rows = [[ground.generate(x + dx, y + dy, **options)[:top] for dx in steps] for dy in steps]
    return np.block(rows), x, y


def ids(volume):
    return {content().blocks.states[n].id for n in np.flatnonzero(np.bincount(volume.ravel()))}


def leaks(volume):
    """Cells that a liquid beside or above them would run into."""
    liquid, gap = where(wet)[volume], where(washable)[volume]
    found = (liquid[1:] & gap[:-1]).sum()
    for a, b in ((liquid, gap), (gap, liquid)):
        found += (a[:, 1:] & b[:, :-1]).sum() + (a[:, :, 1:] & b[:, :, :-1]).sum()
    return found


def walk(volume, start):
    """The [z, y, x] of every cell reached by steps of at most one block, up or down."""
    blocked = where(solid)[volume] | where(wet)[volume] & (volume & 0x2000 > 0)
    free = ~blocked[1:-2] & ~blocked[2:-1]
    stands = free & (where(solid)[volume[:-3]] | where(wet)[volume[1:-2]])
    cells = {(z + 1, y, x) for z, y, x in np.argwhere(stands).tolist()}
    seen, front = {start}, [start]
    while front:
        z, y, x = front.pop()
        for dx, dy in SIDEWAYS:
            for dz in (-1, 0, 1):
                cell = z + dz, y + dy, x + dx
                if cell in cells and cell not in seen:
                    lower = (z, y, x) if dz > 0 else cell
                    if not (dz and blocked[lower[0] + 2, *lower[1:]]):
                        seen.add(cell)
                        front.append(cell)
    return seen


def built(kind, height=384):
    ground = land(height)
    structure = ground.atlas.nearest(kind, 0, 0, 6000)
    site, top = structure.site, structure.floor + len(structure.states) + 4
    volume, x, y = region(ground, site.x, site.y, site.span // 32 + 2, top)
    return structure, volume, lambda cell: (cell[2], cell[1] - y, cell[0] - x)


@pytest.mark.parametrize("height", [128, 384])
@pytest.mark.parametrize("kind", KINDS)
def test_each_cave_is_found_with_its_own_things_and_no_loose_liquid(kind, height):
    ground = land(height)
    x, y, z = nearest_cave(ground, ground.caves, kind, 0, 0)
    volume, left, near = region(ground, x - 32, y - 32, 3, ground.sea - 1, built=False)
    below, feet, head = volume[z - 1 : z + 2, y - near, x - left]
    assert below >= OPAQUE and feet == head == AIR
    assert ground.biome_at(x, y, z) == kind and ground.biome_at(x, y) not in KINDS
    assert SIGNS[kind] <= ids(volume)
    assert not leaks(volume)


def test_caves_are_the_same_in_any_order():
    first, second = (terrain(3, 384, land="continents") for _ in range(2))
    second.generate(32, 0, built=False)
    assert np.array_equal(first.generate(0, 0, built=False), second.generate(0, 0, built=False))


@pytest.mark.parametrize("height", [128, 384])
def test_a_mine_can_be_walked_from_its_shed_to_the_deepest_storey(height):
    mine, volume, local = built("mine", height)
    reached = walk(volume, local(mine.arrival))
    rails = np.argwhere(where(lambda state: state.id == "rail")[volume]).tolist()
    assert len(rails) > 150 and {tuple(cell) for cell in rails} <= reached
    assert min(z for z, _, _ in rails) == land(height).caves.storeys.levels[0] + 1
    assert not leaks(volume[: land(height).sea - 1])


def test_a_sinkhole_can_be_walked_down():
    hole, volume, local = built("sinkhole")
    start = local(hole.arrival)
    assert min(z for z, _, _ in walk(volume, start)) < start[0] - 17
    assert not leaks(volume[: start[0] - 8])


@pytest.mark.parametrize("height", [128, 384])
@pytest.mark.parametrize(("kind", "altar"), [("palace", "tide_altar"), ("lair", "forge_altar")])
def test_an_arena_is_level_dry_and_reached_from_the_way_in(kind, altar, height):
    structure, volume, local = built(kind, height)
    z, y, x = local(structure.marked("altar")[0])
    assert content().blocks.states[volume[z, y, x]].name == altar
    dy, dx = np.mgrid[-12:13, -12:13]
    ring = (dx * dx + dy * dy <= 144) & ((dx != 0) | (dy != 0))
    arena = volume[z - 1 : z + 9, y - 12 : y + 13, x - 12 : x + 13][:, ring]
    assert (arena[0] >= OPAQUE).all() and (arena[1:] == AIR).all()
    assert (z, y, x + 1) in walk(
        volume[: max(z, structure.arrival[2]) + 6], local(structure.arrival)
    )
    assert not leaks(volume[: land(height).sea - 1])


def test_a_wreck_holds_cargo_and_no_air():
    wreck, volume, _ = built("wreck")
    assert {"captain_coffer", "wreck_coffer", "wreck_planks_fence"} <= ids(volume)
    for number in np.unique(wreck.states).tolist():
        state = content().blocks.states.get(number)
        assert not state or state.opaque or state.fluid, state.name


def test_one_can_walk_from_a_crystal_cave_to_the_storeys_above_and_below():
    ground = land()
    x, y, z = nearest_cave(ground, ground.caves, "crystal_cave", 0, 0)
    volume, left, near = region(ground, x - 192, y - 192, 12, 62, built=False)
    heights = {cell[0] for cell in walk(volume, (z, y - near, x - left))}
    assert {level + 1 for level in ground.caves.storeys.levels[:3].tolist()} <= heights


@pytest.mark.parametrize(
    ("sea", "signs"),
    [
        ("kelp_sea", {"kelp", "sea_grass"}),
        ("coral_sea", {"rose_coral", "sea_fan", "table_coral", "pearl_clam"}),
        ("deep_sea", {"sea_vent", "tube_worms", "sea_pen"}),
        ("frozen_sea", {"ice", "berg_ice"}),
    ],
)
def test_each_sea_has_its_own_things_and_no_air_under_it(sea, signs):
    ground, volume = land(), np.zeros((128, 128, 128), np.uint16)
    volume[:70], volume[70:96] = ground.number("sand"), ground.number("water")
    columns = np.ones((130, 130), np.intp)
    level = ground.surface(0, 0, 4)._replace(
        height=70 * columns, water=96 * columns, biome=ground.biome_ids.index(sea) * columns
    )
    ground.seas.decorate(volume, 0, 0, level)
    assert signs <= ids(volume)
    assert (where(wet)[volume[:96]] | (volume[:96] >= OPAQUE)).all()
