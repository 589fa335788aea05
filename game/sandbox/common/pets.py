"""An actor's pets. They are saved with their owner, and so are never in two records or in none."""

from typing import Annotated, Literal

import msgspec

from game.sandbox.common.bounds import Number, Place, Text
from game.sandbox.common.markers import Name

MOST_PETS = 6

Order = Literal["follow", "sit", "guard"]


class Pet(msgspec.Struct, omit_defaults=True):
    kind: Text
    name: Name
    realm: Text
    position: Place
    health: Number
    order: Order = "follow"
    post: Place = (0, 0, 0)  # where it was given that order
    youth: Number = 0
    seen: Number = 0  # the day on which it was last awake
    memory: dict[Text, Number | Text] = {}  # the very table that its creature has


Pets = Annotated[list[Pet], msgspec.Meta(max_length=MOST_PETS)]
