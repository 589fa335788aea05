"""The boss of the sea: a serpent king with a halberd. Quick, and of long reach."""

import math
from collections.abc import Callable, Sequence

from game.sandbox.common.clock import TICK
from game.sandbox.protocol.events import Lightning
from game.sandbox.voxels.body import direction
from game.sandbox.world.features.bosses.moves import Moves, Routine
from game.sandbox.world.features.creatures.mind import ticks

THRUST, SWEEP = (7.5, 1.0), (5.5, 240)
PULL = 1.6  # blocks a second, added in each tick; walking just beats it
WHIRL, EYE = 4.6, 3.4  # the radius of the whirlpool, and of the calm in the storm after it


class FloodKing(Routine):
    def rounds(self) -> Sequence[Sequence[Callable[[], Moves]]]:
        return (
            (self.thrusts, self.sweep, self.geysers, self.thrusts),
            (self.thrusts, self.sweep, self.geysers, self.dive, self.tide),
            (self.thrusts, self.whirlpool, self.dive, self.thunder, self.sweep),
        )

    def from_afar(self) -> Moves:
        return self.geysers()

    def thrusts(self) -> Moves:
        return self.up_close(5.5, self._thrusts())

    def _thrusts(self) -> Moves:
        for warning in (0.7, 0.55, 1.0, 0.55)[: self.boss.phase + 2]:
            yield from self.blow("strip", THRUST, warning, ("draw", "thrust"))
        yield from self.pause("idle", 1.5)

    def sweep(self) -> Moves:
        return self.up_close(4, self._sweep())

    def _sweep(self) -> Moves:
        """The halberd from the front, and then the tail all round."""
        yield from self.blow("fan", SWEEP, 0.8, ("raise_right", "swing_right"))
        self.zone("ring", (4.2, 0), 1.0, 1.2)
        self.boss.say("warn")
        yield from self.hold("crouch", 0.8, "dodge")
        for _ in (spin := ticks(0.4)):
            self.boss.heading = (self.boss.heading + 360 / len(spin)) % 360
            yield from self.hold("thrust", TICK, "dodge")
        yield from self.pause("slam", 2.0, "opening")

    def geysers(self) -> Moves:
        """They follow whoever keeps moving, and catch whoever stops."""
        self.boss.say("warn")
        for _ in range(4 + self.boss.phase):
            self.zone("ring", (1.8, 0), 1.0, 0.9, self.spot)
            yield from self.hold("cast", 0.6, "move", turns=True)
        yield from self.pause("idle", 1.3, "move")

    def dive(self) -> Moves:
        boss = self.boss
        self.quake()
        for _ in ticks(1.8):
            boss.step_towards(self.spot, 9)
            boss.sparkle(boss.body.position, 4, 2)
            yield from self.hold("sunk", TICK, "move", turns=True)
        self.zone("ring", (3.0, 0), 0.9, 1.5)
        boss.say("warn")
        yield from self.hold("sunk", 0.85, "dodge")
        self.quake()
        yield from self.hold("cast", 0.5)
        yield from self.pause("idle", 2.0, "opening")

    def tide(self) -> Moves:
        yield from self.waves(3)
        yield from self.pause("slam", 2.0, "opening")

    def whirlpool(self) -> Moves:
        """First away from it, against the pull; then in to it, out of the storm."""
        boss = self.boss
        whirl = self.zone("ring", (WHIRL, 0), 2.4, 1.5)
        boss.say("roar")
        for tick in ticks(whirl.warning):
            (x, y, z), (dx, dy, _) = boss.body.position, direction(40 * tick)
            boss.sparkle((x + WHIRL * dx, y + WHIRL * dy, z + 0.3), 6, 2)
            for body in (each.body for each in boss.fighters() if not each.motion.dodging):
                inward, share = math.atan2(y - body.y, x - body.x), 1 if body.grounded else 0.15
                body.vx += PULL * share * math.cos(inward)
                body.vy += PULL * share * math.sin(inward)
            yield from self.hold("cast", TICK, "flee")
        storm = self.zone("ring", (14, EYE), 2.2, 1.2)
        yield from self.hold("raise_both", storm.warning, "close_in")
        self.quake()
        yield from self.pause("slam", 2.8, "opening")

    def thunder(self) -> Moves:
        """Spokes of lightning, and then more in the gaps between them."""
        boss = self.boss
        yield from self.hold("cast", 0.6, turns=True)
        for offset in (0, 30):
            spokes = [self.zone("strip", (14, 0.8), 1.1, 1.1) for _ in range(6)]
            for number, spoke in enumerate(spokes):
                spoke.heading += offset + 60 * number
            boss.say("warn")
            yield from self.hold("cast", 1.1, "sidestep")
            (x, y, z), (dx, dy, _) = boss.body.position, direction(spokes[0].heading)
            self.realm.emit(Lightning((x + 6 * dx, y + 6 * dy, z)))
            yield from self.hold("slam", 0.4, "sidestep")
        yield from self.pause("slam", 1.8, "opening")
