"""Where everything is on the device, in the units of its 480×854 layer."""

Box = tuple[float, float, float, float]  # left, top, width, height

SIZE = (480, 854)
BODY: Box = (6, 6, 468, 840)
BEZEL: Box = (36, 72, 408, 496)
GLASS: Box = (56, 90, 368, 460)
TITLE = (240, 42)

DPAD = (136, 738)
ARM = 55  # the side of each of the cross's five squares
ARMS = {"boost": (0, -1), "left": (-1, 0), "right": (1, 0), "down": (0, 1)}
TURN_KEY = (358, 734)
TURN_RADIUS = 54
SMALL_KEYS = {"reset": (226, 601), "sound": (288, 601), "pause": (350, 601), "settings": (412, 601)}
SMALL_RADIUS = 15
POWER_KEY = (76, 601)
POWER_SIZE = (58, 20)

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
