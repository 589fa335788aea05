"""What lives in rivers, lakes and the sea."""

from msgspec.structs import replace

from models_procedural.sandbox.creatures.parts import across, level, upright
from models_procedural.sandbox.creatures.rig import Limb, Model

# fmt: off
FORK = "..___ _..._ __... _..._ ..___"
CROAKER = Model(
    [
        Limb((2, 7, 3.6), (0, 0.5, 0.4), "s", side="ddddddd .l.l.wk y.y.... yyyyyyy", top="d",
             bottom="y", front="d . . y"),
        Limb((1.5, 1.2, 2.2), (0, 4.6, 0.8), "s", around="d . r", top="d"),
        Limb((1.2, 2.5, 2), (0, -4, 1.2), "s", side="d . y", top="d"),
        upright("_.._. .....", (0, 0, 4), "y", "body", 0.8),
        upright(FORK, (0, -6.6, 0.2), "y", "tail", 0.8),
    ],
    {"s": "#dfe4e0", "l": "#f8fbf4", "d": "#8a9888", "y": "#f2c84a", "r": "#e89060"}, gait="swim",
)
BUTTERFLYFISH = Model(
    [
        Limb((1.6, 6, 6), (0, 0, 0.6), "y", top="y",
             side="o.o.wkw. .k.owkw. o.o.wkww .o.owkkw o.o.wkww .o.owkw."),
        Limb((1, 1.6, 1.4), (0, 3.8, 2.6), "w"),
        upright("..____ __..__ ___... __....", (0, -1.4, 6.6), "w", "body", 0.9),
        upright("k.__ k... k.__", (0, -4.8, 2.2), "y", "tail"),
    ],
    {"y": "#ffd83c", "o": "#f0a028"}, gait="swim",
)
BLINDFISH = replace(
    CROAKER,
    palette={"s": "#f8d8d8!", "l": "#fff0ec!", "d": "#f0b8c0", "y": "#f8c8a0", "r": "#e88890",
             "k": "#f0c0c4"},
)

CARP = Model(
    [
        Limb((4.4, 9, 5), (0, 0, 0.5), "f",
             side="rrr..rrrk .rr.k.rr. ..r...r.. ......... .........",
             top=".rr. rrrr rrr. .k.. .... .rrr rrrr rr.. k..."),
        Limb((3.8, 3.4, 4), (0, 6.2, 0.8), "f", side="rr.. .yk. .... ...p", top="... .r. rrr",
             front="... ... ... pkp"),
        Limb((2.6, 3.6, 3.2), (0, -6, 1.4), "f", side="rrk .r. ...", top="r. rr .k"),
        upright("____..._ _....... ........", (0, -0.6, 5.5), "p", "body", 0.8),
        level("..__ _.._ __._", (2.6, 7.4, 1.2), "y", "body", 0.7, pair=True),
        level("..__ ...p _.pp __p_", (4, 2, 1), "f", "fin", 0.9, pair=True),
        upright("pp____ _p..__ _pr..r __p.rr _pr..r _p..__ pp____", (0, -10.4, -0.5), "f", "tail"),
    ],
    {"f": "#f8f4ea", "r": "#e8502c", "p": "#f8b090", "y": "#f0c050"}, gait="swim",
)

