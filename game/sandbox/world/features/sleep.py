"""Lying in a bed, while the night runs on."""

import math
from itertools import product

from game.sandbox.common.clock import TICK
from game.sandbox.common.sky import DAY_SECONDS, DAYLIGHT
from game.sandbox.content.goals import Slept
from game.sandbox.protocol.events import Sound, news, notice
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.rays import in_sight
from game.sandbox.world.actor import Actor, Target
from game.sandbox.world.realm import Feature, Realm, System

HEARD, SEEN = 5, 16  # blocks within which an enemy keeps one awake
BLAZE = 5  # and within which a fire does
DROWSY_SECONDS = 1.0  # before time starts to run
PACE = 70  # times the usual
MORNING = 0.02  # of a day, after sunrise
RESTING = 1.0  # health a second


def danger(realm: Realm, cell: Cell) -> Target | None:
    x, y, z = pillow = middle(cell)
    for each in (each for each in realm.targets_near(pillow, SEEN) if each.hostile):
        eye = each.body.x, each.body.y, each.body.z + 0.85 * each.body.height
        away = math.dist(pillow, each.body.position)
        if away < HEARD or (away < SEEN and in_sight(realm.land, (x, y, z + 0.45), eye)):
            return each
    return None


def _is_ablaze(realm: Realm, cell: Cell) -> bool:
    near = product(*(range(at - BLAZE, at + BLAZE + 1) for at in cell))
    return any(realm.land.get(*each).id == "fire" for each in near)


def is_bedtime(realm: Realm) -> bool:
    return realm.sky.night or realm.sky.weather == "storm"


def is_awaited(actor: Actor) -> bool:
    return actor.takes_part and not actor.bed


def lie_down(realm: Realm, actor: Actor, head: Cell) -> None:
    if enemy := danger(realm, head):
        actor.emit(notice("sleep_danger", enemy.name))
    elif _is_ablaze(realm, head):
        actor.emit(notice("sleep_fire"))
    elif any(other.bed == head for other in realm.actors if other is not actor):
        actor.emit(notice("bed_taken"))
    else:
        actor.bed = head
        for other in (each for each in realm.actors if is_awaited(each)):
            other.emit(news("gone_to_bed", actor.persona.name))


class Sleep(System):
    """Time runs fast while everyone here is in bed. Other realms have no night, and no beds."""

    _asleep = 0.0  # seconds for which they all have been

    def tick(self) -> None:
        realm, sky = self.realm, self.realm.sky
        sleepers = [actor for actor in realm.actors if self._sleeps_on(actor)]
        awake = any(map(is_awaited, realm.actors))
        self._asleep = self._asleep + TICK if sleepers and not awake else 0.0
        morning = MORNING <= sky.days % 1 < DAYLIGHT and not is_bedtime(realm)
        if self._asleep > DROWSY_SECONDS and not morning:
            before = sky.days
            sky.advance(PACE * TICK, realm.options.weather, realm.rng, asleep=True)
            morning = before % 1 < MORNING <= before % 1 + PACE * TICK / DAY_SECONDS
            if morning and realm.options.weather == "auto":
                sky.set_weather("clear", realm.rng)
            for actor in sleepers:
                actor.feed(0, RESTING * TICK)
        for actor in sleepers if morning else ():
            actor.bed = None
            actor.report(Slept())
            actor.emit(Sound("chime"), notice("slept"))

    def _sleeps_on(self, actor: Actor) -> bool:
        if not (bed := actor.bed):
            return False
        gone = self.realm.land.get(*bed).block.behaviour != "bed"
        if gone or math.dist(actor.body.position, middle(bed)) > 2 * HEARD:
            actor.bed = None
        elif enemy := danger(self.realm, bed):
            actor.bed = None
            actor.emit(notice("sleep_disturbed", enemy.name))
        return actor.bed is not None

    def describe(self, actor: Actor) -> dict[str, object]:
        return {"asleep": actor.bed is not None}


FEATURE = Feature([Sleep])
