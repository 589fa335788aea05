"""The errands that an actor has taken on."""

from typing import Annotated

import msgspec

from game.sandbox.common.bounds import Text, Whole
from game.sandbox.content.items import Count

MOST_ERRANDS = 6


class Spot(msgspec.Struct, frozen=True, array_like=True):
    x: Whole
    y: Whole
    name: Text


class Errand(msgspec.Struct):
    key: Text  # tells it from all others
    kind: Text  # an entry of `config/sandbox/errands/`
    giver: Text
    origin: Spot  # the giver's village
    goal: Spot
    count: Count
    coins: Count
    done: Annotated[int, msgspec.Meta(ge=0, le=9999)] = 0


Errands = Annotated[list[Errand], msgspec.Meta(max_length=MOST_ERRANDS)]
