"""The keyboard's pages, and what its keys type."""

import re
from collections.abc import Callable
from functools import partial

from game.engine.text.emoji import emoji_groups
from game.engine.ui.controls.editable import Editable
from game.engine.ui.keyboard.bar import CandidateBar, FlatKey
from game.engine.ui.keyboard.keys import Cap, CharacterKey, Key
from game.engine.ui.layout import Column, Row, spacer
from game.engine.ui.widget import Widget

WIDEST = 1040  # units; keys any wider are slower to type on
LETTERS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
# By page, and by whether the language is Chinese.
SIGNS = {
    ("digits", True): ("1234567890", "-/：；（）￥@“”", ".、？！…《》"),
    ("digits", False): ("1234567890", '-/:;()$&@"', "_?!'+=#"),
    ("symbols", True): ("【】{}#%^*+=", "_—\\|～<>&·°", "×÷「」‘’℃"),
    ("symbols", False): ("[]{}#%^*+=", "_\\|~<>€£¥·", "×÷`°±§©"),
}
EMOJI_COLUMNS, EMOJI_ROWS = 10, 3
SKIN_TONE = re.compile("[\U0001f3fb-\U0001f3ff]")

CommandKey = partial(Key, cap=Cap.COMMAND)


class KeyPanel(Widget):
    solid = True

    def __init__(self, editor: Editable, hide: Callable[[], None]) -> None:
        self.editor = editor
        self.chinese = True
        self._capital = False
        self._page = "letters"
        self._emoji: list[list[str]] = []  # a list for each page
        self._groups: list[int] = []  # each group's first page
        self._emoji_page = 0
        self._hide = hide
        self.bar = CandidateBar(lambda: self.editor, hide, self._give_way)
        self._rows = Column()
        self._column = Column(self.bar, self._rows).anchored(0.5, 0)
        super().__init__(self._column)

    def on_resize(self) -> None:
        self._column.sized(min(WIDEST, self.bounds.w))

    def restyle(self) -> None:
        """After a change of theme, which does not reach what is hidden."""
        pending: list[Widget] = [self]
        while pending:
            widget = pending.pop()
            widget.relayout()
            widget.repaint()
            pending += widget.children
        if self._page == "emoji":
            self._show("emoji")
        self.bar.turn(0)

    def _give_way(self, to_words: bool) -> None:
        self._rows.visible = not to_words

    def keys(self) -> list[Key]:
        return [widget for widget in self.walk() if isinstance(widget, Key)]

    def open(self, editor: Editable) -> None:
        self.editor, self.chinese = editor, not editor.latin
        self.bar.open()
        self._show("letters")

    def type(self, char: str) -> None:
        if self.chinese and "a" <= char <= "z" and len(char) == 1:
            self.bar.spell(self.bar.letters + char)
        elif char == " " and self.bar.letters:
            before = self.bar.letters
            self.bar.choose(0)
            if self.bar.letters == before:
                self.bar.keep_letters()
        else:
            self.bar.finish()
            self.editor.insert(char)
        if self._capital:
            self._shift()

    def backspace(self) -> None:
        if self.bar.letters:
            self.bar.spell(self.bar.letters[:-1])
        else:
            self.editor.erase()

    def enter(self) -> None:
        if self.bar.letters:
            self.bar.keep_letters()
        else:
            self.editor.enter()

    def _shift(self) -> None:
        self._capital = not self._capital
        for key in self.keys():  # relabelled, so that a second thumb keeps its key
            if key.name == "key.shift":
                key.cap = Cap.ACCENT if self._capital else Cap.COMMAND
                key.repaint()
            elif isinstance(key, CharacterKey):
                key.text = key.text.upper() if self._capital else key.text.lower()

    def _switch_language(self) -> None:
        self.bar.keep_letters()
        self.chinese = not self.chinese
        self._show(self._page)

    def _show(self, page: str) -> None:
        self._page, self._capital = page, False
        if page == "emoji":
            self.bar.finish()
        self.bar.visible = page != "emoji"  # the groups of emoji take its place
        self._rows.replace(*(self._emoji_rows() if page == "emoji" else self._typing_rows()))

    def _keys(self, chars: str | list[str], size: float | None = None) -> list[Widget]:
        return [CharacterKey(char, self.type, self.keys, size).growing() for char in chars]

    def _page_key(self, text: str, page: str, icon: str = "") -> Key:
        return CommandKey(text, partial(self._show, page), name=page, icon=icon)

    def _backspace_key(self) -> Key:
        return CommandKey("退格", self.backspace, icon="backspace", repeats=True)

    def _typing_rows(self) -> list[Widget]:
        letters = self._page == "letters"
        top, middle, low = LETTERS if letters else SIGNS[self._page, self.chinese]
        if letters:
            corner = CommandKey("大写", self._shift, icon="shift")
        elif self._page == "digits":
            corner = self._page_key("#+=", "symbols")
        else:
            corner = self._page_key("123", "digits")
        other = self._page_key("123", "digits") if letters else self._letters_key()
        indent = (len(top) - len(middle)) / 2
        comma, stop = self._keys("，。" if self.chinese else ",.")
        language = CommandKey(
            "中" if self.chinese else "英", self._switch_language, name="language"
        )
        enter = "换行" if self.editor.draft.multiline else "回车"
        return [
            Row(*self._keys(top)),
            Row(spacer(indent), *self._keys(middle), spacer(indent)),
            Row(corner.growing(1.5), *self._keys(low), self._backspace_key().growing(1.5)),
            Row(
                other.growing(1.5),
                self._page_key("表情符号", "emoji", "🙂").growing(),
                comma,
                Key("空格", partial(self.type, " "), name="space").growing(3),
                stop,
                language.growing(),
                Key(enter, self.enter, name="enter", cap=Cap.ACCENT).growing(1.5),
            ),
        ]

    def _letters_key(self) -> Key:
        return self._page_key("拼音" if self.chinese else "ABC", "letters")

    def _turn_emoji(self, page: int) -> None:
        self._emoji_page = page % len(self._emoji)
        self._show("emoji")

    def _emoji_rows(self) -> list[Widget]:
        count, page = EMOJI_COLUMNS * EMOJI_ROWS, self._emoji_page
        for group in () if self._emoji else emoji_groups().values():
            plain = [emoji for emoji, _ in group if not SKIN_TONE.search(emoji)]
            self._groups += [len(self._emoji)] if plain else []
            self._emoji += [plain[first : first + count] for first in range(0, len(plain), count)]
        rows: list[Widget] = []
        for first in range(0, count, EMOJI_COLUMNS):
            keys = self._keys(self._emoji[page][first : first + EMOJI_COLUMNS], 1.27)
            row = Row(*keys, spacer(EMOJI_COLUMNS - len(keys)))
            rows.append(row.sized(height=self.theme.control_height))
        current = max(first for first in self._groups if first <= page)
        tabs = [
            Key(
                f"第 {number} 类表情",
                partial(self._turn_emoji, first),
                name=f"group.{number}",
                icon=self._emoji[first][0],
                cap=Cap.ACCENT if first == current else Cap.FLAT,
                size=0.95,
            )
            for number, first in enumerate(self._groups, 1)
        ]
        back = CommandKey(
            "上一页", partial(self._turn_emoji, page - 1), name="emoji.back", icon="left"
        )
        on = CommandKey(
            "下一页", partial(self._turn_emoji, page + 1), name="emoji.more", icon="right"
        )
        space = Key("空格", partial(self.type, " "), name="space")
        head = (*tabs, FlatKey("收起", self._hide, icon="hide"))
        foot = (self._letters_key(), back, space, on, self._backspace_key())
        top, bottom = (Row(*(key.growing() for key in keys)) for keys in (head, foot))
        return [top, *rows, bottom]
