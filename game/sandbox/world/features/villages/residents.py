"""Residents: they work, meet at noon and at dusk, shelter from rain, and sleep in their beds."""

import math
from collections.abc import Generator
from itertools import takewhile
from typing import ClassVar, Literal

from game.sandbox.common.sky import Sky
from game.sandbox.protocol.events import notice
from game.sandbox.protocol.messages import Message, message
from game.sandbox.voxels.arrays import FACING_FACES, NORMALS, Cell, beside
from game.sandbox.voxels.body import Vector
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.creatures.mind import Mind, Plan, ticks
from game.sandbox.world.features.creatures.wildlife import Fauna
from game.sandbox.world.features.villages.desk import Desk
from game.sandbox.world.features.villages.fields import Fieldwork
from game.sandbox.world.features.villages.leads import structures_at
from game.sandbox.world.features.villages.trades import Ledger, TradeWindow
from game.sandbox.worldgen.structures.plot import Household, Structure

Doing = Literal["sleep", "shelter", "work", "pastime"]

# What begins at each share of the day, which begins at sunrise.
ROUND: tuple[tuple[float, Doing], ...] = (
    (0.0, "work"),
    (0.26, "pastime"),
    (0.33, "work"),
    (0.48, "pastime"),
    (0.57, "sleep"),
)
STRIDE = 5  # paces of a street between the points that a walk aims for
SHORT_WALK = 6
GATHERING = 10  # spots nearest the square
ALARM = 6  # blocks from a monster
SULK_DAYS = 0.05
MATTRESS, LYING_HEIGHT = 0.5, 0.35


def doing(sky: Sky) -> Doing:
    now = next(name for start, name in reversed(ROUND) if sky.days % 1 >= start)
    return "shelter" if now != "sleep" and sky.weather != "clear" else now


def feet(cell: Cell) -> Vector:
    return cell[0] + 0.5, cell[1] + 0.5, cell[2]


def address(household: Household) -> str:
    return "{} {} {}".format(*household.home)


def fields_of(village: Structure) -> dict[Household, Cell]:
    """Each farmer takes the nearest field, and shares one only when none is free."""
    taken: dict[Household, Cell] = {}
    for farmer in (each for each in village.households if each.trade == "farmer"):
        shares = [*taken.values()]
        ranked = (
            (shares.count(at), math.dist(at, farmer.home), at) for at in village.marked("field")
        )
        taken[farmer] = min(ranked)[-1]
    return taken


def haunts(village: Structure, household: Household, now: Doing) -> list[Cell]:
    """Where one of this household may be found."""
    if now == "pastime":
        spots = village.marked("pastime") or [household.work]
        return sorted(spots, key=lambda cell: math.dist(cell, village.arrival))[:GATHERING]
    if now == "work" and household.trade == "farmer" and village.marked("field"):
        return [fields_of(village)[household]]
    return [household.work if now == "work" else household.home]


def route(village: Structure, start: Vector, goal: Cell) -> list[Cell]:
    """Along the streets, which are a tree with the square at its root."""
    if goal not in village.ways:
        return []
    down = village.ways[goal]
    known = ((way, n) for way in village.ways.values() for n in range(0, len(way), 2))
    way, joins = min(known, key=lambda each: math.dist(each[0][each[1]], start))
    up = way[: joins + 1]
    shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(up, down, strict=False)))
    return [*up[shared:][::-1], *down[max(0, shared - 1) :]][::-STRIDE][::-1]


