"""Rogue's races against the 2D floor, and what a figure adds to a frame."""

import itertools
import time

from benchmarks.harness import Session, report, session
from benchmarks.time_handheld import frames_until_shown
from game.engine.geometry import Rect
from game.rogue.figure import FoeFigure
from game.rogue.game import RogueGame

WELL = (480, 20, 800, 692)  # window pixels
FOE_PLACE = Rect(940, 380, 330, 330)
KEY_FRAMES = 6
# Ten keys a second, which spread the pieces out.
KEYS = "a a a space d d d space x space x a a a a space z d d d d space".split()  # noqa: SIM905


def time_race(game: Session, name: str) -> None:
    keys = itertools.cycle(KEYS)

    def press(frame: int) -> None:
        if frame % KEY_FRAMES == 0:
            game.do(f"down {(key := next(keys))}", f"up {key}")

    game.do("key r", "wait 1.3")
    game.report_against_floor(name, 300, press)


def main() -> None:
    with session(None) as game:
        desktop = game.app.desktop
        desktop.stage.children[0].visible = False
        rogue = desktop.stage.add(RogueGame(game.app.services, lambda: None))
        rogue.start()
        game.do("tap sprint", "tap lines", "frames 5")
        report("key to picture", frames_until_shown(game, "a", WELL), "fr", 1, "a frame", 1)
        time_race(game, "moving frame, racing")
        for name in ("lantern", "nian", "zhulong", "taotie"):
            figure = desktop.overlay.add(FoeFigure(name).at(FOE_PLACE))
            figure.themed(rogue.children[-1].theme).wind_up(True)
            time_race(game, f"moving frame, racing beside {name}")
            figure.destroy()
        game.do("key r", "wait 300", "tap replay")
        game.report_against_floor("moving frame, replay", 120)
        game.do("wait 110")
        start = time.process_time()
        game.do("tap earlier")
        report(
            "going back in a replay, at 110 s",
            time.process_time() - start,
            "s",
            0.1,
            "the limit",
            1,
        )


if __name__ == "__main__":
    main()
