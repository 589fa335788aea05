"""What can be pulled over any screen: the control centre, and the player's controls alone."""

import math
from collections.abc import Callable
from functools import partial

from panda3d.core import TransparencyAttrib

from game.engine.clock import ease_in
from game.engine.geometry import Rect
from game.engine.input.events import Gesture
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.controls.values import Slider
from game.engine.ui.layout import Column, Grid
from game.engine.ui.theme import Look
from game.engine.ui.widget import Size, Widget
from game.pod.music.card import PlayerCard
from game.pod.music.controls import Following
from game.pod.music.sleep import ask_sleep_time
from game.pod.system import System
from game.pod.ui.art import draw_symbol
from game.pod.ui.cells import DeviceControl, device_theme_of
from game.pod.ui.choices import watching
from game.pod.ui.page import DeviceScreen
from game.pod.ui.theme import BLUE, CAPTION, GAP, SCREEN, STATUS_BAR, SWIPE, TARGET
from models_procedural.color import BLACK, WHITE, fade, mix, rgb

SLIDE_SECONDS, SLIDE = 0.22, 90
TILE_HEIGHT = 132
GLASS, DARK_INK = fade(BLACK, 0.45), rgb("#1c1c22")


class LevelBar(Slider):
    """A setting from its least to its most, as a capsule that fills."""

    def __init__(self, system: System, key: str, symbol: str, label: str) -> None:
        settings, setting = system.settings, system.settings.declared[key]
        change = partial(settings.set, key)
        super().__init__(settings.number(key), setting.range, setting.step, change, name=key)
        self._symbol, self.text = symbol, label
        watching(self, settings, key, lambda: self._follow_setting(settings.number(key)))

    def _follow_setting(self, value: float) -> None:
        self.value = value
        self.repaint()

    def measure(self, room: float) -> Size:
        return room, TARGET

    def _track(self) -> Rect:
        return Rect(76, 0, self.bounds.w - 76 - 24, self.bounds.h)

    def paint(self, pen: Canvas) -> None:
        theme, face, track = device_theme_of(self), self.bounds.inset(0, 10), self._track()
        low, high = self._span
        share = (self.value - low) / (high - low)
        theme.draw_card(pen, face, GLASS, 26)
        light = fade(WHITE, 0.9 if self.look is Look.READY else 1)
        pen.box(face._replace(w=track.x + (face.w - track.x) * share), light, radius=26)
        draw_symbol(pen, self._symbol if self.value else "mute", (40, face.center[1]), 32, DARK_INK)
        if self.ringed:
            theme.draw_focus(pen, face, 26)
        label = f"{self.text} {self.value:.0%}"
        inside = (face.w - track.x) * share > pen.text_width(label, CAPTION) + 24
        x = track.x + 4 if inside else track.x + (face.w - track.x) * share + 14
        pen.text(label, x, face.center[1], DARK_INK if inside else WHITE, size=CAPTION)


class _Tile(Following, DeviceControl):
    """`state` gives its caption, and whether it is lit."""

    def __init__(
        self,
        name: str,
        symbol: str,
        state: Callable[[], tuple[str, bool]],
        act: Callable[[], object],
    ) -> None:
        super().__init__(state()[0], act, name=name)
        self._symbol, self._state = symbol, state
        self.sized(height=TILE_HEIGHT)

    def facts(self) -> object:
        return self._state()

    def on_change(self) -> None:
        self.text = self._state()[0]
        self.repaint()

    def paint(self, pen: Canvas) -> None:
        theme, lit = self.theme, self._state()[1]
        face = Rect.around(self.bounds.w / 2, 50, 92, 88)
        glow = {Look.HOVERED: 0.12, Look.PRESSED: 0.3}.get(self.look, 0)
        theme.draw_card(pen, face, mix(WHITE, BLACK, glow) if lit else mix(GLASS, WHITE, glow), 26)
        draw_symbol(pen, self._symbol, face.center, 38, BLUE if lit else WHITE)
        if self.ringed:
            theme.draw_focus(pen, face.inset(-6), 32)
        pen.text(self.text, face.center[0], 114, WHITE, size=CAPTION, align=CENTER)


class _Handle(DeviceControl):
    def paint(self, pen: Canvas) -> None:
        x, y = self.bounds.center
        self.theme.draw_touch(pen, Rect.around(x, y, 200, 72), self.look, self.ringed)
        for side in (-26, 26):
            pen.line((x + side, y + 6), (x, y - 6), 7, rgb("#c8cad2"))


class Shade(DeviceScreen):
    """Lies over whatever was in front. Esc, Home, a swipe or a tap beside it takes it away."""

    def __init__(self, name: str, system: System, content: Widget) -> None:
        self._system, self._content = system, content
        super().__init__(name, content, theme=system.theme(dark=True), back=self.close)
        self.clock.tween(SLIDE_SECONDS, self._show)

    @property
    def front(self) -> DeviceScreen:
        return next((child for child in self.children if isinstance(child, DeviceScreen)), self)

    def _show(self, share: float) -> None:
        self.fade(share)
        if not self._system.calm:
            self._content.pose(dy=-SLIDE * (1 - share))

    def close(self) -> None:
        """At once: what fades is a copy, which takes no input."""
        if self.alive and self.parent:
            ghost = self.parent.add(Widget())
            self.node.copy_to(ghost.node)
            self.destroy()
            ghost.clock.tween(0.15, lambda share: ghost.fade(1 - share), ease_in, ghost.destroy)

    def wants_drag(self, gesture: Gesture) -> bool:
        return True

    def on_release(self, gesture: Gesture) -> None:
        if abs(gesture.offset[1]) >= SWIPE and not gesture.cancelled:
            self.close()


