"""Tiles to choose a level, a pack or a list with."""

from collections.abc import Callable, Mapping
from functools import partial

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.display import Label
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Grid, Row
from game.engine.ui.theme import Look
from game.engine.ui.widget import Size, Widget
from game.words.rules.dealer import Choice
from game.words.rules.library import CUSTOM, Pack, packs
from game.words.rules.lists import WordList
from game.words.rules.palette import Palette
from game.words.style import ACCENT, INK, MUTED, RADIUS, SMALL, THEME, draw_tick, fitted
from models_procedural.color import WHITE, Color, mix

SPAN = 56  # of a dialog with all the packs, in text sizes
Chooser = Callable[[str, int | None], object]  # takes a pack's id, and a list's number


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
        self.caption, self._icon, self._color = caption, icon, color
        self.chosen = False

    def measure(self, room: float) -> Size:
        return 120, 122 if self._icon else 88

    def paint(self, pen: Canvas) -> None:
        area, color = self.bounds, self._color
        top = mix(color, WHITE, 0.5 if self.look is Look.READY else 0.1)
        pen.box(area, top, to=color, radius=RADIUS, border=4 * self.chosen, border_color=ACCENT)
        if self.ringed:
            self.theme.draw_focus(pen, area)
        if self.chosen:
            draw_tick(pen, (area.w - 22, 22), 15)
        (x, y), room = area.center, area.w - 10
        size = fitted(pen, self.text, 24 if self._icon else 30, room, least=20)
        if self._icon:
            pen.emoji(self._icon, Rect.around(x, y - 28, 48, 48))
        y += 14 if self._icon else -15
        pen.text(self.text, x, y, INK, size=size, face=Face.BOLD, align=CENTER, width=room)
        pen.text(self.caption, x, y + (27 if self._icon else 34), MUTED, size=SMALL, align=CENTER)


class TileGrid(Grid):
    """As many columns as there is room for."""

    def __init__(self, *tiles: Widget, narrowest: float = 124, fills: bool = True) -> None:
        super().__init__(1, *tiles, gap=8)
        self._narrowest, self._fills = narrowest, fills

    def _fit_columns(self, room: float) -> None:
        most = max(1, int((room + self.gap) // (max(self._narrowest, self.finger) + self.gap)))
        self.columns = min(most, len(self.children)) if self._fills else most

    def least(self) -> Size:
        return self.finger, self.finger

    def measure(self, room: float) -> Size:
        self._fit_columns(room)
        return super().measure(room)

    def arrange(self) -> None:
        self._fit_columns(self.bounds.w)
        super().arrange()


class SourceTiles(Column):
    """The teacher's lists, the packs for lessons, and the others."""

    def __init__(
        self, lists: Mapping[int, WordList], choose: Chooser, without: str | None = None
    ) -> None:
        self._tiles: dict[tuple[str, int | None], Tile] = {}

        def tile(pack: Pack, name: str, number: int | None = None) -> Tile:
            first = not number or number == min(lists)
            self._tiles[name, number] = made = Tile(
                pack.title,
                f"{len(pack.entries)} 词",
                partial(choose, name, number),
                name=f"pack.{name}" if first else f"list.{number}",
                icon=pack.icon,
                color=Palette().card_color(len(self._tiles)),
            )
            return made

        offered = {name: pack for name, pack in packs().items() if name != without}
        groups = {
            "主题\n词包": [tile(pack, name) for name, pack in offered.items() if not pack.lesson],
            "课堂\n词包": [tile(pack, name) for name, pack in offered.items() if pack.lesson],
            "我的\n词表": [tile(words.pack, CUSTOM, number) for number, words in lists.items()],
        }
        rows = (
            Row(
                Label(title, size=SMALL, muted=True).sized(50),
                TileGrid(*tiles, narrowest=narrowest, fills=False).growing(),
                gap=8,
            )
            for (title, tiles), narrowest in zip(groups.items(), (124, 124, 256), strict=True)
            if tiles
        )
        super().__init__(*rows, gap=12)

    def show(self, choice: Choice) -> None:
        chosen = (choice.pack, choice.number if choice.pack == CUSTOM else None)
        for key, tile in self._tiles.items():
            if tile.chosen != (key == chosen):
                tile.chosen = key == chosen
                tile.repaint()


def ask_source(host: Widget, lists: Mapping[int, WordList], choice: Choice, then: Chooser) -> None:
    tiles = SourceTiles(lists, lambda *chosen: dialog.close_then(partial(then, *chosen)))
    tiles.show(choice)
    dialog: Dialog = host.push(Dialog("用哪些单词", tiles, cancel="取消", name="packs", span=SPAN))
    dialog.set_focus(next(each for each in tiles.walk() if isinstance(each, Tile) and each.chosen))
