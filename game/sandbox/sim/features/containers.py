"""Chests, furnaces, and bundles, which keep what a player could not carry."""

import itertools
import math

import msgspec

from game.sandbox.sim.body import Vector, middle
from game.sandbox.sim.bounds import SavedCell, Seconds, Text
from game.sandbox.sim.events import Notice, Opened, Sound
from game.sandbox.sim.hooks import TICK, Behaviour, Feature, System
from game.sandbox.sim.inventory import Contents, Slot, Stack, room, slots, stow, transfer
from game.sandbox.sim.items import Recipe
from game.sandbox.sim.player import BAG, WORN
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.arrays import Cell
from game.sandbox.world.blocks import State

CHEST_SLOTS = 27
SMELT_SECONDS = 6.0
BUNDLE_SEARCH, BUNDLE_SHARED = 6, 2  # blocks: to a free cell; to a bundle that takes more


class Container(msgspec.Struct):
    cell: SavedCell
    contents: Contents
    station: Text = ""  # for a furnace, the `at` of its recipes
    burning: Seconds = 0.0  # seconds of fuel left
    kindled: Seconds = 1.0  # seconds that this fuel had
    cooked: Seconds = 0.0

    def __post_init__(self) -> None:
        if self.station and (len(self.contents) != 3 or self.kindled <= 0):
            raise ValueError("not a furnace")


class Containers(System):
    key, record = "containers", list[Container]

    def __init__(self, sim: Simulation, saved: list[Container] | None) -> None:
        super().__init__(sim, saved)
        self.all = {container.cell: container for container in saved or []}
        self._furnaces = {cell: each for cell, each in self.all.items() if each.station}

    def at(self, cell: Cell, size: int, station: str = "") -> Container:
        """If a pack has since made the block another kind, what it held moves to a bundle."""
        old = self.all.get(cell)
        if old and (len(old.contents), old.station) == (size, station):
            return old
        self._furnaces.pop(cell, None)
        container = self.all[cell] = Container(cell, [None] * size, station)
        if station:
            self._furnaces[cell] = container
        if old and any(old.contents):
            self._bundle(self.sim.body.position).contents += filter(None, old.contents)
            self.sim.emit(Notice("它不是原来的样子了，里面的东西收在你脚边的行囊里"))
        return container

    def block_changed(self, cell: Cell, old: State, new: State) -> None:
        if old.id != new.id:
            self._spill(cell)

    def _spill(self, cell: Cell) -> None:
        self._furnaces.pop(cell, None)
        if container := self.all.pop(cell, None):
            for slot in slots(container.contents):
                if slot.stack:
                    self.sim.drop(slot.stack, middle(cell))
                    slot.set(None)

    def recipe(self, furnace: Container, item: str) -> Recipe | None:
        matches = self.sim.items.matches
        recipes = (each for each in self.sim.content.recipes if each.at == furnace.station)
        return next((each for each in recipes if matches(item, next(iter(each.needs)))), None)

    def furnace_slots(self, furnace: Container) -> tuple[Slot, Slot, Slot]:
        """What is cooked, the fuel, and what comes out."""
        contents, items = furnace.contents, self.sim.items
        return (
            Slot(contents, 0, lambda item: self.recipe(furnace, item) is not None),
            Slot(contents, 1, lambda item: items[item].fuel > 0),
            Slot(contents, 2, lambda item: False),
        )

    def tick(self) -> None:
        """Furnaces work on, however far away the player is."""
        for furnace in self._furnaces.values():
            if self._lacks_pack(furnace):
                continue
            if furnace.burning or (furnace.contents[0] and furnace.contents[1]):
                self._cook(furnace)
            else:
                furnace.cooked = 0.0
            state, lit = self.sim.land.get(*furnace.cell), int(furnace.burning > 0)
            if state.props.get("lit", lit) != lit:
                self.sim.set_block(furnace.cell, self.sim.blocks.changed(state, lit=lit))

    def _lacks_pack(self, furnace: Container) -> bool:
        raw, items = furnace.contents[0], self.sim.items
        known = furnace.station in self.sim.blocks.declared
        return not known or (raw is not None and raw.item not in items)

    def _cook(self, furnace: Container) -> None:
        items = self.sim.items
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
            furnace.burning, furnace.cooked = max(0.0, furnace.burning - TICK), 0.0
            return
        if furnace.burning <= TICK and fuel.stack and (burnt := items[fuel.stack.item]).fuel:
            fuel.take(1)
            furnace.burning = furnace.kindled = furnace.burning + burnt.fuel
            if burnt.leaves and (left := stow(Stack(burnt.leaves), [fuel], items)):
                self.sim.drop(left, middle(furnace.cell))
        furnace.cooked = furnace.cooked + TICK if furnace.burning else 0.0
        furnace.burning = max(0.0, furnace.burning - TICK)
        if furnace.cooked >= SMELT_SECONDS - TICK / 2:
            furnace.cooked = 0.0
            if leaves := items[raw.stack.item].leaves:
                self.sim.drop(Stack(leaves, takes), middle(furnace.cell))
            raw.take(takes)
            stow(made, [done], items)

    def player_died(self, spot: Vector) -> None:
        """Everything goes into a bundle, which neither burns nor fades."""
        player = self.sim.player
        owned: Contents = [*player.bag, *player.worn, *player.carried]
        if not any(owned):
            return
        for contents in (player.bag, player.worn, player.carried):
            contents[:] = [None] * len(contents)
        bundle = self._bundle(spot)
        bundle.contents = owned
        player.last_death, player.left_bundle = (player.realm, middle(bundle.cell)), True

    def bag_overflowed(self, stack: Stack) -> None:
        sim = self.sim
        near = (
            container
            for cell, container in self.all.items()
            if math.dist(cell, sim.body.cell) <= BUNDLE_SHARED
            and sim.land.get(*cell).id == "bundle"
        )
        bundle = next(near, None) or self._bundle(sim.body.position)
        if left := stow(stack, slots(bundle.contents), sim.items):
            bundle.contents.append(left)
        sim.emit(Notice(f"背包满了，{sim.items[stack.item].name}收在脚边的行囊里"))

    def _bundle(self, spot: Vector) -> Container:
        """A new, empty one in the nearest free cell."""
        sim = self.sim
        x, y, z = (math.floor(part + 0.01) for part in spot)
        z = max(1, min(z, sim.land.height - 1))
        near, heights = range(-BUNDLE_SEARCH, BUNDLE_SEARCH + 1), range(z - 1, sim.land.height)
        cell = x, y, z
        if self._unfitness(cell):
            cell = min(
                ((x + dx, y + dy, up) for dx, dy, up in itertools.product(near, near, heights)),
                key=lambda cell: self._unfitness(cell) + math.dist(cell, (x, y, z)),
            )
        sim.set_block(cell, sim.blocks["bundle"])
        return self.all.setdefault(cell, Container(cell, []))

    def _unfitness(self, cell: Cell) -> float:
        block = self.sim.land.get(*cell).block
        if not self.sim.land.holds(cell) or cell in self.all:
            return math.inf
        return 1000 * (not block.replaceable) + 100 * block.harm

    def snapshot(self) -> list[Container]:
        return list(self.all.values())


