"""The last bosses, which change with each of their three phases."""

from models_procedural.color import fade, mix, rgb
from models_procedural.rogue.figures import ornaments as o
from models_procedural.rogue.figures import palette as c
from models_procedural.rogue.figures import paths
from models_procedural.rogue.figures.features import paw, round_eye, slim_eye
from models_procedural.rogue.figures.puppet import Motion, Part, Pose, Puppet

DAY, NIGHT, BLAZE = range(3)
FRET = "-4,4! -4,-4! 4,-4! 4,2! -1,2! -1,-1!"


def _heavens(f: Puppet) -> None:
    """It is day while the candle dragon's eyes are open, and night while they are shut."""
    with f.screen.inside(o.grand_screen(f.screen, rgb("#5cb8e6"), 18)):
        f.screen.oval(-54, -46, 13, c.GOLD, c.ORANGE)
        o.cloud(f.screen, 52, -52, 0.8, c.SNOW)
    night = f.later_screens[NIGHT] = Part()
    with night.inside(o.grand_screen(night, c.NAVY)):
        night.oval(0, 0, 90, fade(c.NAVY, 0.8), edge=0)
        night.shape("-50,-60! -66,-48 -56,-32 -42,-36! -55,-43", c.LEMON, edge=0)
        for star in range(40):
            with night.at(0, 0, angle=137.5 * star), night.at(0, 44 + star, 0.5 + star % 3 / 3):
                night.twin("0,-3! 0.8,-0.8! 3,0! 0.8,0.8! 0,3!", c.CREAM, edge=0)
    blaze = f.later_screens[BLAZE] = Part()
    with blaze.inside(o.grand_screen(blaze, c.MAW)):
        for step in range(14):
            with blaze.at(0, 0, angle=360 * step / 14):
                o.flame(blaze, 0, -40, 46, 0, (c.ORANGE, c.GOLD, c.SNOW))


