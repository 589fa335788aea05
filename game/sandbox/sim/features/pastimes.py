"""The small games inside the world: devices to hold, furniture to use, and their prizes."""

from collections.abc import Iterator, Mapping
from functools import cache

import msgspec

from game.engine.content import load_config
from game.sandbox.sim.content import Content
from game.sandbox.sim.events import Notice, Opened, Sound
from game.sandbox.sim.features.building import Door
from game.sandbox.sim.hooks import Behaviour, Feature, Source, Use
from game.sandbox.sim.inventory import Stack
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.arrays import Cell
from game.sandbox.world.blocks import State

PLAYED_ON = {"handheld": "handheld", "pod": "pod", "rogue": "arcade", "words": "puzzle_board"}


class Prize(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    achievements: int
    game: str = ""
    count: int = 1


@cache
def prizes() -> dict[str, Prize]:
    return load_config("sandbox/prizes/pastimes.toml", dict[str, Prize])


def award(sim: Simulation, played: str, earned: Mapping[str, int]) -> None:
    """Hand over what is due for the game just played. `earned` counts achievements by game."""
    total, won = sum(earned[game] for game in PLAYED_ON), []
    for item, prize in prizes().items():
        due = prize.game in (played, "") and earned.get(prize.game, total) >= prize.achievements
        if due and f"prize:{item}" not in sim.player.deeds:
            sim.player.deeds.add(f"prize:{item}")
            won.append(Stack(item, prize.count))
    if won:
        names = "、".join(sim.items[stack.item].name for stack in won)
        sim.emit(Notice(f"成就奖励：{names}"), Sound("chime"))
        sim.give(*won)


def _sources(content: Content) -> Iterator[Source]:
    for item, prize in prizes().items():
        needs = [PLAYED_ON[prize.game]] if prize.game else list(PLAYED_ON.values())
        where = content.items[needs[0]].name if prize.game else "小游戏"
        yield Source(item, f"玩{where}，累计 {prize.achievements} 个成就", needs)


def _open(sim: Simulation, game_id: str) -> bool:
    sim.player.deeds.add(f"played_{game_id}")
    sim.emit(Opened("pastime", game_id))
    return True


class Device(Use):
    def act(self, sim: Simulation, charge: float) -> bool:
        return _open(sim, sim.hands.item.use)


class Furniture(Behaviour):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        return _open(sim, state.block.becomes)


class Cabinet(Furniture, Door):
    """Two cells high, as a door is."""


FEATURE = Feature(
    behaviours={"pastime": Furniture(), "arcade": Cabinet()},
    uses={"handheld": Device(), "pod": Device()},
    sources=_sources,
)
