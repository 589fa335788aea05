"""Every course that a challenge code can name."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PIL import Image

from game.engine.content import load_config
from game.pod.rules.bricks import Level
from game.pod.system import System
from models_procedural.pod.boards import bricks_poster, snake_poster
from models_procedural.pod.photos import PHOTOS, photo
from models_procedural.pod.songs import Song


class GameInfo(NamedTuple):
    title: str
    app: str
    save: str  # the key of its unfinished game


class Course(NamedTuple):
    title: str
    picture: Callable[[int, int], Image.Image]


GAMES = {
    "puzzle": GameInfo("照片拼图", "photos", "photos.puzzle"),
    "snake": GameInfo("贪吃蛇", "games", "games.snake"),
    "bricks": GameInfo("打砖块", "games", "games.bricks"),
    "music": GameInfo("节奏游戏", "music", "music.play"),
}


def courses(system: System) -> dict[str, Course]:
    declared, found = system.settings.declared, {}
    for name, (title, _) in PHOTOS.items():
        for size, label in declared["pod.puzzle"].options.items():
            found[f"puzzle/{name}/{size[0]}"] = Course(f"{title} · {label}", partial(photo, name))
    shortest, longest = map(int, declared["pod.snake_length"].range)
    for speed, label in declared["pod.snake_speed"].options.items():
        for length in range(shortest, longest + 1):
            found[f"snake/{speed}/{length}"] = Course(f"{label} · {length} 节起步", snake_poster)
    for index in range(len(load_config("pod/bricks.toml", dict[str, list[Level]])["levels"])):
        found[f"bricks/{index + 1}"] = Course(f"从第 {index + 1} 关开始", bricks_poster)
    for name, song in load_config("pod/songs.toml", dict[str, Song]).items():
        for difficulty, label in declared["pod.music_difficulty"].options.items():
            cover = partial(photo, song.cover)
            found[f"music/{name}/{difficulty}"] = Course(f"{song.title} · {label}", cover)
    return found
