"""The cuts of a tiled roof, and their boxes. Each faces north; a corner falls to the west too."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby, product
from typing import Literal, NamedTuple

Box = tuple[int, int, int, int, int, int]
Boxes = list[tuple[Box, str]]
PAN, RIB, WOOD = "top", "front", "bottom"  # which of the block's textures each wears
Form = Literal["slope", "hip", "valley", "ridge"]
Pitch = Literal["steep", "low", "high"]  # a gentle pitch takes two cells, a low and a high


class Cut(NamedTuple):
    form: Form
    pitch: Pitch = "steep"
    eave: bool = False
    lift: str = ""  # the ends, `w` and `e`, at which an eave rises to a corner
    # Half a ridge, where it leans on another piece. A slope's is `-`, or the end, `w` or `e`, that
    # has a beast. A hip's are the sides, `s` and `e`, that it leans on.
    crest: str = ""
    arms: str = ""  # of a ridge; `N` is a gable's end


SLOPES: tuple[Form, ...] = ("slope", "hip", "valley")
PITCHES: tuple[Pitch, ...] = ("steep", "low", "high")
# Saves hold places in this list, so it may only grow at its end.
CUTS = (
    *(Cut(form, pitch) for pitch in PITCHES for form in SLOPES),
    *(Cut(form, pitch, True) for pitch in PITCHES[:2] for form in SLOPES),
    *(Cut("slope", pitch, True, lift) for pitch in PITCHES[:2] for lift in ("w", "e", "we")),
    *(Cut("slope", eave=eave, crest=crest) for eave in (False, True) for crest in "-we"),
    *(Cut("hip", eave=eave, crest=crest) for eave in (False, True) for crest in ("s", "e", "se")),
    *(Cut("ridge", arms=arms) for arms in ("", "s", "ns", "Ns", "nw", "nwe", "nwse")),
)
# The heights of the tiles at each of four steps, from the low edge; and of an eave's underside.
TOPS = {"steep": (4, 8, 12, 16), "low": (2, 4, 6, 8), "high": (10, 12, 14, 16)}
EAVE_TOPS = {"steep": (10, 11, 13, 16), "low": (4, 5, 6, 8)}
EAVE_BOTTOMS = {"steep": (6, 6, 3, 0), "low": (0, 0, 0, 0)}
LIFTS = (0, 1, 1, 2, 3, 5, 7, 10)  # at each step along an eave's last two cells
GRID = range(1, 16, 2)  # the middles of the columns that the surface is made of
ARM_BARS = {"n": (6, 10, 10, 16), "w": (0, 6, 6, 10), "s": (6, 0, 10, 6), "e": (10, 6, 16, 10)}
# The ridge's beast, from the side: along the ridge to its end, and up from the ridge's top.
BEAST = ((-7, -8, 1, 3), (-3, 3, 1, 8), (-6, 7, -2, 10), (-8, 5, -5, 8))
FINIAL = ((3, 6, 10), (2, 10, 12), (4, 12, 18), (3, 18, 20), (1, 20, 27))  # radius, bottom, top


def _downhill(cut: Cut, x: int, y: int) -> tuple[int, int | None]:
    """How far a point is from the low edge, and its place along that; None on a fold."""
    north, west = 16 - y, x
    if cut.form == "slope":
        return north, x
    if cut.form == "ridge":
        arms, dx, dy = cut.arms.lower(), abs(x - 8), abs(y - 8)
        along_x, along_y = "we"[x > 8] in arms, "sn"[y > 8] in arms
        across = [dy] * along_x + [dx] * along_y or [max(dx, dy)]
        fold = dx == dy and along_x == along_y
        by_y = along_x if along_x != along_y else min(across) == dy
        return 8 - min(across), None if fold else x if by_y else y
    depth = (min if cut.form == "hip" else max)(north, west)
    return depth, None if north == west else x if depth == north else y


def _heights(cut: Cut, x: int, y: int) -> tuple[int, int]:
    """Of the underside and the tiles."""
    step = _downhill(cut, x, y)[0] // 4
    if not cut.eave:
        return 0, TOPS[cut.pitch][step]
    ends = [{"w": 3 - x // 4, "e": x // 4}[end] for end in cut.lift]
    along = 7 - max(16 - y, x) // 4 if cut.form == "hip" else max(ends, default=0)
    lift = LIFTS[along] * (3 - step) // 3
    return EAVE_BOTTOMS[cut.pitch][step] + lift * (step < 2), EAVE_TOPS[cut.pitch][step] + lift


def _merged(columns: dict[tuple[int, int], tuple[int, int]]) -> Iterator[Box]:
    """Like columns join into strips, and like strips into boxes."""
    strips: dict[tuple[int, ...], list[int]] = {}
    for y in GRID:
        x = 0
        for span, run in groupby(columns.get((each, y)) for each in GRID):
            start, x = x, x + 2 * len(list(run))
            if span:
                strips.setdefault((start, x, *span), []).append(y)
    for (x0, x1, z0, z1), rows in strips.items():
        for _, joined in groupby(enumerate(rows), lambda each: each[1] - 2 * each[0]):
            ys = [y for _, y in joined]
            yield x0, ys[0] - 1, z0, x1, ys[-1] + 1, z1


def _tiles(cut: Cut) -> Boxes:
    layers: dict[str, dict[tuple[int, int], tuple[int, int]]] = {WOOD: {}, PAN: {}, RIB: {}}
    for x, y in product(GRID, GRID):
        (depth, along), (bottom, top) = _downhill(cut, x, y), _heights(cut, x, y)
        ribbed, under = along is not None and along % 8 in (3, 5), top - 2 if cut.eave else 1
        under *= cut.eave or depth > 4  # or the boards would show between the courses
        layers[PAN][x, y] = under, top
        if ribbed and cut.pitch == "steep" and not cut.eave:  # unbroken, over each step's edge
            rise = (depth + 2) // 4 * 4
            layers[RIB][x, y] = max(4, rise), rise + 6
        elif ribbed:
            layers[RIB][x, y] = top, top + 2
        if depth > 4 or (cut.eave and ribbed and depth > 2):  # rafters end under the ribs
            layers[WOOD][x, y] = bottom, under
    return [(box, coat) for coat, columns in layers.items() for box in _merged(columns)]


def _hip_roll(cut: Cut) -> Boxes:
    """It runs down the fold, and curls up at an eave's tip."""
    boxes: Boxes = []
    for at in range(0, 14, 2):
        top = max(_heights(cut, at + n, 16 - at - n)[1] for n in (1, 3))
        sunk = 0 if at in (0, 12) else 3  # its ends would share a plane with the tiles' edges
        boxes.append(((at, 12 - at, top - sunk, at + 4, 16 - at, top + 4), RIB))
    if cut.eave:
        tip = _heights(cut, 1, 15)[1] + 4
        boxes += [((0, 13, tip, 3, 16, tip + 3), RIB), ((0, 14, tip + 3, 2, 16, tip + 6), RIB)]
    return boxes


