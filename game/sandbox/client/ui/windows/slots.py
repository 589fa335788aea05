"""Slots on screen, and the stack that is being carried between them."""

from game.engine.geometry import Point, Rect
from game.engine.input.events import Action, Button, Gesture
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.display import Live
from game.engine.ui.layout import Grid
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.facts import stack_facts
from game.sandbox.client.ui.icons import ICON, SLOT, draw_stack, icon_zoom, sign
from game.sandbox.client.ui.theme import BRASS, GOLD, draw_tray
from game.sandbox.common.inventory import Stack
from game.sandbox.common.player import HOTBAR
from game.sandbox.protocol.commands import (
    ALL,
    CURSOR,
    Area,
    ClickSlot,
    PutBack,
    QuickMove,
    SetSlots,
    SlotId,
    SplitSlot,
    SwapSlots,
    Toss,
)
from models_procedural.color import CLEAR

LINE = 14
LIFT = 14  # how far a carried stack floats above a finger or the focus


def describe(client: Client, stack: Stack | None) -> str:
    if not stack:
        return ""
    item = client.items[stack.item]
    facts = (
        item.durability and f"耐久 {item.durability - stack.wear}/{item.durability}",
        item.armour and f"护甲 +{item.armour}",
        item.tool == "sword" and f"伤害 {item.damage:g}",
    )
    heading = "　".join((item.name, *(fact for fact in facts if fact)))
    return "\n".join((heading, *stack_facts(client.content, stack)))


class Carrier(Live):
    """Lies over a screen of slots: it draws the carried stack and names what is pointed at."""

    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client
        self.quick = False  # every tap is a quick move
        self.pointed: SlotView | None = None
        self._point: Point = (0, 0)

    def point_at(self, view: "SlotView | None", window_point: Point) -> None:
        self.pointed, self._point = view, self.from_window(window_point)

    def destroy_carried(self) -> None:
        self.client.send(SetSlots(((CURSOR, None),), destroy=True))

    def step(self, dt: float) -> None:
        source = self.desktop.input
        if not (source.finger or self.desktop.shows_focus or source.pointers.pressing):
            hovered = self.desktop.widget_at(source.cursor)
            self.point_at(hovered if isinstance(hovered, SlotView) else None, source.cursor)
        super().step(dt)

    def showing(self) -> object:
        carried, name = self.client.status.cursor, self._name()
        return (carried, name, self._point) if carried or name else None

    def _name(self) -> str:
        if self.client.status.cursor:
            return describe(self.client, self.client.status.cursor)
        return describe(self.client, self.pointed.stack) if self.pointed else ""

    def paint(self, pen: Canvas) -> None:
        (x, y), theme = self._point, self.theme
        side = max(SLOT, self.finger)
        y -= LIFT * side / SLOT * (self.desktop.input.finger or self.desktop.shows_focus)
        if carried := self.client.status.cursor:
            draw_stack(pen, self.client.content, carried, Rect.around(x, y, side, side))
        if name := self._name():
            lines = name.splitlines()
            width, height = max(map(pen.text_width, lines)) + 10, 4 + LINE * len(lines)
            top = y - side / 2 + 2 - height
            top = top if top >= 0 else y + side
            label = Rect(max(0, min(x + 10, self.bounds.w - width)), top, width, height)
            pen.box(label, theme.sunken, border=1, border_color=BRASS)
            for row, line in enumerate(lines):
                ink = theme.accent if row else theme.ink
                pen.text(line, label.x + 5, label.y + 2 + LINE * (row + 0.5), ink)


class SlotView(Control, Live):
    """Tap or click to pick up and put down, drag to move, hold or right-click to split."""

    clicks = False
    endless = False  # like the catalogue and its bin, which swallow what is dropped on them
    hold_seconds: float | None = 0.4

    def __init__(self, carrier: Carrier, slot: SlotId, name: str, hint: str = "") -> None:
        super().__init__("", name=name)
        self.slot, self._carrier, self._hint = slot, carrier, hint
        self._client = carrier.client
        self._dragged = False
        self.sized(SLOT + 1, SLOT + 1)

    @property
    def stack(self) -> Stack | None:
        return self._client.stack_in(self.slot)

    def showing(self) -> object:
        self.text = self._client.items[self.stack.item].name if self.stack else ""
        return self.stack, self._in_hand

    @property
    def _in_hand(self) -> bool:
        return self.slot == ("bag", self._client.status.selected)

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        draw_tray(pen, area, lit=self.look is not Look.READY)
        if self._in_hand:
            pen.box(area, CLEAR, border=1.5, border_color=GOLD)
        if self.ringed:
            theme.draw_focus(pen, area.inset(2))
        if self.stack:
            draw_stack(pen, self._client.content, self.stack, area)
        elif self._hint:
            side = ICON * icon_zoom(area.h, pen.scale)
            pen.image(
                sign(f"{self._hint} #f0d8a8"),
                Rect.around(*area.center, side, side),
                tint=(1, 1, 1, 0.25),
            )

    def activated(self) -> None:
        quick = self._carrier.quick or "shift" in self.desktop.input.keys.down
        self._client.send(QuickMove(self.slot) if quick else ClickSlot(self.slot))

    def _split(self) -> None:
        self._client.send(SplitSlot(self.slot))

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
            if not self._client.status.cursor:
                self._lift(gesture)

    def _lift(self, gesture: Gesture) -> None:
        self._client.send((SplitSlot if gesture.button is Button.RIGHT else ClickSlot)(self.slot))

    def _put_back(self) -> None:
        self._client.send(PutBack(self.slot))

    def on_release(self, gesture: Gesture) -> None:
        self.hold_seconds = SlotView.hold_seconds
        if not self._dragged:
            return
        client, point = self._client, self.to_window(gesture.position)
        under = None if gesture.cancelled else self.desktop.widget_at(point)
        if getattr(under, "endless", False):
            self._carrier.destroy_carried()
        elif isinstance(under, SlotView) and client.status.cursor:
            client.send(ClickSlot(under.slot))
            self._carrier.point_at(under, point)
        elif under and under.is_screen:
            client.send(Toss(CURSOR))
        self._put_back()  # a swap, or what did not fit

    def on_tap(self, gesture: Gesture) -> None:
        status, stack = self._client.status, self.stack
        if gesture.button is Button.RIGHT:
            self._split()
        elif gesture.button is Button.MIDDLE and status.creative and stack and not status.cursor:
            self._client.send(SetSlots(((CURSOR, stack.resized(ALL)),)))
        else:
            self.activate()

    def on_wheel(self, notches: int) -> bool:
        self._client.send(QuickMove(self.slot, 1))
        return True

    def answer(self, action: Action) -> bool:
        """Keys that act on the slot under the pointer or the focus."""
        client = self._client
        if action.id == "drop" and "pad:dpad_down" in self.desktop.input.keys.down:
            return False  # here it moves the focus
        if action.id.startswith("slot_") and action.pressed:
            client.send(SwapSlots(self.slot, ("bag", int(action.id[-1]) - 1)))
        elif action.id == "drop" and not action.released:
            client.send(Toss(self.slot, ALL if "control" in self.desktop.input.keys.down else 1))
        elif action.id == "split" and action.pressed:
            self._split()
        else:
            return False
        return True


def slot_grid(carrier: Carrier, area: Area, places: range, name: str) -> Widget:
    views = (SlotView(carrier, (area, place), f"{name}.{place + 1}") for place in places)
    return Grid(HOTBAR, *views, gap=1)
