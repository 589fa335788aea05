"""Double chests, and moving many stacks at once: taking all, storing all, and stowing."""

import math

from game.sandbox.common.inventory import totals, transfer
from game.sandbox.common.player import HOTBAR
from game.sandbox.protocol.commands import StoreAll, StowNearby, TakeAll
from game.sandbox.protocol.events import Burst, NoRoom, Sound, notice
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.rays import Hit
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.containers import STORES, Chest, Containers, twin_of
from game.sandbox.world.realm import Feature, Realm

STOW_REACH = 8  # blocks


class JoiningChest(Chest):
    """Each half of a double chest keeps its own record, so joining and parting move no item."""

    def plan(
        self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit
    ) -> dict[Cell, State]:
        """It joins a single one beside it that faces the same way, unless placed crouching."""
        plan = super().plan(realm, actor, cell, state, hit)
        for half in (1, 2) if "half" in state.props and not actor.motion.sneaking else ():
            joined = realm.blocks.changed(plan[cell], half=half)
            if self._partner(realm, cell, joined) == 0:
                return {cell: joined}
        return plan

    def _partner(self, realm: Realm, cell: Cell, state: State) -> int | None:
        """The `half` of the like chest that is where its other half should be."""
        other = realm.land.get(*twin_of(cell, state) or cell)
        alike = other.id == state.id and other.props["facing"] == state.props["facing"]
        return other.props["half"] if alike else None

    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        if not ((twin := twin_of(cell, state)) and realm.land.holds(twin)):
            return
        theirs, wanted = self._partner(realm, cell, state), 3 - state.props["half"]
        if theirs == 0:  # this one has just been placed
            realm.set_block(twin, realm.blocks.changed(realm.land.get(*twin), half=wanted))
        elif theirs != wanted:
            realm.set_block(cell, realm.blocks.changed(state, half=0))


def _take_all(realm: Realm, actor: Actor, command: TakeAll) -> None:
    sources, bag = actor.window.slots if actor.window else (), actor.character.bag_slots
    if sum(transfer(slot, bag, realm.items) for slot in sources):
        actor.emit(Sound("pickup"))
    if any(slot.stack for slot in sources):
        actor.emit(NoRoom(), notice("bag_too_full"))


def _store_all(realm: Realm, actor: Actor, command: StoreAll) -> None:
    targets, bag = actor.window.slots if actor.window else (), actor.character.bag_slots
    moved = sum(transfer(slot, targets, realm.items) for slot in bag[HOTBAR:])
    actor.emit(Sound("place", "cloth") if moved else notice("nothing_stored"))


def _stow(realm: Realm, actor: Actor, command: StowNearby) -> None:
    """Into chests that have some already, the nearest first. The hotbar is left alone."""
    containers, here, bag = realm.system(Containers), actor.motion.eye, actor.character.bag_slots
    away = {cell: math.dist(middle(cell), here) for cell in containers.all}
    moved, filled = 0, set()
    near = sorted((cell for cell in away if away[cell] <= STOW_REACH), key=away.__getitem__)
    for chest in filter(None, map(containers.find, near)):
        targets = containers.slots_of(chest) if chest.behaviour in STORES else []
        held = totals(slot.stack for slot in targets)
        alike = (slot for slot in bag[HOTBAR:] if slot.stack and slot.stack.item in held)
        if count := sum(transfer(slot, targets, realm.items) for slot in alike):
            moved += count
            filled.add(chest.cell)
            containers.changed(chest)
    actor.emit(*(Burst(middle(cell), "grain #ffd86a", 10, 1.4, True) for cell in filled))
    if moved:
        actor.emit(notice("stowed", moved, len(filled)), Sound("door", "shut"))
    else:
        actor.emit(notice("nothing_stowed", STOW_REACH))


FEATURE = Feature(
    behaviours={"chest": JoiningChest()},
    handlers={TakeAll: _take_all, StoreAll: _store_all, StowNearby: _stow},
)
