"""Foes that are animals, or are carved as one."""

from models_procedural.color import fade, mix, rgb
from models_procedural.rogue.figures import ornaments as o
from models_procedural.rogue.figures import palette as c
from models_procedural.rogue.figures import paths
from models_procedural.rogue.figures.features import fist, paw, round_eye, slim_eye
from models_procedural.rogue.figures.puppet import Motion, Pose, Puppet


def shanxiao() -> Puppet:
    hop = Motion(Pose(2, dy=-4), Pose(8, dy=3), Pose(-12), 1.5, bounces=True)
    f, fur = Puppet(hop, (0, 88)), rgb("#6b4a3a")
    with f.screen.inside(o.screen(f.screen, rgb("#6fae7a"))):
        o.hills(f.screen, c.DEEP)
    p = f.part(24, 10, Motion(Pose(3), Pose(14), Pose(-48), 1.5, 0.2))
    o.mane(p, "72,-30 70,-4 44,20", 6, 13, [c.UMBER])
    p.limb("22,14 52,8 66,-12 64,-40", (12, 10, 8, 7), fur)
    with p.inside(
        p.shape("38,-66! 48,-86! 72,-90! 90,-74! 88,-52! 70,-42! 46,-48!", c.STONE, c.ASH)
    ):
        p.shape("48,-86! 72,-90! 76,-74! 56,-68!", fade(c.SNOW, 0.4), edge=0.7)
        p.line("76,-74! 88,-54", 0.8)
        p.line("56,-68! 48,-48", 0.8)
        p.blush(84, -76, 12, c.JADE)
    fist(p, 64, -44, 11, c.SLATE, 90)
    p = f.part(-24, 12, Motion(Pose(-5), Pose(20), Pose(-16), 1.5, 0.4))
    o.mane(p, "-70,52 -68,22 -40,4", 6, 13, [c.UMBER])
    p.limb("-22,14 -52,16 -64,36 -62,60", (12, 10, 8, 7), fur)
    p.limb("-70,52 -55,53", (2.6,), c.GOLD)
    fist(p, -62, 66, 10.5, c.SLATE, -90)
    p = f.part()
    p.limb("0,48 10,66 0,82", (16, 10, 6.5), fur, c.UMBER)
    paw(p, -2, 84, 1.25, c.SLATE)
    with p.inside(p.twin("0,-6 30,4 32,26 22,52 0,58", fur, c.UMBER)):
        p.oval(0, 30, (17, 20), c.TAN, edge=0)
        o.crescents(p, "0,22 0,46", 4, 20, c.BROWN)
    o.mane(p, "24,46 0,52 -24,46", 7, 17, [c.JADE, c.MOSS])
    p = f.part(-4, 6, Motion(Pose(-4), Pose(7), Pose(-8, grow=0.12), 3))
    with p.at(-8, -24):
        for _ in p.sides():
            o.mane(p, "0,-30 24,-22 33,4 20,28", 8, 21, [c.UMBER, fur])
            o.mane(p, "22,22 10,34 0,36", 3, 17, [c.GOLD, c.ORANGE])
        p.twin("0,-33 24,-26 33,2 22,28 0,38", fur, c.UMBER)
        p.twin("0,-18! 12,-25 25,-16 24,-2 0,6", c.SOOT)
        for _ in p.sides():
            with p.inside(p.shape("4,-4! 18,-5 27,1 22,16 8,20!", c.ICE, c.BLUE)):
                for x in (11, 17, 23):
                    p.brush(f"{x},-4 {x - 1},7 {x * 0.5 + 3},19", 1.7, c.NAVY)
            round_eye(p, 12, -12, 7, c.ORANGE, c.SOOT, 20)
            p.limb("3,-16 13,-22 26,-24", (2, 3, 0.4), c.CREAM, edge=0.8)
        with p.inside(p.twin("0,19 18,15! 14,29 0,34", c.MAW)):
            p.oval(0, 33, (8, 6), c.PINK, edge=0)
            o.teeth(p, "-12,17 0,19 12,17", 6, 4)
        p.twin("0,-14 4,-12 4.6,5 11,13 7,19 0,20", c.RED, c.WINE)
        for _ in p.sides():
            p.shape("10,18! 17,16! 13,31!", c.SNOW, edge=0.8)
            p.oval(5, 14.6, (2.2, 1.6), c.INK, edge=0)
    return f


