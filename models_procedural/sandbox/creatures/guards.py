"""The guards of tombs, camps and the Dragon King's palace."""

from models_procedural.sandbox.creatures.rig import Limb, Model

# fmt: off
LAMELLAR = "ddddddddd .d.d.d.d. .r.r.r.r. ddddddddd d.d.d.d.d r.r.r.r.r ddddddddd .d.d.d.d."


def _warden(eyes: str, cracks: str) -> Model:
    return Model(
        [
            Limb((3.6, 4.6, 8), (2.3, 0, 0), "c", "leg", True, around=". . d . d . . d"),
            Limb((10.4, 7, 6), (0, 0, 7), "c",
                 around=".......... .d..d..d.. .d..d.xd.. .d..dx.d.. .d..d..d.. gggggggggg"),
            Limb((9.4, 6.2, 9), (0, 0, 13), "l", around=LAMELLAR),
            Limb((7.4, 6.8, 1.6), (0, 0, 21.4), "r"),
            Limb((3.2, 3.8, 9), (6.2, 0, 12.5), "c", "arm", around=". . . . x . d . ."),
            Limb((4.2, 5, 3.6), (6.4, 0, 18.6), "l", "arm", around="d.d.d .r.r. ddddd"),
            Limb((1, 1, 27), (6.4, 3, 3), "o", "arm", around=". . . r . . . . . . . . ."),
            Limb((0.6, 7, 6), (6.4, 4.4, 27), "b", "arm", top="_", front="_", back="_",
                 side="_.h____ _.h____ ..hhhh_ ....... _..h___ _.h____"),
            Limb((3.2, 6, 3.4), (-6, 1.6, 15), "c"),
            Limb((4.2, 5, 3.6), (-6.4, 0, 18.6), "l", around="d.d.d .r.r. ddddd"),
            Limb((9, 1.2, 15), (-3.8, 5.4, 6.5), "b", turn=(10, 0, 0),
                 front="___hhh___ _hh...hh_ h.......h _h.g.g.h_ h.gg.gg.h h.ge.eg.h _h..g..h_ "
                       "_h.ggg.h_ h.g...g.h h..g.g..h _h.....h_ h.......h h.......h hhhhhhhhh",
                 back="___...___ _......._" + " ........." * 12, top="_",
                 side="_ _ . . . . . . . . . . . ."),
            Limb((7, 7, 7), (0, 0, 23), "c", "head",
                 front="ddddddd ......x .dd.dd. .ee.ee. ...l... .dd.dd. d..d..d",
                 side="ddddddd ddddd.. dddl... ddd.x.. dd...x. d...... .......", back="d", top="d"),
            Limb((3, 3, 3), (1.6, -1, 30), "d", "head", around=". . r"),
        ],
        {"c": "#b08a64", "l": "#9c8268", "d": "#5e4c42", "r": "#a8483a", "g": "#c8a050",
         "b": "#4f8474", "h": "#8fbca4", "o": "#4a3630", "e": eyes, "x": cracks},
        scale=0.94, lift=1.5,
    )


