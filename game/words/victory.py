"""你赢了！"""

import math
from collections.abc import Callable

from game.engine.clock import linear, overshoot
from game.engine.geometry import Rect
from game.engine.input.events import Action, Gesture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.control import Button
from game.engine.ui.display import Drawing, Label, Panel
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Row
from game.engine.ui.widget import Widget
from game.words.confetti import Confetti
from game.words.rules.library import achievements
from game.words.rules.progress import Outcome
from game.words.rules.round import Round, clock_text
from game.words.style import (
    ACCENT,
    BOLD,
    INK,
    MUTED,
    RADIUS,
    SECONDS,
    SMALL,
    SUNNY,
    THEME,
    IconButton,
    calm,
    fitted,
)
from models_procedural.color import WHITE, fade, rgb
from models_procedural.words import sounds

WIDTH = 600
MOST_AWARDS = 3  # listed by name


def _paint_medal(pen: Canvas, area: Rect) -> None:
    x, y = area.center
    for ray in range(12):
        dx, dy = math.cos(math.tau * ray / 12), math.sin(math.tau * ray / 12)
        far = 104 if ray % 2 else 114
        if dy < 0.6:
            pen.line((x + 94 * dx, y + 94 * dy), (x + far * dx, y + far * dy), 8, SUNNY.bottom)
    pen.circle(area.center, 80, rgb("#fff6d6"), to=SUNNY.top, border=7, border_color=WHITE)
    pen.emoji("🏆", Rect.around(x, y + 2, 100, 100))


def _figure(caption: str, value: str, *, golden: bool = False) -> Widget:
    def paint(pen: Canvas, area: Rect) -> None:
        top, bottom, ink = SUNNY if golden else (THEME.raised, THEME.raised, INK)
        pen.box(area, top, to=bottom, radius=RADIUS)
        size = fitted(pen, value, 42, area.w - 20)
        pen.text(value, area.w / 2, 42, ink, size=size, face=Face.BOLD, align=CENTER)
        pen.text(caption, area.w / 2, 86, ink if golden else MUTED, size=SMALL, align=CENTER)

    return Drawing(paint).sized(height=112).growing()


def _figures(won: Round, outcome: Outcome, streak: int) -> Widget:
    time = _figure(
        "新纪录！" if outcome.record else "完成时间", clock_text(won.seconds), golden=outcome.record
    )
    if won.day:
        second = _figure("连续挑战", f"{streak} 天")
    elif outcome.best is not None:
        second = _figure("此前最佳" if outcome.record else "个人最佳", clock_text(outcome.best))
    else:
        second = _figure("找到单词", str(len(won.found)))
    return Row(time, second, _figure("用了提示", f"{sum(won.hints.values())} 次"), gap=12)


def _awards(earned: list[str]) -> list[Widget]:
    awards = [achievements()[name] for name in earned]
    names = "  ".join(f"{award.icon} {award.title}" for award in awards[:MOST_AWARDS])
    more = f" 等 {len(awards)} 项" if len(awards) > MOST_AWARDS else ""
    text = f"新成就\n{names}{more}" if len(awards) > 1 else f"新成就  {names}"
    return [Label(text, size=24, color=rgb("#a86400"), align=CENTER)] if awards else []


class Victory(Screen):
    def __init__(
        self,
        won: Round,
        outcome: Outcome,
        streak: int,
        *,
        again: Callable[[], object],
        share: Callable[[], object],
        close: Callable[[], object],
    ) -> None:
        self._again = again
        self._emoji = [
            Drawing(lambda pen, area, e=answer.entry: pen.emoji(e.pictures[-1], area)).sized(56, 56)
            for answer in won.puzzle.answers
        ]
        button = IconButton("再玩一次", "refresh", again, name="again", finish=BOLD).sized(
            height=96
        )
        others = Button("看看盘面", close, name="close"), Button("分享这道题", share, name="share")
        content = Column(
            Widget().sized(height=36),
            Label("你赢了！", size=80, face=Face.BOLD, color=ACCENT, align=CENTER),
            Widget(Row(*self._emoji, gap=10).anchored(0.5, 0)).sized(height=66),
            _figures(won, outcome, streak),
            *_awards(outcome.earned),
            button,
            Row(*(each.growing() for each in others), gap=12),
        )
        self._medal = Drawing(_paint_medal).sized(160, 160).anchored(0.5, 0, dy=-80)
        self._card = Widget(Panel(content, padding=32), self._medal)
        super().__init__("victory", self._card.sized(WIDTH).anchored(0.5, 0.5, dy=40), back=close)
        self.set_focus(button)

    def celebrate(self) -> None:
        services = self.desktop.services
        services.audio.play(sounds.fanfare)
        self.clock.tween(0.15, self._card.fade)
        if calm(self):
            return
        self.add(Confetti(services.random("confetti")))
        self.clock.tween(SECONDS, lambda share: self._card.pose(zoom=0.8 + 0.2 * share), overshoot)
        self.clock.tween(0.5, lambda share: self._medal.pose(zoom=share), overshoot)
        self.clock.tween(0.9, self._hop, linear)

    def _hop(self, share: float) -> None:
        for index, emoji in enumerate(self._emoji):
            turn = max(0.0, min(1.0, 3 * share - 0.8 - 1.2 * index / len(self._emoji)))
            emoji.pose(dy=-22 * math.sin(math.pi * turn))

    def paint(self, pen: Canvas) -> None:
        pen.box(self.bounds, fade(THEME.scrim, 0.6))

    def on_tap(self, gesture: Gesture) -> None:
        if self.back:
            self.back()

    def on_action(self, action: Action) -> bool:
        if action.id == "new" and action.pressed:
            self._again()
        return action.id == "new" or super().on_action(action)
