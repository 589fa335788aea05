"""The catalogue's answers, and what the sandbox's theme costs to draw, in CPU time."""

import time
from collections.abc import Callable
from statistics import median

from benchmarks.harness import report
from benchmarks.pressing import press
from benchmarks.sandbox_scenes import world
from game.engine.ui.theme import PIXEL
from game.sandbox.client.ui.creative.catalogue import KINDS
from game.sandbox.client.ui.theme import LACQUER

LIMIT = 100  # milliseconds


def _milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def main() -> None:
    with world(1, 32) as (run, play):
        desktop = run.app.desktop

        def tap(name: str) -> None:
            press(desktop, name)
            run.do("wait 0.02")

        play.actor.character.mode = "creative"
        run.do("wait 0.1")
        times = {"Open the catalogue, with nothing cached": _milliseconds(tap, "bag")}
        for visit in ("first", "second"):
            tabs = [_milliseconds(tap, f"shelf.{kind}") for kind in KINDS]
            times[f"The slowest tab, on a {visit} visit"] = max(tabs)
        run.do("key /")
        for turn in ("first", "next"):
            times[f"The {turn} letter of a search"] = _milliseconds(run.do, "type s", "wait 0.02")
        for label, spent in times.items():
            report(label, spent, "ms", LIMIT, "the limit", 1)
        run.do("key enter", "key escape", "key escape", "tap settings")
        frames: dict[bool, list[float]] = {True: [], False: []}
        for ours in (True, False) * 3:
            play.themed(LACQUER if ours else PIXEL)
            run.do("frames 2")
            frames[ours] += [_milliseconds(run.app.window.draw) for _ in range(8)]
        paper, plain = median(frames[True]), median(frames[False])
        report("A frame of the settings over the pause menu", paper, "ms", plain, "plain", 1.05)


if __name__ == "__main__":
    main()
