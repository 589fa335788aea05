"""The recipe book: every item, how it is made or found, and what it is for.

In creative mode it is the catalogue too.
"""

from collections.abc import Callable, Iterator
from functools import partial

from game.engine.geometry import Point, Rect, clamp
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Drawing, Label, Panel
from game.engine.ui.controls.field import TextField
from game.engine.ui.controls.scroll import ListView, ScrollView
from game.engine.ui.controls.values import Dropdown
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Look, Tone
from game.engine.ui.widget import Size, Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.facts import item_facts
from game.sandbox.client.ui.icons import SLOT, draw_item, icon_zoom, item_icon
from game.sandbox.common.crafting import has_ingredients, stock
from game.sandbox.content.catalogue import SHELVES, catalogue
from game.sandbox.content.items import Recipe
from game.sandbox.protocol.commands import Craft, TakeItem
from models_procedural.color import CLEAR, mix, rgb

COLUMNS, ROWS, CELL = 11, 4, SLOT + 2
WIDTH, NARROWEST = COLUMNS * CELL + 21, 280
ENOUGH, LACKING = rgb("#8fdc7a"), rgb("#ff8a78")
MOST_NAMED = 6


class _Tile(Control):
    def __init__(self, book: "RecipeBook", item: str) -> None:
        super().__init__(
            book.client.items[item].name, partial(book.choose, item), name=f"recipe.{item}"
        )
        self._book, self._item = book, item

    def on_hover(self, point: Point | None) -> None:
        super().on_hover(point)
        self._book.name_hovered(self.text if point else "")

    def paint(self, pen: Canvas) -> None:
        theme, area, book = self.theme, self.bounds, self._book
        makeable = self._item in book.makeable
        color = mix(theme.sunken, ENOUGH, 0.3) if makeable else theme.sunken
        theme.draw_well(pen, area, color if self.look is Look.READY else theme.raised)
        if makeable:  # a corner mark, so that colour is not the only sign
            pen.box(Rect(2, 2, 3, 3), ENOUGH)
        if self._item == book.chosen or self.ringed:
            pen.box(
                area, CLEAR, border=1.5, border_color=theme.ink if self.ringed else theme.accent
            )
        alpha, zoom = 1 if makeable or book.free else 0.6, icon_zoom(area.h, pen.scale)
        draw_item(pen, book.client.content, self._item, area.center, alpha, zoom)


