"""A tomb is opened by taps of a finger, in the real program."""

import itertools
import math

import numpy as np

from tests.player import NEW_LAND
from tests.sandbox.test_places_life import cells_of
from tests.sandbox.test_play import typed
from tests.sandbox.worlds import content, terrain

EYE, DEGREES = 1.62, 0.12  # blocks; of a pixel of `look`
CALM = ("--set", "sandbox.view_distance=32", "--set", "sandbox.difficulty=peaceful")


def taps(tomb, puzzle):
    """The pieces to tap, in order."""
    props = [content().blocks.states[tomb.planned(cell)].props for cell in puzzle.pieces]
    if puzzle.kind == "bells":
        return [puzzle.pieces[bell] for bell in puzzle.answer]
    if puzzle.kind == "lamps":
        dark = [1 - each["lit"] for each in props]
        ways = itertools.product((0, 1), repeat=len(dark))
        way = next(w for w in ways if (np.convolve(w, [1, 1, 1], "same") % 2 == dark).all())
        return list(itertools.compress(puzzle.pieces, way))
    faces = 9 if puzzle.riddle == "square" else 5
    turns = [(right - now["face"]) % faces for right, now in zip(puzzle.answer, props, strict=True)]
    return [cell for cell, count in zip(puzzle.pieces, turns, strict=True) for _ in range(count)]


def face(player, tomb, cell, floor):
    """Stands in a free place near a block, and looks at it."""
    for dx, dy in ((0, -2), (2, 0), (0, 2), (-2, 0), (0, -1), (1, 0), (0, 1), (-1, 0)):
        x, y = cell[0] + dx, cell[1] + dy
        if tomb.planned((x, y, floor)) or tomb.planned((x, y, floor + 1)):
            continue
        game = player.do(*typed(f"tp {x + 0.5} {y + 0.5} {floor}"), "wait 0.1")["game"]
        rise = max(cell[2] + 0.5, floor - 0.05) - floor - EYE
        right = (game["heading"] - math.degrees(math.atan2(dx, -dy)) + 180) % 360 - 180
        down = game["pitch"] - math.degrees(math.atan2(rise, math.hypot(dx, dy)))
        look = f"look {round(right / DEGREES)} {round(down / DEGREES)}"
        target = player.do(look, "wait 0.05")["game"]["target"]
        if target and tuple(target["position"]) == cell:
            return
    raise AssertionError(f"{cell} cannot be seen")


def test_a_finger_reads_the_riddles_and_opens_the_vault(launch):
    ground = terrain(1, 384, land="continents")
    tomb = ground.atlas.nearest("tomb", *ground.spawn()[:2], 4096)
    player = launch("--play", "sandbox", *NEW_LAND, *CALM)
    player.do("tap 新建世界", "tap 创建", "wait 0.2")
    floor, middle = tomb.puzzles[0].stone[2], (640, 360)
    for puzzle in tomb.puzzles:
        face(player, tomb, puzzle.stone, floor)
        assert player.touch(middle)["screen"] != "sandbox.play"
        player.touch("close")
        for cell, same in itertools.groupby(taps(tomb, puzzle)):
            face(player, tomb, cell, floor)
            for _ in same:
                player.touch(middle)
        box = " ".join(map(str, (*min(puzzle.door), *max(puzzle.door))))
        assert player.do(*typed(f"count {box}"))["game"]["counted"] == {"air": 9}
    (coffer,) = cells_of(tomb, "sealed_coffer")
    face(player, tomb, coffer, floor)
    assert player.touch(middle)["screen"] != "sandbox.play"
