"""The bosses along the way."""

from models_procedural.color import fade, mix, rgb
from models_procedural.rogue.figures import ornaments as o
from models_procedural.rogue.figures import palette as c
from models_procedural.rogue.figures import paths
from models_procedural.rogue.figures.features import fist, paw, round_eye, talons
from models_procedural.rogue.figures.puppet import Motion, Part, Pose, Puppet

SPIRIT_FIRE = (c.TEAL, c.MINT, c.SNOW)


def nian() -> Puppet:
    f = Puppet(Motion(Pose(1.5, dy=1), Pose(5, dy=4), Pose(-7, dy=-4), 2.4), (0, 80))
    o.grand_screen(f.screen, c.RED, 16)
    p = f.part()
    with p.inside(p.twin("0,0 44,8 62,46 56,80! 0,84", c.TEAL, c.DEEP)):
        o.scales(p, (-64, 20, 64, 84), 11, c.GOLD)
    head = f.part(0, 30, Motion(Pose(-3), Pose(5, dy=-3), Pose(-5, grow=0.12), 2.4, 0.2))
    p = f.part(0, -10, Motion(Pose(2, grow=0.02), Pose(grow=0.12), Pose(8), 1.2), head)
    for _ in p.sides():
        o.mane(p, "4,-54 40,-44 56,-12 48,24 28,44", 9, 33, [c.ORANGE, c.GOLD], 1.1)
        for x, y, _heading in paths.along("14,-58 46,-42 57,-10 48,26", 7):
            o.curl(p, x, y, 9.5, c.GOLD, c.RED)
    for p in f.pair(40, -40, Motion(Pose(5), Pose(-16), Pose(16), 1.2), head):
        p.shape("34,-46! 52,-64 72,-62! 64,-44 42,-30!", c.TEAL, c.DEEP)
        p.shape("44,-44! 54,-56 64,-57! 58,-46", c.PINK, edge=0)
    p = f.part(0, 0, parent=head)
    p.twin("0,-6 44,-4! 40,30 0,46", c.MAW)
    p = f.part(0, 6, Motion(Pose(dy=2.5), Pose(dy=12), Pose(dy=-10), 2.4), head)
    o.mane(p, "30,50 0,60 -30,50", 7, 22, [c.GOLD, c.CREAM])
    p.twin("0,20 44,4! 46,26 32,52 0,60", c.TEAL, c.DEEP)
    with p.inside(p.twin("0,8! 39,2! 38,26 26,45 0,51", c.MAW)):
        p.twin("0,26! 12,24 19,36 12,52 0,52", c.PINK, c.RED)
        p.brush("0,26 0,44", 1.6, c.WINE)
    o.teeth(p, "-24,45 0,51 24,45", 6, -8)
    p.limb("-41,12 -36,34 -22,49 0,54 22,49 36,34 41,12", (2.6,), c.RED)
    for _ in p.sides():
        p.limb("29,40 32,30 29,20", (4.6, 3.6, 0.2), c.SNOW, c.CREAM)
    p = f.to_front(head)
    with p.inside(p.twin("0,-60 32,-54 47,-30 50,0! 0,6", mix(c.TEAL, c.MINT, 0.35), c.TEAL)):
        o.scales(p, (-44, -60, 44, -42), 8, c.DEEP)
        for _ in p.sides():
            p.blush(23, -24, 24, c.DEEP)
    o.teeth(p, "-26,12 0,10 26,12", 8, 8)
    for _ in p.sides():
        p.limb("21,10 22,22 17,34", (5, 4, 0.2), c.SNOW, c.CREAM)
        p.limb("0,8 18,12 36,8 46,-3", (3.4, 4, 3), c.RED)
        p.shape("0,-8! 18,-10 38,-10 44,-3 34,5 16,8 0,4!", c.CREAM, c.GOLD)
        o.beads(p, "16,2 34,-3", 4, 0.9, c.INK)
        p.oval(23, -26, 15.5, c.GOLD, c.ORANGE)
        round_eye(p, 23, -26, 12, c.RED, c.TEAL, 20)
        for x, y, height, angle in ((34, -44, 20, 56), (23, -42, 22, 40), (12, -37, 19, 26)):
            o.flame(p, x, y, height, angle, (c.CREAM, c.GOLD))
    p.twin("0,-26 6,-22 8,-14 0,-6", c.MINT)
    for _ in p.sides():
        o.curl(p, 11, -8, 6.5, c.RED)
    p.oval(0, -9, (9, 8.5), c.ORANGE, c.RED)
    with p.inside(p.limb("0,-54 1,-74 10,-94", (9, 6.4, 0.4), c.CREAM, c.GOLD)):
        o.crescents(p, "0,-58 1,-74 8,-88", 5, 20, c.AMBER)
    p.oval(0, -50, 6, c.SNOW, c.ICE)
    for p in f.pair(52, 46, Motion(Pose(2), Pose(-34, dy=-8), Pose(16, dy=3), 2.4, 0.4)):
        for y in (56, 68):
            o.flame(p, 72, y, 22, 55)
        with p.inside(p.limb("56,48 64,62 58,78", (12, 12, 11), c.TEAL, c.DEEP)):
            o.curl(p, 60, 52, 8, c.GOLD, c.RED)
        paw(p, 57, 80, 1.55, c.GOLD)
    return f


