"""The home realm."""

from game.sandbox.sim.content import Content
from game.sandbox.sim.hooks import Feature
from game.sandbox.sim.player import HOME_REALM
from game.sandbox.world.overworld import Overworld


def _home(content: Content, seed: int, height: int) -> Overworld:
    nature = content.nature
    return Overworld(seed, height, content.blocks, nature.biomes, nature.species, nature.veins)


FEATURE = Feature(realms={HOME_REALM: _home})
