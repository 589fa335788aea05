"""The sandbox's look: black lacquer over the world, and paper in a lacquer frame on every panel.

A screen needs to do nothing to get it. Its `theme` is the paper one inside a `Panel`, and the
lacquer one elsewhere, so `theme.ink` is legible in both places.
"""

import random
from dataclasses import dataclass, replace
from itertools import product

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import Canvas
from game.engine.ui.keyboard.keys import SLATE
from game.engine.ui.theme import Look, Theme, Tone
from game.engine.ui.widget import Widget
from models_procedural.color import BLACK, CLEAR, WHITE, Color, fade, mix, rgb

CONTRAST = "sandbox.contrast"
BLACK_LACQUER, RED_LACQUER, CINNABAR = rgb("#231210"), rgb("#6e1d17"), rgb("#a82a1f")
GOLD, BRASS, CREAM = rgb("#f0c25e"), rgb("#b88a3c"), rgb("#f8efd8")
TRAY, LIT_TRAY = rgb("#634638"), rgb("#96684a")
FRAME = 3  # units, of which one lies outside the panel
FIBRE_AREA, MOST_FIBRES = 2600, 48  # square units to each
# A key fret in brass, as x, y, width and height from the frame's outer corner.
FRET = ((0, 0, 15, 2), (0, 2, 2, 13), (3, 3, 5, 1), (3, 4, 1, 4), (17, 0, 2, 2), (0, 17, 2, 2))
SEAL = 11
SEAL_STROKES = (  # 方
    (5, 1, 1, 2), (2, 3, 7, 1), (4, 4, 1, 3), (3, 7, 1, 2), (2, 9, 1, 1), (5, 5, 3, 1),
    (7, 6, 1, 4), (5, 9, 2, 1),
)  # fmt: skip
TITLE_RULE = 46  # the longest, to each side of a centred title


@dataclass(frozen=True)
class SandboxTheme(Theme):
    plain: bool = False  # for high contrast: no grain, and nothing shows through

    def draw_panel(self, pen: Canvas, rect: Rect) -> None:
        outer = rect.inset(-1)
        pen.box(outer, CLEAR, border=FRAME, border_color=RED_LACQUER)
        pen.box(outer.inset(-1), CLEAR, border=1, border_color=BLACK_LACQUER)
        self.draw_paper(pen, sheet := outer.inset(FRAME))
        pen.box(sheet, CLEAR, border=1, border_color=mix(self.panel, BRASS, 0.6))
        if min(rect.w, rect.h) < 60:  # a toast or a bar has no room for them
            return
        for right, below, (x, y, w, h) in product((0, 1), (0, 1), FRET):
            left = outer.right - x - w if right else outer.x + x
            top = outer.bottom - y - h if below else outer.y + y
            pen.box(Rect(left, top, w, h), GOLD if min(w, h) > 1 else BRASS)

    def draw_paper(self, pen: Canvas, rect: Rect) -> None:
        """One opaque rectangle and a few fibres: a texture would cost more at every pixel."""
        if self.plain:
            pen.box(rect, self.panel)
            return
        pen.box(rect, mix(self.panel, WHITE, 0.14), to=mix(self.panel, BRASS, 0.1))
        roll, fibre = random.Random(1).random, fade(BRASS, 0.2)
        for _ in range(min(MOST_FIBRES, int(rect.w * rect.h / FIBRE_AREA))):
            x, y = rect.x + 3 + roll() * (rect.w - 14), rect.y + 5 + roll() * (rect.h - 10)
            pen.box(Rect(x, y, 3 + 6 * roll(), 0.6), fibre, angle=100 * roll() - 50)

    def draw_button(self, pen: Canvas, rect: Rect, tone: Tone, look: Look) -> None:
        """A paper slip; the one that matters is lacquered and inlaid with gold."""
        color = {Tone.PLAIN: self.raised, Tone.PRIMARY: CINNABAR, Tone.DANGER: BLACK_LACQUER}[tone]
        color = {
            Look.READY: color,
            Look.HOVERED: mix(color, GOLD, 0.22),
            Look.PRESSED: mix(color, BLACK, 0.16),
            Look.DISABLED: mix(self.raised, self.panel, 0.7),
        }[look]
        rim = mix(self.outline, color, 0.6) if look is Look.DISABLED else self.outline
        face = rect if look in (Look.PRESSED, Look.DISABLED) else rect._replace(h=rect.h - 1)
        pen.box(rect._replace(y=rect.bottom - 1, h=1), rim)
        pen.box(face, color, border=1, border_color=rim)
        if look is not Look.DISABLED and min(rect.w, rect.h) > 12:
            inlay = fade(BRASS, 0.35) if tone is Tone.PLAIN else fade(GOLD, 0.7)
            pen.box(face.inset(2), CLEAR, border=0.5, border_color=inlay)

    def button_ink(self, tone: Tone, look: Look) -> Color:
        if look is Look.DISABLED:
            return fade(self.muted, 1 if self.plain else 0.75)
        return {Tone.PLAIN: self.ink, Tone.PRIMARY: CREAM, Tone.DANGER: rgb("#ffa08c")}[tone]

    def draw_well(self, pen: Canvas, rect: Rect, color: Color | None = None) -> None:
        rim = mix(self.outline, self.sunken, 0 if self.plain else 0.35)
        pen.box(rect, color or self.sunken, border=1, border_color=rim)

    def draw_focus(self, pen: Canvas, rect: Rect) -> None:
        """In two tones, since it may lie on paper, on lacquer or over the world."""
        pen.box(rect.inset(-2.5), CLEAR, border=1.5, border_color=BLACK_LACQUER)
        pen.box(rect.inset(-1), CLEAR, border=1.5, border_color=GOLD)

    def adorn_title(self, pen: Canvas, area: Rect, left: float, right: float) -> None:
        """A seal after it, and a rule to each side of one that is centred."""
        middle, spare = area.center[1], area.right - right
        if self.on_panel or spare < SEAL + 6:  # only paper is stamped
            return
        draw_seal(pen, Rect(pen.snap(right + 5), pen.snap(middle - 3), SEAL, SEAL))
        if (length := min(TITLE_RULE, left - area.x - 24, spare - 24)) > 8:
            for x, knot in ((left - 8 - length, left - 9), (right + 22, right + 20)):
                pen.box(Rect(x, middle + 2, length, 1), fade(BRASS, 0.7))
                pen.box(Rect(knot, middle + 1, 3, 3), BRASS, angle=45)


