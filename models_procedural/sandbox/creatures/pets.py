"""Dogs and cats in their coats: standing, sitting and lying, with a collar or without."""

from msgspec.structs import replace

from models_procedural.sandbox.creatures.parts import across, legs
from models_procedural.sandbox.creatures.rig import Limb, Model, Point

# `c` is the coat, `d` and `e` its markings, `u` the belly, `s` socks, `i` eyes and `n` the nose.
SHARED = {"p": "#ec9ca0", "R": "#d03a30", "G": "#f0c848", "t": "#e8707c"}
DOG_COATS = {
    "dog_yellow": "dca050 c88838 dca050 f8ecd0 f8ecd0 2a2024 2a2024",
    "dog_black": "38343e 2c2a34 38343e d8a868 d8a868 c88a38 141218",
    "dog_spotted": "f2ece0 7a4c34 3a3238 faf6ec f2ece0 2a2024 2a2024",
    "dog_chow": "b8602c a04c22 cc7c3c e0a468 cc7c3c 2a2024 2a2024",
}
CAT_COATS = {
    "cat_tabby": "9a8868 4a4036 6c5e48 e0d4b8 e0d4b8 a8c848 c87878",
    "cat_ginger": "eca048 cc7428 e08c38 fbf0dc fbf0dc d8b030 ec9ca0",
    "cat_calico": "f6f0e4 e08c38 38343e faf6ec faf6ec 68b878 ec9ca0",
    "cat_tuxedo": "302e38 302e38 3c3a46 f6f2ea f6f2ea f0c838 ec9ca0",
}
# fmt: off
DOG_FLANK = "..ddddd..... .dddd...ee.. ..dd....ee.. ............ ...........u ..uuuuuuuuuu"
DOG_BACK = "...... ...ee. ..eee. ...... .ddd.. dddddd .dddd. ......"
CAT_FLANK = "d.d.d.ee.e. d.d.dd.e.e. ..d..d...e. ........... uuuuuuuuuuu"
CAT_BACK = "eeeee ..e.. eeeee ..d.. ddddd ..d.. ddddd ..d.. ddddd"


def _moved(limbs: list[Limb], ahead: float, up: float) -> list[Limb]:
    def move(point: Point) -> Point:
        return point[0], point[1] + ahead, point[2] + up

    return [replace(one, at=move(one.at), pivot=one.pivot and move(one.pivot)) for one in limbs]


def _collar(width: float, ahead: float, up: float, neck: Point) -> list[Limb]:
    return [
        Limb((width, width - 0.6, 1.1), (0, ahead, up), "R", "head", pivot=neck),
        Limb((1.4, 1.2, 1.5), (0, ahead + width / 2, up - 1), "G", "head", front=". . k"),
    ]


def _dog_head(coat: str) -> list[Limb]:
    if coat == "dog_spotted":
        ears = [Limb((1.2, 2.8, 4.2), (3.7, 6.4, 11.4), "d", "head", True, turn=(0, 0, -12))]
    else:
        ears = [Limb((2.4, 1.2, 1.8), (2.1, 5.8, 15.4), "d", "head", True, front=".p. .p."),
                Limb((1.3, 1.1, 1.2), (2.3, 5.8, 17.2), "d", "head", True)]
    ruff = [Limb((9, 3.6, 8.2), (0, 4.8, 8.4), "e", "head", around="_.e._ .c.c. c.e.c .c.c. _..._")]
    return [
        Limb((6.6, 5.6, 5.8), (0, 7, 9.8), "c", "head", pivot=(0, 5, 10.5), bottom="u",
             front="dd..... du...u. di...i. .i.u.i. uuuuuuu uuuuuuu",
             side="...... ...... ...... ...... ...uuu ..uuuu"),
        Limb((3.2, 2.8, 1.8), (0, 11.1, 10.9), "u", "head", top="u.u u.u"),
        Limb((1.5, 0.8, 1.1), (0, 12.4, 11.9), "n", "head"),
        *ears,
        *ruff * (coat == "dog_chow"),
        Limb((2.8, 2.8, 0.9), (0, 10.9, 10), "u", "jaw", top="t"),
    ]


def _curl(behind: float, up: float) -> list[Limb]:
    """A tail that curls over the back."""
    return [
        Limb((1.9, 1.9, 4.6), (0, behind - 0.6, up), "c", "tail", pivot=(0, behind + 1, up),
             turn=(0, 22, 0), back="u"),
        Limb((2.4, 3.6, 2.2), (0, behind, up + 3.8), "c", "tail", front="u", side="..u ..u"),
    ]


