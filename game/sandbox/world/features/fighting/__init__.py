"""Bows and darts, parries, the off-hand, and the qualities of armour."""

from game.sandbox.protocol.commands import SwapHands
from game.sandbox.world.features.fighting.gear import Gear, swap_hands
from game.sandbox.world.features.fighting.ranged import USES
from game.sandbox.world.realm import Feature

FEATURE = Feature([Gear], uses=USES, handlers={SwapHands: swap_hands})
