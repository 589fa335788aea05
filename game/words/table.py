"""Where everything lies around the grid, in the portrait layout and in the wide one."""

from collections.abc import Callable, Mapping

from PIL import Image

from game.engine.geometry import Rect
from game.engine.ui.layout import Row
from game.engine.ui.widget import Widget
from game.words.clues import GAP, IN_A_ROW, ClueRack
from game.words.readouts import Banner, Heading, Stopwatch
from game.words.scenery import Scenery
from game.words.style import BOLD, RADIUS, SUNNY, IconButton, is_wide
from models_procedural.color import WHITE, Color, rgb
from models_procedural.words.backdrop import paint_board

RIM = 16  # of the tray, around the cells
TOOLS = (
    ("modes", "玩法", "tiles", "#5a67f2"),
    ("daily", "每日挑战", "calendar", "#ff5f8f"),
    ("records", "成绩", "trophy", "#f59b00"),
    ("share", "分享", "share", "#12b5a5"),
    ("edit", "编辑", "pencil", "#a35cf0"),
    ("settings", "设置", "cog", "#6f7fb3"),
)


def _cut(area: Rect, weights: list[float], *, down: bool) -> list[Rect]:
    """Share an area out in these proportions, with a gap between the pieces."""
    start, room = (area.y, area.h) if down else (area.x, area.w)
    unit, pieces = (room - GAP * (len(weights) - 1)) / sum(weights), []
    for weight in weights:
        size = weight * unit
        pieces.append(area._replace(y=start, h=size) if down else area._replace(x=start, w=size))
        start += size + GAP
    return pieces


class Table(Scenery):
    def __init__(self, commands: Mapping[str, Callable[[], object]], leave_label: str) -> None:
        self.heading = Heading("表情猎手")
        back = IconButton(leave_label, "back", commands["back"], name="back")
        self._header = Row(back, self.heading.growing())
        self.clues, self.grid = ClueRack(), Widget()
        self.stopwatch, self.banner = Stopwatch(commands["pause"]), Banner()
        self.tools = {
            name: IconButton(text, symbol, commands[name], name=name, tint=rgb(tint), stacked=True)
            for name, text, symbol, tint in TOOLS
        }
        self.hint = IconButton("提示", "bulb", commands["hint"], name="hint", finish=SUNNY)
        self.new = IconButton("新谜题", "refresh", commands["new"], name="new", finish=BOLD)
        super().__init__(
            self._header, self.banner, self.clues, self.grid, self.new, self.hint,
            *self.tools.values(), self.stopwatch,
        )  # fmt: skip
        self._cells: tuple[int, Color] = (8, WHITE)

    def set_cells(self, count: int, color: Color) -> None:
        self._cells = (count, color)
        self.relayout()

    def arrange_children(self) -> None:
        area = self.bounds
        tray = self._arrange_wide(area) if is_wide(area) else self._arrange_portrait(area)
        self.grid.place(tray.inset(RIM))

    def extra(self) -> tuple[object, Callable[[Image.Image], object]]:
        scale, (x, y, side, _), (count, color) = self.scale, self.grid.rect, self._cells
        board = ((x * scale, y * scale, side * scale), count, RIM * scale, RADIUS * scale, color)
        return board, lambda image: paint_board(image, *board)

    def _arrange_wide(self, area: Rect) -> Rect:
        tray = Rect.around(*area.center, 940, 940)
        width = min(420, tray.x - 56)
        left = Rect(tray.x - 28 - width, tray.y, width, tray.h)
        header, clues = _cut(left, [80, 848], down=True)
        self._header.place(header)
        self.clues.place(clues._replace(y=clues.y + 8, h=clues.h - 8))
        right = left._replace(x=tray.right + 28)
        watch, banner, *rows, hint, new = _cut(right, [176, 144, 118, 118, 118, 90, 104], down=True)
        spots = [spot for row in rows for spot in _cut(row, [1, 1], down=False)]
        self._place_controls(banner, watch, hint, new, spots)
        return tray

    def _arrange_portrait(self, area: Rect) -> Rect:
        column = Rect.around(*area.center, 688, min(area.h - 28, 1340))
        clue_height = 236 if len(self.clues.children) > IN_A_ROW else 180
        others = [80, clue_height, 56, 92, 96]
        side = min(column.w, column.h - sum(others) - 5 * GAP)
        stretch = (column.h - side - 5 * GAP) / sum(others)
        heights = [stretch * height for height in others]
        header, clues, tray, banner, main, tools = _cut(
            column, [*heights[:2], side, *heights[2:]], down=True
        )
        self._header.place(header)
        self.clues.place(clues)
        watch, hint, new = _cut(main, [200, 204, 260], down=False)
        self._place_controls(banner, watch, hint, new, _cut(tools, [1] * len(TOOLS), down=False))
        return Rect.around(*tray.center, side, side)

    def _place_controls(
        self, banner: Rect, watch: Rect, hint: Rect, new: Rect, tools: list[Rect]
    ) -> None:
        widgets = (self.banner, self.stopwatch, self.hint, self.new, *self.tools.values())
        for widget, rect in zip(widgets, (banner, watch, hint, new, *tools), strict=True):
            widget.place(rect)
