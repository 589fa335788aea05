"""A seeded monkey that plays the real program: `python -m tests.monkey words --seconds 60`.

It speaks in script lines, so a fault comes with the moves that led to it. Its saves, its home
folder and its clipboard are its own, and the file browser cannot leave them.
"""

import argparse
import gc
import json
import os
import random
import tempfile
import traceback
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

import psutil

from game.app import App, Launch
from game.engine.clock import STEP
from game.engine.game import Game
from game.engine.geometry import Rect
from game.engine.input.keymap import PAD, PAD_LABELS, SHARED
from game.engine.pacing import LONGEST_STEP
from game.engine.paths import Folders
from game.engine.saves.storage import open_profile
from game.engine.script import Script
from game.engine.settings import Settings
from game.engine.system import memory
from game.engine.ui.dialogs.files import Browser
from game.engine.ui.report import games, reachable_controls
from game.engine.ui.widget import Widget
from game.sandbox.content.loading import load_content

PLACES = ("hub", "sandbox", "handheld", "rogue", "pod", "words")
SIZES = ((800, 480), (1280, 720), (1280, 720), (1280, 720), (1001, 563), (600, 960), (1920, 1080))
KEYS = (
    *"aenqz019/.-",
    *("backspace", "delete", "home", "end", "shift", "control", "wheel_up", "wheel_down"),
    *("mouse1", "mouse2", "mouse3"),
)
TEXTS = (
    *("cat", "APPLE", "7", "-1", "1e999", "nan", "²", "１２３", "你好，世界", "ß İ é\u0301", "𠮷"),
    *(
        "😀",
        "👨‍👩‍👧",
        "🇨🇳🇨",
        "\u200d\ufe0f",
        "a/b\\c",
        "'\";--",
        "%s {0}",
        "\x01x\x02\x00",
        "a\tb\r\nc",
    ),
    *("\u202eabc", "\u3000 ", "长" * 1000, "give torch 5", "time night", "0123456789"),
)
FILES = {
    "空.txt": b"",
    "词.csv": "panda,🐼\n坏行\n".encode(),
    "坏.json": b'{"a": [',
    "坏.png": b"\x89PNG",
}
SETTINGS = ("sandbox.view_distance=32",)
FINGERS = 4
FRAMES = (STEP, 0.05, 0.1, LONGEST_STEP, LONGEST_STEP)  # its waits pass at any frame rate
FAULTS_TOLD = 10  # by then, later faults are mostly echoes of earlier ones
SMALLEST_TARGET = 44  # pixels, at 1280×720

Moves = dict[Callable[[], Iterator[str]], float]  # each with its weight


@cache
def console_lines() -> list[list[str]]:
    """By kind: what would take a monkey years to come by in the sandbox."""
    content = load_content()
    blocks = [name for name in content.items if name in content.blocks.declared]
    return [
        [f"give {item}" for item in content.items],
        [f"fill ~-2 ~1 ~ ~2 ~2 ~1 {block}" for block in blocks],
        [f"summon {creature}" for creature in content.creatures],
        ["mode creative", "mode survival", "time night", "time day", "weather storm"],
        ["tp ~9 ~9 ~6", "tp ~ ~ ~40", "tp ~ ~ ~-6", "realm starsea", "realm home"],
    ]


