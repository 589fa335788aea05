"""The Star Sea's nature: its generator, its trees, and what can be gathered there."""

from collections.abc import Iterator
from functools import cache

from game.engine.content import load_config
from game.sandbox.sim.content import Content, Nature
from game.sandbox.sim.features.growing import Sapling
from game.sandbox.sim.hooks import Source
from game.sandbox.sim.simulation import Simulation
from game.sandbox.sim.sources import digging, natural_blocks
from game.sandbox.world.blocks import State
from game.sandbox.world.flora import Species
from game.sandbox.world.starsea import StarSea

STAR_SEA = "starsea"
GATE_PARTS = ("gate_sill", "gate_stone")


@cache
def nature() -> Nature:
    return load_config("sandbox/starsea.toml", Nature)


def generator(content: Content, seed: int, height: int) -> StarSea:
    return StarSea(seed, height, content.blocks, nature().biomes, nature().species)


class StarSapling(Sapling):
    def species(self, sim: Simulation, state: State) -> Species:
        return nature().species[state.block.becomes]


def gathered(content: Content) -> Iterator[Source]:
    natural = natural_blocks(nature()) - {"air"}
    yield from digging(content, natural | {"star_icicle"}, *GATE_PARTS, verb="在星海采集")
    yield from digging(content, ["star_casket"], *GATE_PARTS, verb="打开星海小亭里的")
    for key in sorted(natural):
        block = content.blocks.declared[key]
        if block.sways and block.yields is not None:
            yield Source(key, "在星海用剪刀剪下", ["shears", *GATE_PARTS])
        if "turf" in block.groups:
            yield Source(key, "在星海用铲子整块铲起", ["group:shovels", *GATE_PARTS])
