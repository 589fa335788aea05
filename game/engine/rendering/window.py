"""The window: opening it, its size, full screen, and pictures of it."""

import atexit
import logging
import os
import sys
import time
from collections.abc import Callable

from direct.showbase.ShowBase import ShowBase
from panda3d.core import (
    GraphicsBuffer,
    GraphicsOutput,
    GraphicsPipeSelection,
    GraphicsStateGuardian,
    GraphicsWindow,
    Texture,
    WindowProperties,
    load_prc_file_data,
)
from PIL import Image

from game.engine.diagnostics.panda_log import panda_log
from game.engine.errors import DriverError
from game.engine.geometry import SMALLEST
from game.engine.paths import CONFIG
from game.engine.rendering.graphics import is_software, texture_image
from game.engine.saves.storage import Store
from game.engine.settings import Settings
from game.engine.sound.sound_device import openal_settings
from game.engine.system.plain import System
from models_procedural.app_icon import app_icon

Size = tuple[int, int]

TITLE = "方寸"
ROOMY: Size = (844, 390)  # logical pixels in which every game has room for fingers
HEADLESS_SIZE: Size = (1280, 720)
DESKTOP_SHARE = 0.85
ICON_SIZE = 64
FILM_SECONDS = 1.0
NO_DISPLAY = "方寸无法启动：没有找到显示器，或者显卡驱动不支持 OpenGL 3.2。"
OLD_DRIVER = "方寸无法启动：显卡驱动不支持 OpenGL 3.2，请更新显卡驱动。"


def start_panda(settings: Settings, headless: bool) -> ShowBase:
    """The ShowBase, with a graphics pipe but no window yet."""
    panda_log()
    load_prc_file_data("engine", (CONFIG / "engine.prc").read_text("utf-8"))
    load_prc_file_data("vsync", f"sync-video {int(settings.flag('display.vsync'))}")
    if headless and sys.platform == "linux":
        load_prc_file_data("headless", "load-display p3headlessgl")
    if headless and "ALSOFT_CONF" not in os.environ:  # which can send the mix to a file
        load_prc_file_data("silent", "audio-library-name null")
    # We talk to X11's input method ourselves. Panda would hang on one that has quit.
    method, os.environ["XMODIFIERS"] = os.environ.get("XMODIFIERS", ""), "@im=none"
    pipe = GraphicsPipeSelection.get_global_ptr().make_default_pipe()
    os.environ["XMODIFIERS"] = method
    if not pipe or not pipe.is_valid():
        raise DriverError(NO_DISPLAY)
    with openal_settings():
        base = ShowBase(windowType="none")
    base.pipe = pipe
    return base


def any_driver(base: ShowBase) -> GraphicsStateGuardian | None:
    """A context of whatever version there is, to name a driver that is too old."""
    load_prc_file_data("any", "gl-version")
    if not base.win:
        base.open_main_window(type="offscreen", requireWindow=False, makeCamera=False)
    return base.win.get_gsg() if base.win else None


def _system_of(window: GraphicsWindow) -> System:
    if sys.platform == "win32":
        from game.engine.system.windows import Windows

        return Windows(window)
    if sys.platform == "linux":
        from game.engine.system.x11 import X11

        try:
            return X11(window)
        except OSError as error:  # the first finger still works, as the mouse
            logging.getLogger(__name__).warning("No fingers, input method or drops: %s", error)
    return System(window)


