"""The player: an arm for their own eyes, and a whole figure for the view from outside."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from models_procedural.color import BLACK, WHITE, hex_code, mix, rgb
from models_procedural.sandbox.creatures.rig import Limb, Model
from models_procedural.voxels import Voxels, speckled, voxel

SKIN, ROBE, CUFF = "#e8b890", "#3f6a9a", "#e9e2cf"


def forearm(bracer: str = "", robe: str = ROBE) -> Voxels:
    """It points along +y: a wide sleeve, a cuff or a bracer of that colour, and a fist."""
    arm = np.zeros((7, 48, 7, 4), np.uint8)
    arm[:, :39], arm[:, 39:41], arm[1:6, 41:47, 1:6] = voxel(robe), voxel(CUFF), voxel(SKIN)
    arm[0, 43:46, 4:6] = arm[6, 43:46, 4:6] = arm[1:6, 47, 1:6:2] = voxel("#dca880")
    if bracer:
        arm[:, 30:41] = voxel(bracer)
        arm[:, 30:41:5] = voxel(hex_code(mix(rgb(bracer), WHITE, 0.35)))
    return speckled(arm, 0.025)


FIST = (3.5, 44.5, 3.5)  # its middle, in `forearm`
BOW_GRIP, BOW_TIP = (1, 6, 16), (0, -4.5, 15)  # in `bow`; and from the grip


def bow(wood: str, binding: str) -> Voxels:
    """A recurve bow with no string, upright, and bent away from +y."""
    limbs = np.zeros((2, 8, 32, 4), np.uint8)
    for up, back in enumerate((1, 1, 1, 0, 0, 0, 1, 1, 2, 3, 4, 5, 6, 6, 6, 5)):
        color = voxel(binding if up < 2 or up in (9, 15) else wood)
        limbs[:, 6 - back : 8 - back, (16 + up, 15 - up)] = color
    return speckled(limbs, 0.04)


def cord(color: str) -> Voxels:
    """One voxel, to be stretched."""
    return np.array([[[voxel(color)]]], np.uint8)


def arrow() -> Voxels:
    """It points along +y, from its nock."""
    shaft = np.zeros((5, 44, 5, 4), np.uint8)
    shaft[2, :, 2] = voxel("#b88a50")
    shaft[1:4, 38:41, 1:4] = shaft[2, 41:, 2] = voxel("#d8dee8")
    shaft[(0, 1, 3, 4), 1:7, 2], shaft[2, 1:7, (0, 1, 3, 4)] = voxel(CUFF), voxel("#c8382c")
    return shaft


SHOULDER, HAND = (5.4, 0, 18.5), (5.4, 0.5, 10)  # on the right, in the model's pixels
HIP, NECK = (2, 0, 9), (0, 0, 20)
FACE = (
    "hhhhhhhhhh hhhh.hhhhh hh......hh h.hh..hh.h ..wk..kw.. ..kk..kk.. .p......p. ....mm.... "
    ".........."
)
PALETTE = {
    "s": SKIN, "r": ROBE, "c": CUFF, "h": "#2e2834", "p": "#eb9c88", "m": "#b86858",
    "o": "#b8402f", "t": "#4a4652", "y": "#d2b268", "u": "#a88444", "j": "#4fd0a0",
}  # fmt: skip

# fmt: off
BODY = [
    Limb((3.6, 3.8, 9), (2, 0, 0), "t", "hind", True, HIP, around=". . . . c c c k k"),
    Limb((8, 5, 8), (0, 0, 12), "r",
         front=".cssssc. ..cssc.. ...cc... ..cc.... .cc..... ........ oooooooo oooooooo",
         around=". . . . . . o o"),
    Limb((9, 5.8, 5), (0, 0, 7), "r", around=". . . . c",
         front="..o...j.. ..o...j.. ..o...o.. ......... ccccccccc"),
    Limb((3.4, 4, 8), (5.6, 0, 11.6), "r", "arm", True, SHOULDER, around=". . . . . . c"),
    Limb((2.4, 2.6, 2.6), (5.6, 0, 9), "s", "arm", True),
    Limb((8.6, 8, 8), (0, 0, 20), "s", "head", pivot=NECK, front=FACE, top="h",
         side="hhhhhhhh hhhhhhhh hhhhhhh. hhhhh.h. hhhp..h. hhh..... hh...... ........",
         back="h h h h h h h ."),
]
TOPKNOT = [
    Limb((3.4, 3.4, 3.2), (0, -1, 28), "h", "head", pivot=NECK, around=". . o"),
    Limb((7, 0.7, 0.7), (0, -1, 29.5), "j", "head"),
]
STRAW_HAT = [  # slung on the back
    Limb((10, 1, 10), (0, -3.2, 9.5), "y", turn=(0, 0, 45), back="uuuuu u...u u...u u...u uuuuu"),
    Limb((5, 1.6, 5), (0, -4.2, 12), "y", turn=(0, 0, 45), back="... .u. ..."),
]
BUNS = [Limb((3.2, 3.2, 3.2), (3.6, -0.5, 27), "h", "head", True, NECK, around=". . o")]
BRAID = [
    Limb((2.4, 2, 11), (0, -4.8, 14), "h", "head", pivot=NECK, around=". . . o . . . . . o ."),
    Limb((2, 1, 2), (3.4, 3, 27), "p", "head", pivot=NECK),
]
CAP = [
    Limb((9.2, 8.6, 2.4), (0, 0, 26.6), "k", "head", pivot=NECK, front="....j.... ........."),
    Limb((6, 4, 3), (0, -1.6, 29), "k", "head"),
    Limb((5, 0.6, 1.4), (6.6, -3.8, 27), "k", "head", True),
]
WIDE_HAT = [
    Limb((14, 14, 1), (0, 0, 27.4), "y", "head", pivot=NECK, around="u"),
    Limb((9, 9, 1.4), (0, 0, 28.4), "y", "head"),
    Limb((4, 4, 1.4), (0, 0, 29.8), "u", "head"),
]
SCALES = "lllllllll .d.d.d.d. ......... d.d.d.d.d ......... .d.d.d.d."
# In the letters of one piece: `l` and `d` are its light and dark shades.
ARMOUR = {
    "head": [
        Limb((9.8, 9.2, 6.5), (0, 0, 22.5), "", "head", pivot=NECK, bottom="_",
             front="....l.... dddlllddd ._______. ._______. ._______. ._______.",
             side="........ dddddddd ......__ .d.d..__ .....___ d.d.d___", back=SCALES),
        Limb((5, 5, 1.6), (0, 0, 29), "", "head"),
        Limb((1.8, 1.8, 3), (0, 0, 30.6), "o", "head"),
    ],
    "body": [
        Limb((8.8, 6, 6.2), (0, 0, 14), "", around=SCALES,
             front="ll_____ll .d.lll.d. ..ldddl.. d.ldddl.d ...lll... .d.d.d.d."),
        Limb((4.4, 5, 3.8), (5.8, 0, 16.4), "", "arm", True, SHOULDER, around="l . d o"),
    ],
    "legs": [Limb((9.8, 6.6, 5.6), (0, 0, 6.2), "", around=SCALES, top="_", bottom="_")],
    "feet": [Limb((4.2, 5, 4), (2.1, 0.3, 0), "", "hind", True, HIP, around="l . . d")],
}
# fmt: on


class Look(NamedTuple):
    name: str
    robe: str
    sash: str
    hair: str
    headgear: list[Limb]
    outline: str  # of that, from the front, for a portrait


LOOKS = (
    Look("青衫", ROBE, "#b8402f", "#2e2834", TOPKNOT, "....hh.... ...jhhj..."),
    Look("红袄", "#c8443c", "#e8c050", "#2e2834", BUNS, ".hh....hh. .oo....oo."),
    Look("渔翁", "#6f8a50", "#6b4a30", "#d8d4cc", WIDE_HAT, "...yyyy... uyyyyyyyyu"),
    Look("书生", "#e8e4d8", "#4a6a9a", "#2e2834", CAP, "...kkkk... kkkkjjkkkk"),
    Look("采茶", "#3f9a88", "#f0ece0", "#4a3028", BRAID, ".......... .......pp."),
    Look("游侠", "#3a3844", "#c8443c", "#2e2834", WIDE_HAT, "...yyyy... uyyyyyyyyu"),
    Look("桃衣", "#ee9ab4", "#8c58c0", "#6b4a30", BUNS, ".hh....hh. .oo....oo."),
    Look("道童", "#e8a838", "#3a3844", "#4a3028", TOPKNOT, "....hh.... ...jhhj..."),
)


def _palette(look: Look) -> dict[str, str]:
    return PALETTE | {"r": look.robe, "o": look.sash, "h": look.hair}


def portrait(number: int) -> list[list[str]]:
    """Head and shoulders, as rows of colours; empty where nothing is."""
    look = LOOKS[number]
    colors = _palette(look) | {"k": "#221e2a", "w": "#faf6eb", ".": ""}
    rows = (*look.outline.split(), *FACE.replace(".", "s").split(), "rrrcsscrrr", "rrrrccrrrr")
    return [[colors[letter] for letter in row] for row in rows]


SEATS = {"sit": (80, 6), "straddle": (25, 35)}  # degrees that the legs turn forwards, and apart


def _seated(leg: Limb, forwards: float, apart: float) -> Limb:
    (x, y, z), half = leg.at, leg.size[2] / 2
    drop, pitch, roll = HIP[2] - z - half, math.radians(forwards), math.radians(apart)
    x, drop = x + drop * math.sin(roll), drop * math.cos(roll)
    at = x, y + drop * math.sin(pitch), HIP[2] - drop * math.cos(pitch) - half
    return replace(leg, at=at, turn=(0, forwards, -apart))


def figure(armour: Mapping[str, Sequence[str]], posture: str = "", look: int = 0) -> Model:
    """`armour` gives the colour and the trim of what is worn on each part."""
    headgear = LOOKS[look].headgear * ("head" not in armour)
    limbs = [*BODY, *headgear, *STRAW_HAT * ("body" not in armour and not look)]
    palette = _palette(LOOKS[look])
    for number, (part, (color, trim)) in enumerate(armour.items()):
        light, dark = str(2 * number), str(2 * number + 1)
        palette[edge := "ABCD"[number]] = trim
        palette[light] = hex_code(mix(rgb(color), WHITE, 0.35))
        palette[dark] = hex_code(mix(rgb(color), BLACK, 0.3))
        limbs += [limb.repainted(color, l=light, d=dark, o=edge) for limb in ARMOUR[part]]
    if seat := SEATS.get(posture):
        limbs = [_seated(limb, *seat) if limb.joint == "hind" else limb for limb in limbs]
    return Model(limbs, palette)