def fox() -> Puppet:
    f = Puppet(Motion(Pose(1), Pose(5, dy=2), Pose(-8, -6), 3.2), (0, 84))
    with f.screen.inside(o.screen(f.screen, rgb("#d67ba0"))):
        o.cloud(f.screen, -60, -42, 0.9, c.LILAC)
        o.hills(f.screen, c.PURPLE)
    for index, angle in enumerate((2, 30, 62)):
        p = f.part(12, 66, Motion(Pose(5), Pose(-10 + 9 * index), Pose(-22), 2.4, 0.15 * index))
        with p.at(8, 70, 1.1 - 0.2 * index, angle):
            tail = "-4,0! -2,-36 4,-72 22,-98 24,-124! 44,-98 46,-66 28,-28 8,2!"
            with p.inside(p.shape(tail, c.ORANGE, c.RED)):
                p.shape(
                    "0,-84! 16,-74! 20,-86! 28,-70! 35,-84! 48,-72! 52,-130! 10,-130!",
                    c.SNOW,
                    edge=0.8,
                )
                o.crescents(p, "8,-16 18,-42 26,-66", 6, 16, c.GOLD)
    p = f.part()
    with p.at(-10, 0):
        for _ in p.sides():
            with p.inside(p.oval(20, 66, (17, 19), c.SNOW, c.LILAC)):
                p.line(paths.spiral(23, 66, 10), 1.6, c.ORANGE)
            p.oval(27, 84, (12, 5), c.ORANGE)
        p.twin("0,-8 16,0 23,30 22,66 14,84! 0,84", c.SNOW, c.CREAM)
        p.limb("10,40 10,64 8,83", (7, 5, 5.4), c.SNOW, c.ORANGE)
        o.mane(p, "18,18 0,30 -18,18", 5, 17, [c.SNOW])
        p.limb("-18,6 0,15 18,6", (3,), c.RED)
        p.oval(0, 20, 5, c.GOLD)
        p.line("0,20 0,24", 1.2)
    p = f.part(-24, 36, Motion(Pose(4), Pose(20), Pose(-14, grow=0.2), 3.2, 0.3))
    p.limb("-62,34 -58,62", (2.6,), c.AMBER)
    p.limb("-58,62 -60,72 -56,82", (1, 3.4, 0.4), c.RED, edge=0.8)
    for x, y, _heading in paths.along("-64,0 -46,18 -64,36 -82,18 -64,0", 10):
        p.oval(x, y, 5, c.GOLD, edge=0.9)
    with p.inside(p.oval(-64, 18, 16, c.SNOW, c.TEAL)):
        p.line("-76,18 -62,4", 4, c.SNOW)
        p.line("-72,26 -54,8", 1.6, c.SNOW)
    p.limb("-24,36 -40,52 -58,48", (7, 5, 5), c.SNOW, c.ORANGE)
    head = f.part(-10, 4, Motion(Pose(-5), Pose(8), Pose(-8, grow=0.1), 3.2, 0.15))
    p = head
    with p.at(-12, -28, angle=-6):
        for _ in p.sides():
            p.shape("8,-22! 18,-44 33,-60! 38,-36 30,-10!", c.ORANGE, c.RED)
            p.shape("16,-22! 22,-38 31,-49! 32,-34 28,-18!", c.PLUM, c.PINK, 0)
        face = "0,-28 22,-24 33,-8 46,0! 37,4! 42,11! 28,14 12,24 0,34"
        with p.inside(p.twin(face, c.SNOW, c.CREAM)):
            p.twin("0,-32! 40,-30! 40,-6! 22,-15 8,-6 4,14 0,22", c.ORANGE, c.GOLD, 0)
            for _ in p.sides():
                p.brush("8,4 20,-1 34,-12", 9, c.PINK)
                p.brush("22,10 30,7 38,7", 1.8, c.RED)
                p.brush("17,15 24,13 31,13", 1.8, c.RED)
        o.flame(p, 0, -12, 13, 0, (c.RED,))
        for _ in p.sides():
            slim_eye(p, 17, -1, 20, c.JADE, c.PINK, 22)
            p.brush("0,27 6,25 13,18", 1.3)
        p.twin("0,19 4.4,20! 0,26!", c.INK)
        o.blossom(p, 27, -22, 8, c.PINK)
    return f


