"""The world around a game that is played inside another."""

from typing import Literal, NamedTuple, Protocol

from PIL import Image

Weather = Literal["clear", "rain", "storm"]


class Forecast(NamedTuple):
    place: str  # the world's name
    biome: str  # as the player reads it
    day: int
    clock: str  # such as 06:45
    night: bool
    weather: Weather
    coming: Weather
    changes_in: float  # real seconds; infinite while the settings pin the weather
    changes_at: str  # the world's clock at that moment
    falls: Literal["rain", "snow", "nothing"]  # what bad weather brings to this spot


class Surroundings(Protocol):
    def photograph(self, size: tuple[int, int]) -> Image.Image:
        """What the player faces, in RGB. It costs about a frame, and nothing flickers."""

    def turn(self, right: float, down: float) -> None:
        """Aim elsewhere, by degrees."""

    def forecast(self) -> Forecast: ...
