"""The root of the widget tree: a 2D scene in window pixels, drawn over any 3D."""

import math
from collections.abc import Iterator

from panda3d.core import (
    Camera,
    CullBinAttrib,
    LMatrix4f,
    NodePath,
    OmniBoundingVolume,
    OrthographicLens,
    TransparencyAttrib,
)

from game.engine.geometry import Point, Rect
from game.engine.input.keymap import Keymap
from game.engine.input.router import Input
from game.engine.services import Services
from game.engine.ui.layer import Screen
from game.engine.ui.theme import FINGER, PIXEL
from game.engine.ui.widget import Widget

ROOM_FOR_FINGERS = (768, 390)  # logical pixels, either way up
SMALLEST_WIDE, SMALLEST_TALL = (844, 390), (480, 854)  # every layout is tested at these
REGION_SORT = 100  # 3D display regions sort below this
LAYOUT_PASSES = 4  # a layout may change what another has to show


class Desktop(Widget):
    hears_all_keys = True

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.desktop, self.services, self._theme = self, services, PIXEL
        self.input = Input(self)
        self.stage = self.add(Widget())  # the game
        self.overlay = self.add(Widget())  # over every game: toasts, the on-screen keyboard
        self.editor: Widget | None = None  # the text field that is being typed into
        self.shows_focus = False  # rings appear with the first arrow key, and go at a press
        self.plain_finger = 0
        self._changed, self._touched = True, False
        self._active: Screen | None = None
        self._active_known = False
        self._fitted: tuple[object, ...] = ()
        services.settings.watch("display.ui_scale", self._refit)
        services.settings.watch("display.density", self._refit)

        self._scene = NodePath("2d")
        self._scene.set_depth_test(False)
        self._scene.set_depth_write(False)
        self._scene.set_two_sided(True)
        self._scene.set_transparency(TransparencyAttrib.M_alpha)
        self._scene.set_attrib(CullBinAttrib.make("unsorted", 0))  # draw in the tree's order
        self._scene.node().set_bounds(OmniBoundingVolume())
        self._scene.node().set_final(True)
        self._pixels = self._scene.attach_new_node("pixels")
        self.node.reparent_to(self._pixels)
        lens = OrthographicLens()
        lens.set_film_size(2, 2)
        lens.set_near_far(-1000, 1000)
        region = services.window.output.make_mono_display_region()
        region.set_sort(REGION_SORT)
        region.set_camera(self._scene.attach_new_node(Camera("2d", lens)))

    @property
    def keymap(self) -> Keymap:
        return self.services.keymaps["desktop"]

    @property
    def density(self) -> float:
        """Window pixels to a logical pixel: 2 on a display at 200%."""
        chosen = self.services.settings.number("display.density")
        return chosen or self.services.window.density

    @property
    def ui_scale(self) -> float:
        return float(self.services.settings.choice("display.ui_scale")) / 100

    def _fingers(self, window: Rect) -> tuple[int, int]:
        """In pixels: a finger's size, and the size to which the interface's scale enlarges it.

        It is less only in a tiny window, or for a mouse whose owner has shrunk the interface. It
        never takes a greater share of the window than it does of the smallest that layouts fit.
        """
        short, long = sorted(window[2:])
        density = min(self.density, long / ROOM_FOR_FINGERS[0], short / ROOM_FOR_FINGERS[1])
        plain = FINGER * density * (1 if self._touched else min(1, self.ui_scale))
        width, height = SMALLEST_WIDE if window.w > window.h else SMALLEST_TALL
        largest = FINGER * min(window.w / width, window.h / height)
        enlarged = max(plain, min(plain * max(1, self.ui_scale), math.floor(largest)))
        return math.ceil(plain - 0.1), math.ceil(enlarged - 0.1)

    def step(self, dt: float) -> None:
        if not self.input.pointers.pressing:  # nothing may move under a finger
            self._touched = self.input.finger

    def on_resize(self) -> None:
        across, down = 2 / self.rect.w, -2 / self.rect.h
        self._pixels.set_mat(LMatrix4f(across, 0, 0, 0, 0, 0, down, 0, 0, 1, 0, 0, -1, 0, 1, 1))

    def _refit(self) -> None:
        self.relayout()
        pending: list[Widget] = [self]
        while pending:  # hidden screens too
            pending += (widget := pending.pop()).children
            if widget.is_screen:
                widget.relayout()

    def refresh(self) -> None:
        """Place and paint whatever has changed."""
        window = self.services.window
        fitted = window.size, window.density, self._touched
        if fitted == self._fitted and not self._stale:
            return
        self._fitted, rect = fitted, Rect(0, 0, *window.size)
        if (fingers := self._fingers(rect)) != (self.plain_finger, self.finger):
            self.plain_finger, self.finger = fingers
            self._refit()
        for _ in range(LAYOUT_PASSES):
            if not self._stale and rect == self.rect:
                return
            self._changed, self._active_known = True, False
            self.place(rect)

    def redraw(self) -> None:
        """Ask for a frame after a change that the 2D scene graph cannot see: a texture, or 3D."""
        self._changed = True

    def take_changes(self) -> bool:
        """Whether the last frame is out of date.

        Any change to a node marks the bounds of all its ancestors stale, so the root knows.
        """
        root = self._pixels.node()
        changed, self._changed = self._changed or root.is_bounds_stale(), False
        root.get_bounds()
        return changed

    @property
    def active_screen(self) -> Screen | None:
        if self._stale or not self._active_known:
            self._active, self._active_known = _last_screen(self), not self._stale
        return self._active

    def listeners(self) -> Iterator[Widget]:
        """Who is offered a key: the focus, outwards to its screen, then the games around that."""
        self.refresh()
        screen, inside = self.active_screen, True
        for widget in tuple(((screen and screen.focus) or screen or self).lineage()):
            if widget.alive and (inside or widget.hears_all_keys):
                yield widget
            inside = inside and widget is not screen

    def widget_at(self, point: Point) -> Widget | None:
        """The solid widget that a press at this window position lands on."""
        self.refresh()
        return _hit(self, point)

    def pointed_at(self, widget: Widget | None) -> None:
        """A press hides the focus ring, and ends typing unless it is on the field or an overlay."""
        self.shows_focus = False
        screen = self.active_screen
        if screen and (focus := screen.focus):
            focus.repaint()
            on_overlay = widget and self.overlay in widget.lineage()
            if focus is self.editor and widget is not focus and not on_overlay:
                screen.set_focus(None)

    def visible_rect(self, widget: Widget) -> Rect | None:
        """The part of a widget that is neither scrolled away nor outside the window."""
        rect = widget.window_rect().overlap(self.rect)
        for ancestor in widget.lineage():
            if rect and ancestor.clips:
                rect = rect.overlap(ancestor.window_rect())
        return rect


def _last_screen(widget: Widget) -> Screen | None:
    for child in widget.children[::-1]:
        if child.visible and (child.children or child.is_screen) and (found := _last_screen(child)):
            return found
    return widget if isinstance(widget, Screen) else None


def _hit(widget: Widget, point: Point) -> Widget | None:
    inside = (widget.solid or widget.clips) and widget.covers(widget.from_window(point))
    if widget.clips and not inside:
        return None
    for child in widget.children[::-1]:
        if child.visible and (found := _hit(child, point)):
            return found
    return widget if inside and widget.solid else None
