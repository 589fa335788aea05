"""Where items come from other than recipes: finds, trades and prizes."""

from typing import Annotated

import msgspec

from game.sandbox.content.items import Count
from game.sandbox.voxels.blocks import Yield

COIN = "coin"


class Loot(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A coffer's is declared under the id of its block."""

    how: str  # for the recipe book
    needs: list[str] = []  # items or groups that it takes to get at it
    holds: Annotated[list[Yield], msgspec.Meta(max_length=27)] = []  # each is rolled once
    odds: dict[str, Count] = {}  # or one item is drawn, by these weights; "" is nothing
    sifted: str = ""  # the block or group that a sieve finds it in
    leaves: str = "air"  # what that becomes
    blocks: list[str] = []  # or it is what these yield, and `how` is the verb for digging them
    common: bool = False  # to be had early, without luck


class Offer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    item: str  # what a resident buys may be a group
    price: Count
    count: Count = 1
    daily: Count = 6  # exchanges a day
    regulars: bool = False  # only for them


class Trade(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    names: list[str]
    sayings: list[str]
    sells: list[Offer]
    buys: list[Offer]


class Prize(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Declared under the id of its item."""

    achievements: int
    game: str = ""  # by default, all four together
    count: int = 1


PLAYED_ON = {"handheld": "handheld", "pod": "pod", "rogue": "arcade", "words": "puzzle_board"}
