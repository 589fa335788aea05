"""Residents: one figure in a crossed robe, dressed and equipped for each trade."""

from msgspec.structs import replace

from models_procedural.sandbox.creatures.rig import Limb, Model

# Palette letters: robe, trim, sash, apron, hair, skin, cheeks, and then the things they carry.
SHARED = {
    "h": "#2e2a34", "s": "#efc39c", "p": "#ec9c8c", "m": "#b8604f", "y": "#d9bd68",
    "o": "#7a5434", "i": "#9aa3b0", "g": "#e0ad45", "e": "#5aa848", "x": "#d8483c",
}  # fmt: skip
FACE = "hhhhhhhhh hh.....hh h.......h ..k...k.. ..k...k.. .p.....p. ....m.... ........."
FRINGED = "hhhhhhhhh hhhh.hhhh hh.....hh h.k...k.h h.k...k.h hp.....ph ....m.... ........."
AGED = "hhhhhhhhh h.......h .hh...hh. ......... .kk...kk. ......... ..hhhhh.. ..hhmhh.."
SLEEPING = "hhhhhhhhh hh.....hh h.......h ......... .kk...kk. .p.....p. ....m.... ........."
COLLAR = ".tt...tt. ..tt.tt.. ...ttt... ..ttt.... .tt...... ......... bbbbbbbbb bbbbgbbbb"
APRON = "..aaaaa.. ..aaaaa.. ..aaaaa.. ..aaaaa.. ..aaaaa.. ttaaaaatt"


def _figure(face: str, head: list[Limb], held: list[Limb], *others: Limb, **colors: str) -> Model:
    hair = "hhhhhhhh hhhhhhh. hhhhhh.. hhhhh... hhhh.... hhh..... hh...... ........"
    limbs = [
        Limb((3, 4, 6), (2, 0, 0), "b", "leg", True, around=". . . . k w"),
        Limb((9.6, 6.4, 6), (0, 0, 4), "r", front=APRON, around=". . . . . t"),
        Limb((8.6, 5.4, 8), (0, 0, 10), "r", front=COLLAR, around=". . . . . . b b"),
        *others,
        Limb((3, 4, 7), (5.8, 0, 10.6), "r", "arm", True, around=". . . . . . t"),
        Limb((2.2, 2.4, 2), (5.8, 0, 8.6), "s", "arm", True),
        *held,
        Limb((9, 8, 8), (0, 0, 18), "s", "head", front=face, side=hair, back="h", top="h"),
        *head,
    ]
    return Model(limbs, SHARED | {"t": "#efe8d6", "a": colors["r"]} | colors, scale=0.95)


def _hat(*tiers: tuple[float, float, str], start: float = 25.5) -> list[Limb]:
    """Squares stacked on the head, each by its side, height and colour."""
    limbs = []
    for side, tall, color in tiers:
        limbs.append(Limb((side, side, tall), (0, 0, start), color, "head"))
        start += tall
    return limbs


def _held(size: tuple[float, float, float], ahead: float, up: float, color: str) -> Limb:
    return Limb(size, (5.8, ahead, up), color, "arm")


