"""What the dog and the cat share: being won over, following, sitting and keeping to a place."""

import math
from typing import ClassVar

from game.sandbox.common.clock import TICK
from game.sandbox.common.pets import MOST_PETS, Order, Pet
from game.sandbox.content.goals import Befriended
from game.sandbox.protocol.events import Burst, Sound, notice
from game.sandbox.protocol.messages import Message, message
from game.sandbox.voxels.body import Vector
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.creatures.animals import AFFECTION, Grazer
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.creatures.mind import Plan, ticks
from game.sandbox.world.features.pets.waiting import unmark
from game.sandbox.world.features.pets.window import PetWindow
from game.sandbox.world.features.travel.leads import HELD, ROPE

MEALS = 3  # to win one over
AT_HEEL, STRAYED, CALLED_OFF = 3.0, 5.5, 13.0  # blocks from its owner
YARD = 6  # blocks around its post
MENDING = 0.1  # health a second
LEAST_HEALTH = 1.0
GLAD = -0.3  # as `Creature.act`: head up, mouth open, tail wagging


def is_following(pet: Pet) -> bool:
    """Not while it is tied to a fence."""
    rope = str(pet.memory.get(ROPE, ""))
    return pet.order == "follow" and (not rope or rope.startswith(HELD))


class Companion(Grazer):
    """A stray, until it has a `pet`: the record that its owner keeps of it."""

    coats: ClassVar[tuple[str, ...]]
    pet: Pet | None = None
    owner: Actor | None = None
    pose = ""
    heeling = False  # on its way to its owner

    def __init__(self, me: Creature) -> None:
        super().__init__(me)
        if me.memory.get("coat") not in self.coats:
            parents = [one.memory for one in self.kin(3) if me.youth and not one.youth]
            me.memory["coat"] = self.rng.choice([each["coat"] for each in parents] or self.coats)
            me.memory["meals"] = (MEALS - 1) * bool(parents)

    @property
    def actor(self) -> Actor:
        return self.owner or super().actor

    @property
    def model(self) -> str:
        return f"{self.me.memory['coat']}{'_collared' * bool(self.pet)}{self.pose}"

    @property
    def title(self) -> Message:
        if self.pet:
            return message("pet", self.pet.name, message(f"pet_{self.pet.order}"))
        return message("stray", message(f"breed_{self.me.memory['coat']}"), self.me.kind.eats[0])

    @property
    def follows(self) -> bool:
        return bool(self.pet and is_following(self.pet))

    @property
    def centre(self) -> Vector:
        """Of the ground that it keeps to."""
        return self.actor.body.position if self.follows or not self.pet else self.pet.post

    # Being owned

    def belong(self, owner: Actor, pet: Pet) -> None:
        self.owner, self.pet, self.me.memory, self.me.owned = owner, pet, pet.memory, True
        self.me.kept = True

    def go_free(self) -> None:
        if self.owner and self.pet:
            unmark(self.owner, self.pet)
            pets = self.owner.character.pets
            pets[:] = [each for each in pets if each is not self.pet]
            self.owner.emit(notice("pet_freed", self.pet.name))
        self.owner, self.pet, self.me.owned, self.me.memory["meals"] = None, None, False, MEALS - 1
        self.do(self.wander())

    def suggest_name(self, after: str = "") -> str:
        names = self.me.kind.names
        start = names.index(after) + 1 if after in names else self.rng.randrange(len(names))
        taken = [each.name for each in self.actor.character.pets]
        return min((*names[start:], *names[:start]), key=taken.count)

    def obey(self, order: Order) -> None:
        if self.pet:
            self.pet.order, self.pet.post = order, self.me.body.position
            self.me.underfoot = False
            self.me.say()
            self.do(self.rejoice(0.7) if order == "follow" else self.pastime(), busy=False)

    def use(self) -> bool:
        me, actor, pet = self.me, self._actor or self.actor, self.pet
        if not pet:
            return self._befriend(actor)
        if actor is not self.owner:
            actor.emit(notice("pet_of_another", pet.name))
        elif self.tempted and me.health < me.max_health:
            me.health = me.max_health
            self._eat(actor)
        elif self.tempted:
            return super().use()
        elif actor.motion.sneaking:
            actor.open(PetWindow(self, pet, actor))
        elif actor.item.block or actor.item.food:
            return False
        else:
            self.obey("sit" if pet.order == "follow" else "follow")
            actor.emit(notice(f"pet_told_to_{pet.order}", pet.name))
        return True

    def _eat(self, actor: Actor) -> None:
        actor.use_up()
        self.realm.emit(Sound("chew", at=self.me.eye), Burst(self.me.eye, AFFECTION, 5, 1, True))
        self.do(self.graze(0.8))

    def _befriend(self, actor: Actor) -> bool:
        me, pets = self.me, actor.character.pets
        if not self.tempted:
            actor.emit(notice("stray_hungry", me.kind.eats[0]))
            return not actor.item.block
        if len(pets) >= MOST_PETS:
            actor.emit(notice("too_many_pets", MOST_PETS))
            return True
        self._eat(actor)
        me.memory["meals"], me.kept = self.recall("meals", 0) + 1, True
        if self.recall("meals", 0) >= MEALS:
            here, name = me.body.position, self.suggest_name()
            pet = Pet(me.kind_id, name, self.realm.id, here, me.health, memory=me.memory)
            pets.append(pet)
            self.belong(actor, pet)
            self.realm.emit(Burst(me.eye, AFFECTION, 20, 1.6, True))
            self.do(self.rejoice(3))
            actor.report(Befriended(me.kind_id))
            actor.emit(Sound("chime"))
            actor.open(PetWindow(self, pet, actor))
        return True

    def suffers(self, damage: float, source: Vector | None) -> float:
        """No blow hurts a pet, and nothing kills one."""
        if not self.pet:
            return damage
        return 0.0 if source else min(damage, self.me.health - LEAST_HEALTH)

    # Life

    def do(self, plan: Plan, *, busy: bool = True) -> None:
        super().do(plan, busy=busy)
        self.heeling = False
        self.pose = "_sitting" if self.pet and self.pet.order == "sit" else ""

    def tick(self) -> None:
        me = self.me
        if self.pet:
            me.health, me.fallen = min(me.max_health, me.health + MENDING * TICK), 0.0
            if self.follows and not self.heeling and self.distance > CALLED_OFF:
                self.do(self.heel())
        super().tick()

    def chore(self) -> Plan | None:
        """Something to do for its owner, if it is not sitting."""
        return None

    def on_morning(self) -> None:
        """Its owner has slept."""

    def urge(self) -> Plan | None:
        if not self.pet:
            return super().urge()
        if self.pet.order == "sit":
            return None
        if chore := self.chore():
            return chore
        return self.heel() if self.follows and self.distance > STRAYED else super().urge()

    def heel(self) -> Plan:
        self.heeling = True
        while self.follows and self.distance > AT_HEEL + 0.8:
            pace = min(3.6, 1.2 + self.distance / 4.5)
            yield from self.go_to(self.actor.body.position, pace, near=AT_HEEL, seconds=1)
            if self.distance < CALLED_OFF and self.chore():
                break
            yield
        self.heeling = False

    def pastime(self) -> Plan:
        order = self.pet.order if self.pet else ""
        if order == "sit":
            yield from self.rest(12)
            return
        yield from self.wait(self.rng.uniform(1.5, 3))
        if self.pet and self.distance < STRAYED and self.rng.random() < 0.4:
            yield from self.rejoice(1.6)
        yield from self.rest(self.rng.uniform(4, 12)) if self.rng.random() < 0.6 else self.habit()
        yield from self.wander(AT_HEEL if self.follows else YARD, self.centre if order else None)

    def rest(self, seconds: float) -> Plan:
        """It sits up for company, and otherwise lies down."""
        for _ in range(math.ceil(seconds)):
            drowsy = self.distance > 8 or (self.realm.sky.night and self.distance > AT_HEEL)
            self.pose = "" if self.me.swimming else "_lying" if drowsy else "_sitting"
            yield from self.wait(1)
        self.pose *= bool(self.pet and self.pet.order == "sit")

    def rejoice(self, seconds: float) -> Plan:
        for _ in zip(ticks(seconds), self.attend(seconds), strict=False):
            self.me.act = GLAD
            yield
        self.me.act = 0.0

    def foes(self, distance: float) -> list[Creature]:
        """Monsters on its own level, the nearest first."""
        here = self.me.body.position
        near = self.wildlife.near(here, distance)
        found = [each for each in near if each.hostile and abs(each.body.z - here[2]) < 3]
        return sorted(found, key=lambda each: math.dist(each.body.position, here))