class Monkey(Script):
    def __init__(self, app: App, place: str, seed: int) -> None:
        super().__init__(app)
        self._app, self._place, self._random = app, place, random.Random(seed)
        self._trail: deque[str] = deque(maxlen=12)
        self._tapped: Counter[tuple[str, str]] = Counter()
        self._fingers: dict[int, tuple[float, float]] = {}
        self.seconds = 0.0
        self.screens: set[str] = set()
        self.faults: dict[str, str] = {}  # where it was raised, and the whole story
        self.small_targets: dict[str, tuple[int, int]] = {}
        self._moves: Moves = {
            self._tap: 30, self._key: 22, self._hold: 5, self._drag: 10, self._finger: 10,
            self._click: 4, self._type: 5, self._pad: 6, self._rest: 6, self._disturb: 1.5,
        }  # fmt: skip

    def play(self, seconds: float, *, gently: bool = False) -> None:
        """`gently`, it only taps, and so sweeps from screen to screen."""
        end, moves = self.seconds + seconds, {self._visit: 1.0} if gently else self._moves
        while self.seconds < end and len(self.faults) < FAULTS_TOLD:
            try:
                for line in self._choose(moves):
                    self._trail.append(line)
                    self._services.fonts.missing.clear()  # its own odd text has no glyphs
                    self._obey(line)
                self._step()
            except Exception as error:
                spot = traceback.extract_tb(error.__traceback__)[-1]
                story = f"{traceback.format_exc()}after {list(self._trail)!r:.900}"
                self.faults.setdefault(f"{spot.filename}:{spot.lineno}", story)
                self.seconds += 1  # a fault that comes at every move must not stop the clock
            self._services.window.quitting = False

    def _obey(self, line: str) -> None:
        name, _, rest = line.partition(" ")
        getattr(self, f"do_{name}")(*([rest] if name == "type" else rest.split()))
        self._desktop.refresh()

    def _step(self, count: int = 1, *, draw: bool = False) -> None:
        self.seconds += count * STEP
        super()._step(count, draw=draw)

    def do_wait(self, seconds: str) -> None:
        left, frame = float(seconds), self._random.choice(FRAMES)
        while left > 0:
            self._app.settle()
            self._app.step(min(frame, left))
            left -= frame
        self.seconds += float(seconds)

    @property
    def _game(self) -> Game:
        return games(self._desktop)[-1]

    @property
    def _where(self) -> str:
        screen = self._desktop.active_screen
        return f"{self._game.id}.{screen.name if screen else ''}"

    def _choose(self, moves: Moves) -> Iterator[str]:
        self.screens.add(self._where)
        outer = games(self._desktop)[0]
        if outer.id == "hub" and self._place != "hub":
            return self._go_back_in()
        sweeping = self._visit in moves  # it keeps to its place then
        if outer.id != self._place and (sweeping or self._random.random() < 0.1):
            outer.leave()
        if self._where == "sandbox.play" and self._random.random() < 0.15:
            return self._conjure()
        return self._random.choices(list(moves), list(moves.values()))[0]()

    def _go_back_in(self) -> Iterator[str]:
        self._input.release_all()
        names = {widget.name for widget, _ in reachable_controls(self._desktop)}
        doors = sorted(names & {self._place, f"resume.{self._place}"})
        yield f"tap {self._random.choice(doors)}" if doors else "key escape"
        if not doors:
            yield from self._tap()

    def _conjure(self) -> Iterator[str]:
        line = self._random.choice(self._random.choice(console_lines()))
        yield from ("key /", f"type {line}", "key enter")
        yield from (f"key {self._random.randint(1, 9)}", "down k", "wait 0.5", "up k")

    def _point(self) -> tuple[float, float]:
        width, height = self._services.window.size
        across, down = (self._random.triangular(-0.05, 1.05) for _ in range(2))
        return round(across * width), round(down * height)

    def _target(self) -> tuple[float, float]:
        """The middle of a control; the less it has been tried, the likelier."""
        controls, where = reachable_controls(self._desktop), self._where
        if not controls:
            return self._point()
        self._measure(controls)
        tried = [self._tapped[where, widget.name] for widget, _ in controls]
        widget, rect = self._random.choices(controls, [(1 + n) ** -2 for n in tried])[0]
        self._tapped[where, widget.name] += 5 if widget.name in ("leave", "hub") else 1
        return rect.center

    def _measure(self, controls: list[tuple[Widget, Rect]]) -> None:
        """Note targets too small for a finger. The pod is checked by its play-throughs."""
        in_pod = any(game.id == "pod" for game in games(self._desktop))
        shrunk = self._services.settings.choice("display.ui_scale") != "100"
        if self._services.window.size != (1280, 720) or in_pod or shrunk:
            return
        for widget, _ in controls:
            size = round(widget.bounds.w * widget.scale), round(widget.bounds.h * widget.scale)
            if min(size) < SMALLEST_TARGET:
                self.small_targets[f"{self._where}: {widget.name}"] = size

    def _tap(self) -> Iterator[str]:
        x, y = self._target()
        yield f"touch 0 down {x} {y}"
        yield f"wait {self._random.choice((0, 0.02, 0.02, 0.02, 0.05, 0.7))}"
        yield f"touch 0 up {x} {y}"
        yield f"wait {self._random.choice((0, 0.15, 0.4))}"

    def _visit(self) -> Iterator[str]:
        x, y = self._target()
        yield from (f"touch 0 down {x} {y}", f"touch 0 up {x} {y}", "wait 0.25")
        if self._random.random() < 0.15 and self._where != "hub.":
            yield "key escape"

    def _click(self) -> Iterator[str]:
        yield "mouse {} {}".format(*self._target())
        yield "key mouse1"
        yield f"look {self._random.randint(-400, 400)} {self._random.randint(-200, 200)}"

    def _drag(self) -> Iterator[str]:
        (x, y), (to_x, to_y) = self._random.choice((self._point, self._target))(), self._point()
        yield f"touch 0 down {x} {y}"
        for share in (0.2, 0.6, 1):
            yield f"touch 0 move {x + share * (to_x - x)} {y + share * (to_y - y)}"
            yield "wait 0.03"
        yield f"touch 0 up {to_x} {to_y}"

    def _finger(self) -> Iterator[str]:
        """These fingers stay down while other things happen."""
        finger = self._random.randint(1, FINGERS)
        if finger in self._fingers:
            phase = self._random.choice(("move", "up", "up", "up", "cancel"))
            point = self._point() if phase == "move" else self._fingers.pop(finger)
        else:
            phase, point = "down", self._random.choice((self._point, self._target))()
        if phase in ("down", "move"):
            self._fingers[finger] = point
        yield "touch {} {} {} {}".format(finger, phase, *point)

    def _some_key(self) -> str:
        keymap = self._random.choice([self._game.keymap] * 3 + [self._services.keymaps[SHARED]])
        bound = [key for action in keymap.defaults for key in keymap.keys(action)]
        rare = ("f2", "escape") if self._random.random() < 0.7 else ()  # or it never gets far in
        keys = [key for key in bound if not key.startswith(PAD) and key not in rare]
        return self._random.choice(keys if keys and self._random.random() < 0.8 else KEYS)

    def _key(self) -> Iterator[str]:
        key = self._some_key()
        yield from [f"key {key}"] * self._random.choice((1, 1, 1, 3))

    def _hold(self) -> Iterator[str]:
        key = self._some_key()
        yield f"down {key}"
        yield from self._random.choice((self._key, self._tap, self._rest))()
        yield f"up {key}"

    def _type(self) -> Iterator[str]:
        yield f"type {self._random.choice(TEXTS)}"
        if self._desktop.editor:
            key = self._random.choice("acvxyz")
            chord = ("down control", f"key {key}", "up control")
            yield from self._random.choice((chord, ("key enter",), ()))

    def _pad(self) -> Iterator[str]:
        control = self._random.choice(list(PAD_LABELS))
        yield f"pad {control.rstrip('+-')} {-1 if control.endswith('-') else 1}"
        yield f"wait {self._random.choice((0, 0.05, 0.5))}"
        yield f"pad {control.rstrip('+-')} 0"

    def _rest(self) -> Iterator[str]:
        yield f"wait {self._random.choice((0.3, 1, 3, 8))}"

    def _disturb(self) -> Iterator[str]:
        day = f"2030-{self._random.randint(1, 12):02}-28T{self._random.randint(0, 23):02}:59:58"
        yield from self._random.choice(
            (
                ["resize {} {}".format(*self._random.choice(SIZES))],
                ["focus off", "wait 0.2", "focus on"],
                [f"date {day}"],
                ["frames 1"],
            )
        )

    def closed_games(self) -> int:
        """Those that are still in memory, once all keys and fingers have let go."""
        self._input.release_all()
        self._fingers.clear()
        self._step()
        memory.release()
        return sum(isinstance(each, Game) and not each.alive for each in gc.get_objects())

    def megabytes(self) -> float:
        memory.release()
        return round(float(psutil.Process().memory_info().rss) / 2**20, 1)


