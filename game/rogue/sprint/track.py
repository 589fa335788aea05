"""The screen of a race or its replay: the well, hold, five previews, the clock and the splits."""

import math
from collections.abc import Callable
from functools import partial

from game.engine.game import Game
from game.engine.geometry import Rect
from game.engine.input.events import Action
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.display import LiveDrawing, Picture
from game.engine.ui.widget import Widget
from game.rogue import look, panels
from game.rogue.effects import Effects
from game.rogue.feedback import Feedback
from game.rogue.sprint import wording
from game.rogue.sprint.rules import SPLITS, Race, Result, pace
from game.rogue.well import Well
from game.tetromino.board import COLUMNS, ROWS
from game.tetromino.controls import TICK
from game.tetromino.play import Event, What
from game.tetromino.ruleset import RuleSet
from models_procedural.color import WHITE, Color, fade, mix, rgb
from models_procedural.rogue.sky import sky

PREVIEWS = 5
TINT = rgb("#46e0a6")
DIMMED = (0.1, 0.16, 0.24, 1)
LAST_SECONDS = 10
PACE_TICKS = 50  # the pace is read four times a second, or it would only flicker
PAD = 18
# Each part's place in the wide and in the portrait layout.
WELL = ((480, 52, 320, 640), (160, 226, 400, 800))
PANES = {
    "clock": ((50, 48, 270, 138), (16, 10, 338, 136)),
    "goal": ((50, 200, 270, 138), (366, 10, 338, 136)),
    "pace": ((960, 48, 270, 138), (580, 874, 124, 152)),
    "splits": ((960, 200, 270, 200), (16, 358, 124, 260)),
    "held": ((334, 48, 124, 120), (16, 226, 124, 118)),
    "queue": ((822, 48, 124, 420), (580, 226, 124, 420)),
}

Readout = tuple[str, str, str, Color]  # caption, figure, note and colour


