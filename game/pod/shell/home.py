"""The home screen: its pages of icons, the dock, and edit mode."""

from collections.abc import Callable, Sequence
from pathlib import Path

from game.engine.geometry import Point, Rect, clamp
from game.engine.input.events import Action, Gesture
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.pod.album import GALLERY
from game.pod.photo_import import holds_pictures
from game.pod.rules.layout import COLUMNS, DOCK, MOST_PAGES, ROWS, Place
from game.pod.shell.icon import FACE, PLACE, Icon
from game.pod.shell.pager import Pager
from game.pod.shell.panel import EditPanel
from game.pod.shell.wallpaper import STATUS_AREA, Wallpaper, draw_frost, ink_on
from game.pod.system import System
from game.pod.ui.cells import DeviceControl
from game.pod.ui.page import DeviceScreen
from game.pod.ui.theme import CAPTION, LONG_PRESS, SCREEN, TARGET
from models_procedural.color import BLACK, WHITE, fade

GRID_TOP = TARGET
DOCK_AREA = Rect(0, SCREEN.h - 120, SCREEN.w, 120)
EDGE, EDGE_SECONDS = 44, 0.6  # an icon held this near the side, for this long, turns the page
LEGEND = (("空格", "打开应用"), ("PgUp / PgDn", "翻页"), ("{edit}", "编辑主屏幕"))
EDITING_LEGEND = (("回车", "拿起、放下图标"), ("{remove}", "移除应用"), ("{edit}", "完成"))
TURNS = {"ui.page_up": -1, "ui.page_down": 1, "ui.left": -1, "ui.right": 1}


def corner_of(page: int, index: int) -> Point:
    row, column = divmod(index, COLUMNS)
    return column * PLACE[0], DOCK_AREA.y + 10 if page == DOCK else GRID_TOP + row * PLACE[1]


