"""The 年兽's calendar: which night it comes, the warning at dusk, and its arrival."""

import math
from typing import Annotated, ClassVar

import msgspec

from game.sandbox.common.sky import TIMES
from game.sandbox.content.goals import Banged, Trigger
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.protocol.events import Burst, Lightning, RaidChanged, Sound, notice
from game.sandbox.voxels.body import Body, Vector, direction
from game.sandbox.world.actor import Actor, Died
from game.sandbox.world.features.creatures.ranks import HIGHEST
from game.sandbox.world.features.creatures.wildlife import Fauna, Wildlife
from game.sandbox.world.features.nian.beast import FROST, Nian
from game.sandbox.world.features.nian.woods import Woods
from game.sandbox.world.realm import Realm

NIAN = "nian"
FIRST_NIGHT, NIGHTS_APART = 3, (4, 5)  # days are counted from 0
DAYS_A_RANK = 8
# Shares of a day.
WARNED_AT, COMES_AT, TOO_LATE, LEAST_NOTICE = TIMES["dusk"] - 0.02, 0.66, 0.92, 0.025
TRIES_AGAIN = 0.01
AT_HOME, APPEARS, FELT = 40, (24, 18, 12), 64  # blocks
DEEP = 12  # under so much ground, and away from home, an actor is not found
CHECK_TICKS = 10

Day = Annotated[float, msgspec.Meta(ge=0, le=2e9)]


class Calendar(msgspec.Struct):
    night: Day  # the first on which it may come again
    comes: Day = 0  # when, once it has been announced


class Raids(Fauna):
    """A visit that cannot be made, or that the clock jumps over, is made the next night."""

    key, record = "nian", Calendar
    minds: ClassVar = {NIAN: Nian}

    def __init__(self, realm: Realm, saved: Calendar | None) -> None:
        super().__init__(realm, saved)
        # A world from before there was a 年兽 gets as long to prepare as a new one.
        self.calendar = saved or Calendar(math.floor(realm.sky.days) + FIRST_NIGHT)
        self._wildlife, self._ticks = realm.system(Wildlife), 0
        self._beasts: list[Nian] = []

    def tick(self) -> None:
        self._ticks += 1
        if self._ticks % CHECK_TICKS == 0:
            awake = self._wildlife.awake
            self._beasts = [one.mind for one in awake if isinstance(one.mind, Nian)]
            if self.realm.id == HOME_REALM:
                self._keep_calendar()
        for actor in self.realm.actors if self._beasts else ():
            if actor.bed and self._near(actor):
                actor.bed = None
                actor.emit(notice("nian_vigil"))

    def _keep_calendar(self) -> None:
        realm, calendar = self.realm, self.calendar
        today, hour = divmod(realm.sky.days, 1)
        if realm.options.difficulty == "peaceful":
            calendar.night, calendar.comes = max(calendar.night, today + 1), 0
        elif (
            today < calendar.night
            or not WARNED_AT <= hour < TOO_LATE
            or not (victim := next((a for a in realm.actors if not a.unharmed), None))
        ):
            calendar.comes = 0
        elif calendar.comes < today:
            calendar.comes = today + max(COMES_AT, hour + LEAST_NOTICE)
            realm.emit(notice("nian_tonight"), Sound("gong"), Sound("bellow", "call", volume=0.3))
        elif realm.sky.days >= calendar.comes:
            if self._arrive(victim):
                calendar.night, calendar.comes = today + realm.rng.randint(*NIGHTS_APART), 0
            else:
                calendar.comes = realm.sky.days + TRIES_AGAIN

    def _arrive(self, actor: Actor) -> bool:
        realm, here, home = self.realm, actor.body.position, actor.character.home
        if actor.character.death or actor.character.arrival:
            return False
        if math.dist(here[:2], home[:2]) > AT_HOME:
            if realm.land.roof(*actor.body.cell[:2]) - here[2] > DEEP:
                return False
            home = here
        if not (spot := self._landing(home, actor)):
            return False
        rank = min(HIGHEST, int(max(0, realm.sky.days - FIRST_NIGHT) // DAYS_A_RANK))
        beast = self._wildlife.spawn(NIAN, spot, dict(zip("xyz", home, strict=True)), rank=rank)
        assert isinstance(beast.mind, Nian)
        beast.mind.do(beast.mind.roar())
        self._beasts.append(beast.mind)
        realm.emit(Lightning(spot), Burst(beast.middle, FROST, 60, 4, True))
        realm.emit(notice("nian_comes"), Sound("bellow", "call", volume=0.7))
        return True

    def _landing(self, home: Vector, actor: Actor) -> Vector | None:
        """Some way from the home: for choice on dry ground, and where that actor is looking."""
        land, (wide, tall) = self.realm.land, self._wildlife.kinds[NIAN].size
        woods, second_best = Woods(land), None
        for away in APPEARS:
            for turn in (0, 30, -30, 60, -60, 100, -100, 140, -140, 180):
                dx, dy, _ = direction(actor.motion.heading + turn)
                x, y = math.floor(home[0] + away * dx), math.floor(home[1] + away * dy)
                if not land.ready(x, y):
                    continue
                spot, grounded = woods.footing(x, y)
                body = Body(spot, wide / 2, tall)
                body.through = woods.foliage
                if body.fits(land):
                    if grounded:
                        return spot
                    second_best = second_best or spot
        return second_best

    def _near(self, actor: Actor) -> Nian | None:
        for beast in self._beasts:
            me = beast.me
            present = me.alive and not beast.leaving and me in self.realm.entities
            if present and math.dist(me.body.position, actor.body.position) < FELT:
                return beast
        return None

    def on_trigger(self, actor: Actor, trigger: Trigger) -> None:
        if isinstance(trigger, Banged):
            for beast in self._beasts:
                if beast.me.alive:
                    beast.hear_bang(trigger.at)
        elif isinstance(trigger, Died) and (victor := self._near(actor)):
            victor.leave("nian_sated")  # or it would be waiting by the bed

    def show(self, actor: Actor) -> RaidChanged:
        if beast := self._near(actor):
            health = beast.me.health / beast.me.max_health
            return RaidChanged("here", beast.me.name, health, beast.courage)
        return RaidChanged("coming" if self.calendar.comes else "")

    def describe(self, actor: Actor) -> dict[str, object]:
        shown = self.show(actor)
        night = int(self.calendar.night) + 1
        return {"nian": {"stage": shown.stage, "night": night, "courage": round(shown.courage, 2)}}

    def snapshot(self) -> Calendar:
        return msgspec.structs.replace(self.calendar)
