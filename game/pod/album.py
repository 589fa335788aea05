"""Every picture on the device: the built-in ones, the player's own, and the wallpapers."""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import msgspec
from PIL import Image, ImageOps, ImageStat

from game.engine.errors import PlayerError
from game.engine.geometry import Point, Rect
from game.engine.services import Services
from game.pod.rules import pictures
from game.pod.rules.framing import Framing
from models_procedural.pod import wallpapers
from models_procedural.pod.body import SCREEN_HEIGHT, SCREEN_WIDTH
from models_procedural.pod.photos import PHOTOS, photo

MOST_PHOTOS = 200
BUILT_IN_SIDE = 1400  # pixels, when one is enlarged or saved
WALLPAPERS = ("pod.lock_wallpaper", "pod.home_wallpaper")
WALLPAPER_ZOOM = 3.0
SHARE = r"(\d(?:\.\d+)?)"
PHOTO_WALLPAPER = re.compile(rf"photo:([^@]+)(?:@{SHARE},{SHARE},{SHARE})?")
PALE = 145  # of 255; on anything brighter, text is black
CLASH = 35  # so far on the wrong side of that, text cannot be read
BUSY_SHARE = 0.1  # of an area; with more pixels that clash, text needs a plate
GALLERY = "gallery"  # the link to the first page of 照片
INDEX, PHOTO_KEY = "pod/album", "pod/photo/{}.jpg"


class PhotoWallpaper(NamedTuple):
    """The setting `photo:<name>@<x>,<y>,<zoom>`. Without the numbers it is centred."""

    name: str
    middle: Point = (0.5, 0.5)  # the point in the middle of the screen, in shares of the photo
    zoom: float = 1.0

    @staticmethod
    def parse(choice: str) -> "PhotoWallpaper | None":
        if not (match := PHOTO_WALLPAPER.fullmatch(choice)):
            return None
        x, y, zoom = map(float, match.groups()[1:]) if match[2] else (0.5, 0.5, 1)
        return PhotoWallpaper(match[1], (x, y), zoom)

    @property
    def choice(self) -> str:
        numbers = ",".join(f"{number:.3f}" for number in (*self.middle, self.zoom))
        return f"photo:{self.name}" + f"@{numbers}" * (numbers != "0.500,0.500,1.000")


class PhotoInfo(msgspec.Struct):
    title: str
    width: int
    height: int
    checksum: int = 0  # of an imported picture, to know it again


class AlbumIndex(msgspec.Struct):
    shots: dict[str, PhotoInfo] = {}  # oldest first
    taken: int = 0  # a name is never used twice


