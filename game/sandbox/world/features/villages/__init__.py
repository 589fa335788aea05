"""Villages, ruins and tombs: their residents, trades and loot."""

from game.sandbox.protocol.commands import Exchange
from game.sandbox.world.features.villages.locating import locate
from game.sandbox.world.features.villages.loot import Coffer
from game.sandbox.world.features.villages.places import Places
from game.sandbox.world.features.villages.residents import Folk
from game.sandbox.world.features.villages.trades import exchange
from game.sandbox.world.realm import Feature

FEATURE = Feature(
    [Folk, Places], {"coffer": Coffer()}, handlers={Exchange: exchange}, console={"locate": locate}
)
