"""Follows each actor's open errands, and tells their client of them."""

import math
from typing import Any

from msgspec.structs import replace

from game.sandbox.common.errands import Errand
from game.sandbox.content.errands import ErrandKind
from game.sandbox.content.goals import Slew, Trigger
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.protocol.events import ErrandsChanged, Sound, notice
from game.sandbox.protocol.views import ErrandView
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.features.villages import errands
from game.sandbox.world.features.villages.leads import structures_at
from game.sandbox.world.features.villages.places import Places
from game.sandbox.world.realm import Realm, System

CHECK_TICKS = 20
ARRIVED, STRONGHOLD = 12, 80  # blocks from a place's entrance
TOGETHER = 32  # blocks within which a friend's kill counts too


class ErrandBook(System):
    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._ticks = 0

    def open_errands(self, actor: Actor) -> list[tuple[ErrandKind, Errand]]:
        kinds = ((errands.kind_of(self.realm, each), each) for each in actor.character.errands)
        return [(kind, errand) for kind, errand in kinds if kind]

    def tick(self) -> None:
        self._ticks += 1

    def _away(self, actor: Actor, errand: Errand) -> float:
        return math.hypot(errand.goal.x - actor.body.x, errand.goal.y - actor.body.y)

    def on_trigger(self, actor: Actor, trigger: Trigger) -> None:
        if not isinstance(trigger, Slew):
            return
        for each in self.realm.actors:
            if math.dist(each.body.position, actor.body.position) < TOGETHER:
                self._count_kill(each, trigger.creature)

    def _count_kill(self, actor: Actor, creature: str) -> None:
        for kind, errand in self.open_errands(actor):
            counts = kind.task == "hunt" or self._away(actor, errand) < STRONGHOLD
            if kind.creature == creature and counts and errand.done < errand.count:
                self._advance(actor, errand, errand.done + 1)

    def tick_actor(self, actor: Actor) -> None:
        if self._ticks % CHECK_TICKS or self.realm.id != HOME_REALM:
            return
        for kind, errand in self.open_errands(actor):
            if errand.done >= errand.count:
                if kind.task == "bring" and errands.progress(kind, errand, actor) < errand.count:
                    self._fall_short(actor, errand)
                continue
            if kind.task == "bring":
                over = errands.progress(kind, errand, actor) >= errand.count
            elif kind.task == "visit":
                over = self._away(actor, errand) < ARRIVED
            else:
                over = kind.task == "clear" and self._deserted(actor, kind, errand)
            if over:
                self._advance(actor, errand, errand.count)

    def _deserted(self, actor: Actor, kind: ErrandKind, errand: Errand) -> bool:
        """There may be fewer left than were asked for."""
        realm, goal = self.realm, (errand.goal.x, errand.goal.y)
        if self._away(actor, errand) > STRONGHOLD / 2:
            return False
        posts = {cell for place in structures_at(realm, goal) for cell in place.marked("guard")}
        return posts <= realm.system(Places).visits.woken and not any(
            each.kind == kind.creature and math.dist(each.position[:2], goal) < STRONGHOLD
            for each in realm.system(Wildlife).living()
        )

    def _advance(self, actor: Actor, errand: Errand, done: int) -> None:
        errand.done = done
        if done < errand.count:
            actor.emit(notice("errand_advanced", errand.giver, done, errand.count))
        else:
            errands.unmark(actor)
            errands.mark(self.realm, actor, errand.origin, errands.RETURNING)
            actor.emit(notice("errand_ready", errand.giver, errand.origin.name), Sound("chime"))

    def _fall_short(self, actor: Actor, errand: Errand) -> None:
        """What was gathered has been eaten, stored or lost."""
        errand.done = 0
        errands.unmark(actor)
        errands.mark(self.realm, actor, errand.goal, errands.GOING, follow=False)
        actor.emit(notice("errand_short", errand.giver))

    def show(self, actor: Actor) -> ErrandsChanged:
        return ErrandsChanged(tuple(self._slip(actor, *each) for each in self.open_errands(actor)))

    def _slip(self, actor: Actor, kind: ErrandKind, errand: Errand) -> ErrandView:
        """A parcel in the bag is not done with until it has been carried there."""
        view = errands.view(kind, errand, actor)
        on_the_way = kind.task == "deliver" and self._away(actor, errand) > STRONGHOLD
        return replace(view, stage="open") if on_the_way else view

    def describe(self, actor: Actor) -> dict[str, object]:
        return {
            "errands": [
                {
                    "kind": errand.kind,
                    "giver": errand.giver,
                    "goal": [errand.goal.x, errand.goal.y],
                    "done": errands.progress(kind, errand, actor),
                    "count": errand.count,
                    "coins": errand.coins,
                }
                for kind, errand in self.open_errands(actor)
            ]
        }