MODELS: dict[str, Model] = {
    "resident_farmer": _figure(
        FACE,
        _hat((15, 0.8, "y"), (11, 1.1, "y"), (7, 1.1, "y"), (3, 1.1, "o")),
        [_held((1, 14, 1), 3, 9, "o"), _held((2.6, 0.8, 4), 10, 6.4, "i")],
        r="#6f8fa8", b="#5a4a3a",
    ),
    "resident_hunter": _figure(
        FACE,
        [*_hat((10.4, 2.6, "t"), (8, 1.6, "o"), start=24),
         Limb((1.4, 5, 5), (5, -0.6, 19.4), "t", "head", True)],
        [],
        Limb((3, 3, 10), (-1, -4, 9), "o", turn=(0, 0, 20)),
        Limb((2, 2, 3), (1.2, -4, 18.4), "w", turn=(0, 0, 20)),
        r="#8f6a40", b="#4a5a3a", t="#d8c4a0",
    ),
    "resident_weaver": _figure(
        FRINGED,
        [Limb((3.4, 3.4, 3.4), (4, -1, 25), "h", "head", True),
         Limb((1.6, 1.6, 1.6), (4.6, 1.2, 24.6), "x", "head", True)],
        [_held((2, 4, 2), 2.6, 8.6, "x")],
        r="#e58fa2", b="#4f9a8a", a="#f5d9d4",
    ),
    "resident_herbalist": _figure(
        AGED,
        [*_hat((3.4, 3, "h")), Limb((7, 0.8, 0.8), (0, 0, 27), "o", "head"),
         Limb((3, 1, 4), (0, 4, 14.4), "h", "head")],
        [],
        Limb((7, 4, 8), (0, -4.7, 9), "y", around="o . o . o . o ."),
        Limb((5, 3, 3), (0, -5.4, 17), "e", around="._.x. ....."),
        r="#6f9a68", b="#7a5434", h="#dcdcd8",
    ),
    "resident_smith": _figure(
        FACE.replace("....m.... .........", "..hhmhh.. ...hhh..."),
        [*_hat((9.6, 1.3, "x"), start=23.8), *_hat((3, 2.4, "h"), start=26)],
        [_held((1, 7, 1), 2.5, 9, "o"), _held((2.6, 2.6, 4.4), 6.6, 7.3, "i")],
        r="#5a5f6e", b="#2e2a34", a="#8a5230", s="#d9a074",
    ),
    "resident_carpenter": _figure(
        FACE,
        [*_hat((9.6, 1.2, "t"), start=24), *_hat((4, 1, "t"), (3.4, 2.4, "b"), start=26)],
        [_held((0.4, 8, 2.6), 5.4, 8, "i")],
        r="#c9964f", b="#3f6a9a", a="#e0d0a8",
    ),
    "resident_scholar": _figure(
        FACE,
        [*_hat((9.6, 2, "b"), (6.4, 3.4, "b"), start=24.4),
         Limb((1.4, 0.4, 9), (2, -5, 17), "b", "head", True)],
        [_held((1.8, 7, 1.8), 1.5, 8.7, "w")],
        r="#dfe6ea", b="#2f3f62", t="#5f86b0",
    ),
    "resident_host": _figure(
        FRINGED,
        [Limb((5, 4, 4), (0, -2.5, 25), "h", "head"),
         Limb((9, 0.8, 0.8), (0, -2.5, 27), "g", "head", turn=(0, 0, 15))],
        [_held((3.4, 3.4, 2.8), 2.6, 7, "#7fb8a8"), _held((0.8, 2, 0.8), 5, 8.6, "#7fb8a8")],
        r="#b8433a", b="#2e2a34", t="#e8c878", a="#efe8d6",
    ),
    "resident_monk": _figure(
        FACE.replace("h", "."),
        [],
        [_held((2.4, 2.4, 1.6), 2.2, 8.4, "o")],
        Limb((2.4, 6, 11), (-0.6, 0, 7.6), "x", turn=(0, 0, 28)),
        r="#d9982f", b="#8a5230", h="#e4b68e",
    ),
    "resident_merchant": _figure(
        FACE.replace("....m.... .........", ".hhhmhhh. ..hhhhh.."),
        _hat((10.6, 2.6, "t"), (8, 2, "t"), (3, 2, "x"), start=24.4),
        [_held((2.6, 2.6, 3), 1.6, 6, "g")],
        Limb((8, 5, 9), (0, -5.2, 10), "o", around=". y . . . . y ."),
        r="#2f8f9a", b="#e0ad45",
    ),
    "resident_fisher": _figure(
        AGED,
        _hat((14, 0.8, "o"), (9, 1.4, "y"), (4, 1.6, "y")),
        [_held((0.6, 22, 0.6), 8, 9.4, "y")],
        Limb((12, 7.4, 5), (0, -0.6, 13), "#a8905a", around=". . o . o"),
        r="#4a6a88", b="#3a3a44", s="#d9a074", h="#b8b8b4",
    ),
    "resident_herder": _figure(
        FRINGED,
        _hat((11, 2.4, "t"), (7.6, 2, "r"), (3.6, 1.6, "r"), (1.6, 1.4, "x"), start=24.6),
        [_held((0.8, 0.8, 20), 2, 1, "o")],
        r="#3f62b8", b="#e88a30", s="#e0aa80",
    ),
}  # fmt: skip

# In bed, with hat and tools put away.
_SLEEPER = _figure(SLEEPING, [], [], r="#ffffff")
MODELS |= {
    f"{name}_asleep": replace(_SLEEPER, palette=model.palette) for name, model in MODELS.items()
}

# A farmer with the harvest on his back.
_FARMER = MODELS["resident_farmer"]
MODELS["resident_farmer_laden"] = replace(
    _FARMER,
    limbs=[
        Limb((8, 5.6, 9), (0, -5.6, 9), "#b8935a", around="oooooo y.y.y. .y.y.y y.y.y. oooooo"),
        Limb((6.6, 4.2, 5), (0, -6.4, 18), "g", around="ygygygy gygygyg ygygygy .e.e.e.", top="y"),
        *_FARMER.limbs,
    ],
)
