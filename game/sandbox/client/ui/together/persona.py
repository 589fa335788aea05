"""Choosing a name and a look."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Rect
from game.engine.saves.storage import Store
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.display import Label, Live
from game.engine.ui.controls.field import TextField
from game.engine.ui.layout import Column, Row
from game.engine.ui.widget import Size
from game.sandbox.common.guests import LONGEST_PLAYER_NAME, Persona, one_line
from models_procedural.color import CLEAR, rgb
from models_procedural.sandbox.figure import LOOKS, portrait

PERSONA = "sandbox/persona"


def saved_persona(profile: Store) -> Persona | None:
    return profile.load(PERSONA, Persona)


def draw_portrait(pen: Canvas, area: Rect, look: int) -> None:
    rows = portrait(look)
    side = min(area.w / len(rows[0]), area.h / len(rows))
    left, top = area.center[0] - side * len(rows[0]) / 2, area.center[1] - side * len(rows) / 2
    for y, row in enumerate(rows):
        for x, color in enumerate(row):
            if color:
                x0, y0, x1, y1 = (
                    pen.snap(at)
                    for n in (0, 1)
                    for at in (left + (x + n) * side, top + (y + n) * side)
                )
                pen.box(Rect(x0, y0, x1 - x0, y1 - y0), rgb(color))


class _LookButton(Control, Live):
    def __init__(self, look: int, chosen: Callable[[], int], choose: Callable[[], None]) -> None:
        super().__init__(LOOKS[look].name, choose, name=f"look.{look}")
        self._number, self._chosen = look, chosen

    def measure(self, room: float) -> Size:
        return self.theme.control_height, max(34, self.theme.control_height)

    def showing(self) -> bool:
        return self._chosen() == self._number

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        theme.draw_well(pen, area, theme.raised)
        draw_portrait(pen, area.inset(2), self._number)
        if self.showing():
            pen.box(area, CLEAR, border=1.5, border_color=theme.accent)
        if self.ringed:
            theme.draw_focus(pen, area)


class PersonaForm(Column):
    def __init__(self, profile: Store, start: Persona, submit: Callable[[], object]) -> None:
        self._profile, self._look, self._usual = profile, start.look, start.name
        self._name = TextField(
            start.name,
            name="player_name",
            hint="你的名字",
            limit=LONGEST_PLAYER_NAME,
            submit=submit,
        )
        looks = (
            _LookButton(n, lambda: self._look, partial(setattr, self, "_look", n))
            for n in range(len(LOOKS))
        )
        super().__init__(
            Row(Label("名字"), self._name.growing()),
            Row(*(each.growing() for each in looks), gap=1),
        )

    def keep(self) -> Persona:
        persona = Persona(
            one_line(self._name.value)[:LONGEST_PLAYER_NAME] or self._usual, self._look
        )
        self._profile.save({PERSONA: persona})
        return persona
