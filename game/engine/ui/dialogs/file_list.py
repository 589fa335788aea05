"""A folder's entries as rows, or as tiles with thumbnails."""

from collections import OrderedDict
from collections.abc import Callable, Container
from functools import partial
from itertools import pairwise
from pathlib import Path

from panda3d.core import Texture
from PIL import Image, ImageOps

from game.engine.geometry import Rect
from game.engine.input.events import Gesture
from game.engine.rendering.graphics import make_texture
from game.engine.system.filesystem import Entry
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.theme import Look
from game.engine.ui.widget import Size, Widget
from models_procedural.color import BLACK, CLEAR, WHITE, fade, mix

# Makes a small picture of a file, about that many pixels across. It runs on a thread.
Thumbnailer = Callable[[Path, int], Image.Image | None]

THUMBNAIL_PIXELS = 192
KEPT_THUMBNAILS = 300
TILE_SIZES = 6.4  # a tile's least width, in text sizes
HOLD_SECONDS = 0.45


class _Item(Control):
    def __init__(self, files: "FileList", entry: Entry) -> None:
        super().__init__(entry.name, partial(files.on_choose, entry))
        self.entry, self._files = entry, files
        if files.on_mark and not entry.is_folder:
            self.hold_seconds = HOLD_SECONDS

    def on_hold(self, gesture: Gesture) -> None:
        if self._files.on_mark:
            self._files.on_mark(self.entry)

    def paint(self, pen: Canvas) -> None:
        theme, area, files = self.theme, self.bounds, self._files
        size, marked = theme.text_size, self.entry.path in (files.marked or ())
        if self.look is not Look.READY or self.ringed or marked:
            pen.box(area, fade(theme.accent, 0.25), radius=theme.radius / 2)
        if self.ringed:
            theme.draw_focus(pen, area.inset(3 * theme.line))
        if files.tiled:
            icon = Rect(0, 0, area.w, area.h - 1.3 * size).inset(size / 4)
            tick = Rect(icon.right - 1.4 * size, icon.y + 0.2 * size, 1.2 * size, 1.2 * size)
            self._paint_name(pen, area.w / 2, area.h - 0.8 * size, area.w - size / 3, CENTER)
        else:
            icon = Rect.around(1.1 * size, area.h / 2, 2 * size, 2 * size)
            tick = Rect.around(area.w - size, area.h / 2, 1.2 * size, 1.2 * size)
            self._paint_name(pen, 2.3 * size, area.h / 2, tick.x - 2.4 * size, 0)
        if texture := files.thumbnails.get(self.entry.path):
            pen.image(texture, icon, part=_cropped(icon), radius=theme.radius / 3)
        else:
            self._paint_icon(pen, icon)
        if files.marked is not None and not self.entry.is_folder:
            self._paint_tick(pen, tick, marked)

    def _paint_name(self, pen: Canvas, x: float, y: float, room: float, align: float) -> None:
        """Cut in the middle: IMG_0412 and IMG_0413 differ at the end."""
        name = shown = self.text
        if self._files.tiled and not self.entry.is_folder and pen.text_width(name) > room:
            name = shown = name.rpartition(".")[0]
        keep = min(len(name), 80)
        while keep > 1 and pen.text_width(shown) > room:
            keep -= 1
            shown = f"{name[: keep // 2]}…{name[keep // 2 - keep :]}"
        theme = self.theme
        pen.text(shown, x, y, theme.ink if self.enabled else theme.muted, align=align)
        pen.texts = [self.text]

    def _paint_icon(self, pen: Canvas, room: Rect) -> None:
        theme, unit = self.theme, min(room.w, room.h) / 16
        radius = theme.radius and unit
        if self.entry.is_folder:
            body = Rect.around(room.center[0], room.center[1] + unit / 2, 12 * unit, 8 * unit)
            back = mix(theme.accent, BLACK, 0.25)
            pen.box(Rect(body.x, body.y - 2 * unit, 5 * unit, 4 * unit), back, radius=radius)
            pen.box(body.moved(0, -unit), back, radius=radius)
            pen.box(body, theme.accent, radius=radius)
            return
        sheet = Rect.around(*room.center, 9 * unit, 11 * unit)
        pen.box(sheet, theme.muted, radius=radius)
        for row in (2.5, 5, 7.5):
            pen.box(Rect(sheet.x + 2 * unit, sheet.y + row * unit, 5 * unit, unit), theme.panel)

    def _paint_tick(self, pen: Canvas, box: Rect, marked: bool) -> None:
        theme, unit = self.theme, box.w / 12
        fill, rim = (theme.accent, WHITE) if marked else (fade(theme.panel, 0.7), theme.muted)
        pen.box(box, fill, radius=theme.radius and box.w / 2, border=unit, border_color=rim)
        points = [(box.x + x * unit, box.y + y * unit) for x, y in ((3.2, 6.2), (5.2, 8.3), (9, 4))]
        for start, end in pairwise(points):
            pen.line(start, end, 1.5 * unit, theme.on_accent if marked else CLEAR)


