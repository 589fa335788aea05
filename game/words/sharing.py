"""分享: this puzzle's code, and a field for a friend's."""

from collections.abc import Callable
from functools import partial

from game.engine.errors import PlayerError
from game.engine.geometry import Rect
from game.engine.system import clipboard
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.controls.field import TextField
from game.engine.ui.dialogs.dialog import Dialog, toast
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.words.rules.codes import LONGEST_CODE, long_code
from game.words.rules.dealer import Dealer
from game.words.rules.library import CUSTOM
from game.words.rules.round import Round
from game.words.style import ACCENT, RADIUS, THEME, fitted


def _paint_code(code: str, pen: Canvas, area: Rect) -> None:
    pen.box(area, THEME.raised, radius=RADIUS)
    size = fitted(pen, code, 64, area.w - 40)
    pen.text(code, *area.center, ACCENT, size=size, face=Face.BOLD, align=CENTER)


class ShareDialog(Dialog):
    def __init__(self, dealer: Dealer, playing: Round, play: Callable[[Round], object]) -> None:
        self._dealer, self._play = dealer, play
        self._field = TextField(
            name="code", hint="输入朋友的代码", limit=LONGEST_CODE, submit=self._open, latin=True
        )
        self._problem = Label(size=24, color=THEME.danger)
        self._problem.visible = False
        body = Column(
            *self._own_code(playing),
            Widget().sized(height=4),
            Label("玩朋友的题", face=Face.BOLD),
            Row(self._field.growing(), Button("粘贴", self._paste, name="paste")),
            self._problem,
        )
        start = Button("打开谜题", self._open, name="open", tone=Tone.PRIMARY)
        super().__init__("分享谜题", body, start, cancel="返回", name="share", span=26)
        self.set_focus(next(widget for widget in body.walk() if widget.focusable))

    def _own_code(self, playing: Round) -> list[Widget]:
        short, note = self._dealer.short_code(playing), "朋友输入这个代码，就能玩到同一道题。"
        shown: list[Widget] = []
        buttons = []
        if short:
            shown.append(Drawing(partial(_paint_code, short)).sized(height=124))
            buttons.append(Button("复制代码", partial(self._copy, short), name="copy"))
        if not short or (playing.recipe and playing.recipe.pack == CUSTOM):
            note = "完整代码里带着整道题，谁都能打开。"
            note = f"短代码适合导入了同一份词表的朋友。{note}" if short else note
            whole = partial(self._copy, long_code(playing.puzzle))
            buttons.append(Button("复制完整代码", whole, name="copy_whole"))
        row = Row(*(button.growing() for button in buttons))
        return [*shown, Label(note, size=24, muted=True, align=CENTER), row]

    def _copy(self, code: str) -> None:
        if clipboard.copy(self, code):
            toast(self, "已复制，发给朋友吧")

    def _paste(self) -> None:
        if text := clipboard.paste(self):
            self._field.value = "".join(text[:LONGEST_CODE].split())

    def _open(self) -> None:
        try:
            shared = self._dealer.coded_round(self._field.value)
        except PlayerError as error:
            self._problem.text, self._problem.visible = str(error), True
        else:
            self.close_then(partial(self._play, shared))
