"""The animals of the countryside."""

from msgspec.structs import replace

from models_procedural.sandbox.creatures.rig import Limb, Model

# fmt: off
BARRED = "...d...d .d...d.. ...d...d .d...d.. ...d...d ........"
HEN = Model(
    [
        Limb((6.5, 8, 6), (0, 0, 3), "f", around=BARRED, top=BARRED, front="n n . . . ."),
        Limb((1, 5.5, 4), (3.7, -0.3, 4.3), "d", "wing", True, side="..f..f .f..f. ..f..f __..f."),
        Limb((1.6, 5, 6), (0, -5, 7), "t", "tail", turn=(0, 12, 0),
             side="_ee._ e..e. ._... e_... __... __...", top="_", back="_ . . _", front="_ . ."),
        Limb((0.8, 0.8, 3), (1.5, 0, 0), "y", "leg", True),
        Limb((2.2, 2.4, 0.5), (1.5, 0.7, 0), "y", "leg", True),
        Limb((4, 4, 6), (0, 3.6, 7), "n", "head", side=".... ..k. ..k. ...p .... ....",
             front=".... k..k k..k .... .... ...."),
        Limb((1.6, 1.8, 1.2), (0, 6.4, 9.8), "y", "head"),
        Limb((1, 1, 1.8), (0, 6, 8), "r", "head"),
        Limb((1, 4.4, 2.2), (0, 3.8, 13), "r", "head", side="._._. .....", top="._._."),
    ],
    {"f": "#efe9dc", "d": "#77747e", "n": "#f2dcae", "y": "#eeb040", "r": "#dc3c34",
     "t": "#2c3f48", "e": "#3f8a78", "p": "#f0a090"},
    act="feed",
)

CLOUDS = (
    ".............. ..cc......cc.. .c..c....c..c. .c.cc....c.c.. .c.....cc.c... "
    "..cccc....ccc. .............. c...cc...cc... .ccc..ccc..ccc"
)
SHEEP_BARE = [
    Limb((2.6, 2.6, 6), (2.6, 3.8, 0), "s", "leg", True, around=". . . . k"),
    Limb((2.6, 2.6, 6), (2.6, -4.2, 0), "s", "hind", True, around=". . . . k"),
    Limb((3, 2.5, 3), (0, -7.6, 9), "f", "tail"),
    Limb((6, 6, 6), (0, 9, 9.5), "s", "head", pivot=(0, 5, 10),
         front="........ ........ .wk..kw. .kk..kk. p......p ...nn... ...kk... ........"),
    Limb((7.4, 5.5, 2.6), (0, 8.6, 14.6), "f", "head", front="..... ..... c.c.c"),
    Limb((1.8, 4.6, 4.6), (4.2, 8, 11.2), "h", "head", True,
         side="..... .ddd. .d.d. .d... .dddd", front=". d . d ."),
]
SHEEP = Model(
    [
        Limb((12, 14, 9), (0, 0, 5), "f", side=CLOUDS, top=CLOUDS, back=CLOUDS),
        Limb((9, 10.5, 2), (0, -0.3, 14), "f", top=CLOUDS),
        Limb((13.6, 9, 5), (0, -0.5, 6.6), "f", side=CLOUDS),
        *SHEEP_BARE,
    ],
    {"f": "#f6f1e6", "c": "#d3d4e0", "s": "#d8b08c", "n": "#c47c78", "p": "#eb9c94",
     "h": "#d2a050", "d": "#9a6a34"},
    act="feed",
)

