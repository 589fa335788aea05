"""What the panels round the well show."""

import math
from typing import NamedTuple

from game.engine.geometry import Rect
from game.engine.input.keymap import Keymap
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.rogue import look
from game.rogue.look import INK, MUTED
from game.rogue.modes import Gauge
from game.rogue.rules.content import Upgrade
from game.tetromino.ruleset import RuleSet
from models_procedural.color import WHITE, fade, mix

PAD = 18
SLOT_HEIGHT = 72
LEGEND = {
    "移动": ("left", "right"), "旋转": ("turn", "turn_back", "turn_half"), "软降": ("down",),
    "直落": ("drop",), "暂存": ("hold",), "暂停": ("pause",), "重开": ("restart",),
}  # fmt: skip

Legend = list[tuple[str, list[str]]]


class Queue(NamedTuple):
    kinds: tuple[str, ...]
    slots: int


class Held(NamedTuple):
    unlocked: bool
    kind: str | None
    usable: bool


def paint_gauge(pen: Canvas, area: Rect, gauge: Gauge) -> None:
    right, foot = area.w - PAD, area.h - 22
    if gauge.share is not None:
        look.draw_bar(pen, Rect(PAD, foot - 30, area.w - 2 * PAD, 9), gauge.share, gauge.color)
    pen.text(gauge.caption, PAD, 23, MUTED, size=16)
    pen.text(gauge.aside, right, 23, MUTED, size=16, align=RIGHT)
    y, size = (56, 30) if gauge.share is not None else (68, 42)
    pen.text(gauge.headline, PAD, y, mix(gauge.color, WHITE, 0.45), size=size, face=Face.BOLD)
    pen.text(gauge.note, PAD, foot, INK, size=17)
    pen.text(gauge.footnote, right, foot, INK, size=17, align=RIGHT)


def paint_queue(rules: RuleSet, pen: Canvas, area: Rect, queue: Queue) -> None:
    x = area.w / 2
    pen.text("下一个", x, 23, MUTED, size=16, align=CENTER)
    for slot in range(queue.slots):
        centre = (x, 76 + slot * SLOT_HEIGHT)
        if slot < len(queue.kinds):
            look.draw_shape(pen, rules, queue.kinds[slot], centre, 20 if slot else 24)
        else:
            look.draw_icon(pen, "lock", centre, 30, fade(MUTED, 0.25))


def paint_held(rules: RuleSet, pen: Canvas, area: Rect, held: Held) -> None:
    centre = (area.w / 2, 76)
    pen.text("暂存" if held.unlocked else "暂存未解锁", centre[0], 23, MUTED, size=16, align=CENTER)
    if held.kind:
        look.draw_shape(pen, rules, held.kind, centre, 24, fade(WHITE, 1 if held.usable else 0.35))
    else:
        look.draw_icon(pen, "hold" if held.unlocked else "lock", centre, 36, fade(MUTED, 0.3))


def tile_grid(room: Rect, count: int, largest: float) -> list[Rect]:
    """The largest equal squares that fit that many into the room."""
    columns = math.ceil(room.w / largest)
    while math.ceil(count / columns) * room.w / columns > room.h:
        columns += 1
    pitch = room.w / columns
    places = (divmod(index, columns) for index in range(count))
    return [
        Rect(room.x + x * pitch, room.y + y * pitch, pitch, pitch).inset(2.5) for y, x in places
    ]


def paint_owned(pen: Canvas, tile: Rect, key: str, upgrade: Upgrade, stacks: int) -> None:
    look.draw_badge(pen, key, upgrade, tile)
    if stacks > 1:
        corner = (tile.right - 6, tile.bottom - 6)
        pen.circle(corner, 9.5, look.color_of(upgrade))
        pen.text(str(min(stacks, 99)), *corner, look.NIGHT, size=14, face=Face.BOLD, align=CENTER)


def legend(keymap: Keymap, can_hold: bool, *, quick_restart: bool = False) -> Legend:
    """Each row's word, and the first keyboard key of each of its actions."""

    def cap(action: str) -> str:
        key = keymap.label(action).split(" / ")[0]
        return f"长按 {key}" if key and action == "restart" and not quick_restart else key

    return [
        (word, [cap(action) for action in actions])
        for word, actions in LEGEND.items()
        if can_hold or "hold" not in actions
    ]


def paint_legend(pen: Canvas, area: Rect, rows: Legend) -> None:
    pitch = min(36, (area.h - 14) / len(rows))
    for number, (word, labels) in enumerate(rows):
        x, y = PAD + 50.0, area.h - 22 - pitch * (len(rows) - 1 - number)
        pen.text(word, PAD, y, MUTED, size=16)
        for label in filter(None, labels):
            cap = Rect(x, y - 14, max(32, pen.text_width(label, 16) + 18), 28)
            pen.box(cap, fade(look.NIGHT, 0.5), radius=6, border=1, border_color=fade(MUTED, 0.5))
            pen.text(label, *cap.center, INK, size=16, align=CENTER)
            x = cap.right + 6
