"""Build the library's courtyard house and pagoda: `python -m tools.showpieces`.

Everything is done by the commands that a builder's tools and hands send.
"""

from pathlib import Path

from game.sandbox.client.blueprints.library import encode
from game.sandbox.protocol.commands import CloseWindow, Look, SetMode, UseHeld, WriteSign
from game.sandbox.protocol.events import Notice
from game.sandbox.protocol.tools import Draw, Fill, LayRoof, SetMirror
from game.sandbox.voxels.clips import Region
from game.sandbox.world.features.tools.clipboard import copy
from tests.sandbox.worlds import FLOOR, flat_world

LIBRARY = Path(__file__).parents[1] / "config" / "sandbox" / "blueprints"
NORTH, WEST, SOUTH, EAST = range(4)
AHEAD = ((0, 1), (-1, 0), (0, -1), (1, 0))
ANSWERS = {"edit_begun", "edit_done", "edit_idle", "given"}  # any other is a refusal
GREY, GREEN = "roof_tiles_roof", "green_glazed_tiles_roof"


class Builder:
    """Heights count from the ground's surface."""

    def __init__(self):
        self.seat, self.lanterns = flat_world(), []
        self.send(SetMode("creative"))

    def send(self, *commands):
        for command in commands:
            self.seat.send(command)
            self.seat.world.load(wait=True)
            said = {each.message.id for each in self.seat.actor.events if isinstance(each, Notice)}
            assert said <= ANSWERS, (command, said - ANSWERS)
            self.seat.actor.events.clear()

    @staticmethod
    def spot(cell):
        return cell[0], cell[1], cell[2] + FLOOR

    def fill(self, block, a, b=None, front=SOUTH, filling="fill"):
        self.send(Look((front + 2) % 4 * 90, 0))
        self.send(Fill((self.spot(a), self.spot(b or a)), block, filling))

    def walls(self, block, a, b):
        self.fill(block, a, b, filling="walls")

    def roof(self, kind, a, b, tiles=GREY, gable="bricks", eaves=1, crosswise=False):
        self.send(LayRoof((self.spot(a), self.spot(b)), kind, tiles, gable, eaves, crosswise))

    def draw(self, figure, block, a, b, height=1):
        self.send(Draw(figure, self.spot(a), self.spot(b), block, height))

    def mirror(self, x=None, y=None):
        self.send(SetMirror((x, y)))

    def _use(self, item, cell, front, height, pitch):
        """From two blocks in front."""
        (x, y, z), (dx, dy) = self.spot(cell), AHEAD[front]
        self.seat.actor.character.bag[:] = [None] * len(self.seat.actor.character.bag)
        self.seat.say(f"give {item} 1")
        self.seat.actor.teleport((x + 0.5 + 1.6 * dx, y + 0.5 + 1.6 * dy, z + height))
        self.send(Look((front + 2) % 4 * 90, pitch), UseHeld())

    def place(self, item, cell, front):
        self._use(item, cell, front, 0, -45)

    def door(self, item, cell, front):
        self.fill("air", cell, (*cell[:2], cell[2] + 1))
        self.place(item, cell, front)

    def write(self, block, a, b, front, text, layout="leftward"):
        self.fill(block, a, b, front)
        self._use("stick", a, front, -1.1, 0)
        self.send(WriteSign(text, layout, "gold"), CloseWindow(self.seat.actor.windows_opened))

    def tree(self, log, leaves, x, y):
        for dx, dy, z, radius in ((0, 0, 5, 1), (1, -1, 4, 1), (-1, 0, 4, 1)):
            self.draw("sphere", leaves, (x + dx, y + dy, z), (x + dx, y + dy, z + radius))
        self.draw("line", log, (x, y, 1), (x, y, 4))

    def ring(self, block, a, b, inwards=False):
        """Each side faces outwards, and the corners find their own way."""
        (x0, y0, z), (x1, y1, _) = a, b
        sides = ((x0, y1, x1, y1), (x0, y0, x0, y1), (x0, y0, x1, y0), (x1, y0, x1, y1))
        for front, (x, y, to_x, to_y) in enumerate(sides):
            self.fill(block, (x, y, z), (to_x, to_y, z), (front + 2 * inwards) % 4)

    def hang_lanterns(self):
        """Each on a rope, from the roof that has been laid over it since."""
        while self.lanterns:
            x, y, z = self.lanterns.pop()
            while self.seat.realm.land.get(*self.spot((x, y, z := z + 1))).id == "air":
                self.fill("rope", (x, y, z))

    def save(self, name, title, a, b):
        realm = self.seat.realm
        clip = copy(realm, Region.between(self.spot(a), self.spot(b)))
        LIBRARY.mkdir(exist_ok=True)
        (LIBRARY / f"{name}.schem").write_bytes(encode(clip, realm.blocks, title))


