"""The altars' bosses: a model for each phase, and how each of them stands in each pose."""

from collections.abc import Callable
from typing import NamedTuple

from models_procedural.sandbox.creatures.rig import Limb, Model


class Pose(NamedTuple):
    left: float = 0.0  # radians that an arm is raised
    right: float = 0.0
    nod: float = 0.0  # radians, up
    lean: float = 0.0  # degrees, back
    twist: float = 0.0  # degrees, to the left
    lift: float = 0.0  # blocks
    lunge: float = 0.0


# fmt: off
THUNDER = "llll.llll.lll l..l.l..l.l.. l.ll.l.ll.l.l l....l....l.. lllllllllllll"
MASK = """
    .lll...l..l...lll. l...l..l..l..l...l l.l.llll..llll.l.l ..l...d.ll.d...l..
    .kkkk.d.ll.d.kkkk. kyywyk..ll..kywyyk kyyyyyk.ll.kyyyyyk .kkkkk.llll.kkkkk.
    d.....lkllkl.....d .dd..llllllll..dd.
"""
FURNACE = """
    ww.ww.w.w.ww.ww ww.ww.....ww.ww w..o..y.y..o..w .ooyyoyyyoyyoo. oyyyyywwwyyyyyo
    oyywyywwwyywyyo .w.yw.w.w.wy.w. ww.ww.www.ww.ww
"""
CRACKED = """
    ....c.......c... ...c...v....c... v..cc.....cc..v. .....c...c...... ..v...c.c.......
    ......c..c...vv.
"""
STUDS = "....... .l.l.l. ....... .l.l.l. ....... .l.l.l. ......."


def taotie(phase: int) -> Model:
    shoulder, neck = (15, 0, 30), (0, 8, 26)
    flame = "__o__ _oo_o _oyoo ooyyo oyyyo oywyo"
    limbs = [
        Limb((8, 9, 11), (7.5, 0, 2), "b", "hind", True, around=". l d . c . d l"),
        Limb((10, 12, 3), (7.5, 1.5, 0), "d", "hind", True, front="..... w.w.w w.w.w"),
        Limb((22, 17, 3), (0, 0, 10), "d"),
        Limb((26, 20, 16), (0, 0, 12.5), "b", side=CRACKED, back=CRACKED, front=CRACKED),
        Limb((27, 21, 5), (0, 0, 28), "d", around=THUNDER),
        Limb((29, 23, 2), (0, 0, 33), "l",
             top="......... .ooyoyoo. .oyywyyo. .oywwyoo. .ooyyoyo. ........."),
        Limb((17, 2, 9), (0, 10.2, 13), "r", front=FURNACE),
        Limb((20, 4, 2), (0, 11, 11.5), "l"),
        Limb((1.6, 3, 15), (13, 10, 13), "l", "body", True, around=". d . d . d . d"),
        Limb((1.6, 3, 15), (13, -10, 13), "l", "body", True, around=". d . d . d . d"),
        # The cauldron's two handles, and the fire between them.
        Limb((2.5, 11, 9), (10.5, -2, 35), "b", "body", True, side="lllll l___l .___. .___. .___."),
        Limb((11, 0, 9 + 3 * phase), (0, -2, 35), "o", "spin", pivot=(0, -2, 35), around=flame),
        Limb((0, 11, 9 + 3 * phase), (0, -2, 35), "o", "spin", around=flame),
        Limb((6, 6, 16), (0, -12.5, 22), "d", around=". l . . v . l . .", top="... .y. ..."),
        # Its mask, with a ram's horns and tusks.
        Limb((22, 5, 12), (0, 11.5, 22), "b", "head", pivot=neck, front=MASK),
        Limb((4, 3, 7), (0, 14.5, 22), "l", "head", front="... ... ... k.k"),
        Limb((2, 2, 7), (8.5, 13.5, 17), "w", "head", True, turn=(0, 0, 10)),
        Limb((4, 4, 9), (9, 11, 32), "l", "head", True, turn=(0, 0, 35), around=". d . d . d"),
        Limb((8, 3.4, 3.4), (15, 11, 38.5), "l", "head", True, around=".d.d.d"),
        Limb((2.6, 2.6, 7), (18.6, 11, 40), "t", "head", True, turn=(0, 0, -12)),
        # Arms that end in forge hammers.
        Limb((9, 12, 8), (18, 0, 26.5), "b", "arm", True, shoulder, around=THUNDER, top=STUDS),
        Limb((5, 5, 13), (18.5, 0, 14), "d", "arm", True, around=". l . c . l ."),
        Limb((9, 14, 9), (18.5, 0, 5.5), "i", "arm", True, around=STUDS, bottom="ooo oyo ooo"),
        Limb((10, 2, 10), (18.5, 7.5, 5), "t", "arm", True, front="..... .ooo. .oyo. .ooo. ....."),
        Limb((10, 2, 10), (18.5, -7.5, 5), "t", "arm", True),
    ]
    palette = {
        "b": ("#5f8f78", "#7a7a52", "#7a5040")[phase], "d": "#34463f", "l": "#cfa653",
        "v": "#7cc4a4", "i": "#4a4858", "r": "#7a1c10!", "o": "#ff6a20!", "y": "#ffc848!",
        "w": "#fff2c8!", "c": ("#34463f", "#ff6a20!", "#ffc848!")[phase],
        "t": ("#cfa653", "#e8782c!", "#ff9a38!")[phase],
    }
    return Model(limbs, palette, scale=1.7)


