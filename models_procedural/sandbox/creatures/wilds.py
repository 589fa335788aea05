"""The beasts of mountain, desert and rainforest."""

import math

from models_procedural.sandbox.creatures.parts import across, legs, lowered, upright
from models_procedural.sandbox.creatures.rig import Limb, Model

# fmt: off
MONKEY = Model(
    [
        Limb((6, 8.6, 5.6), (0, -0.4, 5), "g", turn=(0, 16, 0), top="..d.. .ddd. .ddd. ..d..",
             front="l", bottom="l", side="ddd.... ....... .l.l.l."),
        Limb((2, 2.2, 8), (3, 3, 0), "g", "leg", True, around=". . . . l l d"),
        Limb((2.4, 3, 5.6), (2.6, -3.4, 0), "g", "hind", True, around=". . . l d"),
        Limb((1.2, 1.2, 9), (0, -6, 8), "d", "tail", pivot=(0, -4, 8), turn=(0, 20, 0)),
        upright("_lll_ l___d l___d _l__d", (0, -9.2, 16), "d", "tail", 1.1),
        Limb((7, 5.6, 6.4), (0, 5.4, 9.4), "g", "head", top=".ddd. ..d..",
             front="ooodooo o.ooo.o .bbbbb. lbkbkbl lbbkbbl .lfffl. .lfpfl."),
        Limb((1.4, 1.2, 2), (4, 5, 12.6), "l", "head", True),
        Limb((1.6, 3, 1.6), (0, 5, 15.6), "d", "head"),
    ],
    {"g": "#eca838", "o": "#e07828", "l": "#fae0a0", "d": "#8a5430", "b": "#8cc8f0", "f": "#f4ece0",
     "p": "#d88080"},
    act="feed",
)

CAMEL_BODY = [
    Limb((11, 20, 9), (0, -1, 14), "t", side=". . . . . . l", bottom="l"),
    Limb((6, 5.6, 6), (0, 3.6, 23), "t", around="ddddd d.d.d ..... .....", top="d"),
    Limb((6, 5.6, 5.6), (0, -6, 23), "t", around="ddddd .d.d. ..... .....", top="d"),
    Limb((1.4, 1.4, 8), (0, -11.8, 13), "t", "tail", around=". . d d", turn=(0, -8, 0)),
    Limb((5, 8, 6), (0, 12, 15), "t", "head", pivot=(0, 8, 18), turn=(0, 8, 0),
         side="........ ........ d.d.dd.d dddddddd _d_dd_d_", bottom="_", front=". . d d _"),
    Limb((4.6, 4.6, 10), (0, 15, 19), "t", "head", front="d", side="...d ..dd ...d ..dd"),
    Limb((5.6, 6.4, 5), (0, 16.4, 27), "t", "head", top="... .d. ddd",
         side="dd..... ...kkk. ....wk. ....... ......."),
    Limb((4.2, 3.6, 2.6), (0, 21.2, 28), "l", "head", front="k..k .... .dd."),
    Limb((1.6, 1, 1.8), (3.2, 14, 31), "d", "head", True),
    Limb((3.6, 3.4, 1.1), (0, 21, 26.8), "l", "jaw", top="w"),
]
CAMEL_COLORS = {"t": "#cfa068", "d": "#8a5c38", "l": "#e8cc9c"}
CAMEL = Model(
    [*CAMEL_BODY, *legs((3, 3.4, 15), 3.6, 6, -8, "t", "d d d . . . d . . . . l l")],
    CAMEL_COLORS, act="feed", scale=0.95,
)
CAMEL_KNEELING = Model(
    [*lowered(CAMEL_BODY, 13), *(Limb((3, 8, 3), (6, y, 0), "t", pair=True,
                                      front="d") for y in (6, -7))],
    CAMEL_COLORS, scale=0.95,
)

