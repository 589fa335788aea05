"""The program is killed at random moments of play. `FANGCUN_KILLS=200` shares out that many."""

import json
import os
import random
import time

import pytest

from game.engine.jobs import Progress
from game.sandbox.saves import Worlds, opened
from game.sandbox.world.archive import unpack_names
from tests.hub.test_play import NEAR, NEW_WORLD, command

ROUNDS = max(1, int(os.environ.get("FANGCUN_KILLS", "5")) // 5)
STOCK, BLOCK = 60, "neon_tile"  # which the land never has by itself
TO_NOTES = ("key enter", "wait 0.5", "tap notes")


def cells(state):
    return sum(cell != "." for row in state["game"]["board"] for cell in row)


def note_length(player):
    controls = player.do("tap pod", *TO_NOTES)["controls"]
    name = next(each["name"] for each in controls if each["text"].startswith("记"))
    return len(player.do(f"tap {name}")["game"]["note"])


# How to begin; a turn, each of which adds to the measure; the measure in play, and after reopening.
GAMES = {
    "handheld": (
        ("wait 2", "key enter"),
        ("down arrow_down", "wait 0.45", "up arrow_down", "wait 2.6"),
        cells,
        lambda player: cells(player.do("tap resume.handheld")),
    ),
    "rogue": (
        ("tap rogue",),
        ("key space", "wait 3"),
        cells,
        lambda player: cells(player.do("tap resume.rogue")),
    ),
    "words": (
        (),
        ("key arrow_right", "key space", "key escape", "wait 3"),
        lambda state: state["game"]["seconds"],
        lambda player: player.do("tap words")["game"]["seconds"],
    ),
    "pod": (
        (*TO_NOTES, "tap new"),
        ("type 记", "wait 3"),
        lambda state: len(state["game"]["note"]),
        note_length,
    ),
    "sandbox": (
        (*NEW_WORLD, *command(f"give {BLOCK} {STOCK}"), "look 0 350"),
        ("key mouse3", "look -300 0", "key q", "wait 3"),
        lambda state: state["game"]["heading"] % 360,
        lambda player: player.do("tap resume.sandbox")["game"]["heading"] % 360,
    ),
}
TURNS = (4, 6)  # before the fatal one


def stock_of(folder):
    """In the bag, on the ground and built, as the file has it."""
    with opened(*Worlds(folder).paths()) as store:
        store.verify(Progress())
        assert store.damage is None
        stacks = [
            *json.loads(store.read("player"))["bag"],
            *(drop[0] for drop in json.loads(store.read("home/drops") or "[]")),
        ]
        total = sum(stack[1] for stack in stacks if stack and stack[0] == BLOCK)
        for key in store.keys("home/chunk/"):
            names, indices = unpack_names(store.read(key), 128)
            total += int((indices == names.index(BLOCK)).sum()) if BLOCK in names else 0
    return total


def play_until_killed(player, turn, measure, dice):
    """The measure after each turn that was seen to end."""
    seen, lines = [], "".join(f"{line}\n" for line in turn)
    for _ in range(dice.randint(*TURNS)):
        start = time.perf_counter()
        seen.append(measure(player.do(*turn)))
    lasted = time.perf_counter() - start
    player.process.stdin.write(lines)
    player.process.stdin.flush()
    time.sleep(dice.uniform(0, lasted))
    player.process.kill()
    player.process.wait()
    return seen


@pytest.mark.parametrize("round_", range(ROUNDS))
@pytest.mark.parametrize("game", GAMES)
def test_killed_in_play_a_game_keeps_all_but_its_last_seconds(launch, game, round_):
    begin, turn, measure, reopen = GAMES[game]
    player = launch("--play", game, *NEAR, seed=round_)
    player.do(*begin)
    seen = play_until_killed(player, turn, measure, random.Random(f"{game} {round_}"))
    if game == "sandbox":
        assert stock_of(player.data_dir) == STOCK
    again = launch(*NEAR, seed=round_)
    assert again.do()["screen"] == "hub"  # and no message of damage
    assert seen[0] < seen[-1]
    assert reopen(again) >= seen[-3]  # under ten seconds before the last turn began
