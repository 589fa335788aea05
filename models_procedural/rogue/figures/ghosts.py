"""Foes that are dead, or were never alive."""

from models_procedural.color import fade, mix, rgb
from models_procedural.rogue.figures import ornaments as o
from models_procedural.rogue.figures import palette as c
from models_procedural.rogue.figures.features import round_eye, slim_eye, talons
from models_procedural.rogue.figures.puppet import Motion, Pose, Puppet

GHOST_FIRE = (c.BLUE, c.ICE, c.SNOW)


def lantern() -> Puppet:
    f = Puppet(Motion(Pose(4), Pose(-9), Pose(20)), (0, -86))
    with f.screen.inside(o.screen(f.screen, rgb("#5a58b0"))):
        roofs = "-95,44! -70,40 -58,28! -46,40 -24,44! -30,52! 20,60! 44,50 58,36! 72,48 95,52!"
        f.screen.shape(f"{roofs} 95,95! -95,95!", fade(c.NAVY, 0.6), edge=0)
    p = f.part(0, 50, Motion(Pose(-9), Pose(14), Pose(-25), lag=0.2))
    for x in (-12, 12, -6, 6, 0):
        p.limb(
            f"{x * 0.6},56 {x + 2},72 {x * 1.3 + 8},{88 - abs(x) * 0.5}",
            (2, 3.4, 0.4),
            c.GOLD,
            c.ORANGE,
            0.9,
        )
    p.oval(0, 56, (8, 5), c.JADE)
    p = f.part()
    p.limb("0,-62 -7,-72 0,-82 7,-72 0,-62", (1.6,), c.GOLD)
    for y in (-58, 46):
        with p.at(0, y), p.inside(p.twin("0,-7 24,-6! 26,6! 0,7", c.GOLD, c.AMBER)):
            o.beads(p, "-24,0 24,0", 7, 2, c.RED, c.TEAL)
    with p.inside(p.oval(0, -6, (59, 50), c.RED, c.WINE)):
        p.blush(0, 2, 62, fade(c.ORANGE, 0.95))
        for _ in p.sides():
            for x in (18, 36, 50):
                p.line(
                    f"{x * 0.4},-56 {x * 0.86},-34 {x},-6 {x * 0.86},22 {x * 0.4},44", 0.9, c.WINE
                )
            for x in (7, 22):
                o.curl(p, x, -53 + x * 0.12, 7, c.GOLD, c.RED)
            p.blush(39, -6, 12, c.PINK)
        p.shape(
            "36,-38! 44,-30! 50,-32! 48,-23! 54,-17! 43,-18! 41,-25! 35,-27!", c.LEMON, edge=0.9
        )
    with p.inside(p.twin("0,13 22,10 43,0! 34,22 16,33 0,35", c.MAW)):
        p.blush(0, 32, 30, c.ORANGE)
        o.teeth(p, "-43,0 -22,10 0,13 22,10 43,0", 9, 8, c.CREAM)
        o.teeth(p, "-36,20 -16,33 0,35 16,33 36,20", 8, -7, c.CREAM)
    o.mane(p, "-20,-28 0,-39 20,-28", 5, 10, [c.INK], 0.6)
    round_eye(p, 0, -19, 21, c.GOLD, c.RED)
    p = f.part(0, 24, Motion(Pose(7), Pose(-18, grow=-0.3), Pose(30, grow=0.35), 1.4))
    p.limb("-1,27 -8,44 -26,60 -46,58 -54,44", (8, 11, 9, 6, 1), c.PINK, c.RED)
    p.brush("-1,26 -8,44 -26,60 -44,57", 1.6, c.WINE)
    for p in f.pair(76, -30, Motion(Pose(5, dy=5), Pose(dx=-8, grow=0.5), Pose(dx=6), 1.9)):
        o.flame(p, 76, -24, 32, 8, GHOST_FIRE)
    return f


