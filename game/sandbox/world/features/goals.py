"""The goals that lead a newcomer on, and the statistics that the ending tells."""

from collections.abc import Callable
from typing import Any

from game.sandbox.common.crafting import stock
from game.sandbox.content.goals import Goal, Placed, Played, Slew, Trigger
from game.sandbox.protocol.events import Progressed, Sound, notice
from game.sandbox.world.actor import Actor
from game.sandbox.world.realm import Feature, Realm, System

CHECK_TICKS = 10


class Goals(System):
    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._ticks = 0

    def on_trigger(self, actor: Actor, trigger: Trigger) -> None:
        match trigger:
            case Placed(block):
                actor.character.statistics.placed.add(block)
            case Slew(creature):
                actor.character.statistics.slain.add(creature)
            case Played(game):
                actor.character.statistics.played.add(game)
        self._reach(actor, lambda goal: goal.on == trigger)

    def tick(self) -> None:
        self._ticks += 1

    def tick_actor(self, actor: Actor) -> None:
        if self._ticks % CHECK_TICKS == 0:
            owned = [stack for stack in (*actor.character.bag, *actor.character.worn) if stack]
            self._reach(actor, lambda goal: goal.have and stock(owned, goal.have, actor.items))

    def _reach(self, actor: Actor, met: Callable[[Goal], object]) -> None:
        reached = actor.character.goals
        for key, goal in () if actor.character.creative else self.realm.content.goals.items():
            if key not in reached and met(goal):
                reached.add(key)
                actor.emit(notice("goal_reached", key), Sound("chime"))

    def show(self, actor: Actor) -> Progressed:
        return Progressed(frozenset(actor.character.goals), len(actor.character.statistics.placed))


FEATURE = Feature([Goals])
