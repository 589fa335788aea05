"""The catalogue, which lies beside the bag in creative mode."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

import msgspec

from game.engine.input.events import Action
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label, Panel
from game.engine.ui.controls.field import TextField
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.dialogs.dialog import confirm
from game.engine.ui.layout import Column, Grid, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.creative.hotbars import HotbarsPage
from game.sandbox.client.ui.creative.tiles import Tiles, to_hotbar
from game.sandbox.client.ui.creative.world_page import WorldPage
from game.sandbox.client.ui.icons import icon_zoom, item_icon
from game.sandbox.client.ui.windows.slots import Carrier, slot_grid
from game.sandbox.common.player import BAG, HOTBAR
from game.sandbox.content.catalogue import SHELVES, catalogue
from game.sandbox.content.registry import Content
from game.sandbox.protocol.commands import Select, SetSlots

FIRST = ("building", "shapes", "furniture", "ground", "nature", "circuits")  # a builder's order
ORDER = [key for key in dict.fromkeys((*FIRST, *SHELVES)) if key in SHELVES]
KINDS = [key for key in ORDER if key not in ("all", "basics")]
TABS = {"all": "全部", "hotbars": "存栏", "world": "天地"} | {key: SHELVES[key] for key in KINDS}
TAB_WIDTH, TWO_COLUMNS = 36, 300
PAGE = 110  # tiles, about as many as are in view
PAD_TABS = {"pad:lshoulder": -1, "pad:rshoulder": 1}
PAD_SLOTS = {"pad:ltrigger": -1, "pad:rtrigger": 1}


class Bookmark(msgspec.Struct):
    """The catalogue opens where it was closed."""

    tab: str = "all"
    offset: float = 0.0


@lru_cache(len(TABS))
def shelf(content: Content, tab: str) -> list[str]:
    """A kind's colours and materials lie together, and so do the forms cut from one material."""
    if tab == "all":
        return [item for kind in KINDS for item in shelf(content, kind)]
    shelves = catalogue(content).shelves
    kinds: dict[str, list[str]] = {}
    for item in (item for item in content.items if shelves[item] == tab):
        kinds.setdefault("" if tab == "shapes" else item.rpartition("_")[2], []).append(item)
    return [item for kind in kinds.values() for item in kind]


def prepare_catalogue(client: Client, screen: Widget) -> Iterator[object]:
    """In creative mode, makes a picture at each step, so that every tab opens at once."""
    while not client.status.creative:
        yield None
    content = client.content
    # The first search builds the index of readings.
    screen.desktop.services.jobs.run(partial(catalogue(content).search, "a"), lambda _: None)
    first_pages = (item for kind in KINDS for item in shelf(content, kind)[:PAGE])
    for item in dict.fromkeys((*first_pages, *shelf(content, "all"))):
        yield item_icon(content, item, screen.scale, icon_zoom(screen.finger, screen.scale))


class _Bin(Button):
    endless = True


