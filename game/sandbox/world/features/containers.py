"""Chests, furnaces, and bundles, which keep what an actor could not carry."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

import msgspec

from game.sandbox.common.bounds import SavedCell, Seconds, Text
from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Contents, Slot, Stack, room, slots, stow, transfer
from game.sandbox.common.player import BAG, WORN
from game.sandbox.content.goals import Trigger
from game.sandbox.content.items import Recipe
from game.sandbox.content.registry import Content
from game.sandbox.protocol.events import Sound, notice
from game.sandbox.protocol.views import ChestView, FurnaceView
from game.sandbox.voxels.arrays import DOWN, FACING_FACES, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import Vector, middle
from game.sandbox.voxels.rays import in_sight
from game.sandbox.world.actor import Actor, BagOverflowed, Died, Window
from game.sandbox.world.footing import room_around
from game.sandbox.world.realm import Behaviour, Feature, Realm, System

CHEST_SLOTS = 27
SMELT_SECONDS = 6.0
STORES = ("chest", "cupboard")  # behaviours
BUNDLE_SHARED = 2  # blocks, to a bundle that takes more


def twin_of(cell: Cell, state: State) -> Cell | None:
    """A chest's `half` is 1 if the other is a quarter turn on from its front, and 2 if back."""
    if not (half := state.props.get("half")):
        return None
    return beside(cell, FACING_FACES[(state.props["facing"] + 2 * half - 1) % 4])


class Container(msgspec.Struct, omit_defaults=True):
    cell: SavedCell
    contents: Contents
    station: Text = ""  # for a furnace, the `at` of its recipes
    burning: Seconds = 0.0  # seconds of fuel left
    kindled: Seconds = 1.0  # seconds that this fuel had
    cooked: Seconds = 0.0
    # Learnt from its block, so that machines can go on where the land is not loaded.
    behaviour: Text = ""
    twin: SavedCell | None = None  # the other half of a double chest

    def __post_init__(self) -> None:
        if self.station and (len(self.contents) != 3 or self.kindled <= 0):
            raise ValueError("not a furnace")


@lru_cache(1024)
def lone_recipe(content: Content, station: str, item: str) -> Recipe | None:
    """The first there that needs nothing else."""
    recipes = (each for each in content.recipes if each.at == station and len(each.needs) == 1)
    return next((each for each in recipes if content.items.matches(item, *each.needs)), None)


