"""The device: its shell, what is printed on it, its LCD and its keys."""

import math
from collections.abc import Callable
from functools import partial

from game.engine.clock import linear
from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing, Picture
from game.engine.ui.layer import Layer
from game.engine.ui.widget import Widget
from game.handheld.keys import CROSS_SIDE, LABELS, TURN_SIDE, Change, Cross, Key, PowerKey
from game.handheld.lcd import INK, Lcd
from game.handheld.rules.records import Skin
from models_procedural.color import BLACK, fade, rgb
from models_procedural.handheld import plan
from models_procedural.handheld.shell import print_color, shell

PRINT_SIZE = 15
LCD_WORDS = (
    ("等级", 29), ("分数", 64), ("最高", 130), ("下一个", 196), ("加速", 329), ("行数", 374),
)  # fmt: skip
ARM_LABELS = {"boost": (47, -52), "down": (47, 52)}


class Device(Layer):
    def __init__(
        self, change: Change, leave: Callable[[], object], leave_label: str, touch_panel: Widget
    ) -> None:
        self.lcd = Lcd()
        self.well = Widget().at(Rect(*plan.WELL)._replace(w=plan.WELL[2] - 2))  # holds the menus
        self._glass = Widget(self.lcd, Drawing(_print_lcd_words), touch_panel, self.well)
        self._shell = Picture(partial(shell, plastic=BLACK, glass=BLACK, matte=False))
        self._print = Drawing(self._print_labels)
        self._skins: tuple[Skin, Skin] | None = None
        self._ink, self._leave_label = BLACK, leave_label
        self._small = [Key(action, change) for action in plan.SMALL_ACTIONS]
        self._power = PowerKey(leave_label, leave, name="leave")
        self._cross, self._turn = Cross(change), Key("turn", change)
        keys = (self._power, *self._small, self._cross, self._turn)
        super().__init__(None, self._shell, self._print, self._glass, *keys)
        self.house_in(plan.UPRIGHT)

    def house_in(self, case: plan.Case) -> None:
        self._case, self.size, reach = case, case.size, plan.SMALL_PITCH
        self._glass.at(Rect(*case.glass))
        for key in self._small:
            key.at(Rect.around(*case.small_keys[key.action], reach, reach))
        self._power.at(Rect.around(*case.power_key, 84, reach))
        self._cross.at(Rect.around(*case.dpad, CROSS_SIDE, CROSS_SIDE))
        self._turn.at(Rect.around(*case.turn_key, TURN_SIDE, TURN_SIDE))
        self._mould()

    def wear(self, body: Skin, bricks: Skin, screen: Skin) -> None:
        self.lcd.color_bricks(rgb(bricks.color))
        if (body, screen) != self._skins:
            self._skins = (body, screen)
            self._mould()

    def _mould(self) -> None:
        if self._skins:
            body, screen = self._skins
            plastic, glass = rgb(body.color), rgb(screen.color)
            self._ink = print_color(plastic)
            self._shell.show(
                partial(shell, plastic=plastic, glass=glass, matte=body.matte, case=self._case)
            )
            self._print.repaint()

    def veil_menu(self, veiled: bool) -> None:
        """A veiled menu still takes taps, so the boot animation never makes anyone wait."""
        if veiled != self.well.node.is_hidden():
            (self.well.node.hide if veiled else self.well.node.show)()
            self.desktop.redraw()

    def shake(self, units: float, seconds: float) -> None:
        def jolt(share: float) -> None:
            # Whole pixels, or the baked plastic would shimmer.
            reach = units * (1 - share) * self.scale
            across, down = math.sin(share * seconds * 130) / 2, math.cos(share * seconds * 90)
            pixel = self.zoom / self.scale
            self.pose(round(reach * across) * pixel, round(reach * down) * pixel)

        self.clock.cancel_all()
        self.clock.tween(seconds, jolt, linear)

    def _print_labels(self, pen: Canvas, area: Rect) -> None:
        write = partial(pen.text, size=PRINT_SIZE, face=Face.BOLD, align=CENTER)
        ink, case = fade(self._ink, 0.88), self._case
        write("经 典 版", *case.title, self._ink, size=34)
        write(self._leave_label, case.power_key[0], case.power_key[1] + 33, ink)
        for action, (x, y) in case.small_keys.items():
            write(LABELS[action], x, y + 33, ink)
        for action, (dx, dy) in ARM_LABELS.items():
            write(LABELS[action], case.dpad[0] + dx, case.dpad[1] + dy, ink)
        write("旋转", case.turn_key[0], case.turn_key[1] + 85, ink, size=17)


def _print_lcd_words(pen: Canvas, area: Rect) -> None:
    for word, y in LCD_WORDS:
        ink, shadow = fade(INK, 0.9), fade(INK, 0.14)
        pen.text(word, plan.SIDE_LEFT, y, ink, size=16, face=Face.BOLD, shadow=shadow)
    for y in (175, 301, 400):
        pen.box(Rect(plan.SIDE_LEFT, y, plan.SIDE_RIGHT - plan.SIDE_LEFT, 1.3), fade(INK, 0.4))
