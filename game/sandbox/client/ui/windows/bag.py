"""The bag, alone with the recipe book, or beside a chest or a furnace."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Rect
from game.engine.input.events import Action, Gesture, Phase
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label, Live, Panel
from game.engine.ui.layout import Column, Responsive, Row, spacer
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.creative.catalogue import Bookmark, Catalogue
from game.sandbox.client.ui.effects import effects_dialog
from game.sandbox.client.ui.facts import effect_line
from game.sandbox.client.ui.icons import SLOT
from game.sandbox.client.ui.windows.base import WindowScreen
from game.sandbox.client.ui.windows.book import NARROWEST, WIDTH, RecipeBook
from game.sandbox.client.ui.windows.figure import Figure
from game.sandbox.client.ui.windows.slots import Carrier, SlotView, slot_grid
from game.sandbox.common.player import BAG, HOTBAR, armour_points
from game.sandbox.protocol.commands import CURSOR, StoreAll, StowNearby, TakeAll, Tidy, Toss
from game.sandbox.protocol.views import BagView, ChestView, FurnaceView
from models_procedural.color import rgb

WORN_HINTS = ("helmet", "cuirass", "greaves", "boots", "guard")
HEIGHT, MARGIN, PADDING = 340, 4, 8
TIPS = {
    "mouse": "左键拿放，右键拆分，Shift 快移\n数字键换进快捷栏，{} 丢弃",
    "finger": "轻点拿放，拖动移动，长按拆分\n打开“快移”后，轻点即可转移",
    "pad": "A 拿放，X 拆分，B 关闭\n打开“快移”后，按 A 即可转移",
}
CREATIVE_TIPS = {
    "mouse": "双击或按数字键放进快捷栏，可拖动\nShift 或中键拿一组，Delete 销毁",
    "finger": "轻点放进快捷栏，或拖到想放的格子\n不要的东西拖回目录就没了",
    "pad": "A 放进快捷栏，X 拿一组\nLB、RB 换分类，LT、RT 换格子",
}
CATALOGUE_WIDTH = 384


class SlotsScreen(WindowScreen):
    """The player's own slots; a subclass adds what lies beside them."""

    def __init__(self, name: str, client: Client) -> None:
        super().__init__(name, client)
        self.carrier = Carrier(client)
        self._quick = Button("快移", self._toggle_quick, name="quick_move")
        self.buttons: tuple[Button, ...] = (
            self._quick,
            Button("整理", lambda: client.send(Tidy()), name="tidy"),
            Button("丢弃", lambda: client.send(Toss(CURSOR)), name="toss"),
            Button("归箱", lambda: client.send(StowNearby()), name="stow"),
        )
        self.own_slots = Column(
            slot_grid(self.carrier, "bag", range(HOTBAR, BAG), "slot"),
            slot_grid(self.carrier, "bag", range(HOTBAR), "slot"),
        )

    def button_row(self) -> Row:
        return Row(*(button.growing() for button in self.buttons))

    @property
    def roomy(self) -> bool:
        """Whether slots have their own size, and the screen its full height."""
        return self.finger <= SLOT + 1 and self.bounds.h >= HEIGHT + 2 * MARGIN

    def _toggle_quick(self) -> None:
        self.carrier.quick = not self.carrier.quick
        self._quick.tone = Tone.PRIMARY if self.carrier.quick else Tone.PLAIN
        self._quick.repaint()

    def on_tap(self, gesture: Gesture) -> None:
        self.client.send(Toss(CURSOR))

    def on_action(self, action: Action) -> bool:
        pointed = self.carrier.pointed
        return bool(pointed and pointed.answer(action)) or super().on_action(action)


