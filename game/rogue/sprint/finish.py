"""The end of a race."""

from collections.abc import Callable

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing
from game.engine.ui.layout import Row
from game.engine.ui.theme import Tone
from game.rogue import look
from game.rogue.sprint import wording
from game.rogue.sprint.rules import SPLITS, Race, Result, is_finished, pace
from models_procedural.color import fade

TILE_HEIGHT, SHEET_HEIGHT = 112, 486


class Finish(look.MenuScreen):
    """`best` is the record from before this race."""

    def __init__(
        self,
        race: Race,
        best: Result | None,
        is_best: bool,
        again: Callable[[], object],
        watch: Callable[[], object],
        back: Callable[[], object],
    ) -> None:
        self._race, self._best, self._is_best = race, best, is_best
        first = Button("再来一局", again, name="restart", tone=Tone.PRIMARY)
        others = Button("看回放", watch, name="replay"), Button("返回", back, name="back")
        self._sheet = Drawing(self._paint_sheet)
        self._buttons = Row(*(button.growing() for button in (first, *others)))
        super().__init__("over", self._sheet, self._buttons, back=back)
        self.set_focus(first)

    def on_resize(self) -> None:
        self._sheet.at(
            self.spot(
                (260, 50, 760, 520), (20, 280, 680, 520), (47, 6, 760, 404), (6, 130, 468, 486)
            )
        )
        self._buttons.at(
            self.spot(
                (300, 590, 680, 84), (30, 840, 660, 84), (87, 416, 680, 58), (12, 650, 456, 66)
            )
        )

    def _verdict(self) -> tuple[str, str]:
        race, goal, best = self._race, self._race.goal, self._best
        if not is_finished(race):
            return "到顶了", f"消了 {race.play.lines} 行，坚持了 {wording.time_text(race.ticks, 1)}"
        figure = wording.figure_text(goal, race.splits[-1])
        before = (
            f"　{'原纪录' if self._is_best else '最佳'} {wording.outcome_text(goal, best)}"
            if best
            else ""
        )
        return figure, ("新纪录！" * self._is_best + before).strip()

    def _paint_sheet(self, pen: Canvas, area: Rect) -> None:
        race, goal, x = self._race, self._race.goal, area.w / 2
        color = look.GOLD if self._is_best else look.CYAN if is_finished(race) else look.RED
        headline, note = self._verdict()
        unit = min(1, area.h / SHEET_HEIGHT)  # a low sheet has its lines closer together
        pen.text(f"竞速 · {goal.name}", x, 20 * unit, look.MUTED, size=22, align=CENTER)
        pen.box(Rect.around(x, 104 * unit, 360, 56), fade(color, 0.24), radius=28, blur=36)
        pen.text(headline, x, 100 * unit, color, size=88, face=Face.BOLD, align=CENTER)
        pen.text(note, x, 186 * unit, look.INK, size=22, align=CENTER)
        facts = [
            ("每秒块数", f"{pace(race.pieces, race.ticks):.2f}"),
            ("每块按键", f"{race.presses / max(1, race.pieces):.2f}"),
            ("四消 · T 旋", f"{race.fours} · {race.spins}"),
            ("块数", str(race.pieces)) if goal.lines else ("消行", str(race.play.lines)),
        ]
        for index in range(SPLITS):
            done = index < len(race.splits)
            figure = wording.figure_text(goal, race.splits[index]) if done else "—"
            facts.append((wording.split_name(goal, index), figure))
        width, bests = area.w / SPLITS, self._best.splits if self._best else ()
        for index, (word, figure) in enumerate(facts):
            row, column = divmod(index, SPLITS)
            top, height = 240 + row * TILE_HEIGHT, TILE_HEIGHT + 20 * row
            tile = Rect(column * width, top * unit, width, height * unit)
            tile, middle = tile.inset(5), tile.center[0]
            pen.box(tile, look.NIGHT, radius=12, border=1, border_color=fade(color, 0.4))
            pen.text(word, middle, tile.y + 26 * unit, look.MUTED, size=17, align=CENTER)
            size = 27 if width > 140 else 23
            pen.text(
                figure,
                middle,
                tile.y + 64 * unit,
                look.INK,
                size=size,
                face=Face.BOLD,
                align=CENTER,
            )
            if row and column < min(len(race.splits), len(bests)):
                gap, tone = wording.lead(goal, race.splits[column], bests[column])
                pen.text(gap, middle, tile.y + 99 * unit, tone, size=18, align=CENTER)
