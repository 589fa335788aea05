"""The page that tells of one goal: how to reach it, and what to look up."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Rect
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Look, Tone
from game.sandbox.client.client import Client
from game.sandbox.client.ui.icons import draw_item
from game.sandbox.client.ui.journal.style import CINNABAR, FAINT, GOLD, INK, draw_seal, draw_stroke
from game.sandbox.client.ui.legends import goal_hint
from game.sandbox.common.crafting import holdings, stock
from game.sandbox.common.journal import Outlook
from game.sandbox.content.catalogue import catalogue
from game.sandbox.content.goals import Goal, Visited
from game.sandbox.protocol.commands import AskTheWay, PinGoal, SkipGoal
from models_procedural.color import fade

SEALS = {"reached": ("达成", CINNABAR), "skipped": ("略过", FAINT)}


def progress_of(client: Client, outlook: Outlook, key: str) -> int:
    """Of its `count`."""
    goal = outlook.goals[key]
    if key in outlook.reached:
        return goal.count
    so_far = stock(client.status.bag, goal.have, client.items) if goal.have else outlook.tally(key)
    return min(so_far, goal.count)


def goal_items(client: Client, goal: Goal) -> list[str]:
    """What to look up. Where any of a group will do, it is the one nearest to hand."""
    kinds = client.items.members(goal.have)
    links = list(goal.see or kinds[:1])
    if links and kinds and links[0] == kinds[0]:
        held = holdings(client.status.bag, client.items)
        links[0] = catalogue(client.content).handiest(goal.have, held)
    return list(dict.fromkeys(links))


class BookLink(Control):
    def __init__(self, client: Client, item: str, look_up: Callable[[str], object]) -> None:
        super().__init__(client.items[item].name, partial(look_up, item), name=f"look_up.{item}")
        self._content, self._item = client.content, item
        self.sized(height=22)

    def paint(self, pen: Canvas) -> None:
        area, lit = self.bounds, self.ringed or self.look is not Look.READY
        pen.box(area, fade(GOLD, 0.35) if lit else fade(INK, 0.07), radius=3)
        draw_item(pen, self._content, self._item, (13, area.h / 2))
        pen.text(self.text, 27, area.h / 2, INK, width=area.w - 66)
        what = "配方" if self._item in catalogue(self._content).recipes else "出处"
        pen.text(f"{what}→", area.w - 4, area.h / 2, CINNABAR, align=RIGHT)


class GoalPage(Column):
    def __init__(
        self, client: Client, look_up: Callable[[str], object], set_out: Callable[[], object]
    ) -> None:
        self._client, self._look_up, self._set_out = client, look_up, set_out
        self.key = ""
        self._words = Column(gap=4)
        self._scroll = ScrollView(self._words)
        self.pin = Button("追踪", self._toggle_pin, name="pin", tone=Tone.PRIMARY)
        self._skip = Button("跳过", self._toggle_skip, name="skip")
        super().__init__(self._scroll.growing(), Row(self.pin.growing(), self._skip.growing()))

    def step(self, dt: float) -> None:
        if self.key:  # only now is the device known
            self._hint.text = goal_hint(self, self._goal).rstrip("。") + "。"

    def _toggle_pin(self) -> None:
        pinned = self._client.progress.journal.pinned == self.key
        self._client.send(PinGoal("" if pinned else self.key))

    def _ask_the_way(self) -> None:
        self._client.send(AskTheWay(self.key))
        self._set_out()

    def _toggle_skip(self) -> None:
        skipped = self.key in self._client.progress.journal.skipped
        self._client.send(SkipGoal(self.key, not skipped))

    def show(self, outlook: Outlook, key: str) -> None:
        client, goal, standing = self._client, outlook.goals[key], outlook.standing(key)
        self.key, words = key, self._words
        words.replace(Drawing(partial(self._paint_title, outlook, key)).sized(height=42))
        if goal.count > 1:
            words.add(Drawing(partial(self._paint_count, outlook, key)).sized(height=14))
        self._goal, self._hint = goal, words.add(Label(goal.plain_hint.rstrip("。") + "。"))
        before = [k for k in goal.after if k not in outlook.reached]
        if before and standing == "later":
            titles = "、".join(f"“{outlook.goals[k].title}”" for k in before)
            words.add(Label(f"最好先完成{titles}。", color=CINNABAR))
        if goal.note:
            words.add(Label(goal.note, muted=True))
        if isinstance(goal.on, Visited) and goal.on.biome and standing != "reached":
            words.add(Button("问路", self._ask_the_way, name="ask_the_way"))
        for item in goal_items(client, goal):
            words.add(BookLink(client, item, self._look_up))
        self._scroll.scroll_to(0)
        self.pin.text = "不再追踪" if outlook.journal.pinned == key else "追踪"
        self._skip.text = "恢复" if standing == "skipped" else "跳过"
        self.pin.enabled = self._skip.enabled = standing != "reached"

    def _paint_title(self, outlook: Outlook, key: str, pen: Canvas, area: Rect) -> None:
        goal = outlook.goals[key]
        draw_item(pen, self._client.content, goal.icon, (17, 19), zoom=1.5 + pen.scale % 2 / 2)
        pen.text(goal.title, 40, 11, INK, width=area.w - 40)
        pen.text("主线" if goal.step else "支线", 40, 27, FAINT)
        pen.box(Rect(0, 40, area.w, 1), fade(CINNABAR, 0.6))
        if seal := SEALS.get(outlook.standing(key)):
            draw_seal(pen, seal[0], (area.w - 11, 24), seal[1])

    def _paint_count(self, outlook: Outlook, key: str, pen: Canvas, area: Rect) -> None:
        done, count = progress_of(self._client, outlook, key), outlook.goals[key].count
        draw_stroke(pen, Rect(0, 5, area.w - 44, 4), done / count)
        pen.text(f"{done}/{count}", area.w, 7, INK, align=RIGHT)