class Containers(System):
    key, record = "containers", list[Container]
    cell_record = Container

    def __init__(self, realm: Realm, saved: list[Container] | None) -> None:
        super().__init__(realm, saved)
        self.all = {container.cell: container for container in saved or []}
        self._furnaces = {cell: each for cell, each in self.all.items() if each.station}
        self.on_change: Callable[[Cell], object] = bool  # told when what one holds has changed

    def at(self, cell: Cell, size: int, station: str = "") -> Container:
        container = self.all.setdefault(cell, Container(cell, [None] * size, station))
        if container.station:
            self._furnaces[cell] = container
        return container

    def find(self, cell: Cell) -> Container | None:
        """The one there, even if nobody has opened it yet."""
        state = self.realm.land.get(*cell)
        kind = self.realm.behaviour(state)
        if isinstance(kind, Chest | Furnace) and kind.ready:
            container = self.at(cell, kind.size, state.id * isinstance(kind, Furnace))
            container.behaviour, container.twin = state.block.behaviour, twin_of(cell, state)
        return self.all.get(cell)

    def halves(self, container: Container) -> list[Container]:
        twin = container.twin and self.find(container.twin)
        return sorted((container, twin), key=lambda each: each.cell) if twin else [container]

    def slots_of(self, container: Container) -> list[Slot]:
        if container.station:
            return list(self.furnace_slots(container))
        return [slot for half in self.halves(container) for slot in slots(half.contents)]

    def changed(self, container: Container) -> None:
        for cell in filter(None, (container.cell, container.twin)):
            self.on_change(cell)

    def tick_actor(self, actor: Actor) -> None:
        if isinstance(actor.window, ContainerWindow):
            actor.window.report()

    def open(self, actor: Actor, cell: Cell, size: int, station: str = "") -> None:
        """If a pack has since made the block another kind, what it held moves to a bundle."""
        old = self.at(cell, size, station)
        if (len(old.contents), old.station) != (size, station):
            self._furnaces.pop(self.all.pop(cell).cell, None)
            if any(old.contents):
                self._bundle(actor.body.position).contents += filter(None, old.contents)
                actor.emit(notice("container_changed"))
        actor.open(ContainerWindow(self.realm, self.find(cell) or self.at(cell, size, station)))

    def on_trigger(self, actor: Actor, trigger: Trigger) -> None:
        if isinstance(trigger, Died):
            self._keep_belongings(actor, trigger.spot)
        elif isinstance(trigger, BagOverflowed):
            self._keep_overflow(actor, trigger.stack)

    def block_changed(self, cell: Cell, old: State, new: State, actor: Actor | None) -> None:
        if cell not in self.all:
            return
        if old.id != new.id:
            self._spill(cell)
        else:
            self.find(cell)

    def cell_data(self) -> dict[Cell, Container]:
        return self.all

    def put_cell_data(self, cell: Cell, record: Container | None) -> None:
        self._furnaces.pop(cell, None)
        if old := self.all.pop(cell, None):
            old.contents[:] = [None] * len(old.contents)  # for whoever has it open
        if record:
            record.cell, record.twin, self.all[cell] = cell, None, record
            self.at(cell, len(record.contents))
            self.changed(self.find(cell) or record)

    def _spill(self, cell: Cell) -> None:
        self._furnaces.pop(cell, None)
        if container := self.all.pop(cell, None):
            for slot in slots(container.contents):
                if slot.stack:
                    self.realm.drop(slot.stack, middle(cell))
                    slot.set(None)

    def recipe(self, furnace: Container, item: str) -> Recipe | None:
        return lone_recipe(self.realm.content, furnace.station, item)

    def furnace_slots(self, furnace: Container) -> tuple[Slot, Slot, Slot]:
        """What is cooked, the fuel, and what comes out."""
        contents, items = furnace.contents, self.realm.items
        return (
            Slot(contents, 0, lambda item: self.recipe(furnace, item) is not None),
            Slot(contents, 1, lambda item: items[item].fuel > 0),
            Slot(contents, 2, lambda item: False),
        )

    def tick(self) -> None:
        self.cook(TICK)

    def cook(self, dt: float) -> bool:
        """Furnaces work on, however far away the actors are. True while any burns."""
        for furnace in self._furnaces.values():
            if self._lacks_pack(furnace):
                continue
            if furnace.burning or (furnace.contents[0] and furnace.contents[1]):
                before = furnace.contents.copy()
                self._cook(furnace, dt)
                if furnace.contents != before:
                    self.changed(furnace)
            else:
                furnace.cooked = 0.0
            state, lit = self.realm.land.get(*furnace.cell), int(furnace.burning > 0)
            if state.props.get("lit", lit) != lit:
                self.realm.set_block(furnace.cell, self.realm.blocks.changed(state, lit=lit))
        return any(furnace.burning for furnace in self._furnaces.values())

    def _lacks_pack(self, furnace: Container) -> bool:
        """Only what has a recipe is let in, so without one a pack has gone."""
        raw = furnace.contents[0]
        known = furnace.station in self.realm.blocks.declared
        return not known or (raw is not None and not self.recipe(furnace, raw.item))

    def _cook(self, furnace: Container, dt: float) -> None:
        items = self.realm.items
        raw, fuel, done = slots(furnace.contents)
        recipe = self.recipe(furnace, raw.stack.item) if raw.stack else None
        takes = sum(recipe.needs.values()) if recipe else 0
        made = Stack(recipe.makes, recipe.count) if recipe else None
        if not (
            made
            and raw.stack
            and raw.stack.count >= takes
            and room(done, made, items) >= made.count
        ):
            furnace.burning, furnace.cooked = max(0.0, furnace.burning - dt), 0.0
            return
        if furnace.burning <= dt and fuel.stack and (burnt := items[fuel.stack.item]).fuel:
            fuel.take(1)
            furnace.burning = furnace.kindled = furnace.burning + burnt.fuel
            if burnt.leaves and (left := stow(Stack(burnt.leaves), [fuel], items)):
                self.realm.drop(left, middle(furnace.cell))
        furnace.cooked = furnace.cooked + dt if furnace.burning else 0.0
        furnace.burning = max(0.0, furnace.burning - dt)
        if furnace.cooked >= SMELT_SECONDS - TICK / 2:
            furnace.cooked = 0.0
            if leaves := items[raw.stack.item].leaves:
                self.realm.drop(Stack(leaves, takes), middle(furnace.cell))
            raw.take(takes)
            stow(made, [done], items)

    def _keep_belongings(self, actor: Actor, spot: Vector) -> None:
        """Everything goes into a bundle, which neither burns nor fades."""
        character = actor.character
        owned: Contents = [*character.bag, *character.worn, *character.carried]
        if not any(owned):
            return
        for contents in (character.bag, character.worn, character.carried):
            contents[:] = [None] * len(contents)
        bundle = self._bundle(spot)
        bundle.contents = owned
        character.last_death, character.left_bundle = (actor.realm, middle(bundle.cell)), True

    def _keep_overflow(self, actor: Actor, stack: Stack) -> None:
        realm = self.realm
        near = (
            container
            for cell, container in self.all.items()
            if math.dist(cell[:2], actor.body.cell[:2]) <= BUNDLE_SHARED
            and in_sight(realm.land, actor.motion.eye, middle(cell))
            and realm.land.get(*cell).id == "bundle"
        )
        bundle = next(near, None) or self._bundle(actor.body.position)
        if left := stow(stack, slots(bundle.contents), realm.items):
            bundle.contents.append(left)
        actor.emit(notice("bag_overflowed", stack.item))

    def _bundle(self, spot: Vector) -> Container:
        """A new, empty one in the same room, on its floor."""
        realm, land = self.realm, self.realm.land
        x, y, z = (math.floor(part + 0.01) for part in spot)
        start = x, y, max(1, min(z, land.height - 1))
        free = (cell for cell in room_around(land, start) if self._free(cell))
        if cell := next(free, None):
            while self._free(below := beside(cell, DOWN)) and not land.get(*below).liquid:
                cell = below
        else:  # buried, or in a shaft of ladders: a block makes way
            column = ((x, y, up) for up in (*range(start[2], land.height), *range(start[2])))
            cell = next(filter(self._gives_way, column), start)
            realm.break_block(cell)
        realm.set_block(cell, realm.blocks["bundle"])
        return self.all.setdefault(cell, Container(cell, []))

    def _free(self, cell: Cell) -> bool:
        block = self.realm.land.get(*cell).block
        return self.realm.land.holds(cell) and block.replaceable and not block.harm

    def _gives_way(self, cell: Cell) -> bool:
        return self.realm.land.get(*cell).block.hardness >= 0 and cell not in self.all

    def snapshot(self) -> list[Container]:
        return list(self.all.values())


