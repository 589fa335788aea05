"""Retro Touch's keyboard, swipes, search, photo import and export of notes."""

import random
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image

from benchmarks.harness import Session, report, session
from game.engine.content import load_config
from game.engine.jobs import Progress
from game.engine.text.learned import MOST_SPELLINGS, LearnedWords
from game.engine.ui.report import games
from game.pod.game import PodGame
from game.pod.rules.notes import TextNote, export_notes
from game.pod.rules.search import search
from game.pod.rules.web import WebPage
from models_procedural.pod.photos import photo

FRAME_MS = 1000 / 60
PHOTOS = 6


def _cpu_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def _keyboard(run: Session) -> None:
    rng, learned = random.Random(1), LearnedWords()
    while len(learned.scores) < MOST_SPELLINGS:
        parts = (rng.choice("bdghjlmx") + rng.choice(("an", "i", "u", "ing")) for _ in range(3))
        learned.learn("".join(parts), "".join(chr(rng.randrange(0x4E00, 0x5A00)) for _ in "123"))
    learned.save(run.app.services.profile)
    run.do("tap notes", "tap note.1", "touch 1 down 640 500")
    run.frame_times(2)  # a script draws nothing, and a player has already seen this page
    for turn in ("first", "next"):
        run.do("touch 1 up 640 500")
        slowest = max(run.frame_times(20))
        report(f"keyboard rises, slowest frame, {turn}", slowest, "ms", 100, "a prompt answer", 1)
        run.do("tap key.hide", "frames 5", "touch 1 down 640 500")
    run.do("touch 1 up 640 500", "frames 20")
    keys = {widget.name: widget.window_rect().center for widget in run.app.desktop.overlay.walk()}
    presses = [
        (phase, keys[f"key.{name}"])
        for name in (*"weixin", "space", *"jintiantianqihenhao", "space")
        for phase in ("down", "up")
    ]

    def press(frame: int) -> None:
        run.app.desktop.input.touch("1", *presses[frame % len(presses)])  # a script would step too

    run.frame_times(len(presses), press)
    run.report_against_floor("typing pinyin, all words learnt", 2 * len(presses), press)
    run.do("tap key.hide", "tap back")


def _dragging(run: Session, measure: str, y: int) -> None:
    def rub(frame: int) -> None:
        run.app.desktop.input.touch("1", "move", (620 + 4 * abs(frame % 36 - 18), y))

    run.do(f"touch 1 down 740 {y}")
    run.frame_times(36, rub)
    run.report_against_floor(measure, 108, rub)
    run.do("touch 1 cancel 0 0", "wait 0.3")


def _decode(paths: list[Path]) -> None:
    for path in paths:
        with Image.open(path) as image:
            image.load()


def _importing(run: Session, folder: Path) -> None:
    """Against what no importer can skip: decoding each file."""
    game = games(run.app.desktop)[0]
    assert isinstance(game, PodGame)

    def import_all(paths: list[Path]) -> None:
        game.display.system.photo_importer.start(paths)
        run.app.settle()

    for kind in ("jpg", "webp"):
        paths = [folder / f"{number}.{kind}" for number in range(PHOTOS)]
        for number, path in enumerate(paths):
            picture = photo("autumn", 700, 700).rotate(number).resize((4032, 3024))
            picture.save(path, method=0)
        floor = _cpu_ms(partial(_decode, paths))
        cost = _cpu_ms(partial(import_all, paths))
        report(f"importing a 12 MP {kind}", cost / PHOTOS, "ms", floor / PHOTOS, "decoding it", 4)


def main() -> None:
    with session("pod", "pod.banners=off") as run:
        folder = run.app.services.folders.data
        run.do("key enter", "wait 1")
        _keyboard(run)
        _dragging(run, "swiping a note", 240)
        run.do("tap home")
        _importing(run, folder)
        run.do("tap photos", "wait 5", f"tap photo.shot-{PHOTOS}", "tap wallpaper", "tap zoom_in")
        _dragging(run, "moving a wallpaper", 350)
        pages = load_config("pod/web.toml", dict[str, WebPage])
        queries = ("新闻", "西红柿炒鸡蛋怎么做", "shuimu", "量子力学" * 16)
        slowest = max(_cpu_ms(partial(search, pages, query)) for query in queries)
        report("a search, the slowest", slowest, "ms", FRAME_MS, "a frame", 1)
        notes = [TextNote(number, f"第 {number} 条\n" + "字" * 500, 1e9) for number in range(1000)]
        cost = _cpu_ms(lambda: export_notes(notes, folder, Progress()))
        report("exporting 1,000 notes", cost, "ms", 1000, "a second", 1)


if __name__ == "__main__":
    main()
