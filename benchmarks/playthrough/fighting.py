"""Fights with creatures and bosses, by someone who is a little late and sometimes wrong."""

import math
import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from benchmarks.playthrough.avatar import Avatar
from benchmarks.playthrough.paths import floor_height
from game.sandbox.protocol.commands import Attack
from game.sandbox.voxels.body import Vector, direction
from game.sandbox.voxels.rays import in_sight
from game.sandbox.world.actor import Target
from game.sandbox.world.features.bosses.boss import Boss
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.realms.attacks import BossAttack, Lane, Meteor, Wave
from game.sandbox.world.features.realms.dragon import Coil
from game.sandbox.world.features.realms.zones import Zone

ALERT = 6  # blocks within which it turns on an enemy
FUTILE, IGNORED = 6, 12  # seconds without landing a blow; and for which it then gives that one up
ARENA = 11.5
Controls = dict[str, Any]


class Skill(NamedTuple):
    reaction: float  # seconds before a warning is heeded
    error: float  # seconds: the spread of that, and of the timing of each press
    lapses: float  # the share of warnings that it misses altogether


HUMAN = Skill(0.3, 0.09, 0.15)
EXACT = Skill(0.3, 0.0, 0.0)
HEEDLESS = Skill(math.inf, 0.0, 1.0)


class Glimpse(NamedTuple):
    """How one warning is taken in."""

    delay: float
    error: float


def _threatens(attack: BossAttack, point: Vector) -> bool:
    if isinstance(attack, Zone):
        x, y, z = point
        margin = ((x + dx, y + dy, z) for dx in (-0.3, 0.3) for dy in (-0.3, 0.3))
        return attack.age < attack.warning + attack.lasts + 0.1 and any(map(attack.covers, margin))
    if isinstance(attack, Lane):
        (dx, dy, _), x, y = direction(attack.heading), *(point[n] - attack.at[n] for n in (0, 1))
        return abs(x * dy - y * dx) < attack.half_width + 0.5
    return isinstance(attack, Meteor) and math.dist(attack.at, point) < attack.radius + 0.5


def _warning(attack: BossAttack) -> float:
    return attack.warning if isinstance(attack, Zone | Lane) else attack.seconds


