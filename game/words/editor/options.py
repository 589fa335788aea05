"""The editor's form: the size of a puzzle, the timer, and the colours with a preview."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.color_picker import ColorPicker
from game.engine.ui.control import Control
from game.engine.ui.display import Drawing, Label
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Look
from game.engine.ui.values import Stepper, Toggle
from game.engine.ui.widget import Size
from game.words.marks import GIRTH, LETTER_SIZE, draw_capsule
from game.words.rules.design import Design
from game.words.rules.palette import TITLES
from game.words.rules.puzzle import COUNTS, SIZES
from game.words.style import INK, RADIUS, SMALL, THEME, draw_tick
from models_procedural.color import Color, hex_code, rgb
from models_procedural.words.backdrop import tray_color

CAPTIONS = {
    "grid": "网格背景",
    "letter": "字母",
    "select": "选择高亮",
    "found": "已找到",
    "card": "表情容器",
}
SAMPLE = ("STARK", "EMOON")


class _ColorButton(Control):
    def __init__(self, role: str, command: Callable[[], object]) -> None:
        super().__init__(TITLES[role], command, name=f"color.{role}")
        self._caption, self.code = CAPTIONS[role], "#ffffff"

    def measure(self, room: float) -> Size:
        return 100, 112

    def paint(self, pen: Canvas) -> None:
        area = self.bounds
        well = area._replace(h=72).inset(0 if self.look is Look.READY else -2)
        THEME.draw_well(pen, well, rgb(self.code))
        if self.ringed:
            THEME.draw_focus(pen, well)
        pen.text(self._caption, area.w / 2, 96, INK, size=SMALL, align=CENTER)


class Options(Column):
    """`change` is called with the whole design after each edit, and answers with `show`."""

    def __init__(self, design: Design, change: Callable[[Design], object]) -> None:
        self._design, self._change = design, change
        self._size = Stepper(
            design.size,
            (SIZES[0], SIZES[-1]),
            lambda size: self._set(size=size),
            name="size",
            describe=lambda size: f"{size}×{size}",
        )
        self._count = Stepper(
            design.count,
            (COUNTS[0], COUNTS[-1]),
            lambda count: self._set(count=count),
            name="count",
        )
        self._timer = Toggle("显示计时", design.timer, lambda on: self._set(timer=on), name="timer")
        self._rotates = Toggle(
            "表情容器逐个换色", True, lambda on: self._recolor(rotates=on), name="rotates"
        )
        self._colors = {role: _ColorButton(role, partial(self._pick, role)) for role in TITLES}
        self._preview = Drawing(self._paint_preview).sized(height=140)
        super().__init__(
            Label("谜题", face=Face.BOLD),
            Row(Label("网格尺寸").growing(), self._size),
            Row(Label("每题单词数").growing(), self._count),
            self._timer,
            Label("主题颜色", face=Face.BOLD),
            Row(*(button.growing() for button in self._colors.values()), gap=12),
            self._preview,
            self._rotates,
            gap=12,
            padding=6,
        )

    def show(self, design: Design) -> None:
        self._design = design
        self._size.show(design.size)
        self._count.show(design.count)
        self._timer.value, self._rotates.value = design.timer, design.palette.rotates
        for role, button in self._colors.items():
            button.code = getattr(design.palette, role)
        for widget in (self._timer, self._rotates, self._preview, *self._colors.values()):
            widget.repaint()

    def _set(self, **changes: object) -> None:
        self._change(replace(self._design, **changes))

    def _recolor(self, **changes: object) -> None:
        self._set(palette=replace(self._design.palette, **changes))

    def _pick(self, role: str) -> None:
        def picked(color: Color) -> None:
            # Whoever picks a card colour expects to see that colour on every card.
            rotates = self._design.palette.rotates and role != "card"
            self._recolor(**{role: hex_code(color)}, rotates=rotates)

        self.push(ColorPicker(TITLES[role], rgb(self._colors[role].code), picked))

    def _paint_preview(self, pen: Canvas, area: Rect) -> None:
        palette, pitch = self._design.palette, (area.h - 16) / 2
        tray = area._replace(w=5 * pitch + 16)
        pen.box(tray, tray_color(rgb(palette.grid)), radius=RADIUS)
        cells = [
            (letter, (8 + (column + 0.5) * pitch, 8 + (row + 0.5) * pitch))
            for row, letters in enumerate(SAMPLE)
            for column, letter in enumerate(letters)
        ]
        for _, center in cells:
            pen.box(Rect.around(*center, pitch - 5, pitch - 5), rgb(palette.grid), radius=12)
        for first, last, code in ((0, 3, palette.found), (6, 9, palette.select)):
            draw_capsule(pen, cells[first][1], cells[last][1], GIRTH * pitch, rgb(code))
        for letter, center in cells:
            size = LETTER_SIZE * pitch
            pen.text(letter, *center, rgb(palette.letter), size=size, face=Face.BOLD, align=CENTER)
        width = (area.w - tray.w) / 3
        for index, emoji in enumerate("⭐🌙🚀"):
            card = Rect(tray.right + index * width + 10, 0, width - 10, area.h)
            pen.box(card, palette.card_color(index), radius=RADIUS)
            side = min(64, 0.7 * card.w)
            pen.emoji(emoji, Rect.around(*card.center, side, side))
            if not index:
                draw_tick(pen, (card.center[0] + 0.4 * side, card.center[1] - 0.4 * side), 15)
