"""The word search: making puzzles, importing, printing, and the cost of its frames."""

import math
import random
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.harness import Session, idle_share, report, session
from game.engine.clock import STEP
from game.engine.jobs import Progress
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.dialogs.emoji_picker import GROUPS, in_group
from game.words.editor.rows import ROW_HEIGHT
from game.words.paper.layout import Worksheet
from game.words.playing.board import LetterBoard
from game.words.playing.grid_screen import GridScreen
from game.words.rules.entries import MOST_ENTRIES, Entry
from game.words.rules.generation.feasibility import refusal
from game.words.rules.generation.generator import generate
from game.words.rules.generation.grid_builder import ALPHABET, FREQUENCIES
from game.words.rules.generation.vocabulary import Vocabulary, vocabulary_of
from game.words.rules.importing.files import read_text
from game.words.rules.library import MIXED, glossary, packs
from game.words.rules.lists import FIRST_LIST, Draft, Looks, WordList
from game.words.rules.puzzle import COUNTS, SIZES, STAGES, Recipe
from game.words.rules.round import Round
from game.words.rules.worksheets import PrintOptions, versions
from game.words.saves import EDITING

FRAME = 1000 * STEP
AT_ONCE = 100  # milliseconds
PRINTING = 5000  # for forty versions
LENGTH_SHARES = {3: 8, 4: 17, 5: 18, 6: 17, 7: 15, 8: 12, 9: 8, 10: 5}  # roughly a school's list


