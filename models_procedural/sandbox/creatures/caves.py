"""What lives underground."""

from msgspec.structs import replace

from models_procedural.sandbox.creatures.parts import across, legs, level, lowered, upright
from models_procedural.sandbox.creatures.rig import Limb, Model

# fmt: off
BAT_COLORS = {"f": "#8a4c40", "d": "#54303a", "m": "#c0584c", "g": "#e8b860", "e": "#ffd868!",
              "p": "#e89890"}
BAT = Model(
    [
        Limb((3, 4.6, 3), (0, -0.6, 1.6), "f", front="g", bottom="g"),
        level("___ddd____ ddd.d.dd__ ...d..d.dd .g.d.gd..d g.gdg_d_gd ___d_____d", (6.4, -0.6, 3.6),
              "m",
              "fin", pair=True),
        Limb((3.6, 3, 3.2), (0, 2.8, 2.2), "f", "head", front="..... .e.e. ..p.. .w.w."),
        across("._ .. .p .p", (1.3, 2.6, 5.2), "d", "head", 0.8, pair=True, turn=(0, 0, 14)),
    ],
    BAT_COLORS,
)
BAT_ROOSTING = Model(
    [
        Limb((4.4, 3.6, 5.4), (0, 0, 1.6), "m", around="d.d.d d.d.d .d.d. .dgd. ..g.."),
        across("._. ._.", (0, 0, 6.8), "d", "body", 0.7),
        Limb((3.6, 3, 3), (0, 0.4, -1.2), "f", front=".w.w. ..p.. .e.e. ....."),
        across(".p .p .. ._", (1.3, 0.4, -4.2), "d", "body", 0.8, pair=True),
    ],
    BAT_COLORS,
)

