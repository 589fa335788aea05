"""Slots on screen, and the stack that is being carried between them."""

from collections.abc import Callable, Sequence

from game.engine.geometry import Point, Rect
from game.engine.input.events import Action, Button, Gesture
from game.engine.ui.canvas import Canvas
from game.engine.ui.control import Control
from game.engine.ui.display import Live
from game.engine.ui.layout import Grid
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.sandbox.sim import inventory
from game.sandbox.sim.inventory import Slot
from game.sandbox.sim.player import HOTBAR
from game.sandbox.sim.simulation import Simulation
from game.sandbox.ui.icons import ICON, SLOT, draw_stack, icon_zoom, sign
from models_procedural.color import mix

LIFT = 14  # how far a carried stack floats above a finger or the focus


def describe(sim: Simulation, slot: Slot) -> str:
    if not (stack := slot.stack):
        return ""
    item = sim.items[stack.item]
    facts = (
        item.durability and f"耐久 {item.durability - stack.wear}/{item.durability}",
        item.food and f"饱食 +{item.food}",
        item.armour and f"护甲 +{item.armour}",
        item.tool == "sword" and f"伤害 {item.damage:g}",
    )
    return "　".join((item.name, *(fact for fact in facts if fact)))


class Carrier(Live):
    """Lies over a screen of slots: it draws the carried stack and names what is pointed at."""

    def __init__(self, sim: Simulation, partners: Callable[[Slot], Sequence[Slot]]) -> None:
        """`partners` says where a quick move from a slot goes."""
        super().__init__()
        self.sim, self.partners = sim, partners
        self.quick = False  # every tap is a quick move
        self.pointed: SlotView | None = None
        self._point: Point = (0, 0)

    def point_at(self, view: "SlotView | None", window_point: Point) -> None:
        self.pointed, self._point = view, self.from_window(window_point)

    def step(self, dt: float) -> None:
        source = self.desktop.input
        if not (source.finger or self.desktop.shows_focus or source.pointers.pressing):
            hovered = self.desktop.widget_at(source.cursor)
            self.point_at(hovered if isinstance(hovered, SlotView) else None, source.cursor)
        super().step(dt)

    def showing(self) -> object:
        carried, name = self.sim.player.carried[0], self._name()
        return (carried, name, self._point) if carried or name else None

    def _name(self) -> str:
        if self.sim.player.carried[0]:
            return describe(self.sim, self.sim.player.cursor)
        return describe(self.sim, self.pointed.slot) if self.pointed else ""

    def paint(self, pen: Canvas) -> None:
        (x, y), theme = self._point, self.theme
        side = max(SLOT, self.finger)
        y -= LIFT * side / SLOT * (self.desktop.input.finger or self.desktop.shows_focus)
        if carried := self.sim.player.carried[0]:
            draw_stack(pen, self.sim.content, carried, Rect.around(x, y, side, side))
        if name := self._name():
            width = pen.text_width(name) + 10
            label = Rect(min(x + 10, self.bounds.w - width), max(0, y - side / 2 - 16), width, 18)
            theme.draw_well(pen, label)
            pen.text(name, label.x + 5, label.center[1], theme.ink)


class SlotView(Control, Live):
    """Tap or click to pick up and put down, drag to move, hold or right-click to split."""

    clicks = False
    hold_seconds: float | None = 0.4

    def __init__(self, carrier: Carrier, slot: Slot, name: str, hint: str = "") -> None:
        super().__init__("", name=name)
        self.slot, self._carrier, self._hint = slot, carrier, hint
        self._sim = carrier.sim
        self._dragged = False
        self.sized(SLOT + 1, SLOT + 1)

    def showing(self) -> object:
        self.text = self._sim.items[self.slot.stack.item].name if self.slot.stack else ""
        return self.slot.stack

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        theme.draw_well(
            pen, area, mix(theme.sunken, theme.raised, 0.25 if self.look is Look.READY else 0.9)
        )
        if self.ringed:
            theme.draw_focus(pen, area.inset(2))
        if self.slot.stack:
            draw_stack(pen, self._sim.content, self.slot.stack, area)
        elif self._hint:
            side = ICON * icon_zoom(area.h, pen.scale)
            pen.image(
                sign(f"{self._hint} #9fb0bd"),
                Rect.around(*area.center, side, side),
                tint=(1, 1, 1, 0.25),
            )

    def activated(self) -> None:
        sim = self._sim
        if self._carrier.quick or "shift" in self.desktop.input.keys.down:
            inventory.transfer(self.slot, self._carrier.partners(self.slot), sim.items)
        else:
            inventory.click(sim.player.cursor, self.slot, sim.items)

    def _split(self) -> None:
        inventory.split(self._sim.player.cursor, self.slot, self._sim.items)

    def on_focus(self, focused: bool) -> None:
        super().on_focus(focused)
        self._carrier.point_at(self if focused else None, self.window_rect().center)

    def on_press(self, gesture: Gesture) -> None:
        self._dragged = False
        self._carrier.point_at(self, self.to_window(gesture.position))

    def on_hold(self, gesture: Gesture) -> None:
        if gesture.button is Button.FINGER:
            self._split()
        else:
            gesture.held, self.hold_seconds = False, None  # a slow click is still a click

    def on_move(self, gesture: Gesture) -> None:
        self._carrier.point_at(self, self.to_window(gesture.position))
        if gesture.dragging and not self._dragged:
            self._dragged = True
            if not self._sim.player.carried[0] and gesture.button is Button.RIGHT:
                self._split()
            elif not self._sim.player.carried[0]:
                inventory.click(self._sim.player.cursor, self.slot, self._sim.items)

    def on_release(self, gesture: Gesture) -> None:
        self.hold_seconds = SlotView.hold_seconds
        if not self._dragged:
            return
        sim, point = self._sim, self.to_window(gesture.position)
        under = None if gesture.cancelled else self.desktop.widget_at(point)
        if isinstance(under, SlotView) and sim.player.carried[0]:
            inventory.click(sim.player.cursor, under.slot, sim.items)
            self._carrier.point_at(under, point)
        elif under and under.is_screen:
            sim.hands.toss(sim.player.cursor, 999)
        inventory.transfer(sim.player.cursor, [self.slot], sim.items)  # a swap, or what did not fit

    def on_tap(self, gesture: Gesture) -> None:
        if gesture.button is Button.RIGHT:
            self._split()
        else:
            self.activate()

    def on_wheel(self, notches: int) -> bool:
        inventory.transfer(self.slot, self._carrier.partners(self.slot), self._sim.items, 1)
        return True

    def answer(self, action: Action) -> bool:
        """Keys that act on the slot under the pointer or the focus."""
        sim = self._sim
        if action.id.startswith("slot_") and action.pressed:
            inventory.swap(self.slot, sim.player.bag_slots[:HOTBAR][int(action.id[-1]) - 1])
        elif action.id == "drop" and not action.released:
            sim.hands.toss(self.slot, 999 if "control" in self.desktop.input.keys.down else 1)
        elif action.id == "split" and action.pressed:
            self._split()
        else:
            return False
        return True


def slot_grid(carrier: Carrier, slots: Sequence[Slot], name: str, first: int = 1) -> Widget:
    views = (
        SlotView(carrier, slot, f"{name}.{number}") for number, slot in enumerate(slots, first)
    )
    return Grid(HOTBAR, *views, gap=1)