def stone_lion() -> Puppet:
    f, pale = Puppet(Motion(Pose(), Pose(4, dy=2), Pose(-5, dy=-6)), (0, 88)), rgb("#d3d8d0")
    with f.screen.inside(o.screen(f.screen, c.RED)):
        f.screen.line("0,-90 0,90", 1.4, c.WINE)
        for x in (-72, -54, 54, 72):
            o.beads(f.screen, f"{x},-66 {x},66", 7, 3.6, c.GOLD)
    p = f.part(38, 46, Motion(Pose(5), Pose(-10), Pose(14), 3.6))
    o.mane(p, "44,30 56,22 60,40", 3, 30, [c.STONE, c.ASH])
    o.curl(p, 52, 36, 10, c.STONE)
    p = f.part()
    with p.inside(p.twin("0,76! 60,76! 60,82! 55,84! 62,94! 0,94!", c.STONE, c.ASH)):
        o.scales(p, (-60, 83, 60, 86), 12, c.INK)
    for _ in p.sides():
        o.curl(p, 34, 56, 18, c.STONE, c.ASH)
        paw(p, 45, 70, 0.9, pale)
    p.twin("0,-6 30,2 34,34 26,74! 0,76", c.STONE, c.ASH)
    p.limb("22,26 22,50 20,68", (12, 9, 9), pale, c.STONE)
    o.crescents(p, "22,36 21,62", 4, 12, c.ASH)
    paw(p, 20, 69, 1.1, pale)
    p = f.part(-24, 24, Motion(Pose(2), Pose(26), Pose(-8, dy=4), 3.6))
    with p.inside(p.oval(-26, 62, 17, c.TEAL, c.DEEP)):
        for x, y in ((-38, 62), (-14, 62), (-26, 50), (-26, 74)):
            p.line(paths.ellipse(x, y, 12, 12), 1.2, c.GOLD)
        o.blossom(p, -26, 62, 5, c.RED)
    p.limb("-24,22 -34,32 -28,42", (12, 10, 9), pale, c.STONE)
    paw(p, -27, 44, 1.1, pale)
    p = f.part(0, 16, Motion(Pose(7), Pose(-14), Pose(24), 1.8))
    p.limb("-28,10 0,24 28,10", (4,), c.RED)
    p.oval(0, 34, 8.5, c.GOLD, c.AMBER)
    p.line("-8,32 8,32", 1)
    p.line("0,36 0,42", 1.8)
    p = f.part(0, 10, Motion(Pose(1.5, dy=1), Pose(5, dy=-4), Pose(-4, grow=0.14), 3.6))
    for _ in p.sides():
        for path, count in (("0,-74 36,-64 53,-30 40,8", 7), ("0,-62 30,-54 42,-28 32,4", 6)):
            for across, down, _heading in paths.along(path, count):
                o.curl(p, across, down, 9.5, c.ASH if count > 6 else c.STONE)
    with p.inside(p.twin("0,-60 26,-54 36,-28 32,0 18,14 0,16", pale, c.STONE)):
        p.blush(28, -48, 14, fade(c.JADE, 0.7))
        p.line("-8,-60! -4,-54! -9,-50", 0.8)
    with p.inside(p.twin("0,-10 14,-8 27,-14! 22,4 0,10", c.SOOT, c.INK)):
        p.oval(0, 4, 7, c.RED, edge=0.8)
        o.teeth(p, "-22,3 0,10 22,3", 8, -4, pale)
    for _ in p.sides():
        p.shape("15,-9! 23,-11! 19,2!", c.SNOW, edge=0.9)
        p.shape("0,-20! 14,-22 27,-20 24,-11 12,-7 0,-11!", pale, c.STONE)
        o.beads(p, "10,-13 21,-16", 3, 0.8, c.INK)
        round_eye(p, 16, -33, 9, c.AMBER, c.STONE, 12)
        o.curl(p, 25, -46, 5.5, c.STONE)
        o.curl(p, 16, -47, 6, c.STONE)
        o.curl(p, 7, -43, 6, c.STONE)
    p.twin("0,-30 6,-28 12,-22 7,-17 0,-15", c.STONE, c.ASH)
    for _ in p.sides():
        p.oval(5.5, -21, (2.4, 1.8), c.INK, edge=0)
    return f


