"""Villages and all other structures: their residents, loot, inscriptions, traps and puzzles."""

from game.sandbox.protocol.commands import DropErrand, Exchange, SettleErrand
from game.sandbox.world.features.villages import inscriptions, puzzles, traps
from game.sandbox.world.features.villages.errand_book import ErrandBook
from game.sandbox.world.features.villages.errands import drop
from game.sandbox.world.features.villages.locating import locate
from game.sandbox.world.features.villages.loot import Coffer
from game.sandbox.world.features.villages.map_items import ReadMap
from game.sandbox.world.features.villages.places import Places
from game.sandbox.world.features.villages.prefetch import Prefetch
from game.sandbox.world.features.villages.residents import Folk
from game.sandbox.world.features.villages.trades import exchange, settle
from game.sandbox.world.realm import Feature

FEATURE = Feature(
    [Folk, ErrandBook, Places, Prefetch, traps.Traps, puzzles.Bells],
    {
        "coffer": Coffer(),
        "stele": inscriptions.Stele(),
        "waymark": inscriptions.Waymark(),
        "trap_tile": traps.TrapTile(),
        "crumbling_tile": traps.CrumblingTile(),
        "riddle": puzzles.Riddle(),
        "dial": puzzles.Dial(),
        "dipper_lamp": puzzles.DipperLamp(),
        "tomb_bell": puzzles.TombBell(),
        "sealed_coffer": puzzles.SealedCoffer(),
    },
    {"read_map": ReadMap()},
    handlers={Exchange: exchange, SettleErrand: settle, DropErrand: drop},
    console={"locate": locate},
)