def _mask(p: Part, phase: int) -> None:
    """The face that she is wearing: a girl's, an old woman's, then an old man's."""
    p.limb("0,16 3,52", (1.5,), c.WINE)
    p.oval(0, -22, 8, (c.SOOT, c.STONE, c.BROWN)[phase])
    with p.inside(p.twin("0,-21 14,-16 17,0 11,15 0,20", c.SKIN, c.TAN if phase else None)):
        hair = "0,-24! 20,-20! 19,2! 10,-11 0,-14!" if phase < 2 else "0,-24! 20,-20! 19,-9! 0,-13"
        p.twin(hair, (c.SOOT, c.SNOW, c.BROWN)[phase])
        for _ in p.sides():
            p.blush(10, 7, 8, c.PINK)
    for _ in p.sides():
        p.brush("3,0 7.4,-2.6 12,0.6", 2)
        if phase:
            p.brush("3,4 7,8 8,14", 0.9, c.BROWN)
            p.brush("4,2.6 8,3.6 12,2.6", 0.8, c.BROWN)
    p.twin("0,11 4,10! 0,14", c.RED, edge=0.5)
    if phase == 2:
        p.twin("0,15 6,15 5,24 0,34!", c.SNOW, edge=0.8)
        for _ in p.sides():
            p.limb("1,8.6 8,10 13,18", (1.4, 2, 0.3), c.SNOW, edge=0.7)
            p.limb("3,-5 10,-6 17,0", (1.2, 1.8, 0.3), c.SNOW, edge=0.7)
    elif phase == 0:
        o.blossom(p, 13, -16, 5.5, c.PINK)


