"""Small screens over the world: the console, death, and waking up."""

import math
from collections.abc import Callable

from game.engine.input.events import Phase
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label, Panel
from game.engine.ui.controls.field import TextField
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.common.player import Cause
from game.sandbox.protocol.commands import LONGEST_LINE, Respawn, RunConsole
from game.sandbox.protocol.messages import console_help, message
from models_procedural.color import BLACK, rgb

KEPT_COMMANDS = 50


class LiveScreen(Screen):
    """An overlay under which the world goes on."""


def run_line(client: Client, line: str, paste: Callable[[str], object]) -> None:
    """`paste` reads a file, which only the client may do."""
    if (command := RunConsole(line)).words[0] == "paste":
        paste(line)
    else:
        client.send(command)


class ConsoleScreen(Screen):
    """It closes after each command, and the answer appears over the hotbar; help stays."""

    def __init__(self, client: Client, history: list[str], paste: Callable[[str], object]) -> None:
        self._paste = paste
        self._client, self._history, self._recalled = client, history, len(history)
        self._field = TextField(
            name="command", hint="输入命令", limit=LONGEST_LINE, submit=self._run, latin=True
        )
        run = Button("执行", self._run, name="run", tone=Tone.PRIMARY)
        line = Row(self._field.growing(), run, Button("关闭", self.destroy, name="close"))
        usage = ScrollView(
            Label(client.words(console_help(client.joined.console_commands)), muted=True)
        )
        self._panel = Panel(Column(line, usage.growing()), padding=8).anchored(0.5, 0, 0, 6)
        super().__init__("console", self._panel, back=self.destroy)
        self.set_focus(self._field)

    def on_resize(self) -> None:
        self._panel.sized(min(460, self.bounds.w - 12))

    def on_key(self, key: str, phase: Phase) -> bool:
        if key not in ("arrow_up", "arrow_down"):
            return False
        self._recalled = max(
            0, min(len(self._history), self._recalled + (key == "arrow_down" or -1))
        )
        self._field.value = [*self._history, ""][self._recalled]
        return True

    def _run(self) -> None:
        line, self._field.value = self._field.value, ""
        if line.strip() and RunConsole(line).words[0] == "help":
            return
        self.destroy()
        if line.strip():
            self._history[:] = [*self._history, line][-KEPT_COMMANDS:]
            run_line(self._client, line, self._paste)


class DeathScreen(Screen):
    def __init__(self, client: Client, cause: Cause, leave: Button) -> None:
        self._client, status = client, client.status
        spot = status.last_death[1] if status.last_death else client.body.position
        where = "你的东西收在行囊里，留在" if status.left_bundle else "你两手空空，倒在了"
        where += " {}, {}, {}".format(*map(math.floor, spot))
        known = f"death_{cause.id}" in client.content.messages
        what = message(f"death_{cause.id}" if known else "death_unknown", cause.subject)
        again = Button("重生", self._respawn, name="respawn", tone=Tone.PRIMARY)
        words = (
            Label(text, size=size, align=CENTER, shadow=BLACK)
            for text, size in ((client.words(what), 24), (where, 12))
        )
        column = Column(*words, Widget().sized(height=12), again.sized(160), leave.sized(160))
        super().__init__("death", column.anchored(0.5, 0.45))
        self.clock.after(0.6, lambda: self.set_focus(again))  # not under a key that is being mashed

    def _respawn(self) -> None:
        self._client.send(Respawn())
        self.step(0)

    def step(self, dt: float) -> None:
        """It stays until the world has answered, which for a guest takes a moment."""
        if not self._client.status.death:
            self.destroy()

    def paint(self, pen: Canvas) -> None:
        pen.box(self.bounds, rgb("#3a0c10", 0.55), to=rgb("#12060a", 0.8))


class Curtain(Widget):
    """Covers the world while there is none to see, and then lifts."""

    def __init__(self, text: str = "") -> None:
        super().__init__(Label(text, align=CENTER).anchored(0.5, 0.5))
        self._lifting = False

    def lift(self, seconds: float) -> None:
        if not self._lifting:
            self._lifting = True
            self.replace()
            self.clock.tween(seconds, lambda share: self.fade(1 - share), then=self.destroy)

    def paint(self, pen: Canvas) -> None:
        pen.box(self.bounds, self.theme.sunken)
