"""Straight runs of cells, and whether runs of given lengths fit a grid without sharing one.

A cell is `row * size + column`; a set of cells is a bit mask.
"""

import itertools
from functools import cache
from typing import NamedTuple

Direction = tuple[int, int]  # columns, rows

AXES: tuple[Direction, ...] = ((1, 0), (0, 1), (1, 1), (-1, 1))
DIRECTIONS = (*AXES, *((-dx, -dy) for dx, dy in AXES))
PATIENCE = 2500  # steps; more than any layout that exists takes, far fewer than a disproof


class Run(NamedTuple):
    cells: tuple[int, ...]
    mask: int
    direction: Direction


@cache
def runs(size: int, length: int, direction: Direction) -> tuple[Run, ...]:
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
def pack(size: int, lengths: tuple[int, ...], patience: int = PATIENCE) -> tuple[Run, ...] | None:
    """One way to lay all the lengths, longest first, or None if there is none.

    The first free cell either begins a run or stays empty, so the search misses no layout.
    """
    if max(lengths) > size or sum(lengths) > size * size:
        return None
    starting: dict[tuple[int, int], list[Run]] = {}
    for length in set(lengths):
        for axis in AXES:
            for run in runs(size, length, axis):
                starting.setdefault((run.cells[0], length), []).append(run)

    steps = itertools.count()

    @cache
    def search(taken: int, left: tuple[int, ...], spare: int) -> tuple[Run, ...] | None:
        if not left:
            return ()
        if next(steps) > patience:
            return None
        first = ~taken & (taken + 1)
        for length in dict.fromkeys(left):
            index = left.index(length)
            for run in starting.get((first.bit_length() - 1, length), ()):
                if not run.mask & taken:
                    rest = search(taken | run.mask, left[:index] + left[index + 1 :], spare)
                    if rest is not None:
                        return (run, *rest)
        return search(taken | first, left, spare - 1) if spare else None

    return search(0, lengths, size * size - sum(lengths))


def fit(size: int, lengths: list[int]) -> bool:
    if len(lengths) <= size:  # a row each
        return max(lengths) <= size
    return pack(size, tuple(sorted(lengths, reverse=True))) is not None
