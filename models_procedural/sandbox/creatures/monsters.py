"""The spirits that come out in the dark, and things that fly through the air."""

from msgspec.structs import replace

from models_procedural.sandbox.creatures.rig import Limb, Model

# fmt: off
STIFF = Model(
    [
        Limb((7, 5, 3), (0, 0.5, 0), "k", around=". . w", front="...b... ...b... wwwbwww"),
        Limb((10, 7, 8), (0, 0, 3), "r",
             around=".......... .......... .......... .......... ..c....c.. .cgc..cgc. "
                    "cgcgccgcgc gggggggggg"),
        Limb((9, 6, 8), (0, 0, 11), "r",
             front="..wwwww.. ...www... ..ggggg.. ..gcocg.. ..gcccg.. ..ggggg.. ......... "
                   "bbbbbbbbb",
             around=". . . . . . . b"),
        Limb((3.5, 9, 3.5), (4.6, 5, 15), "r", "arm", True, (4.6, 0, 17),
             side=".......cc", top="c c . . . . . . ."),
        Limb((2.5, 3, 2), (4.6, 10.5, 15.5), "s", "arm", True, turn=(0, -25, 0)),
        Limb((9, 8, 8), (0, 0, 19), "s", "head",
             front="......... ......... .ddd.ddd. .ded.ded. .ddd.ddd. pp.....pp ..kkkkk.. "
                   "..w...w..",
             side="kkkk.... kkk..... kkk..... kk...... kk...... k....... ........ ........",
             back="k k k k k k . ."),
        Limb((11, 10, 2.5), (0, 0, 26.5), "b", "head"),
        Limb((7, 7, 2), (0, 0, 29), "o", "head"),
        Limb((2, 2, 1.5), (0, 0, 31), "g", "head"),
        Limb((3, 0, 7), (0, 5.3, 21.8), "y", "head", turn=(0, 8, 0),
             front="..... .ooo. ..o.. .ooo. .o... ..oo. .o.o. ..o.. .oo.. ..... ._._."),
    ],
    {"r": "#35607a", "b": "#232638", "c": "#7fc0c0", "g": "#d8b04c", "o": "#c8382c",
     "s": "#a9cdb8", "d": "#4d6a6c", "e": "#fff2a8!", "p": "#d98c98", "y": "#f0d060!"},
    scale=0.92, gait="hop",
)

SPIDER = Model(
    [
        Limb((10, 10, 8), (0, -5.5, 4), "v", "tail", turn=(0, -14, 0),
             top=".......... ....gg.... .g.gppg.g. .ggp..pgg. ...gppg... .g..gg..g. .gg....gg. "
                 "...gggg... ....pp.... ..........",
             side=".......... .g..g..g.. .g..g..g.. .gg.gg.gg. .......... .......... dddddddddd "
                  "dddddddddd",
             back="..... .g.g. ..w.. ddddd"),
        Limb((7, 6, 5.5), (0, 2.5, 3), "d", "head",
             front=".............. ...ee....ee... .............. ..eeee..eeee.. ..ewee..ewee.. "
                   "..eeee..eeee.. ..eeee..eeee.. .............. .............. .............. "
                   ".............."),
        Limb((1.2, 1.2, 2.5), (1.6, 5.8, 2), "w", "head", True),
        *(
            limb
            for y, heading, step in ((3.5, 32, 1), (1.5, 0, -1), (-0.5, -32, 1))
            for limb in (
                Limb((6.5, 1.4, 1.4), (5.6, y + heading / 18, 6.4), "v", "crawl", True,
                     (0.01 * step, y, 6), (heading, 0, -32)),
                Limb((1.3, 1.3, 9), (9.2 - abs(heading) / 32, y + heading / 8, 0), "v", "crawl",
                     True, turn=(heading, 0, -14), around="g . . g . . . d d"),
            )
        ),
    ],
    {"v": "#6a4c8c", "d": "#3a2c52", "g": "#e8c45a", "p": "#f08aa0!", "e": "#ff5a4a!"},
)

LANTERN = Model(
    [
        Limb((11, 11, 8), (0, 0, 5), "r", around="o.o..y..o.o",
             front="o.........o ..www.kk... .wwkkw..k.. .wwkkw..... ..www...... .k.......k. "
                   ".kwkkkkkwk. ..kkkkkkk.."),
        Limb((8.5, 8.5, 11), (0, 0, 3.5), "o"),
        Limb((6, 6, 13.4), (0, 0, 2.3), "g", top="g"),
        Limb((4, 0, 3), (0, 0, 15.7), "g", around=".... .__. .__."),
        Limb((3, 0.6, 5), (0, 6.4, 1.4), "t", "arm", pivot=(0, 5.5, 6), turn=(0, 18, 0),
             front="... .o. .o. ... _._"),
        Limb((1.6, 1.6, 5), (0, 0, -2.7), "o", "leg", around="g . . . ."),
        Limb((2, 2, 2.5), (9, 0, 8), "f", "spin", True, around="_. .. ww"),
    ],
    {"r": "#f0603a!", "o": "#c0342c!", "y": "#ffa04c!", "g": "#c9973a", "t": "#ffb0b8!",
     "f": "#7fe6f2!", "w": "#fff6d8!"},
    act="swell", gait="float",
)