class ContainerWindow(Window):
    def __init__(self, realm: Realm, container: Container) -> None:
        self._containers, self._container = realm.system(Containers), container
        self._block = realm.land.get(*container.cell).id
        self._halves = self._containers.halves(container)
        self.slots: Sequence[Slot] = self._containers.slots_of(container)
        self.tidies = container.behaviour in STORES
        self._reported = self._stacks()

    def _stacks(self) -> tuple[Stack | None, ...]:
        return tuple(slot.stack for slot in self.slots)

    def report(self) -> None:
        if self._reported != (stacks := self._stacks()):
            self._reported = stacks
            self._containers.changed(self._container)

    def closed(self) -> None:
        self.report()

    def usable(self) -> bool:
        return all(self._containers.all.get(half.cell) is half for half in self._halves)

    def view(self) -> ChestView:
        it = self._container
        if not it.station:
            return ChestView(self._block, self._stacks())
        cooked, burning = it.cooked / SMELT_SECONDS, it.burning / it.kindled
        return FurnaceView(self._block, tuple(it.contents), cooked, burning)


class Chest(Behaviour):
    size = CHEST_SLOTS
    ready = True  # it needs no filling before it is first used

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        realm.system(Containers).open(actor, cell, self.size)
        actor.emit(Sound("door", "open", middle(cell)))
        return True


class Furnace(Behaviour):
    size, ready = 3, True

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        realm.system(Containers).open(actor, cell, self.size, state.id)
        return True


class Bundle(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        """Each thing goes back to the slot it was in, if that is free. The rest stays."""
        character, bundle = actor.character, realm.system(Containers).all.get(cell)
        owned, moved = slots(bundle.contents if bundle else []), 0
        if len(owned) >= BAG + len(WORN):  # left by a death, and laid out as the bag was
            homes = character.bag_slots + character.worn_slots(realm.items)
            for kept, home in zip(owned, homes, strict=False):
                moved += transfer(kept, [home], realm.items)
        moved += sum(transfer(kept, character.bag_slots, realm.items) for kept in owned)
        if moved:
            actor.emit(Sound("pickup"))
        if left := sum(kept.stack is not None for kept in owned):
            actor.emit(notice("bundle_kept", left))
        else:
            realm.set_block(cell, realm.blocks.air, actor)
            actor.emit(notice("bundle_emptied"))
            if character.last_death == (realm.id, middle(cell)):
                character.last_death = None
        return True

    def dig(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        return self.use(realm, actor, cell, state)


FEATURE = Feature([Containers], {"furnace": Furnace(), "bundle": Bundle()})
