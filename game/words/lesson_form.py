"""The words of a worksheet or a class game: from where, how many, and how hard."""

from collections.abc import Callable

from msgspec.structs import replace

from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.values import Stepper, Tabs
from game.engine.ui.layout import Column, Row
from game.engine.ui.widget import Widget
from game.words.rules.dealer import Choice, Dealer
from game.words.rules.entries import abridged
from game.words.rules.library import CUSTOM, EASY, levels
from game.words.rules.puzzle import COUNTS
from game.words.tiles import ask_source

PACK_COUNT = 10  # words from a built-in pack, to begin with
LABEL_WIDTH = 92


def labelled(text: str, field: Widget, *beside: Widget) -> Row:
    label = Label(text, muted=True, wraps=False).sized(LABEL_WIDTH)
    return Row(label, field.growing(), *beside, gap=12)


def level_tabs(level: str, change: Callable[[str], object]) -> Tabs:
    return Tabs({name: each.title for name, each in levels().items()}, level, change)


class LessonForm(Column):
    def __init__(self, dealer: Dealer, choice: Choice, change: Callable[[], object]) -> None:
        super().__init__(gap=12)
        self._dealer, self._change = dealer, change
        self._show(choice if choice.pack == CUSTOM else replace(choice, level=EASY))

    def _show(self, choice: Choice) -> None:
        dealer, self.choice = self._dealer, choice
        pack, most = dealer.pack(choice), max(COUNTS[0], dealer.most_words(choice))
        wanted = dealer.lists[choice.number].count if choice.pack == CUSTOM else PACK_COUNT
        self.count = min(wanted, most)
        text = f"{pack.icon} {abridged(pack.title, 10)} · {len(pack.entries)} 词"
        self._source = Button(text, self._ask_source, name="source")
        count = Stepper(self.count, (COUNTS[0], most), self._set_count, name="count")
        self.replace(
            labelled("单词", self._source),
            labelled("词数", count),
            labelled("难度", level_tabs(choice.level, self._set_level)),
        )

    def _ask_source(self) -> None:
        ask_source(self, self._dealer.lists, self.choice, self._set_source)

    def _set_source(self, pack: str, number: int | None) -> None:
        level = self._dealer.lists[number].level if number else self.choice.level
        self._show(Choice(pack, level, number or self.choice.number))
        self.screen.set_focus(self._source)
        self._change()

    def _set_count(self, count: int) -> None:
        self.count = count
        self._change()

    def _set_level(self, level: str) -> None:
        self.choice = replace(self.choice, level=level)
        self._change()
