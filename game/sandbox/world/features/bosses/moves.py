"""Moves that any boss can make: generators, which yield advice for the HUD once a tick."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from game.sandbox.common.areas import Shape
from game.sandbox.common.player import Cause
from game.sandbox.protocol.events import Shake, Sound
from game.sandbox.voxels.body import Vector
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.bosses.boss import Boss
from game.sandbox.world.features.creatures.mind import ticks
from game.sandbox.world.features.realms.attacks import BossAttack, Wave
from game.sandbox.world.features.realms.boss_ai import bearing
from game.sandbox.world.features.realms.zones import Zone

A = TypeVar("A", bound=BossAttack)
Moves = Iterator[str]
CHASE_SECONDS, REEL_SECONDS = 3.0, 3.5
HASTE = (1.0, 0.9, 0.8)  # of every pause, by phase; warnings never get shorter


class Routine:
    def __init__(self, boss: Boss) -> None:
        self.boss, self.realm, self.rng = boss, boss.realm, boss.realm.rng
        self.victim: Actor = self.realm.nearest_actor(boss.centre)
        self.attacks: list[BossAttack] = []

    def rounds(self) -> Sequence[Sequence[Callable[[], Moves]]]:
        """The moves of each phase. Each round makes them all, in a new order."""
        raise NotImplementedError

    def from_afar(self) -> Moves:
        """For someone whom it cannot get at."""
        raise NotImplementedError

    def fight(self) -> Moves:
        while True:
            moves = self.rounds()[self.boss.phase]
            for move in self.rng.sample(moves, len(moves)):
                self.victim = self.rng.choice(self.boss.fighters() or self.realm.actors)
                yield from move()

    def call_off(self) -> None:
        for attack in self.attacks:
            self.realm.entities.remove(attack)

    # Parts of moves

    @property
    def spot(self) -> Vector:
        """Its victim's, on the ground unless they are swimming."""
        body, swims = self.victim.body, self.victim.motion.swimming
        return body.x, body.y, body.z if swims else min(body.z, self.victim.safe_spot[2])

    def hold(self, pose: str, seconds: float, advice: str = "", *, turns: bool = False) -> Moves:
        for _ in ticks(seconds):
            self.boss.pose = pose
            if turns:
                self.boss.face(self.victim.body.position)
            yield advice

    def pause(self, pose: str, seconds: float, advice: str = "") -> Moves:
        return self.hold(pose, seconds * HASTE[self.boss.phase], advice)

    def launch(self, attack: A, force: float) -> A:
        kind = self.boss.kind
        attack.damage, attack.level = kind.damage * force, kind.level
        attack.cause = Cause("boss", self.boss.kind_id)
        self.attacks.append(self.realm.entities.add(attack))
        return attack

    def zone(
        self,
        shape: Shape,
        size: tuple[float, float],
        warning: float,
        force: float,
        at: Vector | None = None,
    ) -> Zone:
        """`size` is its reach and width. By default it starts at the boss's feet."""
        boss = self.boss
        zone = Zone(shape, at or boss.body.position, boss.heading, *size, warning)
        zone.sparks, zone.element = boss.kind.sparks, boss.kind.element
        return self.launch(zone, force)

    def approach(self, within: float) -> Moves:
        boss = self.boss
        for _ in ticks(CHASE_SECONDS):
            goal = self.victim.body.position
            turn = (bearing(boss.body.position, goal) - boss.heading + 180) % 360 - 180
            near = math.dist(goal, boss.body.position) <= within
            if near and abs(turn) < 15:
                return
            boss.pose = "walk"
            boss.face(goal)
            if not near:
                boss.step_towards(goal, boss.kind.speed * boss.traits.pace)
            yield ""

    def up_close(self, within: float, move: Moves) -> Moves:
        yield from self.approach(within)
        reached = math.dist(self.victim.body.position, self.boss.body.position) <= within + 1
        yield from move if reached else self.from_afar()

    def blow(
        self, shape: Shape, size: tuple[float, float], warning: float, poses: tuple[str, str]
    ) -> Moves:
        """One that can be blocked or parried."""
        yield from self.hold(poses[0], 0.2, "block", turns=True)
        self.zone(shape, size, warning, 1).blockable = True
        self.realm.emit(Sound("guard", "warning", self.boss.middle))
        yield from self.hold(poses[0], warning - 0.1, "block")
        self.realm.emit(Sound("whoosh", "smash", self.boss.middle))
        yield from self.hold(poses[1], 0.4, "block")

    def waves(self, count: int) -> Moves:
        for _ in range(count):
            yield from self.hold("raise_both", 0.9, "jump")
            self.launch(Wave(self.boss.body.position), 0.8)
            self.quake()
            yield from self.hold("slam", 0.6, "jump")

    def quake(self) -> None:
        at = self.boss.body.position
        self.realm.emit(Sound("surge", self.boss.kind.element, at), Shake(at))

    # Between rounds

    def enter(self) -> Moves:
        for _ in range(6):
            self.boss.sparkle(self.boss.body.position, 16, 5)
            yield from self.hold("sunk", 0.25, turns=True)
        yield from self.rage()

    def rage(self) -> Moves:
        self.boss.say("roar")
        self.quake()
        self.boss.sparkle(self.boss.middle, 40, 8)
        yield from self.hold("roar", 2.2, turns=True)
        yield from self.fight()

    def reel(self) -> Moves:
        self.boss.say("reel")
        yield from self.hold("reel", REEL_SECONDS, "opening")
        yield from self.fight()

    def fall(self) -> Moves:
        self.boss.say("die")
        for _ in range(10):
            self.boss.sparkle(self.boss.middle, 24, 6)
            yield from self.hold("fall", 0.25)
        self.quake()
        yield from self.hold("sunk", 0.8)