SCALES = ".d..d..d..d. d.dd.dd.dd.d ..l..l..l..l dd.dd.dd.dd. l..l..l..l.. .dd.dd.dd.dd"
BELLY = "dcccccd .eeeee. dcccccd .eeeee. dcccccd .eeeee."
MAIL = """
    gggggggggggg .h.h.gg.h.h. h.h.gppg.h.h .h.gpwppg.h. h.hgppppgh.h .h.hgppgh.h. h.h.hggh.h.h
    rrrrrrrrrrrr
"""
FLAG = """
    g______ gr_____ grrr___ grgrrr_ grrrrrg grrrg__ grg____ g______ g______ g______ g______
    g______
"""
BROW = "ww......ww .www..www. .yyk..kyy. .yyk..kyy. .......... .......... .........."
FLAG_FRONT = " ".join(row[::-1] for row in FLAG.split())
PLATES = ".h..h..h..h. h.hh.hh.hh.h ............ hh.hh.hh.hh. ............ .hh.hh.hh.hh"


def flood_king(phase: int) -> Model:
    shoulder, neck = (9, 0, 33), (0, 0, 36)
    limbs = [
        # A coil on the floor, and the body that rears out of it.
        Limb((20, 7, 7), (0, 7.5, 0), "s", around=SCALES, top=SCALES),
        Limb((7, 18, 7), (10, -1, 0), "s", "body", True, around=SCALES, top=SCALES),
        Limb((18, 7, 7), (0, -9, 0.5), "s", around=SCALES, top=SCALES),
        Limb((17, 16, 6), (0, -1, 6), "s", turn=(35, 0, 0), around=SCALES, top=SCALES),
        Limb((10, 9, 14), (0, 1, 10), "s", turn=(0, 8, 0), around=SCALES, front=BELLY),
        Limb((5, 12, 5), (3, -17, 2), "s", "tail", pivot=(3, -11, 3), around=SCALES, top=SCALES),
        Limb((3.5, 3.5, 11), (3, -23, 3), "s", "tail", turn=(0, 20, 0), around=SCALES),
        Limb((0, 11, 10), (3, -26, 12), "f", "tail",
             side="._._._. ....... _.w.w._ __.w.__ ___.___"),
        # A general's armour, with the four flags of the stage.
        Limb((14, 11.5, 5), (0, 0, 19), "a", around="gggggg .h..h. .h..h. g_gg_g"),
        Limb((15, 10, 11), (0, 0, 24), "a", around=PLATES, front=MAIL),
        Limb((8, 0, 20), (8, -6, 30), "r", "body", True, turn=(0, 0, 12), back=FLAG,
             front=FLAG_FRONT),
        Limb((8, 0, 20), (15, -6.5, 26), "r", "body", True, turn=(0, 0, 42), back=FLAG,
             front=FLAG_FRONT),
        Limb((7, 9, 5), (10.5, 0, 31), "g", "arm", True, shoulder, turn=(0, 0, 15),
             around=". h . r"),
        Limb((4.5, 4.5, 9), (10.5, 0, 23), "s", "arm", True, around=". d . g a a g"),
        Limb((5, 5, 4), (10.5, 0, 19), "d", "arm", True, front="..... ..... w.w.w"),
        Limb((1.4, 44, 1.4), (10.5, 8, 20.3), "r", "arm", pivot=shoulder),
        Limb((3, 2, 3), (10.5, 29, 19.5), "g", "arm"),
        Limb((1, 13, 1.8), (10.5, 36, 20.1), "t", "arm"),
        Limb((9, 1.8, 1.2), (10.5, 31, 20.4), "t", "arm"),
        Limb((1.4, 8, 1.2), (6, 34.5, 20.4), "t", "arm", turn=(10, 0, 0)),
        Limb((1.4, 8, 1.2), (15, 34.5, 20.4), "t", "arm", turn=(-10, 0, 0)),
        # A dragon's head: brow, snout, jaw, beard, whiskers, mane and antlers.
        Limb((10, 10, 8), (0, 1, 36), "s", "head", pivot=neck, side=SCALES,
             front=BROW),
        Limb((7, 8, 3), (0, 9.5, 37), "s", "head", front=".k...k. ....... wk.k.kw",
             side="........ ........ w.w.w.ww", top=".ll.ll. ....... ...d... ...d..."),
        Limb((6, 8, 1.6), (0, 8.5, 34), "c", "head", turn=(0, -14, 0),
             top="w.ww.w .rrrr. wrrrrw .rrrr."),
        Limb((4, 1.5, 7), (0, 8, 27.5), "w", "head", around=".... .... _.._ _.__"),
        Limb((8, 0.6, 0.6), (7, 12, 37.5), "g", "head", True, turn=(0, 0, -14)),
        Limb((0.6, 0.6, 8), (11, 12, 31), "g", "head", True),
        Limb((19, 1, 13), (0, -2.5, 33), "f", "head",
             around="_._..._._ ......... _......._ ......... _......._ ._....._."),
        Limb((1.6, 1.6, 11), (4.5, -1, 43), "c", "head", True, turn=(0, 14, 20)),
        Limb((5, 1.3, 1.3), (7.5, -1, 47.5), "c", "head", True, turn=(0, 0, -20)),
        Limb((1.2, 1.2, 4), (4.2, -1.5, 50), "c", "head", True, turn=(0, 0, -25)),
        Limb((5, 4, 3), (0, 3, 44), "g", "head", front="._._. ..p.. ....."),
    ]
    limbs += [
        Limb((3, 3, 3), (19, 0, 12 + 9 * n), "p", "spin", True, (0, 0, 0), turn=(45, 35, 0))
        for n in range(phase + 1)
    ]
    palette = {
        "s": ("#2f8fb0", "#2c6fb4", "#4450a8")[phase], "d": "#1f4f80", "l": "#7fd8e0",
        "c": "#f0e4c0", "e": "#d8c490", "a": "#243a5c", "h": "#5a86b8", "g": "#e8bd4a",
        "r": "#c8382c", "p": "#8ff0f0!", "t": "#dff6ff!",
        "f": ("#58d0c0", "#70e0f0", "#e8f8ff!")[phase],
        "y": ("#ffe060!", "#ffb040!", "#ff5a48!")[phase],
    }
    return Model(limbs, palette, scale=1.6)


