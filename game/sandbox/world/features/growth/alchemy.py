"""The pill furnace: three herbs, a fire to tend, and something learnt from every failure."""

import math
from collections import Counter

import msgspec

from game.sandbox.common.clock import TICK
from game.sandbox.common.crafting import spend
from game.sandbox.common.inventory import Stack
from game.sandbox.content.alchemy import (
    DROSS,
    FUEL,
    HEATS,
    PARTS,
    Heat,
    Herb,
    Known,
    harmony,
    heat_of,
)
from game.sandbox.content.goals import Refined
from game.sandbox.protocol.commands import FanFurnace, LightFurnace
from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.protocol.messages import Message, message
from game.sandbox.protocol.views import AlchemyView
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.growth.stations import StationWindow
from game.sandbox.world.features.powder.blasts import blast
from game.sandbox.world.realm import Behaviour, Feature, Realm, System

FIRING, WARMING = 200, 40  # ticks in all, and those at first that do not count
START, FAN = 0.3, 0.1  # of the heat
COOLING, DRAUGHT = 0.26, 0.45  # its share lost in a second, and how much that wavers
SCORCHED = 40  # ticks above the fiercest heat, after which the furnace blows its lid
STEADY = (0.6, 0.9)  # shares of the time at the right heat, each worth one more pill


class Firing(msgspec.Struct):
    herbs: tuple[str, str, str]
    gust: float  # where the draught begins in its cycle
    heat: float = START
    ticks: int = 0
    scorched: int = 0
    kept: Counter[Heat | None] = msgspec.field(default_factory=Counter)  # ticks at each heat


