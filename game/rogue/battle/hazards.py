"""What a foe draws on the well: water, lines, a marked column, darkness and the coming attack."""

from typing import NamedTuple

from game.engine.geometry import Rect
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.display import LiveDrawing
from game.engine.ui.widget import Widget
from game.rogue import look
from game.rogue.battle.arena import IMMINENT
from game.rogue.rules import state
from game.rogue.rules.content import Content
from game.rogue.rules.state import Run
from game.tetromino import moves
from game.tetromino.board import COLUMNS, ROWS
from game.tetromino.play import Phase
from models_procedural.color import Color, fade, rgb

WATER: Color = rgb("#2f9dff")
DARKNESS: Color = rgb("#05050d", 0.97)
WARNING_PIECES = 2
COLUMN_ICONS = {"rocks": "attack_rocks", "web": "web", "roots": "roots", "gulp": "foe"}


class Zone(NamedTuple):
    rule: str
    value: float
    column: int | None
    soon: bool
    color: Color


class Threat(NamedTuple):
    rows: int  # that will rise
    shielded: int
    imminent: bool


def hazards(run: Run, content: Content) -> list[Widget]:
    """Layers for the well, over its stack."""

    def zone() -> Zone:
        fight, form = run.fight, state.form(run, content)
        soon = form.rule == "web" or -fight.pieces % form.value in range(1, WARNING_PIECES + 1)
        color = rgb(content.foes[fight.foe].tint)
        return Zone(form.rule, form.value, fight.column, soon and fight.column is not None, color)

    def light() -> tuple[int, int] | None:
        play = run.play
        if not (run.fight.health and state.stat(run, content, "dark")):
            return None
        if play.phase in (Phase.CLEARING, Phase.OVER):
            return None
        columns = [x for x, _ in moves.cells(content.rules, play.piece)] or [3, 6]
        return min(columns) - 1, max(columns) + 2

    def threat() -> Threat:
        fight = run.fight
        rises = fight.health and state.next_move(run, content).attack in ("rise", "rubble")
        rows = min(ROWS, fight.power) if rises else 0
        return Threat(rows, min(rows, run.shields), fight.beats <= IMMINENT)

    return [
        LiveDrawing(light, _paint_darkness),
        LiveDrawing(zone, _paint_zone),
        LiveDrawing(threat, _paint_threat),
    ]


def _paint_darkness(pen: Canvas, area: Rect, lit: tuple[int, int] | None) -> None:
    if lit:
        left, right = (min(COLUMNS, max(0, x)) * area.w / COLUMNS for x in lit)
        pen.box(area._replace(w=left), DARKNESS)
        pen.box(area._replace(x=right, w=area.w - right), DARKNESS)


def _paint_zone(pen: Canvas, area: Rect, zone: Zone) -> None:
    side = area.w / COLUMNS
    level = area.h - zone.value * side
    if zone.rule == "flood":
        pen.box(Rect(0, level, area.w, area.h - level), fade(WATER, 0.34), to=fade(WATER, 0.2))
        pen.box(Rect(0, level - 1, area.w, 2), fade(WATER, 0.9))
    elif zone.rule in ("glare", "blaze"):
        color = look.GOLD if zone.rule == "glare" else look.RED
        pen.box(Rect(0, level - 2 * side, area.w, 2 * side), fade(color, 0), to=fade(color, 0.28))
        pen.box(Rect(0, level - 1, area.w, 2), color)
    if zone.column is not None and zone.rule in COLUMN_ICONS:
        strip = Rect(zone.column * side, 0, side, area.h)
        pen.box(strip, fade(zone.color, 0.26 if zone.soon else 0.1))
        for x in (strip.x, strip.right - 1):
            pen.box(Rect(x, 0, 1, area.h), fade(zone.color, 0.8 if zone.soon else 0.35))
        centre = (strip.center[0], area.h + 21)
        look.draw_icon(pen, COLUMN_ICONS[zone.rule], centre, 28, zone.color)


def _paint_threat(pen: Canvas, area: Rect, threat: Threat) -> None:
    """Beside the well, a mark for each row that is coming; blue where a shield will stop it."""
    side = area.w / COLUMNS
    for row in range(threat.rows):
        color = look.RED if threat.imminent else look.ORANGE
        color = look.CYAN if row >= threat.rows - threat.shielded else color
        pen.box(Rect(-16, area.h - (row + 1) * side + 2, 7, side - 4), color, radius=3)
