"""玩法: the level and the pack of the next puzzle."""

from collections.abc import Callable, Mapping
from functools import partial

import msgspec

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.control import Button, Control
from game.engine.ui.dialog import Dialog
from game.engine.ui.display import Label
from game.engine.ui.layout import Column, Grid
from game.engine.ui.theme import Look, Tone
from game.engine.ui.widget import Size
from game.words.rules.dealer import Choice, Dealer
from game.words.rules.library import CUSTOM, MIXED, Pack, levels
from game.words.rules.palette import Palette
from game.words.style import ACCENT, INK, MUTED, RADIUS, SMALL, THEME, draw_tick, is_wide
from models_procedural.color import WHITE, Color, mix


class Tile(Control):
    """One of several choices: a title over a caption, under an emoji if it has one."""

    def __init__(
        self,
        title: str,
        caption: str,
        command: Callable[[], object],
        *,
        name: str,
        icon: str = "",
        color: Color = THEME.raised,
    ) -> None:
        super().__init__(title, command, name=name)
        self._caption, self._icon, self._color = caption, icon, color
        self.chosen = False

    def measure(self, room: float) -> Size:
        return 130, 142 if self._icon else 96

    def paint(self, pen: Canvas) -> None:
        area, color = self.bounds, self._color
        top = mix(color, WHITE, 0.5 if self.look is Look.READY else 0.1)
        pen.box(area, top, to=color, radius=RADIUS, border=4 * self.chosen, border_color=ACCENT)
        if self.ringed:
            self.theme.draw_focus(pen, area)
        if self.chosen:
            draw_tick(pen, (area.w - 22, 22), 15)
        x, size = area.w / 2, 24 if self._icon else 30
        if self._icon:
            pen.emoji(self._icon, Rect.around(x, 44, 56, 56))
        y = area.h - (50 if self._icon else 64)
        pen.text(self.text, x, y, INK, size=size, face=Face.BOLD, align=CENTER, width=area.w - 8)
        pen.text(self._caption, x, y + size + 5, MUTED, size=SMALL, align=CENTER)


def pack_tiles(packs: Mapping[str, Pack], choose: Callable[[str], object]) -> dict[str, Tile]:
    return {
        name: Tile(
            pack.title,
            f"{len(pack.entries)} 词",
            partial(choose, name),
            name=f"pack.{name}",
            icon=pack.icon,
            color=Palette().card_color(index),
        )
        for index, (name, pack) in enumerate(packs.items())
    }


class ModeDialog(Dialog):
    def __init__(self, dealer: Dealer, start: Callable[[Choice], object]) -> None:
        self._choice, self._design = dealer.choice, dealer.design
        self._levels = {
            name: Tile(
                level.title,
                f"{level.size}×{level.size} · {level.count} 词",
                partial(self._choose_level, name),
                name=f"level.{name}",
            )
            for name, level in levels().items()
        }
        self._packs = pack_tiles(dealer.packs, self._choose_pack)
        self._note = Label(size=24, muted=True, align=CENTER, wraps=False)
        self._grid = Grid(4, *self._packs.values(), gap=10)
        self._level_grid = Grid(4, *self._levels.values(), gap=10)
        body = Column(self._level_grid, self._note, self._grid, padding=4)
        go = Button(
            "开始",
            lambda: self.close_then(partial(start, self._choice)),
            name="start",
            tone=Tone.PRIMARY,
        )
        super().__init__("选择玩法", body, go, cancel="取消", name="modes", span=42)
        self.set_focus(self._levels[self._choice.level])
        self._show()

    def on_resize(self) -> None:
        super().on_resize()
        for grid, wide, portrait in ((self._level_grid, 4, 2), (self._grid, 7, 4)):
            grid.columns = wide if is_wide(self.bounds) else portrait
            grid.relayout()

    def _choose_level(self, level: str) -> None:
        self._choice = Choice(MIXED if self._choice.pack == CUSTOM else self._choice.pack, level)
        self._show()

    def _choose_pack(self, pack: str) -> None:
        self._choice = msgspec.structs.replace(self._choice, pack=pack)
        self._show()

    def _show(self) -> None:
        pack, level, design = self._choice.pack, self._choice.level, self._design
        for tiles, chosen in ((self._packs, pack), (self._levels, pack != CUSTOM and level)):
            for name, tile in tiles.items():
                tile.chosen = name == chosen
                tile.repaint()
        own = f"按“编辑”里的设置：{design.size}×{design.size}，每题 {design.count} 个单词"
        self._note.text = own if pack == CUSTOM else levels()[level].note
