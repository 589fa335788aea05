"""Between a file's names and our own states."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import msgspec
import numpy as np

from game.engine.errors import PlayerError
from game.sandbox.blueprints.matching import matcher_of
from game.sandbox.blueprints.orientation import oriented, split
from game.sandbox.blueprints.schematic import NAMESPACE, DamagedError, Schematic, TooLargeError
from game.sandbox.common.bounds import UNREADABLE
from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.blocks import AIR, Blocks, State
from game.sandbox.voxels.clips import Clip, Region, present, shifted
from game.sandbox.voxels.joins import joining, rejoin

MOST_REJOINED = 20_000  # blocks


def as_schematic(clip: Clip, title: str) -> Schematic:
    extras = {
        cell: msgspec.json.encode({key: msgspec.Raw(record) for key, record in data.items()})
        for cell, data in clip.data.items()
    }
    return Schematic([NAMESPACE + name for name in clip.palette], clip.cells, title, extras)


def _cell_data(extra: bytes) -> dict[str, bytes]:
    try:
        records = msgspec.json.decode(extra, type=dict[str, msgspec.Raw])
    except UNREADABLE as error:
        raise DamagedError("箱子或字牌的内容读不出来") from error
    return {key[:100]: bytes(record) for key, record in records.items()}


def _fitted(clip: Clip) -> Clip:
    """One that is too large loses the air around it, and is refused if that is not enough."""
    region = Region.at((0, 0, 0), clip.size)
    if region.too_large:
        filled = np.array([name != "air" for name in clip.palette])[clip.cells]
        x, y, z = (np.flatnonzero(filled.any(axis=others)) for others in ((0, 1), (0, 2), (1, 2)))
        low, last = ((int(x[end]), int(y[end]), int(z[end])) for end in (0, -1))
        kept = Region.between(low, last)
        if kept.too_large:
            raise TooLargeError(kept.size)
        data = {shifted(c, low, -1): each for c, each in clip.data.items() if kept.holds(c)}
        return replace(clip, cells=clip.cells[kept.within(region)].copy(), data=data)
    return clip


def _complete(numbers: Array, blocks: Blocks) -> None:
    """Luanti saves neither how fences join nor the upper half of a door."""
    for state in (blocks.states[number] for number in present(numbers)):
        if state.block.shape == "door" and not state.props["upper"]:
            numbers[1:][numbers[:-1] == state.number] = blocks.changed(state, upper=1).number
    region = Region.at((0, 0, 0), numbers.shape[::-1])

    def get(x: int, y: int, z: int) -> State:
        return blocks.states[numbers.item(z, y, x)] if region.holds((x, y, z)) else blocks.air

    loose = joining(blocks).copy()
    loose[[n for n in present(numbers) if blocks.states[n].block.shape == "stairs"]] = False
    cells: list[Cell] = [
        (x, y, z) for z, y, x in np.argwhere(loose[numbers])[:MOST_REJOINED].tolist()
    ]
    for (x, y, z), state in rejoin(blocks, get, cells).items():
        if loose[state.number]:
            numbers[z, y, x] = state.number


class Conversion:
    """A file on its way to becoming a clip. The player may change any of its `matches`."""

    def __init__(self, schematic: Schematic, content: Content) -> None:
        self.schematic, self._content = schematic, content
        self.counts: Counter[str] = Counter()  # cells, for each id that is not ours
        self.matches: dict[str, str] = {}  # the block of ours that stands for each
        cells = np.zeros(len(schematic.names), int)
        for layer in schematic.cells:
            cells += np.bincount(layer.ravel(), minlength=len(cells))
        for name, count in zip(schematic.names, cells.tolist(), strict=True):
            if not self._is_ours(block_id := split(name)[0]):
                if block_id not in self.matches:
                    self.matches[block_id] = matcher_of(content).match(block_id).id
                if self.matches[block_id] != "air":
                    self.counts[block_id] += count

    def prefer(self, chosen: Mapping[str, str]) -> None:
        """Earlier choices hold, unless their pack has gone or they would leave nothing."""
        known = self._content.blocks.declared
        matches = {k: chosen[k] if chosen.get(k) in known else v for k, v in self.matches.items()}
        if set(matches.values()) != {"air"}:
            self.matches = matches

    def _is_ours(self, block_id: str) -> bool:
        """A block of a pack that is not installed is matched like another game's."""
        own = block_id.removeprefix(NAMESPACE)
        return own != block_id and own in self._content.blocks.declared

    def _state(self, name: str, matches: Mapping[str, str]) -> State:
        blocks, (block_id, props) = self._content.blocks, split(name)
        if block_id not in matches:
            return blocks.from_save(name.removeprefix(NAMESPACE))
        words = matcher_of(self._content).words(block_id)
        return oriented(blocks, blocks[matches[block_id]], props, words)

    def clip(self, matches: Mapping[str, str] | None = None) -> Clip:
        blocks, source, matches = self._content.blocks, self.schematic, matches or self.matches
        table = np.array([self._state(name, matches).number for name in source.names], np.uint16)
        if (table == AIR).all():
            raise PlayerError("这份蓝图里没有方块。")
        numbers = table[source.cells]
        if "[param2=" in source.names[0]:
            _complete(numbers, blocks)
        data = {cell: _cell_data(extra) for cell, extra in source.extras.items()}
        return _fitted(Clip.of(numbers, blocks, data))
