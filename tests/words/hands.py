"""Finds words on the real board, as a player would."""

from tests.words.solver import locate


def ends(state, word):
    """The window positions of a word's first and last letters."""
    game = state["game"]
    x, y, width, _ = game["board_rect"]
    pitch, cells = width / len(game["grid"]), locate(game["grid"], word)
    return [
        (x + (column + 0.5) * pitch, y + (row + 0.5) * pitch)
        for column, row in cells[:: len(cells) - 1]
    ]


def missing(state):
    return [each["word"] for each in state["game"]["words"] if not each["found"]]


def swipe(start, end):
    """Script lines for one quick drag."""
    return ["touch 1 down {} {}".format(*start), "touch 1 up {} {}".format(*end)]


def solve(player):
    state = player.do()
    lines = [line for word in missing(state) for line in swipe(*ends(state, word))]
    return player.do(*lines, "wait 1")
