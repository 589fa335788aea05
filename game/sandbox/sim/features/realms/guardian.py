"""The fight with the dragon that has swallowed the moon, from the incense to the ending."""

import math
from collections.abc import Iterable, Iterator
from typing import Annotated

import msgspec

from game.sandbox.sim.body import Vector, middle
from game.sandbox.sim.content import Content
from game.sandbox.sim.events import Burst, Notice, Opened, Sound
from game.sandbox.sim.features.realms.dance import CENTRE, LAIR, PHASES, REST, Dance, Moves
from game.sandbox.sim.features.realms.dragon import NAME, Dragon
from game.sandbox.sim.features.realms.isles import GATE_PARTS, STAR_SEA
from game.sandbox.sim.features.realms.perils import Peril
from game.sandbox.sim.hooks import Behaviour, Source, System, Target
from game.sandbox.sim.inventory import Stack
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.arrays import Cell
from game.sandbox.world.blocks import State

PHASE_HEALTH = 110
FULL_HEALTH = PHASE_HEALTH * len(PHASES)
ALOFT_SHARE = 0.3  # of a blow, unless it is resting
JOINS, LEAVES, SEEN = 18, 34, 150  # the player's distances from the censer
INCENSE = "moon_incense"
GIFTS = (Stack("dragon_pearl"), Stack("dragon_scale", 8))
BEATEN, ENDED = "guardian", "ending"  # deeds

Health = Annotated[float, msgspec.Meta(ge=0, le=FULL_HEALTH)]


class Guardian(System):
    """It has health while the incense burns. If the player leaves or dies, only a phase is lost."""

    key, record = "guardian", Health

    def __init__(self, sim: Simulation, saved: float | None) -> None:
        super().__init__(sim, saved)
        self.health = saved or 0.0
        self.dragon: Dragon | None = None
        self.fighting = False
        self.move = ""
        self.perils: list[Peril] = []
        self.blows = 0  # that have landed, for the view to flash at
        self._moves: Moves = iter(())

    @property
    def phase(self) -> int:
        return len(PHASES) - max(1, math.ceil(self.health / PHASE_HEALTH))

    @property
    def beaten(self) -> bool:
        return BEATEN in self.sim.player.deeds

    def summon(self) -> None:
        self.health = FULL_HEALTH
        self.sim.player.deeds.add("summoned")

    def targets(self) -> Iterable[Target]:
        return self.dragon.coils if self.dragon and self.fighting else ()

    def tick(self) -> None:
        sim = self.sim
        if sim.realm != STAR_SEA:
            return
        self.perils[:] = [peril for peril in self.perils if peril.tick(sim)]
        away = math.dist(CENTRE, sim.body.position)
        if self.fighting and (away > LEAVES or sim.player.death):
            self._withdraw()
        elif not self.fighting and self.health and away < JOINS and not sim.player.death:
            self.fighting, self._moves = True, self._fight()
        elif not self.dragon and self.beaten and away < SEEN:
            self._moves = self._at_peace()
        elif away > SEEN + JOINS:
            self.dragon, self._moves = None, iter(())
        self.move = next(self._moves, "")

    def _dance(self) -> Dance:
        self.dragon = self.dragon or Dragon(LAIR, self._struck)
        return Dance(self.sim, self.dragon, self.perils)

    def _fight(self) -> Moves:
        dance = self._dance()
        yield from dance.roar(3 if self.phase else 5)
        while True:
            yield from PHASES[self.phase].round(dance)

    def _at_peace(self) -> Moves:
        if self.beaten and ENDED not in self.sim.player.deeds:
            yield from self._dance().soar(6)
            self.sim.player.deeds.add(ENDED)
            self.sim.emit(Opened("ending"))
        yield from self._dance().roam()

    def _withdraw(self) -> None:
        self.health = float(FULL_HEALTH - self.phase * PHASE_HEALTH)
        self.fighting, self._moves = False, self._at_peace()
        self.perils.clear()
        self.sim.emit(Notice(f"{NAME}回到了高处；香还燃着，回到观星台就能再战"))

    def _struck(self, damage: float, at: Vector) -> None:
        if not self.fighting:
            return
        sim, resting = self.sim, self.move == REST
        floor = FULL_HEALTH - (self.phase + 1) * PHASE_HEALTH
        self.health = max(float(floor), self.health - damage * (1 if resting else ALOFT_SHARE))
        self.blows += 1
        sim.emit(
            Sound("dragon", "hurt" if resting else "glance"),
            Burst(at, "grain #ffd870", 14 if resting else 4, 3, True),
        )
        if self.health > floor:
            return
        self.perils.clear()
        self.move, self._moves = "roar", self._fight()
        if not self.health:
            self._free()

    def _free(self) -> None:
        """The gifts and the deed come at once, so that one save holds both."""
        self.fighting, self._moves = False, self._at_peace()
        self.sim.player.deeds.add(BEATEN)
        self.sim.emit(Sound("moonrise"), Notice(f"{NAME}吐出了月亮，还留给你明月珠和龙鳞"))
        self.sim.give(*GIFTS)

    def snapshot(self) -> float:
        return self.health

    def describe(self) -> dict[str, object]:
        if not self.dragon:
            return {}
        return {
            "guardian": {
                "health": round(self.health, 2),
                "phase": self.phase + 1,
                "move": self.move,
                "coils": [coil.body.position for coil in self.dragon.coils],
                "perils": [peril.describe() for peril in self.perils],
            }
        }


class Censer(Behaviour):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        guardian = sim.system(Guardian)
        if guardian.health or sim.realm != STAR_SEA:
            return False
        held = sim.player.held.stack
        if held and held.item == INCENSE:
            sim.hands.use_up()
            guardian.summon()
            sim.emit(Sound("gate", "open"), Burst(middle(cell), "grain #ffd8a0", 40, 3, True))
        elif guardian.beaten:
            sim.emit(Notice(f"再点一炷唤龙香，{NAME}愿意陪你再过几招"))
        else:
            sim.emit(Notice("鼎上刻着：桂花星屑合为香，一炷唤得龙下来"))
        return True


def gifts(content: Content) -> Iterator[Source]:
    return (Source(gift.item, f"战胜{NAME}", [INCENSE, *GATE_PARTS]) for gift in GIFTS)