PUFFER_COLORS = {"g": "#7f9060", "d": "#3f4a3c", "o": "#f0a040", "f": "#f6efd8", "p": "#f0a8a0"}
PUFFER = Model(
    [
        Limb((5, 7.5, 4.6), (0, 0.4, 0.4), "f", side="ggdodggg gg.d.gwk .g....kk ........ ........",
             top="ggggg ggggg odddo ggggg gdgdg ggggg", front="ggggg k...k k...k ..p.. ....."),
        Limb((2.2, 2.4, 2.2), (0, -4.4, 1.8), "g", bottom="f"),
        level(".._ ... _..", (3.7, 1.4, 2), "o", "fin", 0.8, pair=True),
        upright("..__ .... .... ..__", (0, -7, 1.3), "o", "tail", 0.8),
    ],
    PUFFER_COLORS, act="swell", gait="swim",
)
SPINES = (
    "___._._.___ _._....._._ __.......__ ........... _........._ ........... "
    "_........._ ........... __.......__ _._....._._ ___._._.___"
)
PUFFER_SWOLLEN = Model(
    [
        Limb((10, 10, 10), (0, 0, -2), "f", top="ggggg gdgdg odddo ggggg gdgdg",
             around="gggggggg gdggdggd .g.g.g.g ........ .o...o.. ........ ...o...o ........",
             front="gggggggg wkggggkw kkg..gkk ........ pp.kk.pp ...kk... ........ ........"),
        upright(SPINES, (0, 0, -5.2), "w", "body", 1.5),
        across(SPINES, (0, 0, -5.2), "w", "body", 1.5),
        level(SPINES, (0, -1, 3), "w", "body", 1.4),
    ],
    PUFFER_COLORS, gait="swim",
)

STRANDS = ".p_._p. ._p._._ p_._p_. _._p._p _p_._._ _._p_p_ ___._._ ___p___"
JELLYFISH = Model(
    [
        Limb((10, 10, 3), (0, 0, 7), "b", around="......... .l.l.l.l. plplplplp", bottom="p",
             top="l"),
        Limb((7.6, 7.6, 2.4), (0, 0, 10), "l", around="l b",
             top="........ .pp..pp. .p.pp.p. ..p..p.. ..p..p.. .p.pp.p. .pp..pp. ........"),
        Limb((2.6, 2.6, 5), (0, 0, 2), "p", "leg", around=".l l. .l _. ._", bottom="_"),
        across(STRANDS, (0, 3.6, -1.8), "b", "leg", 1.1, pivot=(0.1, 3.6, 7)),
        across(STRANDS, (0, -3.6, -1.8), "b", "hind", 1.1),
        upright(STRANDS, (3.8, 0, -1.8), "b", "leg", 1.1, pair=True),
    ],
    {"b": "#a8c8f8!", "l": "#e0ecff!", "p": "#f8a8d0!"}, act="swell", gait="float",
)

BAIJI = Model(
    [
        Limb((8, 13, 8), (0, 1, 0.5), "g", side="d . . . l l f f", top="d", bottom="f"),
        Limb((6.6, 5, 6.6), (0, 10, 0.9), "g", "head", side="dddd. ..... ..... ..k.. lllll fffkk",
             top="d", bottom="f", front="d . . l l f"),
        Limb((1.8, 8, 1), (0, 16.4, 2.3), "l", "head", turn=(0, 4, 0)),
        Limb((1.6, 7.6, 0.8), (0, 16.2, 1.4), "f", "jaw", top="p"),
        Limb((5.6, 7, 5.8), (0, -8.8, 1.6), "g", side="d . . l f", top="d", bottom="f"),
        Limb((1, 5.6, 4), (0, -2, 6.6), "d", turn=(0, -32, 0)),
        level("...___ .....l _....l ___.ll", (7, 4, 1.6), "g", "fin", pair=True, turn=(0, 0, 18)),
        Limb((3, 6, 3.2), (0, -15, 2.8), "g", "tail", side="d . f", top="d"),
        level("____...____ __.......__ _........._ ....._..... ll_______ll", (0, -19.6, 4.4), "d",
              "tail", 1.1),
    ],
    {"g": "#b4c4d4", "d": "#8ca0b8", "l": "#dde4ea", "f": "#f8f4f0", "p": "#f0b0b0"}, gait="swim",
)

