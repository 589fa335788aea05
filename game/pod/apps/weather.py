"""天气: the forecast of the world that the device is held in, or else of a fictional town."""

from functools import partial

from game.engine.geometry import Rect, lerp
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.display import Drawing, Picture
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.layout import Column
from game.engine.ui.widget import Widget
from game.pod.rules import weather
from game.pod.ui.cells import Inset
from game.pod.ui.page import App, AppPage, NavBar
from game.pod.ui.theme import CAPTION, LARGE, SCREEN, TEXT_SHADOW, TITLE
from models_procedural.color import BLACK, WHITE, fade, mix, rgb
from models_procedural.pod.skies import GROUND, sky_picture

SKY_HEIGHT, ROW = 440, 62
CARD, MUTED = rgb("#1d2b47"), rgb("#b4c2dc")
COLD, HOT = rgb("#5cc8f5"), rgb("#ff9a3c")


class _Report(AppPage):
    dark = True
    legend = (("↑ ↓", "滚动"),)

    def __init__(self, app: App) -> None:
        self.system = app.system
        self._bulletin = self._read()
        self._sky = Picture(partial(sky_picture, *self._bulletin.now[1:3])).sized(height=SKY_HEIGHT)
        self._head, self._ahead = (
            self._sky.add(Drawing(self._paint_head)),
            Drawing(self._paint_ahead),
        )
        rows = len(self._bulletin.days) + len(self._bulletin.facts)
        self._rows = Drawing(self._paint_rows).sized(height=ROW * rows + 12)
        view = ScrollView(
            Column(self._ahead.sized(height=196), self._rows, Widget().sized(height=8), gap=12)
        )
        body = Column(self._sky, Inset(view).growing(), gap=0)
        super().__init__(app, "weather", NavBar(""), body)
        self.bar.visible = False
        self.set_focus(view)

    def _read(self) -> weather.Bulletin:
        world = self.system.surroundings
        return weather.of_world(world.forecast()) if world else weather.of_town(self.system.now())

    def on_show(self) -> None:
        self.clock.cancel_all()
        self._update()

    def _update(self) -> None:
        old, self._bulletin = self._bulletin, self._read()
        if old.now[1:3] != self._bulletin.now[1:3]:
            self._sky.show(partial(sky_picture, *self._bulletin.now[1:3]))
        if old != self._bulletin:
            for part in (self._head, self._ahead, self._rows):
                part.repaint()
        self.clock.after(
            1 if self.system.surroundings else 61 - self.system.now().second, self._update
        )

    def describe(self) -> dict[str, object]:
        return {"place": self._bulletin.place, "sky": self._bulletin.now.sky}

    def paint(self, pen: Canvas) -> None:
        pen.box(Rect(0, SKY_HEIGHT - 2, SCREEN.w, SCREEN.h - SKY_HEIGHT + 2), rgb(GROUND))

    def _paint_head(self, pen: Canvas, area: Rect) -> None:
        bulletin = self._bulletin
        tag = Rect(28, 126, pen.text_width(bulletin.source, CAPTION) + 28, 38)
        pen.box(tag, fade(BLACK, 0.4), radius=19)
        pen.text(bulletin.place, 30, 88, WHITE, size=LARGE, face=Face.BOLD, width=460)
        pen.text(bulletin.source, *tag.center, WHITE, size=CAPTION, align=CENTER)
        pen.text(bulletin.now.value, 26, 232, WHITE, size=104)
        pen.text(bulletin.summary, 30, 316, WHITE, size=TITLE, shadow=TEXT_SHADOW)

    def _paint_ahead(self, pen: Canvas, area: Rect) -> None:
        ahead = self._bulletin.ahead
        pen.box(area, CARD, radius=20)
        pen.box(Rect(20, 54, area.w - 40, 1.5), fade(WHITE, 0.15))
        pen.text(ahead[0].advice, 20, 28, WHITE, size=CAPTION)
        for number, spell in enumerate(ahead):
            x = area.w * (number + 0.5) / len(ahead)
            pen.text(spell.when, x, 80, MUTED, size=CAPTION, align=CENTER)
            pen.emoji(spell.emoji, Rect.around(x, 123, 46, 46))
            pen.text(spell.value, x, 168, WHITE, face=Face.BOLD, align=CENTER)

    def _paint_rows(self, pen: Canvas, area: Rect) -> None:
        days = self._bulletin.days
        pen.box(area, CARD, radius=20)
        for number, (what, fact) in enumerate(self._bulletin.facts):
            pen.text(what, 20, 6 + ROW * (number + 0.5), MUTED)
            pen.text(fact, area.w - 20, 6 + ROW * (number + 0.5), WHITE, align=RIGHT)
        for number, (spell, low, high) in enumerate(days):
            y, coldest = 6 + ROW * (number + 0.5), min(day.low for day in days)
            span = max(day.high for day in days) - coldest
            left, right = (lerp(290, area.w - 82, (end - coldest) / span) for end in (low, high))
            pen.line((290, y), (area.w - 82, y), 8, fade(BLACK, 0.35))
            pen.line((left, y), (right, y), 8, mix(COLD, HOT, min(1, max(0, high / 32))))
            pen.emoji(spell.emoji, Rect.around(116, y, 38, 38))
            pen.text(spell.when, 20, y, WHITE)
            pen.text(spell.word, 148, y, MUTED, size=CAPTION)
            pen.text(f"{low}°", 274, y, MUTED, align=RIGHT)
            pen.text(f"{high}°", area.w - 20, y, WHITE, align=RIGHT)


class WeatherApp(App):
    def start(self) -> None:
        self.open(_Report(self))
