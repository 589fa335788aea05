"""The fight with the dragon that has swallowed the moon, from the incense to the ending."""

import math
from typing import Annotated

import msgspec

from game.sandbox.content.goals import FreedMoon, Summoned
from game.sandbox.content.realms import STAR_SEA
from game.sandbox.protocol.events import Burst, EndingReached, GuardianChanged, Sound, notice
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import Vector, middle
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.realms.attacks import BossAttack
from game.sandbox.world.features.realms.boss_ai import (
    CENTRE,
    JOINS,
    LAIR,
    LEAVES,
    PHASES,
    REST,
    BossAI,
    Moves,
    fighters,
)
from game.sandbox.world.features.realms.dragon import Dragon
from game.sandbox.world.realm import Behaviour, Realm, System

PHASE_HEALTH = 240
FULL_HEALTH = PHASE_HEALTH * len(PHASES)
ALOFT_SHARE = 0.3  # of a blow, unless it is resting
SEEN = 150  # blocks from the censer
INCENSE = "moon_incense"


class SavedGuardian(msgspec.Struct):
    health: Annotated[float, msgspec.Meta(ge=0, le=FULL_HEALTH)] = 0.0
    beaten: bool = False


class Guardian(System):
    """It has health while the incense burns. If all who fight leave or die, a phase is lost."""

    key, record = "guardian", SavedGuardian

    def __init__(self, realm: Realm, saved: SavedGuardian | None) -> None:
        super().__init__(realm, saved)
        saved = saved or SavedGuardian()
        self.health, self.beaten = saved.health, saved.beaten
        self.dragon: Dragon | None = None
        self.fighting = False
        self.move = ""
        self._blows = 0
        self._fought: set[str] = set()  # actors' names; the fallen share the gifts
        self._moves: Moves = iter(())

    @property
    def phase(self) -> int:
        return len(PHASES) - max(1, math.ceil(self.health / PHASE_HEALTH))

    def tick(self) -> None:
        realm = self.realm
        if realm.id != STAR_SEA:
            return
        for attack in realm.entities.of(BossAttack):
            attack.tick(realm)
        away = math.dist(CENTRE, realm.nearest_actor(CENTRE).body.position)
        if self.fighting and not fighters(realm, LEAVES):
            self.health = float(FULL_HEALTH - self.phase * PHASE_HEALTH)
            self._begin(self._at_peace())
            realm.emit(notice("dragon_withdrew"))
        elif not self.fighting and self.health and fighters(realm, JOINS):
            self._begin(self._fight(), fighting=True)
        elif not self.dragon and self.beaten and away < SEEN:
            self._begin(self._at_peace())
        elif self.dragon and away > SEEN + JOINS:
            for coil in self.dragon.coils:
                realm.entities.remove(coil)
            self.dragon, self._moves = None, iter(())
        if self.fighting:
            self._fought.update(actor.name for actor in fighters(realm, LEAVES))
        else:
            self._fought.clear()
        self.move = next(self._moves, "")

    def _begin(self, moves: Moves, *, fighting: bool = False) -> None:
        entities = self.realm.entities
        for attack in entities.of(BossAttack):
            entities.remove(attack)
        self.dragon = self.dragon or Dragon(LAIR, self._struck)
        self.fighting, self._moves = fighting, moves
        for coil in self.dragon.coils:
            entities.add(coil).fighting = fighting

    def _ai(self) -> BossAI:
        assert self.dragon
        return BossAI(self.realm, self.dragon)

    def _fight(self) -> Moves:
        yield from self._ai().roar(3 if self.phase else 5)
        while True:
            yield from PHASES[self.phase](self._ai())

    def _at_peace(self) -> Moves:
        for move in self._ai().roam():
            if any(actor.character.ending == "earned" for actor in self.realm.actors):
                yield from self._ai().soar(6)
                for actor in (a for a in self.realm.actors if a.character.ending == "earned"):
                    actor.character.ending = "seen"
                    actor.emit(EndingReached())
            yield move

    def _struck(self, damage: float, at: Vector) -> None:
        if not self.fighting:
            return
        resting, floor = self.move == REST, FULL_HEALTH - (self.phase + 1) * PHASE_HEALTH
        self.health = max(float(floor), self.health - damage * (1 if resting else ALOFT_SHARE))
        self._blows += 1
        self.realm.emit(
            Sound("dragon", "hurt" if resting else "glance"),
            Burst(at, "grain #ffd870", 14 if resting else 4, 3, True),
        )
        if self.health <= floor:
            self.move = "roar"
            self._begin(
                self._fight() if self.health else self._at_peace(), fighting=self.health > 0
            )
        if not self.health:
            self._free()

    def _free(self) -> None:
        """The gifts come with the victory, so that one save holds both."""
        realm, self.beaten = self.realm, True
        for actor in (each for each in realm.everyone if each.name in self._fought):
            actor.character.ending = actor.character.ending or "earned"
            actor.report(FreedMoon())
            actor.emit(Sound("moonrise"), notice("moon_freed"))
            actor.give(*realm.roll(realm.content.loot["guardian"].holds))

    def snapshot(self) -> SavedGuardian:
        return SavedGuardian(self.health, self.beaten)

    def show(self, actor: Actor) -> GuardianChanged:
        bars = (self.health / PHASE_HEALTH - number for number in range(len(PHASES)))
        shares = tuple(max(0.0, min(1.0, bar)) for bar in bars)
        return GuardianChanged(
            self.fighting, self.beaten, shares, self.phase, self.move, self._blows
        )

    def describe(self, actor: Actor) -> dict[str, object]:
        if not self.dragon:
            return {}
        return {
            "guardian": {
                "health": round(self.health, 2),
                "phase": self.phase + 1,
                "move": self.move,
                "coils": [coil.body.position for coil in self.dragon.coils],
                "perils": [each.describe() for each in self.realm.entities.of(BossAttack)],
            }
        }


class Incense(Behaviour):
    """The censer in which it is burnt."""

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        guardian, held = realm.system(Guardian), actor.character.held.stack
        if guardian.health or realm.id != STAR_SEA:
            return False
        if held and held.item == INCENSE:
            actor.use_up()
            guardian.health = FULL_HEALTH
            actor.report(Summoned())
            actor.emit(Sound("gate", "open"), Burst(middle(cell), "grain #ffd8a0", 40, 3, True))
        elif guardian.beaten:
            actor.emit(notice("censer_rematch"))
        else:
            actor.emit(notice("censer_riddle"))
        return True
