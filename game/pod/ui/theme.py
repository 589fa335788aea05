"""The device's colours and measures, in units of its 520×920 screen."""

from dataclasses import dataclass
from typing import Any

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import Canvas
from game.engine.ui.theme import Look, Theme, Tone
from models_procedural.color import BLACK, CLEAR, WHITE, Color, fade, mix, rgb
from models_procedural.pod.body import SCREEN_HEIGHT, SCREEN_WIDTH

SCREEN = Rect(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT)
TARGET = 104  # the least that a finger is asked to hit: 44 pixels in a window 390 high
STATUS_BAR, NAV_BAR, TAB_BAR = 40, 80, TARGET
SWIPE = 50  # the shortest swipe
LONG_PRESS = 0.5  # seconds
GAP = 16
MARGIN = 20  # between a card's edge and its text
PANEL_RADIUS = 28
CAPTION, BODY, TITLE, LARGE = 22, 26, 30, 46  # the smallest is 12 pixels in a 1280×720 window

BLUE, GREEN, RED, ORANGE = map(rgb, ("#007aff", "#34c759", "#ff3b30", "#ff9500"))
TEXT_SHADOW = fade(BLACK, 0.5)


def draw_knob(pen: Canvas, x: float, y: float, radius: float) -> None:
    pen.circle((x, y + 2), radius, fade(BLACK, 0.3), blur=3)
    pen.circle((x, y), radius, WHITE, to=mix(WHITE, BLACK, 0.05))


@dataclass(frozen=True)
class DeviceTheme(Theme):
    ground: Color = WHITE  # behind a page's cards
    bar: Color = WHITE
    contrast: bool = False
    inset: float = 0  # wells and rings keep this far from the top and bottom of their area

    def shaded(self, color: Color, look: Look) -> Color:
        return {
            Look.READY: color,
            Look.HOVERED: mix(color, self.ink, 0.07),
            Look.PRESSED: mix(color, BLACK if sum(color[:3]) > 0.9 else WHITE, 0.22),
            Look.DISABLED: mix(color, self.panel, 0.6),
        }[look]

    def draw_panel(self, pen: Canvas, rect: Rect) -> None:
        pen.box(rect.moved(0, 8), fade(BLACK, 0.3), radius=PANEL_RADIUS, blur=24, hollow=True)
        self.draw_card(pen, rect, self.panel, PANEL_RADIUS)

    def draw_card(self, pen: Canvas, rect: Rect, color: Color, radius: float = 18) -> None:
        pen.box(rect, color, radius=radius, border=2 * self.contrast, border_color=self.outline)

    def draw_button(self, pen: Canvas, rect: Rect, tone: Tone, look: Look) -> None:
        color = {Tone.PLAIN: self.raised, Tone.PRIMARY: self.accent, Tone.DANGER: self.danger}[tone]
        color, face = self.shaded(color, look), rect.inset(0, 12 if rect.h >= TARGET else 0)
        top, rim = mix(color, WHITE, self.gloss), 2 * self.contrast
        pen.box(face, top, to=color, radius=self.radius, border=rim, border_color=self.outline)

    def draw_well(self, pen: Canvas, rect: Rect, color: Color | None = None) -> None:
        rect = rect.inset(0, self.inset)
        if color:  # it may be the panel's own, so it gets an edge
            pen.box(rect, color, radius=self.radius, border=1.5, border_color=self.outline)
        else:
            self.draw_card(pen, rect, self.sunken, self.radius)

    def draw_focus(self, pen: Canvas, rect: Rect, radius: float = 18) -> None:
        """Inside the rectangle, so that no list cuts it off; two-toned, so that it always shows."""
        rect = rect.inset(0, self.inset)
        pen.box(rect, CLEAR, radius=radius, border=6, border_color=WHITE)
        pen.box(rect, CLEAR, radius=radius, border=4, border_color=BLUE)

    def draw_toggle(
        self, pen: Canvas, rect: Rect, text: str, share: float, look: Look, ringed: bool
    ) -> None:
        """The track is marked | or ○, so colour is not the only cue."""
        self.draw_touch(pen, rect, look, ringed)
        track, y = Rect(rect.w - MARGIN - 84, rect.h / 2 - 25, 84, 50), rect.h / 2
        self.draw_card(pen, track, mix(self.raised, GREEN, share), 25)
        pen.line((track.x + 20, y - 7), (track.x + 20, y + 7), 3, WHITE)
        pen.circle((track.right - 19, y), 7, CLEAR, border=2.5, border_color=self.muted)
        draw_knob(pen, track.x + 25 + 34 * share, y, 22)
        pen.text(text, MARGIN, y, self.ink, width=track.x - MARGIN)

    def draw_touch(self, pen: Canvas, rect: Rect, look: Look, ringed: bool) -> None:
        """How a control without a face of its own answers the pointer and the keyboard."""
        if look in (Look.HOVERED, Look.PRESSED):
            pen.box(rect, fade(self.ink, 0.06 if look is Look.HOVERED else 0.16), radius=18)
        if ringed:
            self.draw_focus(pen, rect)


# For each role: light, light in high contrast, dark, dark in high contrast.
PALETTE = {
    "ink": "#111114 #000000 #ffffff #ffffff", "muted": "#6e6e76 #2c2c30 #9d9da6 #e4e4ea",
    "accent": "#007aff #0040c8 #ff9500 #ffc04d", "danger": "#ff3b30 #c40012 #ff453a #ff6961",
    "panel": "#ffffff #ffffff #1f1f23 #101012", "raised": "#d7d8e0 #e5e5ea #3a3a3f #2a2a2e",
    "sunken": "#e6e6ec #f4f4f7 #303035 #202024", "outline": "#d1d1d6 #303036 #3a3a3f #e4e4ea",
    "ground": "#f2f2f7 #ffffff #000000 #000000", "bar": "#fafafc #ffffff #141416 #000000",
    "on_accent": "#ffffff #ffffff #1c1000 #000000",
}  # fmt: skip


def device_theme(dark: bool, contrast: bool) -> DeviceTheme:
    column = 2 * dark + contrast
    colors: dict[str, Any] = {role: rgb(codes.split()[column]) for role, codes in PALETTE.items()}
    return DeviceTheme(
        face=Face.BOLD if contrast else Face.SANS, text_size=BODY, control_height=TARGET, gap=GAP,
        line=2, radius=18, gloss=0.12, contrast=contrast, scrim=fade(BLACK, 0.5), **colors,
    )  # fmt: skip
