"""How long a press takes to show its answer, the first time, when nothing is cached."""

import time

from benchmarks.harness import Session, report, session
from benchmarks.sandbox_scenes import apart, world
from game.catalog import CATALOG
from game.engine.clock import STEP
from game.engine.input.events import Button
from game.engine.ui.report import reachable_controls

LIMIT = 100  # milliseconds


def answer(run: Session, name: str) -> float:
    """From letting go of a control until the next frame is drawn."""
    desktop = run.app.desktop
    run.do("frames 5")
    rect = next(rect for control, rect in reachable_controls(desktop) if control.name == name)
    desktop.input.pointers.down("timed", rect.center, Button.LEFT)
    start = time.perf_counter()
    desktop.input.pointers.up("timed")
    run.app.step(STEP)
    run.app.window.draw()
    return 1000 * (time.perf_counter() - start)


def open_game(game_id: str) -> float:
    with session(None) as run:
        return answer(run, game_id)


def sandbox_screens() -> dict[str, float]:
    with world(1, 192) as (run, play):
        times = {}
        for label, mode, path in (
            ("Bag and recipe book", "survival", ["bag"]),
            ("Creative catalogue", "creative", ["bag"]),
            ("Map", "survival", ["map"]),
            ("Pause menu", "survival", ["pause"]),
            ("Settings", "survival", ["pause", "settings"]),
        ):
            play.sim.player.mode = "creative" if mode == "creative" else "survival"
            times[label] = [answer(run, name) for name in path][-1]
            run.do(*["key escape"] * len(path))
        answer(run, "pause")
        times["Leave the world"] = answer(run, "quit")
        times["Continue the world"] = answer(run, "continue")
        return times


def main() -> None:
    times = {f"Open {each.id} from the hub": apart(open_game, each.id) for each in CATALOG}
    for label, milliseconds in (times | apart(sandbox_screens)).items():
        report(label, milliseconds, "ms", LIMIT, "the limit", 1)


if __name__ == "__main__":
    main()
