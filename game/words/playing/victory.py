"""你赢了！"""

import math
from collections.abc import Callable
from functools import partial

from game.engine.clock import linear, overshoot
from game.engine.geometry import Rect
from game.engine.input.events import Action, Gesture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing, Label, Panel, Picture
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Grid, Row
from game.engine.ui.widget import Widget
from game.words.playing.confetti import Confetti
from game.words.rules.entries import Entry, brief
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
    draw_tick,
    fitted,
    is_wide,
    reduced_motion,
)
from models_procedural.color import WHITE, rgb
from models_procedural.words import sounds
from models_procedural.words.backdrop import frost, sky

WIDTH = 672
IN_A_ROW = 5
FRAME = 330  # the height of the card without its results
MOST_AWARDS = 2  # listed by name


def _paint_medal(pen: Canvas, area: Rect) -> None:
    x, y = area.center
    for ray in range(12):
        dx, dy = math.cos(math.tau * ray / 12), math.sin(math.tau * ray / 12)
        far = 104 if ray % 2 else 114
        if dy < 0.6:
            pen.line((x + 94 * dx, y + 94 * dy), (x + far * dx, y + far * dy), 8, SUNNY.bottom)
    pen.circle(area.center, 80, rgb("#fff6d6"), to=SUNNY.top, border=7, border_color=WHITE)
    pen.emoji("🏆", Rect.around(x, y + 2, 100, 100))


def _paint_title(pen: Canvas, area: Rect) -> None:
    x, y = area.w / 2 + 20, area.h / 2  # the exclamation mark is mostly empty room
    pen.text(
        "你赢了！",
        x,
        y,
        ACCENT,
        size=fitted(pen, "你赢了！", 84, area.w),
        face=Face.BOLD,
        align=CENTER,
    )


def _paint_word(entry: Entry, text: str, pen: Canvas, area: Rect) -> None:
    x, side = area.w / 2, 48
    for index, emoji in enumerate(entry.pictures):
        pen.emoji(emoji, Rect(x + (index - len(entry.pictures) / 2) * side, 0, side, side))
    if not entry.pictures:
        draw_tick(pen, (x, side / 2), 0.4 * side)
    size = fitted(pen, text, SMALL, area.w)
    pen.text(text, x, 64, INK, size=size, face=Face.BOLD, align=CENTER)
    meaning = brief(entry.meaning, lambda part: pen.text_width(part, SMALL) <= area.w)
    size = fitted(pen, meaning, SMALL, area.w, least=17)
    pen.text(meaning, x, 90, MUTED, size=size, align=CENTER, width=area.w)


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
    text = f"新成就：{names}{more}"
    return [Label(text, size=24, color=rgb("#a86400"), align=CENTER)] if awards else []


def _review_note(won: Round) -> list[Widget]:
    text = f"用过提示的 {len(won.hints)} 个单词已经放进“复习”"
    return [Label(text, size=SMALL, muted=True, align=CENTER)] if won.hints else []


class Victory(Screen):
    def __init__(
        self,
        won: Round,
        outcome: Outcome,
        streak: int,
        *,
        lower: bool,
        again: Callable[[], object],
        share: Callable[[], object],
        close: Callable[[], object],
    ) -> None:
        self._again = again
        self._words = [
            Drawing(partial(_paint_word, entry, entry.text(lower=lower))).sized(height=106)
            for entry in (answer.entry for answer in won.puzzle.answers)
        ]
        across = math.ceil(len(self._words) / math.ceil(len(self._words) / IN_A_ROW))
        button = IconButton("再玩一次", "refresh", again, name="again", finish=BOLD).sized(
            height=96
        )
        button.baked = False
        others = Button("看看盘面", close, name="close"), Button("分享这道题", share, name="share")
        self._headroom = Widget().sized(height=36)
        results = Column(
            Drawing(_paint_title).sized(height=104),
            Grid(across, *self._words, gap=6),
            _figures(won, outcome, streak),
            *_awards(outcome.earned),
            *_review_note(won),
        )
        self._results = results
        content = Column(
            self._headroom,
            ScrollView(results).growing(),
            button,
            Row(*(each.growing() for each in others), gap=12),
        )
        self._medal = Drawing(_paint_medal).sized(160, 160).anchored(0.5, 0, dy=-80)
        self._card = Widget(Panel(content, padding=32), self._medal)
        self._glass = Picture(sky)
        super().__init__("victory", self._glass, self._card, back=close)
        self.set_focus(button)

    def arrange(self) -> None:
        """The medal needs room above the card; where there is none, the card takes all."""
        area = self.bounds
        width = min(area.w - 24, WIDTH if len(self._words) <= 2 * IN_A_ROW else 1.4 * WIDTH)
        roomy = self._results.wanted(width - 64)[1] + FRAME + 130 <= area.h
        self._medal.visible = self._headroom.visible = roomy
        self._card.sized(width).anchored(0.5, 0.5, dy=48 * roomy)
        self.padding = 0 if roomy else 12
        super().arrange()
        self._glass.place(area)

    def celebrate(self, behind: Widget) -> None:
        """What is behind gives way to a frosted photograph of it, which is cheaper to draw."""
        services, rect = self.desktop.services, behind.window_rect()
        self.visible = False
        photo = services.window.photograph().crop((rect.x, rect.y, rect.right, rect.bottom))
        self.visible = True
        self.desktop.refresh()
        self._glass.show(partial(frost, photo))
        self.cleanup.callback(setattr, behind, "visible", True)
        services.audio.play(sounds.fanfare)
        self.clock.tween(0.2, self.fade, then=partial(setattr, behind, "visible", False))
        if reduced_motion(self):
            return
        self.add(Confetti(services.random("confetti")))
        if is_wide(self.bounds):  # there is room for the confetti to fall behind the card
            self.add(self._card)
        self.clock.tween(SECONDS, lambda share: self._card.pose(zoom=0.8 + 0.2 * share), overshoot)
        self.clock.tween(0.5, lambda share: self._medal.pose(zoom=share), overshoot)
        self.clock.tween(0.9, self._hop, linear)

    def _hop(self, share: float) -> None:
        for index, word in enumerate(self._words):
            turn = max(0.0, min(1.0, 3 * share - 0.8 - 1.2 * index / len(self._words)))
            word.pose(dy=-18 * math.sin(math.pi * turn))

    def on_tap(self, gesture: Gesture) -> None:
        if self.back:
            self.back()

    def on_action(self, action: Action) -> bool:
        if action.id == "new" and action.pressed:
            self._again()
        return action.id == "new" or super().on_action(action)
