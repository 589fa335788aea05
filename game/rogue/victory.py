"""The sheet of a won run: the hero in a halo, the ending, and the build that did it."""

import math
import re
from functools import partial

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing
from game.engine.ui.widget import Widget
from game.rogue import look, panels, wording
from game.rogue.figure import Portrait
from game.rogue.modes import Rogue
from game.rogue.overlays import EndScreen, cards_by_damage
from game.rogue.rules import state
from models_procedural.color import BLACK, WHITE, fade, mix

PLACES: dict[str, tuple[look.Box, look.Box]] = {
    "halo": ((40, 8, 500, 500), (130, 0, 460, 460)),
    "ending": ((580, 20, 660, 270), (30, 440, 660, 270)),
    "facts": ((580, 300, 660, 76), (30, 716, 660, 76)),
    "build": ((580, 386, 660, 214), (30, 802, 660, 214)),
    "news": ((20, 490, 540, 120), (30, 1022, 660, 120)),
}
RAYS, MOST_NAMED, FACT_HEIGHT = 36, 6, 76
PALE_GOLD = mix(look.GOLD, WHITE, 0.55)


class Victory(EndScreen):
    def __init__(self, mode: Rogue, news: list[str], delay: float, *buttons: Button) -> None:
        parts: list[Widget] = [
            Drawing(_paint_halo),
            Drawing(partial(_paint_ending, mode)),
            Drawing(partial(_paint_facts, mode)),
            Drawing(partial(_paint_build, mode)),
            Drawing(partial(_paint_news, mode, news)),
            Portrait(mode.run.setup.character),
        ]
        super().__init__("won", parts, delay, *buttons)

    def places(self) -> list[Rect]:
        return _with_hero(*(self.spot(*boxes) for boxes in PLACES.values()))

    def stacked(self, width: float) -> list[Rect]:
        halo, ending = Rect(0, 4, 260, 260), Rect(260, 0, width - 260, 270)
        if self.tall:
            halo, ending = halo.moved(width / 2 - 130, 0), Rect(0, 260, width, 270)
        facts = Rect(0, ending.bottom + 6, width, FACT_HEIGHT * (1 + self.tall))
        build = Rect(0, facts.bottom + 10, width, 214)
        return _with_hero(halo, ending, facts, build, Rect(0, build.bottom + 6, width, 120))


def _with_hero(halo: Rect, *others: Rect) -> list[Rect]:
    return [halo, *others, halo.inset(0.1 * halo.w)]


def _paint_halo(pen: Canvas, area: Rect) -> None:
    (x, y), radius = area.center, area.w / 2
    pen.circle((x, y), 0.8 * radius, fade(look.GOLD, 0.4), blur=0.2 * radius)
    for ray in range(RAYS):
        angle, short = math.tau * ray / RAYS, ray % 2
        inner, outer, spark = (
            (x + share * radius * math.cos(angle), y + share * radius * math.sin(angle))
            for share in (0.6, 0.86 if short else 0.93, 0.91)
        )
        pen.line(inner, outer, 2 if short else 4, fade(look.GOLD, 0.5 if short else 0.9))
        if short:
            pen.circle(spark, 2.5, PALE_GOLD)


def _paint_ending(mode: Rogue, pen: Canvas, area: Rect) -> None:
    run, x, centred = mode.run, area.w / 2, partial(pen.text, align=CENTER)
    foe, hero = mode.content.foes[run.fight.foe], mode.content.characters[run.setup.character]
    pen.box(Rect.around(x, 60, 300, 60), fade(look.GOLD, 0.24), radius=30, blur=40)
    centred("通关！", x + 26, 58, look.GOLD, size=92, face=Face.BOLD, shadow=BLACK)
    deed = f"{hero.name}降伏了{foe.name}"
    centred(deed, x, 138, PALE_GOLD, size=24, face=Face.BOLD)
    gap = pen.text_width(deed, 24, Face.BOLD) / 2 + 22
    for side in (-1, 1):
        pen.line((x + side * gap, 138), (x + side * (x - 30), 138), 1.5, fade(look.GOLD, 0.5))
        pen.circle((x + side * gap, 138), 4, look.GOLD)
    # Two lines, as in a couplet.
    lines = re.split("(?<=[，。])", foe.ending, maxsplit=1)
    size = look.fitted(pen, max(lines, key=len), 34, area.w - 24)
    for number, line in enumerate(lines):
        centred(line, x + 12, 190 + 48 * number, look.INK, size=size)