class _Tiles(ListView):
    def cell_size(self, room: float) -> Size:
        side = max(CELL, self.finger + 1)
        return room / max(1, room // side), side


class _Need(Control):
    """An ingredient. Tapping it turns to its own page."""

    def __init__(self, book: "RecipeBook", wanted: str, count: int) -> None:
        client = self._client = book.client
        self._example, self._count = client.items.members(wanted)[0], count
        self._have = stock(client.status.bag, wanted, client.items)
        super().__init__(
            client.content.ingredient_name(wanted),
            partial(book.choose, self._example),
            name=f"need.{wanted}",
        )
        self.sized(height=22)

    def paint(self, pen: Canvas) -> None:
        area, lack = self.bounds, self._count - self._have
        if self.ringed or self.look is not Look.READY:
            pen.box(area, self.theme.raised)
        y = area.h / 2
        draw_item(pen, self._client.content, self._example, (12, y))
        pen.text(f"{self.text} ×{self._count}", 28, y, self.theme.ink)
        verdict = f"还缺 {lack}" if lack > 0 else f"有 {self._have}"
        pen.text(verdict, area.w - 4, y, LACKING if lack > 0 else ENOUGH, align=RIGHT)


class RecipeBook(Panel):
    def __init__(
        self, client: Client, stations: frozenset[str], close: Callable[[], object], item: str = ""
    ) -> None:
        self.client, self.free = client, client.status.creative
        self.makeable: set[str] = set()
        self.chosen = ""
        self._stations = stations
        self._catalogue = catalogue(client.content)
        self._recipes = self._catalogue.recipes
        self._listed: list[str] = []
        self._variant, self._bag = 0, client.status.bag
        self._search = TextField(
            name="search",
            hint="搜索",
            limit=20,
            change=lambda _: self._refresh(top=True),
            filters=True,
        )
        self._shelf = Dropdown(
            "分类", SHELVES, "all", lambda _: self._refresh(top=True), name="shelf"
        )
        self._title = Label(wraps=False)
        self._list = _Tiles(0, CELL, self._tile)
        self._page = Column(gap=1)
        self._once = Button(
            "拿一个" if self.free else "制作",
            partial(self._make, False),
            name="craft",
            tone=Tone.PRIMARY,
        )
        self._many = Button(
            "拿一组" if self.free else "全部制作", partial(self._make, True), name="craft_all"
        )
        self._other = Button("换个做法", self._next_variant, name="variant")
        self.heading = Row(
            self._title.growing(),
            self._shelf.sized(60),
            self._search.sized(66),
            Button("关闭", close, name="close"),
        )
        super().__init__(
            Column(
                self.heading,
                self._list,
                ScrollView(self._page).growing(),
                Row(self._once.growing(), self._many.growing(), self._other.growing()),
            ),
            padding=8,
        )
        self.name_hovered("")
        self._refresh(top=True)
        if item:
            self.choose(item)

    def on_resize(self) -> None:
        """The tiles take whole rows, and leave the page about as much."""
        side = max(CELL, self.finger + 1)
        room = self.bounds.h - 2 * self.theme.control_height - 31
        self._list.sized(height=side * clamp(round(0.45 * room / side), 2, ROWS))

    def name_hovered(self, name: str) -> None:
        stations = [self.client.items[key].name for key in self._stations if key]
        where = f"{len(stations)} 种工位" if len(stations) > 1 else "".join(stations) or "徒手"
        self._title.text = name or ("物品目录" if self.free else f"配方·{where}")

    def step(self, dt: float) -> None:
        if self.client.status.bag != self._bag:
            self._bag = self.client.status.bag
            self._refresh()

    def _can_make(self, recipe: Recipe) -> bool:
        return recipe.at in self._stations and has_ingredients(recipe, self._bag, self.client.items)

    def _refresh(self, *, top: bool = False) -> None:
        found = self._catalogue.search(self._search.value, self._shelf.value)
        if not self.free:
            self.makeable = {
                k for k, ways in self._recipes.items() if any(map(self._can_make, ways))
            }
            found.sort(key=lambda key: key not in self.makeable)
        if found != self._listed:
            self._listed = found
            self._list.reload(len(found))
        if top:
            self._list.scroll_to(0)
        self.choose(found[0] if found and (top or not self.chosen) else self.chosen)

    def _tile(self, index: int) -> Widget:
        return Widget(_Tile(self, self._listed[index]), padding=0.5)

    def choose(self, item: str) -> None:
        ways = self._recipes.get(item, [])
        if item != self.chosen or not (ways and self._can_make(ways[self._variant])):
            self._variant = next((n for n, way in enumerate(ways) if self._can_make(way)), 0)
        self.chosen = item
        for tile in self._list.walk():
            tile.repaint()
        self._show_page()

    def _next_variant(self) -> None:
        self._variant = (self._variant + 1) % len(self._recipes[self.chosen])
        self._show_page()

    def _show_page(self) -> None:
        client, item = self.client, self.chosen
        ways = self._recipes.get(item, [])
        recipe = ways[self._variant] if ways else None
        self._page.replace(Drawing(partial(self._paint_heading, recipe)).sized(height=24))
        for wanted, count in recipe.needs.items() if recipe else ():
            self._page.add(_Need(self, wanted, count))
        found = self._catalogue.sources.get(item, [])
        made = [client.items[key].name for key in self._catalogue.uses(item)]
        for fact in item_facts(client.content, item):
            self._page.add(Label(fact))
        for line in (client.items[item].note, _listing("来源", found), _listing("用途", made)):
            if line:
                self._page.add(Label(line, muted=True))
        self._once.enabled = self._many.enabled = self.free or bool(
            recipe and self._can_make(recipe)
        )
        self._other.visible = len(ways) > 1

    def _paint_heading(self, recipe: Recipe | None, pen: Canvas, area: Rect) -> None:
        content, theme = self.client.content, self.theme
        draw_item(pen, content, self.chosen, (12, 12))
        count = f" ×{recipe.count}" if recipe and recipe.count > 1 else ""
        pen.text(content.items[self.chosen].name + count, 28, 12, theme.accent)
        if recipe and recipe.at:
            station, near = content.blocks.declared[recipe.at], recipe.at in self._stations
            words = f"在{station.name}旁" if near else f"需要{station.name}"
            pen.text(words, area.w - 4, 12, ENOUGH if near else LACKING, align=RIGHT)

    def _make(self, many: bool) -> None:
        if self.free:
            self.client.send(TakeItem(self.chosen, many))
        else:
            recipe = self._recipes[self.chosen][self._variant]
            self.client.send(Craft(self.client.content.recipes.index(recipe), many))

    def refuse(self) -> None:
        self._title.text = "背包装不下了"


def prepare_book(client: Client, screen: Widget) -> Iterator[object]:
    """Makes the first page's pictures, one at each step, so that the bag opens at once."""
    for item in catalogue(client.content).search("")[: COLUMNS * (ROWS + 2)]:
        yield item_icon(client.content, item, screen.scale, icon_zoom(screen.finger, screen.scale))


def _listing(label: str, names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    more = "等" if len(names) > MOST_NAMED else ""
    return f"{label}：{'、'.join(names[:MOST_NAMED])}{more}" if names else ""
