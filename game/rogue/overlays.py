"""Pause and defeat: a heading, the run so far, and what to do next."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.engine.clock import linear
from game.engine.geometry import Rect
from game.engine.input.events import Action, Phase
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing, Label, Panel
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.rogue import look, panels, wording
from game.rogue.figure import draw_portrait
from game.rogue.modes import Mode, Playfield, Rogue
from game.rogue.rules.content import Upgrade, effect_text
from models_procedural.color import WHITE, Color, fade, mix

FADE_SECONDS = 0.4
MOST_CREDITS = 5
SCROLLS = {"ui.up": -90, "ui.down": 90, "ui.page_up": -360, "ui.page_down": 360}


def _upgrade_row(key: str, upgrade: Upgrade, stacks: int) -> Widget:
    def paint(pen: Canvas, area: Rect) -> None:
        panels.paint_owned(pen, area.inset(3), key, upgrade, stacks)

    name = Label(upgrade.name, color=look.color_of(upgrade), face=Face.BOLD, size=19)
    words = Column(name, Label(effect_text(upgrade, stacks), size=17), gap=0)
    return Row(Drawing(paint).sized(56, 56), words.growing(), align=0.5)


def _paint_foe(foe: str, phase: int, pen: Canvas, area: Rect) -> None:
    draw_portrait(pen, foe, area, phase=phase)


def _run_rows(mode: Rogue) -> list[Widget]:
    run, content = mode.run, mode.content
    foe, rows = content.foes[run.fight.foe], []
    for phase in range(run.fight.form, len(foe.forms)) if run.fight.health else ():
        form = foe.forms[phase]
        name = Label(f"{foe.name} · {form.title}", color=look.RED, face=Face.BOLD, size=19)
        face = Drawing(partial(_paint_foe, run.fight.foe, phase)).sized(56, 56)
        words = Column(name, Label(form.text, size=17), gap=0)
        rows.append(Row(face, words.growing(), align=0.5))
    cards = [(key, content.upgrades[key], stacks) for key, stacks in run.owned.items()]
    return [*rows, *(_upgrade_row(*card) for card in cards if card[1].most)]


class Pause(look.MenuScreen):
    """Cool and quiet, with every upgrade's present effect."""

    def __init__(self, mode: Playfield, resume: Callable[[], object], *buttons: Button) -> None:
        first = Button("继续游戏", resume, name="resume", tone=Tone.PRIMARY)
        title = Label("已暂停", size=46, face=Face.BOLD, align=CENTER)
        self._title, self._choices = title, (first, *buttons)
        self._column = Column(title, *self._choices).anchored(0.5, 0.5)
        self._buttons = Panel(self._column, padding=4)
        self._list: Widget | None = None
        super().__init__("paused", self._buttons, back=resume)
        if isinstance(mode, Rogue):
            heading = wording.start(mode.content, mode.run.setup)
            heading += f"　种子码 {mode.code}" * bool(mode.code)
            body = Column(
                Label(heading, muted=True, size=18),
                ScrollView(Column(*_run_rows(mode), gap=10)).growing(),
            )
            self._list = self.add(Panel(body, padding=20))
        self.set_focus(first)

    def on_resize(self) -> None:
        self._column.sized(400 - 80 * self.squeeze if self.tall else 300)
        self._title.sized(height=84 - 18 * self.squeeze)
        for button in self._choices:
            button.sized(height=64 - 10 * self.squeeze)
        if self._list:
            self._buttons.at(
                self.spot(
                    (160, 14, 360, 692), (40, 30, 640, 624), (10, 4, 328, 472), (60, 6, 360, 472)
                )
            )
            self._list.at(
                self.spot(
                    (540, 14, 580, 692),
                    (40, 670, 640, 560),
                    (348, 4, 496, 472),
                    (10, 486, 460, 360),
                )
            )
        else:
            self._buttons.at(
                self.spot(
                    (460, 14, 360, 692),
                    (130, 320, 460, 624),
                    (263, 4, 328, 472),
                    (60, 190, 360, 472),
                )
            )

    def on_action(self, action: Action) -> bool:
        return super().on_action(
            Action("ui.back", action.phase) if action.id == "pause" else action
        )


