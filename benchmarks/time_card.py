"""What the sandbox costs where a graphics card does the drawing, beside an earlier commit.

`GALLIUM_NOOP=1` makes Mesa accept every call and draw nothing, so what is left is ours. All sides
play one script without a window, in turns, so that a busy machine slows them alike. The earlier
commit has only the classic land, so this one plays both that and the continents.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.harness import peak_megabytes, report
from game.engine.paths import ROOT

FIRST_RELEASE = "74b5bbb"
SEEDS, BOUTS, FRAMES = (2718, 31415, 16180), 4, 120
METERED = Path(__file__).with_name("metered.py")
LANDS = {"classic": ("land=classic", "height=128"), "continents": ()}
MEDIUM, FAR = ("quality=medium", "view_distance=256"), ("quality=high", "view_distance=1024")
TAKE_OFF = "key /\ntype mode creative\nkey enter\nkey space\nkey space"


class Bout(NamedTuple):
    name: str  # none for what is not measured
    limit: float
    script: str
    frames: int = FRAMES


class Side:
    def __init__(self, stack: ExitStack, checkout: Path, seed: int, *settings: str) -> None:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        command = [sys.executable, str(METERED), "--headless", "--play", "sandbox", "--script", "-"]
        command += ["--data-dir", folder, "--seed", str(seed)]
        command += [word for each in settings for word in ("--set", f"sandbox.{each}")]
        pipe = subprocess.PIPE
        self.program = stack.enter_context(
            psutil.Popen(command, stdin=pipe, stdout=pipe, cwd=checkout)
        )

    def play(self, script: str) -> Counter[str]:
        """The sum of what its `count` lines print, and the CPU time that it took."""
        self.program.stdin.write(f"meter\n{script}\nmeter\n".encode())
        self.program.stdin.flush()
        start, *rest = (
            json.loads(self.program.stdout.readline()) for _ in range(2 + script.count("count "))
        )
        total = Counter[str]()
        for each in rest:
            total.update(each)
        total.subtract(start)
        return total


def bouts(settings: tuple[str, ...]) -> Iterator[Bout]:
    yield Bout("", 0, "tap 新建世界\ntap 创建\nwait 10\n" + "look 100 0\nframes 1\n" * 30)
    if settings == MEDIUM:
        yield Bout("", 0, "unwaiting on")  # the land is all there
        for _ in range(BOUTS):
            yield Bout("A step without drawing", 1, f"wait {FRAMES / 60}")
            yield Bout("Turning", 1, "look 25 0\nframes 1\n" * FRAMES)
        yield Bout("Turning", 1, "look 25 0\ncount 1\n" * FRAMES)
        yield Bout("", 0, "unwaiting off")
    yield Bout("", 0, f"{TAKE_OFF}\nkey /\ntype tp ~ ~ {{height}}\nkey enter\ndown w\nframes 120")
    name = "Flying" if settings == MEDIUM else "Flying, view 1,024 on high"
    for _ in range(2 * BOUTS):
        yield Bout(name, 0.5, f"frames {FRAMES}")
    yield Bout(name, 0.5, f"count {4 * FRAMES}", 4 * FRAMES)


def compare(theirs: Path, seeds: list[int], lands: list[str]) -> None:
    sums: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    frames: defaultdict[str, Counter[str]] = defaultdict(Counter)
    limits, memory = {}, defaultdict[str, float](float)
    for seed in seeds:
        for settings in (MEDIUM, FAR):
            with ExitStack() as stack:
                sides = {"theirs": Side(stack, theirs, seed, *settings)}
                sides |= {land: Side(stack, ROOT, seed, *settings, *LANDS[land]) for land in lands}
                for bout in bouts(settings):
                    counts = "count " in bout.script
                    for land, side in sides.items():
                        height = 260 if land == "continents" else 120
                        spent = side.play(bout.script.format(height=height))
                        keys = ("draws", "bytes") if counts else ("all", "main")
                        sums[bout.name, land].update({key: spent[key] for key in keys})
                    frames[bout.name].update(dict.fromkeys(keys, bout.frames))
                    limits[bout.name] = bout.limit
                for land, side in sides.items():
                    memory[land] += peak_megabytes(side.program) * (settings == MEDIUM) / len(seeds)
    for land in lands:
        print(f"-- {land}")
        for name in filter(None, limits):
            ours, old = (
                {key: sums[name, side][key] / count for key, count in frames[name].items()}
                for side in (land, "theirs")
            )
            report(name, ours["all"], "ms", old["all"], "theirs", limits[name])
            line = f"    main thread {ours['main']:.2f} ms against {old['main']:.2f}"
            if "draws" in ours:
                line += f"; {ours['draws']:.0f} draw calls against {old['draws']:.0f}"
                line += f"; {ours['bytes'] / 1e3:.1f} kB uploaded against {old['bytes'] / 1e3:.1f}"
            print(line)
        report("Peak memory, view 256", memory[land], "MB", memory["theirs"], "theirs", 1.05)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.time_card", description=__doc__)
    parser.add_argument("commit", nargs="?", default=FIRST_RELEASE)
    parser.add_argument("--seeds", type=int, nargs="+", default=SEEDS)
    parser.add_argument("--lands", nargs="+", choices=LANDS, default=list(LANDS))
    parser.add_argument("--software", action="store_true", help="let llvmpipe draw")
    options = parser.parse_args()
    if not options.software:
        os.environ["GALLIUM_NOOP"] = "1"
    with tempfile.TemporaryDirectory() as folder:
        tree = subprocess.check_output(["git", "archive", options.commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=tree, check=True)
        compare(Path(folder), options.seeds, options.lands)


if __name__ == "__main__":
    main()
