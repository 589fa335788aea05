"""Keeps each actor's journal of goals, and the statistics that the ending tells."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from game.sandbox.common.climate import Climate
from game.sandbox.common.crafting import holdings
from game.sandbox.common.journal import Outlook, goals_of
from game.sandbox.content.goals import Deflected, Goal, Placed, Played, Slew, Trigger, Visited
from game.sandbox.protocol.commands import PinGoal, SkipGoal
from game.sandbox.protocol.events import Progressed, Sound
from game.sandbox.world.actor import Actor, Parried
from game.sandbox.world.realm import Feature, Realm, System

CHECK_TICKS = 10


class Goals(System):
    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._ticks = 0
        self._climates: dict[int, Climate] = {}  # by actor
        self._waiting: dict[object, list[str]] = defaultdict(list)  # by item or type of trigger
        for key, goal in realm.content.goals.items():
            self._waiting[goal.have or type(goal.on)].append(key)

    @cached_property
    def possible(self) -> dict[str, Goal]:
        return goals_of(self.realm.content, self.realm.options.land)

    def outlook(self, actor: Actor) -> Outlook:
        return Outlook(self.possible, actor.character.goals, actor.character.journal)

    def on_trigger(self, actor: Actor, trigger: Trigger) -> None:
        match trigger:
            case Placed(block):
                actor.character.statistics.placed.add(block)
            case Slew(creature):
                actor.character.statistics.slain.add(creature)
            case Played(game):
                actor.character.statistics.played.add(game)
            case Parried():
                trigger = Deflected()
        for key, goal in self._unreached(actor, type(trigger)):
            if goal.on and goal.on.covers(trigger):
                self._count(actor, key, trigger.subject)

    def tick(self) -> None:
        self._ticks += 1

    def tick_actor(self, actor: Actor) -> None:
        me, realm, here = actor.character, self.realm, actor.body.position
        if self._ticks % CHECK_TICKS or me.creative:
            return
        for name, count in holdings((*me.bag, *me.worn), actor.items).items():
            for key, goal in self._unreached(actor, name):
                if count >= goal.count:
                    self._reach(actor, key)
        if actor.id not in self._climates:
            self._climates[actor.id] = Climate(realm.terrain, realm.content.sky_of(realm.id), here)
        climate = self._climates[actor.id]
        climate.follow(here)
        self.on_trigger(actor, Visited(climate.biome_id))

    def _unreached(self, actor: Actor, awaited: object) -> list[tuple[str, Goal]]:
        me, goals = actor.character, self.realm.content.goals
        keys = () if me.creative else self._waiting.get(awaited, ())
        return [(key, goals[key]) for key in keys if key not in me.goals]

    def _count(self, actor: Actor, key: str, subject: str) -> None:
        """A trigger with a subject counts once for each; one without counts every time."""
        me = actor.character
        before = me.journal.tallies.get(key, frozenset())
        tally = before | {subject or str(len(before))}
        if len(tally) >= self.realm.content.goals[key].count:
            self._reach(actor, key)
        elif tally != before:
            me.journal = replace(me.journal, tallies=me.journal.tallies | {key: tally})

    def _reach(self, actor: Actor, key: str) -> None:
        me = actor.character
        me.goals.add(key)
        tallies = {other: tally for other, tally in me.journal.tallies.items() if other != key}
        me.journal = replace(me.journal, skipped=me.journal.skipped - {key}, tallies=tallies)
        self.move_pin(actor, key)
        actor.emit(Sound("chime"))

    def move_pin(self, actor: Actor, key: str) -> None:
        """If it is on that goal, on along the branch."""
        me = actor.character
        if me.journal.pinned == key and key in self.possible:
            me.journal = replace(me.journal, pinned=self.outlook(actor).follower(key))

    def show(self, actor: Actor) -> Progressed:
        me = actor.character
        return Progressed(frozenset(me.goals), len(me.statistics.placed), me.journal)

    def describe(self, actor: Actor) -> dict[str, object]:
        me = actor.character
        return {
            "goals": {
                "reached": sorted(me.goals),
                "skipped": sorted(me.journal.skipped),
                "pinned": me.journal.pinned or None,
                "suggested": self.outlook(actor).suggestions(self.realm.id),
            }
        }


def pin(realm: Realm, actor: Actor, command: PinGoal) -> None:
    me, key = actor.character, command.goal
    if not key or (key in realm.system(Goals).possible and key not in me.goals):
        me.journal = replace(me.journal, pinned=key, skipped=me.journal.skipped - {key})


def _skip(realm: Realm, actor: Actor, command: SkipGoal) -> None:
    me, key, goals = actor.character, command.goal, realm.system(Goals)
    if not command.skipped:
        me.journal = replace(me.journal, skipped=me.journal.skipped - {key})
    elif key in goals.possible and key not in me.goals:
        me.journal = replace(me.journal, skipped=me.journal.skipped | {key})
        goals.move_pin(actor, key)


FEATURE = Feature([Goals], handlers={PinGoal: pin, SkipGoal: _skip})
