"""成绩: best times, the month's daily challenges, and achievements."""

import calendar
import datetime
from functools import partial

from game.engine.achievements import Achievement
from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.controls.values import Tabs
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column
from game.engine.ui.widget import Widget
from game.words.rules.library import CUSTOM, achievements, levels, packs
from game.words.rules.progress import DAILY, Progress, Time
from game.words.rules.round import clock_text
from game.words.style import ACCENT, GREEN, INK, MUTED, RADIUS, SMALL, SUNNY, THEME, draw_tick
from models_procedural.color import CLEAR, WHITE, mix, rgb

PAGES = {"times": "最佳时间", "days": "每日挑战", "awards": "成就"}
MEDALS = ("🥇", "🥈", "🥉")
TIME_ROW = 46
QUIET = rgb("#f0f3ff")


def _board_title(board: str) -> str:
    if board.startswith(CUSTOM):
        _, size, count, *level = board.split("/")
        titles = (levels()[name].title for name in level if name in levels())
        return " · ".join((f"自定义 {size}×{size}", f"{count} 词", *titles))
    return "每日挑战" if board == DAILY else levels()[board].title


class RecordsDialog(Dialog):
    def __init__(self, progress: Progress, today: datetime.date) -> None:
        self._progress, self._today = progress, today
        self._rows = Column(gap=12)
        self._scroll = ScrollView(self._rows)
        tabs = Tabs(PAGES, "times", self._show)
        body = Column(tabs, self._scroll.growing())
        super().__init__("成绩", body, cancel="返回", name="records", span=28, tall=True)
        self.set_focus(tabs.children[0])
        self._show(tabs.value)

    def _show(self, page: str) -> None:
        rows = {"times": self._times, "days": self._days, "awards": self._awards}[page]()
        self._rows.replace(*rows)
        self._scroll.scroll_to(0)

    def _times(self) -> list[Widget]:
        times = self._progress.times
        boards = [*levels(), DAILY, *sorted(board for board in times if board.startswith(CUSTOM))]
        return [
            Drawing(partial(self._paint_board, board, times.get(board, []))).sized(
                height=80 + TIME_ROW * len(times.get(board, []))
            )
            for board in boards
        ]

    def _paint_board(self, board: str, times: list[Time], pen: Canvas, area: Rect) -> None:
        pen.box(area, QUIET, radius=RADIUS)
        pen.text(_board_title(board), 24, 40, INK, face=Face.BOLD)
        tally = f"完成 {self._progress.wins(board)} 次" if times else "还没有成绩"
        pen.text(tally, area.w - 24, 40, MUTED, size=SMALL, align=RIGHT)
        for rank, time in enumerate(times):
            y, pack = 90 + rank * TIME_ROW, packs().get(time.pack)
            pen.text(
                MEDALS[rank] if rank < len(MEDALS) else str(rank + 1), 42, y, MUTED, align=CENTER
            )
            pen.text(clock_text(time.seconds), 78, y, INK if rank else ACCENT, face=Face.BOLD)
            source = f"{pack.icon} {pack.title}" if pack else "✏️ 我的词表"
            pen.text(source, 0.36 * area.w, y, MUTED, size=24)
            pen.text(time.day, area.w - 24, y, MUTED, size=SMALL, align=RIGHT)

    def _days(self) -> list[Widget]:
        progress, today = self._progress, self._today
        streaks = f"已连续 {progress.streak(today)} 天 · 最长 {progress.tally('streak')} 天"
        summary = Label(f"🔥 {streaks} · 共 {len(progress.days)} 天", size=26, align=CENTER)
        weeks = calendar.Calendar().monthdayscalendar(today.year, today.month)
        return [
            summary,
            Drawing(partial(self._paint_month, weeks)).sized(height=110 + 76 * len(weeks)),
        ]

    def _paint_month(self, weeks: list[list[int]], pen: Canvas, area: Rect) -> None:
        today, pitch = self._today, area.w / 7
        pen.text(
            f"{today.year} 年 {today.month} 月", area.w / 2, 26, INK, face=Face.BOLD, align=CENTER
        )
        for column, name in enumerate("一二三四五六日"):
            pen.text(name, (column + 0.5) * pitch, 78, MUTED, size=SMALL, align=CENTER)
        for row, week in enumerate(weeks):
            for column, day in enumerate(week):
                if not day:
                    continue
                rect = Rect(column * pitch, 104 + 76 * row, pitch, 76).inset(4)
                seconds, (x, y) = self._progress.days.get(str(today.replace(day=day))), rect.center
                done = seconds is not None
                pen.box(rect, mix(GREEN, WHITE, 0.75) if done else QUIET, radius=RADIUS)
                if day == today.day:
                    pen.box(rect, CLEAR, radius=RADIUS, border=3, border_color=ACCENT)
                ink = INK if day <= today.day else MUTED
                pen.text(str(day), x, y - 14 * done, ink, size=24, face=Face.BOLD, align=CENTER)
                if seconds is not None:
                    pen.text(
                        clock_text(seconds), x, y + 15, INK, size=SMALL, align=CENTER, width=rect.w
                    )

    def _awards(self) -> list[Widget]:
        earned, awards = self._progress.earned, achievements()
        count = Label(f"已获得 {len(earned)} / {len(awards)}", size=24, muted=True, align=CENTER)
        names = sorted(awards, key=lambda name: name not in earned)
        rows = (Drawing(partial(self._paint_award, awards[name], name in earned)) for name in names)
        return [count, *(row.sized(height=100) for row in rows)]

    def _paint_award(self, award: Achievement, earned: bool, pen: Canvas, area: Rect) -> None:
        pen.box(area, mix(SUNNY.top, WHITE, 0.6) if earned else QUIET, radius=RADIUS)
        pen.emoji(award.icon, Rect(20, 20, 60, 60), alpha=1 if earned else 0.45)
        pen.text(award.title, 100, 33, INK, face=Face.BOLD)
        pen.text(award.how, 100, 70, MUTED, size=SMALL)
        if earned:
            draw_tick(pen, (area.w - 48, 50), 24)
            return
        tally, bar = self._progress.tally(award.measure), Rect(area.w - 124, 60, 100, 10)
        pen.text(f"{tally} / {award.goal}", bar.center[0], 36, MUTED, size=SMALL, align=CENTER)
        pen.box(bar, THEME.outline, radius=5)
        pen.box(bar._replace(w=bar.w * min(1, tally / award.goal)), ACCENT, radius=5)
