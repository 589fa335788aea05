"""Adds or changes one word."""

from collections.abc import Callable, Iterable
from functools import partial

from game.engine.errors import PlayerError
from game.engine.ui.control import Button
from game.engine.ui.dialog import Dialog
from game.engine.ui.display import Label
from game.engine.ui.emoji_picker import EmojiPicker
from game.engine.ui.field import TextField
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.words.rules.entries import LONGEST, LONGEST_MEANING, SHORTEST, Entry, make_entry
from game.words.style import THEME


def _labelled(text: str, field: Widget, *beside: Widget) -> Row:
    return Row(Label(text, muted=True).sized(64), field.growing(), *beside)


class EntryDialog(Dialog):
    def __init__(
        self, old: Entry | None, entries: Iterable[Entry], then: Callable[[Entry], object]
    ) -> None:
        self._taken, self._then = {entry.word for entry in entries if entry is not old}, then
        entry = old or Entry("", "")
        field = partial(TextField, submit=self._accept)
        hint = f"{SHORTEST}–{LONGEST} 个英文字母"
        self._word = field(entry.word, name="word", hint=hint, limit=2 * LONGEST, latin=True)
        self._emoji = field(entry.emoji, name="emoji", hint="一个表情", limit=4)
        self._meaning = field(entry.meaning, name="meaning", hint="可以不填", limit=LONGEST_MEANING)
        self._problem = Label(size=24, color=THEME.danger)
        self._problem.visible = False
        pick = Button("😀 挑一个", self._pick, name="pick")
        body = Column(
            _labelled("单词", self._word),
            _labelled("表情", self._emoji, pick),
            _labelled("释义", self._meaning),
            self._problem,
        )
        accept = Button("确定", self._accept, name="confirm", tone=Tone.PRIMARY)
        super().__init__(
            "修改单词" if old else "添加单词", body, accept, cancel="取消", name="entry"
        )
        self.set_focus(self._word)

    def _pick(self) -> None:
        """The picker takes this dialog's place, so that the screen is not dimmed twice."""
        assert self.parent
        self.visible = False
        self.parent.push(EmojiPicker(self._picked)).cleanup.callback(setattr, self, "visible", True)

    def _picked(self, emoji: str) -> None:
        self._emoji.value, self._problem.visible = emoji, False

    def _accept(self) -> None:
        try:
            entry = make_entry(self._word.value, self._emoji.value, self._meaning.value)
            if entry.word in self._taken:
                raise PlayerError(f"词表里已经有 {entry.word} 了")
        except PlayerError as error:
            self._problem.text, self._problem.visible = str(error), True
        else:
            self.close_then(partial(self._then, entry))
