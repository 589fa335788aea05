"""The journal's page of errands that residents have given."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Rect
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.dialogs.dialog import confirm
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.icons import draw_item
from game.sandbox.client.ui.journal.style import CINNABAR, INK, PAPER, draw_seal
from game.sandbox.content.goals import Chapter
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.protocol.commands import AddMarker, DropErrand, FollowMarker
from game.sandbox.protocol.views import ErrandView
from models_procedural.color import WHITE, fade, mix

ERRANDS = Chapter("差事", "受人之托，忠人之事", "road", "#6a5238")
NONE_YET = "还没有接下差事。"
ADVICE = "每位居民每天都有一件事想托人办，去找他们聊聊。\n盖了“妥”字的，就可以去交差领谢礼了。"


class ErrandSlips(Column):
    def __init__(self, client: Client, set_out: Callable[[], object]) -> None:
        super().__init__(gap=5, padding=8)
        self._client, self._set_out = client, set_out
        self._shown: object = None
        self.step(0)

    def step(self, dt: float) -> None:
        client = self._client
        if client.errands != self._shown:
            self._shown = client.errands
            self.replace(*map(self._slip, client.errands) if client.errands else [Label(NONE_YET)])

    def _slip(self, errand: ErrandView) -> Widget:
        words = self._client.words
        text = Column(
            Label(f"{errand.giver}：{words(errand.task)}"),
            Label(words(errand.progress), color=CINNABAR if errand.stage == "ready" else None),
            Label(f"谢礼 {words(errand.reward)}", muted=True),
            gap=0,
        )
        follow = Button(
            "带路", partial(self._follow, errand), name="errand.follow", tone=Tone.PRIMARY
        )
        follow.enabled = self._client.realm == HOME_REALM
        drop = Button("推掉", partial(self._ask_to_drop, errand), name="errand.drop")
        row = Row(Widget().sized(24), text.growing(), follow, drop, padding=5, align=0.5)
        return Drawing(partial(self._paint_slip, errand), row)

    def _paint_slip(self, errand: ErrandView, pen: Canvas, area: Rect) -> None:
        pen.box(area, fade(mix(PAPER, WHITE, 0.5), 0.85), border=1, border_color=fade(INK, 0.3))
        draw_item(pen, self._client.content, errand.icon, (17, 17))
        if errand.stage == "ready":
            draw_seal(pen, "妥", (17, 41))

    def _follow(self, errand: ErrandView) -> None:
        client = self._client
        marked = (each for each in client.markers.all if (each.x, each.y) == errand.place)
        marker = next(marked, None)
        client.send(
            FollowMarker(marker.id) if marker else AddMarker(*errand.place, "差事", follow=True)
        )
        self._set_out()

    def _ask_to_drop(self, errand: ErrandView) -> None:
        drop, task = (
            partial(self._client.send, DropErrand(errand.key)),
            self._client.words(errand.task),
        )
        confirm(self, "推掉这件差事？", task, "推掉", drop)