def _paint_plate(pen: Canvas, area: Rect) -> None:
    rim = fade(look.GOLD, 0.4)
    pen.box(area, fade(look.NIGHT, 0.85), radius=12, border=1, border_color=rim)


def _paint_facts(mode: Rogue, pen: Canvas, area: Rect) -> None:
    _paint_plate(pen, area)
    facts = [("分数", wording.number(mode.play.score)), *mode.summary()[1:]]
    rows = round(area.h / FACT_HEIGHT)
    count = -(-len(facts) // rows)
    for row in range(rows):
        _paint_fact_row(pen, facts[row * count :][:count], area.moved(0, row * FACT_HEIGHT))


def _paint_fact_row(pen: Canvas, facts: list[tuple[str, str]], area: Rect) -> None:
    widths = [
        max(pen.text_width(word, 16), pen.text_width(figure, 25, Face.BOLD))
        for word, figure in facts
    ]
    left = gap = (area.w - sum(widths)) / (len(facts) + 1)
    for index, ((word, figure), width) in enumerate(zip(facts, widths, strict=True)):
        x, color = left + width / 2, look.INK if index or area.y else look.GOLD
        pen.text(word, x, area.y + 21, look.MUTED, size=16, align=CENTER)
        pen.text(figure, x, area.y + 51, color, size=25, face=Face.BOLD, align=CENTER)
        left += width + gap


def _paint_build(mode: Rogue, pen: Canvas, area: Rect) -> None:
    """The cards that added most damage by name, and the others beneath them."""
    _paint_plate(pen, area)
    run, upgrades, cards = mode.run, mode.content.upgrades, cards_by_damage(mode)
    pen.text("本局强化与伤害" if cards else "赤手空拳，没有强化", 16, 21, look.MUTED, size=16)
    if school := state.main_build(run, mode.content):
        name, color = look.CATEGORIES[school]
        pen.text(f"{name}流", area.w - 16, 21, color, size=19, face=Face.BOLD, align=RIGHT)
    named, rest = cards[:MOST_NAMED], cards[MOST_NAMED:]
    pitch, top = (area.w - 16) / MOST_NAMED, 40 if rest else 62
    for index, key in enumerate(named):
        x, card = area.w / 2 + pitch * (index - (len(named) - 1) / 2), upgrades[key]
        panels.paint_owned(pen, Rect(x - 32, top, 64, 64), key, card, run.owned[key])
        pen.text(card.name, x, top + 80, look.INK, size=17, align=CENTER, width=pitch)
        if dealt := run.dealt.get(key, 0):
            pen.text(wording.short(dealt), x, top + 104, look.color_of(card), size=17, align=CENTER)
    side = min(46, (area.w - 24) / max(1, len(rest)))
    for index, key in enumerate(rest):
        x = area.w / 2 + side * (index - (len(rest) - 1) / 2)
        tile = Rect.around(x, area.h - 31, side, side).inset(2.5)
        panels.paint_owned(pen, tile, key, upgrades[key], run.owned[key])


def _paint_news(mode: Rogue, news: list[str], pen: Canvas, area: Rect) -> None:
    setup = wording.start(mode.content, mode.run.setup) + f"　种子码 {mode.code}" * bool(mode.code)
    for number, line in enumerate([setup, *news]):
        color = look.GREEN if number else PALE_GOLD
        pen.text(
            line,
            area.w / 2,
            16 + 29 * number,
            color,
            size=look.fitted(pen, line, 19, area.w),
            align=CENTER,
        )
