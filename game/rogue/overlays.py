"""Pause, defeat and victory: a heading, the run so far, and what to do next."""

from collections.abc import Callable
from functools import partial

from game.engine.clock import ease_in_out
from game.engine.geometry import Rect
from game.engine.input.events import Action, Phase
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.control import Button
from game.engine.ui.display import Drawing, Label, Panel
from game.engine.ui.layout import Column, Row
from game.engine.ui.scroll import ScrollView
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.rogue import look, panels
from game.rogue.modes import Mode, Playfield, Rogue
from game.rogue.rules.content import Upgrade, effect_text
from models_procedural.color import WHITE, Color, fade, mix

GUARD_SECONDS = 0.9  # keys that were meant for the last piece press no button


def _upgrade_row(key: str, upgrade: Upgrade, stacks: int) -> Widget:
    def paint(pen: Canvas, area: Rect) -> None:
        panels.paint_owned(pen, area.inset(3), key, upgrade, stacks)

    name = Label(upgrade.name, color=look.color_of(upgrade), face=Face.BOLD, size=19)
    words = Column(name, Label(effect_text(upgrade, stacks), size=17), gap=0)
    return Row(Drawing(paint).sized(56, 56), words.growing(), align=0.5)


class Pause(look.Page):
    """Cool and quiet, with every upgrade's present effect."""

    def __init__(self, mode: Playfield, resume: Callable[[], object], *buttons: Button) -> None:
        first = Button("继续游戏", resume, name="resume", tone=Tone.PRIMARY)
        title = Label("已暂停", size=46, face=Face.BOLD, align=CENTER)
        self._buttons = Column(
            title.sized(height=84), first.growing(), *(b.growing() for b in buttons)
        )
        self._list: Widget | None = None
        super().__init__("paused", self._buttons, back=resume)
        if isinstance(mode, Rogue) and mode.run.owned:
            upgrades = mode.content.upgrades
            rows = (_upgrade_row(key, upgrades[key], n) for key, n in mode.run.owned.items())
            body = Column(
                Label("本局强化", muted=True), ScrollView(Column(*rows, gap=10)).growing()
            )
            self._list = self.add(Panel(body, padding=20))
        self.set_focus(first)

    def on_resize(self) -> None:
        if self._list:
            self._buttons.at(self.spot((210, 110, 280, 480), (160, 50, 400, 580)))
            self._list.at(self.spot((550, 70, 540, 580), (40, 670, 640, 560)))
        else:
            self._buttons.at(self.spot((490, 110, 300, 480), (160, 320, 400, 580)))

    def on_action(self, action: Action) -> bool:
        return super().on_action(
            Action("ui.back", action.phase) if action.id == "pause" else action
        )


class Summary(look.Page):
    """The end of a run, in red, or its victory, in gold."""

    def __init__(
        self, name: str, mode: Mode, title: str, note: str, color: Color, *buttons: Button
    ) -> None:
        self._mode, self._color = mode, color
        self._sheet = Drawing(partial(self._paint_sheet, title, note))
        self._buttons = Row(*(button.growing() for button in buttons))
        super().__init__(name, self._sheet, self._buttons, back=buttons[-1].activate)
        buttons[0].tone = Tone.PRIMARY
        self._shield = self.add(Widget())
        self._shield.solid = True

        def open_up() -> None:
            self._shield.destroy()
            self.set_focus(buttons[0])

        self.clock.tween(GUARD_SECONDS, self.fade, ease_in_out, open_up)

    def on_key(self, key: str, phase: Phase) -> bool:
        return self._shield.alive

    def on_resize(self) -> None:
        self._sheet.at(self.spot((280, 44, 720, 566), (30, 220, 660, 660)))
        self._buttons.at(self.spot((340, 626, 600, 58), (40, 920, 640, 84)))

    def _paint_sheet(self, title: str, note: str, pen: Canvas, area: Rect) -> None:
        mode, color, x = self._mode, self._color, area.w / 2
        centred = partial(pen.text, align=CENTER)
        top = 0 if isinstance(mode, Rogue) else 100
        pen.box(Rect.around(x, top + 48, 250, 44), fade(color, 0.26), radius=22, blur=32)
        centred(title, x, top + 46, mix(color, WHITE, 0.25), size=58, face=Face.BOLD)
        centred(note, x, top + 104, look.INK, size=20)
        centred(f"{mode.play.score:,}", x, top + 166, look.GOLD, size=60, face=Face.BOLD)
        facts, width = mode.summary(), area.w / 3
        for index, (word, figure) in enumerate(facts):
            tile = Rect(index % 3 * width, top + 222 + index // 3 * 86, width, 86).inset(5)
            pen.box(
                tile, fade(look.NIGHT, 0.92), radius=12, border=1, border_color=fade(color, 0.4)
            )
            centred(word, tile.center[0], tile.y + 20, look.MUTED, size=16)
            centred(figure, tile.center[0], tile.y + 50, look.INK, size=27, face=Face.BOLD)
        if isinstance(mode, Rogue):
            owned = mode.run.owned
            room = Rect(2, 408, area.w - 4, area.h - 408)
            tiles = panels.tile_grid(room, len(owned), 60)
            last_row = [tile for tile in tiles if tile.y == tiles[-1].y]
            for (key, stacks), tile in zip(owned.items(), tiles, strict=True):
                spare = (room.right - last_row[-1].right) / 2 if tile in last_row else 0
                panels.paint_owned(
                    pen, tile.moved(spare, 0), key, mode.content.upgrades[key], stacks
                )
