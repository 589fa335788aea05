"""The home realm, with its villages, ruins and tombs: their residents, trades and loot."""

from collections.abc import Iterator

from game.sandbox.sim.content import FOLDER, Content
from game.sandbox.sim.features.villages.locating import LOCATE
from game.sandbox.sim.features.villages.loot import Coffer, loot_sources
from game.sandbox.sim.features.villages.places import Places
from game.sandbox.sim.features.villages.residents import Folk
from game.sandbox.sim.features.villages.trades import trade_sources
from game.sandbox.sim.hooks import Feature, Source
from game.sandbox.sim.player import HOME_REALM
from game.sandbox.world.structures.countryside import Countryside


def _home(content: Content, seed: int, height: int) -> Countryside:
    nature = content.nature
    tables = nature.biomes, nature.species, nature.veins
    return Countryside(seed, height, content.blocks, *tables, FOLDER / "structures")


def _sources(content: Content) -> Iterator[Source]:
    yield from loot_sources(content)
    yield from trade_sources(content)


FEATURE = Feature(
    [Folk, Places],
    {"coffer": Coffer()},
    commands={"locate": LOCATE},
    sources=_sources,
    realms={HOME_REALM: _home},
)
