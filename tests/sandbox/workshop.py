"""The sorter and the farm of the players' guide: states and cells, counted from the floor."""

EAST = "[facing=3,upper=1]"

SORTER = [
    ("chest[facing=2]", -1, 0, 3),
    *(("hopper" + EAST, x, 0, 2) for x in (-1, 0, 1)),
    ("chest[facing=2]", 2, 0, 2),
    *(("sorter", x, 0, 1) for x in (0, 1)),
    *(("chest[facing=2]", x, 0, 0) for x in (0, 1)),
]

_FIELD = [(x, y) for x in range(5) for y in (2, 3)]
FARM = [
    # A pond, and a wheel in it whose shafts lead to the mill and up to the reaper.
    *(("water", -1, y, -1) for y in range(-1, 2)),
    *(("water_wheel[facing=1]", -1, 0, 0), ("shaft", 0, 0, 0), ("shaft", 1, 0, 0)),
    *(("shaft", 0, 0, z) for z in (1, 2, 3)),
    *(("shaft", 1, 0, 3), ("reaper", 2, 0, 3), ("water_mill", 2, 0, 0)),
    # A terrace beside the reaper.
    *(("cobblestone", x, y, z) for x, y in _FIELD for z in (0, 1)),
    *(("wet_farmland", x, y, 2) for x, y in _FIELD),
    *(("ripe_wheat", x, y, 3) for x, y in _FIELD),
    # Wheat is sorted down into the mill, and seed goes on to a chest.
    *(("hopper" + EAST, 2, 0, 2), ("chest[facing=2]", 3, 0, 2), ("sorter", 2, 0, 1)),
    *(("hopper" + EAST, 2, 0, -1), ("chest[facing=2]", 3, 0, -1)),
]
