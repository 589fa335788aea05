"""The small games inside the world: devices to hold, furniture to use, and their prizes."""

from game.sandbox.common.inventory import Stack
from game.sandbox.content.goals import Played
from game.sandbox.content.loot import PLAYED_ON
from game.sandbox.protocol.commands import ClaimPrizes
from game.sandbox.protocol.events import PastimeOpened, Sound, notice
from game.sandbox.protocol.messages import message
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.building import Door
from game.sandbox.world.realm import Behaviour, Feature, Realm, Use


def _award(realm: Realm, actor: Actor, claim: ClaimPrizes) -> None:
    """Hand over what is due for the game just played."""
    earned, had = claim.earned, actor.character.prizes
    total = sum(earned.get(game, 0) for game in PLAYED_ON)
    won = [
        Stack(item, prize.count)
        for item, prize in realm.content.prizes.items()
        if prize.game in (claim.game, "")
        and (earned.get(prize.game, 0) if prize.game else total) >= prize.achievements
        and item not in had
    ]
    if won:
        had.update(stack.item for stack in won)
        names = (message("item", stack.item) for stack in won)
        actor.emit(notice("prizes", *names), Sound("chime"))
        actor.give(*won)


def _open(realm: Realm, actor: Actor, game_id: str) -> bool:
    actor.report(Played(game_id))
    actor.emit(PastimeOpened(game_id))
    return True


class Device(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        return _open(realm, actor, actor.item.use)


class Furniture(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        return _open(realm, actor, state.block.becomes)


class Cabinet(Furniture, Door):
    """Two cells high, as a door is."""


FEATURE = Feature(
    behaviours={"pastime": Furniture(), "arcade": Cabinet()},
    uses={"handheld": Device(), "pod": Device()},
    handlers={ClaimPrizes: _award},
)
