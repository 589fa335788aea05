"""What both sides know about a player's character."""

from collections.abc import Iterable
from typing import Literal

import msgspec

from game.sandbox.common.bounds import Text
from game.sandbox.common.inventory import Stack
from game.sandbox.content.items import Item, Items

Mode = Literal["survival", "creative"]
Difficulty = Literal["peaceful", "easy", "normal", "hard"]

HOTBAR, BAG = 9, 36
WORN = ("head", "body", "legs", "feet", "hand")  # the last is the off-hand
ARROW = "arrow"
FULL = 20.0  # of health and of hunger
FULL_BREATH = 12.0  # seconds
RADIUS, HEIGHT = 0.3, 1.8
TOO_HUNGRY_TO_SPRINT = 4
BARE_HAND = Item("手")


class Cause(msgspec.Struct, frozen=True):
    """Of a hurt: the message `death_<id>`, about a block or a kind of creature."""

    id: Text
    subject: Text = ""


def armour_points(worn: Iterable[Stack | None], items: Items) -> int:
    return sum(items[stack.item].armour for stack in worn if stack)


def stance(
    item: Item, dead: bool, guards: bool, used: float, dodges: bool, sneaks: bool, flies: bool
) -> str:
    """What a figure is seen to be doing: the first of these that holds."""
    use = "draw" if item.use in ("shoot", "crank") else "use"
    doing = {"dead": dead, "dodge": dodges, "guard": guards, use: used, "sneak": sneaks}
    return next((name for name, does in doing.items() if does), "fly" * flies)


def can_sprint(mode: Mode, hunger: float) -> bool:
    return hunger > TOO_HUNGRY_TO_SPRINT or mode == "creative"
