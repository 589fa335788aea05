"""The dog and the cat. See docs/games/sandbox-home.md."""

from typing import ClassVar

from game.sandbox.protocol.commands import FreePet, NamePet, OrderPet
from game.sandbox.world.features.creatures.wildlife import Fauna
from game.sandbox.world.features.pets.cat import Cat
from game.sandbox.world.features.pets.dog import Dog
from game.sandbox.world.features.pets.keeping import Pets
from game.sandbox.world.features.pets.window import instruct
from game.sandbox.world.realm import Feature


class Companions(Fauna):
    minds: ClassVar = {"dog": Dog, "cat": Cat}


FEATURE = Feature(
    [Companions, Pets], handlers=dict.fromkeys((OrderPet, NamePet, FreePet), instruct)
)
