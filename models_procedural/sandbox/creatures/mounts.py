"""Horses in their coats, and the tack that they and the buffalo wear."""

from msgspec.structs import replace

from models_procedural.sandbox.creatures import animals
from models_procedural.sandbox.creatures.rig import Limb, Model

WITHERS = (0, 7.5, 18)  # where the neck turns
TACK = {"R": "#c23a30", "G": "#e8bd4a", "L": "#5a3826", "J": "#3f9a7c"}
BLANKET = "GRRRRRRRRG GRRRRRRRRG GRRRJJRRRG GRRJGGJRRG GRRRJJRRRG GGGGGGGGGG"

# `c` is the coat, `d` its markings, `m` the mane, `l` the shins, `s` socks and `b` the blaze.
# fmt: off
FLANK = (
    "..d..d.....dd........ .d..d..d..ddd..d..... ...d..d...dddd...d... .d...d..d..ddd.d..... "
    "...d....d..dddd...... ......d.....ddd..d... ............dd....... ..................... "
    "....uuuuuuuuuuuu....."
)
SHIN = ". . . s s h h"
HORSE = [
    Limb((8.4, 21, 8.6), (0, -0.5, 12), "c", side=FLANK, bottom="u",
         top="..... ..... ..d.. .ddd. .ddd. ..... d...d ..d.. .d.d. ....."),
    Limb((9.2, 6.5, 8), (0, -8, 13.2), "c", side="...... .d..d. ...... ..d... ....d. ......"),
    Limb((9, 5.5, 8.6), (0, 8, 12.6), "c", back="_"),
    Limb((3, 3.6, 7.5), (2.8, 7.6, 6.5), "c", "leg", True, top="_"),
    Limb((2.4, 2.7, 7), (2.8, 7.6, 0), "l", "leg", True, around=SHIN, top="_", bottom="h"),
    Limb((3.2, 4.8, 8.5), (2.9, -8.4, 6.5), "c", "hind", True, top="_"),
    Limb((2.4, 2.7, 7), (2.9, -9.2, 0), "l", "hind", True, around=SHIN, top="_", bottom="h"),
    Limb((2.2, 4.5, 2.4), (0, -12.4, 17.8), "m", "tail", pivot=(0, -11, 19), turn=(0, 35, 0)),
    Limb((3, 3.2, 11), (0, -14.6, 7.6), "m", "tail", turn=(0, -8, 0),
         around="... ... .n. .n. ... n.. n.n ... ._."),
    Limb((4.4, 6.4, 13), (0, 10.6, 16.5), "c", "head", pivot=WITHERS, turn=(0, -28, 0),
         bottom="_"),
    Limb((1.6, 2.6, 14), (0, 7.4, 18.4), "m", "head", turn=(0, -28, 0), front="_", bottom="_",
         side="... _.n ... .n. _.. ... n.. _.. ... .n. _.."),
    Limb((5, 7.4, 5.4), (0, 15.4, 25.4), "c", "head", turn=(0, -22, 0),
         side="....... ....wk. ....kk. ....... .......", top="..b.. .bbb. ..b.. ....."),
    Limb((3.8, 5.4, 4), (0, 20.4, 23.4), "c", "head", turn=(0, -26, 0), back="_",
         side="...zz ...zz ...zz ..kkz", front="zzzz kzzk zzzz kkkk", top="zzz .b. .b. .b."),
    Limb((1.3, 1, 3), (1.7, 13.4, 31), "c", "head", True, turn=(0, -8, 8), front=". z z",
         bottom="_"),
    Limb((0, 3, 1.6), (0, 15, 31), "m", "head", turn=(0, -25, 0)),
]
BRIDLE = [
    Limb((4.3, 0.9, 4.5), (0, 19.6, 23.55), "R", "head", pivot=WITHERS, turn=(0, -26, 0)),
    Limb((5.4, 0.9, 5.9), (0, 14.2, 25.6), "R", "head", turn=(0, -22, 0), side=". . G . ."),
    Limb((0, 16, 0.5), (2.6, 12, 23.9), "L", "head", True, turn=(0, 5, 0)),
    Limb((9.4, 6, 1), (0, 8, 16), "R", around=".G..G..G.", bottom="_", back="_"),
    Limb((1.8, 0, 3.6), (0, 11.1, 12.6), "R", around="G . . ."),
]


def _saddle(width: float, back: float) -> list[Limb]:
    return [
        Limb((width + 0.6, 10, 6), (0, -0.5, back - 5.7), "R", side=BLANKET, bottom="_"),
        Limb((width + 0.3, 1.6, 4), (0, 0, back - 8.9), "L", top="_", back="_"),
        Limb((5.6, 7.6, 1.1), (0, -0.5, back + 0.3), "L", bottom="_", front="_", back="_"),
        Limb((5, 1.1, 3), (0, 3.4, back + 0.6), "L", top="G", around="G . .", bottom="_"),
        Limb((6, 1.1, 2.8), (0, -4.4, back + 0.6), "L", turn=(0, 18, 0), top="G", around="G . ."),
        Limb((0, 2.6, 2.6), (width / 2 + 0.7, 2, back - 8), "G", pair=True, side="_._ ._. ..."),
    ]


OX_HALTER = [Limb((6.9, 0.9, 4.6), (0, 16.6, 9.8), "R", "head", pivot=(0, 7, 13))]
# fmt: on

# The colours of those letters, with `u` for the belly, `n` for the mane's sheen, `z` the muzzle.
COATS = {
    "horse_bay": "8a4a2c 8a4a2c 7a4028 2e2630 453a44 3a2e30 3a2e30 f4eee0 4a3430",
    "horse_dun": "d0a458 d0a458 e4c890 4a3a30 6a5440 8a6a40 4a3a30 f8f2e2 6a5648",
    "horse_dapple": "8c98a4 c8d0d8 b4bcc4 4a5260 6a7480 66707e e4e8ec c8d0d8 58606c",
    "horse_piebald": "7a4c34 f2ece0 f2ece0 f2ece0 d8ccb8 f2ece0 f2ece0 f2ece0 d0a090",
    "horse_black": "35323f 35323f 2c2a36 1e1c26 3c3a4c 35323f f2f0ea 35323f 504c5a",
    "horse_white": "f2f0ea e6e6ea dcdce2 d8dce8 b8c0d4 e6e4e0 d8d4cc f2f0ea c8a8a4",
    "horse_red": "b83c24 c44a2a a03420 e07828 f0a040 96301e 5a2820 f8e8c8 6a2c24",
}


def _horse(colors: str, tack: list[Limb]) -> Model:
    coat = {letter: f"#{code}" for letter, code in zip("cdumnlsbz", colors.split(), strict=True)}
    return Model([*HORSE, *tack], {**coat, "h": "#3a3438", **TACK}, 1.12, "feed")


MODELS = {
    **{coat: _horse(colors, []) for coat, colors in COATS.items()},
    **{f"{coat}_saddled": _horse(c, [*BRIDLE, *_saddle(8.4, 20.6)]) for coat, c in COATS.items()},
    "buffalo_saddled": replace(
        animals.BUFFALO,
        limbs=[*animals.BUFFALO.limbs, *OX_HALTER, *_saddle(13, 18)],
        palette={**animals.BUFFALO.palette, **TACK},
    ),
}