def hall(b, low, high, front, floor, height, bay=4, door=True):
    """Brick on three sides; in front, red posts with lattices between, under a painted beam."""
    (x0, y0), (x1, y1), top = low, high, floor + height
    b.fill("stone_bricks", (x0, y0, 0), (x1, y1, floor))
    b.fill("palace_floor", (x0 + 1, y0 + 1, floor), (x1 - 1, y1 - 1, floor))
    b.walls("bricks", (x0, y0, floor + 1), (x1, y1, top))
    line = (y1, x0, y0, x1)[front]
    start, end = (y0, y1) if front % 2 else (x0, x1)

    def at(along, z, out=0):
        dx, dy = AHEAD[front]
        return (line + out * dx, along, z) if front % 2 else (along, line + out * dy, z)

    b.fill("red_lattice_pane", at(start + 1, floor + 2), at(end - 1, top - 1), front)
    b.fill("painted_beam", at(start + 1, top), at(end - 1, top))
    middle = (start + end) // 2
    for post in range(middle - bay // 2 - bay * 4, end, bay):
        if post > start:
            b.fill("lacquer_planks", at(post, floor + 1), at(post, top - 1))
    if door:
        for along in range(middle - 1, middle + 2):
            b.door("paper_door", at(along, floor + 1), front)
        b.fill("stone_bricks_stairs", at(middle - 1, floor, 1), at(middle + 1, floor, 1), front)
    b.fill("palace_lantern", lantern := at(middle, top, -2))
    b.lanterns.append(lantern)


def main_hall(b):
    b.fill("stone_bricks", (-9, 9, 0), (9, 19, 2))
    hall(b, (-8, 13), (8, 19), SOUTH, 2, 5)
    b.fill("stone_bricks", (-1, 12, 2), (1, 12, 2))
    for x in (-8, -6, -2, 2, 6, 8):
        b.fill("vermilion_pillar", (x, 10, 3), (x, 10, 6))
    b.walls("painted_beam", (-8, 10, 7), (8, 19, 7))
    b.ring("bracket_set", (-9, 9, 7), (9, 20, 7))
    b.roof("hip_gable", (-8, 10, 7), (8, 19, 7), gable="lacquer_planks", eaves=2)
    for y, z in ((8, 1), (9, 2)):
        b.fill("marble_stairs", (-1, y, z), (1, y, z))
    b.write("plaque", (-1, 9, 6), (1, 9, 6), SOUTH, "方寸堂")
    for x, words in ((-2, "和风"), (2, "明月")):
        b.write("couplet", (x, 9, 4), (x, 9, 5), SOUTH, words, "down")
    b.mirror(x=0)
    b.fill("lacquer_planks_railing", (3, 10, 3), (5, 10, 3))
    b.fill("lantern", (4, 10, 6))
    b.fill("bonsai", (3, 8, 1))
    b.fill("chair", (1, 18, 3))
    b.fill("vase", (6, 18, 3))
    b.fill("bookshelf", (7, 15, 3), (7, 17, 4))
    b.mirror()
    b.fill("table", (0, 18, 3))
    b.fill("painting", (0, 18, 5))


def street_side(b):
    """The south rooms, and the gate in the south-east corner."""
    hall(b, (-16, -21), (6, -17), NORTH, 1, 4)
    b.roof("gable", (-16, -21, 5), (6, -17, 5))
    for x in (-13, -9, -5, -1, 3):
        b.fill("lattice_window", (x, -21, 4))
    b.walls("bricks", (7, -21, 1), (16, -17, 4))
    b.fill("roof_tiles_slab", (15, -21, 5), (16, -17, 5))
    b.fill("stone_bricks", (8, -22, 0), (14, -16, 1))
    b.walls("bricks", (8, -22, 2), (14, -16, 6))
    b.fill("air", (9, -22, 2), (13, -16, 5))
    b.fill("lacquer_planks", (9, -20, 2), (13, -20, 6))
    for y, front in ((-22, SOUTH), (-16, NORTH)):
        b.fill("painted_beam", (9, y, 6), (13, y, 6))
        step = y + AHEAD[front][1]
        b.fill("stone_bricks_stairs", (10, step, 1), (12, step, 1), front)
    b.roof("gable", (8, -22, 6), (14, -16, 6), eaves=2)
    for x in (10, 11, 12):
        b.door("red_door", (x, -20, 2), SOUTH)
    b.write("plaque", (10, -21, 4), (12, -21, 4), SOUTH, "平安居")
    for x in (9, 13):
        b.fill("lantern", (x, -22, 5))
        b.fill("stone_lion", (x, -23, 1))


def courtyard():
    b = Builder()
    b.fill("paving", (-18, -24, 0), (18, 21, 0))
    b.walls("bricks", (-16, -21, 1), (16, 20, 3))
    b.walls("roof_tiles_slab", (-16, -21, 4), (16, 20, 4))
    street_side(b)
    main_hall(b)
    b.hang_lanterns()
    b.mirror(x=0)
    hall(b, (10, -7), (16, 5), WEST, 1, 4)
    b.roof("gable", (10, -7, 5), (16, 5, 5), eaves=2)
    hall(b, (10, 14), (16, 20), SOUTH, 1, 3)
    b.roof("gable", (11, 14, 4), (16, 20, 4), crosswise=True)
    b.hang_lanterns()
    b.fill("bricks", (3, -11, 1), (15, -11, 1))
    b.fill("plaster", (3, -11, 2), (15, -11, 3))
    b.fill("roof_tiles_slab", (3, -11, 4), (15, -11, 4))
    for x in (5, 8):
        b.fill("lattice_window", (x, -11, 2))
    for y in (-12, -10):
        b.fill("vermilion_pillar", (2, y, 1), (2, y, 3))
    b.fill("lantern", (1, -12, 3))
    for y in (-5, 3):
        b.fill("lantern", (9, y, 5))
    for y0, y1 in ((-8, -3), (1, 6)):
        b.fill("grass", (2, y0, 0), (7, y1, 0))
        b.fill("peony", (2, y0 + 1, 1))
        b.fill("shrub", (7, y1, 1))
        b.fill("white_flower", (6, y0, 1))
    b.fill("stone_lantern", (2, 6, 1))
    b.tree("peach_log", "peach_leaves", 6, 4)
    b.mirror()
    b.walls("painted_beam", (-2, -12, 4), (2, -10, 4))
    b.roof("hip_gable", (-2, -12, 4), (2, -10, 4), GREEN, "lacquer_planks")
    b.fill("water_jar", (0, -1, 1))
    b.fill("table", (-5, -5, 1))
    for x, y in ((-6, -5), (-4, -5), (-5, -6)):
        b.fill("drum_stool", (x, y, 1))
    b.save("courtyard", "四合院", (-18, -24, 0), (18, 21, 15))


def storey(b, half, floor, top):
    """Its walls are `half` from the middle. The mirror makes the other three quarters."""
    b.walls("plaster", (-half, -half, floor), (half, half, top))
    b.fill("planks", (1 - half, 1 - half, floor), (half - 1, half - 1, floor))
    b.walls("painted_beam", (-half, -half, top), (half, half, top))
    b.ring("bracket_set", (-half - 1, -half - 1, top), (half + 1, half + 1, top))
    b.mirror(0, 0)
    for along in {2, half} if half > 3 else {half}:
        for x, y in ((along, half), (half, along)):
            b.fill("lacquer_planks", (x, y, floor + 1), (x, y, top - 1))
    b.fill("red_lattice_pane", (0, half, floor + 2), (1, half, top - 1))
    b.fill("red_lattice_pane", (half, 0, floor + 2), (half, 1, top - 1), EAST)
    b.fill("lantern", (half + 2, half + 2, top))
    b.fill("palace_lantern", (1, 1, top))
    b.mirror()


def pagoda():
    b = Builder()
    b.fill("stone_bricks", (-12, -12, 0), (12, 12, 0))
    b.fill("marble", (-10, -10, 1), (10, 10, 1))
    b.walls("carved_marble", (-10, -10, 1), (10, 10, 1))
    b.walls("marble_railing", (-10, -10, 2), (10, 10, 2))
    b.mirror(0, 0)
    for front, (x, y) in ((NORTH, (0, 1)), (EAST, (1, 0))):
        b.fill("air", (10 * x, 10 * y, 2), (10 * x + y, 10 * y + x, 2))
        b.fill("marble_stairs", (11 * x, 11 * y, 1), (11 * x + y, 11 * y + x, 1), front)
    b.fill("stone_lantern", (3, 9, 2))
    b.mirror()
    floor = 1
    for half in (6, 5, 4, 3, 2):
        top = floor + (6 if half == 6 else 5)
        storey(b, half, floor, top)
        kind = "pyramid" if half == 2 else "skirt"
        b.roof(kind, (-half, -half, top), (half, half, top), GREEN, "lacquer_planks", 3)
        b.fill("ladder", (1, 0, floor + 1), (1, 0, top + 2 * (half > 2)), EAST)
        floor = top + 2
    b.draw("line", "vermilion_wall", (0, 0, 2), (0, 0, top + 1))
    for z in range(8, top, 7):
        b.fill("ladder", (1, 0, z + 1), front=EAST)
    b.fill("gilt_bronze", (0, 0, top + 4))
    b.draw("line", "yellow_pillar", (0, 0, top + 5), (0, 0, top + 8))
    b.fill("gilt_bronze", (0, 0, top + 6))
    b.fill("finial", (0, 0, top + 9))
    for x in (-1, 0, 1):
        b.door("red_door", (x, -6, 2), SOUTH)
    b.write("plaque", (-1, -7, 5), (1, -7, 5), SOUTH, "凌云塔")
    b.save("pagoda", "五重宝塔", (-12, -12, 0), (12, 12, top + 9))


if __name__ == "__main__":
    courtyard()
    pagoda()
