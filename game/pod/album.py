"""Every picture on the device: the built-in ones, the player's own, and the wallpapers."""

import math
from functools import lru_cache

import msgspec
from PIL import Image, ImageOps

from game.engine.errors import PlayerError
from game.engine.services import Services
from game.pod.rules import pictures
from models_procedural.pod import wallpapers
from models_procedural.pod.body import SCREEN_HEIGHT, SCREEN_WIDTH
from models_procedural.pod.photos import PHOTOS, photo

MOST_PHOTOS = 200
BUILT_IN_SIDE = 1400  # pixels, when one is enlarged or saved
AS_WALLPAPER = "photo:"
WALLPAPERS = ("pod.lock_wallpaper", "pod.home_wallpaper")
INDEX = "pod/album"


class PhotoInfo(msgspec.Struct):
    title: str
    width: int
    height: int


class _Index(msgspec.Struct):
    shots: dict[str, PhotoInfo] = {}  # oldest first
    taken: int = 0  # a name is never used twice


class Album:
    """The methods that return a picture may run on any thread."""

    def __init__(self, services: Services) -> None:
        self._profile, self._settings = services.profile, services.settings
        self._index = self._profile.load(INDEX, _Index) or _Index()
        self.is_pale = lru_cache(8)(self._is_pale)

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

    def add(self, title: str, image: Image.Image) -> str:
        self.check_room()
        self._index.taken += 1
        while self._profile.keys(self._key(name := f"shot-{self._index.taken}")):
            self._index.taken += 1  # left by an index that was damaged
        self._index.shots[name] = PhotoInfo(title, *image.size)
        self._profile.save({INDEX: self._index, self._key(name): pictures.encode(image)})
        return name

    def remove(self, name: str) -> None:
        for key in WALLPAPERS:
            if self._settings.choice(key) == AS_WALLPAPER + name:
                self._settings.reset(key)
        del self._index.shots[name]
        self._profile.save({INDEX: self._index, self._key(name): None})

    @staticmethod
    def _key(name: str) -> str:
        return f"pod/photo/{name}.jpg"

    def whole(self, name: str, longest: int = pictures.KEPT_SIDE) -> Image.Image:
        """Uncropped, and no longer than that. One that cannot be read is grey."""
        if name in PHOTOS:
            side = min(longest, BUILT_IN_SIDE)
            return photo(name, side, side)
        try:
            return pictures.decode(self._profile.read(self._key(name)) or b"", longest)
        except PlayerError:
            return Image.new("RGB", (8, 8), "#55555c")

    def cropped(self, name: str, width: int, height: int) -> Image.Image:
        shot = self.info(name)
        scale = max(width / max(1, shot.width), height / max(1, shot.height))
        whole = self.whole(name, math.ceil(scale * max(shot.width, shot.height, 1)))
        return ImageOps.fit(whole, (width, height))

    def check_wallpaper(self, name: str) -> None:
        shot = self.info(name)
        if shot.width < SCREEN_WIDTH or shot.height < SCREEN_HEIGHT:
            raise PlayerError(
                f"壁纸至少要有 {SCREEN_WIDTH}×{SCREEN_HEIGHT} 像素，"
                f"这张只有 {shot.width}×{shot.height}。"
            )

    def wallpaper(self, choice: str, width: int, height: int) -> Image.Image:
        name = choice.removeprefix(AS_WALLPAPER)
        if name != choice and name in self.names:
            return wallpapers.calmed(self.cropped(name, width, height))
        return wallpapers.wallpaper(choice, width, height)

    def frosted(
        self, choice: str, blur: float, tint: str = "#ffffff", share: float = 0
    ) -> Image.Image:
        return wallpapers.frosted(self.wallpaper(choice, *wallpapers.FROST_SIZE), blur, tint, share)

    def _is_pale(self, choice: str) -> bool:
        """Presets and photos are dark enough for white text; a colour may not be."""
        colored = wallpapers.COLORS.fullmatch(choice)
        return bool(colored) and wallpapers.is_pale(self.wallpaper(choice, 1, 2))
