"""From the command to a playable picture, beside Luanti, in time on the clock."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

from benchmarks import luanti
from benchmarks.harness import PROGRAM, report

SEEDS = (2718, 31415, 16180)
SANDBOX = ("--play", "sandbox", "--set", "sandbox.view_distance=96")
QUICK_PLAYER = (sys.executable, "-m", "benchmarks.standing", *PROGRAM[2:], *SANDBOX)
FLOOR = (sys.executable, "-m", "benchmarks.floor")
NEW_WORLD = "tap 新建世界\ntap 创建\n"
ROWS = {
    "hub": ("Launch to the hub", 0.5),
    "new": ("Launch to standing in a new world", 0.5),
    "drawn": ("    until the ground underfoot is drawn", None),
    "first": ("    the first time, with our cache empty", None),
    "whole": ("    until all land in view is built", None),
    "continued": ("Launch to standing in a continued world", 0.5),
    "floor": ("The floor: NumPy, Panda3D and one frame", None),
}


def launch_seconds(
    seed: int,
    program: Sequence[str],
    script: str = "",
    *,
    cached: bool = True,
    data: str = "",
    lines: int = 1,
) -> float:
    """Until the program prints so many lines. A script prints one after it has drawn a frame."""
    with tempfile.TemporaryDirectory() as folder:
        command = [*program, "--data-dir", data or folder, "--seed", str(seed)]
        env = os.environ | ({} if cached else {"FANGCUN_CACHE": f"{folder}/cache"})
        start, pipe = time.perf_counter(), subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env) as game:
            assert game.stdin and game.stdout
            game.stdin.write(f"{script}frames 1\nstate\n".encode())
            game.stdin.flush()
            assert all(game.stdout.readline() for _ in range(lines))
            seconds = time.perf_counter() - start
            game.communicate()  # it may have more to print
            return seconds


def fill_caches(program: Sequence[str]) -> None:
    """The game's own and the driver's, as a player's are after one visit."""
    launch_seconds(1, (*program, *SANDBOX, "--script", "-"), NEW_WORLD)


def _round(seed: int) -> dict[str, float]:
    def new_world(
        program: Sequence[str], script: str = "", data: str = "", lines: int = 1
    ) -> float:
        for spawn in Path(os.environ["FANGCUN_CACHE"]).glob("start-*"):  # a new seed has none
            spawn.unlink()
        return launch_seconds(seed, program, script, data=data, lines=lines)

    with tempfile.TemporaryDirectory() as data:
        return {
            "luanti": luanti.launch_seconds(seed),
            "floor": launch_seconds(seed, FLOOR),
            "hub": launch_seconds(seed, (*PROGRAM, "--script", "-")),
            "new": new_world(QUICK_PLAYER, data=data),
            "continued": launch_seconds(seed, QUICK_PLAYER, data=data),
            "drawn": new_world(QUICK_PLAYER, lines=2),
            "first": launch_seconds(seed, QUICK_PLAYER, cached=False),
            "whole": new_world((*PROGRAM, *SANDBOX, "--script", "-"), NEW_WORLD),
        }


def compare_launches(rounds: int) -> None:
    """Medians, taken in turns so that a busy spell slows all alike."""
    with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, FANGCUN_CACHE=cache):
        luanti.launch_seconds(1)  # these fill the caches, and are not counted
        launch_seconds(1, QUICK_PLAYER)
        megabytes = int(subprocess.check_output(FLOOR))
        times = [_round(seed) for seed in (SEEDS * rounds)[:rounds]]
    medians = {key: statistics.median(each[key] for each in times) for key in times[0]}
    for key, (measure, limit) in ROWS.items():
        report(measure, medians[key], "s", medians["luanti"], "Luanti", limit)
    print(f"    the floor's peak memory: {megabytes} MB", flush=True)