class Album:
    """The methods that return a picture may run on any thread."""

    def __init__(self, services: Services) -> None:
        self._profile, self._settings = services.profile, services.settings
        self._index = self._profile.load(INDEX, AlbumIndex) or AlbumIndex()
        self.is_pale = lru_cache(128)(self._is_pale)
        self.is_busy = lru_cache(128)(self._is_busy)
        self._brightness = lru_cache(4)(self._measure_brightness)

    @property
    def own(self) -> list[str]:
        """The player's pictures, newest first."""
        return list(self._index.shots)[::-1]

    @property
    def names(self) -> list[str]:
        return [*self.own, *PHOTOS]

    def info(self, name: str) -> PhotoInfo:
        title = PHOTOS[name][0] if name in PHOTOS else "已删除的照片"
        return self._index.shots.get(name) or PhotoInfo(title, BUILT_IN_SIDE, BUILT_IN_SIDE)

    def check_room(self) -> None:
        if len(self._index.shots) >= MOST_PHOTOS:
            raise PlayerError(f"相册最多存 {MOST_PHOTOS} 张自己的照片，请先删掉几张。")

    def holds(self, checksum: int) -> bool:
        return any(info.checksum == checksum for info in self._index.shots.values())

    def add(self, title: str, image: Image.Image) -> str:
        return self.add_encoded(PhotoInfo(title, *image.size), pictures.encode(image))

    def add_encoded(self, info: PhotoInfo, data: bytes) -> str:
        self.check_room()
        self._index.taken += 1
        while self._profile.keys(self._key(name := f"shot-{self._index.taken}")):
            self._index.taken += 1  # left by an index that was damaged
        self._index.shots[name] = info
        self._profile.save({INDEX: self._index, self._key(name): data})
        return name

    def remove(self, name: str) -> Callable[[], None]:
        """Returns the way to put it back, with any wallpaper that was made of it."""
        choices = {key: self._settings.choice(key) for key in self.wallpapers_of(name)}
        place, data = list(self._index.shots).index(name), self._profile.read(self._key(name))
        for key in choices:
            self._settings.reset(key)
        info = self._index.shots.pop(name)
        self._profile.save({INDEX: self._index, self._key(name): None})

        def restore() -> None:
            entries = list(self._index.shots.items())
            self._index.shots = dict([*entries[:place], (name, info), *entries[place:]])
            self._profile.save({INDEX: self._index, self._key(name): data})
            for key, choice in choices.items():
                self._settings.set(key, choice)

        return restore

    def wallpapers_of(self, name: str) -> dict[str, PhotoWallpaper]:
        """The settings that show this picture."""
        parsed = {key: PhotoWallpaper.parse(self._settings.choice(key)) for key in WALLPAPERS}
        return {key: each for key, each in parsed.items() if each and each.name == name}

    @staticmethod
    def _key(name: str) -> str:
        return PHOTO_KEY.format(name)

    def whole(self, name: str, longest: int = pictures.PANORAMA_SIDE) -> Image.Image:
        """Uncropped, and no longer than that. One that cannot be read is grey."""
        if name in PHOTOS:
            side = min(longest, BUILT_IN_SIDE)
            return photo(name, side, side)
        try:
            return pictures.decode(self._profile.read(self._key(name)) or b"", longest)
        except PlayerError:
            return Image.new("RGB", (8, 8), "#55555c")

    def cropped(self, name: str, width: int, height: int) -> Image.Image:
        info = self.info(name)
        scale = max(width / max(1, info.width), height / max(1, info.height))
        whole = self.whole(name, math.ceil(scale * max(info.width, info.height, 1)))
        return ImageOps.fit(whole, (width, height))

    def check_wallpaper(self, name: str) -> None:
        info = self.info(name)
        if info.width < SCREEN_WIDTH or info.height < SCREEN_HEIGHT:
            raise PlayerError(
                f"壁纸最好有 {SCREEN_WIDTH}×{SCREEN_HEIGHT} 像素，"
                f"这张只有 {info.width}×{info.height}。\n放大后会有些模糊。"
            )

    def framing(self, wallpaper: PhotoWallpaper) -> Framing:
        info, screen = self.info(wallpaper.name), Rect(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT)
        shape = max(1, info.width) / max(1, info.height)
        framing = Framing(screen, shape, fills=True, most_zoom=WALLPAPER_ZOOM)
        framing.look_at(wallpaper.middle, wallpaper.zoom)
        return framing

    def wallpaper(self, choice: str, width: int, height: int) -> Image.Image:
        chosen = PhotoWallpaper.parse(choice)
        if not (chosen and chosen.name in self.names):
            return wallpapers.wallpaper(choice, width, height)
        part = self.framing(chosen).shown
        whole = self.whole(chosen.name, math.ceil(max(width / part.w, height / part.h)))
        left, top, right, bottom = (min(1, max(0, n)) for n in (*part[:2], part.right, part.bottom))
        box = (left * whole.width, top * whole.height, right * whole.width, bottom * whole.height)
        return whole.resize((width, height), Image.Resampling.BICUBIC, box)

    def frosted(
        self, choice: str, blur: float, tint: str = "#ffffff", share: float = 0
    ) -> Image.Image:
        return wallpapers.frosted(self.wallpaper(choice, *wallpapers.FROST_SIZE), blur, tint, share)

    def _measure_brightness(self, choice: str) -> Image.Image:
        return self.wallpaper(choice, SCREEN_WIDTH // 4, SCREEN_HEIGHT // 4).convert("L")

    def _is_pale(self, choice: str, area: Rect) -> bool:
        """Whether text on that part of the screen should be black. Presets are made for white."""
        return choice not in wallpapers.PRESETS and self._levels(choice, area).mean[0] > PALE

    def _is_busy(self, choice: str, area: Rect) -> bool:
        """Whether it is both too light and too dark there, so that no one ink can be read."""
        if choice in wallpapers.PRESETS:
            return False
        counts = self._levels(choice, area).h
        clashing = (
            counts[: PALE - 2 * CLASH] if self.is_pale(choice, area) else counts[PALE + CLASH :]
        )
        return sum(clashing) > BUSY_SHARE * sum(counts)

    def _levels(self, choice: str, area: Rect) -> ImageStat.Stat:
        levels = self._brightness(choice)
        unit = levels.width / SCREEN_WIDTH
        box = (area.x * unit, area.y * unit, area.right * unit, area.bottom * unit)
        return ImageStat.Stat(levels.crop(box))
