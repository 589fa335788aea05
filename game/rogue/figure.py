"""Foes on screen. Each part of a puppet is printed once, and from then on only moved."""

from __future__ import annotations

import cmath
import math
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import NodePath, Texture
from PIL import Image

from game.engine.clock import Ease, Timer, linear
from game.engine.geometry import Rect, clamp
from game.engine.rendering.graphics import make_texture
from game.engine.ui.canvas import Canvas
from game.engine.ui.widget import Widget
from models_procedural.color import WHITE, Color
from models_procedural.rogue.figures.posing import Moment, placings
from models_procedural.rogue.figures.printing import Print, print_marks, still
from models_procedural.rogue.figures.puppet import STAGE, Part, Puppet
from models_procedural.rogue.figures.roster import make_puppet

IDLE_FRAME = 1 / 20  # seconds; every new pose costs a whole frame
BLINK_EVERY, BLINK_SECONDS = 3.7, 0.14
ENTER_SECONDS, WIND_SECONDS, STRIKE_SECONDS, HURT_SECONDS, DEFEAT_SECONDS = 0.3, 0.35, 0.5, 0.4, 0.9
BAND = 16  # pixels; a picture is drawn as bands, each cut to what it covers

Prints = dict[tuple[Part, bool], Print]  # by part, and whether it is that part's shut eyes


class Cutout(NamedTuple):
    part: Part
    lids: bool
    node: NodePath[Any]


def _print_all(puppet: Puppet, pixels: int) -> Prints:
    parts = (puppet.screen, *puppet.later_screens.values(), *puppet.parts)
    return {
        (part, lids): print_marks(marks, pixels)
        for part in parts
        for lids, marks in ((False, part.marks), (True, part.lids))
        if marks
    }


def _draw_print(pen: Canvas, printed: Print, *, smooth: bool) -> None:
    """In pixels. Blending costs the same where a picture is clear, so little of that is drawn."""
    image, left, top = printed
    texture, covered = make_texture(image, smooth=smooth), np.asarray(image.getchannel("A")) > 0
    for y in range(0, image.height, BAND):
        columns = np.flatnonzero(covered[y : y + BAND].any(axis=0))
        height = min(BAND, image.height - y)
        for run in np.split(columns, np.flatnonzero(np.diff(columns) > BAND) + 1):
            if len(run):
                x, right = max(0, int(run[0]) - 1), min(image.width, int(run[-1]) + 2)
                part = Rect(
                    x / image.width,
                    y / image.height,
                    (right - x) / image.width,
                    height / image.height,
                )
                pen.image(texture, Rect(left + x, top + y, right - x, height), part=part)
    pen.flush()


