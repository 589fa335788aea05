"""The characters whom a player can be, from the chest up."""

from dataclasses import replace

from models_procedural.color import CLEAR, Color, fade, mix, rgb
from models_procedural.rogue.figures import ornaments as o
from models_procedural.rogue.figures import palette as c
from models_procedural.rogue.figures import paths
from models_procedural.rogue.figures.features import fist, slim_eye
from models_procedural.rogue.figures.puppet import STILL, Mark, Part, Puppet

ROUND_FACE = "0,-52 26,-46 36,-18 30,8 14,20 0,22"
LEAN_FACE = "0,-52 24,-46 31,-20 26,4 12,20 0,24"


def _sitting(sky: Color, rays: int = 0) -> tuple[Puppet, Part, Mark]:
    """The puppet, its one part, and the paper at whose edge its shoulders end."""
    f = Puppet(STILL)
    return f, f.screen, replace(o.screen(f.screen, sky, c.DEEP, rays), edge=0)


def _shoulders(p: Part, paper: Mark, color: Color, collar: Color | None, width: int = 56) -> None:
    with p.inside(paper):
        p.twin(f"0,18 20,24 {width - 8},38 {width + 6},90! 0,90!", color, mix(color, c.INK, 0.35))
        p.twin("0,10! 11,10! 13,28 0,44!", c.SKIN, c.TAN)
        if collar:
            p.limb("-15,24 -8,37 0,46", (4.4,), collar)
            p.limb("15,24 2,46 -40,90", (4.4,), collar)


def _sleeve(p: Part, paper: Mark, path: str, color: Color) -> None:
    with p.inside(paper):
        p.limb(path, (14, 13, 10), color, mix(color, c.INK, 0.3))


def _face(p: Part, outline: str, hair: str, color: Color = c.SOOT, skin: Color = c.SKIN) -> None:
    for _ in p.sides():
        p.oval(33, -10, (6, 8), skin)
    with p.inside(p.twin(outline, skin)):
        for _ in p.sides():
            p.blush(21, 1, 14, c.PINK)
        p.twin(hair, color, mix(color, c.INK, 0.5))
    p.brush("-3,-2 0,0.6 3,-2", 1.5, c.BROWN)


def _bright_eye(p: Part, x: float = 15) -> None:
    p.oval(x, -12, (5.4, 6.8), c.INK, c.BROWN, 0)
    p.oval(x - 1.6 * p.facing, -14.6, 2.1, c.SNOW, edge=0)
    p.brush(f"{x - 7},-15 {x},-19.4 {x + 9},-16", 2.2)


def _grin(p: Part, width: int) -> None:
    with p.inside(p.twin(f"0,6 {width},4! {width * 0.6},14 0,16", c.MAW, edge=0.9)):
        p.oval(0, 16, (7, 4.6), c.PINK, edge=0)
        p.twin(f"0,2! {width},2! {width},7! 0,9", c.SNOW, edge=0)


def taoist() -> Puppet:
    f, p, paper = _sitting(rgb("#7cc7b8"))
    with p.inside(paper):
        o.hills(p, c.TEAL)
    with p.at(56, -2, angle=22):
        p.twin("0,-84! 6,-72! 5,10! 0,10!", c.TAN, c.BROWN)
        o.beads(p, "0,-66 0,-10", 7, 1.2, c.RED)
        p.limb("-11,12 11,12", (3,), c.BROWN)
        p.limb("0,14 0,42", (3.4,), c.RED)
    _shoulders(p, paper, c.BLUE, c.SNOW)
    with p.inside(p.oval(18, 66, 11, c.SNOW)):
        p.shape("18,54! 24,60 18,66 12,72 18,78! 34,78! 34,54!", c.INK, edge=0)
        p.oval(18, 60.5, 1.8, c.INK, edge=0)
        p.oval(18, 71.5, 1.8, c.SNOW, edge=0)
    _sleeve(p, paper, "54,76 56,52 49,35", c.BLUE)
    _sleeve(p, paper, "-44,84 -56,66 -55,53", c.BLUE)
    fist(p, 46, 24, 9, c.SKIN, 22)
    p.oval(0, -64, (14, 13), c.SOOT)
    p.limb("-26,-68 24,-62", (2.6, 1), c.JADE)
    p.limb("8,-54 28,-60 42,-48", (2, 3.6, 0.5), c.BLUE)
    _face(p, ROUND_FACE, "0,-60! 42,-54! 40,-12! 28,-28 12,-36 0,-42!")
    p.limb("-11,-53 11,-53", (3.4,), c.BLUE)
    p.oval(0, -30, 2.4, c.RED, edge=0)
    for _ in p.sides():
        _bright_eye(p)
        p.brush("8,-23 15,-27 24,-27", 3)
    p.brush("-8,8 0,12 9,7", 2)
    o.talisman(p, -62, -16, 1.6, -8)
    fist(p, -53, 42, 9, c.SKIN, 180)
    return f


