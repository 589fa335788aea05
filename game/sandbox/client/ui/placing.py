"""The reminder that the piece in hand can be turned."""

from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Live
from game.sandbox.client.client import Client
from game.sandbox.client.ui.legends import key_name
from models_procedural.color import BLACK, WHITE, fade

SECONDS = 5.0


class TurnHint(Live):
    """It shows for a while after such a piece is taken in hand. A finger has a key of its own."""

    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client, self._piece, self._left = client, "", 0.0

    def step(self, dt: float) -> None:
        client = self._client
        if client.item.block != self._piece:
            self._piece, self._left = client.item.block, SECONDS
        self._left -= dt * bool(client.aim.ghost)
        super().step(dt)

    def showing(self) -> str:
        aim = self._client.aim
        shows = aim.ghost and aim.turnable and self._left > 0
        return f"{key} 换个摆法" if shows and (key := key_name(self, "split")) else ""

    def paint(self, pen: Canvas) -> None:
        pen.text(self.showing(), 0, 0, fade(WHITE, 0.85), align=CENTER, shadow=BLACK)