def zhulong() -> Puppet:
    f = Puppet(Motion(Pose(1, dy=1.5), Pose(3), Pose(-4), 4.4), (0, 70))
    _heavens(f)

    def coil(p: Part, path: str, radii: tuple[float, ...], belly: str) -> None:
        with p.inside(p.limb(path, radii, c.RED, c.WINE)):
            left, top = paths.curve(path).min(0) - 18
            right, bottom = paths.curve(path).max(0) + 18
            o.scales(p, (left, top, right, bottom), 8, c.GOLD)
            with p.at(0, 0.9 * max(radii)):
                p.limb(belly, (6.5,), c.CREAM, c.GOLD, 0.8)
                o.crescents(p, belly, 22, 12, c.AMBER)

    p = f.part(50, 56, Motion(Pose(4), Pose(-8), Pose(12), 2.2))
    o.flame(p, 76, -18, 30, 10)
    coil(p, "44,60 74,42 68,10 76,-20", (13, 9, 3), "50,62 85,34 77,0 84,-34")
    p = f.part(-40, 56, Motion(Pose(-2), Pose(5), Pose(-6), 4.4, 0.3))
    o.mane(p, "-78,52 -84,24 -66,0 -40,6", 8, 13, [c.GOLD])
    coil(p, "-40,64 -68,48 -68,18 -46,18 -20,44", (13,), "-20,62 -44,21 -58,14 -57,32 -34,44")
    p = f.part()
    coil(p, "0,0 -4,26 18,44 44,44 54,58", (17, 16, 14), "-14,-20 -18,16 14,45 50,44")
    coil(p, "54,58 30,76 -14,78 -50,60", (14, 15, 13), "76,40 34,76 -16,78 -72,48")
    head = f.part(
        0, 24, Motion(Pose(-3, dy=1), Pose(6, dy=-3), Pose(-8, dy=6, grow=0.16), 4.4, 0.2)
    )
    for phases, colors in (((DAY, NIGHT), [c.SOOT, c.PLUM]), ((BLAZE,), [c.GOLD, c.ORANGE])):
        p = f.part(0, -16, Motion(Pose(2), Pose(grow=0.12), Pose(8), 2.2), head, phases)
        for _ in p.sides():
            o.mane(p, "6,-46 26,-36 31,-10 24,14", 8, 30, colors)
    p = f.to_front(head)
    for _ in p.sides():
        p.limb("18,-42 34,-52 38,-70", (4.6, 3.6, 0.5), c.CREAM, c.GOLD)
        p.shape("26,-24 35,-28 35,-10 33,2 27,0", c.SKIN, c.TAN)
        o.beads(p, "32,2 33,16", 3, 2.6, c.JADE, c.GOLD)
    with p.inside(p.twin("0,-50 22,-45 29,-22 25,4 12,20 0,23", c.CREAM, c.SKIN)):
        for _ in p.sides():
            p.blush(17, -12, 20, fade(c.RED, 0.75))
        p.twin("0,-54! 32,-50! 30,-32! 16,-41 0,-37!", c.GOLD, c.AMBER)
        o.beads(p, "-24,-40 -12,-45 0,-43 12,-45 24,-40", 7, 1.8, c.RED, c.TEAL)
    p.twin("0,17 6,16 6,28 0,42!", c.SOOT)
    p.twin("0,7.6! 3,6 9,9! 4,13 0,13.6", c.RED, c.WINE, 0.8)
    for _ in p.sides():
        p.brush("3.6,-20 3,-8 6.4,-2 2,1", 1.3)
        p.limb("2,4 11,5 18,14 17,28", (1, 2, 1.4, 0.2), c.SOOT, edge=0)
        p.limb("4,-24 15,-30 28,-31", (1.2, 2.4, 0.3), c.INK, edge=0)
    lid = mix(c.SKIN, c.RED, 0.45)
    for phase, iris in ((DAY, c.AMBER), (NIGHT, c.INK), (BLAZE, c.RED)):
        p = f.part(parent=head, phases=(phase,))
        for _ in p.sides():
            if phase == NIGHT:
                p.brush("5,-17 14,-13.6 27,-20", 2.8)
            else:
                slim_eye(p, 14.5, -17, 19, iris, lid, 10 + 6 * phase)
            if phase == BLAZE:
                o.flame(p, 27, -22, 18, 55)
        p.twin("0,-38! 3.6,-31 0,-24!", c.RED if phase == NIGHT else c.SNOW, edge=0.8)
        p.oval(0, -31, (1.5, 2.6), c.RED, edge=0)
    p = f.part(parent=head)
    p.twin("0,-52 14,-56! 9,-48 0,-46", c.GOLD, c.AMBER)
    p.twin("0,-71! 6,-71! 6,-53! 0,-52", c.RED, c.WINE)
    p.shape("-7,-72! 7,-72! 7,-62 4,-61 2,-67 -2,-64 -5,-67 -7,-66", c.CREAM, edge=0.8)
    flicker = Motion(Pose(7, grow=0.08), Pose(grow=0.4), Pose(30), 0.7)
    for phase, height in ((DAY, 22), (NIGHT, 15), (BLAZE, 25)):
        p = f.part(0, -73, flicker, head, (phase,))
        p.blush(0, -80, 18, fade(c.LEMON, 0.8))
        o.flame(p, 0, -74, height, 0, (c.BLUE, c.ICE) if phase == NIGHT else o.FIRE)
    return f


def _frets(p: Part, left: int, top: int, right: int, bottom: int) -> None:
    """The squared spirals that cover old bronze."""
    for y in range(top, bottom, 11):
        for x in range(left, right, 11):
            with p.at(x, y):
                p.line(FRET, 0.9, fade(c.MINT, 0.55))


