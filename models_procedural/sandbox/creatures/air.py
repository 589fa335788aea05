"""Birds and insects."""

import cmath
import math

from msgspec.structs import replace

from models_procedural.sandbox.creatures.parts import across, level, upright
from models_procedural.sandbox.creatures.rig import Limb, Model

# fmt: off
MAGPIE = Model(
    [
        Limb((4, 6, 4), (0, 0, 2), "n", turn=(0, 14, 0), side="...... ww.... wwww.. wwww..",
             bottom="w",
             front=". . . w"),
        upright("..www. bb.ww. bbb... _bbtb. _tbtb_ __ww__", (2.2, -0.6, 0.9), "n", "wing", 0.9,
                pair=True),
        Limb((2, 8, 0.6), (0, -6.6, 3.6), "t", "tail", turn=(0, -14, 0), top="n b b t t t v v"),
        Limb((0.5, 0.5, 2.2), (1, 0.4, 0), "k", "leg", True),
        Limb((3.2, 3.4, 3.2), (0, 3, 5.2), "n", "head", side=".... ..w. ...."),
        Limb((1, 2, 0.9), (0, 5.6, 6.2), "#55525c", "head"),
    ],
    {"n": "#262838", "b": "#3a68c8", "t": "#2f9488", "v": "#7858b8"}, act="feed", gait="hop",
)

GOOSE = Model(
    [
        Limb((6, 11, 5), (0, 0, 1), "b", side="dd.d.d.d... w.l.l.l.lll wwwllllllll", bottom="l",
             top=".d.d. d.d.d .d.d. d.d.d .d.d. wwwww", front="l", back="w"),
        level("lll.ll....dd___ ..l..l..d.dddd_ .d.d.d.d.dddddk ddddddddddkkkk_ d_dd_dd_kk_k___",
              (12, 0.6, 5), "b", "fin", 1.25, pair=True),
        level("_ddd_ ddddd wwwww", (0, -7.2, 4), "d", "tail", 1.2),
        Limb((1.4, 3.6, 0.6), (1.3, -6, 1), "o", pair=True),
        Limb((2.4, 8, 2.4), (0, 9.2, 3.2), "l", "head", pivot=(0, 5, 4), top="d", side="d . ."),
        Limb((3, 3.6, 3), (0, 14.6, 3.2), "l", "head", top="d", side="dddw ddkw ...w"),
        Limb((1.6, 2.6, 1.4), (0, 17.6, 3.6), "k", "head"),
    ],
    {"b": "#9a8064", "d": "#604a3c", "l": "#e8dcc4", "o": "#f08c38"},
)

FIREFLY = Model(
    [
        Limb((1.4, 1.8, 1.2), (0, 0.6, 1), "k", top="r k"),
        Limb((2, 2, 2), (0, -1.2, 0.5), "e"),
        level("..._ _...", (1.8, 0, 2.3), "l", "fin", 0.6, pair=True),
    ],
    {"e": "#e0ff68!", "r": "#e8603c", "l": "#c8d0b8"}, gait="float", scale=0.7,
)

BUTTERFLY = Model(
    [
        Limb((0.8, 4.4, 0.8), (0, 0, 1.6), "k"),
        level(".___. _._._", (0, 3, 2.4), "k", "body", 0.6),
        level("___kkkkk _kk.l.wk k..l..kk k.l..kwk k...kkk_ k.l..k__ k..l.wk_ _k.rkk__ __kkk___ "
              "____k___",
              (3.6, -0.6, 2.2), "b", "fin", 0.8, pair=True),
    ],
    {"b": "#38a0e8", "l": "#98f0e8", "r": "#e8503c"}, gait="float", scale=0.65,
)

BIFANG = Model(
    [
        Limb((7, 11, 6), (0, -0.5, 11), "b", turn=(0, 14, 0), front="r . r . w",
             side="..r...r.... r...r...r.. ..r...r...w ......wwwww", top=".r.r. r.r.r .r.r. r.r.r"),
        upright("....r...r.. .r...r...r. ..r...r.... rr.r...r... _rrrr.r..r. _oorrrrrrr_ "
                "yooooroorr_ "
                "_yyoyooyo__ y__y_yy_y__", (3.8, -1.4, 5.4), "b", "wing", 1.3, pair=True,
                turn=(0, 14, 0)),
        upright("y_______ _yo__y__ __ooro__ yo_orrr. _yoorr.. __y_orr_", (1.4, -10.4, 9), "b",
                "tail", 1.4,
                pair=True, turn=(10, 0, 14)),
        Limb((1.3, 1.3, 11.5), (0, 0, 0), "r", around=". . . o . . . ."),
        level("._._. _..._ __.__ __.__", (0, 0.4, 0.3), "r", "body", 1.2),
        Limb((2.4, 2.4, 9), (0, 5.2, 15.4), "b", "head", pivot=(0, 4, 15), turn=(0, -10, 0),
             around=". r . . r . . r .", front="w"),
        Limb((3.4, 4.4, 3.4), (0, 6.6, 23.4), "b", "head", side="rrrrr .rey. .....", top="r"),
        upright("y_____ _oy_y_ y_ooo_ _oorrr", (0, 4.8, 26), "r", "head", 1.1),
        Limb((1.3, 5.4, 0.9), (0, 11.4, 24.6), "w", "head"),
        Limb((1.1, 5, 0.6), (0, 11.2, 24), "w", "jaw", top="o"),
    ],
    {"b": "#2f8498", "r": "#d8402c", "o": "#ff8030!", "y": "#ffd860!", "e": "#fff8d0!"},
    act="wings",
)

