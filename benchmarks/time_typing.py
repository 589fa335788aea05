"""Typing into a long text, and on the on-screen keyboard, against the length of a frame."""

import random

import numpy as np

from benchmarks.harness import Session, report, session
from game.engine.ui.controls.text_area import TextArea
from game.engine.ui.layer import Screen
from game.engine.ui.theme import GLOSSY

FRAME = 1000 / 60
LENGTH = 20_000


def _texts() -> dict[str, str]:
    chance = random.Random(1)

    def text(*pieces: str) -> str:
        return "".join(chance.choices(pieces, k=LENGTH))[:LENGTH]

    hanzi = [chr(code) for code in range(0x4E00, 0x4E00 + 3000)]
    return {
        "paragraphs": text(*hanzi, *"，。" * 150, *"\n" * 40),
        "one paragraph": text(*hanzi, *"，。" * 150),
        "English": text("the ", "quick ", "brown ", "fox, ", "jumps. "),
        "emoji": text(*hanzi[:20], "👨‍👩‍👧", "🇨🇳", "👍🏽", "😀", "❤️") + "。",
    }


def _time(run: Session, measure: str, *lines: str) -> None:
    """The program's own work for a frame, which drawing then adds to."""
    run.frame_cost(5)
    drawing = run.frame_cost(20)
    times = run.frame_times(60, lambda number: run.do(lines[number % len(lines)]))
    report(measure, float(np.percentile(times, 95)) - drawing, "ms", FRAME, "a frame", 1)


def main() -> None:
    with session(None) as run:
        area = TextArea(name="text")
        screen = Screen("typing", area, size=(720, 900), theme=GLOSSY)
        run.app.desktop.stage.children[0].visible = False
        run.app.desktop.stage.add(screen)
        screen.set_focus(area)
        for name, text in _texts().items():
            area.value = text
            for where, place in (("start", 0), ("end", len(text))):
                area.move(place)
                _time(run, f"typing at the {where}: {name}", "type 字", "type a")
        run.do("touch 1 down 300 100", "touch 1 up 300 100", "wait 0.5")
        board = run.app.desktop.overlay
        keys = {widget.name: widget.window_rect().center for widget in board.walk()}
        presses = [
            "touch 1 {} {} {}".format(phase, *keys[f"key.{name}"])
            for name in (*"jintiantianqihenhao", "space")
            for phase in ("down", "up")
        ]
        _time(run, "pinyin on the on-screen keyboard", *presses)


main()
