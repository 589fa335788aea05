"""Shows fingers, mouse, wheel, keys and pads as the game receives them."""

from game.engine.geometry import Point, Rect
from game.engine.input.events import Button, Gesture
from game.engine.input.keymap import ON_SCREEN, PAD, SHARED
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.widget import Size, Widget
from models_procedural.color import CLEAR, fade

POINTER_LABELS = {Button.LEFT: "左", Button.MIDDLE: "中", Button.RIGHT: "右"}
LINE = 1.4  # text sizes


class PointerMonitor(Widget):
    """An area to press and scroll on."""

    solid = is_control = clips = True

    def __init__(self) -> None:
        super().__init__(name="pointers")
        self._marks: dict[Gesture, Point] = {}
        self._most = self._taken = self._notches = 0

    def measure(self, room: float) -> Size:
        return room, 2 * self.theme.control_height

    @property
    def _fingers(self) -> int:
        return sum(gesture.button is Button.FINGER for gesture in self._marks)

    def wants_drag(self, gesture: Gesture) -> bool:
        return True

    def on_press(self, gesture: Gesture) -> None:
        self._marks[gesture] = gesture.position
        self._most = max(self._most, self._fingers)
        self.repaint()

    on_move = on_press

    def on_release(self, gesture: Gesture) -> None:
        del self._marks[gesture]
        self._taken += gesture.cancelled
        self.repaint()

    def on_wheel(self, notches: int) -> bool:
        self._notches += notches
        self.repaint()
        return True

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        theme.draw_well(pen, area)
        way = "向下" if self._notches > 0 else "向上" if self._notches else ""
        lines = [
            f"手指 {self._fingers} 根，最多 {self._most} 根",
            f"滚轮{way} {abs(self._notches)} 格",
            *([f"被系统中断 {self._taken} 次"] if self._taken else []),
        ]
        step = LINE * theme.legible(None, self.scale)
        for number, line in enumerate(lines):
            pen.text(line, theme.gap, theme.gap + (number + 0.5) * step, theme.ink)
        if not self._marks and area.h > (len(lines) + 2) * step:
            middle = (area.h + len(lines) * step) / 2
            hint = "在这里触摸、点击、滚动"
            pen.text(hint, area.w / 2, middle, theme.muted, align=CENTER, width=area.w)
        for number, (gesture, point) in enumerate(self._marks.items(), 1):
            radius = 0.9 * theme.control_height
            glow, ring = fade(theme.accent, 0.3), 2 * theme.line
            pen.circle(point, radius, glow, border=ring, border_color=theme.accent)
            pen.text(
                POINTER_LABELS.get(gesture.button, str(number)), *point, theme.ink, align=CENTER
            )


class KeyMonitor(Widget):
    """The keys and pad buttons that are down, and the sticks and triggers with their dead zones."""

    focusable = True

    def __init__(self) -> None:
        super().__init__()
        self._seen: tuple[list[str], dict[str, float]] = ([], {})
        self._last = ""

    def note(self, key: str) -> None:
        """A press may be over before the next step."""
        self._last = key
        self.repaint()

    def measure(self, room: float) -> Size:
        return room, 9 * self.theme.legible(None, self.scale)

    def step(self, dt: float) -> None:
        keys = self.desktop.input.keys
        if (seen := (sorted(keys.down), keys.pad_values.copy())) != self._seen:
            self._seen = seen
            self.repaint()

    def paint(self, pen: Canvas) -> None:
        theme, area, (down, pad) = self.theme, self.bounds, self._seen
        services, size = self.desktop.services, theme.legible(None, self.scale)
        label = services.keymaps[SHARED].key_label
        keys = " ".join(label(key) for key in down if not key.startswith((PAD, ON_SCREEN)))
        keys = keys or (f"刚才是 {label(self._last)}" if self._last else "按任意键试试")
        axes = ("left_", "right_", "ltrigger", "rtrigger")
        held = (name for name, value in pad.items() if value and not name.startswith(axes))
        buttons = " ".join(label(PAD + name) for name in held)
        if not services.settings.flag("pad.enabled"):
            buttons += "（已关掉）"
        buttons = buttons or ("按住 B 返回" if pad else "还没有动静")
        for row, line in enumerate((f"键盘：{keys}", f"手柄：{buttons}")):
            pen.text(line, 0, (row + 0.5) * LINE * size, theme.ink, width=area.w)
        room = area.h - 3 * LINE * size
        radius = max(1, min(room / 2.2, area.w / 7))
        y = 2 * LINE * size + room / 2
        for side, way in (("left", -1), ("right", 1)):
            x = area.w / 2 + way * 1.2 * radius
            self._paint_stick(
                pen, (x, y), radius, (pad.get(f"{side}_x", 0), pad.get(f"{side}_y", 0))
            )
            track = Rect.around(x + way * 1.7 * radius, y, 0.5 * radius, 2 * radius)
            self._paint_trigger(pen, track, pad.get(f"{side[0]}trigger", 0))
            below = y + radius + LINE * size / 2
            pen.text("左" if way < 0 else "右", x, below, theme.muted, align=CENTER)
            pen.text(
                label(f"{PAD}{side[0]}trigger"), track.center[0], below, theme.muted, align=CENTER
            )

    def _paint_stick(self, pen: Canvas, middle: Point, radius: float, tilt: Point) -> None:
        theme, (x, y) = self.theme, middle
        dead = self.desktop.services.settings.number("pad.stick_dead_zone")
        pen.circle(middle, radius, theme.sunken, border=theme.line, border_color=theme.muted)
        reach = 0.8 * radius
        zone = Rect.around(x, y, 2 * dead * reach, 2 * dead * reach)
        pen.box(zone, CLEAR, border=theme.line, border_color=theme.muted)
        color = theme.accent if max(map(abs, tilt)) > dead else theme.muted
        pen.circle((x + tilt[0] * reach, y - tilt[1] * reach), 0.14 * radius, color)

    def _paint_trigger(self, pen: Canvas, track: Rect, pull: float) -> None:
        theme, inner = self.theme, track.inset(self.theme.line)
        dead = self.desktop.services.settings.number("pad.trigger_dead_zone")
        pen.box(track, theme.sunken, border=theme.line, border_color=theme.muted)
        if pull > 0:
            pen.box(inner._replace(h=inner.h * pull), theme.accent if pull > dead else theme.muted)
        pen.box(inner._replace(y=inner.y + inner.h * dead, h=theme.line), theme.muted)
