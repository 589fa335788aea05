"""A building site: a blueprint that stands in the world as a ghost, to be built by hand."""

from collections import Counter
from functools import lru_cache
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from game.sandbox.common.bounds import SavedCell, Text
from game.sandbox.voxels.arrays import Array, Cell, flat_steps
from game.sandbox.voxels.blocks import AIR, Blocks, State
from game.sandbox.voxels.chunks import CHUNK, Chunk, Key
from game.sandbox.voxels.clips import KEEP, LONGEST_SIDE, PackedClip, Region, present, restated
from game.sandbox.voxels.support import base_face, bears

MOST_SITES, LONGEST_TITLE = 8, 24
LARGEST_SITE, HEAVIEST_SITE = 1 << 20, 1 << 19  # cells of its box, and bytes when packed
# Properties that say how a block lies or is set. Others, such as being lit, are not had free.
POSE = (
    *("facing", "upper", "upright", "axis", "corner", "cut", "join", "hinge", "head", "wall"),
    *("east", "west", "north", "south", "tilt", "form", "left", "right", "above", "below"),
    *("lower", "open", "handle", "setting", "pitch", "night", "minus"),
)
TWO_HIGH = ("door", "arcade")  # shapes

Title = Annotated[str, msgspec.Meta(max_length=LONGEST_TITLE)]
Turns = Annotated[int, msgspec.Meta(ge=0, le=3)]
Layers = Annotated[int, msgspec.Meta(ge=0, le=LONGEST_SIDE)]
SiteId = Annotated[int, msgspec.Meta(ge=0, le=MOST_SITES)]


class Site(msgspec.Struct, frozen=True):
    id: SiteId
    owner: Text
    title: Title
    clip: PackedClip
    low: SavedCell
    turns: Turns = 0
    layers: Layers = 0  # that show, from the bottom; 0 for all

    @property
    def region(self) -> Region:
        x, y, z = self.clip.size
        return Region.at(self.low, (y, x, z) if self.turns % 2 else (x, y, z))

    def shows(self, cell: Cell) -> bool:
        return self.region.holds(cell) and cell[2] - self.low[2] < (self.layers or LONGEST_SIDE)


Sites = Annotated[tuple[Site, ...], msgspec.Meta(max_length=MOST_SITES)]


def is_second_half(state: State) -> bool:
    """Of a door or a bed, which one item makes."""
    tall = state.block.shape in TWO_HIGH
    return bool(state.props.get("upper" if tall else "head"))


def _by_hand(blocks: Blocks, state: State) -> State:
    """What nobody can hold, such as water or a ripe crop, is left out."""
    if not state.block.item:
        return blocks.air
    props = {k: v for k, v in state.props.items() if k in POSE}
    if "placed" in state.props:  # or leaves would wither, and an altar pass for a wild one
        props["placed"] = 1
    return blocks.get(state.id, **props)


def _unheld(plan: Array, blocks: Blocks) -> Array:
    """Where a block is planned on one that cannot hold it, or on another such."""
    padded = np.pad(plan, 1, constant_values=AIR)  # where nothing is planned, the land may do
    flat, steps = padded.ravel(), flat_steps(padded)
    unheld, bases = np.zeros(flat.size, bool), np.arange(flat.size)
    for state in (blocks.states[number] for number in present(plan)):
        if (face := base_face(state)) is not None:
            cells = np.flatnonzero(flat == state.number)
            bases[cells] += steps[face]
            under = flat[bases[cells]]
            weak = [n for n in present(under) if n != AIR and not bears(blocks.states[n], state)]
            unheld[cells] = np.isin(under, weak)
    resting = np.flatnonzero(bases != np.arange(flat.size))
    for _ in range(max(plan.shape).bit_length()):  # each turn looks twice as far along a stack
        unheld[resting] |= unheld[bases[resting]]
        bases[resting] = bases[bases[resting]]
    return unheld.reshape(padded.shape)[1:-1, 1:-1, 1:-1]


def buildable(numbers: Array, blocks: Blocks) -> Array:
    """Other games hang ladders on glass and put flowers on flowers. Those are left out too."""
    plan = restated(np.where(numbers == KEEP, AIR, numbers), blocks, lambda s: _by_hand(blocks, s))
    plan[_unheld(plan, blocks)] = AIR
    return plan


@lru_cache(MOST_SITES)
def _wanted(blocks: Blocks, packed: PackedClip, turns: int) -> Array:
    return buildable(packed.unpack().turned(blocks, turns).numbers(blocks), blocks)


def wanted(site: Site, blocks: Blocks) -> Array:
    """State numbers, as [z, y, x] over its region."""
    return _wanted(blocks, site.clip, site.turns)


def materials(numbers: Array, blocks: Blocks) -> Counter[str]:
    """The items that those `buildable` blocks take."""
    counts, items = np.bincount(numbers[numbers != AIR]), Counter[str]()
    for number in np.flatnonzero(counts).tolist():
        if not is_second_half(state := blocks.states[number]):
            items[state.id] += int(counts[number])
    return items


class Survey(NamedTuple):
    """The part of a site in one chunk."""

    region: Region
    missing: Array  # what is still wanted in each cell, or air
    blocked: Array  # where something else is in the way


def survey(site: Site, blocks: Blocks, key: Key, chunk: Chunk) -> Survey:
    """Any state of the right block will do, and any soil for soil, since grass comes and goes."""
    whole, (x, y) = site.region, (CHUNK * part for part in key)
    layers = range(whole.low[2] // CHUNK, whole.last[2] // CHUNK + 1)
    column = Region((x, y, CHUNK * layers.start), (x + CHUNK, y + CHUNK, CHUNK * layers.stop))
    part = whole.overlap(column)
    plan, built = wanted(site, blocks)[part.within(whole)], chunk.dense(layers)[part.within(column)]

    def kind(state: State) -> State:
        return blocks["dirt" if state.is_a("soil") else state.id]

    missing = np.where(restated(plan, blocks, kind) == restated(built, blocks, kind), AIR, plan)
    firm = [number for number in present(built) if not blocks.states[number].block.replaceable]
    return Survey(part, missing, (missing != AIR) & np.isin(built, firm))
