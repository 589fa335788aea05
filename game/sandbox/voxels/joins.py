"""How pieces fit their neighbours: corners, joins, and the cuts of a roof.

Directions here are facings: quarter turns anticlockwise from north.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np

from game.sandbox.voxels.arrays import DOWN, FACING_FACES, NORMALS, UP, Array, Cell, beside
from game.sandbox.voxels.blocks import Blocks, State
from game.sandbox.voxels.roofs import CUTS, SLOPES, Cut, Pitch

Getter = Callable[[int, int, int], State]
Lows = tuple[int, ...]  # where a slope falls; a corner's second is a turn on from its first
FENCE_ARMS = ("east", "west", "north", "south")  # in the order of face numbers
STEPS = tuple(NORMALS[face][:2] for face in FACING_FACES)
SIDES = range(4)
STRAIGHT, OUTER, INNER = range(3)
JOIN_ARMS = ((1, 3), (0, 1), (0, 1, 3), (0, 1, 2, 3))  # by `join`, for a piece that faces north
CUT_NUMBERS = {cut: number for number, cut in enumerate(CUTS)}
RIDGES = {  # by the sides that do not fall away
    frozenset(("nwse".index(arm) + facing) % 4 for arm in cut.arms): (cut, facing)
    for cut in CUTS
    for facing in reversed(SIDES)
    if cut.form == "ridge" and "N" not in cut.arms
}
NEAR = tuple((x, y, z) for x in (-1, 0, 1) for y in (-1, 0, 1) for z in (-1, 0, 1))
MOST_CHANGES = 6  # of one cell, in case two should never agree


def step(cell: Cell, *sides: int, up: int = 0) -> Cell:
    x, y, z = cell
    for side in sides:
        dx, dy = STEPS[side % 4]
        x, y = x + dx, y + dy
    return x, y, z + up


def cut_of(state: State) -> Cut | None:
    return CUTS[state.props["cut"]] if state.shape.fits == "roof" else None


def slope_of(state: State) -> tuple[int, Lows]:
    """Its kind of corner, and where it falls."""
    facing, cut = state.props["facing"], cut_of(state)
    if cut and cut.form == "ridge":
        return STRAIGHT, ()
    corner = SLOPES.index(cut.form) if cut else state.props["corner"]
    return corner, (facing, (facing + 1) % 4) if corner else (facing,)


def slope_at_edge(state: State, side: int) -> int | None:
    """Which way it falls where it meets that side of its cell, if it does."""
    corner, lows = slope_of(state)
    for low in lows:
        if (side - low) % 2 and (not corner or (side % 4 in lows) == (corner == INNER)):
            return low
    return None


class _Fitter:
    """It sees the land as it will be once its `changes` are made."""

    def __init__(self, blocks: Blocks, get: Getter) -> None:
        self.blocks, self._get = blocks, get
        self.changes: dict[Cell, State] = {}
        self._seen: dict[Cell, State] = {}

    def at(self, cell: Cell) -> State:
        if cell not in self._seen:
            self._seen[cell] = self._get(*cell)
        return self.changes.get(cell) or self._seen[cell]

    def fitted(self, cell: Cell) -> State:
        state = self.at(cell)
        match state.shape.fits:
            case "corners":
                corner, lows = self._corner(cell, state)
                props = {"corner": corner, "facing": lows[0]}
            case "roof":
                cut, facing = self._ridge(cell, state) or self._slope(cell, state)
                props = {"cut": CUT_NUMBERS[cut], "facing": facing}
            case "joins":
                props = self._join(cell, state)
            case "boards":
                props = self._boards(cell, state)
            case _:
                return fence_fitted(self.blocks, state, (self.at(beside(cell, f)) for f in SIDES))
        return (
            state if props.items() <= state.props.items() else self.blocks.changed(state, **props)
        )

    def _edge(self, cell: Cell, state: State, side: int) -> int | None:
        """The slope with which a like neighbour meets it."""
        other = self.at(step(cell, side))
        alike = other.shape is state.shape and other.props.get("upper") == state.props.get("upper")
        return slope_at_edge(other, side + 2) if alike else None

    def _corner(self, cell: Cell, state: State) -> tuple[int, Lows]:
        edges = [self._edge(cell, state, side) for side in SIDES]
        # A corner has forgotten which way it was laid, so both of its slopes are tried.
        facings = slope_of(state)[1] or (state.props["facing"],)
        for facing in facings:
            for corner, turn in ((OUTER, 2), (INNER, 0)):
                other = edges[(facing + turn) % 4]
                if other is not None and edges[(other + turn + 2) % 4] != facing:
                    first = facing if (other - facing) % 4 == 1 else other
                    return corner, (first, (first + 1) % 4)
        return STRAIGHT, (next((each for each in facings if each in edges), facings[0]),)

    def _lows(self, cell: Cell) -> Lows:
        return slope_of(state)[1] if cut_of(state := self.at(cell)) else ()

    def _ridge(self, cell: Cell, state: State) -> tuple[Cut, int] | None:
        arms = frozenset(s for s in SIDES if s not in self._lows(step(cell, s, up=-1)))
        beyond = {side: cut_of(self.at(step(cell, side))) for side in arms}
        narrow = arms <= {0, 2} or arms <= {1, 3}
        if not (narrow or all(cut and cut.form == "ridge" for cut in beyond.values())):
            return None
        ends = [s for s in arms if not (beyond[s] or self.at(step(cell, s)).opaque)]
        if len(arms) == 2 and len(ends) == 1:
            return Cut("ridge", arms="Ns"), ends[0]
        return RIDGES[arms]

    def _slope(self, cell: Cell, state: State) -> tuple[Cut, int]:
        corner, lows = self._corner(cell, state)
        facing, form, backs = lows[0], SLOPES[corner], [(low + 2) % 4 for low in lows]
        pitch: Pitch = "steep"
        if facing in self._lows(step(cell, *lows)):
            pitch = "high"
        elif facing in self._lows(step(cell, *backs)):
            pitch = "low"
        eave = self._is_eave(cell, lows)
        crest = "".join(
            side
            for side, back in zip("se", backs, strict=False)
            if back in self._lows(step(cell, back))
        )
        if crest and form == "slope":
            ends = [
                end for end, turn in (("w", 1), ("e", 3)) if self._open(step(cell, facing + turn))
            ]
            crest = ends[0] if len(ends) == 1 else "-"
        if crest and form != "valley":
            return Cut(form, eave=eave, crest=crest), facing
        lift = ""
        for end, side in (("w", (facing + 1) % 4), ("e", (facing + 3) % 4)):
            other = step(cell, side)
            if eave and form == "slope" and {facing, side} == set(self._lows(other)):
                lift += end * self._is_eave(other, (facing, side))
        return Cut(form, pitch, eave, lift), facing

    def _open(self, cell: Cell) -> bool:
        return not ((state := self.at(cell)).opaque or cut_of(state))

    def _is_eave(self, cell: Cell, lows: Lows) -> bool:
        below = self.at(step(cell, *lows, up=-1))
        goes_on = below.shape.fits == "roof" or below.block.shape == "stairs"
        return self._open(step(cell, *lows)) and not goes_on

    def _join(self, cell: Cell, state: State) -> dict[str, int]:
        """It turns only towards its own kind. A wall at its end only keeps an arm there."""
        facing, around = state.props["facing"], [self.at(step(cell, side)) for side in SIDES]
        arms = {side for side in SIDES if around[side].shape.fits == "joins"}
        walls = {side for side in SIDES if around[side].opaque or around[side].is_a("fences")}
        arms |= {side for side in walls if (side + 2) % 4 in arms}
        if len({side % 2 for side in arms}) == 1:
            arms |= {(side + 2) % 4 for side in arms}
        for turn in SIDES:
            for join, sides in enumerate(JOIN_ARMS):
                if arms == {(side + facing + turn) % 4 for side in sides}:
                    return {"join": join, "facing": (facing + turn) % 4}
        return {"join": 0}

    def _boards(self, cell: Cell, state: State) -> dict[str, int]:
        return {
            name: int(same_board(state, self.at(beside(cell, face))))
            for name, face in board_sides(state).items()
        }


def board_sides(state: State) -> dict[str, int]:
    """The faces at which a board can join another, by property, in the order of reading."""
    facing = state.props["facing"]
    faces = {"left": FACING_FACES[facing - 1], "right": FACING_FACES[facing - 3]}
    return {k: v for k, v in (faces | {"above": UP, "below": DOWN}).items() if k in state.props}


def same_board(state: State, other: State) -> bool:
    return other.id == state.id and other.props["facing"] == state.props["facing"]


def fence_fitted(blocks: Blocks, state: State, around: Iterable[State]) -> State:
    """`around` are its four neighbours, by face."""
    arms = {
        name: int(other.opaque or other.is_a("fences"))
        for name, other in zip(FENCE_ARMS, around, strict=True)
        if not other.unknown
    }
    return blocks.changed(state, **arms)


def joins(state: State) -> bool:
    return bool(state.shape.fits) or state.block.behaviour == "fence"


@lru_cache(1)
def joining(blocks: Blocks) -> Array:
    """For each state's number, whether `rejoin` may change it."""
    table = np.zeros(1 << 16, bool)
    table[[number for number, state in list(blocks.states.items()) if joins(state)]] = True
    return table


