"""Which tiles to draw: a quadtree whose cells double in size with each doubling of distance."""

import math
from collections.abc import Container, Iterator
from typing import NamedTuple

from game.sandbox.voxels.chunks import TILE, Key

COARSEST = 4


class Tile(NamedTuple):
    """32 by 32 cells, each `2 ** level` blocks wide. Level 0 is the land itself."""

    level: int
    column: int
    row: int

    @property
    def span(self) -> int:
        return TILE << self.level

    @property
    def corner(self) -> tuple[int, int]:
        return self.column * self.span, self.row * self.span

    def distance(self, x: float, y: float) -> float:
        level, column, row = self
        span = TILE << level
        x, y = x - column * span, y - row * span
        # Planning a view asks this thousands of times, and `max` would take as long as all else.
        return math.hypot(
            x - span if x > span else x if x < 0 else 0, y - span if y > span else y if y < 0 else 0
        )

    def children(self) -> list["Tile"]:
        level, column, row = self.level - 1, 2 * self.column, 2 * self.row
        return [Tile(level, column + dx, row + dy) for dy in (0, 1) for dx in (0, 1)]


class View(NamedTuple):
    """Around one spot: full detail within `detail`, and land out to `distance`."""

    x: float
    y: float
    distance: float
    detail: float

    def near_tiles(self) -> dict[Key, float]:
        """Those in full detail, each with its distance."""
        x, y, reach = self.x, self.y, min(self.distance, self.detail + 2 * TILE)
        columns, rows = (
            range(int((at - reach) // TILE) - 1, int((at + reach) // TILE) + 1) for at in (x, y)
        )
        tiles = (Tile(0, column, row) for row in rows for column in columns)
        return {
            (tile.column, tile.row): away
            for tile in tiles
            if (away := tile.distance(x, y)) <= self.distance
            and Tile(1, tile.column >> 1, tile.row >> 1).distance(x, y) <= self.detail
        }


class TileTree:
    """The tiles of every size that make up a view."""

    def __init__(self, view: View) -> None:
        self.view, (x, y, reach, _) = view, view
        span = TILE << COARSEST
        self._roots = [
            Tile(COARSEST, column, row)
            for row in range(int((y - reach) // span) - 1, int((y + reach) // span) + 1)
            for column in range(int((x - reach) // span) - 1, int((x + reach) // span) + 1)
        ]
        self._splits: dict[Tile, list[Tile]] = {}
        leaves = [leaf for root in self._roots for leaf in self._leaves(root)]
        self.wanted = {tile: tile.distance(x, y) for tile in leaves}

    def _leaves(self, tile: Tile) -> Iterator[Tile]:
        distance = tile.distance(self.view.x, self.view.y)
        if distance > self.view.distance:
            return
        if tile.level == 0 or distance > self.view.detail * 2 ** (tile.level - 1):
            yield tile
            return
        self._splits[tile] = tile.children()
        for child in self._splits[tile]:
            yield from self._leaves(child)

    def cover(self, built: Container[Tile]) -> list[Tile]:
        """What to show now. Until a wanted tile is built, its parent or its children stand in."""
        return [tile for root in self._roots for tile in self._cover(root, built)[0]]

    def _cover(self, tile: Tile, built: Container[Tile]) -> tuple[list[Tile], bool]:
        if tile in self._splits:
            parts = [self._cover(child, built) for child in self._splits[tile]]
            whole = all(whole for _, whole in parts)
            # A sketch never stands in under the player's feet.
            if whole or tile not in built or tile.distance(self.view.x, self.view.y) < TILE / 2:
                return [each for tiles, _ in parts for each in tiles], whole
            return [tile], True
        if tile not in self.wanted or tile in built:
            return [tile] * (tile in self.wanted), True
        finer = [child for child in tile.children() if child in built] if tile.level else []
        return finer, len(finer) == 4