class Catalogue(Panel):
    def __init__(
        self, carrier: Carrier, bookmark: Bookmark, close: Callable[[], object], item: str = ""
    ) -> None:
        self._carrier, self._client, self._bookmark = carrier, carrier.client, bookmark
        self._search = TextField(
            self._client.items[item].name if item else "",
            name="search",
            hint="名字、拼音、首字母",
            limit=20,
            change=lambda _: self._show(),
            submit=self._take_first,
            latin=True,
            filters=True,
        )
        self.heading = Row(
            self._search.growing(),
            _Bin("销毁", self._empty_bin, name="bin", tone=Tone.DANGER),
            Button("关闭", close, name="close"),
        )
        self._tabs = {
            key: Button(name, partial(self._choose, key), name=f"shelf.{key}")
            for key, name in TABS.items()
        }
        self._grid = Grid(2, *self._tabs.values(), gap=2, padding=2)
        self._rail, self._page, self._tiles = ScrollView(self._grid), Widget(), Tiles(carrier)
        self._note = Label(muted=True, wraps=False)
        self.hotbar = slot_grid(carrier, "bag", range(HOTBAR), "strip")  # while the bag is hidden
        body = Row(Widget(self._tiles, self._page).growing(), self._rail, gap=2)
        column = Column(self.heading, body.growing(), self._note, self.hotbar, gap=3)
        super().__init__(column, padding=8)
        self._offset: float | None = None if item else bookmark.offset
        self._shown = False
        self.cleanup.callback(lambda: setattr(bookmark, "offset", self._resting_offset()))

    def _resting_offset(self) -> float:
        return 0.0 if self._search.value else max(0.0, self._tiles.offset)

    def on_resize(self) -> None:
        columns = self._grid.columns = 2 if self.bounds.w >= TWO_COLUMNS else 1
        self._rail.sized(columns * (max(TAB_WIDTH, self.finger) + 2) + 2 + self.theme.gap)
        self._grid.relayout()
        self._note.visible = not self.hotbar.visible
        if not self._shown:
            self._shown = True
            self._show()

    def step(self, dt: float) -> None:
        if self._offset is not None and self._tiles.rect.h:  # once it has been laid out
            self._tiles.scroll_to(self._offset)
            self._offset = None
            if self.desktop.input.keys.on_pad and not self.desktop.input.finger:
                self._focus_page()

    def _focus_page(self) -> None:
        self.desktop.refresh()
        page = self._tiles if self._tiles.visible else self._page
        seen = (w for w in page.walk() if w.is_control and self.desktop.visible_rect(w))
        self.desktop.shows_focus = True
        self.screen.set_focus(next(seen, None))

    def _choose(self, tab: str) -> None:
        self._bookmark.tab, self._search.value = tab, ""
        self._show()
        self._rail.reveal(self._tabs[tab])

    def _show(self) -> None:
        """A search looks through everything, whichever tab is open."""
        content, services = self._client.content, self.desktop.services
        text = self._search.value.strip()
        tab = "all" if text else self._bookmark.tab
        for key, button in self._tabs.items():
            if button.tone is not (tone := Tone.PRIMARY if key == tab else Tone.PLAIN):
                button.tone = tone
                button.repaint()
        self._page.replace()
        self._carrier.pointed = None
        self._tiles.visible, self._note.text = tab not in ("hotbars", "world"), ""
        if tab == "hotbars":
            self._page.add(ScrollView(HotbarsPage(self._client, services.profile)))
        elif tab == "world":
            self._page.add(ScrollView(WorldPage(self._client, services.settings)))
        else:
            found = catalogue(content).search(text) if text else shelf(content, tab)
            self._tiles.show(found)
            what = "找到" if text else TABS[tab]
            self._note.text = f"{what} {len(found)} 种" if found else "没有找到，换个词试试"

    def _take_first(self) -> None:
        if self._search.value.strip() and self._tiles.items:
            to_hotbar(self._client, self._tiles.items[0])
        self.screen.set_focus(None)

    def _empty_bin(self) -> None:
        """It takes what is carried; with nothing, it offers to take all."""
        nothing = SetSlots(tuple((("bag", place), None) for place in range(BAG)), destroy=True)
        clear = partial(self._client.send, nothing)
        if self._client.status.cursor:
            self._carrier.destroy_carried()
        elif "shift" in self.desktop.input.keys.down:
            clear()
        else:
            confirm(self, "清空背包", "背包和快捷栏里的东西都会销毁。", "清空", clear)

    def refuse(self) -> None:
        self._note.text = "背包装不下了"

    def answer_key(self, key: str) -> bool:
        client, tabs, pointed = self._client, list(TABS), self._carrier.pointed
        if key in PAD_TABS:
            self._choose(tabs[(tabs.index(self._bookmark.tab) + PAD_TABS[key]) % len(tabs)])
            self._focus_page()
        elif key in PAD_SLOTS:
            client.send(Select((client.status.selected + PAD_SLOTS[key]) % HOTBAR))
        elif key == "delete" and pointed and not pointed.endless:
            client.send(SetSlots(((pointed.slot, None),), destroy=True))
        else:
            return False
        return True

    def answer(self, action: Action) -> bool:
        page = next((each for each in self._page.walk() if isinstance(each, HotbarsPage)), None)
        if action.id == "console" and action.pressed:
            self._search.select_all()
            self.screen.set_focus(self._search)
        elif page and action.pressed and action.id.startswith("slot_"):
            page.load(int(action.id[-1]) - 1)
        else:
            return False
        return True