DOG_BODIES = {
    "": ([
        Limb((5.6, 12, 5.4), (0, -0.6, 5), "c", side=DOG_FLANK, top=DOG_BACK, bottom="u"),
        Limb((6.2, 4, 6.2), (0, 4, 4.6), "c", front=".uuuu. .uuuu. uuuuuu .uuuu.", bottom="u"),
        *legs((2, 2.2, 5.6), 1.9, 4, -5, "c", ". . . s s"),
        *_curl(-6.2, 9.4),
    ], 0, 0),
    "_sitting": ([
        Limb((5.8, 5.8, 10), (0, -0.6, 1), "c", turn=(0, -24, 0), back=DOG_BACK,
             front=".uuuu. uuuuuu .uuuu. .uuuu."),
        Limb((2, 2.2, 7.4), (1.7, 3, 0), "c", pair=True, around=". . . . . s s"),
        Limb((2.4, 5, 4.2), (2.9, -2, 0), "c", pair=True, side="..... .dd.. ....."),
        Limb((2, 2.6, 1.3), (3.2, 1.4, 0), "s", pair=True),
        *_curl(-5.6, 0.6),
    ], -4.6, 0.6),
    "_lying": ([
        Limb((6.4, 12.6, 4.8), (0, -1, 0), "c", side=DOG_FLANK, top=DOG_BACK, front="u"),
        Limb((2, 6, 1.7), (2.2, 7.6, 0), "c", pair=True, side="....ss", top="s . .", front="s"),
        Limb((2, 4.6, 3), (3.7, -4, 0), "c", pair=True, front="s"),
        Limb((2, 6, 2), (0, -10, 0), "c", "tail", back="u", top=". . u"),
    ], -1, -6.2),
}
CAT_HEAD = [
    Limb((6, 4.6, 4.8), (0, 6.2, 6.2), "c", "head", pivot=(0, 4.4, 7), bottom="u",
         top="d.d.e.e d.d.e.e .......",
         front="dd.d.d.ee d...d...e .ik...ki. .ik.u.ki. d..unu..e .uuuuuuu."),
    Limb((2.4, 0.8, 1.3), (0, 8.8, 6.7), "u", "head", front="unu uuu", top="unu"),
    Limb((1.9, 1, 1.2), (1.95, 5.8, 11), "d", "head", True, front=".p."),
    Limb((1, 0.9, 1), (2.3, 5.8, 12.2), "d", "head", True),
    across("www___________www _________________ _ww___________ww_", (0, 8.7, 6.7), "w", "head",
           0.5),
    Limb((1.8, 1.6, 0.5), (0, 8.1, 6.15), "u", "jaw", top="t"),
]
RINGS = "s d . d . d . d"
CAT_BODIES = {
    "": ([
        Limb((4.4, 10.6, 4.2), (0, -0.6, 3.8), "c", side=CAT_FLANK, top=CAT_BACK, bottom="u",
             front=".uu. uuuu"),
        *legs((1.6, 1.7, 4.4), 1.35, 3.4, -4.6, "c", ". d . s s"),
        Limb((1.3, 1.3, 7), (0, -7, 7), "c", "tail", pivot=(0, -5.6, 7), turn=(0, 20, 0),
             around=RINGS[2:]),
        Limb((1.35, 2.6, 1.3), (0, -8.8, 13), "d", "tail", back="s"),
    ], 0, 0),
    "_sitting": ([
        Limb((4.6, 4.6, 7.8), (0, -0.4, 0.6), "c", turn=(0, -16, 0), back=CAT_BACK,
             front=".uuu. uuuuu .uuu. .uuu.", side="ee.. .... dd.. .... dd.."),
        Limb((1.5, 1.6, 5.6), (1.1, 2.3, 0), "c", pair=True, around=". . d . s s"),
        Limb((1.8, 4, 3.4), (2.3, -1.2, 0), "c", pair=True, side="d.d. d.d. ...s"),
        Limb((1.3, 7, 1.3), (0, -6.8, 0), "c", "tail", top=RINGS[::-1], side="sd.d.d.d"),
    ], -4.8, 1.4),
    "_lying": ([
        Limb((5.6, 9.4, 4), (0, -0.6, 0), "c", side=CAT_FLANK, top=CAT_BACK, front="u"),
        Limb((1.7, 2.4, 1.3), (1.2, 5, 0), "s", pair=True),
        Limb((1.3, 7, 1.3), (0, -8.6, 0), "c", "tail", top=RINGS[::-1], side="sd.d.d.d"),
    ], -2, -4.2),
}
# fmt: on


def _models(coat: str, colors: str, head: list[Limb], collar: list[Limb]) -> dict[str, Model]:
    dog = coat in DOG_COATS
    palette = {key: f"#{code}" for key, code in zip("cdeusin", colors.split(), strict=True)}
    return {
        coat + worn + pose: Model(
            [*body, *_moved([*head, *extra], ahead, up)],
            palette | SHARED,
            0.9 if dog else 0.85,
            "feed",
        )
        for worn, extra in (("", []), ("_collared", collar))
        for pose, (body, ahead, up) in (DOG_BODIES if dog else CAT_BODIES).items()
    }


DOG_COLLAR, CAT_COLLAR = _collar(6.9, 6.4, 8.9, (0, 5, 10.5)), _collar(5, 5.5, 5.3, (0, 4.4, 7))
MODELS = {
    name: model
    for sheet in (
        *(_models(coat, colors, _dog_head(coat), DOG_COLLAR) for coat, colors in DOG_COATS.items()),
        *(_models(coat, colors, CAT_HEAD, CAT_COLLAR) for coat, colors in CAT_COATS.items()),
    )
    for name, model in sheet.items()
}