SHELL = [
    Limb((13, 15, 3), (0, 0, 1.6), "s", around="y.y.y.y.y .d.d.d.d. yyyyyyyyy", bottom="y",
         top="y.d.y.d.y ......... d.......d ......... y.......y ......... y.d.y.d.y"),
    Limb((10, 12, 3), (0, 0, 4.6), "s", around="..d...d.. .ydyyydy. ..d...d..",
         top="..d.....d.. ...ddddd... .yd.yyy.dy. ddd.....ddd ...ddddd... .yd.y.y.dy. ..d..y..d.. "
             "ddd.....ddd ...ddddd... .yd.yyy.dy. ..d.....d.."),
    Limb((1.4, 8, 1), (0, 0, 7.6), "y", side="._._.", top=". _ . _ ."),
]
TURTLE_COLORS = {"s": "#3c5a4c", "d": "#243832", "y": "#c8b060", "g": "#7f9c68", "r": "#d8583c"}
TURTLE = Model(
    [
        *SHELL,
        Limb((2.6, 4, 2.6), (0, 8.6, 2.6), "g", "head", pivot=(0, 7, 3), turn=(0, 25, 0),
             side=". y ."),
        Limb((3.8, 4.4, 3.6), (0, 11.6, 4), "g", "head", side="..... r.wk. rr... yyyyy"),
        Limb((2, 2, 2), (0, 14.4, 4.4), "y", "head", turn=(0, -20, 0)),
        Limb((6, 3.4, 1.6), (8, 5.4, 0.2), "g", "fin", True, turn=(-18, 0, 8), top=".y.y.w y.y..w"),
        Limb((4, 3, 1.6), (6.6, -6.4, 0.2), "g", "fin", True, (5, -6, 1), (-38, 0, 0),
             top=".y.w y..w"),
        Limb((1.4, 7, 1.4), (0, -10.6, 2), "g", "tail", top=". y . y . r"),
    ],
    TURTLE_COLORS, act="feed",
)

RIBS = "l..l..l..l..l"
CLAM_COLORS = {"s": "#c8c0b4", "l": "#efe8dc", "b": "#3878d8!", "c": "#68e0e0!", "p": "#f0c8d0",
               "e": "#fffcf0!"}
CLAM_BASE = [
    Limb((11, 10, 2), (0, 0, 0), "s"),
    Limb((15, 13, 3), (0, 0, 2), "s", around=f"blbblbblbblbb {RIBS} {RIBS}",
         top="bcbbcbcbbcb cbpppppppbc bpppppppppb cpppppppppc bpppppppppb bbpppppppbb"),
]


def _lid(y: float, z: float, pitch: float) -> list[Limb]:
    inside = "bcbbcbcbbcb cblllllllbc blllppplllb cllpppppllc bllpppppllb"
    return [
        Limb((15, 13, 3), (0, y, z), "s", turn=(0, pitch, 0), top=RIBS, bottom=inside,
             around=f"{RIBS} {RIBS} _l__l_l_l__l_"),
        Limb((11, 10, 6), (0, y, z - 1), "s", turn=(0, pitch, 0), top=RIBS,
             around=f"{RIBS} {'_' * 13} {'_' * 13}", bottom="_"),
    ]


PEARL = Limb((3.6, 3.6, 3.6), (0, 1.6, 5), "e", turn=(45, 0, 0), around="ww. w.. ..p")