def spider() -> Puppet:
    f = Puppet(Motion(Pose(1.5, dy=4), Pose(dy=-9), Pose(5, dy=9), 3.6), (0, -90))
    with f.screen.inside(o.screen(f.screen, rgb("#4f8f8a"))):
        for step in range(12):
            with f.screen.at(0, 0, angle=30 * step + 15):
                f.screen.line("0,0 0,-90", 0.8, c.SNOW)
                for r in (34, 50, 66, 82):
                    f.screen.line(
                        f"0,{-r} {r * 0.24},{-r * 0.9} {r * 0.5},{-r * 0.866}", 0.7, c.SNOW
                    )
    legs = (
        (48, -52, 74, -64, 84, -30),
        (56, -20, 84, -22, 94, 14),
        (54, 14, 80, 22, 82, 60),
        (36, 40, 56, 52, 42, 88),
    )
    for index, (x1, y1, x2, y2, x3, y3) in enumerate(legs):
        motion = Motion(Pose(3), Pose(-10), Pose(16), 1.8, 0.3 * index)
        for p in f.pair(14, 10, motion):
            p.limb(
                f"{x2},{y2} {(x2 + x3) / 2 + 4},{(y2 + y3) / 2} {x3},{y3}",
                (3.6, 2.8, 0.3),
                c.PURPLE,
                c.PINK,
            )
            p.limb(f"14,10 {x1},{y1} {x2},{y2}", (4, 5, 3.4), c.PURPLE, c.PLUM)
            p.oval(x2, y2, 4.4, c.GOLD)
            p.oval(x1, y1, 2.2, c.PINK, edge=0)
    p = f.part()
    p.line("0,-98 0,-70", 1.2, c.SNOW)
    with p.inside(p.twin("0,-80! 26,-70 40,-42 30,-10 0,2", c.PURPLE, c.PLUM)):
        for y in (-70, -58, -46):
            o.teeth(
                p, f"-42,{y - 6} 0,{y + 4} 42,{y - 6}", 11, 6, c.GOLD if y != -58 else c.PINK, 0
            )
    p = f.part(0, 0, Motion(Pose(-3), Pose(6), Pose(-5, grow=0.18), 3.6, 0.25))
    p.limb("-40,-40 34,-22", (1.6, 0.8), c.GOLD, edge=0.8)
    o.beads(p, "-38,-36 -39,-14", 5, 2, c.JADE, c.SNOW)
    for _ in p.sides():
        o.curl(p, 11, -28, 13, c.SOOT, c.SLATE)
    o.blossom(p, -38, -40, 8, c.PINK)
    p.twin("0,-22 26,-14 35,12 28,38! 0,30", c.SOOT, c.INK)
    for _ in p.sides():
        p.limb("9,42 15,54 7,66", (4.6, 4, 0.3), c.CREAM, c.JADE)
    with p.inside(p.twin("0,-14 21,-6 26,18 16,40 0,49", c.SNOW, c.LILAC)):
        for _ in p.sides():
            p.blush(16, 18, 16, c.PINK)
        p.twin("0,-20! 30,-16! 30,20! 20,0 8,-6 0,-3!", c.SOOT)
    for _ in p.sides():
        slim_eye(p, 12, 19, 16, c.RED, mix(c.PINK, c.SNOW, 0.2), 18)
        for x, y, size in ((5, 6, 2.8), (12, 5, 2.2), (18, 8, 1.6)):
            p.oval(x, y, size, c.RED, c.WINE, 0.7)
        p.shape("3,37! 6,36! 4.6,43!", c.SNOW, edge=0.6)
    p.brush("-2,29 0,30.6 2,29", 1)
    p.twin("0,35.4! 3,34 8.6,35! 4,38.6 0,39.4", c.WINE, edge=0.6)
    return f