class FurnaceWindow(StationWindow):
    """The herbs stay in the bag until the fire is out, so leaving early loses nothing."""

    firing: Firing | None = None
    verdict: Message | None = None
    made: Stack | None = None
    formula = ""  # that the last firing came nearest to

    def view(self) -> AlchemyView:
        notes, firing = tuple(self.actor.character.formulas.items()), self.firing
        if firing:
            return AlchemyView(notes, firing.herbs, firing.heat, firing.ticks / FIRING)
        return AlchemyView(notes, verdict=self.verdict, made=self.made, formula=self.formula)

    def closed(self) -> None:
        self.firing = None
        self._glow(0)

    def _glow(self, lit: int) -> None:
        if (state := self.realm.land.get(*self.cell)).block.behaviour == "alchemy":
            self.realm.set_block(self.cell, self.realm.blocks.changed(state, lit=lit))

    def _pay(self, herbs: tuple[str, ...], *, really: bool) -> bool:
        me = self.actor.character
        needs = Counter((*herbs, FUEL))
        return me.creative or spend(needs, me.bag if really else me.bag.copy(), self.realm.items)

    def light(self, herbs: tuple[str, str, str]) -> None:
        if self.firing or not self.realm.content.herbs.keys() >= set(herbs):
            return
        if not self._pay(herbs, really=False):
            self.verdict, self.made = message("alchemy_lacking"), None
            return
        self.firing = Firing(herbs, self.realm.rng.uniform(0, math.tau))
        self._glow(1)
        self.realm.schedule(self.cell, FIRING * TICK)
        self.actor.emit(Sound("kindle"))

    def fan(self) -> None:
        if self.firing:
            self.firing.heat = min(1.0, self.firing.heat + FAN)
            self.actor.emit(Sound("toss", volume=0.6, rate=0.7 + 0.5 * self.firing.heat))

    def tick(self, firing: Firing) -> None:
        firing.ticks += 1
        firing.scorched += firing.heat >= HEATS["fierce"][1]
        firing.kept[heat_of(firing.heat)] += firing.ticks > WARMING
        draught = 1 + DRAUGHT * math.sin(firing.gust + 1.3 * firing.ticks * TICK)
        firing.heat *= 1 - COOLING * draught * TICK
        x, y, z = middle(self.cell)
        if firing.ticks % 20 == 0:
            smoke = Burst((x, y, z + 0.6), "grain #d8d4dc", 4, 0.5, True)
            self.actor.emit(
                Sound("simmer", at=(x, y, z), volume=0.5, rate=0.8 + firing.heat), smoke
            )
        if firing.ticks < FIRING and firing.scorched < SCORCHED:
            return
        self.closed()
        self.verdict, self.made, self.formula = message("alchemy_lacking"), None, ""
        if not self._pay(firing.herbs, really=True):
            return
        self.made = Stack(DROSS)
        if firing.scorched >= SCORCHED:
            self.verdict = message("alchemy_blown")
            blast(self.realm, (x, y, z + 0.9), 1.2, breaks=False)
        else:
            self.verdict = self._judge(firing)
            self.actor.emit(Sound("hiss" if self.made.item == DROSS else "pill"))
        self.actor.give(self.made)

    def _judge(self, firing: Firing) -> Message:
        content, notes = self.realm.content, self.actor.character.formulas
        herbs = [content.herbs[key] for key in firing.herbs]
        heat, ticks = firing.kept.most_common(1)[0]
        matches = {key: each.matched(herbs, heat) for key, each in content.formulas.items()}
        near = [key for key, matched in matches.items() if Known.CHIEF in matched]
        if not near:
            return message("alchemy_no_formula")

        def nearness(key: str) -> tuple[bool, int, bool]:
            matched = matches[key]
            return (
                Known.MINISTER in matched,
                matched.bit_count(),
                not notes.get(key, 0) & Known.MADE,
            )

        key = self.formula = max(near, key=nearness)
        formula, known = content.formulas[key], Known(notes.get(key, 0)) | matches[key]
        if wrong := [part for part in PARTS if part not in matches[key]]:
            told = next((part for part in wrong if part not in known), wrong[0])
            notes[key] = int(known | told)
            answers = (
                f"virtue_{formula.minister}",
                f"element_{formula.guide}",
                f"heat_{formula.heat}",
            )
            place = PARTS.index(told)
            return message(f"alchemy_wrong_{place}", key, message(answers[place - 1]))
        notes[key] = int(known)
        if formula.potent and not all(herb.potent for herb in herbs):
            return message("alchemy_too_weak", key)
        notes[key] = int(known | Known.MADE)
        return self._reward(key, herbs, ticks / (FIRING - WARMING), first=Known.MADE not in known)

    def _reward(self, pill: str, herbs: list[Herb], steadiness: float, *, first: bool) -> Message:
        steady, accord = sum(steadiness >= share for share in STEADY), harmony(*herbs[:2])
        potent = herbs[0].potent and not self.realm.content.formulas[pill].potent
        self.made = Stack(pill, max(1, 1 + steady + accord + potent))
        self.actor.report(Refined(pill))
        remarks = [f"alchemy_steady_{steady}", *["alchemy_potent"] * potent]
        remarks += {1: ["alchemy_feeds"], -1: ["alchemy_quells"]}.get(accord, [])
        why = message("remarks", *map(message, remarks))
        return message("alchemy_found" if first else "alchemy_made", pill, self.made.count, why)


class Firings(System):
    def tick_actor(self, actor: Actor) -> None:
        if isinstance(window := actor.window, FurnaceWindow) and window.firing:
            window.tick(window.firing)

    def describe(self, actor: Actor) -> dict[str, object]:
        notes = actor.character.formulas
        return {"formulas": sorted(key for key, known in notes.items() if known & Known.MADE)}


class PillFurnace(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        actor.open(FurnaceWindow(realm, actor, cell))
        return True

    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        """A fire that nobody tends goes out, as when the game was stopped in mid-firing."""
        windows = (actor.window for actor in realm.actors)
        if any(isinstance(w, FurnaceWindow) and w.cell == cell and w.firing for w in windows):
            realm.schedule(cell, 1)
        else:
            realm.set_block(cell, realm.blocks.changed(state, lit=0))


def _tend(realm: Realm, actor: Actor, command: LightFurnace | FanFurnace) -> None:
    if isinstance(window := actor.window, FurnaceWindow):
        if isinstance(command, LightFurnace):
            window.light(command.herbs)
        else:
            window.fan()


FEATURE = Feature(
    [Firings], {"alchemy": PillFurnace()}, handlers={LightFurnace: _tend, FanFurnace: _tend}
)