def bone() -> Puppet:
    f = Puppet(Motion(Pose(1.5, dy=-3), Pose(6, dy=-4), Pose(-8, -5), 3.6), (0, 40))
    with f.screen.inside(o.grand_screen(f.screen, c.PLUM)):
        f.screen.oval(0, -26, 54, fade(c.LILAC, 0.6), edge=0)
    for p in f.pair(20, 0, Motion(Pose(4), Pose(-9), Pose(12), 2.6)):
        ribbon = "14,4 46,-26 72,-26 78,2 64,34 72,60 90,62"
        p.limb(ribbon, (3, 5, 2, 5.4, 2.4, 5, 0.5), c.RED, c.WINE)
        p.limb("6,-58 26,-84 56,-88 78,-66", (1.2, 2.6, 2.4, 0.3), c.CREAM, c.AMBER, 0.9)
        o.crescents(p, "14,-72 26,-84 56,-88 76,-68", 14, 4.6, c.UMBER)
    p = f.part()
    p.twin("0,-56 26,-46 34,-14 36,14 46,36! 0,20", c.SOOT, c.INK)
    robe = "0,-4 22,4 30,30 36,60 54,82! 34,82 22,92! 10,86 0,96!"
    with p.inside(p.twin(robe, c.SNOW, c.LILAC)):
        p.twin("0,-4! 17,0! 13,26 0,44!", c.PLUM)
        for _ in p.sides():
            for y in (12, 19, 26):
                p.limb(f"0,{y} 8,{y + 2} {16 - y * 0.2},{y - 1}", (1.8, 1.8, 0.8), c.CREAM, edge=0)
            p.limb("19,0 15,26 0,46", (3,), c.PURPLE, edge=0.9)
            for fold in ("8,58 10,72 9,84", "20,56 26,70 32,80"):
                p.brush(fold, 1.4, c.PURPLE)
        o.beads(p, "0,-4 0,34", 8, 2.4, c.CREAM)
        p.shape("-40,46! 40,46! 40,55! -40,55!", c.RED, c.WINE)
    p.oval(0, 50, 6, c.MINT, c.TEAL)
    p = f.part(24, 12, Motion(Pose(-4), Pose(-26), Pose(30), 3.6, 0.3))
    p.limb("52,32 60,16", (2.4, 2), c.CREAM)
    talons(p, 60, 16, 0.95, c.CREAM, 14, c.RED)
    p.shape("22,4! 40,22 58,26! 60,50 54,72! 38,52 26,28!", c.SNOW, c.LILAC)
    p.limb("58,26 60,50 54,70", (2, 2.6, 0.6), c.PURPLE, edge=0.9)
    o.flame(p, 64, -14, 26, 0, SPIRIT_FIRE)
    hand = f.part(-24, 12, Motion(Pose(3), Pose(22), Pose(-22), 3.6, 0.5))
    for phase in range(3):
        p = f.part(parent=hand, phases=(phase,))
        with p.at(-62, -14, 1.05, -8):
            _mask(p, phase)
    p = f.to_front(hand)
    p.shape("-22,4! -36,26 -50,30! -54,52 -48,74! -34,54 -26,28!", c.SNOW, c.LILAC)
    p.limb("-50,30 -54,52 -48,72", (2, 2.6, 0.6), c.PURPLE, edge=0.9)
    fist(p, -54, 27, 5.5, c.CREAM)
    head = f.part(0, -4, Motion(Pose(-3), Pose(9), Pose(-7, grow=0.16), 3.6, 0.2))
    p = f.part(0, -14, Motion(Pose(dy=1), Pose(dy=6), Pose(dy=3), 0.9), head)
    p.twin("0,-18! 15,-20! 12,-4 0,2", c.CREAM)
    for x in range(-9, 10, 3):
        p.line(f"{x},-11 {x},-6", 0.7)
    p = f.to_front(head)
    for _ in p.sides():
        p.limb("6,-62 26,-70 24,-54", (5,), c.SOOT)
        p.limb("10,-56 40,-58", (1.2,), c.GOLD, edge=0.7)
        o.beads(p, "39,-56 39,-34", 5, 1.9, c.SNOW, c.RED)
    skull = "0,-62 19,-57 25,-40 22,-29 23,-22 14,-18! 12,-11! 0,-10"
    with p.inside(p.twin(skull, c.SNOW, c.CREAM)):
        p.twin("0,-66! 30,-62! 28,-34! 16,-52 0,-56!", c.SOOT)
        for _ in p.sides():
            p.blush(18, -24, 9, c.PINK)
    for x in range(-9, 10, 3):
        p.line(f"{x},-16 {x},-11", 0.7)
    p.twin("0,-29! 4,-21 2,-19 0,-20.5!", c.INK, edge=0)
    o.blossom(p, 0, -49, 3.6, c.RED)
    for _ in p.sides():
        socket = "4,-33 9,-41 20,-44! 19,-32 11,-28"
        p.shape(socket, c.INK, edge=0)
        p.blush(12, -34, 8, c.TEAL)
        p.oval(11.6, -34, (2, 3), c.MINT, edge=0)
        with p.shut():
            p.shape(socket, c.INK, edge=0)
    p.twin("0,-80! 5,-70! 13,-74! 14,-62! 0,-59", c.GOLD, c.AMBER)
    p.oval(0, -66, 3.4, c.RED)
    return f


