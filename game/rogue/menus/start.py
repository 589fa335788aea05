"""Setting out: a character and a difficulty, or the daily run, or a seed code."""

from collections.abc import Callable
from functools import partial

from game.engine.errors import PlayerError
from game.engine.geometry import Rect
from game.engine.input.events import Action
from game.engine.system import clipboard
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Drawing, Label, LiveDrawing, Picture
from game.engine.ui.controls.field import TextField
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.rogue import look, wording
from game.rogue.figure import Portrait
from game.rogue.modes import Mode
from game.rogue.rules import codes, records
from game.rogue.saves import SavedState
from models_procedural.color import WHITE, mix, rgb
from models_procedural.rogue.sky import sky

CODE_LIMIT = 40  # characters, with room for stray spaces
STEERING = {"left": -1, "right": 1}


class _Character(Control):
    def __init__(self, saved: SavedState, key: str, choose: Callable[[str], object]) -> None:
        self._saved, self._character = saved, saved.content.characters[key]
        super().__init__(self._character.name, partial(choose, key), Portrait(key), name=key)

    def on_resize(self) -> None:
        area = self.bounds
        side = min(area.w - 24, area.h - 88)
        self.children[0].at(Rect((area.w - side) / 2, 12, side, side))

    def paint(self, pen: Canvas) -> None:
        area, color = self.bounds, rgb(self._character.tint)
        chosen = self._saved.chosen.character == self.name
        look.draw_glass(pen, area, color, lit=chosen)
        self.children[0].node.set_color_scale(WHITE if chosen else (0.72, 0.72, 0.78, 1))
        x, best = area.w / 2, self._saved.records.ladder.get(self.name)
        pen.text(self.text, x, area.h - 54, look.INK, size=26, face=Face.BOLD, align=CENTER)
        note, ink = (f"已通关难度 {best}", look.GOLD) if best else ("尚未通关", look.MUTED)
        pen.text(note, x, area.h - 23, ink, size=16, align=CENTER)


