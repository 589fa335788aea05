"""Everything that a game is handed."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from PIL import Image

from game.engine.clock import Calendar
from game.engine.input.keymap import Keymaps
from game.engine.jobs import Jobs, Progress
from game.engine.journal import Journal
from game.engine.paths import Folders
from game.engine.playback.player import MusicPlayer
from game.engine.rendering.window import Window
from game.engine.saves.storage import Store
from game.engine.settings import Settings
from game.engine.sound.audio import Audio
from game.engine.text.fonts import Fonts
from game.engine.user_content import UserContent


class Inspector(Protocol):
    """Judges what an import brings to a data folder. Each check refuses by raising PlayerError."""

    def check_content(self) -> None: ...

    def check_world(self, file: Path, progress: Progress) -> None: ...


@dataclass(frozen=True)
class Listing:
    """A game in the catalog. `open` takes the services and the way to leave the game."""

    id: str
    title: str
    blurb: str
    cover: Callable[[int, int], Image.Image]  # a picture of that many pixels
    open: Callable[
        ["Services", Callable[[], None]], Any
    ]  # a `Game`, which this module must not import
    inspector: Callable[[Path], Inspector]  # only a game with worlds has one
    user_content: Callable[[], Sequence[UserContent]] = tuple
    # What it has in `Services.reminders` before it is first opened.
    reminder: Callable[["Services"], Callable[[], str] | None] = lambda services: None


@dataclass(frozen=True)
class Services:
    window: Window
    audio: Audio
    fonts: Fonts
    settings: Settings
    keymaps: Keymaps
    profile: Store
    folders: Folders
    jobs: Jobs
    calendar: Calendar
    catalog: Sequence[Listing]
    seed: int | None  # from the command line
    scripted: bool  # time moves by script, so nothing may depend on how long a frame really took

    @cached_property
    def journal(self) -> Journal:
        return Journal(self.profile)

    @cached_property
    def reminders(self) -> dict[str, Callable[[], str]]:
        """Left by games that have closed, by id. Each is asked every step for a line to show."""
        return {}

    @cached_property
    def music(self) -> MusicPlayer:
        return MusicPlayer(self.audio, self.profile, self.random("music"), scripted=self.scripted)

    def listing(self, game_id: str) -> Listing:
        return next(listing for listing in self.catalog if listing.id == game_id)

    def random(self, purpose: str) -> random.Random:
        """A fresh generator: unpredictable, unless the run was given a seed."""
        return random.Random(None if self.seed is None else f"{self.seed}/{purpose}")
