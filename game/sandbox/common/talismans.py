"""Which talismans a piece of gear can take, and what they cost."""

from game.sandbox.common.inventory import Stack
from game.sandbox.content.effects import Talisman
from game.sandbox.content.items import Item

MOST_TALISMANS = 3  # on one piece
BASICS = ("paper", "cinnabar")  # as many of each as the grade


def gear_kind(item: Item) -> str:
    if item.worn:
        return "shield" if item.worn == "hand" else item.worn
    if item.tool:
        return "weapon" if item.tool == "sword" else "tool"
    return {"angle": "rod", "shoot": "bow", "crank": "bow"}.get(item.use, "")


def fits(talisman: Talisman, item: Item) -> bool:
    return item.durability > 0 and (not talisman.fits or gear_kind(item) in talisman.fits)


def grade_of(stack: Stack, talisman: str) -> int:
    return dict(stack.talismans).get(talisman, 0)


def has_room(stack: Stack, talisman: str) -> bool:
    return grade_of(stack, talisman) > 0 or len(stack.talismans) < MOST_TALISMANS


def price(talisman: Talisman, grade: int) -> dict[str, int]:
    """Of going up to that grade from the one below."""
    return dict.fromkeys(BASICS, grade) | talisman.needs[grade - 1]