def draw_seal(pen: Canvas, rect: Rect) -> None:
    """The game's own, in a square of any size."""
    unit = rect.w / SEAL
    pen.box(rect, CINNABAR, radius=unit)
    for x, y, w, h in SEAL_STROKES:
        pen.box(Rect(rect.x + x * unit, rect.y + y * unit, w * unit, h * unit), CREAM)


def draw_tray(pen: Canvas, rect: Rect, *, lit: bool = False, tint: Color | None = None) -> None:
    """What an item lies in. It is dark, so that pale things and their counts show."""
    color = LIT_TRAY if lit else mix(TRAY, tint, 0.3) if tint else TRAY
    pen.box(rect, mix(color, BLACK, 0.22), to=color, border=1, border_color=BLACK_LACQUER)


def draw_plaque(pen: Canvas, rect: Rect, theme: Theme, radius: float = 0) -> None:
    """Lacquer that the world shows through, for all that lies over it."""
    pen.box(rect, theme.glass, radius=radius, border=1, border_color=fade(BRASS, 0.75))


KEYBOARD = replace(
    SLATE, radius=3, ink=CREAM, muted=rgb("#a08a6c"), accent=CINNABAR, on_accent=CREAM,
    panel=BLACK_LACQUER, raised=rgb("#5c2c22"), sunken=rgb("#3a1c17"), line=1,
    outline=fade(BRASS, 0.55),
)  # fmt: skip
PLAIN_KEYBOARD = replace(
    KEYBOARD, ink=WHITE, panel=BLACK, raised=BLACK_LACQUER, sunken=BLACK, line=2, outline=CREAM
)
PAPER = SandboxTheme(
    face=Face.PIXEL, text_size=12, control_height=24, gap=5, line=1, radius=0, gloss=0,
    ink=rgb("#2b211b"), muted=rgb("#62503c"), accent=rgb("#9c2419"), on_accent=CREAM,
    danger=rgb("#8e1a1a"), panel=rgb("#efe3c5"), raised=rgb("#f9f1dc"), sunken=rgb("#e0cfa7"),
    outline=rgb("#54392a"), scrim=rgb("#160b08", 0.6), glass=fade(BLACK_LACQUER, 0.72),
    title_face=Face.BRUSH, title_size=18, keyboard=KEYBOARD,
)  # fmt: skip
LACQUER = replace(
    PAPER, ink=CREAM, muted=rgb("#cdb894"), accent=GOLD, on_accent=BLACK_LACQUER,
    danger=rgb("#ff8a78"), panel=rgb("#331915"), raised=rgb("#4a231c"), sunken=BLACK_LACQUER,
    outline=rgb("#120807"), on_panel=PAPER,
)  # fmt: skip
PLAIN_PAPER = replace(
    PAPER, ink=BLACK, muted=rgb("#2c241c"), accent=rgb("#7c0c06"), on_accent=WHITE,
    danger=rgb("#7c0c06"), panel=rgb("#fffcf2"), raised=WHITE, sunken=rgb("#f0e6cc"),
    outline=BLACK, scrim=fade(BLACK, 0.85), glass=BLACK, plain=True, keyboard=PLAIN_KEYBOARD,
)  # fmt: skip
PLAIN_LACQUER = replace(
    PLAIN_PAPER, ink=WHITE, muted=CREAM, accent=rgb("#ffd95e"), on_accent=BLACK,
    danger=rgb("#ffb0a0"), panel=BLACK, raised=BLACK_LACQUER, sunken=BLACK, on_panel=PLAIN_PAPER,
)  # fmt: skip


def wear_theme(game: Widget) -> None:
    """For as long as it lives, following the setting for high contrast."""
    settings = game.desktop.services.settings

    def follow() -> None:
        game.themed(PLAIN_LACQUER if settings.flag(CONTRAST) else LACQUER)

    game.cleanup.callback(settings.watch(CONTRAST, follow))
    follow()
