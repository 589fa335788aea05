"""Straight runs of cells, and whether runs of given lengths fit a grid without sharing one.

A cell is `row * size + column`; a set of cells is a bit mask.
"""

import itertools
from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

from game.words.rules.directions import Step

AXES: tuple[Step, ...] = ((1, 0), (0, 1), (1, 1), (-1, 1))
MOST_STEPS = 2500  # of one search: a layout that exists takes few, a disproof far more


class Space(NamedTuple):
    """A grid's side, and the axes along which words may lie."""

    size: int
    axes: tuple[Step, ...] = AXES

    @staticmethod
    def of(size: int, steps: Collection[Step]) -> "Space":
        return Space(size, tuple((x, y) for x, y in AXES if (x, y) in steps or (-x, -y) in steps))


class Run(NamedTuple):
    cells: tuple[int, ...]
    mask: int
    direction: Step


@cache
def runs(size: int, length: int, direction: Step) -> tuple[Run, ...]:
    dx, dy = direction
    stride, reach = dy * size + dx, length - 1
    lines = (
        tuple(range(y * size + x, y * size + x + length * stride, stride))
        for y in range(max(0, -dy * reach), size - max(0, dy * reach))
        for x in range(max(0, -dx * reach), size - max(0, dx * reach))
    )
    return tuple(Run(cells, sum(1 << cell for cell in cells), direction) for cells in lines)


@cache
def lines_through(size: int) -> list[list[tuple[tuple[int, ...], int]]]:
    """For each cell, the four whole lines that cross it, each with the cell's index in it."""
    crossing: list[list[tuple[tuple[int, ...], int]]] = [[] for _ in range(size * size)]
    for dx, dy in AXES:
        lines: dict[int, list[int]] = {}
        for cell in range(size * size):
            lines.setdefault(cell % size * dy - cell // size * dx, []).append(cell)
        for line in map(tuple, lines.values()):
            for index, cell in enumerate(line):
                crossing[cell].append((line, index))
    return crossing


@cache
def _runs_from(space: Space, length: int) -> dict[int, list[Run]]:
    starting: dict[int, list[Run]] = {}
    for axis in space.axes:
        for run in runs(space.size, length, axis):
            starting.setdefault(run.cells[0], []).append(run)
    return starting


@lru_cache(4096)
def pack(
    space: Space, lengths: tuple[int, ...], most_steps: int = MOST_STEPS
) -> tuple[Run, ...] | None:
    """One way to lay all the lengths, longest first, or None if there is none.

    The first free cell either begins a run or stays empty, so the search misses no layout.
    """
    size = space.size
    if max(lengths) > size or sum(lengths) > size * size:
        return None
    starting = {length: _runs_from(space, length) for length in set(lengths)}
    steps = itertools.count()

    @cache
    def search(taken: int, left: tuple[int, ...], spare: int) -> tuple[Run, ...] | None:
        if not left:
            return ()
        if next(steps) > most_steps:
            return None
        first = ~taken & (taken + 1)
        for length in dict.fromkeys(left):
            index = left.index(length)
            for run in starting[length].get(first.bit_length() - 1, ()):
                if not run.mask & taken:
                    rest = search(taken | run.mask, left[:index] + left[index + 1 :], spare)
                    if rest is not None:
                        return (run, *rest)
        return search(taken | first, left, spare - 1) if spare else None

    return search(0, lengths, size * size - sum(lengths))


def fit(space: Space, lengths: list[int]) -> bool:
    if len(lengths) <= space.size and 0 in space.axes[0]:  # a row or a column each
        return max(lengths) <= space.size
    return pack(space, tuple(sorted(lengths, reverse=True))) is not None
