"""The home screen: the grid, the dock, and edit mode."""

from collections.abc import Callable

from game.engine.geometry import Point, Rect, clamp
from game.engine.input.events import Action, Gesture
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.display import Drawing
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.pod.rules.layout import COLUMNS, ROWS
from game.pod.shell.icon import FACE, PLACE, Icon
from game.pod.shell.panel import EditPanel
from game.pod.shell.wallpaper import Wallpaper, draw_frost, ink_on
from game.pod.system import System
from game.pod.ui.cells import DeviceControl
from game.pod.ui.page import DeviceScreen
from game.pod.ui.theme import CAPTION, LONG_PRESS, SCREEN
from models_procedural.color import BLACK, WHITE, fade

GRID_TOP = 100
DOCK = Rect(0, SCREEN.h - 120, SCREEN.w, 120)
EDITING_LEGEND = (("回车", "拿起、放下图标"), ("Delete", "移除应用"), ("E", "完成"))


def corner_of(docked: bool, index: int) -> Point:
    row, column = divmod(index, COLUMNS)
    return column * PLACE[0], DOCK.y + 10 if docked else GRID_TOP + row * PLACE[1]


class _Pill(DeviceControl):
    def __init__(self, text: str, command: Callable[[], object], name: str, x: float) -> None:
        super().__init__(text, command, name=name)
        self.at(Rect(x, 26, PLACE[0], 74))

    def paint(self, pen: Canvas) -> None:
        face = Rect(15, 18, 100, 42)
        shade = {Look.HOVERED: 0.3, Look.PRESSED: 0.5}.get(self.look, 0.15)
        fill = BLACK if self.theme.contrast else fade(BLACK, 0.25 + shade)
        pen.box(face, fill, radius=21, border=1.5, border_color=fade(WHITE, 0.5))
        pen.text(self.text, *face.center, WHITE, size=CAPTION, align=CENTER)
        if self.ringed:
            self.theme.draw_focus(pen, face.inset(-5), 26)


class HomeScreen(DeviceScreen):
    hold_seconds = LONG_PRESS

    def __init__(self, system: System) -> None:
        self._system = system
        self.editing = False
        self._icons: dict[str, Icon] = {}
        self._shelf = Widget()
        self._target: tuple[bool, int] | None = None  # where a dragged icon would swap to
        self._origin = (False, 0)  # and where it was picked up
        self._mark = Drawing(self._paint_mark)
        self._edit = _Pill("编辑", lambda: self.set_editing(not self.editing), "edit", 390)
        self._tools = Widget(
            _Pill("＋", lambda: self._open_panel("apps"), "add", 0),
            _Pill("个性化", lambda: self._open_panel("look"), "panel", 195),
        )
        self._tools.visible = False
        dock = Drawing(
            lambda pen, _: draw_frost(pen, system, "home_wallpaper", DOCK.inset(-2, 0), 0)
        )
        wallpaper = Wallpaper(system, "home_wallpaper")
        self._ground = Widget(wallpaper, dock, self._mark, self._shelf, self._tools, self._edit)
        super().__init__("home", self._ground)
        system.layout_watchers.append(self._follow_layout)
        self._follow_layout()
        self.set_editing(False)

    def icon_rect(self, app: str) -> Rect:
        """Where an app zooms from: its icon, or the middle of the screen if it has none."""
        if app not in self._icons:
            return Rect.around(*SCREEN.center, *FACE[2:])
        return FACE.moved(*corner_of(*self._system.layout.place_of(app)))

    def _follow_layout(self) -> None:
        layout = self._system.layout
        for app in set(self._icons) - set(layout.installed):
            self._icons.pop(app).destroy()
        for app in layout.installed:
            if app not in self._icons:
                self._icons[app] = self._shelf.add(Icon(self, self._system, app))
                self._icons[app].show_editing(self.editing)
            docked, index = layout.place_of(app)
            self._icons[app].move_to(corner_of(docked, index), docked)
        self._shelf.children.sort(key=lambda icon: layout.installed.index(icon.name))

    def set_editing(self, editing: bool) -> None:
        if editing != self.editing:
            for icon in self._icons.values():
                icon.show_editing(editing)
        self.editing = self._tools.visible = editing
        self.name, self._edit.text = ("edit", "完成") if editing else ("home", "编辑")
        self._edit.name = "done" if editing else "edit"
        self.legend = EDITING_LEGEND if editing else (("空格", "打开应用"), ("E", "编辑主屏幕"))

    @property
    def panel(self) -> EditPanel | None:
        return next((each for each in self.children if isinstance(each, EditPanel)), None)

    def step(self, dt: float) -> None:
        self.dark = ink_on(self._system, "home_wallpaper")[0] == WHITE
        self._ground.visible = not (self.panel and self.panel.covering)

    def close_overlays(self) -> None:
        for overlay in [child for child in self.children if child.is_screen]:
            overlay.destroy()
        self.set_editing(False)

    def _open_panel(self, tab: str) -> None:
        self.push(EditPanel(self._system, tab)).cleanup.callback(self._uncover)

    def _uncover(self) -> None:
        self._ground.visible = True

    def raise_icon(self, icon: Icon | None) -> None:
        """Draw a carried icon over the others."""
        if icon:
            icon.node.reparent_to(self._shelf.node)
            self._origin = self._system.layout.place_of(icon.app)
        self._aim(None)

    def hover(self, icon: Icon, middle: Point) -> None:
        """Neighbours make room as an icon passes. A swap with the dock waits for the drop."""
        layout, docked = self._system.layout, middle[1] > DOCK.y - 10
        column = int(clamp(middle[0] // PLACE[0], 0, COLUMNS - 1))
        row = 0 if docked else int(clamp((middle[1] - GRID_TOP + 20) // PLACE[1], 0, ROWS - 1))
        place = docked, min(row * COLUMNS + column, len(layout.dock if docked else layout.grid) - 1)
        crossing = docked != self._origin[0]
        self._aim(place if crossing else None)
        if (held := self._origin if crossing else place) != layout.place_of(icon.app):
            self._move(icon, *held)

    def drop(self, icon: Icon) -> None:
        if self._target:
            self._move(icon, *self._target)

    def carry(self, icon: Icon, across: int, down: int) -> None:
        docked, index = self._system.layout.place_of(icon.app)
        last_row = (len(self._system.layout.grid) - 1) // COLUMNS
        if docked and down:
            self._move(icon, down > 0, index + last_row * COLUMNS * (down < 0))
        elif down > 0 and index // COLUMNS == last_row:
            self._move(icon, True, index % COLUMNS)
        elif (goal := index + across + down * COLUMNS) >= 0:
            self._move(icon, docked, goal)

    def _move(self, icon: Icon, docked: bool, index: int) -> None:
        self._system.layout.move(icon.app, docked, index)
        self._system.knock()
        self._system.layout_changed()

    def _aim(self, target: tuple[bool, int] | None) -> None:
        if target != self._target:
            self._target = target
            self._mark.repaint()

    def _paint_mark(self, pen: Canvas, area: Rect) -> None:
        if self._target:
            halo = FACE.moved(*corner_of(*self._target)).inset(-8)
            pen.box(halo, fade(WHITE, 0.85), radius=30, blur=4)

    def on_hold(self, gesture: Gesture) -> None:
        self.set_editing(True)

    def on_action(self, action: Action) -> bool:
        if action.id == "edit" or (action.id == "ui.back" and self.editing):
            if action.pressed:
                self.set_editing(not self.editing)
            return True
        return super().on_action(action)