@contextmanager
def released(place: str, seed: int) -> Iterator[Monkey]:
    """A monkey at the first screen of a place. A process can hold only one."""
    with ExitStack() as stack:
        cage = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        home, data, clipboard = cage / "home", cage / "data", [TEXTS[0]]
        for folder in (home, data):
            folder.mkdir()
        for name, content in FILES.items():
            (home / name).write_bytes(content)
        open_folder = Browser._open

        def open_in_cage(browser: Browser, *folders: Path) -> None:
            if inside := [folder for folder in folders if folder.resolve().is_relative_to(cage)]:
                open_folder(browser, *inside)

        stack.enter_context(patch.dict(os.environ, HOME=str(home), USERPROFILE=str(home)))
        stack.enter_context(patch.object(Browser, "_open", open_in_cage))
        stack.enter_context(patch("pyperclip.copy", lambda text: clipboard.__setitem__(0, text)))
        stack.enter_context(patch("pyperclip.paste", lambda: clipboard[0]))
        profile = stack.enter_context(closing(open_profile(data / "profile.db")))
        settings = Settings(profile)
        for assignment in (*SETTINGS, "sandbox.network=loopback"):
            settings.override(assignment)
        play = None if place == "hub" else place
        launch = Launch(Folders(data, home), play, seed, (1280, 720), headless=True, scripted=True)
        monkey = Monkey(stack.enter_context(closing(App(launch, profile, settings))), place, seed)
        monkey.do_date("2030-01-01T12:00:00")
        yield monkey


def main() -> None:
    """Prints a JSON line after each stretch of play."""
    parser = argparse.ArgumentParser("python -m tests.monkey", description=__doc__)
    parser.add_argument("place", choices=PLACES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=60, help="of game time, in each stretch")
    parser.add_argument("--stretches", type=int, default=1)
    parser.add_argument("--sweep", type=float, default=0, help="seconds of taps alone, first")
    arguments = parser.parse_args()
    with released(arguments.place, arguments.seed) as monkey:
        monkey.play(arguments.sweep, gently=True)
        for _ in range(arguments.stretches):
            monkey.play(arguments.seconds)
            found = {
                "seconds": round(monkey.seconds),
                "megabytes": monkey.megabytes(),
                "closed_games": monkey.closed_games(),
                "screens": sorted(monkey.screens),
                "small_targets": monkey.small_targets,
                "faults": list(monkey.faults.values()),
            }
            print(json.dumps(found), flush=True)


if __name__ == "__main__":
    main()