def rejoin(blocks: Blocks, get: Getter, cells: Iterable[Cell]) -> dict[Cell, State]:
    """What must change, among these cells and those around them, for all of them to fit."""
    fitter, changed = _Fitter(blocks, get), Counter[Cell]()
    queue: deque[Cell] = deque()
    waiting: set[Cell] = set()

    def wake(x: int, y: int, z: int) -> None:
        for cell in ((x + dx, y + dy, z + dz) for dx, dy, dz in NEAR):
            if cell not in waiting and joins(fitter.at(cell)):
                waiting.add(cell)
                queue.append(cell)

    for cell in sorted(cells, key=lambda cell: cell[2]):  # a ridge depends on what lies lower
        wake(*cell)
    while queue:
        waiting.remove(cell := queue.popleft())
        state = fitter.fitted(cell)
        if state is not fitter.at(cell) and changed[cell] < MOST_CHANGES:
            fitter.changes[cell] = state
            changed[cell] += 1
            wake(*cell)
    return {cell: state for cell, state in fitter.changes.items() if state is not get(*cell)}


def unjoin(blocks: Blocks, get: Getter, gone: Cell) -> dict[Cell, State]:
    """The corners that turned towards a piece which has gone, laid straight again."""
    changes = {}
    for side in SIDES:
        state = get(*(cell := step(gone, side)))
        if state.shape.fits not in ("corners", "roof"):
            continue
        corner, lows = slope_of(state)
        if corner and (lost := slope_at_edge(state, side + 2)) is not None:
            straight = {"cut" if cut_of(state) else "corner": 0}
            changes[cell] = blocks.changed(state, facing=lows[lows[0] == lost], **straight)
    return changes
