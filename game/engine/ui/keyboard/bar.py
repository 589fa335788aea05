"""The strip above the keys: words while pinyin is being typed, editing tools otherwise."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Rect
from game.engine.input.events import Gesture
from game.engine.text.learned import LearnedWords
from game.engine.text.pinyin import Candidate, candidates
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.editable import Editable
from game.engine.ui.dialogs.dialog import toast
from game.engine.ui.keyboard.keys import KEY_WIDTH, PADDING, WORD_SHARE, Cap, Key
from game.engine.ui.layout import Column, Row, spacer
from game.engine.ui.widget import Widget

MOST_LETTERS = 48
MOST_IN_A_ROW = 9  # each has a digit
ROWS = 5  # of the whole keyboard, with this bar
WORD_SIZE = 1.09  # of the text size
TAB_HEIGHT = 34  # of the pinyin that shows above the bar

FlatKey = partial(Key, cap=Cap.FLAT)


class _WordKey(Key):
    hold_seconds: float | None = 0.6

    def __init__(self, bar: "CandidateBar", index: int, text: str = "") -> None:
        choose = partial(bar.choose, index)
        super().__init__(text, choose, name=f"word.{index + 1}", cap=Cap.FLAT, size=WORD_SIZE)
        self._bar, self._index = bar, index

    def on_hold(self, gesture: Gesture) -> None:
        gesture.held = self._bar.forget(self._index)  # or else it is only a slow tap
        self.hold_seconds = None

    def on_release(self, gesture: Gesture) -> None:
        self.hold_seconds = _WordKey.hold_seconds
        super().on_release(gesture)


class CandidateBar(Widget):
    """After its first page it takes the keys' rows too, and calls `expand` to say so."""

    def __init__(
        self,
        editor: Callable[[], Editable],
        hide: Callable[[], None],
        expand: Callable[[bool], None],
    ) -> None:
        self._editor, self._expand, self._hide = editor, expand, hide
        self.letters = ""  # pinyin that has not become words yet
        self.numbered = False
        self._learned = LearnedWords()
        self._phrase = ("", "")  # the spelling and the words picked so far from these letters
        self._found: list[Candidate] = []
        self._pages = [0]  # where each page so far begins
        self._count = 0  # on this page
        self._words = [_WordKey(self, index) for index in range(MOST_IN_A_ROW)]
        self._back = FlatKey("上一页", partial(self.turn, -1), name="words.back", icon="left")
        self._on = FlatKey("下一页", partial(self.turn, 1), name="words.more", icon="right")
        self._more_rows = Column()
        first_row = Row(*self._words, spacer(), self._back, self._on)
        self._choices = Column(first_row, self._more_rows)
        self._cut = FlatKey("剪切", lambda: editor().cut(), name="cut")
        self._copy = FlatKey("复制", lambda: editor().copy(), name="copy")
        self._undo = FlatKey("撤销", lambda: editor().undo(), name="undo")
        self._tools = Row(
            FlatKey("全选", lambda: editor().select_all(), name="select_all"),
            self._cut,
            self._copy,
            FlatKey("粘贴", lambda: editor().paste(), name="paste"),
            self._undo,
            spacer(),
            FlatKey("光标左移", partial(self.nudge, -1), icon="left", repeats=True),
            FlatKey("光标右移", partial(self.nudge, 1), icon="right", repeats=True),
            FlatKey("收起", hide, icon="hide"),
        )
        super().__init__(self._tools, self._choices)
        self._choices.visible = False

    def open(self) -> None:
        self._learned = LearnedWords.load(self.desktop.services.profile)
        self.spell("")

    def on_resize(self) -> None:
        self._show_page()

    def nudge(self, step: int) -> None:
        editor = self._editor()
        editor.move(editor.draft.beside(editor.draft.caret, step))

    def step(self, dt: float) -> None:
        draft = self._editor().draft
        self._cut.enabled = self._copy.enabled = draft.mark != draft.caret
        self._undo.enabled = draft.can_undo

    def spell(self, letters: str) -> None:
        self.letters = letters[:MOST_LETTERS]
        self._found, self._pages = candidates(self.letters, self._learned), [0]
        self._phrase = self._phrase if letters else ("", "")
        self._tools.visible, self._choices.visible = not letters, bool(letters)
        self._show_page()
        self.repaint()

    def choose(self, index: int) -> None:
        """Enter a word of this page, and learn it."""
        if index < self._count:
            word = self._found[self._pages[-1] + index]
            if self.desktop.services.settings.flag("keyboard.learns"):
                self._learn(word)
            self._enter(word)

    def _learn(self, word: Candidate) -> None:
        """Words picked one after another from the same letters, such as a name, become one."""
        spelling, (before, phrase) = self.letters[: word.letters], self._phrase
        self._learned.learn(spelling, word.text)
        self._phrase = before + spelling, phrase + word.text
        if phrase and spelling == self.letters:
            self._learned.learn(*self._phrase)
        self._learned.save(self.desktop.services.profile)

    def forget(self, index: int) -> bool:
        """Whether that word of this page had been learnt."""
        word = self._found[self._pages[-1] + index].text if index < self._count else ""
        if learnt := self._learned.forget(word):
            self._learned.save(self.desktop.services.profile)
            self.spell(self.letters)
            toast(self._editor(), f"不再记住“{word}”")
        return learnt

    def _enter(self, word: Candidate) -> None:
        self.spell(self.letters[word.letters :])
        self._editor().insert(word.text)

    def finish(self) -> None:
        """Enter the likeliest words for all the letters, and any that spell nothing as they are."""
        while self._found:
            self._enter(self._found[0])
        self.keep_letters()

    def keep_letters(self) -> None:
        if letters := self.letters:
            self.spell("")
            self._editor().insert(letters)

    def turn(self, step: int) -> None:
        if step > 0 and self._on.enabled:
            self._pages.append(self._pages[-1] + self._count)
        elif step < 0 and self._back.visible:
            self._pages.pop()
        self._show_page()

    def _show_page(self) -> None:
        first = self._pages[-1]
        room = self.bounds.w - KEY_WIDTH * (2 if first else 1)
        self._count = 0
        for index, word in enumerate(self._found[first : first + MOST_IN_A_ROW]):
            key = self._words[index]
            key.text = f"{index + 1} {word.text}" if self.numbered else word.text
            width = min(key.measure(room)[0], room if not index else self.bounds.w)
            if (room := room - width) < 0:
                break
            key.sized(width)
            self._count += 1
        for index, key in enumerate(self._words):
            key.visible = index < self._count
        expanded = first > 0 and not self.numbered
        self._more_rows.replace(*(self._fill_row(first) for _ in range((ROWS - 2) * expanded)))
        if expanded:
            self._more_rows.add(self._foot_row())
        self._expand(expanded)
        self._back.visible, self._on.enabled = first > 0, first + self._count < len(self._found)

    def _foot_row(self) -> Widget:
        keys = (
            Key("返回键盘", lambda: self.spell(self.letters), name="letters", cap=Cap.COMMAND),
            Key("退格", lambda: self.spell(self.letters[:-1]), icon="backspace", cap=Cap.COMMAND),
            Key("收起", self._hide, icon="hide", cap=Cap.COMMAND),
        )
        return Row(*(key.growing() for key in keys))

    def _fill_row(self, first: int) -> Widget:
        keys: list[Widget] = []
        room, size = self.bounds.w, WORD_SIZE * self.theme.text_size
        for word in self._found[first + self._count :]:
            width = max(KEY_WIDTH, self.text_width(word.text, size) + PADDING)
            if (room := room - width) < 0 and keys:
                break
            keys.append(_WordKey(self, self._count, word.text).sized(width))
            self._count += 1
        return Row(*keys).sized(height=self.theme.control_height)

    def paint(self, pen: Canvas) -> None:
        if self.letters:
            theme, size = self.theme, WORD_SHARE * self.theme.text_size
            shown = self.letters
            while pen.text_width(shown, size) > self.bounds.w - 30:
                shown = "…" + shown[2:]
            tab = Rect(3, -TAB_HEIGHT - 2, pen.text_width(shown, size) + 24, TAB_HEIGHT)
            pen.box(tab, theme.accent, radius=theme.radius)
            pen.text(shown, tab.x + 12, tab.center[1] - 1, theme.on_accent, size=size)
