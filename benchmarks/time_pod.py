"""Retro Touch: moving frames against the 2D floor, long notes against a frame, and idling."""

import random
from collections.abc import Callable

import numpy as np

from benchmarks.harness import Session, idle_share, report, session
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.report import games
from game.pod.album import MOST_PHOTOS
from game.pod.game import PodGame
from game.pod.rules.notes import TextNote
from models_procedural.pod.photos import photo

Measure = Callable[[str, Callable[[int], object]], None]

FRAME_MS = 1000 / 60
PROSE = "小镇的灯塔昨晚重新亮了起来，周师傅说只是一个齿轮想歇一歇。The lamp turns again. 🌊\n"


def _pod(run: Session) -> PodGame:
    game = games(run.app.desktop)[0]
    assert isinstance(game, PodGame)
    return game


def _scroller(run: Session, speed: float) -> Callable[[int], object]:
    """Scrolls the front page to and fro, by `speed` units a frame."""
    view = next(each for each in _pod(run).display.front.walk() if isinstance(each, ScrollView))
    return lambda frame: view.scroll_to(
        abs((frame * speed + view.limit) % (2 * view.limit) - view.limit)
    )


def _moving_frames(run: Session, view: str) -> None:
    display = _pod(run).display

    def measure(what: str, before: Callable[[int], object] | None = None) -> None:
        run.frame_times(36, before)
        run.report_against_floor(f"{what}, {view} view", 108, before)

    def zoom(frame: int) -> None:
        if frame % 36 == 0:
            display.open_app("calculator")
        elif frame % 36 == 19:
            display.press_home()

    run.app.services.settings.set("pod.view", view)
    measure("app zoom, blurred wallpaper", zoom)
    run.do("tap edit")
    measure("wiggling icons")
    run.do("tap panel")
    measure("edit panel scrolling", _scroller(run, 12))
    run.do("tap home", "tap browser")
    measure("scrolling under blurred bars", _scroller(run, 6))
    run.do("tap home", "tap music", "tap song.comet", "wait 20")
    measure("rhythm game, hard")
    run.do("tap back", "tap home", "tap games", "tap bricks", "tap level.1", "key space")
    measure("brick breaker", lambda _: run.app.desktop.input.keys.press("space"))
    run.do("up space", "tap back", "tap back", "tap snake")

    def circle(frame: int) -> None:
        if frame % 18 == 0:
            key = "wasd"[frame // 18 % 4]
            run.do(f"down {key}", f"up {key}")

    measure("snake", circle)
    run.do("wait 6", "tap quit", "tap home")
    _newer_apps(run, measure)


def _newer_apps(run: Session, measure: Measure) -> None:
    touch = run.app.desktop.input.touch

    def rub(frame: int) -> None:
        touch("1", "move", (560 + 4 * abs(frame % 36 - 18), 330))

    run.do("touch 1 down 700 450")
    measure(
        "swiping pages", lambda frame: touch("1", "move", (560 + 4 * abs(frame % 36 - 18), 450))
    )
    run.do("touch 1 cancel 0 0", "wait 1", "tap camera", "tap filter.ink", "touch 1 down 700 330")
    measure("aiming the camera, ink filter", rub)
    run.do("touch 1 cancel 0 0", "tap home", "tap photos")
    measure(f"scrolling {MOST_PHOTOS} photos", _scroller(run, 12))
    _scroller(run, 0)(0)
    run.do(f"tap photo.shot-{MOST_PHOTOS}", "touch 1 down 640 330", "touch 2 down 660 330")
    measure("pinching a photo", rub)
    run.do("touch 1 cancel 0 0", "touch 2 cancel 0 0", "mouse 0 0", "tap back", "tap home")


def _stock(run: Session) -> None:
    system, picture = _pod(run).display.system, photo("autumn", 1200, 1200)
    for app in system.apps:
        system.install(app)
    for _ in range(MOST_PHOTOS):
        system.album.add("照片", picture)


def _guests(run: Session) -> None:
    display = _pod(run).display
    for game in ("handheld", "rogue", "words"):
        display.open_app(game)
        run.do("wait 2", "key enter", "wait 4", "frames 20")
        run.report_against_floor(f"{game} on the screen", 108)
    display.go_home()
    display.home.pager.jump(0)


def _notes(run: Session) -> None:
    rng, system = random.Random(1), _pod(run).display.system
    for number in range(2, 1001):
        title = "".join(chr(rng.randrange(0x4E00, 0x5A00)) for _ in range(8))
        system.save(f"notes/{number}", TextNote(number, f"{title}\n{PROSE}", 1e9 + number * 4e4))
    system.save("notes/1", TextNote(1, (PROSE * 400)[:20_000], 2e9))
    run.do("tap notes", "frames 5")

    def within_a_frame(what: str, before: Callable[[int], object]) -> None:
        times = run.frame_times(240, before)
        report(f"{what}, mean", float(np.mean(times)), "ms", FRAME_MS, "a frame", 1)
        report(
            f"{what}, 95th percentile",
            float(np.percentile(times, 95)),
            "ms",
            FRAME_MS,
            "a frame",
            1,
        )

    within_a_frame("scrolling 1,000 notes", _scroller(run, 30))
    _scroller(run, 0)(0)
    run.do("tap note.1", "tap editor", "frames 5")
    keys = run.app.desktop.input.keys
    within_a_frame("typing in 20,000 characters", lambda frame: keys.type(PROSE[frame % 30]))


def main() -> None:
    with session("pod", "pod.blur=on", "pod.banners=off", "pod.music_difficulty=hard") as run:
        _stock(run)
        run.do("key enter", "wait 1")
        for view in ("device", "close"):
            _moving_frames(run, view)
        _guests(run)
        run.app.services.settings.set("pod.view", "device")
        _notes(run)
    report("lock screen, left alone", idle_share("pod"), "%", 5, "the allowance", 1)
    report("home screen, left alone", idle_share("pod", "Return"), "%", 5, "the allowance", 1)


if __name__ == "__main__":
    main()
