"""The suggested goal, in a corner of the HUD. A tap opens the journal."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.game import Game
from game.engine.geometry import Point, Rect
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.display import Live
from game.engine.ui.widget import Size
from game.sandbox.client.client import Client
from game.sandbox.client.ui.icons import draw_item
from game.sandbox.client.ui.journal.page import progress_of
from game.sandbox.client.ui.journal.style import CINNABAR, INK, PAPER, draw_seal
from game.sandbox.client.ui.legends import goal_hint, journal_key_name
from game.sandbox.common.journal import Outlook
from models_procedural.color import fade

HEIGHT, WIDEST = 33, 320
STAMP_SECONDS, MOST_STAMPS = 2.2, 3  # the last is how many may wait their turn
WORDING_SECONDS = 0.1  # between looks at what it should say


class _Words(NamedTuple):
    icon: str
    title: str
    hint: str
    aside: str = ""
    stamped: bool = False


class GoalCard(Control, Live):
    focusable = False

    def __init__(self, game: Game, client: Client, open_journal: Callable[[], object]) -> None:
        super().__init__("手札", open_journal, name="journal")
        self._game, self._client = game, client
        self._outlook: Outlook | None = None
        self._realm = ""
        self._suggested: list[str] = []
        self._stamps: list[str] = []  # goals just reached
        self._stamp_seconds = self._waited = 0.0
        self.words: _Words | None = None

    def follow(self, dt: float) -> None:
        """Called even while it is hidden."""
        client, before = self._client, self._outlook
        if (outlook := client.outlook) is not before or client.realm != self._realm:
            self._outlook, self._realm = outlook, client.realm
            self._suggested = outlook.suggestions(client.realm)
            fresh = outlook.reached - before.reached if before else ()
            self._stamps = [*self._stamps, *(k for k in outlook.goals if k in fresh)][-MOST_STAMPS:]
        self._stamp_seconds = self._stamp_seconds + dt if self._stamps else 0.0
        if self._stamp_seconds > STAMP_SECONDS:
            self._stamps, self._stamp_seconds = self._stamps[1:], 0.0
        self._waited += dt
        if dt and self._waited < WORDING_SECONDS and outlook is before:
            return
        self._waited = 0.0
        if (words := self._choose_words(outlook)) != self.words:
            self.words = words
            self.relayout()
        self.visible = words is not None

    def _choose_words(self, outlook: Outlook) -> _Words | None:
        client, goals = self._client, outlook.goals
        if client.fighting_boss or client.status.creative:
            return None
        if self._stamps:
            goal = goals[self._stamps[0]]
            keys = outlook.chapter(goal.chapter)
            done = len(outlook.reached & set(keys))
            name = client.content.tables.chapters[goal.chapter].name
            tally = f"{name}一章，圆满" if done == len(keys) else f"{name} {done}/{len(keys)}"
            return _Words(goal.icon, f"目标达成：{goal.title}", tally, stamped=True)
        if not (self._suggested and self._game.services.settings.flag("sandbox.goals")):
            return None
        key, *others = self._suggested
        goal = goals[key]
        title = f"{'追踪' if key == outlook.journal.pinned else '目标'}：{goal.title}"
        if goal.count > 1:
            title += f" {progress_of(client, outlook, key)}/{goal.count}"
        aside = f"或：{goals[others[0]].title}" if others else ""
        return _Words(goal.icon, title, goal_hint(self, goal), aside)

    def _key(self) -> str:
        return f"手札 {journal_key_name(self)}".strip()

    def showing(self) -> object:
        return self.words, self._key()

    def measure(self, room: float) -> Size:
        words = self.words or _Words("", "", "")
        first = self.text_width(f"{words.title}　{words.aside}　{self._key()}")
        return min(WIDEST, room - 110, 36 + max(first, self.text_width(words.hint))), HEIGHT

    def covers(self, point: Point) -> bool:
        return self.desktop.input.finger and super().covers(point)

    def paint(self, pen: Canvas) -> None:
        if not (words := self.words):
            return
        theme, area = self.theme, self.bounds._replace(h=HEIGHT)
        accent, ink = (CINNABAR, INK) if words.stamped else (theme.accent, theme.ink)
        pen.box(area, PAPER if words.stamped else self.theme.glass)
        pen.box(Rect(0, 0, 1.5, HEIGHT), accent)
        draw_item(pen, self._client.content, words.icon, (16, HEIGHT / 2))
        pen.text(words.title, 30, 9.5, accent)
        pen.text(words.hint, 30, 23.5, ink, width=area.w - 32)
        if words.stamped:
            draw_seal(pen, "达成", (area.w - 14, HEIGHT / 2))
            return
        pen.text(self._key(), area.w - 4, 9.5, fade(ink, 0.6), align=RIGHT)
        left = 42 + pen.text_width(words.title)
        if left + pen.text_width(f"{words.aside}　{self._key()}") <= area.w:
            pen.text(words.aside, left, 9.5, fade(ink, 0.8))
