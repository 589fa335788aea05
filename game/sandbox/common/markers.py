"""Places that an actor has marked on their map, or been told of."""

from typing import Annotated

import msgspec

from game.sandbox.common.bounds import Coordinate, Text, Whole

MOST_MARKERS, LONGEST_NAME = 200, 16
COLORS = ("#e0483c", "#f0a838", "#58b858", "#48b8d0", "#5878e0", "#b068d8", "#f0ece0")
# What can be followed besides a marker's id.
NOTHING, HOME, DEATH = 0, -1, -2

Color = Annotated[int, msgspec.Meta(ge=0, lt=len(COLORS))]
Name = Annotated[str, msgspec.Meta(max_length=LONGEST_NAME)]


class Marker(msgspec.Struct, frozen=True, omit_defaults=True):
    id: Whole
    realm: Text
    x: Coordinate
    y: Coordinate
    color: Color = 0
    name: Name = ""  # the player's own words
    title: Text = ""  # without a name: the id of a message, which takes `subject`
    subject: Text = ""


Markers = Annotated[list[Marker], msgspec.Meta(max_length=MOST_MARKERS)]