IBIS = Model(
    [
        Limb((5.4, 9, 5), (0, -0.5, 6), "f", turn=(0, 12, 0), bottom="p"),
        upright("........ ........ p..l..l. pp..l... _ppl.pl_ _opppp__ __ooo___", (2.9, -1.4, 3.6),
                "f",
                "wing", 1.05, pair=True, turn=(0, 12, 0)),
        Limb((3.6, 3.4, 1.2), (0, -6.2, 6.6), "p", "tail", turn=(0, 22, 0)),
        Limb((0.8, 0.8, 6.6), (1.3, 0, 0), "r", "leg", True),
        level("._. ... _._", (1.3, 0.6, 0.2), "r", "leg", pair=True),
        Limb((2.2, 2.2, 5), (0, 4, 9.6), "f", "head", pivot=(0, 3, 9), turn=(0, -14, 0)),
        Limb((2.8, 3.6, 2.8), (0, 5.2, 13.8), "f", "head", side="..rr .ryk ..rr", front="r",
             top="r ."),
        upright("__... ....l l__.l _.l__", (0, 1.8, 13), "f", "head", 0.8),
        Limb((0.9, 3.6, 0.9), (0, 8.6, 14.2), "k", "head", turn=(0, -14, 0)),
        Limb((0.8, 3, 0.7), (0, 11.3, 12.9), "k", "head", turn=(0, -42, 0), top="r . .",
             side="..r"),
    ],
    {"f": "#faf2ec", "l": "#f8dcd0", "p": "#f8b8a0", "o": "#f08868", "r": "#d8402f",
     "y": "#f0d060"},
    act="feed",
)

PEAFOWL = [
    Limb((6, 9, 5.5), (0, 0, 5), "g", turn=(0, 10, 0), front="t.t.t .y.y. t.t.t .y.y.",
         top="y.y.y .t.t. y.y.y .t.t."),
    upright(".bbt.t. obbbt.. oobbbt_ _ooo___", (3.2, -0.6, 5.2), "g", "wing", 1.1, pair=True),
    Limb((0.8, 0.8, 5.4), (1.4, 0.4, 0), "#9a9080", "leg", True),
    Limb((2.2, 2.2, 7), (0, 4.2, 9.4), "t", "head", pivot=(0, 3, 9), turn=(0, -6, 0),
         around="y. .g g. .y y. .g"),
    Limb((2.8, 3.4, 2.8), (0, 5, 16), "b", "head", side=".... .wkw .yy."),
    Limb((1, 1.8, 0.9), (0, 7.5, 16.8), "#c8c0a8", "head"),
    upright("b_b_b t_t_t _ttt_ __t__", (0, 4.6, 18.8), "t", "head", 0.8),
]
PEAFOWL_COLORS = {"g": "#3f9c58", "d": "#2a6c48", "t": "#28a8a0", "b": "#2f50b8", "y": "#e0c050",
                  "o": "#c87838", "n": "#202868"}


def _train(radius: int) -> str:
    """A fan with three rows of eyes."""

    def pixel(x: int, z: int) -> str:
        place = complex(x, z)
        away, turn = abs(place) / radius, cmath.phase(place)
        if away > 0.96 + 0.05 * math.cos(18 * turn):
            return "_"
        for ring, count in ((0.87, 9), (0.64, 6), (0.41, 4)):
            nearest = (min(count - 1, int(turn / math.pi * count)) + 0.5) * math.pi / count
            if (off := abs(place - cmath.rect(ring * radius, nearest))) < 2.7:
                return "n" if off < 0.9 else "t" if off < 1.7 else "y"
        return "d" if math.cos(18 * turn) < -0.3 else "."

    span = range(-radius, radius + 1)
    return " ".join("".join(pixel(x, z) for x in span) for z in range(radius, -1, -1))


TRAIN = "_.d._ .dyd. .ynt. d.t.d y.d.y n.y.n tdntd .dtd. y.d.y n.y.n t.n.t _.t._ _d_d_"
MODELS = {
    "magpie": MAGPIE,
    "goose": GOOSE,
    "firefly": FIREFLY,
    "firefly_dark": replace(FIREFLY, palette={**FIREFLY.palette, "e": "#70803c"}),
    "butterfly": BUTTERFLY,
    "butterfly_gold": replace(BUTTERFLY, palette={"b": "#f8b830", "l": "#fff0a0", "r": "#3868d8"}),
    "bifang": BIFANG,
    "ibis": IBIS,
    "peacock": Model(
        [*PEAFOWL, Limb((6, 17, 1.6), (0, -11.6, 4.4), "g", "tail", turn=(0, 14, 0), top=TRAIN,
                        side="tdydn.dyd.. d.d.d.d.d.d")],
        PEAFOWL_COLORS, act="feed",
    ),
    "peacock_displaying": Model(
        [*PEAFOWL, across(_train(24), (0, -5, 5), "g", "tail", 0.8, turn=(0, 6, 0))], PEAFOWL_COLORS
    ),
}
# fmt: on