class Window:
    def __init__(self, base: ShowBase, profile: Store, size: Size | None, headless: bool) -> None:
        self._base, self._profile = base, profile
        self._remembers = size is None and not headless
        self.quitting, self.focused = False, True
        self.copied = ""  # stands in for the clipboard on a system that has none
        self.on_rumble: Callable[[float, float], None] | None = None
        assert base.pipe
        self._desktop = (base.pipe.get_display_width(), base.pipe.get_display_height())
        self.density = max(1.0, base.pipe.get_display_zoom())  # the system's display scale
        self.size = size or (HEADLESS_SIZE if headless else self._suitable_size())
        self._windowed_size = self.size
        request = WindowProperties.get_default()
        request.set_title(TITLE)
        request.set_size(*self.size)
        base.open_main_window(
            props=request,
            type="offscreen" if headless else "onscreen",
            requireWindow=False,
            makeCamera=False,
        )
        if not base.win or not base.win.get_gsg().get_supports_glsl():
            raise DriverError(OLD_DRIVER)
        gsg = base.win.get_gsg()
        if (gsg.get_driver_version_major(), gsg.get_driver_version_minor()) < (3, 2):
            raise DriverError(OLD_DRIVER)
        self.software = is_software(gsg)
        self.texture_layers = gsg.get_max_2d_texture_array_layers()
        self.output: GraphicsOutput = base.win
        # The desktop has a 2D scene of its own, and ShowBase's would clear the depths once more.
        self.output.remove_display_region(base.cam2d.node().get_display_region(0))
        self.output.set_clear_color((0.05, 0.06, 0.09, 1))
        self.system = _system_of(base.win) if isinstance(base.win, GraphicsWindow) else None
        if self.system:
            self.pump()  # or Panda's own title would arrive after ours
            self.system.label(TITLE, app_icon(ICON_SIZE))
            atexit.register(self.system.close)

    @property
    def fullscreen(self) -> bool:
        output = self.output
        return isinstance(output, GraphicsWindow) and output.get_properties().get_fullscreen()

    def set_fullscreen(self, wanted: bool) -> None:
        if isinstance(self.output, GraphicsWindow):
            request = WindowProperties()
            request.set_fullscreen(wanted)
            request.set_size(*(self._desktop if wanted else self._windowed_size))
            self.output.request_properties(request)

    def toggle_fullscreen(self) -> None:
        self.set_fullscreen(not self.fullscreen)

    def resize(self, size: Size) -> None:
        if isinstance(self.output, GraphicsWindow):
            self.output.request_properties(WindowProperties(size=size))
        elif isinstance(self.output, GraphicsBuffer):
            self.output.set_size(*size)
        self.size = size

    def follow_size(self) -> None:
        """Take note of the size that the system has given the window."""
        self.size = (max(1, self.output.get_x_size()), max(1, self.output.get_y_size()))
        if self.system and (density := self.system.density()):
            self.density = density
        if not self.fullscreen and self.size != self._desktop:
            self._windowed_size = self.size

    def remember_size(self) -> None:
        if self._remembers:
            self._profile.save({"window": self._windowed_size})

    def rumble(self, strength: float, seconds: float) -> None:
        """Shake the gamepad, if there is one."""
        if self.on_rumble:
            self.on_rumble(strength, seconds)

    def quit(self) -> None:
        self.quitting = True

    def draw(self) -> None:
        self._render_frame(drawn=True)

    def pump(self) -> None:
        """Fetch the system's events without drawing."""
        self._render_frame(drawn=False)

    def _render_frame(self, *, drawn: bool) -> None:
        if self.system:
            self.system.pump()
        self.output.set_active(drawn)
        self._base.graphicsEngine.render_frame()

    def photograph(self) -> Image.Image:
        """Draw the scene as it stands, and return the picture; a dark one if that fails."""
        return self.try_photograph() or Image.new("RGB", self.size)

    def try_photograph(self) -> Image.Image | None:
        """The copy is made before the flip, which leaves the back buffer undefined."""
        film = Texture("screenshot")
        self.output.add_render_texture(film, GraphicsOutput.RTM_copy_ram)
        taken = self.render_to(film, drawn=True)
        self.output.clear_render_textures()
        return texture_image(film) if taken else None

    def render_to(self, film: Texture, *, drawn: bool = False) -> bool:
        """Render until `film` has its picture: Panda skips frames while the window is resized."""
        deadline = time.monotonic() + FILM_SECONDS
        self._render_frame(drawn=drawn)
        while not film.has_ram_image() and time.monotonic() < deadline:
            time.sleep(0.01)
            self._render_frame(drawn=drawn)
        return film.has_ram_image()

    def _suitable_size(self) -> Size:
        """The last size if it still fits; else the largest 16:9 that leaves some desktop free."""
        width, height = self._desktop
        last = self._profile.load("window", tuple[int, int])
        if last and SMALLEST[0] <= last[0] <= width and SMALLEST[1] <= last[1] <= height:
            return last
        # Whole steps of 320×180 keep the pixel font on whole pixels.
        steps = max(2, int(min(width / 320, height / 180) * DESKTOP_SHARE))
        least_width, least_height = (round(side * self.density) for side in ROOMY)
        return max(320 * steps, min(least_width, width)), max(
            180 * steps, min(least_height, height)
        )