SEGMENTS = "l l . d l l . d"
SHRIMP = Model(
    [
        Limb((1.6, 2, 8), (2.4, 1, 0), "o", "leg", True, around=". . l . . l . d"),
        Limb((2.4, 4, 1), (2.4, 2, 0), "d", "leg", True),
        Limb((7, 6, 7), (0, 0, 7), "o", turn=(0, -14, 0), around=SEGMENTS, front="w p w p w p"),
        Limb((8, 6.6, 7), (0, 0.6, 13), "o", around=SEGMENTS,
             front="bbbbbbbb bb.gg.bb b.gwwg.b b.gwwg.b bb.gg.bb bbbbbbbb gggggggg"),
        Limb((5.6, 6, 4.4), (0, -4, 4.6), "o", "tail", turn=(0, 32, 0), top=SEGMENTS,
             side="l.dl.d"),
        Limb((4, 5, 3), (0, -8.4, 3), "o", "tail", top=SEGMENTS, side="l.dl.d"),
        Limb((9, 5, 0.6), (0, -12.2, 4.6), "d", "tail", turn=(0, -28, 0), around="_",
             top="___ooo___ _oo.o.oo_ oo.ooo.oo ll.lll.ll ll_lll_ll",
             bottom="___ooo___ _oo.o.oo_ oo.ooo.oo ll.lll.ll ll_lll_ll"),
        Limb((2, 2.2, 7), (5, 1, 12), "o", "arm", True, around=". . l . . d d"),
        Limb((0.9, 24, 0.9), (5, 5, 12.4), "b", "arm", turn=(0, 10, 0)),
        Limb((2.4, 2.4, 2.4), (5, 15, 13.4), "r", "arm"),
        Limb((0.6, 5, 1.8), (5, 18.6, 14.4), "s", "arm", turn=(0, 10, 0)),
        Limb((6.4, 8, 6), (0, 2, 20), "o", "head", side="llllll.. l....... ...d.... ..d..... "
             ".d..pppp .dpppppp", front="l . . . p p"),
        Limb((1.2, 7, 2.6), (0, 8, 24.4), "l", "head", turn=(0, 22, 0), top="_",
             side="._._.__ ......_ .......", front="_ _ ."),
        Limb((2.2, 2.2, 2.6), (3.4, 5.4, 24.4), "k", "head", True, front="w. .. ..",
             side=".w .. .."),
        Limb((0, 15, 11), (2, -1.5, 26), "r", "head", True, turn=(12, 0, 10),
             side="____......_____ __..______..___ _.__________.__ .____________._ "
                  "._____________. ______________. ______________. ______________."),
    ],
    {"o": "#e8704a", "l": "#f8a070", "d": "#b8442f", "p": "#f8d8b8", "b": "#2f5f8a",
     "g": "#e8bd4a", "r": "#d8342c", "s": "#dfe8f0"},
    scale=0.95, lift=-0.5,
)

PENNANT = "r______ rr_____ ryrr___ ryyyrr_ ryyyyrr ryrrr__ rr_____"
CRAB = Model(
    [
        Limb((19, 13, 9), (0, 0, 9), "c",
             top="l.l.l.l.l.l ........... ..d.....d.. ...d.d.d... ...ddddd... ..d.....d.. "
                 "...........",
             front="l.l.l.l.l.l.l ............. ....wkwkw.... ....kkkkk.... ppppwpppwpppp "
                   "ppppppppppppp", around="l . . d p p"),
        Limb((13, 10, 5), (0, 0.5, 5), "p",
             front="ggggggggggggg .d..gyyyg..d. .d..gyryg..d. ..d..ggg..d.. ............."),
        *(
            limb
            for y, heading, step in ((1.5, 12, 1), (-3.6, -26, -1))
            for limb in (
                Limb((7, 2, 2), (10.6, y + heading / 16, 9), "c", "crawl", True,
                     (0.01 * step, y, 8), (heading, 0, -18)),
                Limb((1.7, 1.7, 11), (14.6 - abs(heading) / 24, y + heading / 8, 0), "c", "crawl",
                     True, turn=(heading, 0, -10), around="l . . p . . d d"),
            )
        ),
        Limb((3, 7, 3), (9.5, 7.5, 10), "c", "arm", True, (9, 4, 12), (-16, 0, 0)),
        Limb((6, 7, 7.4), (9, 13, 8.4), "r", "arm", True, turn=(20, 0, 0), top="l.l ... .l.",
             side="g...... g..l... g....l. g.l.... g......"),
        Limb((3.4, 6, 2.6), (6.8, 18.6, 13), "r", "arm", True, turn=(28, -12, 0), front="w",
             side="....ww .w.w.w"),
        Limb((2.8, 5, 2), (7, 18, 8.6), "r", "arm", True, turn=(28, 8, 0), front="w",
             side="w.w.w ...ww"),
        Limb((1.2, 1.2, 3), (3.4, 5.4, 18), "c", "head", True, (0, 3, 18)),
        Limb((2.8, 2.6, 2.8), (3.4, 5.6, 20.4), "w", "head", True, front="kkk .ek .kk"),
        Limb((8, 6, 3), (0, 1, 18), "g", "head", front="...yy... .y.rr.y. yyyyyyyy"),
        Limb((2.4, 2.4, 5), (0, 1, 21), "r", "head", around="y . . ."),
        Limb((0.8, 0, 17), (4.5, -7, 13), "g", "tail", True, (0, -6, 13), (0, 0, 16)),
        Limb((7, 0, 7), (9.4, -7, 21.6), "r", "tail", True, turn=(0, 0, 16),
             back=PENNANT, front=" ".join(row[::-1] for row in PENNANT.split())),
    ],
    {"c": "#3f7470", "l": "#7fb0a0", "d": "#2a4c54", "p": "#eadcb8", "g": "#d8a838",
     "y": "#ffe08a", "r": "#d0482f", "e": "#ffd040!"},
    lift=1.3,
)

