"""One chapter's goals, as a tree that branches down the page."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise

from game.engine.geometry import Point, Rect
from game.engine.input.events import Action
from game.engine.text.wrap import wrap
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.theme import Look
from game.engine.ui.widget import Size, Widget
from game.sandbox.client.ui.icons import draw_item
from game.sandbox.client.ui.journal.style import CINNABAR, FAINT, GOLD, INK, PAPER, draw_seal
from game.sandbox.common.journal import Outlook
from game.sandbox.content.registry import Content
from models_procedural.color import CLEAR, WHITE, fade, mix

COLUMNS, RADIUS, TOP = 4, 14, 19  # the last is from a goal's top to the middle of its ring
LINE, GAP = 13, 14
CURVE = 8  # pieces in a branch


def lay_out(parents: Mapping[str, Sequence[str]]) -> dict[str, tuple[float, int]]:
    """The column and row of each: below its parents, and as nearly under them as it can be."""
    places: dict[str, tuple[float, int]] = {}
    waiting, row = list(parents), 0
    while waiting:
        ready = [k for k in waiting if all(p in places or p not in parents for p in parents[k])]
        ready = (ready or waiting)[:COLUMNS]  # none is, where a pack's goals wait on each other
        above = {k: [places[p][0] for p in parents[k] if p in places] for k in ready}
        wishes = {k: sum(xs) / len(xs) if xs else (COLUMNS - 1) / 2 for k, xs in above.items()}
        ready.sort(key=wishes.__getitem__)
        for key, column in zip(ready, _spread([wishes[key] for key in ready]), strict=True):
            places[key] = column, row
        waiting, row = [key for key in waiting if key not in places], row + 1
    return places


def _spread(wishes: list[float]) -> list[float]:
    """Columns at least one apart. Neighbours that crowd each other move as a run."""
    runs: list[tuple[float, int]] = []  # the first column of each, and its length
    for wish in wishes:
        start, length = wish, 1
        while runs and runs[-1][0] + runs[-1][1] > min(start, COLUMNS - length):
            before, count = runs.pop()
            start = (before * count + (start - count) * length) / (count + length)
            length += count
            start = max(0, start)
        runs.append((max(0, min(start, COLUMNS - length)), length))
    return [start + step for start, length in runs for step in range(length)]


class _Node(Control):
    def __init__(self, tree: "GoalTree", key: str) -> None:
        self._tree, self._key, self._goal = tree, key, tree.outlook.goals[key]
        super().__init__(self._goal.title, partial(tree.choose, key), name=f"goal.{key}")

    def on_focus(self, focused: bool) -> None:
        super().on_focus(focused)
        if focused and self.desktop.shows_focus:
            self._tree.choose(self._key)

    def on_action(self, action: Action) -> bool:
        """The focus has chosen it already, so accepting goes on to its page."""
        if action.id == "ui.accept" and action.pressed:
            self._tree.choose(self._key)
            self.screen.set_focus(self._tree.accepted)
            self.desktop.shows_focus = True
            return True
        return super().on_action(action)

    def paint(self, pen: Canvas) -> None:
        tree, goal, area = self._tree, self._goal, self.bounds
        standing, at = tree.outlook.standing(self._key), (area.w / 2, TOP)
        dim = standing in ("later", "skipped")
        if tree.chosen == self._key:
            pen.box(area, fade(GOLD, 0.24), radius=5)
        if self.ringed:
            pen.box(area, CLEAR, radius=5, border=1, border_color=INK)
        rim = CINNABAR if standing == "reached" else mix(INK, PAPER, 0.6) if dim else INK
        face = mix(PAPER, WHITE, 0.15 if dim and self.look is Look.READY else 0.6)
        if goal.step:  # the main road's are square, like a coin's hole
            square = Rect.around(*at, 2 * RADIUS, 2 * RADIUS)
            pen.box(square, face, radius=4, border=2 - dim, border_color=rim)
        else:
            pen.circle(at, RADIUS, face, border=1.5 - dim / 2, border_color=rim)
        draw_item(pen, tree.content, goal.icon, at, 0.45 if dim else 1)
        corner = at[0] + RADIUS + 3, TOP + 3
        if standing == "reached":
            draw_seal(pen, "成", corner)
        elif standing == "skipped":
            draw_seal(pen, "略", corner, FAINT)
        elif tree.outlook.journal.pinned == self._key:
            draw_seal(pen, "追", corner, GOLD)
        for row, line in enumerate(tree.title_lines(self._key)):
            y = TOP + RADIUS + 8 + LINE * row
            pen.text(line, at[0], y, FAINT if dim else INK, align=CENTER, width=area.w)


class GoalTree(Widget):
    def __init__(
        self,
        content: Content,
        outlook: Outlook,
        chapter: str,
        show: Callable[[str], object],
        accepted: Widget,
    ) -> None:
        self.content, self.outlook, self._show = content, outlook, show
        self._places = lay_out({key: outlook.goals[key].after for key in outlook.chapter(chapter)})
        self.nodes = {key: _Node(self, key) for key in self._places}
        self.accepted = accepted  # takes the focus from a goal
        self.chosen, self._room = "", 0.0
        super().__init__(*self.nodes.values())

    def choose(self, key: str) -> None:
        for each in {self.chosen, key} & self.nodes.keys():
            self.nodes[each].repaint()
        self.chosen = key
        self._show(key)

    def follow(self, outlook: Outlook) -> None:
        self.outlook = outlook
        for widget in self.walk():
            widget.repaint()

    def title_lines(self, key: str) -> list[str]:
        return wrap(self.outlook.goals[key].title, self._room / COLUMNS, self.text_width)[:3]

    def _rects(self, room: float) -> dict[str, Rect]:
        self._room, width = room, room / COLUMNS
        rects: dict[str, Rect] = {}
        top, bottom, last = 0.0, 2.0 - GAP, -1
        for key, (column, row) in self._places.items():
            top, last = (top if row == last else bottom + GAP), row
            height = max(self.finger, TOP + RADIUS + 3 + LINE * len(self.title_lines(key)))
            rects[key] = Rect(column * width, top, width, height)
            bottom = max(bottom, rects[key].bottom)
        return rects

    def least(self) -> Size:
        return 0, 0

    def measure(self, room: float) -> Size:
        return room, max(rect.bottom for rect in self._rects(room).values()) + 4

    def arrange(self) -> None:
        for key, rect in self._rects(self.bounds.w).items():
            self.nodes[key].place(rect)

    def paint(self, pen: Canvas) -> None:
        outlook = self.outlook
        for key, node in self.nodes.items():
            for parent in filter(self.nodes.__contains__, outlook.goals[key].after):
                above, walked = self.nodes[parent].rect, parent in outlook.reached
                start = above.center[0], above.bottom - 1
                end = node.rect.center[0], node.rect.y + TOP - RADIUS
                ink = CINNABAR if walked and key in outlook.reached else INK
                for piece, (one, other) in enumerate(pairwise(_branch(start, end))):
                    width = (2.0 if walked else 1.4) - 0.9 * piece / CURVE  # as a brush lifts
                    pen.line(one, other, width, ink if walked else mix(INK, PAPER, 0.58))


def _branch(start: Point, end: Point) -> list[Point]:
    """It leaves downwards, swings across, and arrives downwards."""
    shares = [piece / CURVE for piece in range(CURVE + 1)]
    return [
        (
            start[0] + (end[0] - start[0]) * t * t * (3 - 2 * t),
            start[1] + (end[1] - start[1]) * t * (1.8 - 2.4 * t + 1.6 * t * t),
        )
        for t in shares
    ]
