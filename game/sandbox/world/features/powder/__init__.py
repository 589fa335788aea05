"""Gunpowder and fire. Other features call `blast` and `Fires.kindle`."""

from game.sandbox.world.features.powder import charges
from game.sandbox.world.features.powder.builds import Builds, Diggings
from game.sandbox.world.features.powder.fire import Fires
from game.sandbox.world.realm import Feature

FEATURE = Feature(
    [Diggings, Builds, Fires, charges.Charges],
    {"keg": charges.Keg(), "fuse": charges.Fuse()},
    {"throw": charges.Throw(), "kindle": charges.Kindle()},
)