PIG = Model(
    [
        Limb((10, 13, 8.5), (0, -0.5, 3), "p",
             side="bbbb......... bbbbg........ bbbb......... bbbg......... bbb.......... "
                  "bbg.......... bg........... .............",
             top="..... ..... ..... ..... ..... .g.g. bbbbb bbbbb", back="b b b b b b g ."),
        Limb((2.8, 2.8, 3.5), (3, 3.6, 0), "p", "leg", True, around=". . . n"),
        Limb((2.8, 2.8, 3.5), (3, -4.6, 0), "p", "hind", True, around=". . . n"),
        Limb((0, 3, 3), (0, -8.4, 9), "b", "tail", side="..._ ._._ .... _.__"),
        Limb((8.6, 6, 7.6), (0, 8.4, 3.6), "b", "head", pivot=(0, 5.5, 7),
             front="....p.... ....p.... .ww.p.ww. .wk.p.kw. ...ppp... n.ppppp.n ..ppppp.. "
                   ".ppppppp.",
             top="...p... ...p... ......."),
        Limb((4.4, 2, 3), (0, 12.2, 4.3), "n", "head", front="..... .d.d. ....."),
        Limb((3.2, 1, 4), (4.8, 9.6, 8), "b", "head", True, turn=(-20, 25, -35), front=". g g"),
    ],
    {"p": "#f6d2c4", "b": "#45404e", "g": "#8d8090", "n": "#ee9a98", "d": "#a8545c"},
    act="feed",
)

BUFFALO = Model(
    [
        Limb((13, 21, 11), (0, -1, 7), "g", side=". . . . . . . . . l l", top="...d..."),
        Limb((11, 8, 2.2), (0, 4.5, 18), "g", top="...d..."),
        Limb((4, 4, 8), (4, 6, 0), "g", "leg", True, around=". . . . l l l k"),
        Limb((4, 4, 8), (4, -8.5, 0), "g", "hind", True, around=". . . . l l l k"),
        Limb((1.3, 1.3, 10), (0, -12.2, 7), "g", "tail", around=". . . k", turn=(0, -8, 0)),
        Limb((8.5, 7, 8.5), (0, 12.5, 10), "g", "head", pivot=(0, 7, 13),
             front="...ddd... ....d.... ......... wk.....kw kk.....kk ......... ......... "
                   ".........",
             side="....... ....... ......w ......k ....... ....... ......."),
        Limb((6.5, 3, 4.2), (0, 17.2, 10), "l", "head", front="...... .k..k. ...... .dddd."),
        Limb((3.5, 1, 2.2), (5.8, 12, 14), "g", "head", True, turn=(0, 0, 18), front="... .p. ..."),
        Limb((7, 2.8, 2.2), (6.5, 12.4, 17.2), "h", "head", True, turn=(-10, 0, -10),
             top=".o.o.o.", front=".o.o.o."),
        Limb((2.2, 2.2, 4.6), (10.4, 11.2, 18), "h", "head", True, turn=(0, 18, 16)),
        Limb((1.4, 1.4, 3.6), (10.2, 10, 21.6), "w", "head", True, turn=(0, 25, -28)),
    ],
    {"g": "#636c7c", "d": "#474e5e", "l": "#a9abb0", "h": "#d9ccb0", "o": "#a89878",
     "p": "#c89898"},
    act="feed",
)

HARE = Model(
    [
        Limb((5.5, 6.5, 4.6), (0, -1, 0.6), "f", top="..... .ccc. .c... .ccc. ....."),
        Limb((1.6, 4, 1.4), (2.6, -1.2, 0), "f", "hind", True),
        Limb((1.4, 1.6, 2), (1.5, 2.4, 0), "f", "leg", True),
        Limb((2.4, 2, 2.4), (0, -5, 2), "w", "tail"),
        Limb((5.2, 4.4, 4.4), (0, 3.2, 3.4), "f", "head",
             front="....... ....... .r...r. .r...r. p..n..p ......."),
        Limb((1.7, 0.9, 5.6), (1.6, 2, 7.5), "f", "head", True, turn=(0, 12, 10),
             front="... .p. .p. .p. .p. ..."),
    ],
    {"f": "#f6f2ec", "c": "#bfe0d0", "r": "#c8384c", "p": "#f4b4bc", "n": "#e08894"},
    act="feed", gait="hop",
)

