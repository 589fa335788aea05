"""Pistons. All that move in one beat are planned on the same land, so none goes first."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import chain, product

from game.sandbox.protocol.events import Sound
from game.sandbox.voxels.arrays import Cell, beside
from game.sandbox.voxels.blocks import Blocks, State
from game.sandbox.voxels.body import boxes_at, middle, overlaps
from game.sandbox.voxels.shapes import Box
from game.sandbox.world.entities import Entity
from game.sandbox.world.features.circuits.parts import KINDS, front, head_of
from game.sandbox.world.features.circuits.sensors import has_weight
from game.sandbox.world.features.circuits.slides import Shove, Slides
from game.sandbox.world.realm import Realm

Plan = dict[Cell, State]

MOST_PUSHED = 12
TOO_HARD = 4  # the level of tool that a block needs
# Any other behaviour may keep a record by its cell, as a chest does.
MOVABLE = ("", "slab", "stairs", "roof", "fence", "falling", "turf", "soil", "leaves", "station")


@lru_cache(256)
def _posed(blocks: Blocks, piston: State, out: int) -> State:
    return blocks.changed(piston, out=out)


@lru_cache(256)
def _crushable(state: State) -> bool:
    block = state.block
    frail = (not block.solid or block.support) and 0 <= block.hardness < 1
    return block.replaceable or bool(frail and block.behaviour not in KINDS)


@lru_cache(256)
def _movable(state: State) -> bool:
    block = state.block
    plain = block.behaviour in MOVABLE and not _crushable(state)
    return plain and block.hardness >= 0 and block.level < TOO_HARD


def _push(realm: Realm, cell: Cell, piston: State) -> Plan:
    plan, way = {}, front(piston)
    moving = head_of(realm.blocks, piston)
    for _ in range(MOST_PUSHED + 1):
        cell = beside(cell, way)
        plan[cell], moving = moving, realm.land.get(*cell)
        if realm.land.holds(cell) and _crushable(moving):
            return plan
        if not _movable(moving):
            break
    return {}


def _retract(realm: Realm, pistons: Plan, ways: dict[Cell, int]) -> None:
    """A block that two pistons pull at stays where it is."""
    plan: Plan = {}
    pulls = []
    for cell, piston in pistons.items():
        head = beside(cell, way := front(piston))
        realm.land.set(cell, _posed(realm.blocks, piston, 0))  # no neighbour needs to know
        if realm.land.get(*head).id == piston.block.becomes:
            plan[head], ways[cell] = realm.blocks.air, way ^ 1
            if piston.is_a("magnets") and _movable(realm.land.get(*(held := beside(head, way)))):
                pulls.append((held, head, ways[cell]))
    claims = Counter(held for held, _, _ in pulls)
    for held, head, way in pulls:
        if claims[held] == 1:
            plan[head], plan[held] = realm.land.get(*held), realm.blocks.air
            ways[head] = way
    realm.set_blocks(plan)


def _extend(realm: Realm, pistons: Plan, ways: dict[Cell, int]) -> set[Cell]:
    """Pistons that want the same cell jam each other. Returns those that could not move."""
    plans = {cell: _push(realm, cell, piston) for cell, piston in pistons.items()}
    contested = {spot for spot, claims in Counter(chain(*plans.values())).items() if claims > 1}
    free = {cell: plan for cell, plan in plans.items() if plan and contested.isdisjoint(plan)}
    changes: Plan = {}
    for cell, plan in free.items():
        way, last = front(pistons[cell]), next(reversed(plan))
        realm.land.set(cell, _posed(realm.blocks, pistons[cell], 1))
        if (crushed := realm.land.get(*last)).number:
            for stack in realm.yields(crushed):
                realm.drop(stack, middle(beside(last, way)))
        for spot in plan:
            changes[spot], ways[spot] = plan[spot], way
    realm.set_blocks(changes)
    return pistons.keys() - free.keys()


def _swept(realm: Realm, cell: Cell, way: int) -> Iterator[Box]:
    """The room that a block has passed through in its new cell, as the plate of a head does."""
    rear = way // 2 + 3 * (way % 2)
    for box in boxes_at(realm.land.get(*cell), *cell):
        ends = list(box)
        ends[rear] = cell[way // 2] + way % 2
        x0, y0, z0, x1, y1, z1 = ends
        yield x0, y0, z0, x1, y1, z1


def _shoves(realm: Realm, ways: Mapping[Cell, int]) -> Iterator[Shove]:
    """Whoever was in a block's way goes along with it."""
    columns = {(x >> 2, y >> 2) for x, y, _ in ways}
    for body in (each.body for each in realm.entities.touching(ways, Entity) if has_weight(each)):
        x, y, z = body.cell
        if columns.isdisjoint(product(((x - 1) >> 2, (x + 1) >> 2), ((y - 1) >> 2, (y + 1) >> 2))):
            continue
        near = (
            (x + dx, y + dy, z + dz) for dz in range(3) for dx in (0, -1, 1) for dy in (0, -1, 1)
        )
        met = [
            spot
            for spot in filter(ways.__contains__, near)
            if any(overlaps(box, body.box) for box in _swept(realm, spot, ways[spot]))
        ]
        if met:
            yield Shove(body, ways[met[0]], met)


def move(realm: Realm, powered: Iterable[tuple[Cell, bool]]) -> set[Cell]:
    """Bring pistons in line with their power. Returns those that are blocked."""
    slides = realm.system(Slides)
    slides.finish()
    going: tuple[Plan, Plan] = ({}, {})
    for cell, on in powered:
        if (piston := realm.land.get(*cell)).props.get("out") == (not on):
            going[on][cell] = piston
    ways: dict[Cell, int] = {}
    _retract(realm, going[False], ways)
    blocked = _extend(realm, going[True], ways)
    pushed = {cell: way for cell, way in ways.items() if cell not in going[False]}
    slides.begin(ways, list(_shoves(realm, pushed)) if pushed else [], going[False].keys())
    for way, cells in (("in", going[False].keys()), ("out", going[True].keys() - blocked)):
        if cells:  # a row of them sounds like one
            for actor in realm.actors:
                nearest = min(cells, key=partial(math.dist, actor.body.position))
                actor.events.append(Sound("piston", way, middle(nearest)))
    return blocked
