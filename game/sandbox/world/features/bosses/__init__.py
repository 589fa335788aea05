"""The bosses that altars wake: in the molten deep, and in the sea."""

from game.sandbox.world.features.bosses.altars import Altar, Altars
from game.sandbox.world.realm import Feature

FEATURE = Feature([Altars], behaviours={"altar": Altar()})
