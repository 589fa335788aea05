"""The program is killed at random moments of play. `FANGCUN_KILLS=200` shares out that many:
half of them fall on one world, which is played on after each.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import time
import zipfile

import pytest

from game.engine.jobs import Progress
from game.engine.saves.backups import Backups
from game.engine.saves.storage import open_profile
from game.sandbox.storage.archive import unpack_names
from game.sandbox.storage.worlds import Worlds, opened, peek
from tests.hub.test_play import NEAR, NEW_WORLD, command
from tests.player import ROOT

KILLS = int(os.environ.get("FANGCUN_KILLS", "8"))
ROUNDS, SANDBOX_KILLS = max(1, KILLS // 8), max(4, KILLS // 2)
STOCK, BLOCK = 600, "neon_tile"  # which the land never has by itself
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
        ("tap rogue", "key enter"),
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
}
TURNS = (4, 6)  # before the fatal one


def stock_of(folder, spare):
    """In the bag, on the ground and built. It reads a copy: recovering is left to the game."""
    shutil.rmtree(spare, ignore_errors=True)
    shutil.copytree(folder, spare)
    with opened(*Worlds(spare).paths()) as store:
        store.verify(Progress())
        assert store.damage is None
        stacks = [
            *json.loads(store.read("actor/host"))["character"]["bag"],
            *(drop[0] for drop in json.loads(store.read("home/drops") or "[]")),
        ]
        total = sum(stack[1] for stack in stacks if stack and stack[0] == BLOCK)
        for key in store.keys("home/chunk/"):
            names, indices = unpack_names(store.read(key), 128)
            total += int((indices == names.index(BLOCK)).sum()) if BLOCK in names else 0
    return total


def play_until_killed(player, turn, measure, dice, turns=TURNS):
    """The measure after each turn that was seen to end."""
    seen, lines = [], "".join(f"{line}\n" for line in turn)
    for _ in range(dice.randint(*turns)):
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
    again = launch(*NEAR, seed=round_)
    assert again.do()["screen"] == "hub"  # and no message of damage
    assert seen[0] < seen[-1]
    assert reopen(again) >= seen[-3]  # under ten seconds before the last turn began


def test_one_world_killed_again_and_again_keeps_every_item(launch, tmp_path):
    """Each life begins with what the last kill left, and may end while entering or leaving."""
    turn = ("key mouse3", "look -300 0", "key q", "wait 3")
    leaving = ("key escape", "tap hub", "tap resume.sandbox", "wait 0.2")
    rng, spare, played = random.Random(1), tmp_path / "copy", 0
    player = launch("--play", "sandbox", *NEAR)
    player.do(*NEW_WORLD, *command(f"give {BLOCK} {STOCK}"), "look 0 350")
    for life in range(SANDBOX_KILLS):
        player.do(*command("time day"))
        lines = turn + leaving * (life % 2)
        seen = play_until_killed(player, lines, lambda state: state["game"]["time"], rng, (2, 3))
        assert stock_of(player.data_dir, spare) == STOCK
        (world,) = Worlds(spare).paths()
        before, played = played, peek(world).meta.seconds
        assert played >= before + 3 * len(seen) - 5  # the last seconds may be lost
        player = launch(*NEAR, seed=life)
        assert player.do()["screen"] == "hub"  # and no message of damage
        assert not list(player.data_dir.rglob("*.draft"))
        assert player.do("tap resume.sandbox", "wait 0.2")["screen"] == "sandbox.play"
    assert all(peek(backup.path).meta for backup in Backups(world).all())
    assert Backups(world).newest_good(Progress())


JOBS = """
import itertools, sys
from pathlib import Path
from game.engine.saves.backups import Backups
from game.engine.jobs import Progress
from game.engine.saves.storage import open_profile
from game.hub.transfer import export_all
from game.sandbox.storage.worlds import Worlds
data, usb, path = map(Path, sys.argv[1:])
profile, worlds = open_profile(data / "profile.db"), Worlds(data)
print(flush=True)
for number in itertools.count():
    worlds.restore(path, Backups(path).all()[-1], Progress())
    export_all(profile, data, (), usb / f"{number}.zip", Progress())
    worlds.copy(path, Progress()).unlink()
"""


def test_killed_jobs_lose_no_state_and_leave_no_draft(tmp_path):
    data, usb, rng = tmp_path / "data", tmp_path / "usb", random.Random(2)
    usb.mkdir()
    worlds = Worlds(data)
    path = worlds.add([("meta", b'{"name":"old","seed":1}'), ("land", rng.randbytes(1 << 20))])
    worlds.back_up(path, Progress())
    kept = {"old"}
    for life in range(KILLS):
        worlds.rename(path, f"life {life}")
        command = [sys.executable, "-c", JOBS, data, usb, path]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as jobs:
            assert jobs.stdout.readline()
            time.sleep(rng.uniform(0, 0.08))
            jobs.kill()
        open_profile(data / "profile.db").close()
        assert not list(tmp_path.rglob("*.draft*"))
        before, kept = kept, {peek(backup.path).name for backup in Backups(path).all()}
        assert kept >= before
        assert f"life {life}" in {peek(path).name, *kept}
        assert all(zipfile.ZipFile(file).testzip() is None for file in usb.iterdir())
