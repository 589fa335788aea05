"""The tiles that one chooses among: cards, roads and a stop's options."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.engine.geometry import Point, Rect
from game.engine.input.events import Gesture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, LEFT, RIGHT, Canvas
from game.engine.ui.controls.control import Control
from game.rogue import look
from game.rogue.figure import Portrait
from game.rogue.rules import offers, state
from game.rogue.rules.content import Content, effect_text
from game.rogue.rules.state import Run
from models_procedural.color import CLEAR, WHITE, Color, fade, mix

LYING_WIDTH, LYING_HEIGHT = 440, 150  # with less, a tile has no room for an emblem beside its words
UPRIGHT_HEIGHT = 290
CURSE_COST = "代价："


class TileFace(NamedTuple):
    title: str
    text: str
    icon: str
    color: Color
    frame: Color
    corner: str = ""  # top left, in the frame's colour
    kind: str = ""  # top right
    hint: str = ""
    foot: str = ""
    foot_color: Color = look.MUTED
    portrait: str = ""  # a foe's; the icon then stands by the corner's word
    barred: bool = False


def card_face(run: Run, content: Content, key: str) -> TileFace:
    upgrade, before = content.upgrades[key], run.owned.get(key, 0)
    gained = offers.stacks_gained(run, content, key)
    corner, frame = look.RARITIES[upgrade.rarity]
    kind, color = look.CATEGORIES[upgrade.category]
    foot, foot_color = f"层数 {before} → {before + gained} · 最多 {upgrade.most}", look.MUTED
    if not upgrade.most:
        foot = "立即生效，不占栏位"
    elif offers.needs_room(run, content, key):
        foot, foot_color = "栏位已满，要换掉一张", look.ORANGE
    elif before:
        foot_color = look.INK
    elif not upgrade.slot:
        foot = f"层数 0 → {gained} · 不占栏位"
    text = effect_text(upgrade, before + gained, gained).replace(CURSE_COST, f"\n{CURSE_COST}")
    hint = _evolution_hint(run, content, key)
    if before and upgrade.step and gained:
        hint = hint or f"现在是 {_figure(upgrade.text, state.value(run, content, key))}"
    return TileFace(upgrade.name, text, key, color, frame, corner, kind, hint, foot, foot_color)


def _figure(text: str, value: float) -> str:
    """A value, formatted as a card's text formats it."""
    start = text.index("{")
    return text[start - (text[start - 1 : start] in ("×", "+")) : text.index("}") + 1].format(value)


def _evolution_hint(run: Run, content: Content, key: str) -> str:
    upgrades = content.upgrades
    if upgrades[key].rarity == "evolution":
        return " + ".join(upgrades[need].name for need in upgrades[key].needs)
    for other, evolution in upgrades.items():
        if evolution.rarity == "evolution" and key in evolution.needs and key not in run.owned:
            partner = next(need for need in evolution.needs if need != key)
            return f"与「{upgrades[partner].name}」可进化" * (other not in run.owned)
    return ""