class Verdict(NamedTuple):
    title: str
    note: str
    color: Color
    news: list[str]  # what has been unlocked


def cards_by_damage(mode: Rogue) -> list[str]:
    cards = [key for key in mode.run.owned if mode.content.upgrades[key].most]
    return sorted(cards, key=lambda key: -mode.run.dealt.get(key, 0))


class EndScreen(look.MenuScreen):
    """Its parts over a row of buttons. It comes after `delay` seconds, and is deaf till then.

    Enlarged, the parts scroll.
    """

    squeezes_for_text = False

    def __init__(self, name: str, parts: list[Widget], delay: float, *buttons: Button) -> None:
        self._buttons = Row(*(button.growing() for button in buttons))
        self._page = Widget(*parts)
        self._scroll = ScrollView(self._page)
        super().__init__(name, self._scroll, self._buttons, back=buttons[-1].activate)
        buttons[0].tone = Tone.PRIMARY
        self._shield = self.add(Widget())
        self._shield.solid = True

        def open_up() -> None:
            self._shield.destroy()
            self.set_focus(buttons[0])

        def appear(share: float) -> None:
            self.fade(max(0, 1 - (1 - share) * (delay + FADE_SECONDS) / FADE_SECONDS))

        self.clock.tween(delay + FADE_SECONDS, appear, linear, open_up)

    def on_key(self, key: str, phase: Phase) -> bool:
        return self._shield.alive

    def on_action(self, action: Action) -> bool:
        """Up and down scroll, since the buttons lie in one row."""
        if action.id in SCROLLS and self._scroll.limit:
            if not action.released:
                self._scroll.scroll_to(self._scroll.offset + SCROLLS[action.id])
            return True
        return super().on_action(action)

    def places(self) -> list[Rect]:
        """Of each part, as designed."""
        raise NotImplementedError

    def stacked(self, width: float) -> list[Rect]:
        """Of each part, on a page of that width and any length."""
        raise NotImplementedError

    def on_resize(self) -> None:
        page, buttons = self.bounds, self.spot((290, 616, 700, 82), (30, 1150, 660, 90))
        if self.enlarged:
            page, height = self.page.inset(8, 0), max(58, self.finger)
            buttons = Rect.around(
                page.center[0], page.bottom - 8 - height / 2, min(700, page.w), height
            )
            page = page._replace(h=buttons.y - 8 - page.y)
        places = self.stacked(page.w - self.theme.gap) if self.enlarged else self.places()
        for part, place in zip(self._page.children, places, strict=True):
            part.at(place)
        self._page.sized(height=max(place.bottom for place in places))
        self._scroll.at(page)
        self._buttons.at(buttons)


