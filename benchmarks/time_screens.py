"""How long a press takes to show its answer, the first time, when nothing is cached."""

import time
from unittest.mock import patch

from benchmarks.harness import Session, report, session
from benchmarks.pressing import press
from benchmarks.sandbox_scenes import apart, world
from game.catalog import CATALOG

Answer = tuple[float, float]

LIMIT = 100  # milliseconds


def answer(run: Session, name: str) -> Answer:
    """From a press to the first frame after it, and to the frame that shows what it opens."""
    run.do("wait 2", "frames 5")
    draw, times = run.app.window.draw, []

    def timed_draw() -> None:
        draw()
        times.append(1000 * (time.perf_counter() - start))

    with patch.object(run.app.window, "draw", timed_draw):
        start = time.perf_counter()
        press(run.app.desktop, name)
        run.frame_times(1)
    return times[0], times[-1]


def open_game(game_id: str) -> Answer:
    with session(None, scripted=False) as run:
        return answer(run, game_id)


def sandbox_screens() -> dict[str, Answer]:
    with world(1, 192, scripted=False) as (run, play):
        times = {}
        for label, mode, path in (
            ("Bag and recipe book", "survival", ["bag"]),
            ("Creative catalogue", "creative", ["bag"]),
            ("Journal", "survival", ["pause", "goals"]),
            ("Map", "survival", ["map"]),
            ("Pause menu", "survival", ["pause"]),
            ("Settings", "survival", ["pause", "settings"]),
        ):
            play.actor.character.mode = "creative" if mode == "creative" else "survival"
            times[label] = [answer(run, name) for name in path][-1]
            run.do(*["key escape"] * len(path))
        answer(run, "pause")
        times["Leave the world"] = answer(run, "quit")
        times["Continue the world"] = answer(run, "continue")
        return times


def main() -> None:
    times = {f"Open {each.id} from the hub": apart(open_game, each.id) for each in CATALOG}
    for label, (first, last) in (times | apart(sandbox_screens)).items():
        report(f"{label} (open in {last:.0f} ms)", first, "ms", LIMIT, "the limit", 1)


if __name__ == "__main__":
    main()
