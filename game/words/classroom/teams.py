"""The teams' cards, and the standings at the end."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.engine.clock import linear
from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.display import Drawing
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.words.playing.grid_layout import cut
from game.words.rules.teams import Match
from game.words.style import INK, RADIUS, SECONDS, Card, fitted, reduced_motion
from models_procedural.color import BLACK, CLEAR, WHITE, Color, fade, mix, rgb


class Team(NamedTuple):
    name: str
    mascot: str
    color: Color


TEAMS = (
    Team("红队", "🦊", rgb("#ff7d8e")),
    Team("蓝队", "🐳", rgb("#55b4ff")),
    Team("黄队", "🐯", rgb("#ffb829")),
    Team("绿队", "🐸", rgb("#3fd68a")),
)
PODIUM_HEIGHT = 380


class _Nudge(Control):
    def paint(self, pen: Canvas) -> None:
        center, lit = self.bounds.center, self.ringed or self.look is not Look.READY
        pen.circle(
            center, 27, fade(WHITE, 1 if lit else 0.7), border=3 * self.ringed, border_color=INK
        )
        pen.text(self.text, *center, INK, size=30, face=Face.BOLD, align=CENTER)


def team_name(match: Match, team: int) -> str:
    return match.names.get(team, TEAMS[team].name)


class _Name(Control):
    """The mascot over the name, and the score: beside them, or in a tall card below."""

    def __init__(self, match: Match, team: int, command: Callable[[], object]) -> None:
        self._mascot = TEAMS[team].mascot
        self.score = Drawing(lambda pen, area: self._paint_score(match.scores[team], pen, area))
        super().__init__(team_name(match, team), command, self.score, name=f"team.{team + 1}")

    def _halves(self) -> list[Rect]:
        tall = self.bounds.h > 1.3 * self.bounds.w
        return cut(self.bounds.inset(0, 6), [3, 2] if tall else [4, 3], down=tall, gap=0)

    def arrange(self) -> None:
        self.score.place(self._halves()[1])

    def _paint_score(self, score: int, pen: Canvas, area: Rect) -> None:
        size = min(104, area.h, 1.6 * area.w / len(str(score)))
        pen.text(str(score), *area.center, INK, size=0.92 * size, face=Face.BOLD, align=CENTER)

    def paint(self, pen: Canvas) -> None:
        if self.ringed:
            self.theme.draw_focus(pen, self.bounds.inset(6, 12))
        area = self._halves()[0]
        size = fitted(pen, self.text, 30 if area.h > 140 else 24, area.w + 16, least=17)
        (x, y), side = area.center, min(104, area.h - size - 10, 0.9 * area.w)
        pen.emoji(self._mascot, Rect.around(x, y - size / 2 - 2, side, side))
        pen.text(self.text, x, y + side / 2 + 2, INK, size=size, face=Face.BOLD, align=CENTER)


class TeamCard(Card):
    def __init__(
        self,
        match: Match,
        team: int,
        take_turn: Callable[[int], object],
        adjust: Callable[[int, int], object],
    ) -> None:
        self._match, self._team, color = match, team, TEAMS[team].color
        self._name = _Name(match, team, partial(take_turn, team))
        self._less = _Nudge("－", partial(adjust, team, -1), name=f"score.{team + 1}.less")
        self._more = _Nudge("＋", partial(adjust, team, 1), name=f"score.{team + 1}.more")
        super().__init__(self._less, self._name, self._more)
        self.face = (mix(color, WHITE, 0.72), mix(color, WHITE, 0.5))
        self._shown = match.scores[team]

    def update(self) -> None:
        def swell(share: float) -> None:
            self._name.score.pose(zoom=1 + 0.5 * math.sin(math.pi * share))

        score = self._match.scores[self._team]
        if score > self._shown and not reduced_motion(self):
            self.clock.tween(1.5 * SECONDS, swell, linear)
        self._shown, self._name.text = score, team_name(self._match, self._team)
        self._name.score.repaint()
        self.repaint()

    def arrange(self) -> None:
        area, side = self.bounds, max(80, self.finger)
        self._less.place(area._replace(w=side))
        self._name.place(area.inset(side, 0))
        self._more.place(area._replace(x=area.w - side, w=side))

    def paint(self, pen: Canvas) -> None:
        if self._match.turn == self._team:
            color = mix(TEAMS[self._team].color, BLACK, 0.18)
            pen.box(self.bounds.inset(-3), CLEAR, radius=RADIUS + 3, border=9, border_color=color)


def podium(match: Match) -> Widget:
    def paint(pen: Canvas, area: Rect) -> None:
        pitch, best = area.w / len(match.scores), max(1, *match.scores)
        for team, score in enumerate(match.scores):
            (_, mascot, color), name = TEAMS[team], team_name(match, team)
            height = 110 + (area.h - 270) * score / best
            block = Rect.around(
                (team + 0.5) * pitch, area.h - height / 2, min(200, pitch - 16), height
            )
            x = block.center[0]
            pen.box(block, mix(color, WHITE, 0.45), to=color, radius=RADIUS)
            pen.emoji(mascot, Rect.around(x, block.y - 50, 92, 92))
            if team in match.leaders and score:
                pen.emoji("👑", Rect.around(x, block.y - 124, 64, 64))
            pen.text(str(score), x, block.y + 38, INK, size=52, face=Face.BOLD, align=CENTER)
            pen.text(name, x, block.y + 86, INK, size=26, face=Face.BOLD, align=CENTER)

    return Drawing(paint).sized(height=PODIUM_HEIGHT)
