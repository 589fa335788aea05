"""A blow on its way, and what armour takes from it."""

from collections.abc import Iterable

import msgspec

from game.sandbox.common.inventory import Stack
from game.sandbox.common.player import Cause
from game.sandbox.content.items import Items
from game.sandbox.voxels.body import Vector

ARMOUR_SHARE = 0.04  # of a blow, for each point
BOSS_ARMOUR_SHARE = 0.03
LEAST_SHARE = 0.2
OUTCLASSED = 0.5  # what gear below a boss's level counts for


class Blow(msgspec.Struct):
    """Systems may change it before it lands: `System.blow_dealt` and `System.blow_taken`."""

    damage: float
    source: Vector | None = None  # what has one knocks back, and can be dodged
    cause: Cause | None = None  # of one that an actor takes
    knock: float = 1.0  # times the usual knock-back; a blow with none only grazes
    stagger: float = 0.0  # seconds
    level: int = 0  # of the weapon, or of the boss
    ranged: bool = False
    armoured: bool = True  # whether armour helps against it


def through_armour(blow: Blow, worn: Iterable[Stack | None], items: Items) -> float:
    """The share of a blow that gets through."""
    pieces = (items[stack.item] for stack in worn if stack)
    points = sum(each.armour * (OUTCLASSED if each.level < blow.level else 1) for each in pieces)
    return max(LEAST_SHARE, 1 - (BOSS_ARMOUR_SHARE if blow.level else ARMOUR_SHARE) * points)