class Start(look.MenuScreen):
    """Enter sets out. Left and right choose the character wherever the focus is on 出发."""

    def __init__(self, saved: SavedState, play: Callable[[Mode], object]) -> None:
        self._saved, self._play, chosen = saved, play, saved.chosen
        self._top = records.top_difficulty(saved.records, saved.content)
        self._backdrop = Picture(sky)
        self._backdrop.node.set_color_scale(rgb("#b49cff"))
        self._title = Drawing(_paint_title)
        self._cards = [_Character(saved, key, self._choose) for key in saved.content.characters]
        for card in self._cards:
            card.focusable = False
        self._about = LiveDrawing(lambda: chosen.character, self._paint_about)
        self._rung = LiveDrawing(lambda: chosen.difficulty, self._paint_rung)
        self._easier = Button("－", partial(self._climb, -1), name="difficulty.less")
        self._harder = Button("＋", partial(self._climb, 1), name="difficulty.more")
        self._go = Button("出发", lambda: play(saved.begin_run()), name="start", tone=Tone.PRIMARY)
        self._others = Row(
            Button("返回", self.destroy, name="back").growing(),
            Button("种子码", self.ask_code, name="code").growing(),
            Button("每日挑战", self._offer_daily, name="daily").growing(),
        )
        parts = (self._title, *self._cards, self._about, self._rung, self._easier, self._harder)
        super().__init__("start", self._backdrop, *parts, self._go, self._others, back=self.destroy)
        self._climb(0)
        self.set_focus(self._go)

    def _choose(self, key: str) -> None:
        self._saved.chosen.character = key
        self.set_focus(self._go)
        for card in self._cards:
            card.repaint()

    def _climb(self, rungs: int) -> None:
        chosen = self._saved.chosen
        chosen.difficulty += rungs
        self._easier.enabled = chosen.difficulty > 1
        self._harder.enabled = chosen.difficulty < self._top

    def on_action(self, action: Action) -> bool:
        if action.id not in STEERING or self.focus is not self._go:
            return super().on_action(action)
        if action.pressed:
            keys = list(self._saved.content.characters)
            index = keys.index(self._saved.chosen.character) + STEERING[action.id]
            self._choose(keys[index % len(keys)])
        return True

    def _offer_daily(self) -> None:
        saved, today = self._saved, self.desktop.services.calendar.now().date()
        setup, best = codes.daily(saved.content, today), saved.records.daily.get(today.isoformat())
        lines = (
            wording.start(saved.content, setup),
            "今天所有人拿到的都是这一局，全部强化都已解锁。可以反复挑战。",
            "今天还没有成绩。" if best is None else f"今天的最高分：{wording.number(best)}",
        )
        go = Button(
            "挑战",
            lambda: self._play(saved.begin_run(setup, today.isoformat())),
            name="confirm",
            tone=Tone.PRIMARY,
        )
        title = f"每日挑战 · {today.month} 月 {today.day} 日"
        self.push(Dialog(title, Label("\n".join(lines)), go, cancel="取消", name="daily", span=28))

    def ask_code(self, code: str = "") -> None:
        def accept() -> None:
            try:
                setup = codes.decode(self._saved.content, field.value)
            except PlayerError as error:
                note.text = str(error)
                note.recolor(look.RED)
            else:
                self._play(self._saved.begin_run(setup))

        hint, words = "XXXX-XXXX-XXXX", "同一个种子码，角色、难度、方块和道路都一样。"
        field = TextField(code, name="seed", hint=hint, limit=CODE_LIMIT, submit=accept, latin=True)
        note = Label(words + "每局的种子码写在暂停和结算画面上。" * (not code), muted=True, size=18)
        buttons = [Button("复制", lambda: clipboard.copy(self, field.value), name="copy")] * bool(
            code
        )
        buttons.append(Button("用它出发", accept, name="confirm", tone=Tone.PRIMARY))
        dialog = Dialog(
            "种子码", Column(field, note), *buttons, cancel="取消", name="code", span=28
        )
        self.push(dialog).set_focus(buttons[-1] if code else field)

    def on_resize(self) -> None:
        self._title.at(
            self.spot((0, 14, 1280, 70), (0, 24, 720, 80), (0, 0, 854, 52), (0, 4, 480, 56))
        )
        for index, card in enumerate(self._cards):
            row, column = divmod(index, 3)
            tall = (24 + 228 * column + 114 * row, 120 + 300 * row, 216, 286)
            narrow = (12 + 154 * column + 77 * row, 64 + 182 * row, 148, 174)
            compact = (17 + 166 * index, 56, 156, 174)
            card.at(self.spot((80 + 228 * index, 96, 208, 280), tall, compact, narrow))
        self._about.at(
            self.spot(
                (80, 388, 1120, 56), (24, 720, 672, 84), (17, 230, 820, 38), (12, 424, 456, 84)
            )
        )
        rung = self.spot(
            (182, 456, 916, 134), (120, 820, 480, 200), (88, 268, 678, 144), (76, 512, 328, 182)
        )
        self._rung.at(rung)
        side = 84 - 28 * self.squeeze
        for button, x in ((self._easier, rung.x - side - 14), (self._harder, rung.right + 14)):
            button.at(Rect(x, rung.center[1] - side / 2, side, side))
        self._others.at(
            self.spot(
                (80, 610, 620, 84), (24, 1166, 672, 86), (17, 418, 500, 56), (12, 784, 456, 60)
            )
        )
        self._go.at(
            self.spot(
                (760, 610, 440, 84), (24, 1050, 672, 96), (547, 418, 290, 56), (12, 706, 456, 66)
            )
        )
        pane = Rect(*(round(length * self.scale) for length in rung))
        self._backdrop.show(partial(sky, panels=[pane], unit=self.scale))

    def _paint_about(self, pen: Canvas, area: Rect, key: str) -> None:
        character = self._saved.content.characters[key]
        lines, color = (
            look.wrapped(pen, character.text, area.w, 22),
            mix(rgb(character.tint), WHITE, 0.5),
        )
        for number, line in enumerate(lines):
            y = area.h / 2 + 32 * (number - (len(lines) - 1) / 2)
            pen.text(line, area.w / 2, y, color, size=22, align=CENTER)

    def _paint_rung(self, pen: Canvas, area: Rect, difficulty: int) -> None:
        ladder, x = self._saved.content.ladder, area.w / 2
        rung = ladder[difficulty - 1]
        title = f"难度 {difficulty} · {rung.name}"
        pen.text(title, x, 30, look.INK, size=26, face=Face.BOLD, align=CENTER)
        for index in range(len(ladder)):
            color = look.MUTED if index < self._top else look.THEME.raised
            pip = Rect.around(x + 30 * (index - (len(ladder) - 1) / 2), 62, 24, 7)
            pen.box(pip, look.ORANGE if index < difficulty else color, radius=3)
        text = rung.text + "，并保留之前各级的变化" * (difficulty > 2) + "。"
        text += "通关后解锁下一级。" * (difficulty == self._top < len(ladder))
        for number, line in enumerate(look.wrapped(pen, text, area.w - 30, 19)):
            pen.text(line, x, 98 + 28 * number, look.MUTED, size=19, align=CENTER)


def _paint_title(pen: Canvas, area: Rect) -> None:
    pen.text("谁去降妖？", *area.center, look.GOLD, size=42, face=Face.BOLD, align=CENTER)
