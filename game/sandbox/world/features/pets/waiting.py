"""One touch makes a pet sit, so one that is left sitting goes on its owner's map."""

import math

from game.sandbox.common.markers import Marker
from game.sandbox.common.pets import Pet
from game.sandbox.protocol.events import notice
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.markers import keep_marker, remove_markers

WAITING = "pet_waiting"  # the title of its marker; and in its memory, that marker's id
LEFT_BEHIND = 32  # blocks


def mark_if_left(owner: Actor, pet: Pet) -> None:
    x, y, _ = pet.position
    far = pet.realm != owner.realm or math.dist((x, y), owner.body.position[:2]) > LEFT_BEHIND
    if far and WAITING not in pet.memory:
        marker = keep_marker(owner, Marker(0, pet.realm, x, y, 2, "", WAITING, pet.name))
        pet.memory[WAITING] = marker.id if marker else 0
        owner.emit(notice("pet_left", pet.name))


def unmark(owner: Actor, pet: Pet) -> None:
    number = pet.memory.pop(WAITING, None)
    remove_markers(owner, lambda each: each.id == number and each.title == WAITING)
