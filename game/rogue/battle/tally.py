"""Counts each strike up, card by card. The rules have already dealt it; this only shows how."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.widget import Widget
from game.rogue import look, wording
from game.rogue.rules.content import Content
from game.rogue.rules.state import RunEvent
from game.tetromino.play import Event
from models_procedural.color import WHITE, Color, fade, mix
from models_procedural.rogue import battle_sounds

STEP_SECONDS = 0.1
LONGEST_COUNT = 0.6  # a long strike, or a queue of them, is counted faster
HIGHEST_NOTE = 9
PAD, LOW_PANEL = 16, 100


class Step(NamedTuple):
    source: str
    label: str
    total: int
    color: Color


@dataclass
class Strike:
    title: str
    steps: list[Step] = field(default_factory=list)
    damage: int = 0
    lost: int = 0  # of the foe's health
    row: int | None = None  # of the well, where it came from


def add_step(strike: Strike, event: Event) -> None:
    total = strike.steps[-1].total if strike.steps else 0
    if event.what == RunEvent.MULTIPLIED:
        color = look.ORANGE if event.amount > 100 else look.RED
        step = Step(event.marks, f"×{event.amount / 100:.3g}", total * event.amount // 100, color)
    else:
        label = "+" * bool(strike.steps) + wording.short(event.amount)
        step = Step(event.marks, label, total + event.amount, look.CYAN)
    strike.steps.append(step)


class Tally(Widget):
    """`stepped` is told of each card as it is counted, and `counted` of each finished strike."""

    def __init__(
        self,
        content: Content,
        stepped: Callable[[str], object],
        counted: Callable[[Strike], object],
    ) -> None:
        super().__init__()
        self._content, self._stepped, self._counted = content, stepped, counted
        self._queue: deque[Strike] = deque()
        self._strike: Strike | None = None
        self._shown, self._wait = 0, 0.0

    def count(self, strike: Strike) -> None:
        self._queue.append(strike)

    def clear(self) -> None:
        self._queue.clear()
        self._strike = None
        self.repaint()

    def step(self, dt: float) -> None:
        self._wait = max(-dt, self._wait - dt)
        while self._queue and self._wait <= 0:
            if self._strike is not self._queue[0]:
                self._strike, self._shown = self._queue[0], 0
            self._shown += 1
            backlog = sum(len(strike.steps) for strike in self._queue)
            self._wait += min(STEP_SECONDS, LONGEST_COUNT / backlog)
            self._stepped(self._strike.steps[self._shown - 1].source)
            if self._shown > 1:
                note = min(self._shown, HIGHEST_NOTE)
                self.desktop.services.audio.play(battle_sounds.count, note)
            if self._shown == len(self._strike.steps):
                self._counted(self._queue.popleft())
            self.repaint()

    def paint(self, pen: Canvas) -> None:
        area, strike = self.bounds, self._strike
        if not strike:
            hint = "消行就是攻击，得分就是伤害"
            pen.text(hint, *area.center, fade(look.MUTED, 0.6), size=17, align=CENTER)
            return
        steps, done = strike.steps[: self._shown], self._shown == len(strike.steps)
        total = wording.number(strike.damage if done else steps[-1].total)
        color = look.GOLD if done else look.INK
        low = area.h < LOW_PANEL  # then the steps stand beside the words, not beneath them
        chips = (
            Rect(8, 8, area.w - 230, area.h - 12) if low else Rect(8, 48, area.w - 16, area.h - 52)
        )
        pen.text(
            total, area.w - PAD, 56 if low else 26, color, size=34, face=Face.BOLD, align=RIGHT
        )
        if low:
            pen.text(strike.title, area.w - PAD, 20, look.INK, size=18, align=RIGHT, width=210)
        else:
            room = area.w - 3 * PAD - pen.text_width(total, 34, Face.BOLD)
            pen.text(strike.title, PAD, 26, look.INK, size=20, face=Face.BOLD, width=room)
        widths = [max(44, pen.text_width(step.label, 16, Face.BOLD) + 9) for step in steps]
        while sum(widths) > chips.w:  # the earliest steps make way
            del widths[0], steps[0]
        x = chips.x
        for step, width in zip(steps, widths, strict=True):
            self._paint_step(pen, Rect(x, chips.y, width, chips.h), step)
            x += width

    def _paint_step(self, pen: Canvas, cell: Rect, step: Step) -> None:
        side = min(38, cell.h - 22)
        tile = Rect(cell.center[0] - side / 2, cell.y, side, side)
        if upgrade := self._content.upgrades.get(step.source):
            look.draw_badge(pen, step.source, upgrade, tile)
        else:
            foe = step.source in self._content.foes
            color = look.RED if foe else look.MUTED
            word = "妖" if foe else "连" if step.source == "combo" else "消"
            look.draw_tile(pen, tile, color)
            pen.text(
                word, *tile.center, mix(color, WHITE, 0.4), size=20, face=Face.BOLD, align=CENTER
            )
        y = (tile.bottom + cell.bottom) / 2
        pen.text(step.label, tile.center[0], y, step.color, size=16, face=Face.BOLD, align=CENTER)
