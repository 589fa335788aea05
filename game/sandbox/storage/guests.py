"""Whom a world has let in. Their bags and places are saved as any actor's are."""

from typing import Annotated

import msgspec

from game.sandbox.common.guests import GuestRole, Persona

GUESTS = "guests"
MOST_GUESTS = 256


class Guest(msgspec.Struct):
    persona: Persona
    role: GuestRole = "player"
    removed: bool = False  # until the host lets them back


# By the name of their actor, which is made from their public key.
GuestId = Annotated[str, msgspec.Meta(max_length=38, pattern="^guest-[0-9a-f]{32}$")]
Guests = Annotated[dict[GuestId, Guest], msgspec.Meta(max_length=MOST_GUESTS)]
