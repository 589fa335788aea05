"""Kinds of errand, as declared in `config/sandbox/errands/`."""

from typing import Annotated, Literal

import msgspec

from game.sandbox.content.items import Count

PARCEL = "parcel"
Several = Annotated[int, msgspec.Meta(ge=1, le=64)]


class ErrandKind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """It leads to the nearest `biome`, or else to the nearest `structure`."""

    task: Literal["bring", "hunt", "deliver", "clear", "visit"]
    story: Annotated[str, msgspec.Meta(max_length=80)]  # what its giver says
    coins: Count  # and more for the length of the way
    trades: list[str] = []  # of those who give it; any, if empty
    biome: str = ""
    structure: str = ""
    item: str = ""  # to bring
    creature: str = ""  # to hunt, or to clear out
    count: tuple[Several, Several] = (1, 1)
    gift: dict[str, Several] = {}
