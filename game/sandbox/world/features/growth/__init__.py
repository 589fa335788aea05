"""What an actor grows into: effects, cooking, alchemy, talismans, fishing and gunpowder."""

from game.sandbox.world.features.growth import effects

FEATURE = effects.FEATURE
