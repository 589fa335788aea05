"""The sandbox beside another checkout of itself: `python -m benchmarks.against_checkout FOLDER`.

Both play one script without a window, in turns, so that a busy machine slows both alike.
"""

import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import psutil

from benchmarks.harness import cpu_seconds, peak_megabytes, report
from game.engine.paths import ROOT

SEEDS, BOUTS, FRAMES = (2718, 31415, 16180), 4, 30
LIMIT = 1.05  # allows for noise
OPTIONS = ("--headless", "--play", "sandbox", "--set", "sandbox.quality=medium", "--script", "-")
CLASSIC = ["--set", "sandbox.land=classic", "--set", "sandbox.height=128"]  # as 0.1.0 makes


def steps() -> Iterator[tuple[str, int, str]]:
    """What each measures, how many times it does that, and its script."""
    yield "Launch to a new world, all built", 1, "tap 新建世界\ntap 创建\nframes 1"
    yield "", 1, "wait 10\nframes 10"
    for _ in range(BOUTS):
        yield "A frame, standing", FRAMES, f"frames {FRAMES}"
        yield "A step without drawing, standing", 300, "wait 5"
    yield "", 1, "key /\ntype mode creative\nkey enter\nkey space\nkey space\ndown space\nwait 4"
    yield "", 1, "up space\ndown w"
    for _ in range(BOUTS):
        yield "A frame, flying", FRAMES, f"frames {FRAMES}"
        yield "A step without drawing, into new land", 180, "wait 3"


def spend(program: psutil.Popen, script: str, since: float) -> float:
    assert program.stdin and program.stdout
    program.stdin.write(f"{script}\nstate\n".encode())
    program.stdin.flush()
    assert program.stdout.readline()
    return cpu_seconds(program) - since


def main() -> None:
    checkouts = ROOT, Path(sys.argv[1])
    costs: defaultdict[str, tuple[list[float], ...]] = defaultdict(lambda: ([], []))
    for seed in SEEDS:
        with ExitStack() as stack:
            programs, spent = [], [0.0, 0.0]
            for checkout in checkouts:
                data = stack.enter_context(tempfile.TemporaryDirectory())
                command = [sys.executable, checkout / "main.py", *OPTIONS, "--data-dir", data]
                command += CLASSIC * (checkout == ROOT)
                pipe = subprocess.PIPE
                program = psutil.Popen([*command, "--seed", str(seed)], stdin=pipe, stdout=pipe)
                programs.append(stack.enter_context(program))
            for name, count, script in steps():
                for side, program in enumerate(programs):
                    seconds = spend(program, script, spent[side])
                    spent[side] += seconds
                    costs[name][side].append(1000 * seconds / count)
            for side, program in enumerate(programs):
                costs["Peak memory"][side].append(peak_megabytes(program))
    for name, (ours, theirs) in costs.items():
        if name:
            unit = "MB" if name == "Peak memory" else "ms"
            report(name, float(np.mean(ours)), unit, float(np.mean(theirs)), "theirs", LIMIT)


if __name__ == "__main__":
    main()
