"""The talisman desk: choose a piece of gear, then a talisman."""

from functools import partial

from game.engine.geometry import Rect
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.dialogs.dialog import confirm
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.sandbox.client.client import Client
from game.sandbox.client.ui.facts import GRADE_NAMES, talisman_line
from game.sandbox.client.ui.icons import PAPER, VERMILION, draw_item
from game.sandbox.client.ui.windows.book_page import ENOUGH, LACKING
from game.sandbox.client.ui.windows.choices import Choice, Face, StationScreen
from game.sandbox.common import talismans
from game.sandbox.common.crafting import spend, stock
from game.sandbox.common.inventory import Stack
from game.sandbox.content.effects import GRADES
from game.sandbox.protocol.commands import Erase, Inscribe, SlotId
from models_procedural.color import rgb


class DeskScreen(StationScreen):
    def __init__(self, client: Client) -> None:
        super().__init__("desk", client)
        self._gear, self._list, self._page = Column(gap=2), Column(gap=2), Column(gap=2)
        self._write = Button("画符", self._inscribe, name="inscribe", tone=Tone.PRIMARY)
        self._erase = Button("揭下", self._ask_to_erase, name="erase")
        self._slots: list[SlotId] = []
        self._slot: SlotId = ("bag", client.status.selected)
        self._talisman, self._seen = "", (client.status.bag, client.status.worn)
        page = Column(ScrollView(self._page).growing(), Row(self._write.growing(), self._erase))
        lists = ScrollView(self._gear).growing(3), ScrollView(self._list).growing(3)
        self.frame("符案", Row(*lists, page.growing(5)))
        self._list_gear()
        self.set_focus(next(iter(self._gear.children), None))

    @property
    def _stack(self) -> Stack | None:
        return self.client.stack_in(self._slot) if self._slot in self._slots else None

    def _list_gear(self) -> None:
        client, status = self.client, self.client.status
        every: list[SlotId] = [("bag", place) for place in range(len(status.bag))]
        every += [("worn", place) for place in range(len(status.worn))]
        stacks = ((slot, client.stack_in(slot)) for slot in every)
        slots = [slot for slot, stack in stacks if stack and client.items[stack.item].durability]
        if slots != self._slots or not slots:
            self._slots = slots
            self._gear.replace(*map(self._gear_choice, slots))
            self._choose_gear(self._slot if self._slot in slots or not slots else slots[0])

    def _gear_choice(self, slot: SlotId) -> Choice:
        def face() -> Face:
            stack = self.client.stack_in(slot)
            name = self.client.items[stack.item].name if stack else ""
            count = f"{len(stack.talismans) if stack else 0}/{talismans.MOST_TALISMANS} 道"
            return Face(stack, name, count, chosen=slot == self._slot)

        name = f"gear.{slot[0]}.{slot[1] + 1}"
        return Choice(self.client, name, face, partial(self._choose_gear, slot))

    def _choose_gear(self, slot: SlotId) -> None:
        self._slot, content = slot, self.client.content
        stack = self._stack
        keys = [
            key
            for key, each in content.talismans.items()
            if stack and talismans.fits(each, content.items[stack.item])
        ]
        self._list.replace(
            *(
                Choice(
                    self.client,
                    f"talisman.{key}",
                    partial(self._face, key),
                    partial(self._pick, key),
                )
                for key in keys
            )
        )
        self._choose(self._talisman if self._talisman in keys else next(iter(keys), ""))

    def _grade(self, key: str) -> int:
        return talismans.grade_of(self._stack, key) if self._stack else 0

    def _obstacle(self, key: str) -> str:
        client, grade = self.client, self._grade(key)
        if grade == GRADES:
            return "已到顶"
        if not (self._stack and talismans.has_room(self._stack, key)):
            return "符位已满"
        needs = talismans.price(client.content.talismans[key], grade + 1)
        affords = client.status.creative or spend(needs, list(client.status.bag), client.items)
        return "" if affords else "缺材料"

    def _face(self, key: str) -> Face:
        name, obstacle = self.client.content.talismans[key].name, self._obstacle(key)
        colour, mark = None if obstacle else ENOUGH, GRADE_NAMES[self._grade(key)]
        return Face(None, name, obstacle or "可以画", colour, mark, key == self._talisman)

    def _pick(self, key: str) -> None:
        self._choose(key)
        if self._write.enabled and self.desktop.shows_focus:
            self.set_focus(self._write)

    def _choose(self, key: str) -> None:
        self._talisman, content, grade = key, self.client.content, self._grade(key)
        self._write.enabled, self._erase.enabled = bool(key and not self._obstacle(key)), grade > 0
        self._write.text = f"升到{GRADE_NAMES[grade + 1]}" if 0 < grade < GRADES else "画符"
        if not key:
            self._page.replace(
                Label("带上兵器、工具或盔甲再来。每件最多画三道符，每道能升到三品。")
            )
            return
        words = Column(gap=2)
        if grade:
            words.add(Label(f"已有{talisman_line(content, key, grade)}", muted=True))
        if grade < GRADES:
            words.add(Label(talisman_line(content, key, grade + 1)))
        slip = Drawing(partial(self._paint_slip, content.talismans[key].name, grade)).sized(26, 70)
        self._page.replace(Row(slip, words.growing(), align=0))
        needs = talismans.price(content.talismans[key], grade + 1) if grade < GRADES else {}
        for wanted, count in needs.items():
            self._page.add(Drawing(partial(self._paint_need, wanted, count)).sized(height=17))

    def _paint_slip(self, name: str, grade: int, pen: Canvas, area: Rect) -> None:
        pen.box(area, PAPER, to=rgb("#e0b040"))
        pen.box(area.inset(2), rgb("#000000", 0), border=1, border_color=VERMILION)
        for row, letter in enumerate(("敕", *name[:3])):
            pen.text(letter, area.w / 2, 11 + 13 * row, VERMILION, align=CENTER)
        for pip in range(GRADES):
            pen.box(
                Rect(5.5 + 5.5 * pip, area.h - 10, 4, 4),
                VERMILION if pip < grade else rgb("#c89830"),
            )

    def _paint_need(self, wanted: str, count: int, pen: Canvas, area: Rect) -> None:
        client, y = self.client, area.h / 2
        have = stock(client.status.bag, wanted, client.items)
        draw_item(pen, client.content, client.items.members(wanted)[0], (12, y))
        pen.text(client.content.ingredient_name(wanted), 28, y, self._page.theme.ink)
        pen.text(
            f"{have}/{count}", area.w - 4, y, ENOUGH if have >= count else LACKING, align=RIGHT
        )

    def _inscribe(self) -> None:
        self.client.send(Inscribe(self._slot, self._talisman))

    def _ask_to_erase(self) -> None:
        erase = partial(self.client.send, Erase(self._slot, self._talisman))
        confirm(self, "揭下这道符？", "会空出一个符位，但材料不退。", "揭下", erase)

    def step(self, dt: float) -> None:
        if (seen := (self.client.status.bag, self.client.status.worn)) != self._seen:
            self._seen = seen
            self._list_gear()
            self._choose(self._talisman)