def rat() -> Puppet:
    f, fur = Puppet(Motion(Pose(2), Pose(7, dy=2), Pose(-11, -4), 1.1), (0, 86)), rgb("#9a93a3")
    with f.screen.inside(o.screen(f.screen, c.GOLD, rays=14)):
        for x, y in ((-64, -30), (62, -46), (-62, 56)):
            o.blossom(f.screen, x, y, 7, c.PINK, c.RED)
    p = f.part(30, 70, Motion(Pose(7), Pose(-14), Pose(20), 1.6))
    tail = "28,72 62,70 80,44 70,18 78,-2 90,2"
    p.limb(tail, (5, 3.6, 2.4, 0.6), c.PINK)
    o.crescents(p, tail, 16, 5, c.WINE)
    p = f.part()
    for _ in p.sides():
        paw(p, 22, 83, 0.9, c.PINK, -25)
    with p.inside(p.twin("0,-6 26,2 44,36 42,70 24,82 0,83", c.RED, c.WINE)):
        for x, y in ((-30, 52), (30, 52), (-12, 64), (12, 64), (32, 28)):
            o.coin(p, x, y, 5.5)
        o.waves(p, 80, 48, 6, c.TEAL)
        p.limb("28,4 0,34 -42,58", (4,), c.JADE, edge=0.9)
    o.blossom(p, 4, 32, 15, c.PINK, c.RED)
    o.blossom(p, 4, 32, 8, c.RED)
    p.limb("30,14 48,30 36,44", (8, 9, 7), c.RED, c.WINE)
    fist(p, 30, 46, 6, c.PINK)
    p = f.part(-28, 16, Motion(Pose(5), Pose(24), Pose(-24), 0.55))
    p.limb("-28,16 -48,32 -62,24", (8, 9, 8), c.RED, c.WINE)
    with p.at(-70, 6, angle=-10):
        p.oval(0, -7, 8, c.LEMON, c.GOLD)
        p.twin("0,-3 10,-5 19,-11! 14,4 8,9! 0,9", c.GOLD, c.AMBER)
    fist(p, -68, 19, 6, c.PINK, 80)
    p = f.part(0, 4, Motion(Pose(-3), Pose(8), Pose(-9, grow=0.12), 0.8))
    with p.at(-2, -26):
        for _ in p.sides():
            p.oval(35, -24, 19, fur)
            p.oval(36, -23, 12.5, c.PINK, c.RED, 0)
            o.crescents(p, "30,-17 43,-30", 3, 12, c.SNOW)
        with p.inside(p.twin("0,-28 22,-22 31,-2 36,12 20,27 0,31", fur, c.SLATE)):
            p.twin("0,0 10,6 28,12 18,30 0,34", c.CREAM, edge=0)
            for _ in p.sides():
                p.blush(24, 10, 10, c.PINK)
        p.twin("0,18 15,16! 9,26 0,28", c.MAW)
        for _ in p.sides():
            p.shape("0,18! 6,18! 5.4,32! 0,32!", c.SNOW, edge=0.9)
            p.brush("0,16 8,19.6 19,14", 1.8)
            round_eye(p, 13, -4, 7.4, c.WINE, fur, 16)
            for tip in (0, 10, 20):
                p.brush(f"12,12 34,{7 + tip * 0.4} 58,{tip + 2}", 1.1)
        p.twin("0,7 6,9 0,16!", c.PINK, c.RED)
        for _ in p.sides():
            p.limb("12,-36 20,-52 18,-64", (0.9,), c.GOLD, edge=0.6)
            o.blossom(p, 18, -63, 6, c.GOLD, c.RED)
        p.twin("0,-52 12,-48 15,-32! 0,-30", c.RED, c.WINE)
        p.twin("0,-38 17,-34 23,-19! 0,-17", c.RED, c.WINE)
        p.limb("-22,-20 0,-18 22,-20", (2.4,), c.GOLD)
        p.oval(0, -27, (4, 5), c.JADE)
    return f


