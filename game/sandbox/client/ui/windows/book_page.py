"""One item's page of the recipe book."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Rect
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.layout import Column, Flow
from game.engine.ui.theme import Look
from game.engine.ui.widget import Size
from game.sandbox.client.client import Client
from game.sandbox.client.ui.facts import gear_line, item_facts
from game.sandbox.client.ui.icons import draw_item
from game.sandbox.common.crafting import holdings
from game.sandbox.content.catalogue import catalogue, whereabouts
from game.sandbox.content.items import Recipe
from models_procedural.color import rgb

ENOUGH, LACKING = rgb("#1f6420"), rgb("#a3200f")
MOST_SOURCES, MOST_USES = 16, 24


class _Link(Control):
    """A tap turns to that item's own page."""

    def __init__(self, page: "ItemPage", item: str, text: str, name: str) -> None:
        super().__init__(text, partial(page.turn_to, item), name=name)
        self._content, self._item = page.client.content, item

    def measure(self, room: float) -> Size:
        return 32 + self.text_width(self.text), 22

    def paint(self, pen: Canvas) -> None:
        area = self.bounds
        if self.ringed or self.look is not Look.READY:
            pen.box(area, self.theme.raised)
        draw_item(pen, self._content, self._item, (12, area.h / 2))
        pen.text(self.caption(), 28, area.h / 2, self.theme.ink)

    def caption(self) -> str:
        return self.text


class _Need(_Link):
    def __init__(self, page: "ItemPage", wanted: str, count: int) -> None:
        client = page.client
        stock = holdings(client.status.bag, client.items)
        example = catalogue(client.content).handiest(wanted, stock)
        super().__init__(page, example, client.content.ingredient_name(wanted), f"need.{wanted}")
        self._count, self._have = count, stock[wanted]

    def caption(self) -> str:
        return f"{self.text} ×{self._count}"

    def paint(self, pen: Canvas) -> None:
        super().paint(pen)
        area, lack = self.bounds, self._count - self._have
        verdict = f"还缺 {lack}" if lack > 0 else f"有 {self._have}"
        pen.text(verdict, area.w - 4, area.h / 2, LACKING if lack > 0 else ENOUGH, align=RIGHT)


class ItemPage(Column):
    def __init__(
        self, client: Client, stations: frozenset[str], turn_to: Callable[[str], object]
    ) -> None:
        super().__init__(gap=1)
        self.client, self._stations, self.turn_to = client, stations, turn_to

    def show(self, item: str, recipe: Recipe | None) -> None:
        content = self.client.content
        places = whereabouts(content, self.client.world_land)
        self.replace(Drawing(partial(self._paint_heading, item, recipe)).sized(height=24))
        for wanted, count in recipe.needs.items() if recipe else ():
            self.add(_Need(self, wanted, count))
        for fact in filter(None, (gear_line(content.items[item]), *item_facts(content, item))):
            self.add(Label(fact))
        if note := content.items[item].note:
            self.add(Label(note, muted=True))
        if recipe and recipe.at not in self._stations and recipe.at in content.items:
            name = f"先备好{content.items[recipe.at].name}"
            self.add(_Link(self, recipe.at, name, f"need.{recipe.at}"))
        found = places.found(item)
        others = [f"另有 {len(found) - MOST_SOURCES} 种来路"] * (len(found) > MOST_SOURCES)
        self._add_section("来源", found[:MOST_SOURCES] + others)
        made, purposes = list(dict.fromkeys(catalogue(content).uses(item))), places.purposes(item)
        more = [f"一共能做 {len(made)} 样"] * (len(made) > MOST_USES)
        self._add_section("用途", purposes + more, always=bool(made))
        links = (_Link(self, k, content.items[k].name, f"use.{k}") for k in made[:MOST_USES])
        self.add(Flow(*links, gap=1))

    def _add_section(self, title: str, lines: list[str], *, always: bool = False) -> None:
        if lines or always:
            self.add(Drawing(partial(self._paint_rule, title)).sized(height=17))
        if lines:
            self.add(Label("\n".join(lines), muted=True))

    def _paint_rule(self, title: str, pen: Canvas, area: Rect) -> None:
        pen.text(title, 0, 10, self.theme.accent)
        pen.box(Rect(28, 10, area.w - 28, 1), self.theme.raised)

    def _paint_heading(self, item: str, recipe: Recipe | None, pen: Canvas, area: Rect) -> None:
        content = self.client.content
        draw_item(pen, content, item, (12, 12))
        count = f" ×{recipe.count}" if recipe and recipe.count > 1 else ""
        pen.text(content.items[item].name + count, 28, 12, self.theme.accent)
        if recipe and recipe.at:
            station, near = content.blocks.declared[recipe.at], recipe.at in self._stations
            words = f"在{station.name}旁" if near else f"需要{station.name}"
            words = f"放进{station.name}里烧" if station.behaviour == "furnace" else words
            pen.text(words, area.w - 4, 12, ENOUGH if near else LACKING, align=RIGHT)
