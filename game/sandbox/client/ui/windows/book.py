"""The recipe book: every item, how it is made or found, and what it is for."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from game.engine.geometry import Point, Rect, clamp
from game.engine.input.events import Action
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Drawing, Label, Panel
from game.engine.ui.controls.field import TextField
from game.engine.ui.controls.scroll import ListView, ScrollView
from game.engine.ui.controls.values import Dropdown
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Look, Tone
from game.engine.ui.widget import Size, Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.icons import SLOT, draw_item, icon_zoom, item_icon
from game.sandbox.client.ui.journal.page import goal_items
from game.sandbox.client.ui.theme import CREAM, GOLD, draw_tray
from game.sandbox.client.ui.windows.book_page import ItemPage
from game.sandbox.common.crafting import holdings
from game.sandbox.content.catalogue import SHELVES, catalogue
from game.sandbox.content.items import Recipe
from game.sandbox.protocol.commands import Craft
from game.sandbox.protocol.views import BagView
from models_procedural.color import CLEAR, mix, rgb

COLUMNS, ROWS, CELL = 11, 4, SLOT + 2
WIDTH, NARROWEST = COLUMNS * CELL + 21, 280
HEADING = "#"  # before a shelf's id, among the cells
HERE = "here"  # the shelf of what the station in use makes
JADE = rgb("#7fd890")
MAKEABLE_ONLY = "sandbox.makeable_only"


class _Tile(Control):
    def __init__(self, book: "RecipeBook", item: str) -> None:
        super().__init__(
            book.client.items[item].name, partial(book.choose, item), name=f"recipe.{item}"
        )
        self._book, self._item = book, item

    def on_action(self, action: Action) -> bool:
        """A second press leaves the long list for the buttons."""
        if action.id == "ui.accept" and action.pressed and self._book.chosen == self._item:
            self._book.focus_buttons()
            return True
        return super().on_action(action)

    def on_hover(self, point: Point | None) -> None:
        super().on_hover(point)
        self._book.name_hovered(self.text if point else "")

    def paint(self, pen: Canvas) -> None:
        area, book = self.bounds, self._book
        makeable = self._item in book.makeable
        draw_tray(pen, area, lit=self.look is not Look.READY, tint=JADE if makeable else None)
        if makeable:  # a corner mark, so that colour is not the only sign
            pen.box(Rect(2, 2, 3, 3), JADE)
        if self._item == book.chosen or self.ringed:
            pen.box(area, CLEAR, border=1.5, border_color=CREAM if self.ringed else GOLD)
        alpha, zoom = 1 if makeable else 0.8, icon_zoom(area.h, pen.scale)
        draw_item(pen, book.client.content, self._item, area.center, alpha, zoom)


class _Tiles(ListView):
    def cell_size(self, room: float) -> Size:
        side = max(CELL, self.finger + 1)
        return room / max(1, room // side), side


class RecipeBook(Panel):
    """Its items are always in one order: what can be made is marked, or shown alone."""

    def __init__(
        self, client: Client, view: BagView, close: Callable[[], object], item: str = ""
    ) -> None:
        self.client = client
        self.makeable: set[str] = set()
        self.chosen = ""
        self._stations = stations = view.stations
        self._catalogue = catalogue(client.content)
        self._recipes = self._catalogue.recipes
        self._listed: list[str] = []
        self._cells: list[str] = []  # items, and the headings of their shelves
        self._trail: list[str] = []  # the pages that links were followed from
        self._variant, self._filtering = 0, False
        self._take_stock()
        self._search = TextField(
            name="search",
            hint="名字/拼音",
            limit=20,
            change=lambda _: self._list_items(),
            latin=True,  # pinyin finds things as it is typed
            filters=True,
        )
        # A station has a shelf of its own, but the workbench makes a little of everything.
        self._used = "" if view.used == "workbench" else view.used
        shelves = SHELVES | ({HERE: client.items[self._used].name} if self._used else {})
        self._shelf = Dropdown(
            "分类",
            shelves,
            HERE if self._used else "all",
            lambda _: self._list_items(),
            name="shelf",
            columns=4,
        )
        self._title = Label(wraps=False)
        self._list = _Tiles(0, CELL, self._tile)
        self._page = ItemPage(client, stations, self._follow)
        self._reader = ScrollView(self._page)
        self._once = Button("制作", partial(self._make, False), name="craft", tone=Tone.PRIMARY)
        self._many = Button("全部制作", partial(self._make, True), name="craft_all")
        self._other = Button("换个做法", self._next_variant, name="variant")
        self._back = Button("←", self._go_back, name="previous_page")
        self._filter = Button("只看能做", self._toggle_filter, name="makeable")
        self.heading = Row(
            self._title.growing(),
            self._shelf.sized(60),
            self._search.sized(72),
            Button("关闭", close, name="close"),
        )
        buttons = (each.growing() for each in (self._once, self._many, self._other))
        super().__init__(
            Column(
                self.heading,
                self._list,
                self._reader.growing(),
                Row(self._back, *buttons, self._filter, gap=3),
            ),
            padding=8,
        )
        self.name_hovered("")
        self._asked_for = item
        self._list_items(item)

    def on_resize(self) -> None:
        """The tiles take whole rows, and leave the page about as much."""
        side = max(CELL, self.finger + 1)
        room = self.bounds.h - 2 * self.theme.control_height - 31
        self._list.sized(height=side * clamp(round(0.45 * room / side), 2, ROWS))
        self._follow_filter(self._asked_for)

    def name_hovered(self, name: str) -> None:
        stations = [self.client.items[key].name for key in self._stations if key]
        where = f"{len(stations)} 种工位" if len(stations) > 1 else "".join(stations) or "徒手"
        self._title.text = name or f"配方·{where}"

    def step(self, dt: float) -> None:
        if self.client.status.bag == self._bag:
            return
        self._take_stock()
        if self._filtering:  # newcomers go last, so that no tile moves from under the finger
            self._show_items(list(dict.fromkeys(self._listed + self._wanted())))
        self.choose(self.chosen)

    def _take_stock(self) -> None:
        self._bag = self.client.status.bag
        self._stock = holdings(self._bag, self.client.items)
        recipes = self.client.content.recipes
        self.makeable = {recipe.makes for recipe in recipes if self._can_make(recipe)}

    def _can_make(self, recipe: Recipe) -> bool:
        needs = recipe.needs.items()
        return recipe.at in self._stations and all(self._stock[k] >= count for k, count in needs)

    def _toggle_filter(self) -> None:
        self.desktop.services.settings.set(MAKEABLE_ONLY, not self._filtering)
        self._follow_filter()

    def _follow_filter(self, item: str = "") -> None:
        filtering = self.desktop.services.settings.flag(MAKEABLE_ONLY)
        if filtering != self._filtering:
            self._filtering = filtering
            self._filter.tone = Tone.PRIMARY if filtering else Tone.PLAIN
            self._filter.repaint()
            self._list_items(item)

    def _wanted(self) -> list[str]:
        """A search ignores the filter, and looks beyond a shelf that has no such thing."""
        text, shelf, search = self._search.value.strip(), self._shelf.value, self._catalogue.search
        if shelf == HERE:
            made = self._catalogue.made_at(self._used)
            found = [key for key in search(text) if key in made] if text else made
        else:
            found = search(text, shelf)
        found = found or search(text)
        return [key for key in found if text or not self._filtering or key in self.makeable]

    def _list_items(self, item: str = "") -> None:
        self._show_items(found := self._wanted())
        self._list.scroll_to(0)
        listed = self.makeable.intersection(found)
        ready = [key for key in self._for_goal() + found if key in listed]
        first = found[:1] if self._search.value else ready or found
        self.choose(item or next(iter(first), self.chosen))

    def _for_goal(self) -> list[str]:
        """What the suggested goal is about, unless it is in the bag already."""
        outlook = self.client.outlook
        goals = (outlook.goals[key] for key in outlook.suggestions(self.client.realm)[:1])
        items = (item for goal in goals for item in goal_items(self.client, goal)[:1])
        return [item for item in items if not self._stock[item]]

    def _show_items(self, items: list[str]) -> None:
        self._listed, self._cells = items, list(items)
        if self._shelf.value == "all" and not (self._search.value.strip() or self._filtering):
            sections = groupby(items, self._catalogue.section)
            self._cells = [cell for shelf, keys in sections for cell in (HEADING + shelf, *keys)]
        self._list.reload(len(self._cells) or 1)

    def _tile(self, index: int) -> Widget:
        cell = self._cells[index] if self._cells else HEADING
        if cell.startswith(HEADING):
            return Drawing(partial(self._paint_heading, SHELVES.get(cell[1:], "没有")))
        return Widget(_Tile(self, cell), padding=0.5)

    def _paint_heading(self, name: str, pen: Canvas, area: Rect) -> None:
        pen.box(area.inset(0.5), mix(self.theme.panel, self.theme.accent, 0.2))
        pen.text(name, *area.center, self.theme.accent, align=CENTER)

    def choose(self, item: str) -> None:
        ways = self._recipes.get(item, [])
        if item != self.chosen or not (ways and self._can_make(ways[self._variant])):
            fitness = [(self._can_make(way), way.at in self._stations) for way in ways]
            self._variant = fitness.index(max(fitness)) if ways else 0
        if item != self.chosen:
            self._reader.scroll_to(0)
        self.chosen = item
        for tile in self._list.walk():
            tile.repaint()
        self._show_page()

    def _follow(self, item: str) -> None:
        self._trail.append(self.chosen)
        self.choose(item)
        self.screen.set_focus(self._back)  # the link itself is gone

    def focus_buttons(self) -> None:
        self.screen.set_focus(self._once)

    def _go_back(self) -> None:
        self.choose(self._trail.pop())
        self.screen.set_focus(self._back if self._trail else self._once)

    def _next_variant(self) -> None:
        self._variant = (self._variant + 1) % len(self._recipes[self.chosen])
        self._show_page()

    def _show_page(self) -> None:
        ways = self._recipes.get(self.chosen, [])
        recipe = ways[self._variant] if ways else None
        self._page.show(self.chosen, recipe)
        self._once.enabled = self._many.enabled = bool(recipe and self._can_make(recipe))
        self._other.visible, self._back.visible = len(ways) > 1, bool(self._trail)

    def _make(self, many: bool) -> None:
        recipe = self._recipes[self.chosen][self._variant]
        self.client.send(Craft(self.client.content.recipes.index(recipe), many))

    def refuse(self) -> None:
        self._title.text = "背包装不下了"


def prepare_book(client: Client, screen: Widget) -> Iterator[object]:
    """Makes the first page's pictures, one at each step, so that the bag opens at once."""
    for item in catalogue(client.content).search("")[: COLUMNS * (ROWS + 2)]:
        yield item_icon(client.content, item, screen.scale, icon_zoom(screen.finger, screen.scale))
