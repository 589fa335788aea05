"""The editor's form: size, level and directions, and the looks with a preview."""

import math
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.controls.values import Stepper, Toggle
from game.engine.ui.dialogs.color_picker import ColorPicker
from game.engine.ui.dialogs.dialog import toast
from game.engine.ui.layout import Column, Flow, Row
from game.engine.ui.theme import Look, Tone
from game.engine.ui.widget import Size, Widget
from game.words.lesson_form import level_tabs
from game.words.playing.marks import GIRTH, LETTER_SIZE, draw_capsule
from game.words.rules.directions import EASY_DIRECTIONS, Direction, Directions, usable
from game.words.rules.library import EASY, NORMAL, levels
from game.words.rules.lists import Draft
from game.words.rules.palette import TITLES
from game.words.rules.puzzle import COUNTS, SIZES
from game.words.style import INK, MUTED, RADIUS, SMALL, THEME, draw_tick, icon_texture
from models_procedural.color import WHITE, Color, fade, hex_code, rgb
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


class _Arrow(Control):
    """One direction, on or off."""

    def __init__(self, direction: Direction, command: Callable[[], object]) -> None:
        super().__init__(direction.arrow, command, name=f"direction.{direction}")
        self._angle, self.lit = math.degrees(math.atan2(*direction.step[::-1])), False

    def measure(self, room: float) -> Size:
        return 76, self.theme.control_height

    def paint(self, pen: Canvas) -> None:
        area = self.bounds
        THEME.draw_button(pen, area, Tone.PRIMARY if self.lit else Tone.PLAIN, self.look)
        if self.ringed:
            THEME.draw_focus(pen, area)
        icon, tint = Rect.around(*area.center, 40, 40), WHITE if self.lit else fade(MUTED, 0.6)
        pen.image(icon_texture("arrow"), icon, tint=tint, angle=self._angle)


class Options(Column):
    """`change` is called with the whole draft after each edit, and answers with `show`."""

    def __init__(self, draft: Draft, change: Callable[[Draft], object]) -> None:
        self._draft, self._change = draft, change
        self._size = Stepper(
            draft.words.size,
            (SIZES[0], SIZES[-1]),
            lambda size: self._set(size=size),
            name="size",
            describe=lambda size: f"{size}×{size}",
        )
        self._count = Stepper(
            draft.words.count,
            (COUNTS[0], COUNTS[-1]),
            lambda count: self._set(count=count),
            name="count",
        )
        self._level = level_tabs(draft.words.level, lambda level: self._set(level=level))
        self._arrows = {each: _Arrow(each, partial(self._turn, each)) for each in Direction}
        self._lower = Toggle("小写字母", False, lambda on: self._restyle(lower=on), name="lower")
        self._timer = Toggle("显示计时", True, lambda on: self._restyle(timer=on), name="timer")
        self._rotates = Toggle(
            "表情容器逐个换色", True, lambda on: self._recolor(rotates=on), name="rotates"
        )
        self._colors = {role: _ColorButton(role, partial(self._pick, role)) for role in TITLES}
        self._preview = Drawing(self._paint_preview).sized(height=112)
        super().__init__(
            Row(Label("网格尺寸").growing(), self._size),
            Row(Label("每题单词数").growing(), self._count),
            Row(Label("难度").sized(64), self._level.growing()),
            Row(
                Label("方向").sized(64),
                Flow(*(arrow.growing() for arrow in self._arrows.values()), gap=6).growing(),
            ),
            Flow(Row(self._lower, Widget().sized(70)), self._timer),
            Label("主题颜色", face=Face.BOLD),
            Flow(*(button.growing() for button in self._colors.values()), gap=12),
            self._preview,
            self._rotates,
            gap=10,
            padding=6,
        )

    @property
    def _directions(self) -> Directions:
        words = self._draft.words
        return usable(words.directions, levels()[words.level].stages[0])

    def show(self, draft: Draft) -> None:
        self._draft = draft
        words, looks = draft.words, draft.looks
        self._size.show(words.size)
        self._count.show(words.count)
        if self._level.value != words.level:
            self._level.choose(words.level)
        for direction, arrow in self._arrows.items():
            arrow.lit = direction in self._directions
        self._lower.value, self._timer.value = looks.lower, looks.timer
        self._rotates.value = looks.palette.rotates
        for role, button in self._colors.items():
            button.code = getattr(looks.palette, role)
        toggles = (self._lower, self._timer, self._rotates)
        for widget in (*toggles, self._preview, *self._colors.values(), *self._arrows.values()):
            widget.repaint()

    def _set(self, **changes: object) -> None:
        if (words := replace(self._draft.words, **changes)) != self._draft.words:
            self._change(replace(self._draft, words=words))

    def _restyle(self, **changes: object) -> None:
        self._change(replace(self._draft, looks=replace(self._draft.looks, **changes)))

    def _recolor(self, **changes: object) -> None:
        self._restyle(palette=replace(self._draft.looks.palette, **changes))

    def _turn(self, direction: Direction) -> None:
        """The easy level never reads backwards, so asking for that leaves it."""
        wanted = {*self._directions} ^ {direction}
        directions = tuple(each for each in Direction if each in wanted)
        if not directions:
            toast(self, "至少要留一个方向")
        elif self._draft.words.level == EASY and direction not in EASY_DIRECTIONS:
            self._set(directions=directions, level=NORMAL)
        else:
            self._set(directions=directions)

    def _pick(self, role: str) -> None:
        def picked(color: Color) -> None:
            # Whoever picks a card colour expects to see that colour on every card.
            rotates = self._draft.looks.palette.rotates and role != "card"
            self._recolor(**{role: hex_code(color)}, rotates=rotates)

        self.push(ColorPicker(TITLES[role], rgb(self._colors[role].code), picked))

    def _paint_preview(self, pen: Canvas, area: Rect) -> None:
        palette, pitch = self._draft.looks.palette, (area.h - 16) / 2
        tray = area._replace(w=5 * pitch + 16)
        pen.box(tray, tray_color(rgb(palette.grid)), radius=RADIUS)
        cells = [
            (letter, (8 + (column + 0.5) * pitch, 8 + (row + 0.5) * pitch))
            for row, letters in enumerate(SAMPLE)
            for column, letter in enumerate(self._draft.looks.cased(letters))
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
