"""The minds of the Star Sea's creatures."""

import math
from collections.abc import Mapping
from typing import ClassVar

from game.sandbox.sim.body import Vector, direction
from game.sandbox.sim.events import Burst, Notice, Sound
from game.sandbox.sim.features.creatures.mind import Hopping, Mind, Plan, ticks
from game.sandbox.sim.features.creatures.monsters import Hunter
from game.sandbox.sim.features.creatures.wildlife import Fauna, Wildlife
from game.sandbox.sim.features.realms.guardian import Guardian
from game.sandbox.sim.features.realms.isles import STAR_SEA
from game.sandbox.sim.inventory import Stack
from game.sandbox.world.moonway import OLD_GATE

POUNDED = 3  # osmanthus for one elixir
SHED_DAYS = 0.25  # between a koi's gifts
SPARKS = "grain #ffe8a0"
HINTS = (
    "月亮被龙吞了。过桥到观星台，点一炷唤龙香吧",
    "龙在天上时鳞片很硬，等它落地再打",
    f"给我 {POUNDED} 枝桂花，我替你捣一丸药",
    "掉下去也别怕，星风会把你托回来",
    "踩一踩流云，能跳得好高",
)
GLAD = ("月亮回来啦，谢谢你！", "龙鳞能做御风扇和羽衣，穿戴上就能飞遍星海", HINTS[2])


class MoonRabbit(Hopping):
    """It gives advice, and pounds osmanthus into medicine."""

    _said = 0

    def use(self) -> bool:
        sim, held = self.sim, self.sim.player.held
        if held.stack and held.stack.item == "osmanthus" and held.stack.count >= POUNDED:
            for _ in range(POUNDED):
                sim.hands.use_up()
            sim.drop(Stack("moon_elixir"), self.me.eye)
            self.do(self._pound())
            return True
        sayings = GLAD if sim.system(Guardian).beaten else HINTS
        sim.emit(Notice(f"玉兔：{sayings[self._said % len(sayings)]}"))
        self._said += 1
        self.me.say()
        self.do(self.attend(4))
        return True

    def _pound(self) -> Plan:
        for _ in range(3):
            self.me.act = 1.0
            yield from self.attend(0.2)
            self.me.act = 0.0
            self.sim.emit(Sound("place", "wood", self.me.middle), Burst(self.me.middle, SPARKS, 5))
            yield from self.attend(0.2)


class Swimmer(Mind):
    """It swims through the air, in wide curves that keep about the height where it appeared."""

    altitude: ClassVar[tuple[float, float]] = (1, 4)

    def pastime(self) -> Plan:
        me, dice = self.me, self.dice
        level = me.memory.setdefault("level", me.body.z)
        height = (level if isinstance(level, float) else me.body.z) + dice.uniform(*self.altitude)
        bend = dice.uniform(-4, 4) / me.kind.size[0] ** 2
        for _ in ticks(dice.uniform(3, 6)):
            dx, dy, _z = direction(me.heading + bend + 6 * me.body.blocked)
            me.steer((me.body.x + 8 * dx, me.body.y + 8 * dy, height))
            yield

    def struck(self, source: Vector) -> None:
        x, y, z = self.me.body.position
        self.do(self.go_to((5 * x - 4 * source[0], 5 * y - 4 * source[1], z + 4), 2.5, seconds=3))


class StarKoi(Swimmer):
    """It comes to osmanthus, and sheds star dust when it is stroked."""

    def urge(self) -> Plan | None:
        held = self.sim.player.held.stack
        lured = held and held.item in self.me.kind.eats and 2.5 < self.distance < self.me.kind.sight
        return self.go_to(self.sim.walking.eye, 1.5, near=2, seconds=2) if lured else None

    def use(self) -> bool:
        me, today, last = self.me, self.sim.sky.days, self.me.memory.get("shed")
        if not isinstance(last, float) or today - last >= SHED_DAYS:
            me.memory["shed"] = today
            self.sim.drop(Stack("star_dust", 2), me.middle)
        self.sim.emit(Burst(me.middle, SPARKS, 8, 1, True), Sound("pickup", at=me.middle, rate=0.7))
        return True


class SkyWhale(Swimmer):
    altitude = (13, 20)


class EclipseMoth(Hunter):
    """It dives in a straight line. It keeps out of the dragon's fight, and the moon calms it."""

    def urge(self) -> Plan | None:
        return None if self.sim.system(Guardian).beaten else super().urge()

    @property
    def player_is_prey(self) -> bool:
        return super().player_is_prey and not self.sim.system(Guardian).fighting

    def pastime(self) -> Plan:
        yield from self.wander(4)
        yield from self.wait(self.dice.uniform(0.5, 2))

    def engage(self) -> Plan:
        me, (x, y, z) = self.me, self.sim.body.position
        away = math.atan2(me.body.y - y, me.body.x - x)
        perch = (x + 3.4 * math.cos(away), y + 3.4 * math.sin(away), z + 2.2)
        if not (yield from self.go_to(perch, self.pace, seconds=2)):
            return
        me.say()
        yield from self.wind_up(0.8)
        x, y, z = self.sim.body.position
        for _ in self.go_to((x, y, z + 0.9), 3.5, seconds=0.9):
            if self.strike(0.3):
                break
            yield
        yield from self.attend(1.2)


class Dwellers(Fauna):
    minds: ClassVar[Mapping[str, type[Mind]]] = {
        "moon_rabbit": MoonRabbit,
        "star_koi": StarKoi,
        "sky_whale": SkyWhale,
        "eclipse_moth": EclipseMoth,
    }

    def tick(self) -> None:
        """A rabbit and two koi meet the player on their first visit."""
        sim = self.sim
        if sim.realm != STAR_SEA or "welcomed" in sim.player.deeds:
            return
        sim.player.deeds.add("welcomed")
        for kind, place in (
            ("moon_rabbit", (1, 0, 7)),
            ("star_koi", (-2, 3, 12)),
            ("star_koi", (3, 4, 14)),
        ):
            x, y, z = OLD_GATE.cell(*place)
            sim.system(Wildlife).spawn(kind, (x + 0.5, y + 0.5, z))