def taotie() -> Puppet:
    f = Puppet(Motion(Pose(dy=1.5), Pose(3, dy=-3), Pose(-4, dy=4), 3), (0, 80))
    bronze = rgb("#3d8f7c")
    o.grand_screen(f.screen, c.PURPLE, 12)
    for phase, sky in ((1, c.RED), (2, c.MAW)):
        s = f.later_screens[phase] = Part()
        with s.inside(o.grand_screen(s, sky, 12)):
            for step in range(6 * phase):
                with s.at(0, 0, angle=60 * step / phase + 30):
                    o.flame(s, 0, -52, 34)
    for p in f.pair(46, 40, Motion(Pose(2), Pose(-22), Pose(10), 3, 0.3)):
        p.limb("50,24 70,50 62,76", (13, 11, 9), bronze, c.DEEP)
        o.curl(p, 68, 46, 9, c.GOLD, c.UMBER)
        paw(p, 63, 79, 1.4, c.AMBER)
    for phase, gape in enumerate((0, 12, 24)):
        chew = Motion(Pose(dy=2 + phase), Pose(dy=9), Pose(dy=-10 - gape / 2), 1.5 - 0.4 * phase)
        p = f.part(0, 0, chew, phases=(phase,))
        low = 46 + gape
        jaw = f"0,-6! 62,-6! 62,{low - 12} 44,{low + 12} 0,{low + 18}"
        with p.inside(p.twin(jaw, bronze, c.DEEP)):
            o.beads(
                p,
                f"-56,{low - 10} -40,{low + 6} 0,{low + 12} 40,{low + 6} 56,{low - 10}",
                17,
                2,
                c.GOLD,
            )
        with p.inside(p.twin(f"0,-6! 52,-6! 52,{low - 16} 36,{low + 1} 0,{low + 5}", c.MAW, c.INK)):
            p.blush(0, low - 8, 30 + 14 * phase, (c.WINE, c.RED, c.GOLD)[phase])
            p.line(
                paths.spiral(0, 22 + low * 0.3, 12 + gape * 0.7, 2.4),
                1.8,
                (c.RED, c.ORANGE, c.SNOW)[phase],
            )
            o.teeth(p, f"-36,{low + 1} 0,{low + 5} 36,{low + 1}", 8, -10 - phase, c.CREAM)
        for _ in p.sides():
            p.limb(f"41,{low - 4} 46,{low - 16} 42,{low - 30}", (6, 4.6, 0.2), c.SNOW, c.GOLD)
    head = p = f.part(0, 0, Motion(Pose(dy=-1), Pose(dy=-7), Pose(dy=7, grow=0.08), 1.5))
    for _ in p.sides():
        p.shape("60,-34! 84,-44! 92,-30! 82,-24! 86,-10! 62,-4!", c.GOLD, c.AMBER)
        p.line("66,-28! 82,-35! 76,-22! 78,-14! 66,-12", 1.4, c.UMBER)
        horn = "14,-46 20,-72 46,-82 66,-68 60,-52 46,-56 48,-66"
        with p.inside(p.limb(horn, (9, 9, 7, 5, 2.4), c.GOLD, c.AMBER)):
            o.crescents(p, horn, 15, 13, c.UMBER)
    o.teeth(p, "-40,17 0,15 40,17", 10, 11, c.CREAM)
    for _ in p.sides():
        p.limb("30,14 31,28 25,42", (6, 4.6, 0.2), c.SNOW, c.GOLD)
    mask = "0,-54! 44,-50 66,-38! 68,-6 72,10 60,20 44,15! 20,18 0,15"
    with p.inside(p.twin(mask, mix(bronze, c.MINT, 0.15), c.DEEP)):
        for _ in p.sides():
            _frets(p, 13, -48, 72, 12)
            p.limb("8,13 28,14 46,10 60,14 65,5 57,1", (3.4, 3.4, 2), c.GOLD, c.AMBER)
    for _ in p.sides():
        p.shape("10,-12! 20,-32 44,-36 62,-28! 48,-8 28,-4", c.GOLD, c.AMBER)
        p.limb("9,-20 22,-35 46,-42 66,-52", (2.4, 5, 4, 0.4), c.RED, c.WINE)
        o.curl(p, 13, 4, 9, c.GOLD, c.UMBER)
    with p.inside(p.twin("0,-76! 10,-62! 6,-50! 9,-40! 5,-28 8,2 0,14!", c.GOLD, c.AMBER)):
        for y in range(-56, 4, 9):
            p.line(f"-6,{y}! 0,{y + 4}! 6,{y}", 1.2, c.UMBER)
    p.oval(0, -62, (3, 4), c.RED)
    for phase, iris in enumerate((c.TEAL, c.ORANGE, c.RED)):
        p = f.part(parent=head, phases=(phase,))
        for _ in p.sides():
            if phase == 2:
                o.flame(p, 44, -28, 30, 48)
                p.line("60,-4! 50,-2! 46,4! 36,2", 1.5, c.LEMON)
            round_eye(p, 34, -20, 12.5, iris, c.AMBER, 16 + 7 * phase)
    return f
