"""The boss of the molten deep: a bronze cauldron with a furnace for a belly. Slow and heavy."""

import math
from collections.abc import Callable, Sequence

from game.sandbox.common.clock import TICK
from game.sandbox.protocol.events import Sound
from game.sandbox.voxels.body import direction, lerp
from game.sandbox.world.features.bosses.moves import Moves, Routine
from game.sandbox.world.features.creatures.mind import ticks
from game.sandbox.world.features.realms.attacks import Lane, Meteor

SWIPE = (5.2, 130)  # blocks, and degrees
LEAP_SECONDS, LEAP_HEIGHT = 1.0, 3.5


class Rush(Lane):
    warning, length, speed = 1.0, 15.0, 15.0
    seconds = warning + length / speed


class Taotie(Routine):
    def rounds(self) -> Sequence[Sequence[Callable[[], Moves]]]:
        return (
            (self.swipes, self.swipes, self.slam, self.slag),
            (self.swipes, self.slam, self.slag, self.rush, self.breath),
            (self.swipes, self.leap, self.slag, self.rush, self.breath, self.swipes),
        )

    def from_afar(self) -> Moves:
        return self.slag()

    def swipes(self) -> Moves:
        return self.up_close(4, self._swipes())

    def _swipes(self) -> Moves:
        """One more in each phase; the third is held back, to catch a guard raised by habit."""
        for number, warning in enumerate((0.8, 0.65, 1.15)[: self.boss.phase + 1]):
            side = "left" if number % 2 else "right"
            yield from self.blow("fan", SWIPE, warning, (f"raise_{side}", f"swing_{side}"))
        yield from self.pause("idle", 1.3)

    def slam(self) -> Moves:
        return self.up_close(4.5, self._slam())

    def _slam(self) -> Moves:
        """Its hammers stick in the floor."""
        (x, y, z), (dx, dy, _) = self.boss.body.position, direction(self.boss.heading)
        self.zone("ring", (3.2, 0), 1.2, 1.6, (x + 2.8 * dx, y + 2.8 * dy, z))
        self.boss.say("warn")
        yield from self.hold("raise_both", 1.15, "dodge")
        self.quake()
        yield from self.pause("slam", 2.4, "opening")

    def slag(self) -> Moves:
        """It boils over. From the second phase, the slag lies burning."""
        self.boss.say("warn")
        for _ in range(2 + self.boss.phase):
            self.launch(Meteor(self.spot), 1.1)
            if self.boss.phase:
                self.zone("ring", (1.5, 0), Meteor.seconds, 0.35, self.spot).lasts = 6
            self.boss.sparkle(lerp(self.boss.body.position, self.boss.middle, 2), 20, 7)
            self.realm.emit(Sound("omen"))
            yield from self.hold("cast", 1.0, "move", turns=True)
        yield from self.pause("idle", 1.2, "move")

    def rush(self) -> Moves:
        boss = self.boss
        yield from self.hold("crouch", 0.8, turns=True)
        lane = self.launch(Rush(boss.body.position, boss.heading), 1.4)
        boss.say("warn")
        yield from self.hold("crouch", lane.warning, "sidestep")
        while lane in self.realm.entities:
            before = boss.body.position
            boss.step_towards(lane.point(lane.length), lane.speed)
            if math.dist(before, boss.body.position) < lane.speed * TICK / 2:
                self.realm.entities.remove(lane)
            yield from self.hold("rush", TICK, "sidestep")
        self.quake()
        yield from self.pause("slam", 2.2, "opening")

    def breath(self) -> Moves:
        return self.up_close(7, self._breath())

    def _breath(self) -> Moves:
        """It wears a guard down, and leaves its back open."""
        boss, fire = self.boss, self.zone("fan", (10, 50), 1.1, 0.7)
        fire.lasts, fire.blockable = 1.8, True
        boss.say("warn")
        yield from self.hold("inhale", fire.warning, "flank")
        (x, y, z), (dx, dy, _) = boss.middle, direction(boss.heading)
        for tick in ticks(fire.lasts):
            along = 2 + 1.5 * (tick % 6)
            boss.sparkle((x + along * dx, y + along * dy, z - 0.15 * along), 10, 0.5 * along)
            yield from self.hold("breathe", TICK, "flank")
        yield from self.pause("idle", 1.2)

    def leap(self) -> Moves:
        boss, start = self.boss, self.boss.body.position
        goal = (*self.spot[:2], start[2]) if boss.may_stand(*self.spot[:2]) else start
        self.zone("ring", (3.4, 0), 0.5 + LEAP_SECONDS, 1.7, goal)
        boss.say("warn")
        yield from self.hold("crouch", 0.5, "dodge", turns=True)
        for tick in (flight := ticks(LEAP_SECONDS)):
            x, y, z = lerp(start, goal, share := (tick + 1) / len(flight))
            boss.body.glide((x, y, z + 4 * LEAP_HEIGHT * share * (1 - share)))
            yield from self.hold("raise_both", TICK, "dodge")
        self.quake()
        yield from self.hold("slam", 0.6)
        yield from self.waves(2)
        yield from self.pause("slam", 2.4, "opening")
