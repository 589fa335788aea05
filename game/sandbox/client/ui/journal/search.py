"""The journal's search: by a goal's title or pinyin, or by what its page says."""

from collections.abc import Callable
from functools import partial

from game.engine.text.readings import SearchIndex
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.display import Label
from game.engine.ui.layout import Column
from game.engine.ui.theme import Look
from game.engine.ui.widget import Size, Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.icons import draw_item
from game.sandbox.client.ui.journal.style import CINNABAR, FAINT, INK, PAPER
from game.sandbox.content.goals import Goal
from models_procedural.color import WHITE, fade, mix

MOST_FOUND = 24


def find_goals(goals: dict[str, Goal], text: str) -> list[str]:
    """Titles first. Other words count only as written, since their initials spell anything."""
    words = text.casefold().split()
    index = SearchIndex([goal.title for goal in goals.values()])
    titled = set(range(len(goals))).intersection(*map(index.find, words))
    first = [key for number, key in enumerate(goals) if number in titled]
    told = (k for k, g in goals.items() if all(w in g.title + g.hint + g.note for w in words))
    return list(dict.fromkeys([*first, *told]))


class _Found(Control):
    def __init__(self, client: Client, key: str, turn_to: Callable[[str, str], object]) -> None:
        goal = self._goal = client.outlook.goals[key]
        super().__init__(goal.title, partial(turn_to, goal.chapter, key), name=f"found.{key}")
        self._client, self._reached = client, key in client.outlook.reached

    def measure(self, room: float) -> Size:
        return room, max(24, self.theme.control_height)

    def paint(self, pen: Canvas) -> None:
        area, content, lit = self.bounds, self._client.content, self.look is not Look.READY
        rim = CINNABAR if lit or self.ringed else fade(INK, 0.3)
        pen.box(area, fade(mix(PAPER, WHITE, 0.5), 0.85), border=1, border_color=rim)
        draw_item(pen, content, self._goal.icon, (14, area.h / 2))
        pen.text(self.text, 28, area.h / 2, INK)
        where = "已达成　" * self._reached + content.tables.chapters[self._goal.chapter].name
        pen.text(where, area.w - 6, area.h / 2, FAINT, align=RIGHT)


def found_goals(client: Client, text: str, turn_to: Callable[[str, str], object]) -> Column:
    keys = find_goals(client.outlook.goals, text)[:MOST_FOUND]
    rows: list[Widget] = [_Found(client, key, turn_to) for key in keys]
    return Column(*rows or [Label("没有这样的目标。")], gap=2, padding=8)