def firework() -> Puppet:
    f, p, paper = _sitting(c.GOLD, 16)
    _sleeve(p, paper, "-36,44 -56,12 -62,-28", c.JADE)
    _shoulders(p, paper, c.RED, None, 50)
    _sleeve(p, paper, "40,84 50,70 54,60", c.JADE)
    p.limb("-14,25 0,33 14,25", (4.4,), c.GOLD)
    p.limb("0,36 14,46 30,50", (2,), c.GOLD)
    for x, y in ((-24, 52), (4, 66), (28, 66)):
        o.blossom(p, x, y, 7, c.PINK)
    for _ in p.sides():
        p.limb("38,-44 50,-34 48,-14", (2, 3.4, 0.5), c.RED)
        o.curl(p, 32, -56, 16, c.SOOT, c.SLATE)
    _face(p, ROUND_FACE, "0,-60! 42,-54! 40,-8! 28,-26! 20,-31! 17,-38! 13,-29! 0,-28")
    for side in p.sides():
        o.blossom(p, 27, -44, 8, c.RED)
        if side > 0:
            p.brush("8,-11 15,-16 24,-11", 3.2)
        else:
            _bright_eye(p)
    _grin(p, 11)
    p.line("-64,-42 -68,10 -60,62", 1.4, c.UMBER)
    for row in range(6):
        for way in (-1, 1):
            with p.at(-66 + (row - 2) ** 2 * 0.5, -26 + 14 * row, angle=way * 52):
                p.twin("0,1! 4.2,1! 4.2,18! 0,18!", c.RED, c.WINE, 1)
                p.line("-3.4,14 3.4,14", 2, c.GOLD)
    fist(p, -63, -40, 8, c.SKIN)
    p.limb("54,54 68,6", (1.4,), c.BROWN)
    fist(p, 55, 50, 9, c.SKIN)
    for ray in range(10):
        with p.at(69, 2, 1 - ray % 2 * 0.35, 36 * ray):
            p.twin("0,-19! 2.4,-7 0,-2!", c.RED if ray % 2 else c.SNOW, edge=0.6)
    return f


def swordsman() -> Puppet:
    f, p, paper = _sitting(rgb("#7f9fd0"))
    with p.inside(paper):
        for x in (-70, -56, 66):
            for y in range(-70, 70, 28):
                p.limb(f"{x},{y} {x},{y + 24}", (2.6,), fade(c.MOSS, 0.7), edge=0)
    p.limb("16,-30 44,-14 66,-18 84,-4", (9, 8, 4, 0.4), c.SOOT)
    _shoulders(p, paper, c.NAVY, c.ICE, 60)
    p.limb("14,28 44,22 64,32 90,22", (6, 8, 6, 0.5), c.SNOW, c.ICE)
    _face(p, LEAN_FACE, "0,-60! 40,-54! 34,4! 25,-22 8,-30! 0,-24!")
    p.shape("-24,14! 0,24 24,14! 27,30 0,42 -27,30", c.SNOW, c.ICE)
    p.brush("-20,25 0,33 20,25", 1.3, c.BLUE)
    for _ in p.sides():
        slim_eye(p, 14, -12, 16, c.UMBER, c.SKIN, 8)
        p.limb("5,-18 15,-22 27,-25", (1.2, 2, 0.2), c.INK, edge=0)
    p.brush("-7,10 0,9.4 8,8", 1.8)
    p.line("-22,-4 -16,6", 0.9, c.WINE)
    with (
        p.at(0, -4, angle=-6),
        p.inside(p.twin("0,-76! 30,-56 76,-32! 40,-26 0,-27", c.GOLD, c.AMBER)),
    ):
        for x in range(-70, 71, 14):
            p.line(f"0,-76 {x},-24", 0.8, c.BROWN)
        for y, reach in ((-58, 28), (-46, 48), (-36, 68)):
            p.line(f"{-reach},{y - 2} 0,{y + 3} {reach},{y - 2}", 0.8, c.BROWN)
    _sleeve(p, paper, "-36,90 -46,76 -50,64", c.NAVY)
    with p.at(-52, 46, angle=-14):
        p.twin("0,-104! 5,-92! 5,-8! 0,-8!", c.SNOW, c.ICE)
        p.line("0,-96 0,-10", 0.8, c.SLATE)
        p.limb("0,-6 0,24", (3.4,), c.WINE)
        p.twin("0,-13 14,-14! 8,-4 0,-3", c.GOLD, c.AMBER)
        p.limb("0,26 -8,34 -6,46", (1.4, 4, 0.5), c.RED)
        fist(p, 0, 9, 9.5, c.SKIN, 180)
    return f