TEETH = "w_w_w_w_w"
SHARK = Model(
    [
        Limb((10, 16, 10), (0, 0, 1), "g", top="d", bottom="f",
             side="dddddddddddddddd ..l...l......... ....l......k.k.k ...........k.k.k "
                  "...........k.k.k f.f..ff..f...... ffffffffffffffff ffffffffffffffff"),
        Limb((8.6, 9, 5.6), (0, 12.4, 4.6), "g", "head", pivot=(0, 7, 5), top="d", bottom="r",
             side="ddddddddd ......... ....ek... ......... fffffffff", front="d . . f f"),
        Limb((5.6, 3, 3.6), (0, 18.2, 5.8), "g", "head", top="d", bottom="f", around=". . f"),
        Limb((8, 8, 1.2), (0, 12.6, 3.5), "w", "head", around=TEETH, top="_", bottom="_"),
        Limb((7.6, 8, 2.2), (0, 12, 1.6), "f", "jaw", top="wwwww wrrrw wrrrw .rrr."),
        Limb((7, 9, 7), (0, -12.4, 2.6), "g", side="d . . . f", top="d", bottom="f"),
        upright("kk_______ _k...____ _......__ _......._ ......... .........",
                (0, -1, 11), "d", "body", 1.2),
        level("....____ ......__ _......_ ___....k ______kk", (9.4, 2, 2.6), "d", "fin", 1.15,
              pair=True,
              turn=(0, 0, 16)),
        Limb((3.6, 6, 4), (0, -19.6, 4), "g", "tail", side="d . f", top="d"),
        upright("kk_____ _k..___ _....__ __...._ ___.... ___.... __...__ _k.____", (0, -24.6, 0.6),
                "d", "tail", 1.4),
    ],
    {"g": "#647c94", "d": "#44586e", "l": "#90a8bc", "f": "#eceae4", "r": "#a83840",
     "e": "#f0e070!"},
    gait="swim",
)

WATER_GHOST = Model(
    [
        Limb((4, 3, 7), (0, -2.4, 0), "r", "leg", pivot=(0.1, 0, 9), turn=(0, -20, 0),
             around=".... .g.. ._.. __._", bottom="_"),
        Limb((7.6, 5, 13), (0, 0, 6), "r", front="h.h...h. h..s.hh. h.....h. ..g..... .g....g. "
             "gggggggg ..g..... ...g..g. ._.._._.", around=". . . . . g . . .", bottom="_"),
        Limb((2.4, 2.6, 12), (5, 2.6, 7.4), "s", "arm", True, (5, 0, 18), (0, 28, 0),
             around="r r r g . . . ."),
        across("..... ..... ._._. w_w_w", (5, 6.2, 5), "s", "arm", 0.85, pair=True,
               turn=(0, 28, 0)),
        Limb((7, 6.6, 7), (0, 1, 18.6), "s", "head", top="h", back="h",
             side="hhhhh hhhhh hhhh. hhhh.",
             front="hhhhhhh hhhh.hh hhh...h hhe.keh hhh...h hh.kk.h hh....h"),
        Limb((8, 7.4, 13), (0, 0.6, 13), "h", "head", top="h", bottom="_",
             front=".______. " * 5 + "_______.",
             side="...... ...... .g..._ ..g.._ ...._. ._.___",
             back="..... ..... .g... ..g.. ..... ._._."),
        level("__..._.__ _........ ..l.l.l.. ...lll... ..l.l.l.. _......._ __.....__", (0, 1, 26.6),
              "g",
              "head", 1.6, turn=(0, -6, 8)),
        Limb((2.2, 2.2, 2), (1, 0, 26.8), "p", "head", around="_._ ..."),
    ],
    {"r": "#b8ccc8", "s": "#8fb8b4", "h": "#1e2c34", "g": "#3f8258", "l": "#78b878",
     "e": "#b0ffe8!", "p": "#f8b0c8!"},
    gait="float", lift=1.3,
)

MODELS = {
    "croaker": CROAKER,
    "butterflyfish": BUTTERFLYFISH,
    "blindfish": BLINDFISH,
    "carp": CARP,
    "puffer": PUFFER,
    "puffer_swollen": PUFFER_SWOLLEN,
    "jellyfish": JELLYFISH,
    "baiji": BAIJI,
    "turtle": TURTLE,
    "turtle_hiding": Model(SHELL, TURTLE_COLORS),
    "clam": Model([*CLAM_BASE, *_lid(0, 5, 0)], CLAM_COLORS),
    "clam_open": Model([*CLAM_BASE, *_lid(-3.4, 9.4, 55)], CLAM_COLORS, act="swell"),
    "clam_open_pearl": Model([*CLAM_BASE, *_lid(-3.4, 9.4, 55), PEARL], CLAM_COLORS, act="swell"),
    "shark": SHARK,
    "water_ghost": WATER_GHOST,
}
# fmt: on
