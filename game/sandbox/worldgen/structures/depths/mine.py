"""An old mine: a railway winds down from a shed, and galleries branch from it on each storey."""

from typing import NamedTuple

import numpy as np

from game.sandbox.worldgen.caves.layout import UPPER
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.depths import mine_parts
from game.sandbox.worldgen.structures.depths.mine_parts import PITCH, STEEPEST, Drift
from game.sandbox.worldgen.structures.depths.tunnels import storeys_of
from game.sandbox.worldgen.structures.mason import Mason, grid
from game.sandbox.worldgen.structures.plot import Plot, Structure
from game.sandbox.worldgen.structures.streets import heading

REACH = 4  # junctions from the middle
GALLERIES = ((3, 5), (11, 15), (7, 10), (12, 17))  # on each storey, from the deepest
COVER = 7  # of rock over a floor
TRIES = 12


class Node(NamedTuple):
    column: int
    row: int
    landing: int  # counted down from the ground

    def toward(self, turns: int, down: int = 0) -> "Node":
        dx, dy = heading(turns)
        return Node(self.column + dx, self.row + dy, self.landing + down)


def _landings(ground: int, floors: list[int]) -> list[int]:
    """The heights of all junctions: the ground, each floor, and enough between to be walked."""
    heights = [ground]
    for floor in floors:
        top = heights[-1]
        flights = -((floor - top) // STEEPEST)
        heights += [top - (top - floor) * (n + 1) // flights for n in range(flights)]
    return heights


class _Plan:
    def __init__(self, m: Mason, heights: list[int], storeys: dict[int, int]) -> None:
        """`storeys` are by the heights of their floors."""
        self._m, self._heights, self._storeys = m, heights, storeys
        self.drifts: list[Drift] = []
        self._nodes, self._taken = {Node(0, 0, 0): 0}, set[frozenset[Node]]()

    def _frame(self, node: Node, turns: int) -> Mason:
        return self._m.at(PITCH * node.column, PITCH * node.row, self._heights[node.landing], turns)

    def _dig(self, node: Node, ways: list[int], down: int, *, main: bool) -> Node | None:
        """The first of these ways that is free and safe; from the start of it, a new drift."""
        for turns in ways:
            end, frame = node.toward(turns, down), self._frame(node, turns)
            landings = {node.landing, end.landing}
            lanes = {
                frozenset((node._replace(landing=n), end._replace(landing=n))) for n in landings
            }
            if (
                max(abs(end.column), abs(end.row)) > REACH
                or end in self._nodes
                or lanes & self._taken
            ):
                continue
            x, y = grid(-5, -2, 5, PITCH + 5)
            drop = self._heights[node.landing] - self._heights[end.landing]
            buried = frame.ground(x, y) >= COVER - (y - 1).clip(0, drop)
            if not (buried | ((node.landing < 2) & ~frame.wet(x, y))).all():
                continue
            storey = self._storeys.get(self._heights[end.landing], -1)
            self._nodes[end] = len(self.drifts)
            self._taken |= lanes
            if node.landing:
                self.drifts[self._nodes[node]].onward.append(turns)
            self.drifts.append(Drift(frame, drop, storey, main, []))
            return end
        return None

    def lay_railway(self) -> bool:
        node: Node | None = Node(0, 0, 0)
        rng, turns = self._m.rng, self._m.rng.between(0, 3)
        for height in self._heights[1:]:
            for down in (1, *(0,) * (rng.between(2, 3) * (height in self._storeys))):
                ways = [(turns + turn) % 4 for turn in rng.shuffled((0, 0, 1, 3))]
                if not (node := node and self._dig(node, ways, down, main=True)):
                    return False
                turns = self.drifts[-1].frame.turns
        return True

    def branch(self) -> None:
        rng = self._m.rng
        for height, storey in self._storeys.items():
            nodes = [node for node in self._nodes if self._heights[node.landing] == height]
            for _ in range(rng.between(*GALLERIES[storey])):
                node = nodes[-1] if rng.share() < 0.5 else rng.pick(nodes)
                if end := self._dig(node, rng.shuffled(range(4)), 0, main=False):
                    nodes.append(end)


def build_mine(plot: Plot, rng: Chooser) -> Structure | None:
    m = Mason(plot, rng)
    x, y = grid(-7, -7, 7, 7)
    ground, levels = int(np.median(m.ground(x, y))), storeys_of(m).levels.tolist()
    storeys = {levels[n] + 1: n for n in range(UPPER, -1, -1) if levels[n] + 12 < ground}
    if m.wet(x, y).any():
        return None
    heights = _landings(ground, list(storeys))
    plans = (_Plan(m, heights, storeys) for _ in range(TRIES))
    if not (plan := next((plan for plan in plans if plan.lay_railway()), None)):
        return None
    plan.branch()
    plot.reserve(heights[-1] - 2, ground + 10)
    head = plan.drifts[0].frame
    mine_parts.pithead(head)
    mine_parts.build_drifts(plan.drifts, levels)
    return head.finish((0, -6, 0), hidden_below=-2)
