"""Gives each actor's pets a body while they are near, and brings those that follow along."""

import math
from typing import Any

import msgspec

from game.sandbox.common.pets import Pet
from game.sandbox.content.goals import Slept, Trigger
from game.sandbox.protocol.events import Burst, notice
from game.sandbox.voxels.body import Vector, direction
from game.sandbox.voxels.rays import in_sight
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.creatures.creature import PUFF, Creature, SavedCreature
from game.sandbox.world.features.creatures.wildlife import AWAKE, Wildlife
from game.sandbox.world.features.pets.companion import STRAYED, Companion, is_following
from game.sandbox.world.features.pets.waiting import WAITING, mark_if_left, unmark
from game.sandbox.world.features.travel.leads import Leads
from game.sandbox.world.footing import footing_in_room
from game.sandbox.world.realm import Realm, System

CHECK_TICKS = 10
LEFT_BEHIND = 20  # blocks
ABREAST = 0.56  # blocks between two that share a seat
PATIENCE = 8  # checks for which it may come no nearer


class _Present(msgspec.Struct):
    pet: Pet
    owner: Actor
    mind: Companion
    nearest: float = math.inf
    stuck: int = 0


class Pets(System):
    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._present: dict[int, _Present] = {}  # by the identity of the record
        self._ticks = 0

    def tick(self) -> None:
        self._ticks += 1
        for key, each in tuple(self._present.items()):
            me = each.mind.me
            if each.owner not in self.realm.actors and me.owned:
                self.realm.entities.remove(me)
            if me not in self.realm.entities or each.mind.pet is not each.pet:
                del self._present[key]
            else:
                self._note(each.pet, me)

    def _note(self, pet: Pet, me: Creature) -> None:
        pet.realm, pet.position, pet.health = self.realm.id, me.body.position, me.health
        pet.youth, pet.seen = me.youth, self.realm.sky.days
        if me.body.z < 0 or self.realm.land.get(*me.body.cell).block.harm:
            pet.order = "follow"  # it runs to its owner from the void or a fire

    def tick_actor(self, actor: Actor) -> None:
        pets = actor.character.pets
        for pet in pets if self._ticks % CHECK_TICKS == 0 else ():
            if pet.kind in self.realm.content.creatures and not actor.character.death:
                self._check(actor, pet)
        if pets and actor.motion.ride:
            self._carry(actor)

    def _seated(self, actor: Actor) -> list[Pet]:
        """Two can share the spare seat of their owner's boat or cloud."""
        leads = self.realm.system(Leads)
        spare = leads.has_spare_seat(actor) and actor.id not in leads.ferrying
        return [*filter(is_following, actor.character.pets)][:2] if spare else []

    def _below_deck(self, actor: Actor, pet: Pet) -> bool:
        """One that finds no seat in a boat has no body until they land."""
        ride = actor.motion.ride
        afloat = bool(ride and ride.kind.travel in ("pole", "sail"))
        return afloat and is_following(pet) and not any(pet is it for it in self._seated(actor))

    def _carry(self, actor: Actor) -> None:
        seated = self._seated(actor)
        for place, pet in enumerate(seated):
            if present := self._present.get(id(pet)):
                mind, right = present.mind, ABREAST * (place - (len(seated) - 1) / 2)
                ferried = self.realm.system(Leads).ferry(mind.me, actor, right)
                if ferried and mind.pose != "_sitting":
                    mind.do(mind.rest(2))
        for pet in actor.character.pets:
            if id(pet) in self._present and self._below_deck(actor, pet):
                me = self._present.pop(id(pet)).mind.me
                self.realm.entities.remove(me)
                self.realm.emit(Burst(me.middle, PUFF, 6, 1, True))
                actor.emit(notice("pet_below_deck", pet.name))

    def on_trigger(self, actor: Actor, trigger: Trigger) -> None:
        for each in self._present.values() if isinstance(trigger, Slept) else ():
            if each.owner is actor:
                each.mind.on_morning()

    def _check(self, actor: Actor, pet: Pet) -> None:
        present = self._present.get(id(pet)) or self._adopt(actor, pet)
        if pet.order == "sit":
            mark_if_left(actor, pet)
        elif WAITING in pet.memory:
            unmark(actor, pet)
        if not is_following(pet):
            here = pet.realm == self.realm.id and self.realm.land.ready(*pet.position[:2])
            if (
                not present
                and here
                and math.dist(pet.position[:2], actor.body.position[:2]) < AWAKE
            ):
                self._embody(actor, pet, pet.position)
        elif self._below_deck(actor, pet):
            return
        elif not present:
            if spot := self._resumed(actor, pet) or self._spot_by(actor, pet):
                self._embody(actor, pet, spot)
        elif self._lags(present) and (spot := self._spot_by(actor, pet)):
            present.mind.me.body.put(spot)
            present.mind.do(present.mind.rejoice(0.6), busy=False)
            present.nearest, present.stuck = math.inf, 0
            self.realm.emit(Burst(present.mind.me.middle, PUFF, 6, 1, True))

    def _adopt(self, actor: Actor, pet: Pet) -> _Present | None:
        """One that has just been won over has a body already."""
        for each in self.realm.entities.near(pet.position, LEFT_BEHIND, Creature):
            if isinstance(each.mind, Companion) and each.mind.pet is pet:
                return self._present.setdefault(id(pet), _Present(pet, actor, each.mind))
        return None

    def _embody(self, actor: Actor, pet: Pet, spot: Vector) -> None:
        record = SavedCreature(pet.kind, spot, max(1, pet.health), actor.motion.heading, pet.youth)
        record.memory, record.seen = pet.memory, pet.seen
        creature = self.realm.system(Wildlife).wake(record)
        if isinstance(creature.mind, Companion):
            creature.mind.belong(actor, pet)
            self._present[id(pet)] = _Present(pet, actor, creature.mind)
            self._note(pet, creature)
        else:  # a file that names some other kind
            self.realm.entities.remove(creature)

    def _lags(self, present: _Present) -> bool:
        """It is far behind, in harm's way, or has for a while found no way to come nearer."""
        away, body = present.mind.distance, present.mind.me.body
        if away < STRAYED + 1 or not present.mind.heeling:
            present.nearest, present.stuck = math.inf, 0
        elif away < present.nearest - 0.5:
            present.nearest, present.stuck = away, 0
        else:
            present.stuck += 1
        endangered = body.trapped or self.realm.land.get(*body.cell).block.harm > 0
        return away > LEFT_BEHIND or present.stuck > PATIENCE or endangered

    def _resumed(self, actor: Actor, pet: Pet) -> Vector | None:
        """Where it was, if that is by its owner still."""
        near = math.dist(pet.position, actor.body.position) < STRAYED and pet.position[2] > 0
        return pet.position if near and pet.realm == self.realm.id else None

    def _spot_by(self, actor: Actor, pet: Pet) -> Vector | None:
        """Behind its owner if it can be. There is none while they fly or fall."""
        land, ride, (x, y, z) = self.realm.land, actor.motion.ride, actor.body.position
        if ride and not ride.kind.creature and len(ride.kind.seats) > 1:
            return ride.seat(1) if any(pet is it for it in self._seated(actor)) else None
        body = ride.body if ride else actor.body
        if (
            land.get(*body.cell).fluid == "water"
            and not land.get(*map(math.floor, actor.motion.eye)).fluid
        ):
            return body.position
        if not body.grounded:
            return None
        dx, dy, _ = direction(actor.motion.heading + self.realm.rng.uniform(130, 230))
        behind = x + 2.5 * dx, y + 2.5 * dy, body.z + 0.6
        x, y, z = behind if in_sight(land, (x, y, behind[2]), behind) else (x, y, behind[2])
        return footing_in_room(land, (math.floor(x), math.floor(y), math.floor(z)))

    def describe(self, actor: Actor) -> dict[str, object]:
        return {
            "pets": [
                {
                    "kind": pet.kind,
                    "name": pet.name,
                    "order": pet.order,
                    "realm": pet.realm,
                    "position": [round(part, 2) for part in pet.position],
                }
                for pet in actor.character.pets
            ]
        }
