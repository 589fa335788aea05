"""The widget kit as it would be printed in the device's manual, in black and one red."""

from dataclasses import dataclass

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.theme import Look, Theme, Tone
from models_procedural.color import CLEAR, fade, rgb

PAPER_INK, RED_INK, CREAM = rgb("#33291f"), rgb("#b3352a"), rgb("#fbf1d8")
TICK_BOX = 30


@dataclass(frozen=True)
class Printed(Theme):
    def draw_button(self, pen: Canvas, rect: Rect, tone: Tone, look: Look) -> None:
        ink = self.ink if tone is Tone.PLAIN else self.accent
        fill = self.accent if tone is not Tone.PLAIN else self.raised
        if look is Look.DISABLED:
            ink, fill = fade(self.muted, 0.5), CLEAR
        pen.box(rect, fill, radius=self.radius, border=self.line, border_color=ink)
        if look in (Look.HOVERED, Look.PRESSED):
            pen.box(
                rect, fade(self.ink, 0.18 if look is Look.PRESSED else 0.07), radius=self.radius
            )

    def draw_toggle(
        self, pen: Canvas, rect: Rect, text: str, share: float, look: Look, ringed: bool
    ) -> None:
        """A box, ticked in red pen."""
        box = Rect.around(rect.right - TICK_BOX, rect.center[1], TICK_BOX, TICK_BOX)
        x, y = box.center
        pen.text(text, rect.x, y, self.ink, width=box.x - rect.x - 50)
        pen.text("开" if share > 0.5 else "关", box.x - 12, y, self.muted, align=RIGHT)
        self.draw_button(pen, box, Tone.PLAIN, look)
        if share:
            pen.line((x - 10, y - 2), (x - 2, y + 8), 4.5, self.accent)
            pen.line((x - 2, y + 8), (x - 2 + 21 * share, y + 8 - 27 * share), 4, self.accent)
        if ringed:
            self.draw_focus(pen, box)


PAPER = Printed(
    face=Face.BOLD, text_size=20, control_height=54, gap=10, line=1.5, radius=2, gloss=0,
    ink=PAPER_INK, muted=rgb("#6b5b45"), accent=RED_INK, on_accent=CREAM, danger=RED_INK,
    panel=rgb("#f3e8ce"), raised=rgb("#f7eed8"), sunken=rgb("#d3c3a3"), outline=rgb("#6b5b45"),
)  # fmt: skip
