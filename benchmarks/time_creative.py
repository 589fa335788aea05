"""The catalogue's answers, and what the sandbox's theme costs to draw, in CPU time."""

import time
from collections.abc import Callable
from itertools import chain
from statistics import median

from benchmarks.harness import report
from benchmarks.pressing import press
from benchmarks.sandbox_scenes import world
from game.engine.clock import STEP
from game.engine.ui.theme import PIXEL
from game.sandbox.client.ui.creative.catalogue import KINDS
from game.sandbox.client.ui.theme import LACQUER

LIMIT = 100  # milliseconds
FILLING = 5  # frames


def _milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def main() -> None:
    with world(1, 32, scripted=False) as (run, play):
        assert play.play
        play.play._chores = chain()  # as if the bag were opened in the first instant

        def answer(act: Callable[..., object], *arguments: object) -> float:
            """The longest of the frames in which the page fills."""
            first = _milliseconds(act, *arguments) + _milliseconds(run.app.step, STEP)
            return max(first, *(_milliseconds(run.app.step, STEP) for _ in range(FILLING)))

        def tap(name: str) -> float:
            return answer(press, run.app.desktop, name)

        play.actor.character.mode = "creative"
        run.do("wait 0.1")
        times = {"Open the catalogue, with nothing cached": tap("bag")}
        for visit in ("first", "second"):
            tabs = [tap(f"shelf.{kind}") for kind in KINDS]
            times[f"The slowest tab, on a {visit} visit"] = max(tabs)
        run.do("key /")
        for turn in ("first", "next"):
            times[f"The {turn} letter of a search"] = answer(run.do, "type s")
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