def water_ghost() -> Puppet:
    f, skin = Puppet(Motion(Pose(1, dy=3), Pose(dy=10), Pose(-7, dy=-8), 3.4)), rgb("#8fd0c0")
    with f.screen.inside(o.screen(f.screen, rgb("#3f9fb0"))):
        for x, y in ((-70, -24), (-62, -42), (66, -36), (74, -14)):
            f.screen.brush(f"{x * 0.9},70 {x * 0.94},10 {x},{y}", 2, c.DEEP)
            f.screen.limb(f"{x},{y + 6} {x * 1.03},{y - 8}", (2.6,), c.BROWN, edge=0)
    p = f.part()
    p.twin("0,-58 30,-48 40,-16 42,20 52,62! 0,62", c.DEEP, c.INK)
    with p.inside(p.twin("0,8 12,14 32,24 40,66! 0,68", skin, c.TEAL)):
        for _ in p.sides():
            p.brush("3,28 14,25 26,29")
            o.crescents(p, "13,34 14,56", 4, 18, c.DEEP)
    head = p = f.part(0, 14, Motion(Pose(3), Pose(7), Pose(-6, grow=0.1), 3.4, 0.2))
    with p.inside(p.twin("0,-52 24,-44 30,-18 22,8 0,22", c.MINT, skin)):
        for _ in p.sides():
            p.blush(13, -12, 19, c.DEEP)
    for _ in p.sides():
        round_eye(p, 13, -16, 9.5, c.LEMON, skin, -16)
        p.oval(2.4, -2, (1, 1.8), c.INK, edge=0)
    with p.inside(p.twin("0,4 7,6 11,13! 0,12", c.MAW)):
        o.teeth(p, "-9,6 0,4 9,6", 4, 4)
    for path in (
        "2,-50 -14,-40 -26,-16 -26,14 -32,40",
        "-14,-48 -32,-28 -36,6 -42,30",
        "0,-50 16,-40 27,-14 25,16 31,44",
        "14,-48 32,-28 37,0 44,22",
        "0,-50 -2,-34 2,-18",
    ):
        p.limb(path, (5, 6.5, 4, 4.4, 0.4), c.MOSS, c.DEEP, 1)
        p.brush(path, 1.2, c.JADE)
    p = f.part(0, -50, Motion(Pose(3), Pose(-6, dy=-4), Pose(9, dy=-8), 3.4, 0.4), head)
    p.limb("4,-66 8,-80 18,-86", (2.8, 2), c.JADE)
    leaf = "4,-71 30,-65 56,-44! 40,-43 28,-47 14,-42 -2,-47 -18,-42 -32,-48 -52,-46! -26,-66"
    with p.inside(p.shape(leaf, c.JADE, c.MOSS)):
        for x in (-44, -22, 0, 20, 42):
            p.brush(f"4,-70 {x * 0.6 + 2},-60 {x},-42", 1.4, c.MINT)
    o.blossom(p, -26, -62, 9, c.PINK)
    for x, y in ((-50, -36), (54, -33)):
        with p.at(x, y):
            p.twin("0,-5! 2.6,1 0,4", c.ICE, edge=0.8)
    for p in f.pair(46, 64, Motion(Pose(6), Pose(16, dy=-4), Pose(-30, dy=-8), 2.3)):
        p.limb("48,66 62,42 60,22", (6, 5, 3.6), skin, c.TEAL)
        talons(p, 60, 24, 1.15, skin, -14, c.DEEP)
        p.limb("54,38 66,40 70,54", (2, 2.4, 0.4), c.MOSS, edge=0.8)
    o.waves(f.ground(Motion(Pose(dx=4), period=3.4)), 68, 84, 6, c.TEAL)
    o.waves(f.ground(Motion(Pose(dx=-4), period=3.4)), 81, 68, 5, c.BLUE)
    return f


