"""The way into the races: their card in the menu, and the screen of goals and records."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Point, Rect
from game.engine.services import Services
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Drawing, Picture
from game.engine.ui.layout import Row
from game.engine.ui.theme import Tone
from game.rogue import look
from game.rogue.sprint import wording
from game.rogue.sprint.rules import KEPT_RESULTS, Goal, GoalRecords, load_rules, pace
from game.rogue.sprint.track import TINT
from models_procedural.color import CLEAR, WHITE, Color, fade, mix
from models_procedural.rogue.sky import sky

TITLE = "竞速"
RECORDS = "rogue/sprint"
ROW_HEIGHT = 34


def load_records(services: Services) -> dict[str, GoalRecords]:
    return services.profile.load(RECORDS, dict[str, GoalRecords]) or {}


def draw_stopwatch(pen: Canvas, centre: Point, radius: float, color: Color) -> None:
    (x, y), line = centre, radius / 7
    pen.circle(centre, radius, CLEAR, border=line, border_color=color)
    pen.line((x - radius / 3, y - 1.3 * radius), (x + radius / 3, y - 1.3 * radius), line, color)
    pen.line((x, y - radius), (x, y - 1.3 * radius), line, color)
    pen.line(centre, (x + 0.38 * radius, y - 0.45 * radius), line, color)


class SprintCard(Control):
    def __init__(self, services: Services, command: Callable[[], object]) -> None:
        super().__init__(TITLE, command, name="sprint")
        records = load_records(services)
        self._bests = [
            f"{goal.name}　{wording.outcome_text(goal, records[key].results[0])}"
            for key, goal in load_rules()[1].items()
            if key in records and records[key].results
        ]

    def on_hover(self, point: Point | None) -> None:
        if point and self.screen.focus is not self:
            self.screen.set_focus(self)

    def paint(self, pen: Canvas) -> None:
        area, lit = self.bounds, self.screen.focus is self
        look.draw_glass(pen, area, look.GREEN, lit=lit)
        draw_stopwatch(pen, (74, area.h / 2 + 4), 23, mix(look.GREEN, WHITE, 0.25))
        wide = area.w > 600
        y = area.h / 2 if wide else 40
        pen.text(self.text, 140, y, look.INK, size=32, face=Face.BOLD)
        about = (232, y + 2) if wide else (140, y + 46)
        pen.text("40 行和两分钟，比手速", *about, look.INK if lit else look.MUTED, size=18)
        bests = self._bests or ["还没有纪录"]
        for index, best in enumerate(bests):
            line = y + 26 * (index - (len(bests) - 1) / 2)
            pen.text(best, area.w - 24, line, look.GREEN, size=17, align=RIGHT)


class Lobby(look.MenuScreen):
    """`race` and `watch` take a goal's id."""

    def __init__(
        self,
        goals: dict[str, Goal],
        records: dict[str, GoalRecords],
        chosen: str,
        race: Callable[[str], object],
        watch: Callable[[str], object],
        *buttons: Button,
    ) -> None:
        backdrop = Picture(sky)
        backdrop.node.set_color_scale(TINT)
        self._heading = Drawing(_paint_heading)
        self._buttons = Row(*(button.growing() for button in buttons))
        super().__init__(
            "sprint", backdrop, self._heading, theme=look.THEME, back=buttons[-1].activate
        )
        self._sheets = []
        for key, goal in goals.items():
            kept = records.get(key, GoalRecords())
            start = Button("开始", partial(race, key), name=key, tone=Tone.PRIMARY)
            replay = Button("最佳回放", partial(watch, key), name=f"replay_{key}")
            replay.enabled = kept.replay is not None
            sheet = self.add(Drawing(partial(_paint_sheet, goal, kept)))
            self._sheets.append((sheet, self.add(Row(start.growing(), replay.growing()))))
            if key == chosen:
                self.set_focus(start)
        self.add(self._buttons)

    def on_resize(self) -> None:
        heading = (0, 20, 1280, 84), (0, 30, 720, 84)
        buttons = (390, 616, 500, 84), (110, 1146, 500, 84)
        if self.enlarged:  # the buttons move up beside the heading
            heading = (130, 20, 210, 84), (60, 30, 210, 84)
            buttons = (650, 20, 500, 84), (290, 30, 370, 84)
        self._heading.at(self.spot(*heading, (10, 4, 210, 60), (0, 2, 190, 60)))
        for index, (sheet, row) in enumerate(self._sheets):
            wide, tall = (130 + 520 * index, 116, 500, 480), (60, 130 + 500 * index, 600, 480)
            spot = self.spot(
                wide, tall, (6 + 424 * index, 66, 418, 410), (10, 66 + 394 * index, 460, 388)
            )
            sheet.at(spot)
            height, margin = 84 - 29 * self.squeeze, 20 - 11 * self.squeeze
            row.at(Rect(spot.x + 24, spot.bottom - height - margin, spot.w - 48, height))
        self._buttons.at(self.spot(*buttons, (430, 5, 418, 55), (190, 5, 280, 55)))


def _paint_heading(pen: Canvas, area: Rect) -> None:
    x, y = area.center
    draw_stopwatch(pen, (x - 64, y + 5), 22, look.GREEN)
    pen.text(TITLE, x + 26, y, look.INK, size=48, face=Face.BOLD, align=CENTER)


def _paint_sheet(goal: Goal, records: GoalRecords, pen: Canvas, area: Rect) -> None:
    color, right = look.CYAN if goal.lines else look.GOLD, area.w - 28
    look.draw_glass(pen, area, color, lit=False)
    pen.text(goal.name, 28, 50, mix(color, WHITE, 0.3), size=40, face=Face.BOLD)
    pen.text(goal.about, 28, 96, look.INK, size=19)
    if records.finished:
        pen.text(f"完成 {records.finished} 次", right, 96, look.MUTED, size=17, align=RIGHT)
    pen.box(Rect(28, 124, area.w - 56, 1), fade(color, 0.35))
    columns = (0.42 * area.w, 0.67 * area.w, right)
    for word, x in zip(("成绩", "每秒块数", "日期"), columns, strict=True):
        pen.text(word, x, 150, look.MUTED, size=16, align=RIGHT)
    pitch = min(ROW_HEIGHT, (area.h - 274) / (KEPT_RESULTS - 1))
    for index in range(KEPT_RESULTS):
        y, ink = 190 + index * pitch, look.INK if index else color
        pen.text(str(index + 1), 36, y, look.MUTED, size=19)
        cells = ("—", "", "")
        if index < len(records.results):
            result = records.results[index]
            speed = f"{pace(result.pieces, result.ticks):.2f}"
            cells = (wording.outcome_text(goal, result), speed, f"{result.date:%Y-%m-%d}")
        else:
            ink = fade(look.MUTED, 0.5)
        for cell, x in zip(cells, columns, strict=True):
            pen.text(cell, x, y, ink, size=19, align=RIGHT)
