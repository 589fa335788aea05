"""What the screens of all windows share."""

from game.engine.input.events import Action
from game.engine.ui.canvas import Canvas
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