def cost(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def long_list() -> list[Entry]:
    rng, words = random.Random(5), dict[str, None]()
    while len(words) < MOST_ENTRIES:
        length = rng.choices(list(LENGTH_SHARES), list(LENGTH_SHARES.values()))[0]
        words["".join(rng.choices(ALPHABET, FREQUENCIES, k=length))] = None
    emoji = [each for group in GROUPS for each in in_group(group)]
    hanzi = "一二三四五六七八九十天地人山水火木金土日月星云风雨花草鱼鸟"
    return [Entry(word, rng.choice(emoji), "".join(rng.sample(hanzi, 3))) for word in words]


def slowest(vocabulary: Vocabulary, size: int, count: int, seeds: int) -> float:
    recipes = (Recipe("", size, count, STAGES[-1], seed) for seed in range(seeds))
    return max(cost(partial(generate, recipe, vocabulary)) for recipe in recipes)


def time_rules(entries: list[Entry]) -> None:
    default = packs()[MIXED]
    report(
        "default puzzle, slowest of 300",
        slowest(vocabulary_of(default), 8, 5, 300),
        "ms",
        FRAME,
        "a frame",
        1,
    )
    for name, source in (("default list", default.entries), ("5,000 words", entries)):
        worst = (0.0, 0, 0)
        for size in SIZES:
            short = (entry for entry in source if len(entry.word) <= size)
            vocabulary = Vocabulary(short, curated=source is default.entries)
            for count in (*COUNTS[::3], COUNTS[-1]):
                if not refusal(vocabulary, Recipe("", size, count, STAGES[-1], 0)):
                    worst = max(worst, (slowest(vocabulary, size, count, 10), size, count))
        report(
            f"{name}, worst setting ({worst[1]}×{worst[1]}, {worst[2]})",
            worst[0],
            "ms",
            AT_ONCE,
            "the limit",
            1,
        )
    full = Vocabulary([entry for entry in default.entries if len(entry.word) == 6], curated=True)
    report(
        "no spare cell (6×6, six of 6 letters)",
        slowest(full, 6, 6, 100),
        "ms",
        AT_ONCE,
        "the limit",
        1,
    )
    for size in (10, 8):
        recipe = Recipe("", size, 5, STAGES[-1], 0)
        checking = cost(partial(refusal, Vocabulary(entries, curated=False), recipe))
        report(f"check 5,000 words for {size}×{size}", checking, "ms", AT_ONCE, "at once", 3)


def time_importing(entries: list[Entry]) -> None:
    """The first import also builds the tables of names."""
    known = [senses[0] for senses in glossary().values()]
    lists = {
        "import 30 words, the first time": [f"{e.text()} {e.meaning}" for e in known[:30]],
        "import 30 words again": [f"{e.text()} {e.meaning}" for e in known[30:60]],
        "import 1,000 with phonetics, no emoji": [
            f"{at}. {e.text()} /ˈ{e.word.lower()}/ n. {e.meaning}" for at, e in enumerate(known)
        ][:1000],
        "import 5,000 rows of CSV": [f"{e.word},{e.emoji},{e.meaning}" for e in entries],
    }
    for name, lines in lists.items():
        reading = cost(partial(read_text, "\n".join(lines)))
        report(name, reading, "ms", AT_ONCE, "at once", max(2, len(lines) / 500))


def time_paper() -> None:
    """The first run also imports the library and reads the fonts."""

    def make(size: int, count: int) -> None:
        from game.words.paper.pdf import make_pdf

        recipe, options = (
            Recipe("", size, count, 2, 1),
            PrintOptions(word_bank=True, individual=True),
        )
        sheet = Worksheet("Unit 5", options, recipe.directions, lower=True)
        make_pdf(sheet, versions(recipe, vocabulary_of(packs()["food"])), Progress())

    for name, size, count in (("16×16, the first time", 16, 20), ("10×10", 10, 8)):
        making = cost(partial(make, size, count))
        report(f"forty worksheets of {name}", making, "ms", PRINTING, "the limit", 1)


def swipe(run: Session, playing: Round, board: LetterBoard, index: int) -> None:
    rect, size = board.window_rect(), playing.puzzle.size
    cells = playing.puzzle.answers[index].cells
    for phase, cell in (("down", cells[0]), ("up", cells[-1])):
        x, y = playing.puzzle.position(cell)
        across, down = (x + 0.5) * rect.w / size, (y + 0.5) * rect.h / size
        run.do(f"touch 1 {phase} {rect.x + across} {rect.y + down}")


def time_answers(run: Session) -> None:
    """How soon a key is answered."""
    app = run.app

    def press(key: str) -> None:
        app.desktop.input.button(key, True)
        app.step(STEP)
        app.desktop.input.button(key, False)

    dealing = []
    for _ in range(30):
        run.do("frames 2")
        dealing.append(cost(partial(press, "n")))
    report("N to a new puzzle laid out", float(np.median(dealing)), "ms", FRAME, "a frame", 1)
    run.do("frames 40")
    before, frames = app.window.photograph().tobytes(), 1
    press("arrow_right")
    while app.window.photograph().tobytes() == before:
        app.step(STEP)
        frames += 1
    report("frames until a key shows", frames, "", 1, "the next frame", 1)


def time_play(run: Session, level: str) -> None:
    def circle(frame: int) -> None:
        point = (640 + 280 * math.cos(frame / 15), 360 + 280 * math.sin(frame / 15))
        run.app.desktop.input.touch(1, "move", point)

    run.do("tap modes", f"tap level.{level}", "tap start", "frames 10")
    screen = next(each for each in run.app.desktop.walk() if isinstance(each, GridScreen))
    for index in screen.round.missing[1:]:
        swipe(run, screen.round, screen.board, index)
    run.do("frames 40", "touch 1 down 400 120")
    run.report_against_floor(f"dragging, {level}, one word left", 120, circle)
    run.do("touch 1 cancel 0 0")
    swipe(run, screen.round, screen.board, 0)
    run.do("frames 30")
    run.report_against_floor(f"victory and confetti, {level}", 240)
    run.do("tap again")


def time_lesson(run: Session) -> None:
    def at_once(name: str, *lines: str) -> None:
        report(name, cost(partial(run.do, *lines, "frames 1")), "ms", AT_ONCE, "at once", 3)

    def circle(frame: int) -> None:
        point = (690 + 250 * math.cos(frame / 15), 360 + 250 * math.sin(frame / 15))
        run.app.desktop.input.touch(1, "move", point)

    at_once("open the print screen", "key w")
    at_once("a new worksheet's preview", "tap new")
    run.do("tap back", "tap classroom", "tap tab.4", *["tap count.more"] * 10, "tap start")
    run.do(*["key j"] * 19, "frames 60", "touch 1 down 600 200")
    run.report_against_floor("dragging, a class game of 20 words", 120, circle)
    run.do("touch 1 cancel 0 0", "tap back")


def scrolling(run: Session, rows_a_second: int) -> Callable[[int], None]:
    *_, rows = (widget for widget in run.app.desktop.walk() if isinstance(widget, ListView))
    step = ROW_HEIGHT * rows_a_second * STEP
    return lambda _: rows.scroll_to(rows.offset + step)


def time_editor(run: Session, entries: list[Entry]) -> None:
    run.app.services.profile.save(
        {EDITING: Draft(FIRST_LIST, WordList("", tuple(entries), 10), Looks())}
    )
    opening = cost(partial(run.do, "key e", "frames 1"))
    report("open the editor on 5,000 words", opening, "ms", AT_ONCE, "at once", 1)
    run.report_against_floor("scroll 5,000 words, 15 rows a second", 240, scrolling(run, 15))
    run.report_against_floor("fling them, 60 rows a second", 240, scrolling(run, 60))
    flung = run.frame_times(240, scrolling(run, 60))
    report(
        "fling them, 99th percentile", float(np.percentile(flung, 99)), "ms", FRAME, "a frame", 1
    )
    run.do("tap filter", "type " + entries[0].word, f"tap word.{entries[0].word}", "tap pick")
    run.do("tap 人物与身体", "frames 30")
    picking = run.frame_cost(120, scrolling(run, 15))
    report("scroll the emoji picker, 15 rows a second", picking, "ms", FRAME, "a frame", 1)
    run.do("tap search")
    report("search the emoji", cost(partial(run.do, "type f")), "ms", AT_ONCE, "at once", 1)


def main() -> None:
    entries = long_list()
    time_importing(entries)
    time_paper()
    time_rules(entries)
    with session("words") as run:
        time_answers(run)
        time_play(run, "normal")
        time_play(run, "master")
        time_lesson(run)
        time_editor(run, entries)
    report("still screen, timer running", idle_share("words"), "%", 5, "the limit", 1)


if __name__ == "__main__":
    main()
