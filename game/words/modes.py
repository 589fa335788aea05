"""玩法: the level and the pack of the next puzzle."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.engine.ui.canvas import CENTER
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column
from game.engine.ui.theme import Tone
from game.words.rules.dealer import Choice, Dealer
from game.words.rules.directions import usable
from game.words.rules.library import CUSTOM, levels
from game.words.tiles import SPAN, SourceTiles, Tile, TileGrid


class ModeDialog(Dialog):
    def __init__(self, dealer: Dealer, choice: Choice, start: Callable[[Choice], object]) -> None:
        self._lists, self._choice, self._level_chosen = dealer.lists, choice, False
        self._levels = {
            name: Tile(level.title, "", partial(self._choose_level, name), name=f"level.{name}")
            for name, level in levels().items()
        }
        self._sources = SourceTiles(dealer.lists, self._choose_source)
        self._note = Label(size=24, muted=True, align=CENTER)
        level_grid = TileGrid(*self._levels.values(), narrowest=260)
        body = Column(level_grid, self._note, self._sources, gap=12)
        go = Button(
            "开始",
            lambda: self.close_then(partial(start, self._choice)),
            name="start",
            tone=Tone.PRIMARY,
        )
        super().__init__("选择玩法", body, go, cancel="取消", name="modes", span=SPAN)
        self.set_focus(self._levels[choice.level])
        self._show()

    def _choose_level(self, level: str) -> None:
        self._choice, self._level_chosen = replace(self._choice, level=level), True
        self._show()

    def _choose_source(self, pack: str, number: int | None) -> None:
        self._choice = replace(self._choice, pack=pack, number=number or self._choice.number)
        if number and not self._level_chosen:
            self._choice = replace(self._choice, level=self._lists[number].level)
        self._show()

    def _show(self) -> None:
        """A list keeps its own size and count at every level."""
        choice = self._choice
        words = self._lists[choice.number] if choice.pack == CUSTOM else None
        for name, tile in self._levels.items():
            shape = words or levels()[name]
            tile.caption = f"{shape.size}×{shape.size} · {shape.count} 词"
            tile.chosen = name == choice.level
            tile.repaint()
        self._sources.show(choice)
        level = levels()[choice.level]
        self._note.text = level.note
        if words:
            arrows = " ".join(each.arrow for each in usable(words.directions, level.stages[0]))
            self._note.text = f"网格和词数按“编辑”里的设置，单词的方向：{arrows}"
