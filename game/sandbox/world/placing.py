"""How the block in hand would land. Placing it and its ghost both come from here."""

from collections.abc import Mapping
from typing import NamedTuple

from game.sandbox.voxels.arrays import Cell, beside
from game.sandbox.voxels.blocks import Blocks, State
from game.sandbox.voxels.joins import Getter, joins, rejoin
from game.sandbox.voxels.land import Land
from game.sandbox.voxels.rays import Hit
from game.sandbox.world.actor import Actor
from game.sandbox.world.realm import Realm

FREE_STANDING = ("", "stairs", "roof", "seat", "chest", "furnace", "cupboard", "station")
UPRIGHTS = ((2, 1), (1, 0), (2, 0), (1, 1))  # a slab's `upright` and `upper`, against each side


class Placement(NamedTuple):
    cell: Cell
    plan: dict[Cell, State]  # as the block's behaviour would have it


def after(land: Land, changes: Mapping[Cell, State]) -> Getter:
    """The land as it would be."""
    return lambda x, y, z: changes.get((x, y, z)) or land.get(x, y, z)


def poses(state: State) -> int:
    """In how many ways a player can ask for it to be laid."""
    props, behaviour = state.props, state.block.behaviour
    if state.block.shape == "slab":
        return 6
    if state.block.shape == "door":
        return 2
    if state.has_axis:
        return 3
    free = "facing" in props and behaviour in FREE_STANDING
    return (8 if "upper" in props else 4) if free else 1


def _posed(blocks: Blocks, state: State, turns: int, looking: int) -> State:
    props = state.props
    if not (turns := turns % poses(state)):
        return state
    if state.block.shape == "slab":
        if turns == 5:
            return blocks.changed(state, upper=1 - props["upper"])
        upright, upper = UPRIGHTS[(looking + turns - 1) % 4]
        return blocks.changed(state, upright=upright, upper=upper)
    if state.block.shape == "door":
        return blocks.changed(state, hinge=1 - props["hinge"])
    if state.has_axis:
        return blocks.changed(state, axis=(props["axis"] + turns) % 3)
    flipped = {"upper": 1 - props["upper"]} if turns >= 4 else {}
    return blocks.changed(state, facing=(props["facing"] + turns) % 4, **flipped)


def placement(realm: Realm, actor: Actor, state: State, hit: Hit, turns: int) -> Placement:
    cell = hit.cell if hit.state.block.replaceable else beside(hit.cell, hit.face)
    plan = realm.behaviour(state).plan(realm, actor, cell, state, hit)
    looking = actor.motion.facing
    return Placement(cell, {c: _posed(realm.blocks, s, turns, looking) for c, s in plan.items()})


def landing(realm: Realm, plan: dict[Cell, State]) -> dict[Cell, State]:
    """All that a plan changes, with the neighbours that turn to fit it. Nothing if it cannot be."""
    land, blocks = realm.land, realm.blocks
    if not plan or not all(_has_place(realm, cell, state) for cell, state in plan.items()):
        return {}
    changes = {c: blocks.soak(s) if land.get(*c).still_water else s for c, s in plan.items()}
    if any(map(joins, plan.values())):
        changes |= rejoin(blocks, after(land, changes), plan)
    for cell in plan:
        changes |= realm.behaviour(changes[cell]).beside(realm, cell, changes[cell])
    return changes if all(realm.has_room(cell, changes[cell]) for cell in plan) else {}


def _has_place(realm: Realm, cell: Cell, state: State) -> bool:
    there = realm.land.get(*cell)
    doubles = there.block.behaviour == "slab" and there.block.becomes == state.id
    return (
        realm.land.holds(cell)
        and (there.block.replaceable or doubles)
        and there is not state
        and realm.supported(cell, state)
    )


class Ghost:
    """The piece that an actor is about to lay, and how they have turned it."""

    def __init__(self, realm: Realm, actor: Actor) -> None:
        self._realm, self._actor = realm, actor
        self._turned, self._turns = "", 0
        self._asked: object = None
        self._cells: tuple[tuple[Cell, int], ...] = ()

    def _piece(self) -> State | None:
        """What is in hand, unless it lands in only one way, as plain cubes and plants do."""
        if not (item := self._actor.item).block or item.use:
            return None
        state = self._realm.blocks[item.block]
        shaped = state.block.shape != "cube" and not state.shape.crossed and bool(state.props)
        return (
            state
            if (shaped or poses(state) > 1) and self._realm.behaviour(state).has_ghost
            else None
        )

    @property
    def turnable(self) -> bool:
        return bool(self._actor.item.block and (piece := self._piece()) and poses(piece) > 1)

    def turns_for(self, state: State) -> int:
        return self._turns if state.id == self._turned else 0

    def turn(self) -> bool:
        if not (piece := self._piece()) or poses(piece) == 1:
            return False
        self._turned, self._turns = piece.id, (self.turns_for(piece) + 1) % poses(piece)
        return True

    def cells(self) -> tuple[tuple[Cell, int], ...]:
        realm, actor, hit, piece = self._realm, self._actor, self._actor.hit, self._piece()
        if self._turns and actor.item.block != self._turned:
            self._turns = 0
        if not (piece and hit):
            return ()
        motion = actor.motion
        asked = piece, hit, self._turns, motion.facing, motion.sneaking, realm.land.version
        if asked != self._asked:
            self._asked = asked
            plan = placement(realm, actor, piece, hit, self._turns).plan
            used = not motion.sneaking and realm.behaviour(hit.state).answers(actor, hit.state)
            guided = (system.planned_use(actor) for system in realm.systems.values())
            changes = next(filter(None, guided), {} if used else landing(realm, plan))
            self._cells = tuple((cell, state.number) for cell, state in changes.items())
        return self._cells
