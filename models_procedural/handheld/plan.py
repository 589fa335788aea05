"""Where everything is on the device, in the units of its layer."""

from typing import NamedTuple

Box = tuple[float, float, float, float]  # left, top, width, height
Point = tuple[float, float]

ARM = 55  # the side of each of the cross's five squares
ARMS = {"boost": (0, -1), "left": (-1, 0), "right": (1, 0), "down": (0, 1)}
TURN_RADIUS = 54
SMALL_ACTIONS = ("reset", "sound", "pause", "settings")
SMALL_PITCH, SMALL_RADIUS = 62, 15
POWER_SIZE = (58, 20)
GLASS_SIZE = (368, 460)


class Case(NamedTuple):
    """The body, and the places of its keys' middles."""

    size: tuple[int, int]
    glass_corner: Point
    title: Point
    title_bricks: tuple[int, ...]  # how far from the title each stands
    dpad: Point
    turn_key: Point
    first_small_key: Point
    power_key: Point
    grille: Point

    @property
    def body(self) -> Box:
        return 6, 6, self.size[0] - 12, self.size[1] - 14

    @property
    def glass(self) -> Box:
        return *self.glass_corner, *GLASS_SIZE

    @property
    def bezel(self) -> Box:
        left, top, width, height = self.glass
        return left - 20, top - 18, width + 40, height + 36

    @property
    def small_keys(self) -> dict[str, Point]:
        x, y = self.first_small_key
        return {action: (x + SMALL_PITCH * n, y) for n, action in enumerate(SMALL_ACTIONS)}


UPRIGHT = Case(
    size=(480, 854), glass_corner=(56, 90), title=(240, 42), title_bricks=(-132, -106, 106, 132),
    dpad=(136, 738), turn_key=(358, 734), first_small_key=(226, 601), power_key=(76, 601),
    grille=(240, 826),
)  # fmt: skip
# For a window so low that the upright case's keys would be smaller than a finger.
SIDEWAYS = Case(
    size=(1000, 546), glass_corner=(316, 42), title=(152, 66), title_bricks=(-96, 96),
    dpad=(152, 346), turn_key=(848, 322), first_small_key=(755, 142), power_key=(152, 142),
    grille=(820, 496),
)  # fmt: skip

# From here on, measured from the corner of the glass.
CELL = 22
WELL: Box = (11, 10, 10 * CELL, 20 * CELL)
SIDE_LEFT, SIDE_RIGHT = 245, 358
PREVIEW = (261, 212)
PREVIEW_CELL = 20
# Each readout's top, digit height and number of digits; its right edge is SIDE_RIGHT.
READOUTS = {
    "level": (12, 32, 2),
    "score": (79, 31, 6),
    "best": (144, 20, 6),
    "boost": (312, 32, 2),
    "lines": (362, 22, 3),
    "clock": (422, 24, 4),
}
NOTE = (256, 435)