SHAG = (
    "............ .l...l...l.. ............ ...l...l...l d.d.d.d.d.d. dddddddddddd "
    "dddddddddddd d_dd_d_dd_d_"
)
YAK = Model(
    [
        Limb((14, 20, 14), (0, -1, 3.6), "b", around=SHAG, bottom="_",
             top="..l.. .lwl. ..w.. ..w.. ..l.."),
        Limb((11, 8, 3.6), (0, 4.4, 17.6), "b", top=".lwl.", around=".l.l.l ......"),
        *legs((3.8, 3.8, 9), 4, 5.4, -8, "d", ". . . . . . w w k"),
        Limb((3.6, 3, 11), (0, -12.4, 5), "w", "tail", around="b . . g . g", turn=(0, -8, 0)),
        Limb((8.6, 7, 9), (0, 12, 8), "b", "head", pivot=(0, 7, 12), top="w",
             front=".lwwwwwl. .lwwwwwl. l.lwwwl.l .wk.w.kw. ....w.... ...www... ......... "
                   "........."),
        Limb((5.6, 2.6, 3.8), (0, 16.6, 8), "g", "head", front="..... .k.k. ..... .ddd."),
        across("..... ..... ._._.", (0, 13, 4.4), "d", "head", 1.2),
        Limb((5, 2, 2), (6.4, 12, 14.6), "h", "head", True, turn=(0, 0, -14)),
        Limb((1.6, 1.6, 6.4), (8.6, 12.4, 15.8), "h", "head", True, turn=(0, -10, -8),
             around="k . . ."),
        Limb((1.4, 1.4, 4), (5.2, 11, 9.6), "r", "head", True, around="y . . ."),
    ],
    {"b": "#4a3c3c", "d": "#2e282e", "l": "#6c5850", "g": "#cfc8c0", "h": "#d9ccb0", "r": "#d8342c",
     "y": "#e8bd4a"},
    act="feed",
)

DAPPLED = (
    "dddddddddddddd .w..w...w..w.. ...w..w...w... .w...w..w..... ...w......w... "
    "llllllllllllll"
)
DOE = [
    Limb((7, 14, 6.6), (0, -0.6, 9), "c", side=DAPPLED, bottom="l", back="... www www .w.",
         top="..d.. w.d.w ..d.. .wdw. w.d.w ..d.. .wdw.", front=". l l"),
    *legs((1.8, 2, 9.6), 2.3, 4.6, -6, "c", ". . . . . l l l k"),
    Limb((2, 1.6, 3), (0, -8.2, 13), "w", "tail", back="d . ."),
    Limb((3.4, 3.8, 8), (0, 6.4, 13), "c", "head", pivot=(0, 4.4, 12), turn=(0, -18, 0), front="l"),
    Limb((4.8, 4.8, 4.4), (0, 8.4, 19.4), "c", "head", side="..... ..wk. ..kk. llll.",
         front=". . . l"),
    Limb((2.8, 3, 2.6), (0, 12.2, 19.6), "c", "head", front="kkk .k. lll", side="..k ... lll"),
    Limb((3.4, 0.8, 2), (3.8, 6.8, 22.8), "c", "head", True, turn=(0, 0, -30),
         front=".... .pp. ...."),
]
DEER_COLORS = {"c": "#c8834a", "d": "#8a5430", "l": "#f0dcbc", "p": "#e8a8a0", "h": "#e8d4a8"}
ANTLER = upright("w__w____ .__.__w_ _..___._ __.__.__ __...___ ___.___w ___.__._ ____..__ ____.___",
                 (3, 7, 23.4), "h", "head", 1.1, pair=True, turn=(-25, 0, 18))

STRIPES = (
    ".k..k..k..k..k..k. .k..k..k..k..k..k. .kk.k..kk.k..kk... ..k.kk..k.kk..k... "
    "..k..k..k..k...... l.ll.ll.ll.ll.llll llllllllllllllllll"
)
TIGER = Model(
    [
        Limb((10, 22, 9), (0, -1.5, 7), "o", side=STRIPES, bottom="l", front=". k . l l l",
             top="..... kk.kk ..k.. ..... kkkkk ..... ..k.. kk.kk ..... kkkkk ..... .kkk. ....."),
        *legs((3.8, 4.2, 8), 3.4, 6, -9.4, "o", "... kk. ... .kk ... lll lkl"),
        Limb((1.8, 9, 1.8), (0, -16, 11), "o", "tail", turn=(0, 30, 0), top=". k . k . k",
             side="k.k.k."),
        Limb((1.8, 1.8, 7), (0, -20.8, 9), "o", "tail", turn=(0, 22, 0), around="k k . k . k ."),
        Limb((10.4, 7, 9), (0, 12.4, 9.6), "o", "head", pivot=(0, 8, 12), top="k.k.k ..k.. k...k",
             front="k..kkkkk..k .....k..... k...kkk...k .....k..... .llkkkkkll. .kek...kek. "
                   "k.ll...ll.k lk.......kl llk.....kll",
             side=".k..k.. .k..k.. ..k.... ..k..kk l.lk.ll lllllll"),
        Limb((5.2, 2.6, 3), (0, 17, 10.6), "l", "head", front=".ppp. k.p.k .k.k.", top="o"),
        across("._____. ._____.", (0, 18, 9.2), "w", "head", 0.7),
        Limb((2.8, 1.2, 2.6), (4, 11.4, 18.4), "k", "head", True, front="ooo olo olo"),
        across("_.. ..k _..", (6.4, 12.6, 9.8), "l", "head", 1.2, pair=True),
        Limb((4.4, 3, 1.3), (0, 16.6, 9.2), "l", "jaw", top="wpw ppp"),
    ],
    {"o": "#ec9030", "l": "#f8f0e0", "p": "#d87878", "e": "#e8f060!"}, act="rear",
)

