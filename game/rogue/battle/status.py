"""The player's panel: level and experience, score, coins and shields."""

from typing import NamedTuple

from game.engine.geometry import Point, Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import RIGHT, Canvas
from game.rogue import look, wording
from game.rogue.rules import state
from game.rogue.rules.content import Content
from game.rogue.rules.state import Run
from models_procedural.color import Color

PAD = 16


class Status(NamedTuple):
    level: int
    exp: int
    needed: int
    score: int
    coins: int
    shields: int


def read_status(run: Run, content: Content) -> Status:
    needed = state.exp_needed(run, content)
    return Status(run.level, run.exp, needed, run.play.score, run.coins, run.shields)


def paint_amount(pen: Canvas, icon: str, amount: int, at: Point, color: Color) -> float:
    """An icon and a number. Returns where they end."""
    look.draw_icon(pen, icon, (at[0] + 12, at[1]), 28, color)
    text = wording.short(amount)
    pen.text(text, at[0] + 28, at[1], look.INK, size=19, face=Face.BOLD)
    return at[0] + 28 + pen.text_width(text, 19, Face.BOLD)


def paint_status(pen: Canvas, area: Rect, status: Status) -> None:
    narrow, right = area.w < 200, area.w - PAD
    level = wording.level(status.level)
    pen.text(level, PAD, 27, look.GREEN, size=26, face=Face.BOLD)
    look.draw_bar(pen, Rect(PAD, 52, area.w - 2 * PAD, 9), status.exp / status.needed, look.GREEN)
    if narrow:
        pen.text(wording.short(status.score), PAD, 88, look.GOLD, size=26, face=Face.BOLD)
        paint_amount(pen, "coin", status.coins, (PAD, 126), look.GOLD)
        paint_amount(pen, "shield", status.shields, (PAD, 162), look.CYAN)
        return
    exp = f"{wording.short(status.exp)} / {wording.short(status.needed)}"
    room = area.w - 2.5 * PAD - pen.text_width(level, 26, Face.BOLD)
    exp = next((t for t in (f"经验 {exp}", exp) if pen.text_width(t, 16) <= room), "")
    pen.text(exp, right, 29, look.MUTED, size=16, align=RIGHT)
    x = paint_amount(pen, "coin", status.coins, (PAD - 2, 92), look.GOLD)
    x = paint_amount(pen, "shield", status.shields, (x + 8, 92), look.CYAN)
    score = wording.number(status.score)
    if pen.text_width(score, 26, Face.BOLD) > right - x - 8:
        score = wording.short(status.score)
    pen.text(score, right, 92, look.GOLD, size=26, face=Face.BOLD, align=RIGHT)