def _cropped(rect: Rect) -> Rect:
    """The middle of a square picture, in the shape of `rect`."""
    longest = max(rect.w, rect.h)
    return Rect.around(0.5, 0.5, rect.w / longest, rect.h / longest)


class FileList(ListView):
    """Thumbnails are made one at a time, and only for the entries in view."""

    def __init__(
        self,
        on_choose: Callable[[Entry], object],
        on_mark: Callable[[Entry], object] | None,
        thumbnailer: Thumbnailer,
        *,
        tiled: bool,
        files_enabled: bool,
    ) -> None:
        super().__init__(0, 0, self._item)
        self.on_choose, self.on_mark, self.tiled = on_choose, on_mark, tiled
        self.entries: list[Entry] = []
        self.marked: Container[Path] | None = None  # None hides the tick boxes
        self.thumbnails: OrderedDict[Path, Texture | None] = OrderedDict()
        self._thumbnailer, self.files_enabled, self._busy = thumbnailer, files_enabled, False

    def show(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.reload(len(entries))
        self.scroll_to(0)

    def show_marks(self, marked: Container[Path] | None) -> None:
        self.marked = marked
        for item in self.content.children:
            item.repaint()

    def cell_size(self, room: float) -> Size:
        theme = self.theme
        if not self.tiled:
            return room, theme.control_height
        width = room / max(3, room // max(TILE_SIZES * theme.text_size, theme.control_height))
        return width, 0.8 * width + 1.3 * theme.text_size

    def on_scroll(self) -> None:
        super().on_scroll()
        self._fetch_thumbnail()

    def _item(self, index: int) -> Widget:
        item = _Item(self, self.entries[index])
        item.enabled = self.files_enabled or item.entry.is_folder
        return item

    def _items(self) -> list[_Item]:
        return [item for item in self.content.children if isinstance(item, _Item)]

    def _fetch_thumbnail(self) -> None:
        files = (item.entry.path for item in self._items() if item.entry.previewable)
        path = next((path for path in files if path not in self.thumbnails), None)
        if path and not self._busy:
            self._busy = True
            self.desktop.services.jobs.run_apart(
                partial(self._read, path), partial(self._keep, path)
            )

    def _read(self, path: Path) -> Image.Image | None:
        try:
            image = self._thumbnailer(path, THUMBNAIL_PIXELS)
            return image and ImageOps.fit(image.convert("RGBA"), (THUMBNAIL_PIXELS,) * 2)
        except Exception:  # decoders raise anything on a damaged file; picking it will say why
            return None

    def _keep(self, path: Path, image: Image.Image | None) -> None:
        self._busy = False
        if not self.alive:
            return
        self.thumbnails[path] = make_texture(image, mipmap=True) if image else None
        if len(self.thumbnails) > KEPT_THUMBNAILS + len(self.content.children):
            self.thumbnails.popitem(last=False)
        for item in self._items():
            if image and item.entry.path == path:
                item.repaint()
        self._fetch_thumbnail()
