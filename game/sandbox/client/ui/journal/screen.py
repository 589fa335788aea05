"""The journal: chapters at its left, one's goals in the middle, and one goal at the right."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Rect, clamp
from game.engine.input.events import Action
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.controls.field import TextField
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.journal.errands import ADVICE, ERRANDS, ErrandSlips
from game.sandbox.client.ui.journal.page import GoalPage
from game.sandbox.client.ui.journal.search import found_goals
from game.sandbox.client.ui.journal.style import (
    CINNABAR,
    CLOTH,
    FAINT,
    INK,
    PAPER,
    draw_seal,
    painting,
    paper,
)
from game.sandbox.client.ui.journal.tree import GoalTree
from game.sandbox.client.ui.legends import journal_shares_map_button
from models_procedural.color import CLEAR, WHITE, fade, mix

LARGEST, MARGIN, TABS, SEARCH = (836, 440), 4, 78, 72
ERRANDS_KEY = "errands"
TURNS = {"next_slot": 1, "previous_slot": -1, "ui.page_down": 1, "ui.page_up": -1}


class _Tab(Control):
    """A slip of paper on the cover, which fills with red as its chapter is done."""

    def __init__(self, journal: "JournalScreen", key: str, name: str) -> None:
        super().__init__(name, partial(journal.open_chapter, key), name=f"chapter.{key}")
        self._journal, self._key = journal, key
        self.sized(height=22)

    def paint(self, pen: Canvas) -> None:
        area, chosen = self.bounds.inset(0, 0.5), self._journal.chapter == self._key
        done, count = self._journal.score(self._key)
        lit = 1 if chosen else 0.1 if self.look is Look.READY else 0.25
        pen.box(area, mix(CLOTH, PAPER, lit))
        pen.box(Rect(0, area.bottom - 2, area.w * done / max(1, count), 2), CINNABAR)
        pen.text(self.text, 5, area.h / 2 - 1, INK if chosen else PAPER)
        whole = done == count and self._key != ERRANDS_KEY
        tally = "圆满" if whole else f"{done}/{count}" * bool(count)
        pen.text(
            tally, area.w - 3, area.h / 2 - 1, FAINT if chosen else fade(PAPER, 0.7), align=RIGHT
        )
        if self.ringed:
            pen.box(area, CLEAR, border=1.5, border_color=CINNABAR if chosen else WHITE)


class JournalScreen(Screen):
    is_panel = True  # all of it is paper

    def __init__(
        self, client: Client, look_up: Callable[[str], object], resume: Callable[[], object]
    ) -> None:
        """`resume` closes it, with whatever else lies over the world."""
        self._resume = resume
        self._client, self._outlook = client, client.outlook
        self._chapters = {
            key: chapter
            for key, chapter in client.content.tables.chapters.items()
            if self._outlook.chapter(key)
        }
        self._chapters[ERRANDS_KEY] = ERRANDS
        self._tabs = {key: _Tab(self, key, each.name) for key, each in self._chapters.items()}
        self._index = ScrollView(Column(*self._tabs.values(), gap=0))
        self._search = TextField(
            name="search", hint="搜目标", limit=20, change=self._find, latin=True, filters=True
        )
        title = self._heading = Drawing(self._paint_heading).sized(height=36)
        head = Row(title.growing(), self._search.sized(SEARCH), Widget().sized(4), align=0.5)
        self._branches = Widget()
        self._scroll = ScrollView(self._branches)
        self._leaf = Drawing(self._paint_leaf, Column(head, self._scroll.growing(), gap=0))
        self._page = GoalPage(client, look_up, resume)
        self._advice = Label(ADVICE, muted=True)
        total = Drawing(self._paint_total).growing()
        top = Row(total, Button("关闭", self.destroy, name="close"))
        self._side = Column(top, self._page.growing(), self._advice, padding=6)
        row = Row(
            Widget(self._index, padding=4).sized(TABS), self._leaf.growing(), self._side, gap=0
        )
        self._book = Drawing(self._paint_book, Widget(row, padding=4)).anchored(0.5, 0.5)
        super().__init__("goals", self._book, back=self.destroy)
        self._tree: GoalTree | None = None
        self._unrevealed, self._errands = False, client.errands
        first = next(iter(self._outlook.suggestions(client.realm) or self._outlook.goals))
        self.open_chapter(self._outlook.goals[first].chapter, first)

    def score(self, chapter: str) -> tuple[int, int]:
        if chapter == ERRANDS_KEY:
            errands = self._client.errands
            return sum(errand.stage == "ready" for errand in errands), len(errands)
        keys = self._outlook.chapter(chapter)
        return len(self._outlook.reached & set(keys)), len(keys)

    def open_chapter(self, chapter: str, goal: str = "") -> None:
        outlook, self.chapter, self._search.value = self._outlook, chapter, ""
        self._page.visible = chapter != ERRANDS_KEY
        self._advice.visible = not self._page.visible
        self._scroll.scroll_to(0)
        self._repaint_all()
        if chapter == ERRANDS_KEY:
            self._tree = None
            self._branches.replace(ErrandSlips(self._client, self._resume))
            self._index.reveal(self._tabs[chapter])
            return
        self._tree = GoalTree(
            self._client.content, outlook, chapter, self._show_goal, self._page.pin
        )
        self._branches.replace(self._tree)
        keys = sorted(self._tree.nodes, key=lambda key: outlook.standing(key) != "open")
        pinned = outlook.journal.pinned
        self._tree.choose(goal or (pinned if pinned in keys else keys[0]))
        self._unrevealed = True

    def _find(self, text: str) -> None:
        if text.strip():
            self._tree = None
            self._branches.replace(found_goals(self._client, text, self.open_chapter))
            self._scroll.scroll_to(0)
        elif not self._tree:
            self.open_chapter(self.chapter)

    def _show_goal(self, key: str) -> None:
        self._page.show(self._outlook, key)

    def _repaint_all(self) -> None:
        for widget in (*self._tabs.values(), self._heading, self._leaf):
            widget.repaint()

    def on_resize(self) -> None:
        area = self.bounds.inset(MARGIN)
        self._book.sized(min(area.w, LARGEST[0]), min(area.h, LARGEST[1]))
        self._side.sized(round(clamp(0.31 * area.w, 144, 240)))

    def step(self, dt: float) -> None:
        tree = self._tree
        if self._client.errands != self._errands:
            self._errands = self._client.errands
            self._repaint_all()
        if tree and self._client.outlook is not self._outlook:
            self._outlook = self._client.outlook
            tree.follow(self._outlook)
            self._show_goal(tree.chosen)
            self._repaint_all()
        if tree and self._unrevealed and tree.rect.h:  # once it has been laid out
            self._unrevealed = False
            self._scroll.reveal(tree.nodes[tree.chosen])
            self._index.reveal(self._tabs[self.chapter])
            if not self.focus:
                self.set_focus(tree.nodes[tree.chosen])

    def on_action(self, action: Action) -> bool:
        if action.id == "journal" or (action.id == "map" and journal_shares_map_button(self)):
            if action.pressed:
                self.destroy()
            return True
        if action.id in TURNS and action.pressed:
            keys = list(self._tabs)
            self.set_focus(None)  # so that it goes to the new chapter's goal
            self.open_chapter(keys[(keys.index(self.chapter) + TURNS[action.id]) % len(keys)])
            return True
        return super().on_action(action)

    def paint(self, pen: Canvas) -> None:
        pen.box(self.bounds, self.theme.scrim)

    def _paint_book(self, pen: Canvas, area: Rect) -> None:
        pen.box(area, CLOTH, radius=3, border=1, border_color=mix(CLOTH, INK, 0.7))
        sheet = Rect(TABS + 4, 4, area.w - TABS - 8, area.h - 8)
        pen.box(sheet.moved(1.5, 1.5), mix(PAPER, INK, 0.35))
        pen.image(paper(round(sheet.w), round(sheet.h)), sheet)
        fold = Rect(sheet.right - self._side.rect.w, sheet.y, 1, sheet.h)
        for x in range(6):
            pen.box(fold.moved(-x, 0), fade(INK, 0.2 - 0.035 * x))
            pen.box(fold._replace(x=sheet.x + x), fade(INK, 0.22 - 0.04 * x))

    def _paint_leaf(self, pen: Canvas, area: Rect) -> None:
        pen.image(painting(self._chapters[self.chapter], round(area.w), round(area.h)), area)

    def _paint_heading(self, pen: Canvas, area: Rect) -> None:
        chapter, (done, count) = self._chapters[self.chapter], self.score(self.chapter)
        pen.text(chapter.name, 12, 18, INK, size=24)
        whole = done == count and self._tree is not None
        fits = pen.text_width(chapter.note) < area.w - 70 - 36 * whole
        pen.text(chapter.note * fits, 68, 23, FAINT)
        if whole:
            draw_seal(pen, "圆满", (area.w - 20, 17))
        pen.box(Rect(10, area.h - 3, area.w - 20, 1.5), fade(CINNABAR, 0.75))

    def _paint_total(self, pen: Canvas, area: Rect) -> None:
        goals = self._outlook.goals
        draw_seal(pen, "札", (9, area.h / 2))
        pen.text(f"{len(goals.keys() & self._outlook.reached)}/{len(goals)}", 23, area.h / 2, FAINT)
