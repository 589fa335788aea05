"""Pistons. All that move in one beat are planned on the same land, so none goes first."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from game.sandbox.sim.body import boxes_at, middle, overlaps
from game.sandbox.sim.drops import Drops
from game.sandbox.sim.events import Sound
from game.sandbox.sim.features.circuits.parts import KINDS, front
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.arrays import NORMALS, Cell, beside
from game.sandbox.world.blocks import Blocks, State

Plan = dict[Cell, State]

MOST_PUSHED = 12
TOO_HARD = 4  # the level of tool that a block needs
# Any other behaviour may keep a record by its cell, as a chest does.
MOVABLE = ("", "slab", "stairs", "fence", "falling", "turf", "soil", "leaves", "station")


@lru_cache(256)
def _posed(blocks: Blocks, piston: State, out: int) -> State:
    return blocks.changed(piston, out=out)


@lru_cache(256)
def _head(blocks: Blocks, piston: State) -> State:
    return blocks.get(
        piston.block.becomes, facing=piston.props["facing"], tilt=piston.props["tilt"]
    )


def _crushable(state: State) -> bool:
    block = state.block
    frail = (not block.solid or block.support) and 0 <= block.hardness < 1
    return block.replaceable or bool(frail and block.behaviour not in KINDS)


def _movable(state: State) -> bool:
    block = state.block
    plain = block.behaviour in MOVABLE and not _crushable(state)
    return plain and block.hardness >= 0 and block.level < TOO_HARD


def _push(sim: Simulation, cell: Cell, piston: State) -> Plan:
    plan, way = {}, front(piston)
    moving = _head(sim.blocks, piston)
    for _ in range(MOST_PUSHED + 1):
        cell = beside(cell, way)
        plan[cell], moving = moving, sim.land.get(*cell)
        if sim.land.holds(cell) and _crushable(moving):
            return plan
        if not _movable(moving):
            break
    return {}


def _retract(sim: Simulation, pistons: Plan) -> None:
    """A block that two pistons pull at stays where it is."""
    plan: Plan = {}
    pulls = []
    for cell, piston in pistons.items():
        head = beside(cell, front(piston))
        sim.land.set(cell, _posed(sim.blocks, piston, 0))  # no neighbour needs to know
        if sim.land.get(*head).id == piston.block.becomes:
            plan[head], held = sim.blocks.air, beside(head, front(piston))
            if piston.is_a("magnets") and _movable(sim.land.get(*held)):
                pulls.append((held, head))
    claims = Counter(held for held, _ in pulls)
    for held, head in pulls:
        if claims[held] == 1:
            plan[head], plan[held] = sim.land.get(*held), sim.blocks.air
    sim.set_blocks(plan)


def _extend(sim: Simulation, pistons: Plan) -> set[Cell]:
    """Pistons that want the same cell jam each other. Returns those that could not move."""
    plans = {cell: _push(sim, cell, piston) for cell, piston in pistons.items()}
    claims = Counter(spot for plan in plans.values() for spot in plan)
    free = {c: plan for c, plan in plans.items() if plan and all(claims[s] == 1 for s in plan)}
    for cell, plan in free.items():
        sim.land.set(cell, _posed(sim.blocks, pistons[cell], 1))
        last = next(reversed(plan))
        for stack in sim.yields(sim.land.get(*last)):
            sim.drop(stack, middle(beside(last, front(pistons[cell]))))
    sim.set_blocks({spot: state for plan in free.values() for spot, state in plan.items()})
    _shove(sim, {spot: front(pistons[cell]) for cell, plan in free.items() for spot in plan})
    return pistons.keys() - free.keys()


def _shove(sim: Simulation, ways: Mapping[Cell, int]) -> None:
    """Move whoever is now inside a block along with it."""
    columns = {(x >> 2, y >> 2) for x, y, _ in ways}
    columns = {(x + dx, y + dy) for x, y in columns for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    targets = (target.body for system in sim.systems.values() for target in system.targets())
    for body in (sim.body, *targets, *(drop.body for drop in sim.system(Drops).all)):
        x, y, z = body.cell
        if (x >> 2, y >> 2) not in columns:
            continue
        near = (
            (x + dx, y + dy, z + dz) for dz in range(3) for dx in (0, -1, 1) for dy in (0, -1, 1)
        )
        for spot in filter(ways.__contains__, near):
            if any(overlaps(box, body.box) for box in boxes_at(sim.land.get(*spot), *spot)):
                body.push(sim.land, NORMALS[ways[spot]])
                break


def move(sim: Simulation, powered: Iterable[tuple[Cell, bool]]) -> set[Cell]:
    """Bring pistons in line with their power. Returns those that are blocked."""
    going: tuple[Plan, Plan] = ({}, {})
    for cell, on in powered:
        if (piston := sim.land.get(*cell)).props.get("out") == (not on):
            going[on][cell] = piston
    _retract(sim, going[False])
    blocked = _extend(sim, going[True])
    for way, cells in (("in", going[False].keys()), ("out", going[True].keys() - blocked)):
        if cells:  # a row of them sounds like one
            x, y, _ = sim.body.position
            nearest = min(cells, key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y))
            sim.emit(Sound("piston", way, middle(nearest)))
    return blocked
