"""Naming a pet, giving it orders, and letting it go."""

import math
from typing import Protocol

from game.sandbox.common.pets import Order, Pet
from game.sandbox.protocol.commands import Command, FreePet, NamePet, OrderPet
from game.sandbox.protocol.messages import message
from game.sandbox.protocol.views import PetView
from game.sandbox.world.actor import Actor, Window
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.markers import printable
from game.sandbox.world.realm import Realm

EARSHOT = 16  # blocks


class Obedient(Protocol):
    me: Creature
    pet: Pet | None

    def obey(self, order: Order) -> None: ...

    def suggest_name(self, after: str = "") -> str: ...

    def go_free(self) -> None: ...


class PetWindow(Window):
    def __init__(self, mind: Obedient, pet: Pet, actor: Actor) -> None:
        self.mind, self.pet, self._actor = mind, pet, actor

    def usable(self) -> bool:
        me = self.mind.me
        near = math.dist(me.body.position, self._actor.body.position) < EARSHOT
        return near and self.mind.pet is self.pet and me in me.realm.entities

    def view(self) -> PetView:
        me, pet = self.mind.me, self.pet
        breed = message(f"breed_{me.memory['coat']}")
        return PetView(pet.kind, pet.name, breed, pet.order, round(me.health / me.max_health, 2))


def instruct(realm: Realm, actor: Actor, command: Command) -> None:
    if not isinstance(window := actor.window, PetWindow):
        return
    match command:
        case OrderPet(order):
            window.mind.obey(order)
        case NamePet(None):
            window.pet.name = window.mind.suggest_name(window.pet.name)
        case NamePet(str(name)):
            window.pet.name = printable(name) or window.pet.name
        case FreePet():
            window.mind.go_free()
