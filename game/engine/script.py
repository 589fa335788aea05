"""Scripts: text commands that play the real game through the real input path."""

import datetime
import math
import sys
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Protocol

import msgspec
from panda3d.core import ButtonHandle, ButtonRegistry

from game.engine.clock import STEP
from game.engine.errors import PlayerError, ScriptError, explain
from game.engine.geometry import LARGEST, SMALLEST
from game.engine.input.events import Button
from game.engine.ui.desktop import Desktop
from game.engine.ui.report import control_text, reachable_controls, report

LONGEST_WAIT = 86_400  # seconds
LONGEST_TRANSITION = 120  # steps
FARTHEST = 1e6  # pixels
VERBATIM = ("type", "tap", "shot", "drop")  # these take the rest of the line as it is


class Host(Protocol):
    desktop: Desktop

    def step(self, dt: float) -> None: ...

    def settle(self) -> None: ...

    def set_focused(self, focused: bool) -> None: ...


def _number(text: str, low: float = -FARTHEST, high: float = FARTHEST) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not low <= value <= high:
        raise PlayerError(f"“{text}”应为 {low:.0f} 到 {high:.0f} 之间的数")
    return value


def _one_of(text: str, *choices: str) -> str:
    if text.lower() not in choices:
        raise PlayerError(f"“{text}”应为 {'、'.join(choices)} 之一")
    return text.lower()


def _key(text: str) -> str:
    name = text.lower()
    if "+" in name[1:]:
        return "+".join(map(_key, name.split("+", 1)))
    if ButtonRegistry.ptr().find_button(name) == ButtonHandle.none() and len(name) != 1:
        raise PlayerError(f"没有名为“{text}”的按键")
    return name[1:] if name[1:] in ("shift", "control", "alt", "meta") else name


class Script:
    """Each `do_` method is a command."""

    def __init__(self, host: Host) -> None:
        self._host, self._desktop = host, host.desktop
        self._input, self._services = host.desktop.input, host.desktop.services

    def run(self, lines: Iterable[str]) -> None:
        number = 0
        try:
            self._step()
            for number, line in enumerate(lines, 1):  # noqa: B007
                self.execute(line)
                if self._services.window.quitting:
                    break
        except Exception as error:
            raise ScriptError(number) from error

    def execute(self, line: str) -> None:
        word, *tail = line.lstrip("\ufeff").strip().split(maxsplit=1) or ["#"]
        name = unicodedata.normalize("NFKC", word).lower()
        if name.startswith("#"):
            return
        command: Callable[..., None] | None = getattr(self, f"do_{name}", None)
        if command is None:
            raise PlayerError(f"没有“{word}”这条命令")
        words = tail if name in VERBATIM else unicodedata.normalize("NFKC", "".join(tail)).split()
        if len(words) != (needed := command.__code__.co_argcount - 1):
            raise PlayerError(f"{name} 需要 {needed} 个参数")
        command(*words)
        self._desktop.refresh()
        if missing := self._services.fonts.missing:
            raise PlayerError(f"字体里缺少这些字符：{' '.join(sorted(missing))}")

    def _step(self, count: int = 1, *, draw: bool = False) -> None:
        for _ in range(count):
            self._host.settle()
            self._host.step(STEP)
            if draw:
                self._services.window.draw()

    def do_wait(self, seconds: str) -> None:
        self._step(round(_number(seconds, 0, LONGEST_WAIT) / STEP))

    def do_frames(self, count: str) -> None:
        self._step(round(_number(count, 0, LONGEST_WAIT / STEP)), draw=True)

    def do_down(self, key: str) -> None:
        self._input.button(name := _key(key), True)
        char = " " if name == "space" else name
        if len(char) == 1 and not self._input.keys.down & {"control", "meta", "alt"}:
            self._input.keys.type(char.upper() if "shift" in self._input.keys.down else char)

    def do_up(self, key: str) -> None:
        self._input.button(_key(key), False)

    def do_key(self, key: str) -> None:
        self.do_down(key)
        self._step()
        self.do_up(key)

    def do_type(self, text: str) -> None:
        self._input.keys.type(text)
        self._step()

    def do_tap(self, label: str) -> None:
        controls = reachable_controls(self._desktop)[::-1]
        found = [rect for widget, rect in controls if widget.name == label]
        found += [rect for widget, rect in controls if control_text(widget) == label]
        if not found:
            names = "、".join(control_text(widget) or widget.name for widget, _ in controls[::-1])
            raise PlayerError(f"现在点不到“{label}”。能点到的有：{names}")
        button = Button.FINGER if self._input.finger else Button.LEFT
        self._input.pointers.down("tap", found[0].center, button)
        self._step()
        self._input.pointers.up("tap")
        for _ in range(LONGEST_TRANSITION):
            self._step()
            if not any(widget.moving for widget in self._desktop.stage.walk()):
                break

    def do_touch(self, finger: str, phase: str, x: str, y: str) -> None:
        phase = _one_of(phase, "down", "move", "up", "cancel")
        self._input.touch(finger, phase, (_number(x), _number(y)))

    def do_wheel(self, turn: str) -> None:
        self._input.wheel(round(_number(turn, -32768, 32767)))

    def do_drop(self, files: str) -> None:
        self._input.drop([Path(name.strip()).absolute() for name in files.split("|")])
        self._step()

    def do_look(self, right: str, down: str) -> None:
        self._input.look(_number(right), _number(down))

    def do_mouse(self, x: str, y: str) -> None:
        self._input.move_cursor((_number(x), _number(y)))

    def do_resize(self, width: str, height: str) -> None:
        across = int(_number(width, SMALLEST[0], LARGEST[0]))
        self._services.window.resize((across, int(_number(height, SMALLEST[1], LARGEST[1]))))
        self._step(draw=True)

    def do_set(self, assignment: str) -> None:
        self._services.settings.override(assignment)

    def do_focus(self, state: str) -> None:
        self._host.set_focused(_one_of(state, "on", "off") == "on")

    def do_date(self, moment: str) -> None:
        try:
            parsed = datetime.datetime.fromisoformat(moment.upper())
            self._services.calendar.set(parsed.replace(tzinfo=None))
        except (ValueError, OverflowError, OSError):  # the last two: no timestamp reaches it
            raise PlayerError(f"“{moment}”应写成 2030-01-31T08:00:00 的样子") from None

    def do_pad(self, control: str, value: str) -> None:
        self._input.keys.pad(control.lower(), _number(value, -1, 1))

    def do_shot(self, file: str) -> None:
        if "\0" in file:
            raise PlayerError("文件名里不能有空字符")
        self._host.settle()
        self._host.step(0)
        try:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            self._services.window.photograph().save(file, "PNG", compress_level=1)
        except OSError as error:
            raise PlayerError(f"无法保存 {file}：{explain(error)}") from error

    def do_state(self) -> None:
        self._host.settle()
        self._host.step(0)
        sys.stdout.buffer.write(msgspec.json.encode(report(self._desktop)) + b"\n")
        sys.stdout.buffer.flush()