BANDIT = Model(
    [
        Limb((3.6, 4.2, 9), (2.2, 0, 0), "t", "leg", True, around=". . . . w d w k k"),
        Limb((9.8, 6.4, 4), (0, 0, 8), "f",
             around="rrrrrrrrrr .k..k..k.. .k.k...k.. _..._.k.._", bottom="t"),
        Limb((9, 5.6, 9), (0, 0, 12), "v",
             front="..sssss.. ..sssss.. ...sks... ...sss... d...s...d .d.....d. ..d...d.. "
                   "......... rrrrrrrrr", around=". . . . . . . . r"),
        Limb((3.2, 3.6, 9.6), (6, 0, 11), "s", "arm", True, around="v v . . . d d . ."),
        Limb((1, 4, 1), (6, 1.4, 11.4), "r", "arm"),
        Limb((2.6, 0.8, 2.6), (6, 3.6, 10.6), "g", "arm"),
        Limb((0.6, 12, 4), (6, 9.8, 10.6), "i", "arm", turn=(0, 8, 0), top="_", front="_",
             side="____g_g_g_.. ............ ...........w wwwwwwwwwww_", bottom="_"),
        Limb((8, 7.6, 7.6), (0, 0, 21), "s", "head",
             front="rrrrrrrr kk....kk .kk..kkk .wk..kk. ...ss... h.hhhh.h hhhwwhhh hhhhhhhh",
             side="rrrrrrrr hhhhh... hhhh.... hhh..h.. hh...h.. h....hh. ....hhhh ....hhhh",
             back="r h h h h h . ."),
        Limb((8.6, 8.2, 2), (0, 0, 28), "r", "head"),
        Limb((3, 3, 2.4), (0, -0.6, 30), "h", "head"),
        Limb((4, 0, 6), (1, -5, 23), "r", "head", turn=(0, -16, 0),
             around="_.._ _.._ .... .__. .__. .___"),
    ],
    {"s": "#d8a078", "h": "#2e2a34", "r": "#c0382c", "v": "#5a4a3c", "d": "#3a3030",
     "t": "#46506a", "f": "#e0a040", "g": "#d8b04c", "i": "#aab4c0"},
    scale=0.93,
)

MODELS = {
    "tomb_warden": _warden("#8a6c50", "#8a6c50"),
    "tomb_warden_awake": _warden("#6ff0d0!", "#6ff0d0!"),
    "shrimp_soldier": SHRIMP,
    "crab_general": CRAB,
    "bandit": BANDIT,
    "dart": Model(
        [
            Limb((1.4, 5, 0.6), (0, 0, -0.3), "#c5ccd6"),
            Limb((1.4, 4, 1.4), (0, -4.5, -0.7), "#d8342c"),
        ]
    ),
}
# fmt: on
