"""What an actor grows into: timed effects, talismans, alchemy and fishing."""

from game.sandbox.world.features.growth import alchemy, effects, fishing, talismans

FEATURE = effects.FEATURE | talismans.FEATURE | alchemy.FEATURE | fishing.FEATURE
