"""Games inside the sandbox: what a raised device adds to a frame, and what changing games leaks."""

import json
import math
import subprocess
import sys
import time

from benchmarks.harness import Session, report, session
from benchmarks.hosting_leaks import CHANGES_A_ROUND
from benchmarks.sandbox_scenes import sandbox_of
from game.sandbox.game import SandboxGame
from game.sandbox.protocol.events import PastimeOpened

FRAME_LIMIT = 1.3
CHANGES = 200
BOUTS, FRAMES = 3, 30  # the two sides take turns, so that a busy machine slows both alike
# The game to raise, and what to do in it: the first time, and each time after that.
CASES = {
    "handheld": ("handheld", ("wait 1.5", "key enter"), ("key enter",)),
    "rogue": ("rogue", ("key enter", "wait 3"), ("key enter", "wait 1")),
    "words": ("words", ("wait 2",), ("wait 2",)),
    "pod": ("pod", ("key enter", "wait 1"), ("key enter", "wait 1")),
    "the pod's camera": (
        "pod",
        (
            "key enter",
            "wait 1",
            "key home",
            "wait 1",
            "tap store",
            "tap get.camera",
            "wait 3",
            "tap get.camera",
        ),
        ("wait 1",),
    ),
}


def time_raised(run: Session, sandbox: SandboxGame, name: str) -> None:
    game, first, later = CASES[name]
    alone = raised = opening = 0.0
    for bout in range(BOUTS):
        run.do("wait 4", "frames 3")
        alone += run.frame_cost(FRAMES) / BOUTS
        start = time.process_time()
        sandbox.actor.emit(PastimeOpened(game))
        run.do("frames 1")
        opening = max(opening, 1000 * (time.process_time() - start))
        run.do(*(later if bout else first), "frames 3")
        raised += run.frame_cost(FRAMES) / BOUTS
        run.do("tap 收起")
    report(f"a frame with {name} raised", raised, "ms", alone, "the world alone", FRAME_LIMIT)
    report(f"raising {name}, slowest", opening, "ms", 500, "half a second", 1)


def count_leaks() -> None:
    rounds = math.ceil(CHANGES / CHANGES_A_ROUND)
    script = f"from benchmarks.hosting_leaks import main; main({rounds})"
    before, after = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    for name in before:
        limit = 1.1 if name == "megabytes" else 1
        measure = f"{name} after {rounds * CHANGES_A_ROUND} changes"
        report(measure, after[name], "", before[name], "before", limit)


def main() -> None:
    steady = ("sandbox.difficulty=peaceful", "sandbox.weather=clear")
    with session("sandbox", *steady) as run:
        run.do("tap 新建世界", "tap 创建", "frames 10")
        for name in CASES:
            time_raised(run, sandbox_of(run), name)
    count_leaks()


if __name__ == "__main__":
    main()
