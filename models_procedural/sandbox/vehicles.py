"""Boats, carts and what flies, each as a body and the parts that move on it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from models_procedural.sandbox.creatures.rig import Limb, Model, Point

PALETTE = {
    "b": "#b4b85c", "B": "#d0c47c", "n": "#7c8440", "r": "#8a6a3c", "t": "#9a6a3e", "T": "#c0935a",
    "d": "#5a3826", "R": "#b8382c", "G": "#e8bd4a", "S": "#c8623a", "s": "#b4522f", "i": "#69707e",
    "I": "#9aa2b0", "F": "#ffb050!", "J": "#3f9a7c", "E": "#bff4ff!", "e": "#dfe8f4",
    "v": "#58b8e8!", "c": "#dcdaec", "C": "#b8bce0", "g": "#f0b040!", "p": "#f0c4cc",
}  # fmt: skip


class Piece(NamedTuple):
    """It is modelled about its own origin, which lies `at` a point of its parent."""

    name: str
    model: Model
    at: Point = (0, 0, 0)
    parent: str = ""


def _piece(name: str, limbs: Sequence[Limb], at: Point = (0, 0, 0)) -> Piece:
    return Piece(name, Model(limbs, PALETTE), at)


# fmt: off
NODES = "....n.......n........n.......n.......n.."
BAMBOO = " ".join(NODES)
WEAVE = "r.r.r.r .r.r.r. r.r.r.r .r.r.r. r.r.r.r"
RAFT = [
    _piece("hull", [
        *(Limb((2.9, 40 + 2 * (n % 2), 3), (3.1 * n, -1, 0.6), "bB"[n % 2], pair=n > 0,
               side=NODES, top=BAMBOO, back="... .d. ...") for n in range(4)),
        *(Limb((2.8, 9, 2.8), (3.1 * n, 22.6, 2.5), "bB"[n % 2], pair=n > 0, turn=(0, 26, 0),
               top=". n . . . . . .", front="... .d. ...") for n in range(4)),
        *(Limb((23.5, 1.8, 1.4), (0, y, 3.5), "r", top=".d..d..d..d..d..d..d.") for y in (16, -18)),
        Limb((9, 8, 4), (0, -6.4, 3.6), "B", around="..... n___n n___n", top="..... nnnnn ....."),
        Limb((9, 1, 7), (0, -10.6, 7.6), "B", around="..... ._._. ._._. ..... ._._."),
        Limb((7, 6, 6), (5.5, -14.5, 3.6), "T", around=WEAVE, top="..... .ddd. .ddd. ....."),
        Limb((0.9, 0.9, 19), (-9, 18, 3.6), "n"),
        Limb((0.7, 5, 0.7), (-9, 20, 21.6), "n"),
        Limb((3.2, 3.2, 4), (-9, 22, 17.2), "F", around="R . . R", top="R", bottom="R"),
    ]),
    _piece("pole", [Limb((1, 1, 44), (0, 0, -26), "B", around=BAMBOO)], (8, -1, 13)),
]

PLANKS = "................ dddddddddddddddd ................ ................ dddddddddddddddd"
DECK = "..r..r..r..r..r..r.."
EYE = "RRRRRRRRRRRRRR ......wwww.... .....wwwkkw... .....wwwkkw... ......wwww.... dddddddddddddd"
SAIL = " ".join(
    "_" * cut + (ink * 20)[cut : 20 - nose] + "_" * nose
    for cut, nose, ink in (
        (4, 13, "."), (3, 9, "."), (3, 5, "."), (2, 2, "."), (2, 0, "d"), (1, 0, "."), (1, 0, "."),
        (1, 0, "s"), (0, 0, "d"), *((0, 0, ink) for ink in "..sd..sd..sd"),
    )
)


def _sail(length: float, height: float) -> list[Limb]:
    aft = -0.28 * length
    return [
        Limb((0, length, height), (1.6, aft, 0), "S", side=SAIL),
        *(Limb((1.1, length, 0.9), (1.6, aft, height * n * 4 / 21), "d") for n in range(4)),
    ]


JUNK = [
    _piece("hull", [
        Limb((22, 56, 5), (0, 0, -4), "d"),
        Limb((28, 54, 5), (0, -1, 1), "t", side=PLANKS, top=DECK.replace(".", "T")),
        Limb((1.8, 42, 5), (14.2, 3, 5), "t", pair=True, top="R", side="R . . d ."),
        Limb((22, 16, 8), (0, 30, 2.5), "t", turn=(0, 20, 0), side=EYE,
             top=DECK.replace(".", "T"), front="RRRRRRR ..GGG.. .G.R.G. ..GGG.. ddddddd"),
        Limb((1.8, 17, 3), (11.4, 28.6, 9.6), "R", pair=True, turn=(8, 20, 0), side=".G..G..G."),
        Limb((29, 16, 11), (0, -28, 2), "t", turn=(0, -10, 0), top=DECK.replace(".", "T"),
             side="RRRRRRRR .F.F.F.. ........ dddddddd ........",
             back="RRRRRRRRRRR .FF.GGG.FF. .FF.GJG.FF. ....GGG.... ddddddddddd ..........."),
        Limb((1.2, 16, 4), (14, -29, 13), "R", pair=True, turn=(0, -10, 0), top="G",
             side="......... ._._._._. ._._._._."),
        Limb((26, 8, 5.4), (0, -14.5, 6), "d", top="R"),
        Limb((2.2, 2.2, 80), (0, 5, 6), "d"),
        Limb((1.6, 1.6, 46), (0, 31, 10), "d"),
        Limb((7, 8, 6), (-8.5, 3, 6), "T", around="ddddd d...d d.G.d ddddd", top="ddd d.d ddd"),
        Limb((5, 5, 6), (9, 0, 6), "i", around="R . . . .", top="R"),
        Limb((0.9, 0.9, 13), (12.5, -35, 14), "d", pair=True),
        Limb((3.6, 3.6, 4.6), (12.5, -37, 21.5), "F", pair=True, around="R . . . R", top="R"),
    ]),
    _piece("sail", _sail(40, 48), (0, 5, 35)),
    _piece("foresail", _sail(20, 23), (0, 31, 32)),
    _piece("rudder", [Limb((1.2, 8, 13), (0, -4, -7), "d")], (0, -35, 2)),
    _piece("pennant", [Limb((0, 14, 4), (0, 7, 0), "R", side="G..____ G...... G...___")],
           (0, 5, 82)),
]

BANDS = "IIIIIIIIIIIIIIII i..i........i..i idditdddddddiddi i..i........i..i iiiiiiiiiiiiiiii"
TUB = [
    Limb((12, 15, 1.5), (0, 0, 2.6), "d"),
    Limb((1.2, 16, 8), (6.4, 0, 3.6), "t", pair=True, side=BANDS, top="I", around="i"),
    *(Limb((11.6, 1.2, 8), (0, y, 3.6), "t", around=BANDS, top="I") for y in (7.4, -7.4)),
    Limb((3, 18.6, 1.2), (0, 0, 2.8), "i"),
]
WHEELS = [
    Limb((1.2, 4.6, 4.6), (4.6, 0, -2.3), "i", pair=True, turn=(0, tilt, 0), side="... .G. ...")
    for tilt in (0, 45)
]
AXLES = [_piece("fore", WHEELS, (0, 4.6, 2.3)), _piece("aft", WHEELS, (0, -4.6, 2.3))]
TRUNK = Limb((11, 13, 11), (0, 0, 4), "R", top="G...G ..... ..... G...G",
             around="G.....G ....... dddGddd ...G... ....... .......")

SWORD = [
    Limb((5, 30, 1), (0, 7, 0), "e", top="EeveE", bottom="EeveE", around="E"),
    Limb((3.5, 3.5, 0.96), (0, 22, 0), "E", turn=(45, 0, 0)),
    Limb((9, 2.4, 2), (0, -9, -0.5), "G", top="...JJ..."),
    Limb((2, 3.4, 1.6), (4.6, -8, -0.3), "G", pair=True, turn=(-25, 0, 0)),
    Limb((2, 8, 1.6), (0, -14, -0.3), "d", top=". R . R . R ."),
    Limb((3.2, 2, 2.2), (0, -19, -0.6), "G"),
]
TASSEL = [
    Limb((0.5, 4, 0.5), (0, -2, 0), "R"),
    Limb((1.8, 6, 1.8), (0, -7, -0.6), "R", top="G . ."),
]

SWIRL = ".......... ...gggg... ..g....g.. ..g.gg.g.. ..g..gg... ...g....gg CCCCgggggC"
CLOUD = [
    Limb((19, 25, 4), (0, 0, 1), "c", bottom="C", around=". . . C"),
    Limb((10, 10, 7), (0, 14, 0.5), "c", around=SWIRL, bottom="C"),
    Limb((8, 11, 7), (10.5, 5, 0), "c", pair=True, around=SWIRL, bottom="C"),
    Limb((7, 9, 5.5), (9.5, -7, 0.4), "c", pair=True, around=SWIRL, bottom="p"),
    Limb((6, 6, 4.6), (7, 13, 1.2), "p", pair=True),
    Limb((13, 16, 2.5), (0, 0, -1), "C"),
]
WISP = [
    Limb((10, 8, 5), (0, -3, -2), "c", around=SWIRL),
    Limb((6, 7, 3.4), (1.5, -9.5, -0.6), "p", turn=(18, -10, 0)),
    Limb((3, 7, 2), (0.5, -15, 1.8), "g", turn=(-24, -22, 0)),
]
# fmt: on

VEHICLES: dict[str, list[Piece]] = {
    "raft": RAFT,
    "junk": JUNK,
    "cart": [_piece("hull", TUB), *AXLES],
    "chest_cart": [_piece("hull", [*TUB, TRUNK]), *AXLES],
    "flying_sword": [_piece("hull", SWORD), _piece("tail", TASSEL, (0, -20, 0.3))],
    "riding_cloud": [_piece("hull", CLOUD), _piece("tail", WISP, (0, -12, 3))],
    "seat": [],
}
ROPE = Model([Limb((0.9, 16, 0.9), (0, 8, -0.45), "r")], PALETTE)
FROTH = "__..___ _...._. ..__.._ ._____. .._.__. _..._._ ___..__"
FLECKS = {
    "foam": Model([Limb((16, 16, 0), (0, 0, 0), "#d4e8f2", top=FROTH)]),
    "streak": Model([Limb((3, 60, 3), (0, 0, 0), "E")], PALETTE),
    "puff": Model([Limb((12, 12, 9), (0, 0, 0), "c", bottom="C", around=". . p")], PALETTE),
}


def _moved(model: Model, limbs: Sequence[Limb], origin: Point) -> Model:
    x, y, z = origin
    shifted = (replace(each, at=(each.at[0] - x, each.at[1] - y, each.at[2] - z)) for each in limbs)
    return replace(model, limbs=[replace(each, joint="body", pair=False) for each in shifted])


def jointed(model: Model) -> Iterator[Piece]:
    """A four-legged creature, with legs `leg0`, `leg1`, `hind0` and `hind1` that bend at a knee."""
    trunk = [limb for limb in model.limbs if limb.joint not in ("leg", "hind")]
    yield Piece("hull", replace(model, limbs=trunk))
    for joint in ("leg", "hind"):
        thigh, *shin = (limb for limb in model.limbs if limb.joint == joint)
        (x, y, knee), top = thigh.at, thigh.at[2] + thigh.size[2]
        for number, side in enumerate((-1, 1)):
            name = f"{joint}{number}"
            yield Piece(name, _moved(model, [thigh], (x, y, top)), (side * x, y, top))
            if shin:
                lower = _moved(model, shin, (x, y, knee))
                yield Piece(f"{name}_shin", lower, (0, 0, knee - top), name)
