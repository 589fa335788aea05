"""The creatures of the Star Sea."""

from models_procedural.sandbox.creatures.rig import Limb, Model

KOI_FIN = """
    ...__
    ....g
    _...g
    __ggg
"""
KOI_TAIL = """
    gg______
    g...____
    _g....__
    __g.....
    ___g....
    ___g....
    __g.....
    _g....__
    g...____
    gg______
"""
MOTH_WING = """
    ____...d....__
    ___....d....__
    __..ee.d....._
    __..ee.d.gg.._
    _......dgkkg._
    .......dgkkg..
    rrr....dgkkg..
    __rr.._d.gg...
    ________......
    _________....r
    __________.rrr
"""
WHALE_BACK = """
    .............
    ...s.........
    .........s...
    .............
    ......s......
    ..s..........
    ..........s..
    .....s.......
    .............
    ...s.....s...
"""
WHALE_FIN = """
    .....______
    ........___
    ..........s
    _.........s
    ___.......s
    ______...ss
    _________ss
"""
WHALE_FLANK = """
    ....................
    ..s.......s.........
    ......s.......s.....
    .s..................
    .........s..........
    ....................
    ...............wk...
    ...............kk...
    lll.................
    vvvllllllllllllllddd
    vvvvvvvvvvvvvvvvvvvv
"""
WHALE_FLUKES = """
    _______...._______
    ____..........____
    __..............__
    _......s..s......_
    ........__........
    s....________....s
    ss______________ss
"""
WHALE_HUMP = """
    ..........
    ..s.......
    .......s..
    ....s.....
    ..........
    .s......s.
    .....s....
    ..........
"""
WHALE_WAIST = """
    ........
    ..s.....
    ......s.
    ........
    ........
    llllllll
    vvvvvvvv
"""

# fmt: off
MOON_RABBIT = Model(
    [
        Limb((7, 6, 7), (0, 0, 1), "f", around="j . . . . . .",
             front="jjjjjjj ..jgj.. ....... ....... ....... ....... ......."),
        Limb((2.5, 5, 1.5), (2.3, 1.5, 0), "f", pair=True, top="p . . . ."),
        Limb((3, 3, 3), (0, -4, 2), "w", "tail"),
        Limb((8, 7, 6), (0, 0.5, 8), "f", "head",
             front="...gg... ........ .wr..wr. .rr..rr. p..pp..p ........"),
        Limb((2.4, 1.2, 8), (2.3, -0.5, 13.6), "f", "head", True, turn=(0, 6, 10),
             front="... .p. .p. .p. .p. .p. .p. ..."),
        Limb((1.8, 4, 1.8), (2, 4, 4.8), "f", "arm", True, (2, 1.5, 6)),
        Limb((2, 2, 7), (0, 6, 2.4), "j", "arm", around="g . . . . . g"),
    ],
    {"f": "#f4f2ff!", "p": "#ffb0c8!", "r": "#e0405c!", "j": "#4fd0a0!", "g": "#f5c850!"},
    scale=0.85, gait="hop",
)

STAR_KOI = Model(
    [
        Limb((5, 11, 6), (0, 0, 1), "f",
             side="..ooo...oo. .oooo..ooo. ..oo....o.. ........... ........... ...........",
             top="..... .ooo. ooooo ooo.. ..... ..... .oooo ooooo .ooo. ..o.. ....."),
        Limb((4, 3, 4.5), (0, 7, 1.5), "f", side="... .k. ... ...", top=".... .oo. .oo.",
             front=".... .... .oo. ...."),
        Limb((3, 0.4, 0.4), (3.2, 8, 2.4), "g", pair=True, turn=(-30, 0, 20)),
        Limb((0, 7, 3), (0, -1, 7), "c", side="_..____ ....___ ......."),
        Limb((3, 4, 4), (0, -7.4, 2), "f", "tail", side=".oo. oo.. .... ...."),
        Limb((0, 8, 10), (0, -13.4, -1), "c", "tail",
             side=KOI_TAIL),
        Limb((5, 4, 0), (5, 2.5, 2.5), "c", "leg", True, top=KOI_FIN, bottom=KOI_FIN),
    ],
    {"f": "#fff4ec!", "o": "#ff7444!", "g": "#ffd868!", "c": "#ffb898!"},
    scale=1.15, act="wings", gait="float",
)

SKY_WHALE = Model(
    [
        Limb((13, 20, 11), (0, 3, 0), "b",
             side=WHALE_FLANK,
             front="..... ..... ..... ..... ..... ..... ..... ..... dllld vdddv vvvvv",
             bottom="vlvlvlvlvlvlv",
             top=WHALE_BACK),
        Limb((10, 17, 1.5), (0, 3, 11), "b", top=WHALE_HUMP),
        Limb((1, 1, 4), (0, 10, 12.5), "s", turn=(0, -20, 0)),
        Limb((9, 8, 7.5), (0, -11, 1.5), "b", side=WHALE_WAIST, bottom="v"),
        Limb((5, 7, 4), (0, -18, 3.5), "b", "tail", around=". . l v", bottom="v"),
        Limb((18, 7, 0), (0, -24, 5.5), "l", "tail",
             top=WHALE_FLUKES, bottom=WHALE_FLUKES),
        Limb((11, 7, 0), (12, 3, 3), "l", "leg", True, turn=(0, 0, 14),
             top=WHALE_FIN, bottom=WHALE_FIN),
    ],
    {"b": "#4a68c8!", "l": "#80a8e8!", "v": "#d0e4ff!", "s": "#fff0b0!", "d": "#2c3878"},
    scale=4, act="wings", gait="float",
)

ECLIPSE_MOTH = Model(
    [
        Limb((3.5, 8, 3.5), (0, -1, 3), "d", side="r.r.r...", top=". . . r . r . r"),
        Limb((4.5, 3.5, 4.5), (0, 4.5, 2.8), "v", "head", front="..... ee.ee ee.ee ..... ..k.."),
        Limb((2, 0, 5), (1.8, 6, 7), "g", "head", True, turn=(0, -30, 20), around="_. .. .. ._ ._"),
        Limb((0, 14, 11), (1.8, -0.5, -5), "v", "wing", True, side=MOTH_WING),
    ],
    {"d": "#34284c", "v": "#8a60c0!", "r": "#ff6a70!", "g": "#ffc870!", "e": "#ff8a60!"},
    act="wings", gait="float",
)
# fmt: on

MODELS = {
    "moon_rabbit": MOON_RABBIT,
    "star_koi": STAR_KOI,
    "sky_whale": SKY_WHALE,
    "eclipse_moth": ECLIPSE_MOTH,
}