def jiangshi() -> Puppet:
    hop = Motion(Pose(dy=-7), Pose(5, dy=4), Pose(-9, -8, -8), 1.2, bounces=True)
    f, skin = Puppet(hop, (8, 88)), rgb("#b9d6c6")
    with f.screen.inside(o.screen(f.screen, rgb("#6a8f7c"))):
        o.hills(f.screen, c.DEEP)
        f.screen.oval(-52, -44, 14, c.SNOW, edge=0)
    reach = Motion(Pose(3), Pose(26), Pose(-10, dx=-8), 1.2, 0.2)

    def arm(x: float, y: float) -> None:
        p = f.part(x, y, reach)
        with p.at(x, y):
            with p.at(-50, -1, side=1):
                talons(p, 0, 0, 0.95, skin, -112, c.PLUM)
            with p.inside(p.shape("6,-7 -20,-8 -50,-9! -50,16! -22,13 4,10", c.BLUE, c.NAVY)):
                p.shape("-52,-12! -41,-12! -40,18! -52,18!", c.ICE, edge=0.9)
                o.cloud(p, -24, 3, 0.55, c.GOLD)

    arm(-8, 4)
    p = f.part(34, -30, Motion(Pose(-10), Pose(8), Pose(-30), 1.2, 0.3))
    o.beads(p, "32,-34 48,-16 54,8 60,26", 11, 4.2, c.SOOT)
    p.limb("60,26 65,38 64,48", (2, 4, 0.5), c.RED)
    p = f.part()
    with p.at(10, 0):
        for _ in p.sides():
            p.shape("2,72! 15,72! 16,82 24,86 24,90! 2,90!", c.SOOT)
            p.shape("2,88! 24,88! 24,92! 2,92!", c.SNOW, edge=0.9)
        with p.inside(p.twin("0,-8 22,-2 29,24 38,76! 0,79", c.BLUE, c.NAVY)):
            for x in range(-44, 44, 6):
                p.line(f"{x},82 {x + 9},64", 3.2, (c.RED, c.GOLD, c.TEAL)[x // 6 % 3])
            o.waves(p, 63, 42, 5, c.TEAL)
        with p.inside(p.twin("0,24! 15,24! 15,51! 0,51!", c.GOLD, c.AMBER)):
            p.oval(0, 37, 9.5, c.RED, edge=0.8)
            o.cloud(p, -1, 40, 0.5, c.SNOW)
        p.twin("0,-6 16,-8 30,2! 16,8 0,12!", c.TEAL)
        o.beads(p, "-15,0 -13,14 0,23 13,14 15,0", 13, 2.4, c.RED, c.RED, c.CREAM)
    head = p = f.part(8, -4, Motion(Pose(-2), Pose(8), Pose(-8), 1.2, 0.15))
    with p.at(6, -30):
        for _ in p.sides():
            p.shape("22,-4 32,-10! 30,2 23,8", skin)
        with p.inside(p.twin("0,-26 21,-20 26,2 18,22 0,29", mix(skin, c.SNOW, 0.4), skin)):
            for _ in p.sides():
                p.blush(13, 1, 14, c.PURPLE)
                p.oval(17, 13, 4, c.PINK, edge=0)
        p.twin("0,18 11,16! 6,22 0,23", c.MAW)
        for _ in p.sides():
            round_eye(p, 13, -1, 7, c.RED, skin, 14)
            p.shape("4,17.6! 9,16.6! 7,27!", c.SNOW, edge=0.8)
        p.limb("4,-42 24,-46 44,-36", (1.5, 4, 5), c.JADE)
        p.oval(42, -37, (4, 3), c.BLUE, c.GOLD, 0.8)
        with p.inside(p.twin("0,-42 16,-37 25,-22! 0,-20", c.RED, c.WINE)):
            for x in range(-20, 21, 8):
                p.brush(f"0,-43 {x * 0.7},-34 {x},-22", 1)
        p.twin("0,-26 22,-28 36,-32! 27,-12! 0,-13", c.SOOT, c.INK)
        p.oval(0, -46, 4.6, c.GOLD)
    o.talisman(
        f.part(6, -52, Motion(Pose(7), Pose(-24), Pose(55), 1.2, 0.35), head), 5, -53, 1.05, 3
    )
    arm(30, 16)
    return f


def paper() -> Puppet:
    f = Puppet(Motion(Pose(4, 2, -3), Pose(12), Pose(-16, -6), 2.2), (0, -10))
    with f.screen.inside(o.screen(f.screen, rgb("#8c6a9c"))):
        for x, y, r in ((-62, -34, 8), (58, -48, 6), (68, 30, 8), (-58, 46, 6)):
            f.screen.oval(x, y, r, c.CREAM, edge=0.6)
            with f.screen.at(x, y, r / 10, x):
                f.screen.twin("0,-3! 3,-3! 3,3! 0,3!", c.PLUM, edge=0)
    for p in f.pair(10, 52, Motion(Pose(7), Pose(-10), Pose(14), 1.1)):
        p.shape("3,50! 20,50! 21,80! 6,80!", c.JADE, c.MOSS)
        p.shape("7,80! 20,80! 29,84! 24,90! 7,90!", c.SOOT)
    for p in f.pair(18, 4, Motion(Pose(9), Pose(-42), Pose(25), 1.1, 0.2)):
        p.shape("56,10! 70,5 77,10 70,18 56,20!", c.SNOW)
        with p.inside(p.shape("14,-2! 60,6! 58,42! 18,24!", c.SNOW, c.LILAC)):
            p.shape("50,0! 62,0! 62,46! 48,40!", c.PINK, edge=0.9)
            o.teeth(p, "50,4 48,38", 6, 5, c.TEAL, 0)
            o.blossom(p, 33, 14, 6, c.PINK)
        p.limb("56,40 60,52 54,62 58,74", (1.5, 2.4, 2.4, 1), c.SNOW, edge=0.8)
    p = f.part()
    o.teeth(p, "-31,57 31,57", 9, 8, c.PINK, 0.9)
    with p.inside(p.twin("0,-6! 20,-2! 22,26! 32,58! 0,58!", c.SNOW, c.LILAC)):
        p.shape("0,-6! 34,-6! 34,60! 0,60!", fade(c.SLATE, 0.13), edge=0)
        p.limb("12,-4 -18,22", (3,), c.TEAL, edge=0.9)
        p.shape("-24,25! 24,25! 24,33! -24,33!", c.RED)
        for x in (-16, 0, 16):
            with p.at(x, 46):
                p.twin("0,-7! 4.5,0! 0,7!", c.PLUM, edge=0)
    p = f.part(0, -4, Motion(Pose(-7), Pose(-28), Pose(10, grow=0.15), 4.4))
    for _ in p.sides():
        p.shape("30,-54! 38,-52! 44,-40! 38,-34! 46,-20! 40,-18! 31,-35! 37,-41!", c.SNOW, edge=0.9)
    with p.inside(p.twin("0,-68 26,-60 33,-34 22,-10 0,-2", c.SNOW)):
        p.shape("0,-70! 40,-70! 40,0! 0,0!", fade(c.SLATE, 0.1), edge=0)
        p.twin("0,-72! 36,-70! 36,-38! 20,-50 9,-55! 6,-47! 0,-46", c.SOOT)
        for _ in p.sides():
            p.oval(20, -22, 7.6, c.RED, edge=0)
    for _ in p.sides():
        p.brush("6,-43 14,-46.5 22,-43", 1.4)
        p.shape("5,-33! 13,-39 23,-35! 14,-30", c.INK, edge=0)
        p.oval(13, -34.4, 1.2, c.SNOW, edge=0)
        with p.shut():
            p.oval(14, -34.6, (10, 5.4), c.SNOW, edge=0)
            p.brush("5,-34 14,-32 23,-36", 2)
    for angle, color in ((46, c.TEAL), (23, c.PINK), (0, c.GOLD)):  # a crown of folded petals
        for _ in p.sides():
            with p.at(0, -30, angle=angle):
                p.twin("0,-64! 11,-42! 8,-28! 0,-29!", color)
                p.twin("0,-52! 4.6,-42! 0,-34!", c.SNOW, edge=0)
    p.brush("-12,-19 -6,-14.6 6,-14.6 12,-19", 1.3)
    p.twin("0,-16! 2.4,-18 4.4,-15! 2.6,-11.6 0,-11", c.RED, edge=0.6)
    return f


def drought() -> Puppet:
    f, skin = Puppet(Motion(Pose(1.5, dy=1.5), Pose(6), Pose(-8), 1.8)), rgb("#c2603a")
    with f.screen.inside(o.screen(f.screen, c.ORANGE, rays=18)):
        s = f.screen
        s.shape("-95,56! 95,56! 95,95! -95,95!", c.TAN, c.BROWN, 0.8)
        for x in range(-70, 71, 20):
            s.line(f"{x},56! {x * 1.1 + 5},64! {x * 1.1 - 4},71! {x * 1.3},88", 0.9, c.UMBER)
    for p in f.pair(20, 6, Motion(Pose(4), Pose(-20), Pose(34), 1.8, 0.2)):
        p.limb("20,8 38,20 56,26", (6.5, 4, 5), skin, c.BROWN)
        p.limb("56,26 66,10 68,-8", (5, 4, 3), skin)
        p.limb("62,-1 73,1", (2.2,), c.GOLD)
        talons(p, 68, -6, 1.1, skin, 4)
        o.flame(p, 70, -36, 22)
    p = f.part()
    for _ in p.sides():
        p.limb("10,52 26,56 38,62", (7, 5, 5.6), skin, c.BROWN)
        p.limb("38,62 34,74 28,84", (5.4, 3.6, 3), skin, c.BROWN)
        talons(p, 26, 84, 0.75, skin, 100)
    with p.inside(p.twin("0,-2 22,2 25,16 16,36 13,48! 0,50", skin, c.BROWN)):
        for _ in p.sides():
            for y in (12, 19, 26):
                p.brush(f"3,{y} 12,{y + 3} 23,{y - 1}", 2.2, c.MAW)
        p.line("0,6! -2,18! 2,28! -3,36! 1,46", 1.5, c.LEMON)
    with p.inside(p.twin("0,46 17,44! 24,62! 14,58! 9,72! 3,65! 0,76!", c.TEAL, c.DEEP)):
        o.beads(p, "-17,47 0,50 17,47", 7, 2.4, c.CREAM)
    head = f.part(0, 0, Motion(Pose(-3), Pose(5, dy=-4), Pose(-6, grow=0.16), 1.8, 0.3))
    p = f.part(0, -36, Motion(Pose(2, grow=0.05), Pose(grow=0.16), Pose(10), 0.6), head)
    for x, y, height, angle in ((25, -30, 30, 62), (20, -40, 42, 36), (10, -46, 44, 14)):
        for _ in p.sides():
            o.flame(p, x, y, height, angle)
    o.flame(p, 0, -46, 50)
    p = f.to_front(head)
    for _ in p.sides():
        p.shape("22,-32! 42,-38! 32,-22 22,-17!", skin)
        p.oval(29, -14, 4, c.GOLD)
    with p.inside(
        p.twin("0,-54 20,-48 26,-28 22,-16! 15,-8 11,8 0,12", mix(skin, c.ORANGE, 0.5), skin)
    ):
        p.line("-3,-54! 2,-47! -2,-42! 1,-36", 1.4, c.LEMON)
        p.line("24,-44! 16,-44! 13,-50", 1, c.MAW)
        for _ in p.sides():
            p.blush(12, -27, 15, c.MAW)
            p.brush("22,-19 14,-16 12,-8", 2, c.MAW)
    for _ in p.sides():
        slim_eye(p, 12, -28, 17, c.GOLD, mix(skin, c.MAW, 0.4), 20)
        p.limb("3,-32 13,-39 25,-43", (1.6, 2.6, 0.3), c.INK, edge=0)
        p.shape("1,-21! 4,-16! 1,-16!", c.INK, edge=0)
    with p.inside(p.twin("0,-11 10,-11! 8,3 0,7", c.MAW)):
        p.blush(0, 4, 10, c.GOLD)
        o.teeth(p, "-10,-11 10,-11", 5, 5)
        o.teeth(p, "-8,3 0,7 8,3", 4, -4)
    return f


def tree() -> Puppet:
    f, bark = Puppet(Motion(Pose(1), Pose(4), Pose(-6), 4.2), (0, 84)), rgb("#a06a3c")
    with f.screen.inside(o.screen(f.screen, rgb("#c9b25a"))):
        o.hills(f.screen, c.MOSS)
    for p in f.pair(22, 14, Motion(Pose(4), Pose(-24), Pose(32), 4.2, 0.25)):
        for twig in ("66,14 80,16 90,8", "66,12 78,0 80,-12", "64,12 62,-2 66,-14"):
            p.limb(twig, (3.4, 2.4, 0.5), bark)
        p.limb("20,14 44,28 58,24 67,12", (9, 6, 4.4), bark, c.BROWN)
        p.brush("30,20 44,28 58,23", 1.2, c.UMBER)
        p.limb("50,22 52,36 48,48 52,58", (1.8, 2.6, 2, 0.6), c.RED, edge=0.8)
    p = f.part()
    for _ in p.sides():
        p.limb("16,62 38,74 58,72 72,80", (11, 6, 3.6, 0.6), bark, c.UMBER)
        p.limb("8,66 22,82 38,90", (10, 5, 0.6), bark, c.UMBER)
    trunk = "0,-44! 38,-44! 28,-18 29,14 27,44 32,70! 16,72! 7,80! 0,92!"
    with p.inside(p.twin(trunk, bark, c.BROWN)):
        for _ in p.sides():
            for grain in (
                "24,-30 22,-16 26,0",
                "24,22 21,44 26,68",
                "14,54 13,62 16,72",
                "4,58 5,70 2,84",
            ):
                p.brush(grain, 1.6, c.UMBER)
            p.oval(13, 0, (11, 10), c.UMBER, edge=0)
    for _ in p.sides():
        round_eye(p, 13, 1, 7, c.JADE, c.BROWN, 6)
        o.mane(p, "3,-7 14,-11 27,-8", 4, 10, [c.MINT, c.JADE])
    with p.inside(p.twin("0,27 12,27 18,38 12,48 0,46", c.INK, c.MAW)):
        o.teeth(p, "-17,30 0,26 17,30", 5, 8, c.TAN)
        o.teeth(p, "-14,48 14,48", 4, -6, c.TAN)
    p.twin("0,0! 3.6,4 7.6,17 0,22", c.TAN, bark)
    for _ in p.sides():
        p.limb("4,23 16,25 24,36 22,54", (2, 4, 3, 0.3), c.MINT, c.JADE, 1)
    p = f.part(0, -24, Motion(Pose(2), Pose(-4, grow=0.05), Pose(-7), 4.2, 0.15))
    for x, y, size in (
        (-58, -40, 1),
        (58, -40, 1),
        (-34, -64, 1.1),
        (34, -64, 1.1),
        (0, -74, 1.1),
        (-28, -39, 0.9),
        (28, -39, 0.9),
        (0, -48, 1),
    ):
        with p.at(x, y, size):
            puff = "0,-17 8,-14! 16,-12 20,-4! 25,3 19,11! 10,14 3,12! 0,13"
            with p.inside(p.twin(puff, c.JADE, c.MOSS)):
                o.scales(p, (-26, -14, 26, 10), 8, fade(c.MINT, 0.6))
    for x, y in ((-68, -30), (-46, -28), (48, -28), (70, -30), (-22, -58), (24, -58), (0, -40)):
        o.beads(p, f"{x},{y} {x + 1},{y + 7} {x},{y + 14}", 4, 2.5, c.SNOW, c.LEMON)
    return f
