"""The handheld: how soon a key shows, a moving frame against the 2D floor, and a still screen."""

import time

from PIL import ImageChops

from benchmarks.harness import Session, idle_share, report, session
from game.engine.clock import STEP

WELL = (490, 80, 685, 460)  # window pixels


def frames_until_shown(game: Session, key: str, area: tuple[int, int, int, int]) -> int:
    """How many frames pass before a key clearly changes that part of the window."""
    before = game.app.window.photograph().crop(area)
    game.do(f"down {key}")
    for frames in range(1, 10):  # noqa: B007
        game.app.step(STEP)
        change = ImageChops.difference(before, game.app.window.photograph().crop(area))
        if sum(change.convert("L").histogram()[80:]) > 100:
            break
    game.do(f"up {key}")
    return frames


def main() -> None:
    for screen, keys in (("menu", ()), ("pause", ("p", "p"))):
        report(f"still {screen}", idle_share("handheld", *keys), "%", 5, "the limit", 1)
    with session(None) as game:
        listing = next(each for each in game.app.services.catalog if each.id == "handheld")
        start = time.process_time()
        device = game.app.desktop.stage.add(listing.open(game.app.services, lambda: None))
        device.start()
        game.app.desktop.refresh()
        report("opening", time.process_time() - start, "s", 0.5, "the limit", 1)
        game.app.desktop.stage.children[0].visible = False
        game.do("key p", "frames 10")
        report(
            "key to picture", frames_until_shown(game, "arrow_left", WELL), "fr", 1, "a frame", 1
        )
        game.do("down arrow_down")
        game.report_against_floor("moving frame, dropping", 200)
        game.do("touch 1 down 5 5", "touch 1 up 5 5", "frames 2")
        game.report_against_floor("moving frame, edge keys", 90)


if __name__ == "__main__":
    main()