class Resident(Mind):
    """One who has no home, or has strayed from their village, only strolls and trades."""

    def __init__(self, me: Creature) -> None:
        super().__init__(me)
        memory = me.memory
        if memory.get("trade") not in self.realm.content.trades:
            memory["trade"] = self.rng.choice(list(self.realm.content.trades))
        self.trade = self.realm.content.trades[str(memory["trade"])]
        memory.setdefault("name", self.rng.choice(self.trade.names))
        self.ledger = Ledger(self.realm, str(memory["trade"]), memory)
        homes = (
            (village, household)
            for village in structures_at(self.realm, me.body.position)
            for household in village.households
            if address(household) == memory.get("home")
        )
        self._home = next(homes, None)
        farms = self._home and self._home[1].trade == "farmer"
        self._fields = Fieldwork(self, self._home[0]) if self._home and farms else None
        self._doing = doing(self.realm.sky)
        self._sulks_until = 0.0
        self._counters: list[TradeWindow] = []  # of those who are looking over their wares

    @property
    def title(self) -> Message:
        return message("resident", self.me.memory["trade"], self.me.memory["name"])

    @property
    def model(self) -> str:
        laden = self._fields and self.me.memory["trade"] == "farmer" and self._fields.basket
        look = "_asleep" if self.me.lean else "_laden" * bool(laden)
        return f"resident_{self.me.memory['trade']}{look}"

    def use(self) -> bool:
        if self.me.lean:
            self.actor.emit(notice("resident_asleep", self.me.memory["name"]))
        elif self.realm.sky.days < self._sulks_until:
            self.actor.emit(notice("resident_sulking", self.me.memory["name"]))
        else:
            desk = Desk(self.me, self._home[0] if self._home else None, self.actor)
            self._counters.append(TradeWindow(self.me, self.ledger, self.actor, desk))
            self.actor.open(self._counters[-1])
            self.do(self._serve())
            self.me.say()
        return True

    def struck(self, source: Vector) -> None:
        self._sulks_until = self.realm.sky.days + SULK_DAYS
        while self._counters:
            self._counters.pop().closed()
        super().struck(source)

    def died(self) -> None:
        for stack in self._fields.empty_basket() if self._fields else ():
            self.realm.drop(stack, self.me.middle)

    def urge(self) -> Plan | None:
        me = self.me
        if self._doing != doing(self.realm.sky):
            self.do(self.pastime(), busy=False)
        elif self._doing in ("work", "pastime"):
            for other in self.wildlife.near(me.body.position, ALARM):
                if other.kind.hostile and abs(other.body.z - me.body.z) < 2:
                    return self.flee(other.body.position, 2)
        return None

    def do(self, plan: Plan, *, busy: bool = True) -> None:
        """It gets out of bed for anything new."""
        self.me.body.height = self.me.kind.size[1]
        super().do(plan, busy=busy)

    def pastime(self) -> Plan:
        self._doing = doing(self.realm.sky)
        return self._keep_round(*self._home) if self._home else super().pastime()

    def _keep_round(self, village: Structure, household: Household) -> Plan:
        fields, goal = self._fields, self.rng.choice(haunts(village, household, self._doing))
        homeward = fields and fields.basket and (fields.laden or self._doing != "work")
        if fields and homeward and (yield from self._travel(village, household.home)):
            fields.put_away(household.home)
            yield from self.wait(2)
        if not (yield from self._travel(village, goal)):
            yield from super().pastime()
        elif self._doing == "sleep":
            yield from self._sleep(goal)
        elif self._doing == "work":
            if not (fields and (yield from fields.work(goal))):
                yield from self._work()
        else:
            yield from self.wait(self.rng.uniform(12, 25))

    def _travel(self, village: Structure, goal: Cell) -> Generator[None, None, bool]:
        body, pace = self.me.body, 1.5 if self._doing in ("sleep", "shelter") else 1
        if math.dist(body.position, feet(goal)) > SHORT_WALK:
            for cell in route(village, body.position, goal):
                yield from self.go_to(feet(cell), pace, near=0.6, seconds=12)
        return (yield from self.go_to(feet(goal), pace, seconds=15))

    def _work(self) -> Plan:
        for _ in range(self.rng.randint(3, 6)):
            for tick in ticks(self.rng.choice((1, 2, 3))):
                self.me.act = 0.35 - 0.35 * math.cos(tick * math.tau / 20)
                yield
            self.me.act = 0.0
            yield from self.wait(self.rng.uniform(2, 6))
        yield from self.wander(3)

    def _sleep(self, bedside: Cell) -> Plan:
        me, land = self.me, self.realm.land
        for cell in (beside(bedside, face) for face in range(4)):
            if (bed := land.get(*cell)).id == "bed" and not bed.props["head"]:
                dx, dy, _ = NORMALS[FACING_FACES[bed.props["facing"]]]
                me.body.put((cell[0] + 0.5 - dx / 8, cell[1] + 0.5 - dy / 8, cell[2] + MATTRESS))
                me.heading, me.lean = (90 * bed.props["facing"] + 180) % 360, 90
                me.body.height = LYING_HEIGHT
                while land.get(*cell) is bed:
                    yield
                return
        yield from self.wait(10)

    def _serve(self) -> Plan:
        while any(counter.usable() for counter in self._counters):
            yield from self.attend(0.5)
        self._counters.clear()


class Folk(Fauna):
    minds: ClassVar = {"resident": Resident}