class _Torch(DeviceScreen):
    dark = False
    legend = (("Esc", "关掉手电筒"),)

    def __init__(self) -> None:
        off = _TorchSwitch("关掉手电筒", self.destroy, name="close").sized(300, TARGET)
        super().__init__("torch", off.anchored(0.5, 1, dy=-40), back=self.destroy)
        self.set_focus(off)

    def paint(self, pen: Canvas) -> None:
        pen.box(self.bounds, WHITE)

    def on_tap(self, gesture: Gesture) -> None:
        self.destroy()


class _TorchSwitch(DeviceControl):
    def paint(self, pen: Canvas) -> None:
        if self.ringed:
            self.theme.draw_focus(pen, self.bounds)
        pen.text(self.text, *self.bounds.center, rgb("#6e6e76"), align=CENTER)


class ControlCentre(Shade):
    legend = (("← →", "调节亮度和音量"), ("Esc", "收起"))

    def __init__(self, system: System) -> None:
        self._system = system

        def switch(key: str, label: str, symbol: str, lit_when: bool = True) -> _Tile:
            settings, key = system.settings, f"pod.{key}"
            return _Tile(
                key,
                symbol,
                lambda: (label, settings.flag(key) == lit_when),
                lambda: settings.set(key, not settings.flag(key)),
            )

        def shortcut(name: str, label: str, act: Callable[[], object]) -> _Tile:
            return _Tile(f"open.{name}", name, lambda: (label, False), act)

        tiles = Grid(
            4,
            switch("banners", "勿扰", "moon", lit_when=False),
            switch("night", "夜览", "dusk"),
            switch("contrast", "高对比度", "contrast"),
            _Tile("sleep", "sleep", self._sleep_state, lambda: ask_sleep_time(self, system)),
            shortcut("torch", "手电筒", lambda: self.push(_Torch())),
            shortcut("timer", "计时器", partial(system.open_app, "clock", "timer")),
            shortcut("calculator", "计算器", partial(system.open_app, "calculator")),
            shortcut("camera", "相机", partial(system.open_app, "camera")),
            gap=6,
        )
        column = Column(
            PlayerCard(system),
            Widget().sized(height=10),
            LevelBar(system, "pod.brightness", "sun", "亮度"),
            LevelBar(system, "audio.master", "speaker", "音量"),
            Widget().sized(height=14),
            tiles,
            _Handle("收起", self.close, name="close").growing(),
            gap=0,
        )
        top = STATUS_BAR + GAP
        column.at(Rect(GAP, top, SCREEN.w - 2 * GAP, SCREEN.h - top))
        super().__init__("controls", system, Widget(column))

    def _sleep_state(self) -> tuple[str, bool]:
        left = self._system.services.music.sleep_in
        return (f"{math.ceil(left / 60)} 分钟", True) if left < math.inf else ("定时停止", False)

    def paint(self, pen: Canvas) -> None:
        system = self._system
        wallpaper = system.choice("home_wallpaper")
        pen.root.set_transparency(TransparencyAttrib.M_none)
        pen.image(system.art.texture(system.album.frosted, wallpaper, 40, "#14141c", 0.55), SCREEN)


class MusicShade(Shade):
    """What a double press of Home brings."""

    legend = (("← →", "快退、快进"), ("Esc", "收起"))

    def __init__(self, system: System) -> None:
        volume = LevelBar(system, "audio.master", "speaker", "音量")
        handle = _Handle("收起", self.close, name="close")
        column = Column(
            PlayerCard(system, seeks=True, opacity=0.5), volume, handle, gap=4, padding=GAP
        )
        sheet = Drawing(self._paint_sheet, column).sized(SCREEN.w).anchored(0.5, 0, dy=STATUS_BAR)
        sheet.solid = True
        super().__init__("music_controls", system, Widget(sheet))
        self.set_focus(next(each for each in column.walk() if each.name == "play"))

    def on_tap(self, gesture: Gesture) -> None:
        self.close()

    def paint(self, pen: Canvas) -> None:
        pen.box(self.bounds, self.theme.scrim)

    def _paint_sheet(self, pen: Canvas, area: Rect) -> None:
        system, rect = self._system, Rect(0, -STATUS_BAR - 40, area.w, area.h + STATUS_BAR + 24)
        wallpaper = system.choice("home_wallpaper")
        glass = system.art.texture(system.album.frosted, wallpaper, 40, "#14141c", 0.55)
        pen.image(glass, rect, part=Rect(0, 0, 1, rect.h / SCREEN.h), radius=36)


class PullStrip(Widget):
    """Over the status bar: a pull opens the control centre. A tap goes to what lies beneath."""

    solid = True

    def __init__(self, pull: Callable[[], object]) -> None:
        super().__init__()
        self._pull = pull
        self.at(Rect(0, 0, SCREEN.w, STATUS_BAR))

    def wants_drag(self, gesture: Gesture) -> bool:
        return True

    def on_release(self, gesture: Gesture) -> None:
        if gesture.offset[1] >= SWIPE and not gesture.cancelled:
            self._pull()

    def on_tap(self, gesture: Gesture) -> None:
        self.solid = False
        beneath = self.desktop.widget_at(self.to_window(gesture.position))
        self.solid = True
        if isinstance(beneath, DeviceControl):
            beneath.activate()
        else:
            self._pull()