class FoeFigure(Widget):
    """Fills the largest square of its rectangle, and idles by itself."""

    def __init__(self, foe_id: str, *, elite: bool = False) -> None:
        super().__init__()
        self._puppet = make_puppet(foe_id, elite=elite)
        self._stage = self.node.attach_new_node("stage")  # in pixels, from the middle
        self._cutouts: list[Cutout] = []
        self._pixels = self._phase = 0
        self._printing = self._winding = False
        self._seconds = 0.0
        self._moment = Moment()
        self._shown: tuple[Moment, int] | None = None
        self._tweens: dict[str, Timer] = {}

    def hurt(self, strength: float = 1) -> None:
        reach = 0.35 + 0.65 * min(1, strength)
        self._animate("hurt", HURT_SECONDS, lambda share: reach * (1 - share) ** 2)

    def wind_up(self, on: bool) -> None:
        self._winding = on

    def attack(self) -> None:
        self._winding = False
        self._animate("strike", STRIKE_SECONDS, lambda share: min(5 * share, 1, 1.6 * (1 - share)))

    def die(self) -> None:
        self._winding = False
        self.hurt()
        self._animate("defeat", DEFEAT_SECONDS, linear)

    def set_phase(self, phase: int) -> None:
        self._phase = min(phase, 2)

    def _animate(self, name: str, seconds: float, course: Ease) -> None:
        def apply(share: float) -> None:
            self._moment = self._moment._replace(**{name: course(share)})

        if name in self._tweens:
            self._tweens[name].cancel()
        self._tweens[name] = self.clock.tween(seconds, apply, linear)

    def on_resize(self) -> None:
        self._fit_stage()
        if not self._printing and (pixels := self._wanted_pixels()) != self._pixels:
            self._printing = True
            work = partial(_print_all, self._puppet, pixels)
            self.desktop.services.jobs.run(work, partial(self._mount, pixels))

    def _wanted_pixels(self) -> int:
        return max(8, round(min(self.bounds[2:]) * self.scale))

    def _fit_stage(self) -> None:
        """Until it has been printed at a new size, the old print is stretched."""
        x, y = (round(middle * self.scale) / self.scale for middle in self.bounds.center)
        size = self._wanted_pixels() / max(1, self._pixels) / self.scale
        self._stage.set_pos_hpr_scale((x, y, 0), (0, 0, 0), (size, size, size))

    def _mount(self, pixels: int, prints: Prints) -> None:
        if not self.alive:
            return
        if not self._cutouts:
            self.clock.tween(ENTER_SECONDS, self._stage.set_alpha_scale)
        self._stage.node().remove_all_children()
        self._cutouts = []
        for (part, lids), printed in prints.items():
            node = self._stage.attach_new_node("part")
            pen = Canvas(node, self.desktop.services.fonts, 1, self.theme)
            _draw_print(pen, printed, smooth=part in self._puppet.parts)
            self._cutouts.append(Cutout(part, lids, node))
        self._pixels, self._printing, self._shown = pixels, False, None
        self._show()
        self.on_resize()

    def step(self, dt: float) -> None:
        self._seconds += dt
        moment, change = self._moment, dt / WIND_SECONDS
        wind = clamp(moment.wind + (change if self._winding else -4 * change), 0, 1)
        self._moment = moment._replace(seconds=self._seconds // IDLE_FRAME * IDLE_FRAME, wind=wind)
        self._show()

    def _show(self) -> None:
        moment, puppet = self._moment, self._puppet
        calm = self.desktop.services.settings.flag("display.reduce_motion")
        if calm or moment.defeat == 1:
            moment = moment._replace(seconds=0)
        if (moment, self._phase) == self._shown:
            return
        self._shown = (moment, self._phase)
        placed = placings(puppet, Moment(wind=round(moment.wind)) if calm else moment)
        blinking = moment.seconds % BLINK_EVERY > BLINK_EVERY - BLINK_SECONDS and not moment.wind
        shut = blinking or moment.hurt > 0.08 or moment.defeat > 0
        flash = 0 if calm else moment.hurt
        for part, lids, node in self._cutouts:
            if part not in placed:
                (node.show if part is puppet.screen_in(self._phase) else node.hide)()
                light = 1 - 0.6 * moment.defeat  # the lamp reddens before a blow, and goes out
                node.set_color_scale(
                    light, light * (1 - 0.45 * moment.wind), light * (1 - 0.55 * moment.wind), 1
                )
            elif self._phase in part.phases and (shut or not lids) and moment.defeat < 1:
                turn, shift = placed[part]
                shift, size = shift * self._pixels / STAGE, abs(turn)
                angle = math.degrees(cmath.phase(turn))
                node.set_pos_hpr_scale(
                    (shift.real, shift.imag, 0), (angle, 0, 0), (size, size, size)
                )
                alpha = min(1, 2.2 * (1 - moment.defeat))
                node.set_color_scale(1 + 1.2 * flash, 1 + 0.5 * flash, 1 + 0.4 * flash, alpha)
                node.show()
            else:
                node.hide()


@lru_cache(48)
def _still(name: str, pixels: int, elite: bool, phase: int) -> Image.Image:
    return still(make_puppet(name, elite=elite), pixels, phase)


@lru_cache(48)
def _portrait(name: str, pixels: int, elite: bool, phase: int) -> Texture:
    return make_texture(_still(name, pixels, elite, phase), smooth=False)


def draw_portrait(
    pen: Canvas, name: str, rect: Rect, tint: Color = WHITE, *, elite: bool = False, phase: int = 0
) -> None:
    """A foe, boss or hero at rest, in the largest square of `rect`."""
    pixels = max(8, round(min(rect.w, rect.h) * pen.scale))
    square = Rect.around(*rect.center, pixels / pen.scale, pixels / pen.scale)
    pen.image(_portrait(name, pixels, elite, phase), square, tint=tint)


class Portrait(Widget):
    """`draw_portrait` that is printed in the background, for screens that show many at once."""

    def __init__(self, name: str, tint: Color = WHITE, *, elite: bool = False) -> None:
        super().__init__()
        self._figure, self._tint, self._printed = name, tint, 0
        self._elite = elite

    def on_resize(self) -> None:
        pixels = max(8, round(min(self.bounds[2:]) * self.scale))

        def done(_: Image.Image) -> None:
            self._printed = pixels
            self.repaint()

        self.desktop.services.jobs.run(partial(_still, self._figure, pixels, self._elite, 0), done)

    def paint(self, pen: Canvas) -> None:
        if self._printed:
            side = self._printed / self.scale
            draw_portrait(
                pen,
                self._figure,
                Rect.around(*self.bounds.center, side, side),
                self._tint,
                elite=self._elite,
            )
