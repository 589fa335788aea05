"""Eyes, claws and hands."""

from models_procedural.color import Color
from models_procedural.rogue.figures.palette import CREAM, INK, SNOW
from models_procedural.rogue.figures.puppet import Part

ALMOND = "-10,2! -4,-4.6 4,-5 11,-2.5! 5,4 -3,4.6"
GLANCE = -1.6  # towards the well, in tenths of an eye's radius


def round_eye(
    p: Part, x: float, y: float, radius: float, iris: Color, lid: Color, scowl: float = 0
) -> None:
    """A bulging eye. With `scowl`, in degrees, its lid comes down towards the nose on its left."""
    with p.at(x, y, radius / 10):
        ball, look = p.oval(0, 0, 10, SNOW), GLANCE * p.facing
        with p.inside(ball):
            p.oval(look, 0.6, 6.4, iris, edge=0.7)
            p.oval(look, 0.6, 3.7, INK, edge=0)
            p.oval(look - 2 * p.facing, -1.2, 1.6, SNOW, edge=0)
            if scowl:
                with p.at(0, 0, angle=-scowl):
                    p.shape("-14,-14! 14,-14! 14,-4.6! -14,-4.6!", lid)
        with p.shut():
            p.oval(0, 0, 10.2, lid)
            p.brush("-9,1 0,4 9,-1", 2.8)


def slim_eye(
    p: Part, x: float, y: float, width: float, iris: Color, lid: Color, slant: float = 0
) -> None:
    """A long eye whose outer corner, on its right, rises by `slant` degrees."""
    with p.at(x, y, width / 20, -slant):
        look = GLANCE * p.facing
        with p.inside(p.shape(ALMOND, SNOW, edge=0.8)):
            p.oval(look, -0.6, 4.8, iris, edge=0.5)
            p.oval(look, -0.6, (2.3, 3.4), INK, edge=0)
            p.oval(look - 1.8 * p.facing, -2, 1.3, SNOW, edge=0)
        p.brush("-11,2.6 -4,-4.8 4,-5.2 15,-3.6", 2.8)
        with p.shut():
            p.oval(1.5, -1, (14, 7.6), lid, edge=0)
            p.brush("-11,1 1,3.4 14,-2", 2.8)


def paw(p: Part, x: float, y: float, size: float, color: Color, angle: float = 0) -> None:
    """Toes downwards, 20 units wide at size 1."""
    with p.at(x, y, size, angle):
        p.oval(0, -1, (10, 7), color)
        for toe in (-6.6, 6.6, 0):
            p.oval(toe, 3, (3.9, 4.6), color, edge=1)
            p.shape(f"{toe - 2},5! {toe + 2},5! {toe * 1.1},11!", CREAM, edge=0.7)


def talons(
    p: Part, x: float, y: float, size: float, color: Color, angle: float = 0, nail: Color = INK
) -> None:
    """A spread hand with its wrist there and its fingers upwards, 26 units long at size 1."""
    with p.at(x, y, size, angle):
        for spread, length in ((-62, 0.7), (36, 0.85), (-22, 1), (7, 1.05)):
            with p.at(0, -5, length, spread):
                p.shape("-3,-17! -5,-25! 0.6,-17!", nail, edge=0.6)
                p.limb("0,0 0.8,-10 -1.2,-17", (2.6, 2.4, 1.8), color, edge=1)
        p.oval(0, -4, (5.8, 6.4), color, edge=0)
        p.brush("-6,-3 -3,2 3,2 6,-4", 1.4)


def fist(p: Part, x: float, y: float, radius: float, color: Color, angle: float = 0) -> None:
    with p.at(x, y, radius / 10, angle):
        p.shape("-9,-8 3,-10 10,-4 10,5 3,10 -8,9 -11,0", color)
        for finger in (-4, 0.5, 5):
            p.line(f"-10,{finger} -1,{finger - 0.6}", 1.3)