def _beast(end: int, top: int, left: int, right: int) -> Boxes:
    """On a ridge that runs north to `end`, between two values of x."""
    return [
        ((left, max(0, end + y0 - 1), top + z0, right, end + y1 - 1, top + z1), RIB)
        for y0, z0, y1, z1 in BEAST
    ]


def _finial(x: int, y: int, base: int) -> Boxes:
    """Around a point, as far as it lies in the cell."""
    return [
        ((max(0, x - r), max(0, y - r), base + z0, min(16, x + r), min(16, y + r), base + z1), RIB)
        for r, z0, z1 in FINIAL
    ]


def _ridge(arms: str) -> Boxes:
    if not arms:
        return _finial(8, 8, 2)
    bars = (
        [(6, 0, 10, 16)]
        if arms.lower() == "ns"
        else [(6, 6, 10, 10), *(ARM_BARS[arm] for arm in arms)]
    )
    boxes: Boxes = [((x0, y0, 8, x1, y1, 15), PAN) for x0, y0, x1, y1 in bars]
    boxes += [((x0, y0, 15, x1, y1, 17), RIB) for x0, y0, x1, y1 in bars]
    return boxes + (_beast(16 if "N" in arms else 13, 17, 5, 11) if arms in ("s", "Ns") else [])


def _crest(cut: Cut) -> Boxes:
    if cut.crest == "se":
        return _finial(16, 0, 10)
    if cut.form == "hip":
        half = [*_beast(7, 23, 13, 16), ((14, 0, 16, 16, 6, 22), PAN)]
        return half if cut.crest == "e" else [(_across(box), coat) for box, coat in half]
    boxes: Boxes = [((0, 0, 16, 16, 2, 21), PAN), ((0, 0, 21, 16, 2, 23), RIB)]
    for box, coat in _beast(16, 23, 13, 16) * (cut.crest != "-"):
        x0, y0, z0, x1, y1, z1 = _across(box)
        boxes.append(
            (
                (x0, y0, z0, x1, y1, z1)
                if cut.crest == "w"
                else (16 - x1, y0, z0, 16 - x0, y1, z1),
                coat,
            )
        )
    return boxes


def _across(box: Box) -> Box:
    """Mirrored in a hip's fold."""
    x0, y0, z0, x1, y1, z1 = box
    return 16 - y1, 16 - x1, z0, 16 - y0, 16 - x0, z1


@cache
def roof_boxes(number: int) -> Boxes:
    """Of one of `CUTS`, each with its texture."""
    cut = CUTS[number]
    return [
        *_tiles(cut),
        *(_hip_roll(cut) if cut.form == "hip" else ()),
        *(_ridge(cut.arms) if cut.form == "ridge" else ()),
        *(_crest(cut) if cut.crest else ()),
    ]
