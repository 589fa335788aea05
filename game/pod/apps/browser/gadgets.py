"""The interactive parts of web pages. Each keeps its state in the cookies, as whole numbers."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.controls.values import Stepper
from game.engine.ui.layout import Column, Grid, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.pod.rules.web import MOST_COMMENTS, Block, BrowserState
from game.pod.system import System
from game.pod.ui.cells import Cell, DeviceControl, Group, SlimField
from game.pod.ui.theme import MARGIN
from models_procedural.color import fade, rgb

SHELLS, FIRST_SHELLS, PRIZE = "shells", 65, 25
ALL_LIT, FIRST_LIGHTS = 0b111_111_111, 0b000_010_000


def _text(text: str, *, bold: bool = False, align: float = 0) -> Widget:
    return Widget(Label(text, face=Face.BOLD if bold else None, align=align), padding=MARGIN)


def _portrait(entry: str) -> Widget:
    """An emoji, large, over the words that follow it."""
    emoji, _, words = entry.partition(" ")
    picture = Drawing(lambda pen, area: pen.emoji(emoji, Rect.around(*area.center, 150, 150)))
    return Column(picture.sized(height=180), Label(words, align=CENTER))


class _Vote(Cell):
    share = 0.0

    def paint(self, pen: Canvas) -> None:
        bar = self.bounds.inset(8, 12)
        pen.box(bar._replace(w=bar.w * self.share), fade(self.theme.accent, 0.18), radius=12)
        super().paint(pen)


class _Lamp(DeviceControl):
    def __init__(self, lit: bool, command: Callable[[], object], name: str) -> None:
        super().__init__("亮" if lit else "灭", command, name=name)
        self._lit = lit

    def paint(self, pen: Canvas) -> None:
        theme, face, lit = self.theme, self.bounds.inset(4), self._lit
        top, bottom = ("#fff2a8", "#ffbe2e") if lit else ("#39425f", "#20263c")
        pen.box(face, theme.shaded(rgb(top), self.look), to=rgb(bottom), radius=18)
        pen.text(self.text, *face.center, rgb("#6b4400" if lit else "#aab2d0"), align=CENTER)
        if self.ringed:
            theme.draw_focus(pen, face)


class Gadgets:
    """A method for each kind of block. It is given the block, its cookie's name and its value."""

    def __init__(self, system: System, state: BrowserState, changed: Callable[[], object]) -> None:
        self._system, self._state, self._changed = system, state, changed

    def make(self, block: Block, number: int) -> Widget:
        key = f"{self._state.address}#{number}"
        gadget: Callable[[Block, str, int], Widget] = getattr(self, f"_{block.kind}")
        return gadget(block, key, self._state.cookies.get(key, 0))

    def _set(self, key: str, value: int, earned: int = 0) -> None:
        cookies = self._state.cookies
        cookies[key], cookies[SHELLS] = value, self._shells + earned
        if earned:
            self._system.chime("bonus")
        self._changed()

    @property
    def _shells(self) -> int:
        return self._state.cookies.get(SHELLS, FIRST_SHELLS)

    def _poll(self, block: Block, key: str, voted: int) -> Widget:
        votes = [count + (voted == n) for n, count in enumerate(block.numbers, 1)]
        cells = []
        for number, (option, count) in enumerate(zip(block.items, votes, strict=True), 1):
            vote, tally = partial(self._set, key, number), f"{count} 票" * bool(voted)
            symbol = "check" * (voted == number)
            cells.append(_Vote(option, vote, name=f"vote.{number}", value=tally, symbol=symbol))
            cells[-1].share = count / sum(votes) * bool(voted)
        return Group(_text(f"投票：{block.text}", bold=True), *cells)

    def _like(self, block: Block, key: str, liked: int) -> Widget:
        text = f"{'❤️' if liked else '🤍'} {block.text} {block.numbers[0] + liked}"
        return Button(text, partial(self._set, key, 1 - liked), name="like")

    def _fold(self, block: Block, key: str, unfolded: int) -> Widget:
        toggle, symbol = partial(self._set, key, 1 - unfolded), "cross" if unfolded else "plus"
        return Group(
            Cell(block.text, toggle, name=key, symbol=symbol), *map(_text, block.items * unfolded)
        )

    def _quiz(self, block: Block, key: str, answered: int) -> Widget:
        right = block.numbers[0] + 1
        cells = [
            Cell(
                option,
                None
                if answered == right
                else partial(self._set, key, number, PRIZE * (number == right)),
                name=f"{key}.{number}",
                value=(f"答对了，+{PRIZE} 贝壳" if number == right else "不对，再想想")
                * (number == answered),
                symbol="",
            )
            for number, option in enumerate(block.items, 1)
        ]
        return Group(_text(block.text, bold=True), *cells)

    def _shop(self, block: Block, key: str, owned: int) -> Widget:
        cells = []
        for number, (item, price) in enumerate(zip(block.items, block.numbers, strict=True)):
            has, affordable = owned >> number & 1, price <= self._shells
            trade = partial(self._set, key, owned ^ 1 << number, price if has else -price)
            note = "已买下，再点一次退货" if has else "点一下购买" if affordable else "贝壳不够"
            command, symbol = trade if has or affordable else None, "check" * has
            cells.append(
                Cell(
                    item,
                    command,
                    name=f"buy.{number + 1}",
                    note=note,
                    value=f"{price} 贝壳",
                    symbol=symbol,
                )
            )
        return Group(_text(f"🐚 你有 {self._shells} 枚贝壳", bold=True), *cells)

    def _recipe(self, block: Block, key: str, extra: int) -> Widget:
        def serve(people: int) -> None:
            self._set(key, people - 1)

        people = Stepper(extra + 1, (1, 8), serve, name="people", describe="{} 人份".format)
        amounts = zip(block.items, block.numbers, strict=True)
        lines = (Label(item.format(amount * (extra + 1)), align=CENTER) for item, amount in amounts)
        return Group(
            Label(block.text, face=Face.BOLD), people, Grid(2, *lines), ruled=False, padding=MARGIN
        )

    def _checklist(self, block: Block, key: str, done: int) -> Widget:
        return Group(
            *(
                Cell(
                    f"{n + 1}. {step}",
                    partial(self._set, key, done ^ 1 << n),
                    name=f"step.{n + 1}",
                    symbol="check" * (done >> n & 1),
                )
                for n, step in enumerate(block.items)
            )
        )

    def _showcase(self, entry: str, *below: Widget) -> Widget:
        return Group(_portrait(entry), *below, ruled=False, padding=MARGIN)

    def _pet(self, block: Block, key: str, care: int) -> Widget:
        stage = sum(care >= needed for needed in block.numbers) - 1
        grown = stage == len(block.items) - 1
        verb = "再领一颗蛋" if grown else "喂一把米" if stage else "捂一捂"
        button = Button(
            verb, partial(self._set, key, 0 if grown else care + 1), name="care", tone=Tone.PRIMARY
        )
        return self._showcase(
            block.items[stage], Label(f"已照顾 {care} 次", muted=True, align=CENTER), button
        )

    def _fortune(self, block: Block, key: str, drawn: int) -> Widget:
        def draw() -> None:
            others = [number for number in range(1, len(block.items) + 1) if number != drawn]
            self._set(key, self._system.rng.choice(others))

        button = Button("再抽一支" if drawn else "抽一支", draw, name="draw", tone=Tone.PRIMARY)
        return self._showcase(("🎋 心里想一件事。", *block.items)[drawn], button)

    def _lights(self, block: Block, key: str, flipped: int) -> Widget:
        def cross(lamp: int) -> int:
            near = (n for n in range(9) if abs(n // 3 - lamp // 3) + abs(n % 3 - lamp % 3) <= 1)
            return sum(1 << n for n in near)

        lit = flipped ^ FIRST_LIGHTS
        lamps = (
            _Lamp(
                bool(lit >> n & 1),
                partial(self._set, key, flipped ^ cross(n)),
                name=f"lamp.{n + 1}",
            ).sized(height=124)
            for n in range(9)
        )
        status = (
            "全亮了！海上的船看见你了 ⛵" if lit == ALL_LIT else f"已点亮 {lit.bit_count()} / 9"
        )
        return Group(
            Grid(3, *lamps, gap=0), Label(status, align=CENTER), ruled=False, padding=MARGIN
        )

    def _guestbook(self, block: Block, key: str, _: int) -> Widget:
        comments = self._state.comments

        def post() -> None:
            if text := field.value.strip():
                comments[:] = [f"我：{text}", *comments][:MOST_COMMENTS]
                field.screen.set_focus(None)
                self._changed()

        field = SlimField(name="comment", hint="说点什么", limit=80, submit=post)
        form = Row(field.growing(), Button("留言", post, name="post", tone=Tone.PRIMARY))
        return Column(form, Group(*map(_text, (*comments, *block.items))))
