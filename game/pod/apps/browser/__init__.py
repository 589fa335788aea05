"""浏览器: the address bar, the toolbar, bookmarks and history."""

from functools import partial

from game.engine.content import load_config
from game.engine.geometry import Rect
from game.engine.input.events import Action, Gesture
from game.engine.ui.controls.display import Drawing
from game.engine.ui.dialogs.dialog import confirm
from game.engine.ui.layout import Row
from game.engine.ui.widget import Widget
from game.pod.apps.browser.render import Renderer
from game.pod.rules.web import HOME, SEARCH, BrowserState, WebPage, resolve
from game.pod.ui.cells import Cell, Group, Sheet, SlimField, caption, padded
from game.pod.ui.choices import Segments
from game.pod.ui.page import App, AppPage, Bar, BarButton, NavBar
from game.pod.ui.swipe import SwipeRow, delete_from
from game.pod.ui.theme import BLUE, GAP, SCREEN, TARGET

LOADING_SECONDS = 0.3


class _AddressField(SlimField):
    """The first tap selects the whole address, ready to be typed over."""

    _entering = False

    def on_focus(self, focused: bool) -> None:
        super().on_focus(focused)
        if focused and not self.editing:
            self.select_all()

    def on_press(self, gesture: Gesture) -> None:
        self._entering = not self.editing
        super().on_press(gesture)

    def on_tap(self, gesture: Gesture) -> None:
        super().on_tap(gesture)
        if self._entering:
            self.select_all()


class _Window(AppPage):
    def __init__(self, app: App) -> None:
        system = app.system
        self.state = system.load("browser", BrowserState) or BrowserState()
        pages = load_config("pod/web.toml", dict[str, WebPage])
        self.renderer = Renderer(system, pages, self.state, self.visit, self.render)
        self._sheet = Sheet()
        self._address = _AddressField(name="address", hint="搜索或输入网址", submit=self._submit)
        self._progress = Drawing(lambda pen, _: pen.box(Rect(-SCREEN.w, 0, SCREEN.w, 4), BLUE))
        self._back = BarButton("后退", partial(self._go, -1), name="back", symbol="back")
        self._forward = BarButton("前进", partial(self._go, 1), name="forward", symbol="next")
        self._star = BarButton("收藏", self._toggle_bookmark, name="bookmark", symbol="star")
        tools = (
            self._back,
            self._forward,
            BarButton("主页", partial(self.visit, HOME), name="start", symbol="house"),
            self._star,
            BarButton("书签", lambda: app.open(_Library(app, self)), name="library", symbol="book"),
        )
        field = padded(self._address, GAP)
        bar = NavBar("", BarButton("前往", self._submit, name="go"), middle=field)
        footer = Bar(Row(*(tool.growing() for tool in tools), gap=0)).sized(height=TARGET)
        super().__init__(app, "browser", bar, self._sheet, footer)
        self._sheet.add(self._progress)
        self._load()

    def describe(self) -> dict[str, object]:
        return {"address": self.state.address, "bookmarks": self.state.bookmarks}

    def visit(self, address: str) -> None:
        self.state.visit(address)
        self._load()

    def _submit(self) -> None:
        self.set_focus(None)
        self.visit(resolve(self._address.value))

    def _go(self, by: int) -> None:
        self.state.go(by)
        self._load()

    def _load(self) -> None:
        self._address.value = self.state.address.removeprefix(SEARCH)
        self._back.enabled, self._forward.enabled = map(self.state.can_go, (-1, 1))
        self.render()
        self._sheet.view.scroll_to(0)
        self.clock.cancel_all()
        self.clock.tween(
            LOADING_SECONDS,
            lambda share: self._progress.pose(dx=SCREEN.w * share),
            then=self._progress.pose,
        )

    def render(self) -> None:
        marked = self.state.address in self.state.bookmarks
        self._star.symbol, self._star.text = ("", "已收藏") if marked else ("star", "收藏")
        self._sheet.fill(*self.renderer.cards())
        self.save()

    def _toggle_bookmark(self) -> None:
        self.state.toggle_bookmark()
        self.render()

    def save(self) -> None:
        self.system.save("browser", self.state)

    def on_action(self, action: Action) -> bool:
        if action.id == "previous" and self.state.can_go(-1):
            if action.pressed:
                self._go(-1)
            return True
        return super().on_action(action)


class _Library(AppPage):
    def __init__(self, app: App, window: _Window) -> None:
        self._window, self._sheet = window, Sheet()
        tabs = self._tabs = Segments(
            {"bookmarks": "书签", "history": "历史记录"}, "bookmarks", self._list, "library"
        )
        super().__init__(
            app, "browser.library", NavBar("书签与历史"), self._sheet, Bar(padded(tabs))
        )
        self._list("bookmarks")

    def _list(self, tab: str) -> None:
        state = self._window.state
        addresses = state.bookmarks if tab == "bookmarks" else state.history
        cards: list[Widget] = [Group(*(self._row(tab, addresses, each) for each in addresses))]
        if not addresses:
            cards = [caption("这里还是空的。")]
        elif tab == "history":
            cards.append(Group(Cell("清除历史记录", self._ask_clear, name="clear", symbol="bin")))
        self._sheet.fill(*cards)

    def _row(self, tab: str, addresses: list[str], address: str) -> Widget:
        def changed() -> None:
            self._window.render()
            self._tabs.show(tab)
            self._list(tab)

        cell = self._window.renderer.link(address, self._visit)
        return SwipeRow(cell, partial(delete_from, self, addresses, address, cell.text, changed))

    def _visit(self, address: str) -> None:
        self._window.visit(address)
        self.app.back()

    def _ask_clear(self) -> None:
        def clear() -> None:
            self._window.state.history.clear()
            self._window.save()
            self._list("history")

        confirm(self, "清除历史记录？", "书签不受影响。", "清除", clear)


class BrowserApp(App):
    def start(self) -> None:
        self.open(_Window(self))
