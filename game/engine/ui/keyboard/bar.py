"""The strip above the keys: words while pinyin is being typed, editing tools otherwise."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Rect
from game.engine.text.pinyin import Candidate, candidates
from game.engine.ui.canvas import Canvas
from game.engine.ui.editable import Editable
from game.engine.ui.keyboard.keys import SLATE, Key
from game.engine.ui.layout import Row, spacer
from game.engine.ui.widget import Widget

MOST_LETTERS = 48
MOST_SHOWN = 9  # each has a digit
WORD_SIZE = 24

FlatKey = partial(Key, color=SLATE.panel)


class Bar(Widget):
    def __init__(self, editor: Callable[[], Editable], hide: Callable[[], None]) -> None:
        self._editor = editor
        self.letters = ""  # pinyin that has not become words yet
        self.numbered = False
        self._found: list[Candidate] = []
        self._pages = [0]  # where each page so far begins
        self._count = 0  # on this page
        self._words = [
            FlatKey("", partial(self.choose, index), name=f"word.{index + 1}", size=WORD_SIZE)
            for index in range(MOST_SHOWN)
        ]
        self._back = FlatKey("上一页", partial(self.turn, -1), name="words.back", icon="left")
        self._on = FlatKey("下一页", partial(self.turn, 1), name="words.more", icon="right")
        self._choices = Row(*self._words, spacer(), self._back, self._on)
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

    def nudge(self, step: int) -> None:
        editor = self._editor()
        editor.move(editor.draft.beside(editor.draft.caret, step))

    def step(self, dt: float) -> None:
        draft = self._editor().draft
        self._cut.enabled = self._copy.enabled = draft.mark != draft.caret
        self._undo.enabled = draft.can_undo

    def spell(self, letters: str) -> None:
        self.letters = letters[:MOST_LETTERS]
        self._found, self._pages = candidates(self.letters) if letters else [], [0]
        self._tools.visible, self._choices.visible = not letters, bool(letters)
        self._show_page()
        self.repaint()

    def choose(self, index: int) -> None:
        """Enter a word of this page."""
        if index < self._count:
            word = self._found[self._pages[-1] + index]
            self.spell(self.letters[word.letters :])
            self._editor().insert(word.text)

    def finish(self) -> None:
        """Enter the likeliest words for all the letters, and any that spell nothing as they are."""
        while self._found:
            self.choose(0)
        self.keep_letters()

    def keep_letters(self) -> None:
        if letters := self.letters:
            self.spell("")
            self._editor().insert(letters)

    def turn(self, step: int) -> None:
        if step > 0 and self._on.enabled:
            self._pages.append(self._pages[-1] + self._count)
        elif step < 0 and self._back.enabled:
            self._pages.pop()
        self._show_page()

    def _show_page(self) -> None:
        room, first = self.bounds.w - 2 * SLATE.control_height, self._pages[-1]
        self._count = 0
        for index, word in enumerate(self._found[first : first + MOST_SHOWN]):
            key = self._words[index]
            key.text = f"{index + 1} {word.text}" if self.numbered else word.text
            width = min(key.measure(room)[0], room if not index else self.bounds.w)
            if (room := room - width) < 0:
                break
            key.sized(width)
            self._count += 1
        for index, key in enumerate(self._words):
            key.visible = index < self._count
        self._back.enabled, self._on.enabled = first > 0, first + self._count < len(self._found)

    def paint(self, pen: Canvas) -> None:
        if self.letters:
            tab = Rect(3, -32, pen.text_width(self.letters, 18) + 24, 30)
            pen.box(tab, SLATE.accent, radius=SLATE.radius)
            pen.text(self.letters, tab.x + 12, tab.center[1] - 1, SLATE.ink, size=18)
