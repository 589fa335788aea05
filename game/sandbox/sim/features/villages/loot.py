"""Coffers: chests that structures hold, whose contents depend on the seed and the place alone."""

from collections.abc import Iterator
from functools import cache

import msgspec

from game.engine.content import load_config
from game.sandbox.sim.content import FOLDER, Content
from game.sandbox.sim.features.containers import CHEST_SLOTS, Chest, Containers
from game.sandbox.sim.hooks import Source
from game.sandbox.sim.inventory import Stack
from game.sandbox.sim.simulation import Simulation
from game.sandbox.sim.sources import digging
from game.sandbox.world.arrays import Cell
from game.sandbox.world.blocks import State, Yield
from game.sandbox.world.structures.dice import Dice


class Hoard(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    where: str  # for the recipe book
    holds: list[Yield]


@cache
def hoards() -> dict[str, Hoard]:
    """By the id of the coffer."""
    return load_config(FOLDER / "structures" / "loot.toml", dict[str, Hoard])


class Coffer(Chest):
    """It is filled as it turns into a plain chest or is broken, so nothing is saved before that."""

    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        chest = sim.blocks.get("chest", facing=state.props["facing"])
        sim.set_block(cell, chest)
        self._fill(sim, cell, state)
        return super().use(sim, cell, chest)

    def removed(self, sim: Simulation, cell: Cell, state: State) -> None:
        if sim.land.get(*cell).id != "chest":
            self._fill(sim, cell, state)

    def _fill(self, sim: Simulation, cell: Cell, state: State) -> None:
        dice, contents = (
            Dice(sim.terrain.seed, *cell),
            sim.system(Containers).at(cell, CHEST_SLOTS).contents,
        )
        for each in hoards()[state.id].holds:
            if dice.share() < each.chance:
                place = dice.pick([number for number, stack in enumerate(contents) if not stack])
                contents[place] = Stack(each.item, dice.between(*each.count))
        sim.player.deeds.add(f"opened:{state.id}")


def loot_sources(content: Content) -> Iterator[Source]:
    for hoard in hoards().values():
        yield from (Source(each.item, hoard.where) for each in hoard.holds)
    yield from digging(content, ["old_urn"], verb="打碎")