CRANE = Model(
    [
        Limb((6, 10, 5.5), (0, -0.5, 10.5), "f", turn=(0, 14, 0)),
        Limb((5, 4.5, 3.2), (0, -6.6, 9.6), "k", "tail", turn=(0, 30, 0), top="..... ..... ._._."),
        Limb((0.8, 9, 9), (3.5, -1, 6.6), "f", "wing", True, turn=(0, 14, 0), bottom="_",
             front=". _", back=". _",
             side="......... ......... k..g..g.. kk..g..g. kkk.....g _kkk.g.._ __kkk.___ "
                  "___kk____ _________"),
        Limb((0.8, 0.8, 11), (1.4, -0.5, 0), "d", "leg", True),
        Limb((2, 2.4, 0.4), (1.4, 0.2, 0), "d", "leg", True),
        Limb((2, 2, 9.5), (0, 4.8, 14.5), "k", "head", pivot=(0, 4, 15), turn=(0, -8, 0),
             around=". . . . . . f f f", back="f f f . . . f f f"),
        Limb((2.8, 3.8, 2.8), (0, 6, 23), "f", "head", side=".... ..k. kkkk", front="k"),
        Limb((2, 2.4, 0.9), (0, 6.4, 25.8), "r", "head"),
        Limb((1, 4.4, 0.9), (0, 10, 23.6), "y", "head"),
    ],
    {"f": "#f8f6f0", "g": "#d8dce4", "d": "#4a4650", "r": "#e03030", "y": "#c8b060"},
    act="wings",
)

PANDA_FACE = (
    "............ ............ ............ ..bb....bb.. .bwb....bwb. .bbb....bbb. "
    ".bb..kk..bb. p....kk....p ....k..k.... ............"
)
PANDA_COLORS = {"f": "#f4f0e4", "b": "#33303c", "p": "#f4c4bc", "g": "#6cb048", "d": "#3f8238"}


def _panda_head(y: float, z: float) -> list[Limb]:
    return [
        Limb((11, 8, 9), (0, y, z), "f", "head", front=PANDA_FACE),
        Limb((3.2, 2, 3.2), (4.6, y - 0.5, z + 8), "b", "head", True),
    ]


PANDA = Model(
    [
        Limb((12.5, 15, 10.5), (0, -1, 4), "f", side="..........bbbb.", top=". b b . . . . . ."),
        Limb((4.4, 4.4, 6), (4.2, 3.6, 0), "b", "leg", True),
        Limb((4.4, 4.4, 6), (4.2, -5.8, 0), "b", "hind", True),
        Limb((3, 2, 3), (0, -9.2, 9), "f", "tail"),
        *_panda_head(9.5, 6.5),
    ],
    PANDA_COLORS, act="feed",
)
PANDA_SITTING = Model(
    [
        Limb((13, 11, 13), (0, -1, 0), "f", around="b b b . . . . . . . ."),
        Limb((4.4, 7, 4.6), (5, 6, 0), "b", pair=True, turn=(-22, 0, 0),
             front="p.p.p ..... .ppp. .ppp. ....."),
        Limb((3.8, 8, 3.8), (5.6, 4.6, 7.6), "b", "arm", True, (6, 1, 10), (28, -8, 0)),
        Limb((1.2, 1.2, 13), (2.6, 8.2, 4.5), "g", "arm", pivot=(6, 1, 10), turn=(0, 14, -14),
             around=". . d . . d . . d ."),
        Limb((5, 0, 3), (5.4, 8.6, 11.5), "g", "arm", around="..___ _...d __dd_"),
        *_panda_head(1, 13),
    ],
    PANDA_COLORS,
)
# fmt: on

MODELS = {
    "hen": HEN,
    "sheep": SHEEP,
    "sheep_shorn": replace(SHEEP, limbs=[Limb((8, 13, 6.5), (0, 0, 5.5), "#f0d8c4"), *SHEEP_BARE]),
    "pig": PIG,
    "buffalo": BUFFALO,
    "hare": HARE,
    "crane": CRANE,
    "panda": PANDA,
    "panda_sitting": PANDA_SITTING,
}