CENTIPEDE = Model(
    [
        *(
            limb
            for y, wide in ((9, 6), (3, 6.4), (-3, 6.4), (-9, 6), (-15, 5))
            for limb in (
                Limb((wide, 5.8, 3.2), (0, y, 1.6), "b", top="l...l ..r.. ..r.. ggggg",
                     side="g.ll.. g..... gooooo", bottom="o"),
                level("..._ ___y ____ ..._ ___y ____", (wide / 2 + 2, y, 1.4), "o", "crawl", 1.05,
                      pair=True, pivot=(0.01 * (-1) ** (y // 6), y, 2), turn=(0, 0, 32)),
            )
        ),
        level("._____. _.___._ _.___._ y_____y y_____y", (0, -20.6, 3), "r", "tail", 1.1),
        Limb((6.6, 5, 4), (0, 14.4, 1.6), "r", "head", front="....... ee...ee ee...ee ..kkk..",
             top=".o.o. ..... ..... ggggg"),
        level("y_______y _._____._ _._____._ __.___.__ __.___.__ ___._.___", (0, 20, 7), "o",
              "head", 1.3,
              turn=(0, 24, 0)),
        Limb((1.4, 4, 1.4), (2.4, 18, 1.6), "k", "jaw", True, turn=(22, 0, 0), top="v . . ."),
    ],
    {"b": "#2c3c44", "l": "#4c6c70", "r": "#c8382c", "g": "#d89838", "o": "#e8782c", "y": "#f8d060",
     "e": "#c0ff60!", "v": "#a0f050!"},
    act="rear", gait="slither",
)

SPOTS = ".......... .ee....e.. .ee....... ......ee.. ..e...ee.. .......... e...ee...e ....ee...."
CAP = [
    Limb((14, 14, 3), (0, 0, 10), "c", "head", pivot=(0, 0, 7), top=SPOTS,
         around="..e....ee...e. .............. llllllllllllll", bottom="lglglglgl"),
    Limb((10, 10, 3), (0, 0, 13), "c", "head", top=SPOTS,
         around=".......... .ee...e... .ee......e"),
]
SPORE_COLORS = {"c": "#7858b8", "e": "#9ff8e0!", "l": "#c8b8e8", "g": "#78d8c8!", "s": "#efe4d0",
                "p": "#f0a0a8", "r": "#d8483c", "y": "#e8bd4a"}
SPORELING = Model(
    [
        *CAP,
        Limb((7, 6, 5), (0, 0, 5.4), "s", "head", front="....... .k...k. .k...k. p..k..p ......."),
        Limb((5.6, 4.6, 3.6), (0, 0, 2), "s", front=".rrr. rryrr .rrr."),
        Limb((1.4, 1.4, 3.4), (3.6, 0, 2.2), "s", "arm", True),
        Limb((1.8, 2.4, 2.2), (1.5, 0.2, 0), "s", "leg", True, around=". l"),
    ],
    SPORE_COLORS, act="swell", scale=1.1,
)
SPORELING_HIDING = Model(
    [
        *(replace(each, joint="body") for each in lowered(CAP, 5)),
        Limb((7, 6, 5), (0, 0, 0), "s", front="....... .l...l. ....... ......."),
    ],
    SPORE_COLORS, scale=1.1,
)

SCALES = ".l.d.l.d.l.d d.l.d.l.d.l. .d.l.d.l.d.l l.d.l.d.l.d. .l.d.l.d.l.d"
PANGOLIN_COLORS = {"s": "#6a5c94", "l": "#a898d8", "d": "#443c68", "f": "#d8b8a8", "c": "#d8a8ff!",
                   "b": "#98e0ff!", "e": "#ffe8ff!"}


def _crystal(x: float, y: float, z: float, tall: float, color: str, pitch: float = 20) -> Limb:
    return Limb((2 + pitch / 300, 2.2, tall), (x, y, z), color, pair=x > 0, turn=(0, pitch, 9 * x),
                top="e",
                around="e. .. .. .l")


PANGOLIN = Model(
    [
        Limb((10, 13, 7), (0, -0.5, 2.6), "s", around=SCALES, top=f"{SCALES} {SCALES}", bottom="f"),
        Limb((7.4, 9, 2), (0, -1, 9.6), "s", top=SCALES, around=".l.d.l.d"),
        _crystal(0, 0, 10.6, 6.4, "c"), _crystal(2.8, -3.6, 9.6, 5, "b", 32),
        _crystal(3, 3, 9, 4, "c", 5),
        *legs((2.8, 3.4, 3.6), 3.6, 4, -4.6, "s", ".l. d.d ... w.w"),
        Limb((6, 7, 4), (0, -10, 2.4), "s", "tail", turn=(0, 14, 0), top=SCALES,
             side=".l.d l.d. .d.l"),
        Limb((3.4, 7, 2.2), (0, -16, 1.2), "s", "tail", top=".l. d.d .l. d.d .c. ccc"),
        Limb((5, 4.6, 4.4), (0, 8, 3.4), "f", "head", top="slsls dsdsd",
             side="slsl. ss.e. s..k. ....."),
        Limb((2.6, 4, 2.4), (0, 12, 3.2), "f", "head", turn=(0, -12, 0), front="k ."),
    ],
    PANGOLIN_COLORS, act="feed",
)
PANGOLIN_CURLED = Model(
    [
        Limb((9, 11, 11), (0, 0, 0.5), "s", around=f"{SCALES} {SCALES}", top=SCALES, bottom=SCALES,
             side="dlsdlsdl lddddddd sdlllsdl ddlfdlds ldlddldd sdslllsl ddddddds lsdlsdls"),
        Limb((7.6, 11, 11), (0, 0, 0.5), "s", turn=(0, 45, 0), around=SCALES, top=SCALES,
             bottom=SCALES),
        *(_crystal(0, 0, -3.5, 19, color, pitch) for color,
          pitch in (("c", 0), ("b", 60), ("c", 120))),
    ],
    PANGOLIN_COLORS,
)

MOTTLED = "..d....d.e ....e..... .d....d... ...d....d. e.....e..."
SALAMANDER = Model(
    [
        Limb((7, 7, 4), (0, 3.5, 1), "b", top=MOTTLED, side="..d..e. .d..d.. lll.lll", bottom="l"),
        Limb((6.6, 7, 4), (0, -3.5, 1), "b", top=MOTTLED, side=".e..d.. ..d..d. l.lll.l",
             bottom="l"),
        Limb((4, 2.2, 2), (4.8, 4.6, 0), "b", "crawl", True, (0.01, 4, 1), (20, 0, 14),
             top="...p ..._ ...p"),
        Limb((4, 2.2, 2), (4.6, -5, 0), "b", "crawl", True, (-0.01, -5, 1), (-20, 0, 14),
             top="...p ..._ ...p"),
        Limb((3, 6, 3.8), (0, -10, 1), "b", "tail", side="pppppp .d..e. ...d.. llllll"),
        upright("__ppppp _p.d..e p....d. _ppllll", (0, -16.4, 1), "b", "tail"),
        Limb((9.4, 7, 3), (0, 10.4, 2.4), "b", "head",
             top="......... .wk...kw. ...d..... ......d.. .e..d...e",
             front="......... ...k.k... k.......k", side="....... ....... ...kkkk", bottom="p"),
        Limb((9, 6.6, 1.4), (0, 10.3, 1), "l", "jaw", top="p"),
    ],
    {"b": "#94705c", "d": "#5c443c", "l": "#e0bca0", "p": "#f09c98", "e": "#a8f0e0!"},
    gait="slither", act="rear",
)

FLAMES = "y_____y___ _o_y__o_y_ _oooy_ooo_ oorooooroo rrrrrrrrrr"
HUODOU = Model(
    [
        Limb((7, 11, 6.6), (0, -4, 8), "n",
             side="........... ..o...o.... ...o.o..o.. ..o...oo... ...........",
             top="..o.. .o.o. ..o.. .o..."),
        Limb((9, 8, 9), (0, 4, 7), "n",
             side="........ .o...... ..oo..o. ....oo.. ...o.... ..r..r..",
             front="..... ..... .oyo. ..o.. ..r.."),
        upright(FLAMES, (0, 0.5, 15), "r", "body", 1.3),
        *legs((2.6, 3, 8.4), 2.9, 5, -7.4, "n", ". . . . . r o y"),
        Limb((2.2, 6, 2.2), (0, -11.6, 13), "n", "tail", turn=(0, -35, 0), top=". r"),
        upright("y____ _y_y_ yoo__ _oyoo _ooyo __rrr", (1.2, -15, 14.6), "r", "tail", 1.3,
                pair=True,
                turn=(0, 0, 18)),
        Limb((7, 6, 6.4), (0, 10, 12), "n", "head", pivot=(0, 6, 13),
             front="...o... rr.o.rr .ye.ey. ....... ....... .......",
             side="...... ..o..r .o...y ...... ......"),
        Limb((3.8, 4.6, 2.4), (0, 15.2, 13.2), "n", "head", front=".kk. .... w..w",
             side=".... .... .w.w",
             bottom="o"),
        Limb((2, 1.4, 4), (2.6, 8.4, 18), "n", "head", True, turn=(0, 14, 14), front="o. .. r. r."),
        Limb((3.4, 4.6, 1.3), (0, 15, 11.8), "n", "jaw", top="wyw oyo oyo", side="oooow ....."),
    ],
    {"n": "#34303c", "r": "#c8382c!", "o": "#ff7c28!", "y": "#ffd850!", "e": "#fff8d8!"},
    act="rear",
)

MODELS = {
    "bat": BAT,
    "bat_roosting": BAT_ROOSTING,
    "centipede": CENTIPEDE,
    "sporeling": SPORELING,
    "sporeling_hiding": SPORELING_HIDING,
    "pangolin": PANGOLIN,
    "pangolin_curled": PANGOLIN_CURLED,
    "salamander": SALAMANDER,
    "huodou": HUODOU,
}
# fmt: on
