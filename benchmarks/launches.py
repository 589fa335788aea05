"""From the command to a playable picture, beside Luanti, in time on the clock."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence

import numpy as np

from benchmarks import luanti
from benchmarks.harness import PROGRAM, report

SEEDS = (2718, 31415, 16180)
SANDBOX = ("--play", "sandbox", "--set", "sandbox.view_distance=96")
QUICK_PLAYER = (sys.executable, "-m", "benchmarks.standing", *PROGRAM[2:], *SANDBOX)
NEW_WORLD = "tap 新建世界\ntap 创建\n"


def launch_seconds(
    seed: int, program: Sequence[str], script: str = "", *, cached: bool = True
) -> float:
    """Until the program prints a line. A script prints one after it has drawn a frame."""
    with tempfile.TemporaryDirectory() as folder:
        command = [*program, "--data-dir", folder, "--seed", str(seed)]
        env = os.environ | ({} if cached else {"FANGCUN_CACHE": f"{folder}/cache"})
        start, pipe = time.perf_counter(), subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env) as game:
            assert game.stdin and game.stdout
            game.stdin.write(f"{script}frames 1\nstate\n".encode())
            game.stdin.flush()
            assert game.stdout.readline()
            return time.perf_counter() - start


def compare_launches(rounds: int) -> None:
    """Medians, taken in turns so that a busy spell slows all alike. One launch of each is not
    counted, since it fills the caches.
    """
    luanti.launch_seconds(1)
    launch_seconds(1, QUICK_PLAYER)
    times = [
        (
            luanti.launch_seconds(seed),
            launch_seconds(seed, (*PROGRAM, "--script", "-")),
            launch_seconds(seed, QUICK_PLAYER),
            launch_seconds(seed, QUICK_PLAYER, cached=False),
            launch_seconds(seed, (*PROGRAM, *SANDBOX, "--script", "-"), NEW_WORLD),
        )
        for seed in (SEEDS * rounds)[:rounds]
    ]
    theirs, hub, standing, first, whole = np.median(times, axis=0)
    report("Launch to the hub", hub, "s", theirs, "Luanti", 0.5)
    report("Launch to standing in a new world", standing, "s", theirs, "Luanti", 0.5)
    report("    the first time, with our cache empty", first, "s", theirs, "Luanti")
    report("    until all land in view is built", whole, "s", theirs, "Luanti")
