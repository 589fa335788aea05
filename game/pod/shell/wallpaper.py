"""The picture behind the lock screen or the home screen."""

from PIL import Image

from game.engine.geometry import Rect
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.display import Drawing, Picture
from game.pod.system import System
from game.pod.ui.choices import watching
from game.pod.ui.theme import SCREEN, STATUS_BAR, TEXT_SHADOW
from models_procedural.color import BLACK, CLEAR, WHITE, Color, fade

CLOCK_AREA = Rect(60, 110, 400, 190)
STATUS_AREA = Rect(0, 0, SCREEN.w, STATUS_BAR)
CONTRAST_VEIL = 0.65


class Wallpaper(Picture):
    """`key` names its setting."""

    def __init__(self, system: System, key: str) -> None:
        self._plates = Drawing(self._paint_plates)
        super().__init__(self._bake, self._plates)
        self._system, self._key = system, key
        for prefix in (key, "blur", "contrast"):
            watching(self, system.settings, f"pod.{prefix}", lambda: self.show(self._bake))

    def paint(self, pen: Canvas) -> None:
        super().paint(pen)
        self._plates.repaint()

    def _paint_plates(self, pen: Canvas, area: Rect) -> None:
        strip = STATUS_AREA.inset(-30, 0)._replace(y=-30, h=STATUS_BAR + 30)  # its corners are off
        draw_plate(pen, self._system, self._key, STATUS_AREA, strip)
        if self._key == "lock_wallpaper":
            draw_plate(pen, self._system, self._key, CLOCK_AREA, CLOCK_AREA.inset(-20, -4))

    def _bake(self, width: int, height: int) -> Image.Image:
        name = self._system.choice(self._key)
        if self._key == "home_wallpaper" and self._system.settings.flag("pod.blur"):
            image = self._system.album.frosted(name, 20).resize(
                (width, height), Image.Resampling.BICUBIC
            )
        else:
            image = self._system.album.wallpaper(name, width, height)
        if not self._system.theme().contrast:
            return image
        ground = "white" if _is_pale(self._system, self._key, SCREEN) else "black"
        return Image.blend(image, Image.new("RGB", image.size, ground), CONTRAST_VEIL)


def _is_pale(system: System, key: str, area: Rect) -> bool:
    """In high contrast the whole wallpaper is veiled in white or in black, as it mostly is."""
    return system.album.is_pale(system.choice(key), SCREEN if system.theme().contrast else area)


def ink_on(system: System, key: str, area: Rect = CLOCK_AREA) -> tuple[Color, Color | None]:
    """The colour and the shadow of text on that part of a wallpaper."""
    return (BLACK, fade(WHITE, 0.6)) if _is_pale(system, key, area) else (WHITE, TEXT_SHADOW)


def draw_plate(pen: Canvas, system: System, key: str, area: Rect, plate: Rect) -> None:
    """Under text on a busy part of a photo. `area` is that part; `plate` is on the canvas."""
    blurred = key == "home_wallpaper" and system.settings.flag("pod.blur")
    if system.album.is_busy(system.choice(key), area) and not system.theme().contrast:
        color = WHITE if _is_pale(system, key, area) else BLACK
        pen.box(plate, fade(color, 0.45 if blurred else 0.8), radius=min(28, plate.h / 2))


def draw_frost(
    pen: Canvas, system: System, key: str, rect: Rect, radius: float, blur: float = 30
) -> None:
    """A pane of frosted glass over a wallpaper; `rect` is in the screen's coordinates."""
    contrast = system.theme().contrast
    clear = ("#5a6070", 0.16) if _is_pale(system, key, rect) else ("#ffffff", 0.2)
    tint = ("#000000", 0.8) if contrast else clear
    glass = system.art.texture(system.album.frosted, system.choice(key), blur, *tint)
    part = Rect(rect.x / SCREEN.w, rect.y / SCREEN.h, rect.w / SCREEN.w, rect.h / SCREEN.h)
    pen.image(glass, rect, part=part, radius=radius)
    pen.box(
        rect, CLEAR, radius=radius, border=1.5, border_color=fade(WHITE, 0.9 if contrast else 0.2)
    )