BLOT = Model(
    [
        Limb((13, 13, 8), (0, 0, 1), "i",
             around="hh........... ............. ............. .............",
             front="hh........... h.ww.....ww.. ..www...www.. ..wkw...wkw.. ..www...www.. "
                   "............. .....rrr..... ............."),
        Limb((16, 16, 1), (0, 0, 0), "i",
             top="__..__._ _....... ........ _......_ _....... ........ _......_ __._..__",
             around="_", bottom="_"),
        Limb((9.5, 9.5, 2.5), (0, 0, 9), "i", top="hh... h.... ..... ..... ....."),
        Limb((5, 5, 2.5), (0, -0.5, 11.5), "h", "tail"),
        Limb((2, 2, 3.5), (0, -1.8, 13.5), "l", "tail", turn=(0, 28, 0)),
        Limb((0, 3, 3), (6.55, -3, 2.5), "r", side="..... .w.w. .www. .w... ....."),
    ],
    {"i": "#34324e", "h": "#55587c", "l": "#8f96b8", "r": "#d8483c!", "w": "#f4f0e0!"},
    act="swell", gait="hop",
)


def _lion(eyes: str, mouth: str) -> Model:
    curls = "dd.dd.dd.dd. d..d..d..d.. ............ .dd.dd.dd.dd .d..d..d..d. ............ " * 2
    return Model(
        [
            Limb((9, 11, 8), (0, -2, 4), "s", turn=(0, 20, 0), top="..m .mm ... m.. ..."),
            Limb((3.5, 3.5, 9), (3, 3.5, 0), "s", "leg", True,
                 front="..... ..... ..... ..... ..... ..... ..... .d.d. .d.d."),
            Limb((3.5, 7, 5), (4, -4, 0), "s", "hind", True,
                 side="..dd... .d..d.. .d.d... ....... mm....m"),
            Limb((3, 3, 7), (0, -9, 6), "s", "tail", around="d.. .d. ..d d.. .d."),
            Limb((3, 2, 3), (0, 6, 6.5), "g", front="... ... .k."),
            Limb((9.6, 5, 1.5), (0, 3, 9), "r"),
            Limb((12.5, 7, 11), (0, 1.5, 10), "s", "head", around=curls, top=curls),
            Limb((9, 3, 8.5), (0, 6, 10.5), "l", "head",
                 front=f".dd...dd. ddd...ddd .ee...ee. .ee.d.ee. ...ddd... {mouth}"),
            Limb((2.5, 2, 2.5), (4.5, 4.5, 20.5), "l", "head", True, front="... .d. .d."),
        ],
        {"s": "#8b929c", "d": "#5c6370", "l": "#a8aeb4", "m": "#6a9450", "g": "#d8b04c",
         "r": "#b8402f", "e": eyes},
    )


MODELS = {
    "stiff": STIFF,
    "spider": SPIDER,
    "lantern_ghost": LANTERN,
    "blot": BLOT,
    "droplet": replace(BLOT, scale=0.5),
    "suanni": _lion("#d4d8d8", "d.......d .ddddddd. ........."),
    "suanni_awake": _lion("#ff6a3c!", "kwkkkkkwk .krrrrrk. .wkkkkkw."),
    "arrow": Model(
        [
            Limb((0.7, 11, 0.7), (0, -6, -0.35), "#8f6238"),
            Limb((1.3, 2, 1.3), (0, 0, -0.65), "#9298a0"),
            Limb((3, 3.5, 0), (0, -10, 0), "w"),
            Limb((0, 3.5, 3), (0, -10, -1.5), "#c8382c"),
        ]
    ),
    "dart": Model(
        [
            Limb((1.8, 4, 0.6), (0, -1, -0.3), "#c5ccd6"),
            Limb((0, 4, 1.6), (0, -5, -0.8), "#d0483c"),
        ]
    ),
    "spark": Model(
        [
            Limb((4, 4, 4), (0, 0, -2), "#ffd868!", "spin"),
            Limb((4, 4, 4), (0, 0, -2), "#ff7a30!", "spin", turn=(45, 35, 0)),
        ]
    ),
}
# fmt: on
