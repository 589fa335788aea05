"""What the screens of all windows share."""

from collections.abc import Callable

from game.engine.input.events import Action
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Size
from game.sandbox.client.client import Client
from game.sandbox.client.ui.overlays import LiveScreen
from game.sandbox.protocol.commands import CloseWindow


class WindowScreen(LiveScreen):
    """It shows the window that the actor has open, and either side can close it."""

    def __init__(self, name: str, client: Client) -> None:
        super().__init__(name, back=self.destroy)
        self.client, self.number = client, client.window.number
        self.cleanup.callback(client.send, CloseWindow(self.number))

    def paint(self, pen: Canvas) -> None:
        pen.box(self.bounds, self.theme.scrim)

    def on_action(self, action: Action) -> bool:
        if action.id == "inventory" and action.pressed:
            self.destroy()
            return True
        return super().on_action(action)


class SecondThought(Button):
    """Its first press only asks."""

    def __init__(self, text: str, question: str, command: Callable[[], object], name: str) -> None:
        super().__init__(text, self._press, name=name)
        self._question, self._then = question, command

    def measure(self, room: float) -> Size:
        width, height = super().measure(room)
        return max(width, self.text_width(self._question) + 2 * self.theme.gap), height

    def _press(self) -> None:
        if self.text == self._question:
            self._then()
        else:
            self.text, self.tone = self._question, Tone.DANGER
            self.repaint()