class Chest(Behaviour):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        container = sim.system(Containers).at(cell, CHEST_SLOTS)
        sim.emit(Opened("chest", container), Sound("door", "open", middle(cell)))
        return True


class Furnace(Behaviour):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        sim.emit(Opened("furnace", sim.system(Containers).at(cell, 3, state.id)))
        return True


class Bundle(Behaviour):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        """Each thing goes back to the slot it was in, if that is free. The rest stays."""
        player, bundle = sim.player, sim.system(Containers).all.get(cell)
        owned, moved = slots(bundle.contents if bundle else []), 0
        if len(owned) > BAG + len(WORN):  # left by a death, and laid out as the bag was
            homes = player.bag_slots + player.worn_slots(sim.items)
            for kept, home in zip(owned, homes, strict=False):
                moved += transfer(kept, [home], sim.items)
        moved += sum(transfer(kept, player.bag_slots, sim.items) for kept in owned)
        if moved:
            sim.emit(Sound("pickup"))
        if left := sum(kept.stack is not None for kept in owned):
            sim.emit(Notice(f"背包满了，还有 {left} 样东西留在行囊里"))
        else:
            sim.set_block(cell, sim.blocks.air)
            sim.emit(Notice("东西都找回来了"))
        return True

    def dig(self, sim: Simulation, cell: Cell, state: State) -> bool:
        return self.use(sim, cell, state)


FEATURE = Feature([Containers], {"chest": Chest(), "furnace": Furnace(), "bundle": Bundle()})