class Fighter:
    def __init__(self, avatar: Avatar, skill: Skill, rng: random.Random) -> None:
        self._avatar, self._skill, self._rng = avatar, skill, rng
        self._ignored: dict[int, float] = {}  # creatures, until that second
        self._warnings: dict[int, tuple[float, Glimpse]] = {}  # by entity, with when it was shown
        self._hesitation = 0.0

    def _glimpse(self, entity: int, lapse: float) -> tuple[float, Glimpse]:
        """Seconds since a warning was shown. One that is missed is noticed after `lapse`."""
        skill, rng, now = self._skill, self._rng, self._avatar.seconds
        if entity not in self._warnings:
            delay = rng.gauss(skill.reaction, skill.error) + lapse * (rng.random() < skill.lapses)
            self._warnings[entity] = now, Glimpse(delay, rng.gauss(0, skill.error))
        shown, glimpse = self._warnings[entity]
        return now - shown, glimpse

    def _press(self, foe: Target) -> Controls:
        """Face it, strike in rhythm if it is in reach, and otherwise close in."""
        avatar, body, melee = self._avatar, foe.body, self._avatar.hands.melee
        eye = avatar.actor.motion.eye
        height = min(max(eye[2], body.z + 0.2 * body.height), body.z + 0.8 * body.height)
        avatar.face((body.x, body.y, height))
        if avatar.actor.target and melee.readiness == 1:
            self._hesitation = self._hesitation or avatar.seconds + abs(
                self._rng.gauss(0, self._skill.error)
            )
            if avatar.seconds >= self._hesitation:
                avatar.send(Attack())
                self._hesitation = 0.0
        far = math.dist(eye, (body.x, body.y, height)) - body.radius > melee.weapon.reach - 0.8
        return {"forward": float(far), "auto_jump": True}

    def _draw_weapon(self) -> None:
        self._avatar.hold_best(lambda item: (bool(item.weapon), item.level, item.damage))

    # Creatures

    def creatures(self, within: float, wanted: Callable[[Creature], bool]) -> list[Creature]:
        """Nearest first, leaving out those that it has given up."""
        avatar, here = self._avatar, self._avatar.body.position
        found = [
            (away, each)
            for each in avatar.realm.entities.near(here, within, Creature)
            if each.alive and wanted(each) and self._ignored.get(each.id, 0) <= avatar.seconds
            if (away := math.dist(here, each.body.position)) < within
        ]
        return [each for _, each in sorted(found, key=lambda pair: pair[0])]

    def enemies(self) -> list[Creature]:
        avatar = self._avatar
        if (
            avatar.submerged
            or avatar.actor.reprieve
            or avatar.realm.options.difficulty == "peaceful"
        ):
            return []
        land, eye = avatar.realm.land, avatar.actor.motion.eye
        near = self.creatures(ALERT, lambda each: each.hostile or bool(each.threat))
        return [each for each in near if in_sight(land, eye, each.eye)]

    def ignore(self, creature: Creature, seconds: float = IGNORED) -> None:
        self._ignored[creature.id] = self._avatar.seconds + seconds

    def defend(self) -> bool:
        """True if there was a fight."""
        if not self.enemies():
            return False
        self._avatar.wait(self._skill.reaction)
        while enemies := self.enemies():
            self.attack(enemies[0])
        return True

    def attack(self, foe: Creature) -> None:
        """Until it is dead or out of reach."""
        avatar, health, since = self._avatar, foe.health, self._avatar.seconds
        self._draw_weapon()
        while foe.alive:
            if foe.health < health:
                health, since = foe.health, avatar.seconds
            if avatar.seconds - since > FUTILE or avatar.me.breath < 6:
                self.ignore(foe)
                return
            if self._heeds(foe):
                avatar.face(foe.middle)
                avatar.step(
                    **{"dodge" if foe.threat and foe.threat.shape == "ring" else "guard": True}
                )
                continue
            controls = self._press(foe)
            if not self._may_advance():
                controls["forward"] = 0.0
            avatar.step(**controls, sprint=not foe.hostile)

    def _heeds(self, foe: Creature) -> bool:
        if not foe.threat:
            self._warnings.pop(foe.id, None)
            return False
        age, glimpse = self._glimpse(foe.id, lapse=9)
        return age > glimpse.delay and foe.threat.progress > 0.7 + glimpse.error

    def _may_advance(self) -> bool:
        """Neither off a cliff nor into fire."""
        avatar, (dx, dy, _) = self._avatar, direction(self._avatar.heading)
        x, y, z = avatar.body.x + 0.9 * dx, avatar.body.y + 0.9 * dy, avatar.body.z + 1.5
        for down in range(5):
            state = avatar.block((math.floor(x), math.floor(y), math.floor(z - down)))
            if state.block.harm or state.fluid or floor_height(state):
                return not state.block.harm
        return False

    # Bosses

    def duel(self, centre: Vector, over: Callable[[], object]) -> None:
        """With an altar's boss or the dragon, keeping near `centre`."""
        avatar = self._avatar
        self._draw_weapon()
        while not over():
            here, entities = avatar.body.position, avatar.realm.entities
            parts: list[Target] = [*entities.of(Boss), *entities.of(Coil)]
            low = [each for each in parts if each.body.z < centre[2] + 4]
            foe = min(low, key=lambda each: math.dist(each.body.position, here), default=None)
            foe = next((it for it in self.enemies() if it.body.z < centre[2] + 3), foe)
            seen = self._seen(entities.of(BossAttack))
            if foe:
                avatar.face((foe.body.x, foe.body.y, avatar.actor.motion.eye[2]))
            controls = self._evade(seen, centre, foe)
            if controls is None:
                controls = self._press(foe) if foe else {}
                dx, dy, _ = direction(avatar.heading)
                ahead = here[0] + dx, here[1] + dy, here[2]
                leaves = math.dist(ahead, centre) > max(ARENA, math.dist(here, centre))
                if leaves or any(_threatens(each, ahead) for each, _ in seen):
                    controls["forward"] = 0.0
            avatar.step(**controls)

    def _seen(self, attacks: Sequence[BossAttack]) -> list[tuple[BossAttack, float]]:
        """Those that it has noticed, each with the age that it takes it to have."""
        glimpses = ((each, self._glimpse(each.id, _warning(each))[1]) for each in attacks)
        return [(each, each.age + it.error) for each, it in glimpses if each.age > it.delay]

    def _evade(
        self, seen: Sequence[tuple[BossAttack, float]], centre: Vector, foe: Target | None
    ) -> Controls | None:
        """The controls that the warnings call for, if any."""
        here = self._avatar.body.position
        for each, age in seen:
            if isinstance(each, Wave) and 0 < math.dist(each.at, here) / each.speed - age < 0.3:
                return {"jump": True}
        if not (perils := [(each, age) for each, age in seen if _threatens(each, here)]):
            return None
        left = min(_warning(each) - age for each, age in perils)
        if all(isinstance(it, Zone) and it.blockable and not it.lasts for it, _ in perils):
            return {"guard": left < 0.14}
        dodge = {"dodge": -0.1 < left < 0.15, "auto_jump": True}
        return self._way_out([each for each, _ in seen], centre, foe) | dodge

    def _way_out(
        self, attacks: Sequence[BossAttack], centre: Vector, foe: Target | None
    ) -> Controls:
        x, y, z = self._avatar.body.position
        for away in (1, 2, 3, 4.5, 7, 10):
            for heading in range(0, 360, 30):
                dx, dy, _ = direction(heading)
                spot = x + away * dx, y + away * dy, z
                crowded = foe and math.dist(spot, foe.body.position) < 2.2
                if math.dist(spot, centre) > ARENA or crowded:
                    continue
                if not any(_threatens(each, spot) for each in attacks):
                    return self._avatar.push(dx, dy)
        return {}
