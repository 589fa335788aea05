"""The device's keys as widgets."""

from collections.abc import Callable
from functools import lru_cache

from panda3d.core import Texture

from game.engine.geometry import Point, Rect
from game.engine.graphics import make_texture
from game.engine.ui.canvas import Canvas
from game.engine.ui.control import Control, HeldKey
from game.engine.ui.display import Drawing
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from models_procedural.handheld import keys as art
from models_procedural.handheld import plan

LABELS = {
    "boost": "加速", "left": "左", "right": "右", "down": "下落", "turn": "旋转",
    "reset": "重置", "sound": "声音", "pause": "暂停", "settings": "设置",
}  # fmt: skip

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

    def paint(self, pen: Canvas) -> None:
        _paint_cap(pen, self.bounds.center, self.action, self.look is Look.PRESSED, self.struck)


class PowerKey(Control):
    focusable = False

    def paint(self, pen: Canvas) -> None:
        _paint_cap(pen, self.bounds.center, "power", self.look is Look.PRESSED)


def cross(centre: Point, change: Change, prefix: str = "") -> list[Widget]:
    """The four arms and their middle, in the order in which their shadows fall."""
    square = Rect.around(*centre, plan.ARM, plan.ARM)
    arms: list[Widget] = [
        Key(action, change, prefix).at(square.moved(dx * plan.ARM, dy * plan.ARM))
        for action, (dx, dy) in plan.ARMS.items()
    ]
    return [Drawing(lambda pen, area: _paint_cap(pen, area.center, "hub", False)).at(square), *arms]


def turn_key(centre: Point, change: Change, prefix: str = "") -> Key:
    side = 2 * plan.TURN_RADIUS + 16
    return Key("turn", change, prefix).at(Rect.around(*centre, side, side))
