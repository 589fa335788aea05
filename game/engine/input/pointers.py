"""The one gesture recogniser: turns mouse buttons and fingers into presses, taps and drags."""

import math
from collections import deque
from collections.abc import Hashable
from typing import Any

import msgspec

from game.engine.geometry import Point
from game.engine.input.events import Button, Gesture
from game.engine.input.listener import Listener
from game.engine.input.surface import Surface

FINGER_SLOP = 1 / 72  # of the window's shorter side
MOUSE_SLOP = 4  # pixels
VELOCITY_SPAN = 0.1  # seconds


class _Contact(msgspec.Struct):
    """A pointer that is down, in window pixels."""

    owner: Listener
    screen: Listener | None  # the active one when it came down
    gesture: Gesture
    start: Point
    position: Point
    previous: Point
    trail: deque[tuple[float, Point]] = msgspec.field(default_factory=lambda: deque(maxlen=64))

    def seen_by(self, widget: Listener) -> Gesture:
        gesture = self.gesture
        gesture.position = x, y = widget.from_window(self.position)
        gesture.start = widget.from_window(self.start)
        last_x, last_y = widget.from_window(self.previous)
        gesture.delta = x - last_x, y - last_y
        recent = (mark for mark in self.trail if gesture.seconds - mark[0] <= VELOCITY_SPAN)
        then, there = next(recent, (gesture.seconds, self.position))
        old_x, old_y = widget.from_window(there)
        span = max(gesture.seconds - then, 1 / 60)
        gesture.velocity = (x - old_x) / span, (y - old_y) / span
        return gesture


class Pointers:
    """Any number of pointers, each under an id of the caller's choice; positions in pixels."""

    def __init__(self, desktop: Surface[Any]) -> None:
        self._desktop: Surface[Listener] = desktop
        self._contacts: dict[Hashable, _Contact] = {}
        self.hovered: Listener | None = None

    @property
    def pressing(self) -> bool:
        return bool(self._contacts)

    def down(self, pointer: Hashable, position: Point, button: Button) -> None:
        self.up(pointer, cancelled=True)
        owner = self._desktop.widget_at(position)
        self._desktop.pointed_at(owner)
        if owner and owner.alive:
            screen = self._desktop.active_screen
            contact = _Contact(owner, screen, Gesture(button), position, position, position)
            contact.trail.append((0.0, position))
            self._contacts[pointer] = contact
            owner.on_press(contact.seen_by(owner))

    def move(self, pointer: Hashable, position: Point) -> None:
        contact = self._contacts.get(pointer)
        if not contact or not contact.owner.alive or position == contact.position:
            return
        contact.previous, contact.position = contact.position, position
        gesture = contact.gesture
        contact.trail.append((gesture.seconds, position))
        if not gesture.dragging and math.dist(position, contact.start) > self._slop(gesture):
            gesture.dragging = True
            self._offer_drag(contact)
        if contact.owner.alive:
            contact.owner.on_move(contact.seen_by(contact.owner))

    def up(self, pointer: Hashable, *, cancelled: bool = False) -> None:
        contact = self._contacts.pop(pointer, None)
        if not contact or not contact.owner.alive:
            return
        gesture = contact.seen_by(contact.owner)
        gesture.cancelled = cancelled = cancelled or self._overtaken(contact)
        contact.owner.on_release(gesture)
        if contact.owner.alive and not (cancelled or gesture.dragging or gesture.held):
            contact.owner.on_tap(gesture)

    def cancel_all(self) -> None:
        for pointer in tuple(self._contacts):
            self.up(pointer, cancelled=True)

    def hover(self, position: Point | None) -> None:
        widget = self._desktop.widget_at(position) if position else None
        if self.hovered and self.hovered is not widget and self.hovered.alive:
            self.hovered.on_hover(None)
        self.hovered = widget
        if widget and position:
            widget.on_hover(widget.from_window(position))

    def step(self, dt: float) -> None:
        for contact in tuple(self._contacts.values()):
            gesture, owner = contact.gesture, contact.owner
            gesture.seconds += dt
            due = owner.hold_seconds is not None and gesture.seconds >= owner.hold_seconds
            if due and owner.alive and not (gesture.dragging or gesture.held):
                gesture.held = True
                if not self._overtaken(contact):
                    owner.on_hold(contact.seen_by(owner))

    def _overtaken(self, contact: _Contact) -> bool:
        """A finger must not work a control that another screen has covered meanwhile."""
        return self._desktop.active_screen is not contact.screen

    def _slop(self, gesture: Gesture) -> float:
        if gesture.button is Button.FINGER:
            return FINGER_SLOP * min(self._desktop.rect.w, self._desktop.rect.h)
        return MOUSE_SLOP

    def _offer_drag(self, contact: _Contact) -> None:
        """A drag goes to the innermost widget that wants it, so a list scrolls from its buttons."""
        for widget in contact.owner.lineage():
            if widget.wants_drag(contact.seen_by(widget)):
                if widget is not contact.owner:
                    contact.gesture.cancelled = True
                    contact.owner.on_release(contact.seen_by(contact.owner))
                    contact.owner = widget
                    contact.gesture.cancelled = False
                    widget.on_press(contact.seen_by(widget))
                return
            if widget.is_screen:
                return
