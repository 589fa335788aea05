"""What a traveller meets on the continents: currents, cave mouths, neighbours and the far wall."""

import math
import threading

import numpy as np
import pytest

from game.sandbox.client.meshing.relief import Area, Relief, as_dug, shade_heights
from game.sandbox.common.inventory import Stack
from game.sandbox.common.movement import Controls
from game.sandbox.voxels.arrays import tops
from game.sandbox.voxels.blocks import AIR, OPAQUE
from game.sandbox.voxels.chunks import Chunk
from game.sandbox.world.features.villages.map_items import ReadMap
from game.sandbox.world.features.villages.prefetch import Prefetch
from game.sandbox.worldgen.caves.finding import nearest_cave
from game.sandbox.worldgen.caves.layout import RIVERS
from game.sandbox.worldgen.structures.routes.course import to_world
from game.sandbox.worldgen.structures.routes.long_wall import TALL
from tests.sandbox.test_caves import land, region, walk
from tests.sandbox.worlds import flat_world, new_store, open_world, run, settle, terrain


def test_a_river_carries_a_swimmer_and_not_a_wader():
    seat = flat_world()
    realm, motion = seat.realm, seat.actor.motion
    x, y, z = motion.body.cell
    realm.land.stream = lambda *_: (1.2, 0.0)
    carried = []
    for depth in (1, 8):
        for dx, dy, dz in np.ndindex(9, 3, depth):
            realm.land.set((x + dx - 2, y + dy - 1, z + dz), realm.blocks["water"])
        motion.body.put((x + 0.5, y + 0.5, z + 0.8 * (depth - 1)))
        for _ in range(120):
            motion.step(realm.land, Controls(), rested=True, slowed=False)
        carried.append(motion.body.x - x - 0.5)
    assert carried[0] < 0.1 and 0.8 < carried[1] < 2


def test_the_underground_river_runs_along_its_bed():
    ground = land()
    level = int(ground.caves.storeys.levels[RIVERS])
    start = nearest_cave(ground, ground.caves, "underground_river", 0, 0)
    spots = ((start[0] + dx - 16, start[1] + dy - 16) for dx, dy in np.ndindex(32, 32))
    x, y = first = next(
        (x, y)
        for x, y in spots
        if all(any(ground.stream_at(x + dx, y + dy, level - 1)) for dx, dy in np.ndindex(6, 6))
    )
    for _ in range(40):
        east, north = ground.stream_at(x, y, level - 1)
        x, y = x + east, y + north
    assert math.dist(first, (x, y)) > 25
    assert ground.biome_at(math.floor(x), math.floor(y), level) == "underground_river"
    assert ground.stream_at(x, y, level + 8) == (0, 0)


def test_mouths_in_level_ground_are_arched_and_can_be_walked_into():
    ground, arches = land(), 0
    left, near = (at - at % 32 + 16 for at in ground.spawn()[:2])
    for column, row in np.ndindex(12, 12):
        x, y = left + 32 * column, near + 32 * row
        surface, volume = ground.surface(x, y, 32), ground.generate(x, y, built=False)
        rows, columns = np.mgrid[:32, :32]
        lintel = volume[surface.height + 3, rows, columns] == ground.number("mossy_rock")
        for depth in (-2, -1, 0, 1):
            lintel &= volume[surface.height + depth, rows, columns] == AIR
        for j, i in np.argwhere(lintel)[:1].tolist():
            top = int(surface.height[j, i])
            floor = int(tops(volume[:top] >= OPAQUE)[j, i])
            heights = [z for z, _, _ in walk(volume[floor - 12 :], (12, j, i))]
            arches += max(heights) - min(heights) >= 5
        if arches == 2:
            break
    assert arches == 2


def test_steppe_lies_between_desert_and_green_woods():
    ground = land()
    biome = ground.surface(-6144, -6144, 256, 48).biome
    rows, columns = np.nonzero(biome[:, :-1] == ground.biome_ids.index("desert"))
    beside = [ground.biome_ids[n] for n in biome[rows, columns + 1].tolist()]
    woods = sum(map(beside.count, ("blossom", "bamboo", "rainforest", "forest")))
    assert beside.count("steppe") > 50 and woods < 0.2 * beside.count("steppe")


def test_the_far_wall_has_merlons_and_towers_and_no_trees_beside_it():
    ground = land()
    walls = ground.atlas.routes["long_wall"]
    course = next(walls.passing(-2048, -2048, 4096))
    rises = walls.profile(course, 4).rises
    assert len(set(rises[:16].tolist())) == 2 and rises.max() > 2 * TALL
    x, y = to_world(course.turns, course.offsets.item(100), course.start + 100)
    assert ground.cleared(x - x % 4 - 4, y - y % 4 - 4, 3, 4).all()


def test_a_carried_map_finds_its_place_before_it_is_read(monkeypatch):
    seat = open_world(store=new_store(3, height=128, land="continents"))
    settle(seat)
    seat.actor.character.held.set(Stack("tomb_map"))
    run(seat, 1.1)
    seat.realm.system(Prefetch).update(wait=True)
    terrain, surveys = seat.realm.terrain, []
    surface = terrain.surface

    def counted(*square):
        surveys.append(threading.current_thread())
        return surface(*square)

    monkeypatch.setattr(terrain, "surface", counted)
    ReadMap().act(seat.realm, seat.actor, 0)
    assert seat.actor.character.markers and threading.current_thread() not in surveys


def test_a_hill_that_was_dug_away_casts_no_shadow():
    seat = flat_world()
    x, y, z = seat.actor.body.cell
    x, y, area = x - x % 8, y - y % 8, Area.around(x, y, 64)
    row, column = (y - area.corner[1]) // 8, (x - area.corner[0]) // 8
    for up in range(z, seat.realm.land.height):
        seat.realm.land.set((x, y, up), seat.realm.blocks.air)
    height = np.full((96, 96), z, np.float32)
    height[row, column] += 30
    hill = Relief(area, height, height, height, height)
    before, after = (
        shade_heights(each.height, (0.9, 0, 0.4))[row, column - 2]
        for each in (hill, as_dug(hill, seat.realm.land))
    )
    assert before > z + 15 and after < z

    land, known, key = seat.realm.land, {}, (x // 16, y // 16)
    assert as_dug(hill, land, known).height[row, column] == z
    land.chunks[key] = Chunk([land.blocks["stone"].number])
    assert as_dug(hill, land, known).height[row, column] == 16 != z


@pytest.mark.parametrize("seed", [31337, 90417, 58213])
def test_no_tree_hides_the_view_from_the_spawn(seed):
    ground = terrain(seed, 384, land="continents")
    (x, y, z), heading = ground.spawn(), math.radians(ground.first_heading())
    volume, left, near = region(ground, x - 48, y - 48, 4, 384)
    trunks = np.isin(volume[z - 8 :], ground.trunks).sum(axis=0) > 2
    rows, columns = np.nonzero(trunks)
    dx, dy = left + columns - x, near + rows - y
    ahead = dy * math.cos(heading) - dx * math.sin(heading)
    away = np.hypot(dx, dy)
    assert away.min() < 13 and not ((ahead > 0.95 * away) & (away < 44)).any()


def test_most_river_banks_are_low_enough_to_climb_out_onto():
    ground = land()
    x, y = (at - at % 4 - 192 for at in ground.spawn()[:2])
    surface = ground.surface(x, y, 384)
    wet, water = surface.wet, surface.water[:, :-1]
    bank = wet[:, :-1] & ~wet[:, 1:] & (water > ground.sea)
    assert bank.sum() > 100 and (surface.height[:, 1:] == water)[bank].mean() > 0.6