def bull() -> Puppet:
    f, hide = (
        Puppet(Motion(Pose(dy=1.5), Pose(6, 3, 3), Pose(-11, -8), 2.2), (0, 86)),
        rgb("#4b4660"),
    )
    with f.screen.inside(o.grand_screen(f.screen, c.ORANGE)):
        for x, y, height in ((-70, 30, 80), (70, 30, 80), (-36, 0, 84), (36, 0, 84)):
            o.flame(f.screen, x, y, height, 0, (c.RED, c.ORANGE, c.GOLD))
    p = f.part()
    p.twin("0,0 56,12 76,50 74,78! 52,76 40,90! 0,92", c.RED, c.WINE)
    with p.inside(p.twin("0,4 44,10 46,50 38,88! 0,93", c.GOLD, c.AMBER)):
        o.scales(p, (-48, 30, 48, 92), 7.5, c.UMBER)
        p.limb("-44,78 0,84 44,78", (5,), c.TEAL)
        o.beads(p, "-40,79 0,84 40,79", 9, 1.8, c.GOLD)
    p.oval(0, 66, 14, c.RED)
    p.oval(0, 66, 10, c.SNOW, c.SLATE)
    for p in f.pair(40, 20, Motion(Pose(-2), Pose(-24), Pose(20), 2.2, 0.2)):
        p.limb("56,30 72,52 58,70", (13, 12, 9), hide, c.SOOT)
        p.limb("56,58 72,68", (4.6,), c.GOLD)
        fist(p, 52, 75, 12, hide, 20)
        for x, y, angle in ((58, 12, 24), (72, 22, 56)):
            with p.at(x, y, angle=angle):
                p.twin("0,-17! 5,2! 0,3", c.SNOW, c.STONE)
        for grow, color in ((1, c.TEAL), (0.82, c.GOLD)):
            with p.at(54, 22, grow, 28):
                p.twin(
                    "0,-14 20,-8 28,12! 19,13! 14,19! 5,17! 0,22!", color, mix(color, c.INK, 0.3)
                )
        o.curl(p, 54, 23, 8, c.RED, c.GOLD)
    head = p = f.part(0, 20, Motion(Pose(-2.5), Pose(4, dy=8), Pose(-12, grow=0.12), 2.2, 0.15))
    for _ in p.sides():
        o.mane(p, "10,-42 34,-26 38,8 26,28", 8, 20, [c.RED, c.ORANGE])
        p.shape("28,-28! 46,-32 62,-20! 46,-12 28,-14!", hide)
        p.shape("36,-23! 47,-26 55,-20! 46,-17", c.PINK, edge=0)
        with p.inside(p.limb("22,-38 52,-42 72,-60 62,-92", (11, 9.4, 6, 0.3), c.SNOW, c.TAN)):
            o.crescents(p, "40,-40 54,-43 70,-56", 5, 22, c.BROWN)
            p.blush(64, -90, 26, c.RED)
        p.limb("36,-48 34,-32", (2.4,), c.GOLD)
    with p.inside(p.twin("0,-50 26,-44 34,-20 28,4 22,24 0,30", hide, c.SOOT)):
        for _ in p.sides():
            p.brush("8,-8 20,-12 34,-28", 15, c.RED)
            o.crescents(p, "26,-4 22,10", 3, 11, c.STONE)
        o.crescents(p, "0,-12 0,4", 3, 13, c.STONE)
    for _ in p.sides():
        round_eye(p, 17, -17, 8, c.GOLD, c.SOOT, 28)
        p.limb("5,-20 16,-29 32,-36", (1.6, 3.6, 0.4), c.SNOW, edge=0.9)
    with p.inside(p.twin("0,26 23,24! 17,40 0,44", c.MAW)):
        o.teeth(p, "-17,39 0,44 17,39", 6, -6)
    p.twin("0,4 16,5 28,16 24,29 0,31", rgb("#c9a0a4"), rgb("#8f6878"))
    for _ in p.sides():
        p.shape("8,14 15,10 20,15 14,21", c.INK, edge=0)
        p.limb("21,36 29,29 31,18", (3, 2.6, 0.2), c.SNOW, edge=0.9)
    p.twin("0,-74! 6,-60! 15,-66! 16,-54! 25,-54! 21,-41! 0,-34!", c.GOLD, c.AMBER)
    p.oval(0, -48, (5, 6.5), c.RED, c.WINE)
    p = f.part(0, 18, Motion(Pose(8), Pose(-14), Pose(36), 1.1), head)
    p.limb("-9,19 -14,32 -8,44 0,46 8,44 14,32 9,19", (2.6,), c.GOLD, c.AMBER)
    return f


