"""Cover pictures, read one at a time and the latest wish first, so that a flung list skips most."""

from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from panda3d.core import Texture
from PIL import Image

from game.engine.geometry import Rect
from game.engine.jobs import Jobs
from game.engine.rendering.graphics import make_texture
from game.engine.ui.canvas import Canvas
from game.engine.ui.widget import Widget
from game.pod.music.library import MusicLibrary
from game.pod.music.tags import read_cover
from game.pod.rules.music.catalogue import SongInfo
from models_procedural.color import WHITE, fade
from models_procedural.pod.photos import photo
from models_procedural.pod.sleeves import backdrop, sleeve

Key = tuple[str, int, int]  # a song, the date of its file, and pixels across; 0 for its backdrop

KEPT_PIXELS = 5_000_000
LARGEST, BACKDROP_SOURCE = 768, 48


def _own_cover(path: Path, name: str, side: int) -> Image.Image:
    return read_cover(path, side) or sleeve(name, side)


def cover_maker(library: MusicLibrary, song: SongInfo) -> Callable[[int], Image.Image]:
    """From pixels across to a picture. A song without one gets a sleeve drawn from its name."""
    if song.built_in:
        return lambda side: photo(library.scores[song.id].cover, side, side)
    if song.in_cloud:
        return partial(sleeve, song.title)
    return partial(_own_cover, library.path(song), song.album or song.title)


class Covers:
    def __init__(self, jobs: Jobs, library: MusicLibrary) -> None:
        self._jobs, self._library = jobs, library
        self._ready: OrderedDict[Key, Texture] = OrderedDict()
        self._wanted: dict[Key, tuple[SongInfo, set[Widget]]] = {}
        self._pixels, self._busy = 0, False

    def texture(self, widget: Widget, song: SongInfo, side: int) -> Texture | None:
        """None while it is being read; the widget is then repainted."""
        key = (song.id, 0 if song.in_cloud else song.modified, min(side, LARGEST))
        if key in self._ready:
            self._ready.move_to_end(key)
            return self._ready[key]
        self._wanted[key] = self._wanted.pop(key, (song, set()))
        self._wanted[key][1].add(widget)
        self._read_next()
        return None

    def backdrop(self, widget: Widget, song: SongInfo) -> Texture | None:
        """Its colours, blurred and dark enough for white text."""
        return self.texture(widget, song, 0)

    def draw(self, pen: Canvas, widget: Widget, song: SongInfo, rect: Rect, radius: float) -> None:
        if texture := self.texture(widget, song, max(1, round(rect.w * pen.scale))):
            pen.image(texture, rect, radius=radius)
        else:
            pen.box(rect, fade(WHITE, 0.1), radius=radius)

    def _read_next(self) -> None:
        while self._wanted and not self._busy:
            key, (song, widgets) = next(reversed(self._wanted.items()))
            if not any(widget.alive for widget in widgets):
                del self._wanted[key]
                continue
            self._busy = True
            work = partial(self._make, cover_maker(self._library, song), key[2])
            self._jobs.run(work, partial(self._arrive, key))

    @staticmethod
    def _make(cover: Callable[[int], Image.Image], side: int) -> Image.Image:
        return cover(side) if side else backdrop(cover(BACKDROP_SOURCE))

    def _arrive(self, key: Key, image: Image.Image) -> None:
        self._ready[key], self._busy = make_texture(image), False
        self._pixels += image.width * image.height
        while self._pixels > KEPT_PIXELS:
            _, oldest = self._ready.popitem(last=False)
            self._pixels -= oldest.get_x_size() * oldest.get_y_size()
        for widget in self._wanted.pop(key)[1]:
            widget.repaint()
        self._read_next()
