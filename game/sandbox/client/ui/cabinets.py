"""The arcade cabinet and the puzzle board, from close up. Nothing is painted over their glass."""

from typing import Protocol

from game.engine.geometry import Rect
from game.engine.ui.canvas import CENTER, Canvas
from models_procedural.color import BLACK, WHITE, Color, mix, rgb

MARGINS = (128, 72)  # what the frame and the world beside it take of the width and the height
BEZEL = 8
VIOLET, PINK, CYAN, GOLD = (rgb(code) for code in ("#4a3f8f", "#f0568c", "#4fd0e0", "#f2c545"))
WOOD, CREAM, TILE = rgb("#a8703f"), rgb("#efe4c8"), rgb("#46505e")


class Painter(Protocol):
    def __call__(self, pen: Canvas, area: Rect, title: str) -> None: ...


def glass_of(area: Rect) -> Rect:
    width = min(area.w - MARGINS[0], (area.h - MARGINS[1]) * 16 / 9)
    return Rect.around(area.w / 2, area.h / 2 + 2, width, width * 9 / 16)


def _frame(pen: Canvas, hole: Rect, width: float, color: Color) -> Rect:
    outer = hole.inset(-width)
    for x in (outer.x, hole.right):
        pen.box(Rect(x, hole.y, width, hole.h), color)
    for y in (outer.y, hole.bottom):
        pen.box(Rect(outer.x, y, outer.w, width), color)
    return outer


def _beam(pen: Canvas, rect: Rect, color: Color) -> None:
    pen.box(rect._replace(h=2), mix(color, WHITE, 0.3))
    pen.box(rect.inset(0, 2), color)
    pen.box(rect._replace(y=rect.bottom - 2, h=2), mix(color, BLACK, 0.4))


def _knob(pen: Canvas, x: float, y: float, width: float, height: float, color: Color) -> None:
    pen.box(Rect.around(x, y + 2, width, height), mix(color, BLACK, 0.5))
    pen.box(Rect.around(x, y, width, height - 4), color)
    pen.box(Rect.around(x, y, width - 4, height), color)
    pen.box(Rect(x - width / 2 + 3, y - height / 2 + 1, 4, 2), mix(color, WHITE, 0.6))


def _arcade(pen: Canvas, area: Rect, title: str) -> None:
    body = _frame(pen, _frame(pen, glass_of(area), 3, rgb("#0c0a18")), BEZEL - 3, VIOLET)
    for x, color in ((body.x - 2, CYAN), (body.right, PINK)):
        pen.box(Rect(x, body.y, 2, body.h), color)
    marquee = Rect(body.x - 4, body.y - 27, body.w + 8, 27)
    _beam(pen, marquee, mix(PINK, VIOLET, 0.35))
    x, y = marquee.center
    for bulb in range(5, 16):
        for side in (-1, 1):
            pen.box(Rect.around(x + side * 16 * bulb, y, 4, 4), (GOLD, CYAN)[bulb % 2])
    deck = Rect(body.x - 10, body.bottom, body.w + 20, 24)
    _beam(pen, deck, mix(VIOLET, BLACK, 0.25))
    pen.box(Rect(body.x, deck.bottom, body.w, area.h - deck.bottom), mix(VIOLET, BLACK, 0.5))
    pen.box(Rect(x - 152, deck.y + 10, 4, 9), rgb("#c5ccd6"))
    _knob(pen, x - 150, deck.y + 7, 12, 10, PINK)
    for number, color in enumerate((CYAN, GOLD, PINK)):
        _knob(pen, x + 110 + 30 * number, deck.y + 11, 18, 8, color)
    pen.text("无需投币", x, deck.y + 12, CYAN, align=CENTER)
    pen.text(title, x, y, WHITE, size=24, align=CENTER, shadow=mix(VIOLET, BLACK, 0.4))


def _board(pen: Canvas, area: Rect, title: str) -> None:
    dark = mix(WOOD, BLACK, 0.45)
    body = _frame(pen, _frame(pen, _frame(pen, glass_of(area), 2, dark), BEZEL - 3, WOOD), 1, dark)
    for x in (body.x + 40, body.right - 56):
        pen.box(Rect(x, body.bottom, 16, area.h - body.bottom), mix(WOOD, BLACK, 0.2))
        pen.box(Rect(x + 12, body.bottom, 4, area.h - body.bottom), dark)
    _beam(pen, Rect(body.x - 4, body.bottom, body.w + 8, 7), WOOD)
    roof = Rect(body.x - 4, body.y - 18, body.w + 8, 18)
    _beam(pen, roof, TILE)
    for rib in range(int(roof.w // 12)):
        pen.box(Rect(roof.x + 6 + 12 * rib, roof.y + 2, 4, roof.h), mix(TILE, WHITE, 0.14))
    plaque = Rect.around(area.w / 2, body.y - 12, 120, 30)
    pen.box(plaque, rgb("#7a2a22"), border=1.5, border_color=GOLD)
    pen.text(title, *plaque.center, CREAM, size=24, align=CENTER)


CABINETS: dict[str, Painter] = {"rogue": _arcade, "words": _board}
