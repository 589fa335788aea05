"""The build: slotted cards with their names, and beneath them those that take no slot."""

import math
from typing import NamedTuple

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.rogue import look
from game.rogue.panels import paint_owned, tile_grid
from game.rogue.rules import state
from game.rogue.rules.content import Content
from game.rogue.rules.effects import blast, fate, four
from game.rogue.rules.state import Run
from models_procedural.color import BLACK, CLEAR, fade

HEADER = 38
NAME_SIZE = 15
# Cards whose counter shows as a bar, and what fills it; 0 for the card's own value.
METERS = {
    "blast": 0, "bounty": 0, "sweeper": 0, "quarry": 0, "mason": 0, "powder": blast.MOST_POWDER,
    "sheath": four.MOST_SHEATHED, "streak": four.LONGEST_STREAK, "jackpot": fate.JACKPOT_CLEARS - 1,
}  # fmt: skip


class Tile(NamedTuple):
    key: str
    stacks: int
    meter: float | None
    idle: str  # why it does nothing now


class Build(NamedTuple):
    slotted: tuple[Tile, ...]
    others: tuple[Tile, ...]
    slots: int
    school: str
    factors: str  # what multiplies all damage, and all experience


def read_build(run: Run, content: Content) -> Build:
    def tile(key: str) -> Tile:
        full = key in METERS and (METERS[key] or state.value(run, content, key))
        meter = min(1, run.counters.get(key, 0) / full) if full else None
        spent = key == "last_chance" and run.counters.get(key)
        return Tile(
            key, run.owned[key], meter, "已用" if spent else "封" * (key == run.fight.sealed)
        )

    damage = math.prod(1 + share for _, share in state.card_stats(run, content, "damage"))
    kept = [key for key in run.owned if content.upgrades[key].most]
    return Build(
        tuple(tile(key) for key in kept if content.upgrades[key].slot),
        tuple(tile(key) for key in kept if not content.upgrades[key].slot),
        state.slots(run, content),
        state.main_build(run, content),
        f"伤害 ×{damage:.3g}　经验 ×{1 + state.stat(run, content, 'exp'):.3g}",
    )


def lay_out(area: Rect, build: Build) -> tuple[list[Rect], list[Rect]]:
    """A cell for each slot, which has room for a name if it is taller than wide, and the rest."""
    room = Rect(10, HEADER, area.w - 20, area.h - HEADER - 6)
    for side in (70, 64, 58, 52, 46):
        columns = max(1, int(room.w // side))
        pitch, rows = room.w / columns, -(-build.slots // columns)
        named = rows * (pitch + 14)
        if named + 44 <= room.h and pitch >= 60:
            cells = [divmod(index, columns) for index in range(build.slots)]
            slots = [
                Rect(room.x + x * pitch, room.y + y * (pitch + 14), pitch, pitch + 14)
                for y, x in cells
            ]
            rest = Rect(room.x, room.y + named + 4, room.w, room.h - named - 4)
            return slots, tile_grid(rest, len(build.others), 46)
    tiles = tile_grid(room, build.slots + len(build.others), 56)
    return tiles[: build.slots], tiles[build.slots :]


def badge_rect(cell: Rect) -> Rect:
    return Rect(cell.x + 6, cell.y, cell.w - 12, cell.w - 12) if cell.h > cell.w + 1 else cell


def find_tile(area: Rect, build: Build, key: str) -> Rect | None:
    for tiles, cells in zip((build.slotted, build.others), lay_out(area, build), strict=True):
        for tile, cell in zip(tiles, cells, strict=False):
            if tile.key == key:
                return badge_rect(cell)
    return None


def paint_build(content: Content, pen: Canvas, area: Rect, build: Build) -> None:
    pen.text(f"强化 {len(build.slotted)} / {build.slots}", 16, 21, look.MUTED, size=16)
    if area.w > 400:
        pen.text(build.factors, area.w / 2 + 20, 21, look.MUTED, size=16, align=CENTER)
    if build.school and area.w > 200:
        name, color = look.CATEGORIES[build.school]
        pen.text(f"{name}流", area.w - 16, 21, color, size=16, face=Face.BOLD, align=RIGHT)
    slots, others = lay_out(area, build)
    for cell in slots[len(build.slotted) :]:
        rect, rim = badge_rect(cell), fade(look.MUTED, 0.25)
        pen.box(rect, CLEAR, radius=rect.w * 0.22, border=1.2, border_color=rim)
    for tile, cell in (
        *zip(build.slotted, slots, strict=False),
        *zip(build.others, others, strict=True),
    ):
        _paint_tile(content, pen, tile, cell)


def _paint_tile(content: Content, pen: Canvas, tile: Tile, cell: Rect) -> None:
    upgrade, rect = content.upgrades[tile.key], badge_rect(cell)
    paint_owned(pen, rect, tile.key, upgrade, tile.stacks)
    if tile.meter is not None:
        bar = Rect(rect.x + 0.18 * rect.w, rect.y - 2, 0.64 * rect.w, 4)
        pen.box(bar, fade(BLACK, 0.8))
        pen.box(bar._replace(w=bar.w * tile.meter), look.color_of(upgrade))
    if tile.idle:
        pen.box(rect, fade(look.NIGHT, 0.7), radius=rect.w * 0.22)
        pen.text(tile.idle, *rect.center, look.RED, size=17, face=Face.BOLD, align=CENTER)
    if cell is not rect:
        whole = pen.text_width(upgrade.name, NAME_SIZE) + 5 <= cell.w
        name = upgrade.name if whole else upgrade.name[:2]
        y = (rect.bottom + cell.bottom) / 2
        pen.text(name, cell.center[0], y, look.INK, size=NAME_SIZE, align=CENTER)
