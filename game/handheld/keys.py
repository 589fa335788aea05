"""The device's keys as widgets."""

from collections.abc import Callable
from functools import lru_cache

from panda3d.core import Texture

from game.engine.geometry import Point, Rect, clamp
from game.engine.rendering.graphics import make_texture
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.control import Control, HeldKey
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from models_procedural.handheld import keys as art
from models_procedural.handheld import plan

LABELS = {
    "boost": "加速", "left": "左", "right": "右", "down": "下落", "turn": "旋转",
    "reset": "重置", "sound": "声音", "pause": "暂停", "settings": "设置",
}  # fmt: skip

CROSS_SIDE, TURN_SIDE = 3 * plan.SMALL_PITCH, 2 * plan.TURN_RADIUS + 16

Change = Callable[[str, bool], object]


@lru_cache(64)
def _texture(action: str, scale: float, pressed: bool, struck: bool) -> Texture:
    return make_texture(art.key(action, scale, pressed, struck), smooth=False)


def _paint_cap(pen: Canvas, at: Point, action: str, pressed: bool, struck: bool = False) -> None:
    texture = _texture(action, pen.scale, pressed, struck)
    size = texture.get_x_size() / pen.scale, texture.get_y_size() / pen.scale
    pen.image(texture, Rect.around(*at, *size))


class Key(HeldKey):
    """It sinks under a finger or the mouse, and when its key is pressed on the keyboard."""

    def __init__(self, action: str, change: Change, prefix: str = "") -> None:
        super().__init__(LABELS[action], lambda down: change(action, down), name=prefix + action)
        self.action, self.struck = action, False
        self.cap_shift: Point = (0, 0)  # from the middle of the area that takes a press

    def paint(self, pen: Canvas) -> None:
        middle = self.bounds.moved(*self.cap_shift).center
        _paint_cap(pen, middle, self.action, self.look is Look.PRESSED, self.struck)


class PowerKey(Control):
    focusable = False

    def paint(self, pen: Canvas) -> None:
        _paint_cap(pen, self.bounds.center, "power", self.look is Look.PRESSED)


class Cross(Widget):
    """Four arms and their middle. An arm takes presses beyond its cap if a finger is larger."""

    def __init__(self, change: Change, prefix: str = "") -> None:
        self._arms = [Key(action, change, prefix) for action in plan.ARMS]
        super().__init__(*self._arms)  # in the order in which their shadows fall

    def on_resize(self) -> None:
        side = clamp(self.finger, plan.ARM, self.bounds.w / 3)
        square = Rect.around(*self.bounds.center, side, side)
        for arm in self._arms:
            dx, dy = plan.ARMS[arm.action]
            arm.at(square.moved(dx * side, dy * side)).repaint()
            arm.cap_shift = (dx * (plan.ARM - side), dy * (plan.ARM - side))

    def paint(self, pen: Canvas) -> None:
        _paint_cap(pen, self.bounds.center, "hub", False)