def drummer() -> Puppet:
    skin = mix(c.SKIN, c.TAN, 0.55)
    f, p, paper = _sitting(c.ORANGE, 12)
    for _ in p.sides():
        p.limb("30,42 62,34 66,2", (13, 11, 7), skin, c.TAN)
        p.limb("72,16 54,-48", (2.6, 3.4), c.CREAM, c.TAN)
        p.oval(53, -51, 7, c.RED)
        p.limb("72,14 84,26 80,44", (1.5, 4, 0.5), c.RED)
        fist(p, 66, -4, 10, skin, -14)
    _shoulders(p, paper, c.SNOW, c.RED, 42)
    o.mane(p, "-26,-42 0,-52 26,-42", 7, 24, [c.SOOT], 1.2)
    _face(p, ROUND_FACE, "0,-60! 42,-54! 40,-14! 30,-32 0,-40", skin=skin)
    p.limb("-34,-31 0,-39 34,-31", (5,), c.RED, c.WINE)
    o.beads(p, "-26,-34 0,-39 26,-34", 5, 1.8, c.GOLD)
    for _ in p.sides():
        _bright_eye(p)
        p.limb("6,-20 15,-25 26,-26", (2, 2.8, 1), c.INK, edge=0)
    _grin(p, 15)
    with p.inside(p.twin("0,56! 46,58! 51,74 43,88! 0,95", c.RED, c.WINE)):
        o.beads(p, "-48,68 0,78 48,68", 11, 2.2, c.GOLD)
        o.waves(p, 94, 46, 5, c.AMBER)
    p.oval(0, 58, (47, 13), c.CREAM, c.TAN)
    p.oval(0, 58, (14, 4), c.RED, edge=0)
    return f


def merchant() -> Puppet:
    f, p, paper = _sitting(rgb("#b98ad0"))
    for x, y, radius in ((-62, -32, 11), (60, -44, 9), (68, -14, 12), (-68, 0, 7)):
        o.coin(p, x, y, radius)
    _shoulders(p, paper, c.TEAL, None, 60)
    p.limb("-14,25 0,32 14,25", (4.4,), c.GOLD)
    _face(p, LEAN_FACE, "0,-60! 40,-54! 34,-8! 27,-30 0,-40", c.SLATE)
    with p.inside(p.twin("0,-66 24,-58 33,-32! 0,-35", c.SOOT, c.INK)):
        for x in (-16, 0, 16):
            p.line(f"0,-66 {x},-54 {x * 1.2},-36", 0.8, c.SLATE)
        p.limb("-33,-35 0,-38 33,-35", (3.4,), c.WINE)
    p.oval(0, -69, 5, c.RED)
    p.oval(0, -39, (4.6, 5.6), c.JADE)
    for _ in p.sides():
        p.oval(14, -12, 11, fade(c.SNOW, 0.55), edge=0)
        p.fill(paths.ellipse(14, -12, 11, 11), CLEAR, None, 2, c.AMBER)
        p.brush("7,-10 14,-15 21,-10", 2.8)
        p.brush("7,-27 15,-30 24,-25", 2.4)
        p.limb("1,5 11,6 19,14 24,10", (1.4, 2.2, 1.2, 0.3), c.SOOT, edge=0)
    p.line("-3,-14 0,-15 3,-14", 1.6, c.AMBER)
    p.brush("-7,11 0,14 7,11", 1.8)
    p.twin("0,19 4,20 0,36!", c.SOOT, edge=0)
    with p.at(0, 62, angle=-8):
        p.twin("0,-19! 48,-19! 48,19! 0,19!", c.BROWN, c.UMBER)
        p.twin("0,-15! 44,-15! 44,15! 0,15!", c.CREAM, c.TAN)
        for rod, x in enumerate(range(-36, 37, 12)):
            p.line(f"{x},-15 {x},15", 1, c.UMBER)
            for bead in (-11.5, *(-0.5 + 4.2 * n + 4.4 * (n >= rod % 4) for n in range(3))):
                p.oval(x, bead, (4.8, 2.3), c.RED, c.WINE, 0.7)
        p.line("-44,-5.6 44,-5.6", 2.6, c.BROWN)
        for _ in p.sides():
            fist(p, 50, 2, 9, c.SKIN)
    return f
