"""A farmer's work: reaping and sowing the village's fields, and carrying the harvest home.

What they carry is in their memory, so it is saved together with the field that it came from.
"""

import math
from collections.abc import Iterator

from game.sandbox.common.inventory import Stack, stow
from game.sandbox.protocol.events import Sound, debris
from game.sandbox.voxels.arrays import DOWN, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.world.features.containers import STORES, Containers
from game.sandbox.world.features.creatures.mind import Mind, Plan, ticks
from game.sandbox.world.features.growing import around, harvest, shoots_of
from game.sandbox.world.features.villages.loot import Coffer
from game.sandbox.worldgen.structures.plot import Structure

BASKET = "basket."  # in memory, before an item's id
FIELD_REACH, HOUSE_REACH, HOE_REACH = 7, 4, 2.2  # blocks
LOAD = 14  # items, after which they go home
STROKE = 1.2  # seconds
LEFT_STANDING = 0.5  # the share of a field that they leave ripe, for whoever passes


class Fieldwork:
    def __init__(self, mind: Mind, village: Structure) -> None:
        self._mind, self._me, self._realm, self._village = mind, mind.me, mind.realm, village
        self._out_of_reach: set[Cell] = set()

    @property
    def basket(self) -> list[Stack]:
        held = (
            (key.removeprefix(BASKET), n) for key, n in self._me.memory.items() if BASKET in key
        )
        return [
            Stack(item, min(999, int(n))) for item, n in held if not isinstance(n, str) and n >= 1
        ]

    @property
    def laden(self) -> bool:
        return sum(stack.count for stack in self.basket) >= LOAD

    def empty_basket(self) -> list[Stack]:
        stacks = self.basket
        for stack in stacks:
            del self._me.memory[BASKET + stack.item]
        return stacks

    def _plots(self, gate: Cell) -> Iterator[tuple[Cell, State]]:
        """Only where the village had a crop, with its shoots: a player's rows are left alone."""
        blocks, site, shoots = self._realm.blocks, self._village.site, shoots_of(self._realm.blocks)
        for cell in around(gate, FIELD_REACH, range(-1, 2)):
            inside = 0 <= cell[0] - site.x < site.span and 0 <= cell[1] - site.y < site.span
            planned = blocks.states.get(self._village.planned(cell)) if inside else None
            if planned and planned.id in shoots and cell not in self._out_of_reach:
                yield cell, blocks[shoots[planned.id]]

    def work(self, gate: Cell) -> Plan:
        """Until the basket is full, or nothing is left to do. True if anything was done."""
        land, ripe, plots = self._realm.land, shoots_of(self._realm.blocks), dict(self._plots(gate))
        worked = False
        while not self.laden:
            standing = [cell for cell in plots if land.get(*cell).id in ripe]
            due = [cell for cell in plots if self._bare(cell)]
            due += standing if len(standing) > LEFT_STANDING * len(plots) else []
            if not due:
                break
            cell = min(due, key=lambda each: math.dist(middle(each), self._me.body.position))
            if (yield from self._hoe(cell)):
                worked |= self._turn_over(cell, plots[cell])
            else:
                self._out_of_reach.add(cell)
                del plots[cell]
        return worked

    def _bare(self, cell: Cell) -> bool:
        land = self._realm.land
        return not land.get(*cell).number and land.get(*beside(cell, DOWN)).is_a("farmland")

    def _hoe(self, cell: Cell) -> Plan:
        me, spot = self._me, (cell[0] + 0.5, cell[1] + 0.5, cell[2])
        yield from self._mind.go_to(spot, near=1.2, seconds=8)
        if math.dist(spot, me.body.position) > HOE_REACH:
            return False
        for tick in (stroke := ticks(STROKE)):
            me.face(*spot[:2])
            me.act, me.gaze = 0.7 * math.sin(math.pi * (tick / len(stroke)) ** 2), spot
            yield
        me.act, me.gaze = 0.0, None
        return True

    def _turn_over(self, cell: Cell, shoots: State) -> bool:
        realm, there = self._realm, self._realm.land.get(*cell)
        if there.id in shoots_of(realm.blocks):
            stacks, shoots = harvest(realm, cell)
            for stack in stacks:
                key = BASKET + stack.item
                self._me.memory[key] = self._mind.recall(key, 0) + stack.count
            realm.emit(debris(middle(cell), there, 10))
        elif not self._bare(cell):
            return False
        realm.set_block(cell, shoots)
        realm.emit(Sound("dig", "grass", middle(cell), 0.6))
        return True

    def put_away(self, home: Cell) -> None:
        """Into the house's chest. What finds no room there, the household eats."""
        realm, containers = self._realm, self._realm.system(Containers)
        stacks = self.empty_basket()
        for cell in sorted(around(home, HOUSE_REACH, range(2)), key=lambda c: math.dist(c, home)):
            state = realm.land.get(*cell)
            if type(coffer := realm.behaviour(state)) is Coffer:
                coffer.unpack(realm, None, cell, state)
            if (chest := containers.find(cell)) and chest.behaviour in STORES:
                for stack in stacks:
                    stow(stack, containers.slots_of(chest), realm.items)
                containers.changed(chest)
                realm.emit(Sound("door", "shut", middle(cell), 0.6))
                return
