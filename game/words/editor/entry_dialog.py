"""Adds or changes one word."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from game.engine.errors import PlayerError
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.field import TextField
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.dialogs.emoji_picker import EmojiPicker
from game.engine.ui.layout import Column, Flow, Row
from game.engine.ui.theme import Tone
from game.words.lesson_form import labelled
from game.words.rules.entries import (
    LONGEST,
    LONGEST_MEANING,
    SHORTEST,
    Entry,
    abridged,
    letters_of,
    make_entry,
    quoted,
)
from game.words.rules.importing.suggestions import SENSE, known, suggest
from game.words.style import SMALL, THEME

BLANK = Entry("", "")


class EntryDialog(Dialog):
    """`taken` are the words that it may not become. `source` is the line that it was read from."""

    def __init__(
        self,
        title: str,
        entry: Entry,
        taken: Collection[str],
        then: Callable[[Entry], object],
        source: str = "",
    ) -> None:
        self._taken, self._then, self._suggested = taken, then, BLANK
        field = partial(TextField, submit=self._accept, change=lambda _: self._offer())
        self._word = field(
            entry.text(), name="word", hint="如 apple、ice cream", limit=2 * LONGEST, latin=True
        )
        self._emoji = field(entry.emoji, name="emoji", hint="可以不配图", limit=4)
        self._meaning = field(
            entry.meaning, name="meaning", hint="没有图时用它当线索", limit=LONGEST_MEANING
        )
        self._suggestion = Label(size=26)
        self._offered = Row(self._suggestion.growing(), Button("采用", self._adopt, name="adopt"))
        self._problem = Label(size=24, color=THEME.danger)
        pick = Button("😀 挑一个", self._pick, name="pick")
        self._remove = Button("不要图", partial(self._picked, ""), name="no_picture")
        body = Column(
            *([Label(f"原文：{abridged(source, 80)}", size=SMALL, muted=True)] if source else []),
            labelled("单词", self._word),
            labelled("表情", Flow(self._emoji.sized(110).growing(), pick, self._remove, gap=12)),
            labelled("释义", self._meaning),
            self._offered,
            self._problem,
        )
        accept = Button("确定", self._accept, name="confirm", tone=Tone.PRIMARY)
        super().__init__(title, body, accept, cancel="取消", name="entry")
        if not SHORTEST <= len(entry.word) <= LONGEST:  # else a keyboard would hide the clue
            self.set_focus(self._word)
        self._offer()

    def _typed(self) -> Entry:
        return make_entry(self._word.value, self._emoji.value, self._meaning.value)

    def _offer(self) -> None:
        """What the game knows of the word, for the fields that are still empty."""
        offered = ""
        with suppress(PlayerError):
            typed = self._typed()
            self._suggested = suggest(typed)
            new = set(self._suggested.pictures) | {self._suggested.meaning}
            offered = " ".join(sorted(new - {typed.emoji, typed.meaning}, reverse=True))
        self._suggestion.text, self._offered.visible = f"建议：{offered}", bool(offered)
        self._problem.visible, self._remove.visible = False, bool(self._emoji.value)

    def _adopt(self) -> None:
        self._emoji.value, self._meaning.value = self._suggested.emoji, self._suggested.meaning
        self._offer()
        self.set_focus(next(widget for widget in self.walk() if widget.name == "confirm"))

    def _pick(self) -> None:
        """The picker takes this dialog's place, so that the screen is not dimmed twice."""
        assert self.parent
        self.visible = False
        word, senses = self._word.value, SENSE.findall(self._meaning.value)
        picker = EmojiPicker(
            self._picked, (word, *senses) if known(letters_of(word)) else (*senses, word)
        )
        self.parent.push(picker).cleanup.callback(setattr, self, "visible", True)

    def _picked(self, emoji: str) -> None:
        self._emoji.value = emoji
        self._offer()

    def _accept(self) -> None:
        try:
            entry = self._typed()
            if entry.word in self._taken:
                raise PlayerError(f"词表里已经有{quoted(entry.text())}了")
        except PlayerError as error:
            self._problem.text, self._problem.visible = str(error), True
        else:
            clued = entry if entry.emoji or entry.meaning else suggest(entry)
            self.close_then(partial(self._then, clued))
