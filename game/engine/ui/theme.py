"""How the widget kit looks. A game takes one of these themes, or `dataclasses.replace`s one."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from models_procedural.color import BLACK, CLEAR, WHITE, Color, contrast, fade, luminance, mix, rgb

FINGER, LEGIBLE_PIXELS = 44, 12  # logical pixels
READABLE = 4.5  # the least contrast of text


class Tone(Enum):
    PLAIN = auto()
    PRIMARY = auto()
    DANGER = auto()


class Look(Enum):
    """The four states of a DirectButton, by Panda's numbers."""

    READY = 0
    PRESSED = 1
    HOVERED = 2
    DISABLED = 3


@dataclass(frozen=True)
class Theme:
    """Lengths are in the units of the layer that the theme is made for."""

    face: Face
    text_size: float
    control_height: float
    gap: float
    line: float  # the width of outlines
    radius: float  # 0 gives pixel-art boxes with notched corners
    gloss: float
    ink: Color
    muted: Color
    accent: Color
    on_accent: Color
    danger: Color
    panel: Color
    raised: Color
    sunken: Color
    outline: Color
    scrim: Color = (0.02, 0.03, 0.06, 0.62)
    legible_up_to: float = 0  # text grows to keep LEGIBLE_PIXELS, but not past this size
    least_text: float = 0  # LEGIBLE_PIXELS in units, on a dense display or an enlarged interface
    glass: Color = (0.06, 0.09, 0.13, 0.6)  # behind words that lie over a picture
    title_face: Face | None = None  # a pixel face has too few strokes to be enlarged
    title_size: float = 0  # of a dialog's title; text from this size up takes `title_face`
    on_panel: "Theme | None" = field(default=None, compare=False)  # for all that a `Panel` holds
    keyboard: "Theme | None" = field(default=None, compare=False)  # on screen, for its fields

    @property
    def switch_height(self) -> float:
        """Of the knob of a toggle or slider."""
        return 0.75 * min(self.control_height, 3 * self.text_size)

    def for_finger(self, finger: float) -> "Theme":
        grows = finger > self.control_height or (finger and self.legible_up_to)
        return _for_finger(self, finger) if grows else self

    def legible(self, size: float | None, scale: float) -> float:
        """The size that text gets, at that many pixels to the unit."""
        least = max(LEGIBLE_PIXELS / scale, self.least_text)
        return max(size or self.text_size, min(self.legible_up_to, least))

    def face_at(self, size: float | None) -> Face:
        return self.title_face if self.title_face and (size or 0) >= self.title_size else self.face

    def readable(self, color: Color) -> Color:
        """A colour of the caller's own, darkened or lightened until it can be read on a well."""
        far = BLACK if luminance(self.sunken) > luminance(self.ink) else WHITE
        steps = (mix(color, far, step / 10) for step in range(10))
        return next((each for each in steps if contrast(each, self.sunken) >= READABLE), far)

    def adorn_title(self, pen: Canvas, area: Rect, left: float, right: float) -> None:
        """Whatever goes around a title, whose text runs from `left` to `right`."""

    def draw_panel(self, pen: Canvas, rect: Rect) -> None:
        if self.radius:
            radius = 1.5 * self.radius
            pen.box(
                rect.moved(0, self.gap / 3),
                fade(BLACK, 0.25),
                radius=radius,
                blur=self.gap,
                hollow=True,
            )
            pen.box(rect, self.panel, radius=radius, border=self.line, border_color=self.outline)
            return
        self._notched(pen, rect, self.outline)
        rim = mix(self.panel, self.ink, 0.2)
        pen.box(rect.inset(self.line), CLEAR, border=self.line, border_color=rim)
        pen.box(rect.inset(2 * self.line), self.panel)

    def draw_button(self, pen: Canvas, rect: Rect, tone: Tone, look: Look) -> None:
        color = {Tone.PLAIN: self.raised, Tone.PRIMARY: self.accent, Tone.DANGER: self.danger}[tone]
        color = {
            Look.READY: color,
            Look.HOVERED: mix(color, WHITE, 0.14),
            Look.PRESSED: mix(color, BLACK, 0.16),
            Look.DISABLED: mix(color, self.panel, 0.65),
        }[look]
        if self.radius:
            top, bottom = mix(color, WHITE, self.gloss * 0.6), mix(color, BLACK, self.gloss * 0.3)
            rim = mix(color, self.outline, 0.6)
            pen.box(rect, top, to=bottom, radius=self.radius, border=self.line, border_color=rim)
            return
        self._notched(pen, rect, self.outline)
        inner = rect.inset(self.line)
        lip = 0 if look is Look.PRESSED else 2 * self.line
        pen.box(inner, mix(color, BLACK, 0.35))
        pen.box(inner._replace(h=inner.h - lip), color)
        if lip:
            pen.box(inner._replace(h=self.line), mix(color, WHITE, 0.3))

    def draw_well(self, pen: Canvas, rect: Rect, color: Color | None = None) -> None:
        """A sunken area: a text field, a slot, the track of a slider."""
        color = color or self.sunken
        if self.radius:
            pen.box(rect, color, radius=self.radius, border=self.line, border_color=self.outline)
            return
        self._notched(pen, rect, self.outline)
        pen.box(rect.inset(self.line), color)

    def draw_toggle(
        self, pen: Canvas, rect: Rect, text: str, share: float, look: Look, ringed: bool
    ) -> None:
        """`share` goes from 0, off, to 1, on."""
        height, middle, on = pen.snap(self.switch_height), rect.center[1], share > 0.5
        track = Rect(rect.right - 2.3 * height, pen.snap(middle - height / 2), 2.3 * height, height)
        self.draw_well(pen, track, self.accent if on else None)
        word, ink = ("开", self.on_accent) if on else ("关", self.muted)
        pen.text(text, rect.x, middle, self.ink, width=track.x - rect.x - self.gap)
        pen.text(word, track.x + (0.65 if on else 1.65) * height, middle, ink, align=CENTER)
        knob = track._replace(x=pen.snap(track.x + 1.3 * height * share), w=height)
        self.draw_button(pen, knob, Tone.PLAIN, look)
        if ringed:
            self.draw_focus(pen, track)

    def draw_focus(self, pen: Canvas, rect: Rect) -> None:
        ring = 1.5 * self.line if self.radius else self.line
        radius = self.radius and self.radius + 2 * ring
        color = self.accent if self.radius else self.ink
        pen.box(rect.inset(-2 * ring), CLEAR, radius=radius, border=ring, border_color=color)

    def button_ink(self, tone: Tone, look: Look) -> Color:
        if look is Look.DISABLED:
            return self.muted
        return {Tone.PLAIN: self.ink, Tone.PRIMARY: self.on_accent, Tone.DANGER: WHITE}[tone]

    def _notched(self, pen: Canvas, rect: Rect, color: Color) -> None:
        line = self.line
        for y in (rect.y, rect.bottom - line):
            pen.box(Rect(rect.x + line, y, rect.w - 2 * line, line), color)
        for x in (rect.x, rect.right - line):
            pen.box(Rect(x, rect.y + line, line, rect.h - 2 * line), color)


