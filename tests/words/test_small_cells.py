"""Grids whose cells are smaller than a finger: the magnifier, and ends that snap."""

import itertools

from game.engine.geometry import Rect
from game.words.playing.magnifier import clear_spot
from tests.words.hands import ends, missing, swipe


def test_a_finger_sees_its_letter_and_may_miss_each_end_by_most_of_a_cell(launch):
    player = launch("--play", "words", size="844x390")
    state = player.do("tap modes", "tap level.master", "tap start", "wait 1")
    pitch = state["game"]["board_rect"][2] / len(state["game"]["grid"])
    dragged, tapped, clicked, *_ = missing(state)
    middle = state["game"]["board_rect"][0] + state["game"]["board_rect"][2] / 2

    def astray(word, cells=0.65):
        return [(x + cells * pitch * (1 if x < middle else -1), y) for x, y in ends(state, word)]

    x, y = ends(state, dragged)[0]
    assert f"🔍{dragged[0]}" in player.do(f"touch 1 down {x} {y}")["texts"]
    assert "🔍" not in "".join(player.do("touch 1 cancel 0 0")["texts"])
    assert dragged in missing(player.do(*swipe(*astray(dragged, 1))))
    assert dragged not in missing(player.do(*swipe(*astray(dragged))))
    for point in astray(tapped):
        after = player.touch(point)
    assert tapped not in missing(after)
    for x, y in astray(clicked):  # a mouse is exact
        after = player.do(f"mouse {x} {y}", "key mouse1")
    assert clicked in missing(after)


def test_the_magnifier_hides_neither_the_fingertip_nor_the_letters_ahead():
    places, ways = range(15, 360, 30), (-1, 0, 1)  # twelve cells of 30 pixels
    for x, y, dx, dy in itertools.product(places, places, ways, ways):
        spot = clear_spot(360, 44, (x, y), (dx, dy))
        for step in range(3):
            assert not spot.overlap(Rect.around(x + 30 * step * dx, y + 30 * step * dy, 9, 9))