WOLF = Model(
    [
        Limb((6, 10, 6), (0, -3.6, 7), "g", side="dddddddddd .d.d..d.d. .......... llllllllll",
             top=".ddd."),
        Limb((8, 7, 8), (0, 4, 6.2), "g", side="ddddd.. d.d.... ......l .l.l.ll lllllll",
             top="d.d.d .ddd.",
             front="..... l...l lllll .lll."),
        *legs((2.2, 2.4, 7.4), 2.2, 5, -7, "g", ". . . l l l"),
        Limb((2.8, 9, 2.8), (0, -11.8, 7.6), "g", "tail", pivot=(0, -8, 11), turn=(0, 38, 0),
             top="d d d d k", side="kdddd k.... kllll"),
        Limb((6.4, 5, 5.6), (0, 9.6, 9.6), "g", "head", pivot=(0, 6, 11), top=".ddd.",
             front="..ddd.. kk.d.kk .ek.ke. l.....l ll...ll", side="..... ..... ....l .llll"),
        Limb((3, 4.4, 2.2), (0, 14.2, 10.8), "g", "head", front="kkk lkl wlw",
             side="...k llll lwlw", top="d"),
        Limb((2, 1.2, 3), (2.2, 8.4, 15), "d", "head", True, front=".. l. l."),
        Limb((2.6, 4, 1), (0, 13.8, 9.7), "l", "jaw", top="wrw rrr"),
    ],
    {"g": "#8c8c94", "d": "#54545f", "l": "#dcd8d0", "e": "#b8ff78!", "r": "#b84850"}, act="rear",
)

BRUSH = "__e__ __e__ _rer_ _rrr_ lr.rl l...l l...l _l.l_ _l.l_ _l.l_ __.__ __.__ __.__ __.__"
FOX = Model(
    [
        Limb((5.4, 11, 5.4), (0, -0.4, 6), "f",
             side="........... ..rr....... .r..r...... ...r....... lllllllllll"),
        Limb((6.6, 3.6, 6.4), (0, 4.4, 6.2), "f", front="..... .l.l. l.l.l _.l._"),
        *legs((1.7, 1.9, 6.4), 1.9, 3.8, -4.6, "f", ". . . . r r"),
        *(
            across(BRUSH, (9 * math.sin(turn), -7.6 - abs(number) % 2, 2 + 8 * math.cos(turn)), "f",
                   "tail", 1.15, pivot=(0, -6, 9), turn=(0, 14, math.degrees(turn)))
            for number in range(-4, 5)
            for turn in [0.4 * number]
        ),
        Limb((6.4, 5, 5), (0, 7.4, 10.6), "f", "head", pivot=(0, 5, 11),
             front="...r... r..r..r .rr.rr. .ek.ke. r.....r"),
        Limb((2.4, 3.4, 2), (0, 11.4, 10.8), "f", "head", front=".k. ...", top="k . ."),
        across("r__ rr_ .p. .p. .p.", (2.2, 6.6, 15.4), "f", "head", 0.9, pair=True,
               turn=(0, 0, 12)),
        Limb((1.8, 1.8, 2.4), (8, 0, 13), "e", "spin", True, around="_. .. ww"),
    ],
    {"f": "#faf4ec", "l": "#dcd8ec", "r": "#e04838", "p": "#f4a8a8", "e": "#8fe0ff!"}, act="rear",
)

MODELS = {
    "monkey": MONKEY,
    "camel": CAMEL,
    "camel_kneeling": CAMEL_KNEELING,
    "yak": YAK,
    "deer": Model(DOE, DEER_COLORS, act="feed"),
    "deer_stag": Model([*DOE, ANTLER], DEER_COLORS, act="feed", scale=1.08),
    "tiger": TIGER,
    "wolf": WOLF,
    "fox": FOX,
    "foxfire": Model(
        [
            Limb((3.6, 3.6, 3.6), (0, 0, -1.8), "#e8fbff!", "spin"),
            Limb((4, 4, 4), (0, 0, -2), "#58b8ff!", "spin", turn=(45, 35, 0)),
        ]
    ),
    "spittle": Model([Limb((2.4, 3.6, 2.4), (0, 0, -1.2), "#dcecd0")]),
}
# fmt: on
