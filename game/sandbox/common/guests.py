"""Who plays in a world, and what each may do."""

import unicodedata
from typing import Annotated, Literal

import msgspec

MOST_PLAYERS = 8
LONGEST_PLAYER_NAME = 12
LOOKS = 8
# Each may do all that those before it may.
Role = Literal["visitor", "player", "builder", "host"]
GuestRole = Literal["visitor", "player", "builder"]
RANKS: dict[Role, int] = {"visitor": 0, "player": 1, "builder": 2, "host": 3}
ROLE_NAMES: dict[str, str] = {
    "visitor": "访客",
    "player": "玩家",
    "builder": "建造者",
    "host": "房主",
}

PlayerName = Annotated[str, msgspec.Meta(min_length=1, max_length=LONGEST_PLAYER_NAME)]
LookNumber = Annotated[int, msgspec.Meta(ge=0, lt=LOOKS)]


class Persona(msgspec.Struct, frozen=True):
    name: PlayerName = "房主"
    look: LookNumber = 0


def one_line(text: str) -> str:
    """Without what could hide, reorder or break the text around it."""
    shown = (
        char for char in unicodedata.normalize("NFC", text) if char.isprintable() or char.isspace()
    )
    return " ".join("".join(shown).split())


def same_name(one: str, other: str) -> bool:
    first, second = (
        "".join(unicodedata.normalize("NFKC", n).casefold().split()) for n in (one, other)
    )
    return first == second


def parse_role(text: str) -> GuestRole:
    role: GuestRole = msgspec.convert(text, GuestRole)
    return role