def toad() -> Puppet:
    f = Puppet(Motion(Pose(grow=0.015), Pose(3, dy=5), Pose(-7, dy=-14), 2.4), (0, 70))
    with f.screen.inside(o.screen(f.screen, c.TEAL)):
        o.cloud(f.screen, -56, -52, 0.8, c.MINT)
        o.cloud(f.screen, 58, -54, 0.7, c.MINT, -1)
    p = f.ground()
    for y, reach, count in ((66, 80, 9), (76, 72, 8), (86, 54, 6)):
        for x, _y, _heading in paths.along(f"{-reach},0 {reach},0", count):
            o.coin(p, x, y + x * 7 % 3, 11.5, 0.66)
    p = f.part(44, 30, Motion(Pose(4), Pose(12), Pose(-24), 2.4, 0.3))
    p.limb("42,32 72,22 78,-8", (15, 10, 5), c.GOLD, c.AMBER)
    for toe in ("78,-8 68,-22", "78,-8 80,-27", "78,-8 92,-19"):
        p.limb(toe, (3.4, 2.2, 3.6), c.GOLD)
    o.beads(p, "58,30 72,20 76,4", 4, 2.4, c.JADE)
    p = f.part()
    with p.inside(p.twin("0,-40 34,-34 56,-6 60,30 42,60 0,66", c.GOLD, c.AMBER)):
        for _ in p.sides():
            o.beads(p, "40,-22 51,0 53,30", 5, 3.2, c.JADE, c.RED)
            o.beads(p, "3,-32 4,-18", 2, 2, c.AMBER)
    p = f.part(0, 14, Motion(Pose(grow=0.05), Pose(grow=0.22), Pose(grow=-0.1), 1.2))
    with p.inside(p.twin("0,6 36,2 40,28 26,54 0,60", c.CREAM, c.GOLD)):
        for y in (26, 35, 44, 52):
            p.brush(f"-38,{y - 6} 0,{y + 2} 38,{y - 6}", 1.4, c.AMBER)
    p = f.part()
    for _ in p.sides():
        p.limb("44,26 54,44 42,62", (10, 8, 5.4), c.GOLD, c.AMBER)
        for toe in ("42,62 26,68", "42,62 40,74", "42,62 57,70"):
            p.limb(toe, (3.6, 2.4, 3.8), c.GOLD)
        o.curl(p, 47, 29, 6, c.ORANGE)
        p.oval(27, -36, 18, c.LEMON, c.GOLD)
        round_eye(p, 27, -35, 13, c.RED, c.AMBER, -6)
        o.mane(p, "14,-48 28,-54 42,-46", 4, 11, [c.JADE, c.TEAL])
        p.oval(6, -14, (1.6, 2.2), c.INK, edge=0)
        p.blush(40, -8, 10, fade(c.RED, 0.7))
    p.twin("0,-4 26,-3 50,6! 26,10 0,12", c.MAW)
    o.coin(p, 0, 12, 15)
    p.limb("-50,6 -26,-3 0,-4 26,-3 50,6", (1.4, 3, 3.4, 3, 1.4), c.RED)
    p.oval(0, -45, 7.5, c.SNOW, c.ICE)
    o.flame(p, 0, -53, 18)
    return f
