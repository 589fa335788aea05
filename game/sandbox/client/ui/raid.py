"""The banner of a night on which the 年兽 comes."""

from game.engine.geometry import Rect
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Live
from game.sandbox.client.client import Client
from models_procedural.color import BLACK, WHITE, rgb

LACQUER, GOLD, INK = rgb("#7a1c1c", 0.85), rgb("#f0cc70"), rgb("#231210", 0.7)
BARS = (("体力", "#ff7a88", "#a83068"), ("胆量", "#b8a0ff", "#5a40a8"))


class RaidBanner(Live):
    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client

    def showing(self) -> object:
        return self._client.raid

    def paint(self, pen: Canvas) -> None:
        raid, middle = self._client.raid, self.bounds.w / 2
        if not raid.stage:
            return
        pen.box(self.bounds, LACQUER, border=1, border_color=GOLD)
        title = self._client.words(raid.name) if raid.name else "今夜年兽要来"
        pen.text(title, middle, 9, GOLD, align=CENTER, shadow=BLACK)
        if not raid.name:
            pen.text("挂红、点灯、备爆竹，关好牲畜", middle, 24, WHITE, align=CENTER)
            return
        for left, share, (label, top, bottom) in zip(
            (0, middle), (raid.health, raid.courage), BARS, strict=True
        ):
            pen.text(label, left + 4, 24, WHITE)
            slot = Rect(left + 31, 20, middle - 36, 8)
            pen.box(slot, INK)
            fill = slot.inset(1)
            pen.box(fill._replace(w=fill.w * share), rgb(top), to=rgb(bottom))
