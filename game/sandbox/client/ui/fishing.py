"""What to do with the rod now, above the crosshair and clear of the float."""

from game.engine.geometry import Rect
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Live
from game.sandbox.client.client import Client
from game.sandbox.protocol.views import FloatView
from models_procedural.color import BLACK, rgb

ADVICE = {
    "aground": ("没落进水里，收回来再抛", "#d8dce4"),
    "biting": ("咬钩了，提竿！", "#ffd868"),
    "running": ("鱼在发力，别拉！", "#ff8a78"),
    "resting": ("鱼歇气了，快收线！", "#8fdc7a"),
}
WIDTH = 96


class FishingPrompt(Live):
    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client

    def showing(self) -> tuple[str, float, float] | None:
        mine = (
            each
            for each in self._client.entities(FloatView)
            if each.angler == self._client.effects.actor
        )
        return next(((each.phase, each.landed, each.strain) for each in mine), None)

    def paint(self, pen: Canvas) -> None:
        phase, landed, strain = self.showing() or ("", 0, 0)
        if phase not in ADVICE:
            return
        (words, colour), fighting = ADVICE[phase], phase in ("running", "resting")
        width = max(WIDTH + 36, pen.text_width(words) + 16)
        pen.box(Rect(-width / 2, 0, width, 46 if fighting else 20), self.theme.glass)
        pen.text(words, 0, 10, rgb(colour), align=CENTER, shadow=BLACK)
        bars = (("收线", landed, "#8fdc7a"), ("线紧", strain, "#ff6a58"))
        for row, (label, share, ink) in enumerate(bars * fighting):
            y = 25 + 13 * row
            pen.text(label, -WIDTH / 2 - 14, y, self.theme.ink)
            pen.box(Rect(-WIDTH / 2 + 14, y - 3, WIDTH, 6), rgb("#000000", 0.6))
            pen.box(Rect(-WIDTH / 2 + 15, y - 2, (WIDTH - 2) * share, 4), rgb(ink))