class Summary(EndScreen):
    """The end of a game whose well has overflowed."""

    def __init__(self, mode: Mode, verdict: Verdict, delay: float, *buttons: Button) -> None:
        self._mode, self._verdict = mode, verdict
        parts: list[Widget] = [Drawing(self._paint_sheet), Drawing(self._paint_build)]
        super().__init__("over", parts, delay, *buttons)

    def places(self) -> list[Rect]:
        build = self.spot((740, 50, 470, 540), (36, 600, 648, 530))
        if isinstance(self._mode, Rogue):
            return [self.spot((70, 40, 640, 560), (30, 30, 660, 560)), build]
        return [self.spot((280, 130, 720, 480), (30, 320, 660, 480)), build]

    def stacked(self, width: float) -> list[Rect]:
        run, rows = isinstance(self._mode, Rogue), -(-len(self._mode.summary()) // 3)
        height = 232 + 86 * rows + 40 * run + 30 * len(self._verdict.news)
        sheet = Rect.around(width / 2, height / 2, min(width, 720), height)
        return [sheet, sheet._replace(y=height, h=540 * run)]

    def _paint_sheet(self, pen: Canvas, area: Rect) -> None:
        mode, (title, note, color, news), x = self._mode, self._verdict, area.w / 2
        centred = partial(pen.text, align=CENTER)
        pen.box(Rect.around(x, 48, 250, 44), fade(color, 0.26), radius=22, blur=32)
        centred(title, x, 46, mix(color, WHITE, 0.25), size=58, face=Face.BOLD)
        centred(note, x, 104, look.INK, size=look.fitted(pen, note, 20, area.w))
        centred(wording.number(mode.play.score), x, 166, look.GOLD, size=60, face=Face.BOLD)
        facts, width = mode.summary(), area.w / 3
        for index, (word, figure) in enumerate(facts):
            tile = Rect(index % 3 * width, 222 + index // 3 * 86, width, 86).inset(5)
            pen.box(
                tile, fade(look.NIGHT, 0.92), radius=12, border=1, border_color=fade(color, 0.4)
            )
            centred(word, tile.center[0], tile.y + 20, look.MUTED, size=16)
            centred(
                figure,
                tile.center[0],
                tile.y + 50,
                look.INK,
                size=look.fitted(pen, figure, 27, tile.w - 12),
                face=Face.BOLD,
            )
        y = 250 + 86 * -(-len(facts) // 3)
        if isinstance(mode, Rogue) and mode.code:
            line = f"{wording.start(mode.content, mode.run.setup)}　种子码 {mode.code}"
            centred(line, x, y, look.MUTED, size=look.fitted(pen, line, 19, area.w))
            y += 36
        for number, line in enumerate(news):
            centred(line, x, y + 30 * number, look.GREEN, size=look.fitted(pen, line, 19, area.w))

    def _paint_build(self, pen: Canvas, area: Rect) -> None:
        """The last foe and the hero, the cards that added most damage, and then all the others."""
        if not isinstance(mode := self._mode, Rogue):
            return
        run, upgrades = mode.run, mode.content.upgrades
        rim = fade(self._verdict.color, 0.4)
        pen.box(area, fade(look.NIGHT, 0.92), radius=12, border=1, border_color=rim)
        draw_portrait(pen, run.fight.foe, Rect(14, 12, 104, 104), phase=run.fight.form)
        draw_portrait(pen, run.setup.character, Rect(area.w - 118, 12, 104, 104))
        name, left = mode.content.foes[run.fight.foe].name, run.fight.health / run.fight.full_health
        fate, below = f"倒在{name}面前", f"它还剩 {max(0.01, left):.0%} 气血"
        if not left:
            fate, below = f"击败了{name}", f"一路降伏 {run.tally.get('kills', 0)} 个妖怪"
        pen.text(
            fate, 132, 46, look.INK, size=look.fitted(pen, fate, 26, area.w - 250), face=Face.BOLD
        )
        pen.text(below, 132, 84, look.MUTED, size=18)
        cards = cards_by_damage(mode)
        best = [key for key in cards[:MOST_CREDITS] if run.dealt.get(key, 0) > 0]
        pen.text("各强化贡献的伤害" if best else "本局强化", 18, 140, look.MUTED, size=16)
        for index, key in enumerate(best):
            y, color, dealt = 160 + 50 * index, look.color_of(upgrades[key]), run.dealt[key]
            panels.paint_owned(pen, Rect(18, y, 44, 44), key, upgrades[key], run.owned[key])
            pen.text(upgrades[key].name, 74, y + 14, look.INK, size=18)
            pen.text(wording.number(dealt), area.w - 18, y + 14, color, size=18, align=RIGHT)
            look.draw_bar(pen, Rect(74, y + 32, area.w - 92, 7), dealt / run.dealt[best[0]], color)
        top, rest = 164 + 50 * len(best), cards[len(best) :]
        tiles = panels.tile_grid(Rect(16, top, area.w - 32, area.h - top - 10), len(rest), 52)
        for key, tile in zip(rest, tiles, strict=True):
            panels.paint_owned(pen, tile, key, upgrades[key], run.owned[key])