class Track(look.RogueScreen):
    """`act` is offered each action first."""

    def __init__(
        self, name: str, game: Game, race: Race, best: Result | None, act: Callable[[Action], bool]
    ) -> None:
        self.race, self._best, self._act = race, best, act
        self._backdrop = Picture(sky)
        self._backdrop.node.set_color_scale(TINT)
        well, effects = Well(race, game.services.settings), Effects()
        self._panes: dict[str, Widget] = {
            "clock": LiveDrawing(self._clock_readout, _paint_readout),
            "goal": LiveDrawing(self._goal_readout, _paint_readout),
            "pace": LiveDrawing(self._pace_readout, _paint_readout),
            "splits": LiveDrawing(lambda: tuple(race.splits), self._paint_splits),
            "held": LiveDrawing(
                lambda: (race.play.held, race.play.hold_used), partial(_paint_held, race.rules)
            ),
            "queue": LiveDrawing(
                lambda: tuple(race.play.queue[:PREVIEWS]), partial(_paint_queue, race.rules)
            ),
        }
        finish = LiveDrawing(lambda: race.goal.lines - race.play.lines, _paint_finish_line)
        self.over_well: list[Widget] = [finish, well, effects, well.piece]
        self._pieces = tuple(self.over_well)
        self._scene = Widget(self._backdrop, *self._panes.values(), *self.over_well)
        super().__init__(name, self._scene, theme=look.THEME)
        self._feedback = Feedback(game.services, race, self._scene, effects)

    def show_events(self, events: list[Event]) -> None:
        """Points mean nothing against the clock, so they are not shown there."""
        timed = bool(self.race.goal.lines)
        self._feedback.show([each for each in events if not (timed and each.what == What.SCORED)])

    def dim(self) -> Callable[[], None]:
        """Hides the pieces too, so that a pause buys no time to think. Returns the way back."""
        pieces = (*self._pieces, self._panes["queue"], self._panes["held"])

        def show(shown: bool) -> None:
            self._scene.node.set_color_scale(WHITE if shown else DIMMED)
            for part in pieces:
                (part.node.show if shown else part.node.hide)()

        show(False)
        return partial(show, True)

    def on_action(self, action: Action) -> bool:
        return self._act(action) or super().on_action(action)

    def on_resize(self) -> None:
        # Cells are whole pixels, so that their sprites need no filtering.
        room = self.spot(*WELL)
        cell = max(1, math.floor(room.w / COLUMNS * self.scale)) / self.scale
        well = Rect.around(*room.center, COLUMNS * cell, ROWS * cell)
        for layer in self.over_well:
            layer.at(well)
        spots = [self.spot(*PANES[name]) for name in self._panes]
        for pane, spot in zip(self._panes.values(), spots, strict=True):
            pane.at(spot)
        well, *spots = (Rect(*(round(side * self.scale) for side in r)) for r in (well, *spots))
        self._backdrop.show(partial(sky, panels=spots, well=well, unit=self.scale))

    def _clock_readout(self) -> Readout:
        race, goal = self.race, self.race.goal
        if goal.lines:
            return "用时", wording.time_text(race.ticks, 1), self._best_note(), look.CYAN
        left = round(goal.seconds / TICK) - race.ticks
        color = look.RED if left * TICK <= LAST_SECONDS else look.CYAN
        return "剩余时间", wording.time_text(left, 1), f"消行 {race.play.lines}", color

    def _goal_readout(self) -> Readout:
        play, goal = self.race.play, self.race.goal
        if goal.lines:
            return (
                "还差",
                f"{max(0, goal.lines - play.lines)} 行",
                f"已消 {play.lines} 行",
                look.GOLD,
            )
        return "分数", f"{play.score:,}", self._best_note(), look.GOLD

    def _best_note(self) -> str:
        return f"最佳 {wording.outcome_text(self.race.goal, self._best)}" if self._best else ""

    def _pace_readout(self) -> Readout:
        race = self.race
        speed = pace(race.pieces, race.ticks + -race.ticks % PACE_TICKS)
        return "每秒块数", f"{speed:.2f}", f"共 {race.pieces} 块", look.GREEN

    def _paint_splits(self, pen: Canvas, area: Rect, splits: tuple[int, ...]) -> None:
        goal, narrow = self.race.goal, area.w < 200
        bests = self._best.splits if self._best else ()
        margin = 10 if narrow else PAD
        pen.text("分段", margin, 23, look.MUTED, size=16)
        pitch = (area.h - (58 if narrow else 48)) / SPLITS
        for index in range(SPLITS):
            y = 44 + pitch * (index + (0.25 if narrow else 0.5))
            pen.text(wording.split_name(goal, index), margin, y, look.MUTED, size=16)
            done, known = index < len(splits), index < len(bests)
            figure = splits[index] if done else bests[index] if known else None
            text = "—" if figure is None else wording.figure_text(goal, figure)
            color = look.INK if done else fade(look.MUTED, 0.55)
            gap, tone = (
                wording.lead(goal, splits[index], bests[index]) if done and known else ("", color)
            )
            if narrow:
                pen.text(gap or text, margin, y + 24, tone, size=17)
            else:
                pen.text(text, 176, y, color, size=17, align=RIGHT)
                pen.text(gap, area.w - PAD, y, tone, size=16, align=RIGHT)


def _paint_readout(pen: Canvas, area: Rect, readout: Readout) -> None:
    caption, figure, note, color = readout
    margin, size = (10, 34) if area.w < 200 else (PAD, 46)
    pen.text(caption, margin, 23, look.MUTED, size=16)
    pen.text(figure, margin, area.h / 2, mix(color, WHITE, 0.45), size=size, face=Face.BOLD)
    pen.text(note, margin, area.h - 25, look.INK, size=17)


def _paint_held(rules: RuleSet, pen: Canvas, area: Rect, held: tuple[str | None, bool]) -> None:
    panels.paint_held(rules, pen, area, panels.Held(True, held[0], not held[1]))


def _paint_queue(rules: RuleSet, pen: Canvas, area: Rect, kinds: tuple[str, ...]) -> None:
    panels.paint_queue(rules, pen, area, panels.Queue(kinds, PREVIEWS))


def _paint_finish_line(pen: Canvas, area: Rect, lines_left: int) -> None:
    """Once the last rows fit into the well, a line shows how high they reach."""
    if 0 < lines_left < ROWS:
        side = area.w / COLUMNS
        y, square = area.h - lines_left * side, side / 4
        for step in range(4 * COLUMNS):
            pen.box(
                Rect(step * square, y - step % 2 * square - square, square, square),
                fade(WHITE, 0.22),
            )
        pen.text(str(lines_left), area.w / 2, y - 34, fade(WHITE, 0.3), size=24, align=CENTER)
