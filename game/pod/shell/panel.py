"""The edit panel, which slides in from the right."""

from panda3d.core import TransparencyAttrib

from game.engine.geometry import Rect
from game.engine.input.events import Gesture
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.layout import Column
from game.engine.ui.widget import Widget
from game.pod.system import System
from game.pod.ui import preferences
from game.pod.ui.cells import Sheet, caption, device_theme_of
from game.pod.ui.frost import Frost
from game.pod.ui.page import BarButton, DeviceScreen, NavBar, TabBar
from game.pod.ui.theme import NAV_BAR, SCREEN, STATUS_BAR, TAB_BAR
from models_procedural.color import WHITE

TABS = {
    "look": ("外观", "picture"), "apps": ("应用", "grid"),
    "games": ("游戏", "sliders"), "about": ("关于", "info"),
}  # fmt: skip
SLIDE_SECONDS = 0.25


class EditPanel(DeviceScreen):
    dark = False

    def __init__(self, system: System, tab: str) -> None:
        self._system = system
        self._body, tabs = Widget(), TabBar(TABS, self._show)
        bar = NavBar("个性化", BarButton("收起", self.close, name="close"))
        self._pane = Drawing(self._paint_glass, Column(bar, self._body.growing(), tabs, gap=0))
        super().__init__("panel", self._pane, theme=system.theme(), back=self.close)
        self.frost: Frost = self._pane.add(Frost(None))
        tabs.choose(tab)
        self.covering = False  # nothing of the home screen shows
        self.clock.tween(SLIDE_SECONDS, lambda share: self._shift(1 - share))

    def _shift(self, share: float) -> None:
        self.covering = not share
        if self._system.calm:
            self._pane.fade(1 - share)
        else:
            self._pane.pose(dx=SCREEN.w * share)

    def close(self) -> None:
        """The home screen has the input back at once; only a copy of the panel slides away."""
        assert self.parent
        leaving, calm = self.parent.add(Widget()), self._system.calm
        self._pane.node.copy_to(leaving.node)
        self.destroy()
        leaving.clock.tween(
            SLIDE_SECONDS,
            lambda share: leaving.fade(1 - share) if calm else leaving.pose(dx=SCREEN.w * share),
            then=leaving.destroy,
        )

    def wants_drag(self, gesture: Gesture) -> bool:
        return gesture.offset[0] > abs(gesture.offset[1])

    def on_move(self, gesture: Gesture) -> None:
        if gesture.dragging:
            self._shift(max(0, gesture.offset[0]) / SCREEN.w)

    def on_release(self, gesture: Gesture) -> None:
        dragged = max(0, gesture.offset[0]) / SCREEN.w * gesture.dragging
        if dragged > 0.25:
            self.close()
        elif dragged:
            self.clock.tween(0.2, lambda share: self._shift(dragged * (1 - share)))

    def _show(self, tab: str) -> None:
        sheet = self._sheet(tab)
        self._body.replace(sheet)
        self.frost.watch(sheet.column)

    def _sheet(self, tab: str) -> Sheet:
        system = self._system
        if tab == "apps":
            return preferences.AppManager(system)
        sections = {
            "look": (
                lambda _: [caption("壁纸")],
                preferences.wallpapers,
                preferences.display,
                preferences.sound,
            ),
            "games": (preferences.difficulty,),
            "about": (preferences.about,),
        }[tab]
        return Sheet(*(card for section in sections for card in section(system)))

    def _paint_glass(self, pen: Canvas, area: Rect) -> None:
        """The wallpaper shows through, so a new one is seen as it is chosen."""
        pen.root.set_transparency(TransparencyAttrib.M_none)
        if device_theme_of(self).contrast:
            pen.box(area, WHITE)
            return
        name = self._system.choice("home_wallpaper")
        between = Rect(
            0, STATUS_BAR + NAV_BAR - 2, area.w, area.h - STATUS_BAR - NAV_BAR - TAB_BAR + 4
        )
        pen.image(
            self._system.art.texture(self._system.album.frosted, name, 40, "#f2f2f7", 0.8), between
        )
