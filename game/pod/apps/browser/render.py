"""Turns a web page into cards: its masthead, text, pictures and links."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.layout import Grid
from game.engine.ui.widget import Widget
from game.pod.apps.browser.gadgets import Gadgets
from game.pod.rules.search import search
from game.pod.rules.web import SEARCH, Block, BrowserState, WebPage
from game.pod.system import System
from game.pod.ui.cells import Cell, DeviceControl, Group, caption, padded
from game.pod.ui.preferences import icon_painter
from game.pod.ui.theme import CAPTION, TITLE
from models_procedural.color import WHITE, fade, mix, rgb
from models_procedural.pod.photos import photo

Visit = Callable[[str], object]


def _favicon(page: WebPage, pen: Canvas, rect: Rect, _: object = None) -> None:
    color = rgb(page.color)
    pen.box(rect, mix(color, WHITE, 0.88), to=mix(color, WHITE, 0.72), radius=rect.w / 4)
    pen.emoji(page.emoji, rect.inset(rect.w / 6))


def _masthead(page: WebPage) -> Widget:
    def paint(pen: Canvas, area: Rect) -> None:
        pen.box(area, mix(rgb(page.color), WHITE, 0.18), to=rgb(page.color), radius=18)
        pen.emoji(page.emoji, Rect(22, 22, 72, 72))
        pen.text(page.title, 112, 42, WHITE, size=36, face=Face.BOLD, width=area.w - 124)
        pen.text(page.blurb, 112, 84, fade(WHITE, 0.92), size=CAPTION, width=area.w - 124)

    return Drawing(paint).sized(height=116)


class _Tile(DeviceControl):
    def __init__(self, address: str, page: WebPage, visit: Visit) -> None:
        super().__init__(page.title, partial(visit, address), name=f"link.{address}")
        self._page = page
        self.sized(height=144)

    def paint(self, pen: Canvas) -> None:
        area = self.bounds
        self.theme.draw_touch(pen, area, self.look, self.ringed)
        _favicon(self._page, pen, Rect.around(area.w / 2, 56, 84, 84))
        pen.text(self.text, area.w / 2, 120, self.theme.ink, size=CAPTION, align=CENTER)


class _Photo(Widget):
    def __init__(self, system: System, name: str) -> None:
        super().__init__()
        self._system, self._photo = system, name
        self.sized(height=320)

    def paint(self, pen: Canvas) -> None:
        self._system.art.draw(pen, self, self.bounds, 18, photo, self._photo)


class Renderer:
    """`changed` is called when a gadget on the page has been used."""

    def __init__(
        self,
        system: System,
        pages: Mapping[str, WebPage],
        state: BrowserState,
        visit: Visit,
        changed: Callable[[], object],
    ) -> None:
        self._system, self._pages, self._state, self._visit = system, pages, state, visit
        self._gadgets = Gadgets(system, state, changed)

    def link(self, address: str, visit: Visit, note: str = "") -> Cell:
        page, command, name = self._pages.get(address), partial(visit, address), f"link.{address}"
        if page is None:
            return Cell(address.replace(SEARCH, "搜索：", 1), command, name=name)
        return Cell(
            page.title, command, name=name, note=note or address, picture=partial(_favicon, page)
        )

    def _links(self, addresses: tuple[str, ...] | list[str]) -> Widget:
        return Group(*(self.link(address, self._visit) for address in addresses))

    def cards(self) -> list[Widget]:
        address = self._state.address
        if page := self._pages.get(address):
            blocks = (self._block(block, number) for number, block in enumerate(page.blocks))
            return [_masthead(page), *blocks]
        query = address.removeprefix(SEARCH)
        hits = search(self._pages, query if address != query else re.sub(r"\.\w+", " ", query))
        if address == query:
            header, apps = WebPage("找不到这个网站", "🚧", "#5b6270", address, ()), []
        else:
            header = WebPage(f"找到 {len(hits)} 个网页", "🔍", "#0a66d6", query, ())
            apps = self._apps_named(query)
        cards = [_masthead(header)]
        if hits:
            cards.append(Group(*(self.link(at, self._visit, snippet) for at, snippet in hits)))
        if apps:
            cards += [caption("本机的应用"), Group(*apps)]
        if not (hits or apps):
            cards += [caption("不如去这些地方看看："), self._links(list(self._pages)[:4])]
        return cards

    def _apps_named(self, query: str) -> list[Widget]:
        """There is no page about the weather, but there is an app."""
        system = self._system
        return [
            Cell(
                info.title,
                partial(system.open_app, app),
                name=f"app.{app}",
                note=info.blurb,
                picture=icon_painter(system, app),
            )
            for app, info in system.apps.items()
            if app != "browser"
            and any(word in query for word in (info.title, *info.keywords.split()))
        ]

    def _block(self, block: Block, number: int) -> Widget:
        match block.kind:
            case "heading":
                return padded(Label(block.text, size=TITLE, face=Face.BOLD), 4)
            case "text":
                return padded(Label(block.text), 4)
            case "note":
                return caption(block.text)
            case "photo":
                return _Photo(self._system, block.text)
            case "links":
                return self._links(block.items)
            case "tiles":
                tiles = (
                    _Tile(address, self._pages[address], self._visit) for address in block.items
                )
                return Group(Grid(3, *tiles, gap=0, padding=8))
        return self._gadgets.make(block, number)
