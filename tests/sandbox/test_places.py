"""The structures of the continents as the generator makes them. Tests find them by kind."""

import functools
import itertools

import numpy as np
import pytest

from game.sandbox.voxels.arrays import NORMALS
from game.sandbox.worldgen.structures.atlas import SPAWN_CLEARANCE
from game.sandbox.worldgen.structures.blueprints import KEEP
from game.sandbox.worldgen.structures.routes.course import VERGE, to_world
from tests.sandbox.scenes import Scene
from tests.sandbox.worlds import content, terrain

SEED = 1
BUILT = [
    *("temple", "grottoes", "hamlet", "inn", "tulou", "cave_homes", "garden", "stockade", "camp"),
    *("pagoda", "pavilion", "stupa", "arches", "tomb"),
]


@functools.cache
def land():
    return terrain(SEED, 384, land="continents")


def some(kind, count=1, home=None):
    home = home or land()
    return list(itertools.islice(home.atlas.around(kind, *home.spawn()[:2], 4096), count))


def faults(home, structure):
    """Whatever in it cannot be walked to from its way in, or would spill."""
    scene = Scene(home, structure)
    reachable, found = scene.reachable(), []
    homes = [cell for each in structure.households for cell in (each.home, each.work)]
    spots = homes + structure.marked("guard") + structure.marked("pastime")
    found += [("spot", cell) for cell in spots if cell not in reachable]
    for x, y, z in scene.find(lambda s: s.block.behaviour.endswith(("coffer", "stele", "dial"))):
        around = itertools.product(range(-2, 3), range(-2, 3), (1, 0, -1, -2))
        near = any((x + dx, y + dy, z + dz) in reachable for dx, dy, dz in around)
        if not near and structure.planned((x, y, z)) != KEEP:
            found.append((scene.get(x, y, z).id, (x, y, z)))
    for x, y, z in scene.find(lambda state: state.name == "water"):
        if structure.site.gap(x, y) < -2 and z >= structure.floor:
            beside = [(x + dx, y + dy, z + dz) for dx, dy, dz in NORMALS if dz <= 0]
            found += [("spill", cell) for cell in beside if structure.planned(cell) == 0]
    return found


@pytest.mark.parametrize("kind", BUILT)
def test_all_that_is_in_a_structure_can_be_walked_to(kind):
    (structure,) = some(kind)
    assert faults(land(), structure) == []


@pytest.mark.parametrize("kind", BUILT)
def test_no_two_are_alike_and_each_has_a_reason_to_go(kind):
    structures = some(kind, 3)
    assert len({np.bincount(each.states.ravel()).tobytes() for each in structures}) == 3
    for each in structures:
        held = {content().blocks.states.get(n) for n in np.unique(each.states).tolist()} - {None}
        assert {"coffer", "stele"} <= {state.block.behaviour for state in held}
        assert f"lore_{kind}_0" in content().messages


def test_villages_stand_far_above_the_sea_too():
    sites = land().atlas.sites("village", *(at - 1280 for at in land().spawn()[:2]), 2560)
    highest = max(sites, key=lambda site: land().column(*site.middle).height)
    village = land().atlas.structure(highest)
    assert village.arrival[2] > land().sea + 20
    homes = {each.home for each in village.households}
    assert len(homes) >= 4 and homes <= Scene(land(), village).reachable()


def test_structures_are_the_same_in_any_order():
    kinds = [*BUILT, "long_wall", "road"]
    fresh = terrain(SEED, 384, land="continents")
    for kind in reversed(kinds):
        (ours,), (theirs,) = some(kind), some(kind, home=fresh)
        assert (ours.site, ours.name, ours.marks) == (theirs.site, theirs.name, theirs.marks)
        assert np.array_equal(ours.states, theirs.states)


@pytest.mark.parametrize("kind", ["temple", "pagoda", "tulou", "inn", "stupa", "long_wall"])
def test_a_landmark_shows_in_the_furthest_land(kind):
    (structure,) = some(kind)
    coarsest = content().structures[kind].lands["continents"].coarsest
    for step in (4, 8, 16)[: coarsest // 8 + 1]:
        x, y = structure.site.x // 16 * 16 - 16, structure.site.y // 16 * 16 - 16
        count = max(16, 128 // step)
        built, wild = (land().generate(x, y, count, step, built=each) for each in (True, False))
        assert ((built != 0) & (wild == 0)).any(axis=(1, 2)).sum() >= 5, step


def walk(routes, course, line, levels):
    """The heights of the feet along the middle of a route, in halves of a block."""
    states, feet = content().blocks.states, []
    for across, along, level in zip(
        line.offsets.tolist(), line.along.tolist(), levels, strict=True
    ):
        x, y = to_world(line.turns, across, along)
        piece = routes.piece(course, x - x % 32, y - y % 32)
        under, step, *above = (states[piece.planned((x, y, level + dz))] for dz in range(-1, 3))
        assert under.opaque
        assert not any(each.boxes or each.liquid for each in above), (x, y, level)
        assert step.block.shape in ("slab", "stairs") or not step.boxes, (x, y, level)
        feet.append(2 * level + bool(step.boxes))
    return feet


def test_roads_join_villages_without_a_jump():
    roads, (x, y, _) = land().atlas.routes["road"], land().spawn()
    links = [link for link in roads.passing(x - 512, y - 512, 1024) if roads.works(link)][:4]
    assert len(links) == 4
    for link in links:
        works = roads.works(link)
        feet = walk(roads, link, works.course, works.levels.tolist())
        assert np.abs(np.diff(feet)).max() <= 1
        for site, row in zip(link.joins, (0, -1), strict=True):
            end = to_world(link.turns, works.course.offsets[row], works.course.along[row])
            assert (*end, works.levels[row]) in dict(land().atlas.structure(site).marks).values()


def test_the_long_wall_can_be_walked_for_hundreds_of_blocks():
    walls, (piece,) = land().atlas.routes["long_wall"], some("long_wall")
    (course,) = walls.passing(*piece.arrival[:2], 1)
    feet = walk(walls, course, course, walls.works(course).levels.tolist())
    assert len(feet) > 300
    assert np.abs(np.diff(feet)).max() <= 2  # a stair


@pytest.mark.parametrize("seed", [3, 2718, 31415])
def test_nothing_lies_where_the_atlas_does_not_look_for_it(seed):
    atlas = terrain(seed, 384, land="continents").atlas
    (x, y, _), walls = atlas.spawn, atlas.routes["long_wall"]
    for kind in atlas.placings:
        sites = atlas.sites(kind, x - SPAWN_CLEARANCE, y - SPAWN_CLEARANCE, 2 * SPAWN_CLEARANCE)
        assert not any(map(atlas.structure, sites))
    for course in walls.passing(x - 128, y - 128, 256):
        east, north = to_world(course.turns, course.offsets, course.along)
        assert np.maximum(abs(east - x), abs(north - y)).min() > walls.clearance + VERGE