class BagScreen(SlotsScreen):
    """The bag and the book lie side by side; where there is no room, they take turns."""

    def __init__(self, client: Client, view: BagView, bookmark: Bookmark, item: str = "") -> None:
        super().__init__("inventory", client)
        armour = (
            SlotView(self.carrier, ("worn", place), f"worn.{hint}", hint)
            for place, hint in enumerate(WORN_HINTS)
        )
        self._armour = Row(*armour, gap=1)
        self.buttons += (Button("状态", lambda: self.push(effects_dialog(client)), name="effects"),)
        self._tips, self._figures = Label(muted=True), Label()
        creative = client.status.creative
        self._catalogue = (
            Catalogue(self.carrier, bookmark, self.destroy, item) if creative else None
        )
        self._book = self._catalogue or RecipeBook(client, view, self.destroy, item)
        self._figure = Figure(client)
        self._to_bag = Button("背包", partial(self._turn, reading=False), name="to_bag")
        self._book.heading.add(self._to_bag)
        self._book.heading.add(self._book.heading.children[-2])  # 关闭 stays in the corner
        self._turning = Column(
            Button("关闭", self.destroy, name="close"),
            spacer(),
            Button(
                "目录" if creative else "配方",
                partial(self._turn, reading=True),
                name="to_book",
                tone=Tone.PRIMARY,
            ),
        ).sized(56)
        self._reading, self._paged = bool(item or view.used) or creative, False
        content = Responsive(lambda _: self.roomy, self._build_bag).growing()
        self._bag = Panel(Row(content, self._turning), padding=PADDING)
        self._panels = self.add(Row(self._bag, self._book).anchored(0.5, 0.5))
        self.add(self.carrier)

    def _build_bag(self, roomy: bool) -> Widget:
        if roomy:
            words = Column(Label("背包", size=24), self._figures)
        else:
            words = Column(Label("背包"), self._figures, gap=0)
        facts = Column(words, spacer(), self._armour, gap=0)
        heading = Row(
            facts.sized(len(WORN_HINTS) * (max(SLOT + 1, self.finger) + 1)), self._figure.growing()
        )
        return Column(heading.growing(), self.own_slots, self.button_row(), self._tips)

    def on_resize(self) -> None:
        area, gap, side = self.bounds.inset(MARGIN), self.theme.gap, max(SLOT + 1, self.finger)
        width, grown = HOTBAR * (side + 1) - 1 + 2 * PADDING, side / (SLOT + 1)
        self._paged = area.w - width - gap < NARROWEST
        self._turning.visible = self._to_bag.visible = self._paged
        width += self._paged * (gap + self._turning.wanted(area.w)[0])
        self._bag.sized(width)
        if self._catalogue:
            self._catalogue.hotbar.visible = self._paged
        widest = (CATALOGUE_WIDTH if self._catalogue else WIDTH) * grown
        self._book.sized(area.w if self._paged else min(widest, area.w - width - gap))
        self._panels.sized(height=min(area.h, HEIGHT * grown))
        self._tips.visible = area.h > 6 * side + 92
        self._turn(reading=self._reading)
        self._write_facts()  # before the layout, or the figure would be built at two sizes

    def _turn(self, *, reading: bool) -> None:
        self._reading = reading
        self._bag.visible = not (self._paged and reading)
        self._book.visible = reading or not self._paged

    def step(self, dt: float) -> None:
        self._write_facts()

    def _write_facts(self) -> None:
        player, armour = (
            self.client.status,
            armour_points(self.client.status.worn, self.client.items),
        )
        active = [effect_line(self.client.content, *each) for each in self.client.effects.seconds]
        source = self.desktop.input
        device = "finger" if source.finger else "pad" if source.keys.on_pad else "mouse"
        tips = (CREATIVE_TIPS if self._catalogue else TIPS)[device]
        self._tips.text = "\n".join(active[:2]) or tips.format(self.keymap.label("drop"))
        figures = f"生命 {player.health:.0f}　饱食 {player.hunger:.0f}　护甲 {armour}"
        short = figures.replace(" ", "").replace("　", " ")
        self._figures.text = figures.replace("　", "\n") if self.roomy else short

    def on_key(self, key: str, phase: Phase) -> bool:
        return bool(phase is Phase.PRESS and self._catalogue and self._catalogue.answer_key(key))

    def on_action(self, action: Action) -> bool:
        return super().on_action(action) or bool(self._catalogue and self._catalogue.answer(action))

    def refuse(self) -> None:
        self._book.refuse()


class ContainerScreen(SlotsScreen):
    def show_beside(
        self, view: ChestView, content: Widget, more: Callable[[], list[Widget]] = list
    ) -> None:
        """`more` makes further buttons, for a low window."""
        content_of = self.client.content
        name = (content_of.vehicles.get(view.block) or content_of.blocks.declared[view.block]).name

        def build(roomy: bool) -> Widget:
            """In a low window the buttons move to the side."""
            close = Button("关闭", self.destroy, name="close")
            bulk = (
                Button("全拿", lambda: self.client.send(TakeAll()), name="take_all"),
                Button("全存", lambda: self.client.send(StoreAll()), name="store_all"),
            )
            if roomy:
                heading, own = (
                    Row(Label(name, size=18).growing(), *bulk, close),
                    Label("背包", muted=True),
                )
                mine = Row(
                    spacer(), Column(own, self.own_slots, self.button_row()), spacer(), gap=0
                )
                body: Widget = Column(heading, content, mine)
            else:
                side = Column(close, spacer(), *(each.growing(0) for each in self.buttons))
                slots = Column(Label(name), content, Widget(), self.own_slots)
                body = Row(Column(*bulk, *more(), spacer()).sized(56), slots, side.sized(56))
            return Panel(body, padding=PADDING).anchored(0.5, 0.5)

        self.add(Responsive(lambda _: self.roomy, build))
        self.add(self.carrier)


class _Gauge(Live):
    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client

    def showing(self) -> tuple[int, int]:
        if not isinstance(view := self._client.window.view, FurnaceView):
            return 0, 0
        return round(60 * view.cooked), round(60 * view.burning)

    def paint(self, pen: Canvas) -> None:
        rows = zip(
            ("进度", "火力"), self.showing(), (self.theme.accent, rgb("#f06a30")), strict=True
        )
        for row, (label, length, color) in enumerate(rows):
            y = self.bounds.h * (0.24 + 0.53 * row)
            pen.text(label, 16, y, self.theme.muted, align=CENTER)
            self.theme.draw_well(pen, Rect(32, y - 4, 62, 8))
            pen.box(Rect(33, y - 3, length, 6), color)


class FurnaceScreen(ContainerScreen):
    def __init__(self, client: Client, view: ChestView) -> None:
        super().__init__("furnace", client)
        feeds = Column(
            Row(Label("原料"), SlotView(self.carrier, ("window", 0), "furnace.input", "lump")),
            Row(Label("燃料"), SlotView(self.carrier, ("window", 1), "furnace.fuel", "flame")),
        )
        product = SlotView(self.carrier, ("window", 2), "furnace.output")
        self.show_beside(view, Row(spacer(), feeds, _Gauge(client).sized(100), product, spacer()))
