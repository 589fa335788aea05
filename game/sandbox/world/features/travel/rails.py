"""Rails: how they join, bend and climb as they are laid, and the kinds that belong to circuits."""

from collections.abc import Iterator

from game.sandbox.common.tracks import CURVE, SIDES, SLOPE, STRAIGHT, End, ends, next_rail, opposite
from game.sandbox.protocol.events import Sound, notice
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.rays import Hit
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.travel.vehicle import Vehicle
from game.sandbox.world.realm import Behaviour, Realm, System

DETECTED_SECONDS = 0.8


def _shaped(realm: Realm, state: State, wanted: set[End]) -> State | None:
    """The plainest shape of this rail that has all those ends."""
    if "left" in state.props:
        choices = [realm.blocks.changed(state, left=left) for left in (0, 1)]
    else:
        forms = (STRAIGHT, SLOPE, CURVE) if state.is_a("bending") else (STRAIGHT, SLOPE)
        choices = [realm.blocks.changed(state, form=f, facing=n) for f in forms for n in range(4)]
    level = [state] if state.props.get("form", STRAIGHT) == STRAIGHT else []
    return next((each for each in (*level, *choices) if wanted <= {*ends(each)}), None)


def _joined(realm: Realm, cell: Cell) -> set[End]:
    land = realm.land
    return {end for end in ends(land.get(*cell)) if next_rail(land, cell, end)}


def _neighbours(realm: Realm, cell: Cell) -> Iterator[tuple[End, Cell, End]]:
    """Our end, a rail, and its end: first those that point here, then those in line."""
    (x, y, z), land, facing = cell, realm.land, realm.land.get(*cell).props["facing"]
    found = [
        (End(side, int(up > 0)), other, End(opposite(side), int(up < 0)))
        for side in (opposite(facing), facing, (facing + 1) % 4, (facing + 3) % 4)
        for up in (0, 1, -1)
        if ends(land.get(*(other := (x + SIDES[side][0], y + SIDES[side][1], z + up))))
    ]
    yield from sorted(found, key=lambda each: each[2] not in ends(land.get(*each[1])))


def join(realm: Realm, cell: Cell) -> None:
    """Link a rail to those around it, without undoing any link that either has."""
    for ours, other, theirs in _neighbours(realm, cell):
        if ours in (kept := _joined(realm, cell)):
            continue
        here = _shaped(realm, realm.land.get(*cell), kept | {ours})
        there = _shaped(realm, realm.land.get(*other), _joined(realm, other) | {theirs})
        if here and there:
            realm.set_blocks({cell: here, other: there})


class Tracklaying(System):
    only_edits = True

    def block_changed(self, cell: Cell, old: State, new: State, actor: Actor | None) -> None:
        if actor and old.id != new.id and ends(self.realm.land.get(*cell)):
            join(self.realm, cell)


class Rail(Behaviour):
    def plan(
        self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit
    ) -> dict[Cell, State]:
        if realm.land.get(*cell).fluid:
            return {}
        return {cell: realm.blocks.changed(state, facing=actor.motion.facing)}


class Switch(Rail):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if actor.item.block or "vehicles" in actor.item.groups:
            return False
        thrown = 1 - state.props["thrown"]
        realm.set_block(cell, realm.blocks.changed(state, thrown=thrown), actor)
        way = "switch_branches" if thrown != state.props["lit"] else "switch_straight"
        actor.emit(Sound("switch", "on", middle(cell)), notice(way))
        return True


def trip(realm: Realm, cell: Cell) -> None:
    """A cart is on a detecting rail."""
    realm.set_block(cell, realm.blocks.changed(realm.land.get(*cell), on=1))
    realm.schedule(cell, DETECTED_SECONDS)
    realm.emit(Sound("switch", "on", middle(cell), 0.6))


class Detector(Rail):
    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        tracks = (each.ride.state.track for each in realm.entities.near(middle(cell), 1, Vehicle))
        if any(track and track.cell == cell for track in tracks):
            realm.schedule(cell, DETECTED_SECONDS)
        else:
            realm.set_block(cell, realm.blocks.changed(state, on=0))