def dragon() -> Puppet:
    f = Puppet(Motion(Pose(1, dy=3), Pose(4, dy=-4), Pose(-6, dy=5), 3.8), (0, 70))
    with f.screen.inside(o.grand_screen(f.screen, rgb("#e9a23c"), 14)):
        o.cloud(f.screen, -66, -34, 0.8, c.SNOW)
    p = f.part(0, 70, Motion(Pose(2), Pose(-4), Pose(5), 3.8, 0.3))
    coil = "-10,10 -6,50 30,66 64,44 62,4 72,-26"
    o.mane(p, "82,-18 75,8 76,46 50,74", 9, 13, [c.RED])
    for angle in (-20, 50, 15):
        o.flame(p, 72, -26, 32, angle)
    with p.inside(p.limb(coil, (22, 19, 14, 5), c.BLUE, c.NAVY)):
        o.scales(p, (-36, -30, 84, 84), 8, c.ICE)
        belly = "-10,10 -8,50 24,72"
        p.limb(belly, (11, 10, 6), c.CREAM, c.GOLD, 0.9)
        o.crescents(p, belly, 11, 20, c.AMBER)
    p = f.part(-24, 56, Motion(Pose(4), Pose(16), Pose(-20), 3.8, 0.5))
    p.limb("-22,52 -50,62 -66,44", (9, 7, 5.4), c.BLUE, c.NAVY)
    p.blush(-70, 14, 24, c.SNOW)
    o.flame(p, -70, 10, 34)
    talons(p, -66, 46, 1.15, c.GOLD, -6, c.SNOW)
    p.oval(-70, 13, 11.5, c.SNOW, c.PINK)
    p.line(paths.spiral(-70, 13, 8), 1, c.RED)
    head = f.part(-6, 20, Motion(Pose(-3), Pose(7, dy=-3), Pose(-7, grow=0.14), 3.8, 0.15))
    p = f.part(-6, 0, Motion(Pose(dy=1.5), Pose(dy=9), Pose(dy=4), 1.9), head)
    with p.at(-6, -14):
        o.mane(p, "16,42 0,48 -16,42", 5, 22, [c.SNOW, c.ICE])
        p.twin("0,4! 28,6! 23,36 0,50", c.BLUE)
        with p.inside(p.twin("0,6! 23,8! 18,34 0,44", c.MAW)):
            p.limb("0,20 2,34 -3,42", (6, 6, 1), c.PINK, c.RED, 0.8)
            o.teeth(p, "-20,30 -12,40 0,44 12,40 20,30", 8, -6)
    p = f.to_front(head)
    with p.at(-6, -14):
        for _ in p.sides():
            o.mane(p, "14,-28 32,-12 32,12 24,28", 7, 29, [c.JADE, c.MINT, c.TEAL])
            for tine in (
                "30,-48 46,-50 56,-44",
                "36,-60 28,-72 30,-80",
                "16,-26 30,-48 42,-66 58,-74",
            ):
                p.limb(tine, (4.8, 3.8, 2), c.CREAM, c.GOLD)
            p.shape("28,-16! 42,-28 54,-26! 46,-14 30,-6!", c.ICE, c.PINK)
        with p.inside(p.twin("0,-36 22,-32 32,-14 33,4 22,16 0,20", rgb("#58a6ea"), c.BLUE)):
            o.scales(p, (-30, -38, 30, -24), 6, c.NAVY)
        for _ in p.sides():
            o.teeth(p, "33,2 26,16", 3, -8, c.SNOW, 0.8)
            p.oval(17, -10, 11.5, c.GOLD)
            round_eye(p, 17, -10, 9, c.ORANGE, c.BLUE, 16)
            p.limb("6,-17 18,-24 32,-25 42,-36", (2.4, 4.4, 3, 0.3), c.SNOW, c.ICE, 1)
            p.limb("17,24 18,32 15,40", (3.4, 2.6, 0.2), c.SNOW, edge=0.9)
        o.teeth(p, "-13,26 0,25 13,26", 5, 6)
        with p.inside(p.twin("0,-14 6,-10 10,4 24,14 22,25 8,26 0,24!", c.ICE, c.BLUE)):
            for y in (-5, 0, 5):
                p.brush(f"-9,{y + 2} 0,{y - 1} 9,{y + 2}", 1.3, c.NAVY)
        for _ in p.sides():
            o.curl(p, 9.5, 14, 5.4, c.GOLD)
        p.oval(0, 13, 7, c.GOLD, c.ORANGE)
        p.twin("0,-54! 11,-54! 14,-32! 0,-29", c.GOLD, c.AMBER)
        p.oval(0, -40, 4, c.RED)
        p.twin("0,-63! 20,-63! 25,-55! 0,-55!", c.RED, c.WINE)
        for x in (-22, -16, 16, 22):
            o.beads(p, f"{x},-55 {x},-39", 4, 1.9, c.SNOW, c.JADE)
    for side, lag in ((1, 0), (-1, 0.2)):
        p = f.part(
            -6 + 20 * side, 3, Motion(Pose(6), Pose(-16 * side), Pose(18 * side), 2.5, lag), head
        )
        with p.at(-6, -14, side=side):
            p.limb("19,17 36,26 42,46 32,58 26,50", (2, 1.9, 1.3, 0.4), c.GOLD, edge=0.9)
    o.waves(f.ground(Motion(Pose(dx=4), period=3.8)), 76, 82, 6, c.TEAL)
    o.waves(f.ground(Motion(Pose(dx=-4), period=3.8)), 89, 66, 5, c.NAVY)
    return f
