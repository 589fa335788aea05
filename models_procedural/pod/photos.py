"""The twelve pictures of the gallery."""

from collections.abc import Callable

from PIL import Image

from models_procedural.pod import scenes_day as day
from models_procedural.pod import scenes_night as night
from models_procedural.pod.sketch import Sketch

PHOTOS: dict[str, tuple[str, Callable[[Sketch], None]]] = {
    "lake": ("雪山镜湖", day.lake), "lighthouse": ("灯塔黄昏", night.lighthouse),
    "balloons": ("乘风而起", day.balloons), "city": ("不夜之城", night.city),
    "sunflowers": ("向阳花田", day.sunflowers), "jellyfish": ("深海浮灯", night.jellyfish),
    "dunes": ("大漠驼铃", day.dunes), "cabin": ("极光小屋", night.cabin),
    "blossom": ("红梅远山", day.blossom), "lanterns": ("水乡月夜", night.lanterns),
    "autumn": ("秋林见鹿", day.autumn), "planet": ("星环之下", night.planet),
}  # fmt: skip


def photo(name: str, width: int, height: int) -> Image.Image:
    """The picture is square; a lower one is a band from its middle."""
    art = Sketch(width, width, "#000000", seed=7)
    PHOTOS[name][1](art)
    top = (width - height) // 3
    return art.finish().crop((0, top, width, top + height))
