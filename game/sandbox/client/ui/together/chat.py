"""Chat: the lines over the view, and the screen for saying something."""

from collections import deque
from collections.abc import Callable
from functools import partial

from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label, Panel
from game.engine.ui.controls.field import TextField
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.layout import Column, Flow, Row
from game.engine.ui.theme import Tone
from game.sandbox.client.client import Client
from game.sandbox.client.ui.overlays import LiveScreen, run_line
from game.sandbox.common.guests import one_line
from game.sandbox.protocol.commands import LONGEST_LINE, Say, ShareMarker
from models_procedural.color import BLACK, WHITE, Color, fade

KEPT, SHOWN, SHOWN_SECONDS = 100, 4, 10
SHOWN_LETTERS = 90  # older lines make way, or long ones would cover the view and the stick
PHRASES = ("跟我来", "等等我", "救命！", "小心！", "好的", "不行", "谢谢", "睡觉吧", "真好看")
CALL = "来我这里"


class _Line(Column):
    """On a dark strip, to be read against sky and snow."""

    def __init__(self, text: str, color: Color) -> None:
        super().__init__(Label(text, color=color), padding=2)
        self.line = text

    def paint(self, pen: Canvas) -> None:
        width = min(self.bounds.w, pen.text_width(self.line) + 4)
        pen.box(self.bounds._replace(w=width), fade(BLACK, 0.5))


class ChatLines(Column):
    def __init__(self) -> None:
        super().__init__(gap=1)
        self.history: deque[str] = deque(maxlen=KEPT)

    def hear(self, text: str, color: Color = WHITE) -> str:
        self.history.append(line := one_line(text)[: 2 * LONGEST_LINE])
        label = self.add(_Line(line, color))
        label.clock.after(
            SHOWN_SECONDS,
            lambda: label.clock.tween(0.5, lambda share: label.fade(1 - share), then=label.destroy),
        )
        lines = [each for each in self.children if isinstance(each, _Line)]
        while len(lines) > SHOWN or (lines[1:] and sum(len(e.line) for e in lines) > SHOWN_LETTERS):
            lines.pop(0).destroy()
        return line


class ChatScreen(LiveScreen):
    def __init__(self, client: Client, lines: ChatLines, paste: Callable[[str], object]) -> None:
        self._client, self._paste = client, paste
        self._field = TextField(
            name="message", hint="说点什么", limit=LONGEST_LINE, submit=self._send
        )
        send = Button("发送", self._send, name="send", tone=Tone.PRIMARY)
        line = Row(self._field.growing(), send, Button("关闭", self.destroy, name="close"))
        phrases = [Button(each, partial(self._say, each)).growing() for each in (CALL, *PHRASES)]
        self._call, self._history = phrases[0], lines.history
        history = Label(lambda: "\n".join(reversed(lines.history)), muted=True)
        body = Column(line, Flow(*phrases, gap=2), ScrollView(Column(history)).growing())
        self._panel = Panel(body, padding=8).anchored(0.5, 0, 0, 6)
        super().__init__("chat", self._panel, back=self.destroy)
        self._focused = False

    def on_resize(self) -> None:
        self.step(0)
        source = self.desktop.input
        by_key = bool(source.keys.down)  # which may follow a touch
        if not self._focused and (by_key or not source.finger):
            by_pad = by_key and source.keys.on_pad  # like a finger, it may only want a phrase
            self.set_focus(self._call if by_pad else self._field)
            self.desktop.shows_focus |= by_pad
        self._focused = True

    def step(self, dt: float) -> None:
        """It hides no more of the view than what has been said needs."""
        height = min(200, self.bounds.h - 12) if self._history else None
        self._panel.sized(min(460, self.bounds.w - 12), height)

    def _send(self) -> None:
        self._say(one_line(self._field.value)[:LONGEST_LINE])

    def _say(self, text: str) -> None:
        self.destroy()
        if text.startswith("/"):
            run_line(self._client, text, self._paste)
        elif text:
            self._client.send(Say(text))
        if text == CALL:
            self._client.send(ShareMarker(*self._client.body.position[:2]))
