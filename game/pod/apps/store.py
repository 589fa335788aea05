"""应用商店: everything is on the device already, and fetching an app puts it on the home screen."""

from functools import partial

from PIL import Image

from game.engine.clock import ease_in_out
from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.layout import Column, Grid, Row
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.pod.system import System
from game.pod.ui.cells import Cell, DeviceControl, Group, Sheet, caption
from game.pod.ui.page import App, AppPage, NavBar
from game.pod.ui.preferences import ask_removal, icon_painter
from game.pod.ui.theme import CAPTION, LARGE, TARGET
from models_procedural.color import BLACK, WHITE, fade, mix

FETCH_SECONDS = 0.9


class _Fetch(DeviceControl):
    """获取, then a bar that fills, then 打开. The app is installed at the first tap."""

    def __init__(self, system: System, app: str) -> None:
        super().__init__("", name=f"get.{app}")
        self._system, self._app, self._share = system, app, 1.0
        self.sized(140, TARGET)
        self.step(0)

    @property
    def _installed(self) -> bool:
        return self._app in self._system.layout.installed

    def step(self, dt: float) -> None:
        self.text = "安装中" if self._share < 1 else "打开" if self._installed else "获取"

    def activated(self) -> None:
        if not self._installed:
            self._system.install(self._app)
            self.clock.tween(
                FETCH_SECONDS, self._fill, ease_in_out, partial(self._system.chime, "bonus")
            )
        elif self._share == 1:
            self._system.open_app(self._app)

    def _fill(self, share: float) -> None:
        self._share = share
        self.repaint()

    def paint(self, pen: Canvas) -> None:
        theme, face = self.theme, Rect.around(*self.bounds.center, 112, 54)
        new = not self._installed
        theme.draw_card(
            pen, face, theme.shaded(theme.accent if new else theme.sunken, self.look), 27
        )
        if self._share < 1:
            bar = face._replace(w=face.h + (face.w - face.h) * self._share)
            pen.box(bar, mix(theme.accent, WHITE, 0.7), radius=27)
        ink = theme.on_accent if new else theme.accent
        pen.text(self.text, *face.center, ink, size=CAPTION + 2, face=Face.BOLD, align=CENTER)
        if self.ringed:
            theme.draw_focus(pen, face.inset(-6), 33)


class _Cover(DeviceControl):
    def __init__(self, store: "StoreApp", app: str) -> None:
        super().__init__(
            store.system.apps[app].title, partial(store.show, app), name=f"cover.{app}"
        )
        self._store, self._app = store, app
        self.sized(height=236)

    def paint(self, pen: Canvas) -> None:
        area, theme = self.bounds, self.theme
        art = area._replace(h=area.h - 40)
        self._store.system.art.draw(pen, self, art, 18, self._store.cover, self._app)
        if self.look is not Look.READY:
            pen.box(art, fade(BLACK if self.look is Look.PRESSED else WHITE, 0.15), radius=18)
        pen.text(self.text, area.w / 2, area.h - 16, theme.ink, size=CAPTION, align=CENTER)
        if self.ringed:
            theme.draw_focus(pen, art)


class _Front(AppPage):
    def __init__(self, store: "StoreApp") -> None:
        self._store, self._sheet = store, Sheet()
        super().__init__(store, "store", NavBar("应用商店"), self._sheet)

    def on_show(self) -> None:
        apps, installed = self.system.apps, self.system.layout.installed
        games = [app for app, info in apps.items() if info.hosted]
        removed = [app for app, info in apps.items() if not info.extra and app not in installed]
        shelves = {
            "移除过的应用": removed,
            "新应用": [app for app, info in apps.items() if info.extra and not info.hosted],
            "方寸里的游戏": games,
        }
        cards: list[Widget] = [Grid(3, *(_Cover(self._store, app) for app in games), gap=10)]
        for title, shelf in shelves.items():
            cards += [caption(title), Group(*map(self._row, shelf))] if shelf else []
        self._sheet.fill(*cards, caption(apps["store"].about))

    def _row(self, app: str) -> Widget:
        info, picture = self.system.apps[app], icon_painter(self.system, app)
        show = partial(self._store.show, app)
        cell = Cell(
            info.title,
            show,
            name=f"item.{app}",
            note=info.blurb,
            symbol="",
            picture=picture,
            bold=True,
        )
        return Row(cell.growing(), _Fetch(self.system, app), gap=0)


class _Item(AppPage):
    def __init__(self, store: "StoreApp", app: str) -> None:
        system, info, self._app = store.system, store.system.apps[app], app
        icon: Widget = Drawing(lambda pen, area: icon_painter(system, app)(pen, area, icon))
        fetch = _Fetch(system, app)
        words = Column(
            Label(info.title, size=LARGE - 8, face=Face.BOLD),
            Label(info.blurb, size=CAPTION, muted=True),
            Widget(fetch.anchored(0, 0, -14)),
            gap=0,
        )
        head = Row(icon.sized(150, 150), words.growing(), gap=24, padding=8)
        cards: list[Widget] = [head, Group(Label(info.about), padding=20)]
        if info.hosted:
            page = system.services.journal[app]
            facts = {"玩过": f"{page.seconds // 60:.0f} 分钟", "成就": f"{len(page.earned)} 个"}
            art: Widget = Drawing(
                lambda pen, area: system.art.draw(pen, art, area, 18, store.cover, app)
            )
            rows = (Cell(what, None, value=fact, symbol="") for what, fact in facts.items())
            cards.append(Row(art.sized(144, 2 * TARGET), Group(*rows).growing()))
        remove = partial(ask_removal, system, self, app)
        self._removal = Group(Cell("从主屏幕移除", remove, name="remove", symbol="bin"))
        super().__init__(store, "store.item", NavBar(info.title), Sheet(*cards, self._removal))
        self.set_focus(fetch)

    def step(self, dt: float) -> None:
        self._removal.visible = self._app in self.system.layout.installed


class StoreApp(App):
    def start(self) -> None:
        self.open(_Front(self))

    def show(self, app: str) -> None:
        self.open(_Item(self, app))

    def follow(self, link: str) -> None:
        self.unwind()
        self.show(link)

    def cover(self, app: str, width: int, height: int) -> Image.Image:
        return self.system.services.listing(app).cover(width, height)