class Tile(Control):
    """Upright, lying or small, as its rectangle has it. It is lit while it has the focus."""

    clicks = False

    def __init__(
        self, face: TileFace, command: Callable[[], object], ready: Callable[[], bool], name: str
    ) -> None:
        super().__init__(face.title, command, name=name)
        self.face, self._ready = face, ready
        if face.portrait:
            self.add(Portrait(face.portrait, elite=face.icon == "elite"))

    @property
    def _upright(self) -> bool:
        return self.bounds.h > min(self.bounds.w, UPRIGHT_HEIGHT)

    def _portrait_place(self) -> tuple[Point, float]:
        area = self.bounds
        if not self._upright:
            return (88, area.h / 2 + 22), 74
        radius = min(98, (area.h - 200) / 2.4)
        return (area.w / 2, 1.63 * radius + 0.4 * (98 - radius)), radius

    def on_resize(self) -> None:
        centre, radius = self._portrait_place()
        for portrait in self.children:
            portrait.at(Rect.around(*centre, 2 * radius, 2 * radius))

    def on_press(self, gesture: Gesture) -> None:
        if self._ready():
            self.screen.set_focus(self)
            super().on_press(gesture)
        else:
            gesture.held = True  # a press from before the tiles were ready never counts

    def on_hover(self, point: Point | None) -> None:
        if point and self.screen.focus is not self:
            self.screen.set_focus(self)

    def paint(self, pen: Canvas) -> None:
        area, face = self.bounds, self.face
        lit = self._ready() and self.screen.focus is self
        look.draw_glass(pen, area, face.frame, lit=lit)
        if not self._upright and (area.w < LYING_WIDTH or area.h < LYING_HEIGHT):
            self._paint_small(pen, area)
        else:
            self._paint_large(pen, area, lit)
        if face.barred:
            pen.box(area.inset(3), fade(look.NIGHT, 0.42), radius=16)

    def _paint_small(self, pen: Canvas, area: Rect) -> None:
        face = self.face
        look.draw_icon(pen, face.icon, (32, 30), 42, mix(face.color, WHITE, 0.3))
        pen.text(face.title, 58, 30, look.INK, size=22, face=Face.BOLD)
        pen.text(face.corner, area.w - 14, 30, face.frame, size=17, face=Face.BOLD, align=RIGHT)
        lines = look.wrapped(pen, face.text, area.w - 28, 18)
        room = max(1, int((area.h - 86) // 25))
        lines[room - 1 :] = ["".join(lines[room - 1 :])]  # the last is cut short if it must be
        for number, line in enumerate(lines):
            pen.text(line, 16, 66 + 25 * number, look.INK, size=18, width=area.w - 26)
        pen.text(face.foot, 16, area.h - 21, face.foot_color, size=18, face=Face.BOLD)

    def _paint_large(self, pen: Canvas, area: Rect, lit: bool) -> None:
        face, upright, roomy = self.face, self._upright, area.h > 400
        radius = 54.0 if roomy else 34
        centre: Point = (area.w / 2, 140 if roomy else 78) if upright else (88, area.h / 2 + 14)
        top = centre[1] + 1.4 * radius + (32 if roomy else 14)
        if face.portrait:
            centre, radius = self._portrait_place()
            top = centre[1] + 1.27 * radius
            look.draw_icon(pen, face.icon, (36, 32), 44, face.frame)
            pen.text(face.corner, 64, 32, face.frame, size=28, face=Face.BOLD)
        else:
            pen.text(face.corner, 18, 25, face.frame, size=17, face=Face.BOLD)
        self._paint_emblem(pen, centre, radius, lit)
        pen.text(face.kind, area.w - 18, 25, face.color, size=17, face=Face.BOLD, align=RIGHT)

        words = Rect(18, top, area.w - 36, 0) if upright else Rect(176, 30, area.w - 194, 0)
        align = CENTER if upright else LEFT
        write = partial(pen.text, x=words.x + align * words.w, align=align)
        write(face.title, y=words.y, color=look.INK, size=28, face=Face.BOLD)
        tight = (face.portrait or not roomy) if upright else words.w < 400
        size, color = 19 if tight else 21, look.INK
        lines = look.wrapped(pen, face.text, words.w, size)
        pitch = min(1.42 * size, (area.h - 44 - words.y - 26) / len(lines))
        for number, line in enumerate(lines):
            color = look.RED if line.startswith(CURSE_COST) else color
            write(line, y=words.y + 38 + pitch * number, color=color, size=size)
        if words.y + 38 + pitch * len(lines) <= area.h - 60:
            write(face.hint, y=area.h - 62, color=look.GOLD, size=16)
        if face.foot:
            pen.box(Rect(words.x, area.h - 44, words.w, 1), fade(face.frame, 0.35))
            write(face.foot, y=area.h - 23, color=face.foot_color, size=17)

    def _paint_emblem(self, pen: Canvas, centre: Point, radius: float, lit: bool) -> None:
        face = self.face
        pen.circle(centre, radius, fade(face.color, 0.36 if lit else 0.16), blur=0.4 * radius)
        square = Rect.around(*centre, 2 * radius + 2, 2 * radius + 2)
        if face.portrait:
            return
        for angle, alpha in ((0, 0.3), (45, 0.55)):
            rim = fade(face.color, alpha)
            pen.box(square, CLEAR, radius=8, angle=angle, border=1.5, border_color=rim)
        pen.circle(centre, radius, fade(look.NIGHT, 0.85), border=2, border_color=face.color)
        look.draw_icon(pen, face.icon, centre, 1.65 * radius, mix(face.color, WHITE, 0.3))