class _Pill(DeviceControl):
    def __init__(self, text: str, command: Callable[[], object], name: str, x: float) -> None:
        super().__init__(text, command, name=name)
        self.at(Rect(x, 0, PLACE[0], TARGET))

    def paint(self, pen: Canvas) -> None:
        face = Rect(15, 44, 100, 42)
        shade = {Look.HOVERED: 0.3, Look.PRESSED: 0.5}.get(self.look, 0.15)
        fill = BLACK if self.theme.contrast else fade(BLACK, 0.38 + shade)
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
        self._target: Place | None = None  # where a dragged icon would swap to
        self._origin: Place = (0, 0)  # and where it was picked up
        self._carried: tuple[Icon, Point] | None = None
        self._at_edge = 0.0
        self.pager = Pager(system, self._slide).at(Rect(130, DOCK_AREA.y - TARGET, 260, TARGET))
        self._mark = Drawing(self._paint_mark)
        self._edit = _Pill("编辑", lambda: self.set_editing(not self.editing), "edit", 390)
        self._tools = Widget(
            _Pill("＋", lambda: self._open_panel("apps"), "add", 0),
            _Pill("个性化", lambda: self._open_panel("look"), "panel", 195),
        )
        self._tools.visible = False
        dock = Drawing(
            lambda pen, _: draw_frost(pen, system, "home_wallpaper", DOCK_AREA.inset(-2, 0), 0)
        )
        wallpaper = Wallpaper(system, "home_wallpaper")
        self._ground = Widget(
            wallpaper, dock, self.pager, self._mark, self._shelf, self._tools, self._edit
        )
        super().__init__("home", self._ground)
        system.layout_watchers.append(self._follow_layout)
        self._follow_layout()
        self.set_editing(False)

    def turn_to_icon(self, app: str) -> Rect:
        """Where an app zooms from: its icon, or the middle of the screen if it has none."""
        if app not in self._icons:
            return Rect.around(*SCREEN.center, *FACE[2:])
        page, index = self._system.layout.place_of(app)
        self.pager.jump(self.pager.page if page == DOCK else page)
        return FACE.moved(*corner_of(page, index))

    def _follow_layout(self) -> None:
        layout = self._system.layout
        for app in set(self._icons) - set(layout.installed):
            self._icons.pop(app).destroy()
        for app in layout.installed:
            if app not in self._icons:
                self._icons[app] = self._shelf.add(Icon(self, self._system, app))
                self._icons[app].show_editing(self.editing)
            page, index = layout.place_of(app)
            self._icons[app].move_to(corner_of(page, index), page)
        self._shelf.children.sort(key=lambda icon: layout.installed.index(icon.name))
        spare = self.editing and bool(layout.pages[-1])  # an empty page to carry icons to
        self.pager.recount(min(MOST_PAGES, len(layout.pages) + spare))

    def _slide(self, position: float) -> None:
        for icon in self._icons.values():
            away = 0 if icon.page == DOCK or icon.lifted else icon.page - position
            icon.pose(dx=away * SCREEN.w)
            icon.visible = abs(away) < 1

    def set_editing(self, editing: bool) -> None:
        changed, self.editing = editing != self.editing, editing
        if changed:
            for icon in self._icons.values():
                icon.show_editing(editing)
            self._carried = None
            self._system.layout.tidy()
            self._system.layout_changed()
        self._tools.visible = editing
        self.name, self._edit.text = ("edit", "完成") if editing else ("home", "编辑")
        self._edit.name = "done" if editing else "edit"
        self.legend = EDITING_LEGEND if editing else LEGEND

    @property
    def panel(self) -> EditPanel | None:
        return next((each for each in self.children if isinstance(each, EditPanel)), None)

    def step(self, dt: float) -> None:
        self.dark = ink_on(self._system, "home_wallpaper", STATUS_AREA)[0] == WHITE
        self._ground.visible = not (self.panel and self.panel.covering)
        across = self._carried[1][0] if self._carried and self._origin[0] != DOCK else EDGE
        side = (across > SCREEN.w - EDGE) - (across < EDGE)
        self._at_edge = (self._at_edge + dt) * abs(side)
        if self._carried and self._at_edge > EDGE_SECONDS:
            self._at_edge = 0.0
            self.pager.turn(side)
            self.hover(*self._carried)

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
        self._carried = None
        self._aim(None)
        self._slide(self.pager.position)

    def hover(self, icon: Icon, middle: Point) -> None:
        """Neighbours make room as an icon passes. A swap with the dock waits for the drop."""
        layout, self._carried = self._system.layout, (icon, middle)
        page = DOCK if middle[1] > DOCK_AREA.y - 10 else self.pager.page
        column = int(clamp(middle[0] // PLACE[0], 0, COLUMNS - 1))
        row = int(clamp((middle[1] - GRID_TOP + 20) // PLACE[1], 0, ROWS - 1)) * (page != DOCK)
        crossing, there = (page == DOCK) != (self._origin[0] == DOCK), layout.row(page)
        place = page, min(row * COLUMNS + column, len(there) - (crossing or icon.app in there))
        self._aim(place if crossing and there else None)
        if (held := self._origin if crossing else place) != layout.place_of(icon.app):
            self._move(icon, *held)

    def drop(self, icon: Icon) -> None:
        if self._target:
            self._move(icon, *self._target)

    def carry(self, icon: Icon, across: int, down: int) -> None:
        """Past the side of a page lies the next page, and below its last row the dock."""
        layout, shown = self._system.layout, self.pager.page
        (page, index), count = layout.place_of(icon.app), len(layout.row(shown))
        last_row = max(0, count - 1) // COLUMNS
        if page == DOCK:
            self._move(
                icon, *((shown, index + last_row * COLUMNS) if down < 0 else (DOCK, index + across))
            )
        elif down > 0 and index // COLUMNS == last_row:
            self._move(icon, DOCK, index % COLUMNS)
        elif across and not (0 <= index % COLUMNS + across < COLUMNS and index + across < count):
            if self.pager.turn(across):
                self._move(icon, self.pager.page, 0 if across > 0 else COLUMNS - 1)
        elif (goal := index + across + down * COLUMNS) >= 0:
            self._move(icon, page, goal)

    def _move(self, icon: Icon, page: int, index: int) -> None:
        self._system.layout.move(icon.app, page, index)
        self._system.knock()
        self._system.layout_changed()

    def _aim(self, target: Place | None) -> None:
        if target != self._target:
            self._target = target
            self._mark.repaint()

    def _paint_mark(self, pen: Canvas, area: Rect) -> None:
        if self._target:
            halo = FACE.moved(*corner_of(*self._target)).inset(-8)
            pen.box(halo, fade(WHITE, 0.85), radius=30, blur=4)

    def on_hold(self, gesture: Gesture) -> None:
        self.set_editing(True)

    def wants_drag(self, gesture: Gesture) -> bool:
        return abs(gesture.offset[0]) > abs(gesture.offset[1])

    def on_move(self, gesture: Gesture) -> None:
        if gesture.dragging:
            self.pager.drag(gesture)

    def on_release(self, gesture: Gesture) -> None:
        if gesture.dragging:
            self.pager.let_go(gesture)

    def on_drop(self, files: Sequence[Path]) -> bool:
        """Pictures, and folders of them, go to 照片."""
        if found := [file for file in files if holds_pictures(file)]:
            self._system.photo_importer.start(found)
            self._system.open_app("photos", GALLERY)
        return bool(found)

    def on_wheel(self, notches: int) -> bool:
        return self.active and self.pager.turn(notches)

    def on_action(self, action: Action) -> bool:
        if action.id == "edit" or (action.id == "ui.back" and self.editing):
            if action.pressed:
                self.set_editing(not self.editing)
            return True
        if action.id in TURNS and not action.released and self._turns(action.id):
            if self.pager.turn(TURNS[action.id]):
                apps = self._system.layout.row(self.pager.page) or self._system.layout.dock
                self.set_focus(self._icons[apps[0]])
            return True
        return super().on_action(action)

    def _turns(self, key: str) -> bool:
        """The page keys always turn the page, and an arrow does at the end of a row."""
        icon, layout = self.focus, self._system.layout
        if not isinstance(icon, Icon):
            return "page" in key
        page, index = layout.place_of(icon.app)
        inside = 0 <= index % COLUMNS + TURNS[key] < COLUMNS
        ends = not inside or index + TURNS[key] == len(layout.row(page))
        return not icon.lifted and ("page" in key or (ends and self.desktop.shows_focus))
