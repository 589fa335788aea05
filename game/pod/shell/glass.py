"""The device's screen as the on-screen keyboard's host, and how that keyboard looks there."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from game.engine.ui.controls.editable import Editable
from game.engine.ui.keyboard.tray import KeyboardHost
from game.engine.ui.theme import Theme
from game.pod.shell.display import Display
from game.pod.ui.theme import STATUS_BAR, device_theme
from models_procedural.color import rgb
from models_procedural.pod.body import SCREEN_RADIUS

ROW = 74
# The ground, the letters, the commands and disabled legends; light, and dark.
COLORS = {False: "#d2d5dc #ffffff #adb3bf #9097a3", True: "#242428 #66666d #414147 #77777f"}


@cache
def _keyboard_theme(dark: bool, contrast: bool) -> Theme:
    panel, raised, sunken, muted = map(rgb, COLORS[dark].split())
    return replace(
        device_theme(dark, contrast), text_size=28, control_height=ROW, gap=0, radius=9,
        line=2 * contrast, gloss=0.07, panel=panel, raised=raised, sunken=sunken, muted=muted,
    )  # fmt: skip


class Glass(KeyboardHost):
    """`refit` is told when the scale needed changes, and whether the keyboard came or went."""

    corner_radius = SCREEN_RADIUS
    status_height = STATUS_BAR

    def __init__(self, display: Display, refit: Callable[[bool], object]) -> None:
        super().__init__(display)
        self._display, self._refit = display, refit
        self.least_scale = 0.0

    def keyboard_theme(self, editor: Editable) -> Theme:
        dark = sum(editor.theme.panel[:3]) < 1.5
        return _keyboard_theme(dark, self._display.system.theme().contrast)

    def come_close(self, scale: float) -> None:
        if scale != self.least_scale:
            moving, self.least_scale = not (scale and self.least_scale), scale
            self._refit(moving)