@lru_cache(32)
def _for_finger(theme: Theme, finger: float) -> Theme:
    height = max(theme.control_height, finger)
    return replace(theme, control_height=height, least_text=finger * LEGIBLE_PIXELS / FINGER)


# For a 640×360 layer.
PIXEL = Theme(
    face=Face.PIXEL, text_size=12, control_height=24, gap=5, line=1, radius=0, gloss=0,
    ink=rgb("#f4ecd8"), muted=rgb("#9fb0bd"), accent=rgb("#f0b24a"), on_accent=rgb("#33210f"),
    danger=rgb("#c2493d"), panel=rgb("#22303f"), raised=rgb("#3d566b"), sunken=rgb("#151e29"),
    outline=rgb("#0b1018"),
)  # fmt: skip

# For a 480×854 layer.
LCD = Theme(
    face=Face.PIXEL, text_size=24, control_height=54, gap=10, line=2, radius=0, gloss=0,
    ink=rgb("#1f2a1c"), muted=rgb("#55634b"), accent=rgb("#2c3a27"), on_accent=rgb("#b9c7a0"),
    danger=rgb("#5a2a22"), panel=rgb("#a6b58e"), raised=rgb("#b4c29c"), sunken=rgb("#93a37d"),
    outline=rgb("#1f2a1c"),
)  # fmt: skip

# For a 720×1280 layer.
GLOSSY = Theme(
    face=Face.SANS, text_size=28, control_height=80, gap=16, line=2, radius=14, gloss=0.45,
    ink=rgb("#1c2430"), muted=rgb("#66717f"), accent=rgb("#2f74d8"), on_accent=WHITE,
    danger=rgb("#d23b35"), panel=rgb("#eef1f5"), raised=rgb("#dfe4eb"), sunken=WHITE,
    outline=rgb("#9aa5b3"),
)  # fmt: skip

PASTEL = Theme(
    face=Face.SANS, text_size=28, control_height=80, gap=16, line=2, radius=24, gloss=0.12,
    ink=rgb("#3d3557"), muted=rgb("#786f94"), accent=rgb("#7a5cf0"), on_accent=WHITE,
    danger=rgb("#e0506c"), panel=rgb("#fffaff"), raised=rgb("#efe8ff"), sunken=WHITE,
    outline=rgb("#d9cff2"), scrim=rgb("#3d3557", 0.45),
)  # fmt: skip
