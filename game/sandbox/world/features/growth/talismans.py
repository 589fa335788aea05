"""The desk at which talismans are written onto gear, and those whose rules are more than traits."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from game.sandbox.common import talismans
from game.sandbox.common.crafting import spend
from game.sandbox.common.inventory import Slot, Stack
from game.sandbox.content.effects import GRADES, Talisman
from game.sandbox.content.goals import Inscribed, Trigger
from game.sandbox.protocol.commands import Erase, Inscribe
from game.sandbox.protocol.events import Arced, Burst, Sound
from game.sandbox.protocol.views import DeskView
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import Vector, middle
from game.sandbox.world.actor import Actor, Harvested, Struck, Target, Wore
from game.sandbox.world.blows import Blow
from game.sandbox.world.effects import apply_effect
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.growth.stations import StationWindow
from game.sandbox.world.realm import Behaviour, Feature, Realm, System

MEND_TICKS = 200
THUNDER_CHANCE, THUNDER_REACH, THUNDER_LEAPS = 0.3, 5, 3


def in_use(actor: Actor) -> list[Slot]:
    """Their gear with talismans: armour counts only while it is worn, and the rest in hand."""
    me, items = actor.character, actor.items
    found = [
        Slot(me.worn, place)
        for place, stack in enumerate(me.worn)
        if stack and stack.talismans and items[stack.item].worn
    ]
    held = me.bag[me.selected]
    return [*found, me.held] if held and held.talismans and not items[held.item].worn else found


def written_on(realm: Realm, stack: Stack | None) -> Iterator[tuple[Talisman, int]]:
    """With their grades. One whose pack is missing stays, and does nothing."""
    known = realm.content.talismans
    return (
        (known[key], grade) for key, grade in (stack.talismans if stack else ()) if key in known
    )


def _chest(target: Target) -> Vector:
    return target.body.x, target.body.y, target.body.z + target.body.height / 2


class Talismans(System):
    _ticks = 0

    def _strength(self, stack: Stack | None, rule: str) -> float:
        written = written_on(self.realm, stack)
        return sum(each.strength * grade for each, grade in written if each.rule == rule)

    def _wielded(self, actor: Actor) -> Stack | None:
        return None if actor.item.worn else actor.character.held.stack

    def tick(self) -> None:
        self._ticks += 1
        if self._ticks % MEND_TICKS == 0:
            for slot in (slot for actor in self.realm.actors for slot in in_use(actor)):
                self._repair(slot, round(self._strength(slot.stack, "mend")))

    def _repair(self, slot: Slot, points: int) -> None:
        if slot.stack and points:
            slot.set(replace(slot.stack, wear=max(0, slot.stack.wear - points)))

    def blow_dealt(self, actor: Actor, target: Target, blow: Blow) -> None:
        if (
            isinstance(target, Creature)
            and target.hostile
            and (target.kind.shuns_sun or target.rank)
        ):
            blow.damage *= 1 + self._strength(self._wielded(actor), "bane")

    def on_trigger(self, actor: Actor, trigger: Trigger) -> None:
        if isinstance(trigger, Wore):
            longer = self._strength(trigger.slot.stack, "tough")
            self._repair(trigger.slot, self.realm.rng.random() < longer / (1 + longer))
        elif isinstance(trigger, Harvested) and trigger.state.is_a("ores"):
            self._enrich(actor, trigger.cell)
        elif isinstance(trigger, Struck) and (stack := self._wielded(actor)) and stack.talismans:
            self._strike(actor, stack, trigger.target, trigger.blow)

    def _strike(self, actor: Actor, stack: Stack, target: Target, blow: Blow) -> None:
        realm = self.realm
        for talisman, grade in written_on(realm, stack):
            for effect, seconds in talisman.inflicts.items():
                apply_effect(realm, target, effect, seconds * grade)
            realm.emit(Burst(_chest(target), f"grain {talisman.colour}", 2 * grade, 2, True))
        if not target.hostile:
            return
        actor.feed(0, round(self._strength(stack, "leech") * blow.damage, 2))
        if (harm := self._strength(stack, "thunder")) and realm.rng.random() < THUNDER_CHANCE:
            start = _chest(target)
            near = (each for each in realm.targets_near(start, THUNDER_REACH) if each.hostile)
            foes = {
                each.whole: each for each in near if abs(each.body.z - start[2]) < THUNDER_REACH
            }
            start = (*start[:2], start[2] + 4)
            for foe in sorted(foes.values(), key=lambda f: math.dist(_chest(f), start))[
                :THUNDER_LEAPS
            ]:
                realm.emit(Arced(start, start := _chest(foe)))
                foe.graze(harm, actor.body.position, actor)
            realm.emit(Sound("bang", at=start, rate=0.6))

    def _enrich(self, actor: Actor, cell: Cell) -> None:
        """What an ore has just let fall may be doubled, and smelted."""
        realm, at = self.realm, middle(cell)
        smelts = self._strength(self._wielded(actor), "smelt")
        for drop in realm.entities.near(at, 0.1, Drop) if smelts or actor.traits.luck else ():
            if drop.body.position != at or realm.items[drop.stack.item].block:
                continue
            if realm.rng.random() < actor.traits.luck:
                drop.stack = replace(drop.stack, count=drop.stack.count + 1)
                realm.emit(Burst(at, "grain #ffd868", 8, 1.5, True))
            fired = (r for r in realm.content.recipes if r.at == "furnace")
            recipe = next((r for r in fired if r.needs == {drop.stack.item: 1}), None)
            if recipe and realm.rng.random() < smelts:
                drop.stack = Stack(recipe.makes, recipe.count * drop.stack.count)
                realm.emit(Burst(at, "grain #ff8a34", 8, 1.5, True))


class DeskWindow(StationWindow):
    def view(self) -> DeskView:
        return DeskView()


class Desk(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        actor.open(DeskWindow(realm, actor, cell))
        return True


def _write(realm: Realm, actor: Actor, command: Inscribe | Erase) -> None:
    """The gear never leaves its slot, so nothing can be lost with the window."""
    (area, place), me, key = command.slot, actor.character, command.talisman
    contents = {"bag": me.bag, "worn": me.worn}.get(area, [])
    stack = contents[place] if place < len(contents) else None
    if not (stack and stack.count == 1 and isinstance(desk := actor.window, DeskWindow)):
        return
    written = dict(stack.talismans)
    if isinstance(command, Erase):
        written.pop(key, None)
        actor.emit(Sound("toss"))
    else:
        talisman, grade = realm.content.talismans.get(key), written.get(key, 0) + 1
        if not (talisman and talismans.fits(talisman, realm.items[stack.item])):
            return
        if grade > GRADES or not talismans.has_room(stack, key):
            return
        if not (me.creative or spend(talismans.price(talisman, grade), me.bag, realm.items)):
            return
        written[key], (x, y, z) = grade, middle(desk.cell)
        sparks = Burst((x, y, z + 0.6), f"grain {talisman.colour}", 24, 1.5, True)
        actor.emit(Sound("brush", rate=0.88 + 0.12 * grade), sparks)
        actor.report(Inscribed(key, grade))
    contents[place] = replace(stack, talismans=tuple(written.items()))


FEATURE = Feature([Talismans], {"desk": Desk()}, handlers={Inscribe: _write, Erase: _write})