_COMMON = {
    "sunk": Pose(lift=-6),
    "roar": Pose(2.5, 2.5, 0.5, 10),
    "raise_both": Pose(2.9, 2.9, 0.25, 10, lift=0.2),
    "reel": Pose(0.3, 0.1, -0.5, -16, 10, -0.6),
    "fall": Pose(1.6, 0.4, 0.5, 22, 15, -1.1),
    "crouch": Pose(-0.7, -0.7, -0.1, -14, lift=-0.4, lunge=-0.4),
}
POSES = {
    "taotie": _COMMON | {
        "idle": Pose(0.25, 0.25),
        "raise_right": Pose(0.3, 2.3, 0.1, 5, -38),
        "swing_right": Pose(-0.3, 1.2, -0.1, -9, 50, lunge=0.7),
        "raise_left": Pose(2.3, 0.3, 0.1, 5, 38),
        "swing_left": Pose(1.2, -0.3, -0.1, -9, -50, lunge=0.7),
        "slam": Pose(0.95, 0.95, -0.2, -20, lift=-0.35),
        "cast": Pose(-0.6, -0.6, 0.45, 12),
        "rush": Pose(-1.0, -1.0, -0.25, -22),
        "inhale": Pose(-0.5, -0.5, 0.55, 14, lunge=-0.4),
        "breathe": Pose(-0.8, -0.8, 0.6, -10),
    },
    "flood_king": _COMMON | {
        "idle": Pose(0.3, 1.25),
        "draw": Pose(1.2, -0.1, -0.1, 8, 4, lunge=-0.9),
        "thrust": Pose(-0.7, 0.3, 0.1, -16, 14, lunge=1.1),
        "raise_right": Pose(0.8, 2.2, 0.1, 6, -55),
        "swing_right": Pose(-0.4, 0.25, -0.1, -8, 80, lunge=0.5),
        "slam": Pose(0.6, 0.1, -0.35, -20, lift=-0.3),
        "cast": Pose(2.6, 1.6, 0.35, 6, lift=0.4),
    },
}
# fmt: on

MODELS: dict[str, Callable[[int], Model]] = {"taotie": taotie, "flood_king": flood_king}
