"""Where the keyboard lies: across the foot of the window, or within a device's screen."""

from dataclasses import replace

from game.engine.geometry import Rect, clamp
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.editable import Editable
from game.engine.ui.keyboard.bar import ROWS
from game.engine.ui.keyboard.keys import KEY_WIDTH, SLATE
from game.engine.ui.keyboard.panel import KeyPanel
from game.engine.ui.theme import Theme
from game.engine.ui.widget import Widget
from models_procedural.color import BLACK, mix

LARGEST_SHARE = 0.55  # of the window's height, unless the keys would then be under a finger's size
DEVICE_SHARE = 0.42  # of as much of a device's screen as shows
FOOT = 4  # units below the last row
RESTING = (0.0, 0.0, 1.0)  # the pose
ROUND_FOOT = 0.45  # of a screen's corner radius, which the corner keys must clear


class KeyboardHost(Widget):
    """A device's screen, ten keys wide. A field inside it gets the keyboard within it."""

    clips = True
    corner_radius = 0.0
    status_height = 0.0  # of a bar that is drawn over everything, dialogs too
    hosting = True  # or the keyboard rises across the window, as it does elsewhere

    def __init__(self, content: Widget) -> None:
        super().__init__(content)
        self.content = content  # it is slid up, to keep the field in view

    def keyboard_theme(self, editor: Editable) -> Theme:
        """Its `control_height` is that of a row, where there is room."""
        raise NotImplementedError

    def come_close(self, scale: float) -> None:
        """Show the screen at no fewer pixels to the unit than this; 0 lets it go back."""
        raise NotImplementedError


class Tray(Widget):
    """The area that the keyboard rises in, with the ground beneath its keys."""

    clips = True

    def __init__(self, panel: KeyPanel) -> None:
        super().__init__(panel)
        self.panel = panel
        self._followed = RESTING
        self.keys_height = 0.0  # in its own units
        self._unit, self._radius, self._risen = 1.0, 0.0, 0.0

    def fit(self, rect: Rect, outer_scale: float) -> tuple[Rect, float]:
        return rect, self._unit

    def fill_window(self, editor: Editable) -> None:
        theme = editor.theme.keyboard or SLATE
        window, height = self.desktop.rect, ROWS * theme.control_height + FOOT
        zoom = min(window.h / 720, window.w / 680, LARGEST_SHARE * window.h / height)
        zoom = max(zoom, self.desktop.finger / KEY_WIDTH)
        # Only a window under ten fingers wide, or seven high, gets smaller keys.
        zoom = min(zoom, window.w / (10 * KEY_WIDTH), 0.72 * window.h / height)
        self._lay(window, zoom, theme, 0)
        self._follow(RESTING)

    def fill_host(self, host: KeyboardHost, editor: Editable) -> None:
        """As much of its screen as shows, where that comes to rest."""
        assert host.parent
        whole = Rect(
            *host.parent.to_window(host.rect[:2]), *(n * host.scale for n in host.rect[2:])
        )
        shown = whole.overlap(self.desktop.visible_rect(host.parent) or whole) or whole
        theme, rounded = host.keyboard_theme(editor), shown.bottom > whole.bottom - 4
        row = clamp(DEVICE_SHARE * shown.h / host.scale // ROWS, KEY_WIDTH, theme.control_height)
        theme = replace(theme, control_height=row)
        self._lay(shown, host.scale, theme, host.corner_radius * rounded)
        posed = host.window_rect()  # on its way there, the keyboard moves with it
        zoom = round(posed.w / whole.w, 3)
        x, y = (posed[n] + zoom * (shown.center[n] - whole[n]) - shown.center[n] for n in (0, 1))
        y = y if rounded else shown.h * (1 - zoom) / 2  # or it keeps to the window's foot
        self._follow((x, y, zoom) if zoom != 1 else RESTING)

    def _follow(self, pose: tuple[float, float, float]) -> None:
        if pose != self._followed:
            self._followed = pose
            self.pose(*pose)

    def _lay(self, area: Rect, unit: float, theme: Theme, radius: float) -> None:
        if (unit, theme, radius) != (self._unit, self._theme, self._radius):
            self._unit, self._radius = unit, radius
            self.themed(theme)
            self.panel.restyle()
        self.keys_height = ROWS * theme.control_height + max(FOOT, ROUND_FOOT * radius)
        self.at(area)
        self.panel.at(Rect(0, area.h / unit - self.keys_height, area.w / unit, self.keys_height))

    @property
    def edge(self) -> float:
        """The height in the window at which the risen keyboard begins."""
        return self.rect.bottom - self.keys_height * self.zoom

    def slide(self, share: float) -> None:
        self._risen = share
        self.panel.pose(dy=(1 - share) * self.keys_height)
        self.repaint()

    def paint(self, pen: Canvas) -> None:
        theme, area, radius = self.theme, self.bounds, self._radius
        ground = area._replace(y=area.h - self._risen * self.keys_height)
        ground = ground._replace(h=area.h - ground.y)
        foot = Rect(0, area.h - 2 * radius, area.w, 2 * radius)
        if ground.h > foot.h > 0:
            pen.box(foot, theme.panel, radius=radius)
        pen.box(ground._replace(h=ground.h - radius), theme.panel)
        pen.box(ground._replace(h=1), mix(theme.sunken, BLACK, 0.1))
