"""What widgets are told: named actions, and gestures of a mouse button or finger."""

from dataclasses import dataclass
from enum import Enum, auto

import msgspec

from game.engine.geometry import Point


class Phase(Enum):
    PRESS = auto()
    REPEAT = auto()
    RELEASE = auto()


class Action(msgspec.Struct, frozen=True):
    id: str
    phase: Phase

    @property
    def pressed(self) -> bool:
        return self.phase is Phase.PRESS

    @property
    def released(self) -> bool:
        return self.phase is Phase.RELEASE


class Button(Enum):
    FINGER = auto()
    LEFT = auto()
    MIDDLE = auto()
    RIGHT = auto()


@dataclass(eq=False)
class Gesture:
    """One press until its release. Points are in the coordinates of the widget being told."""

    button: Button
    position: Point = (0, 0)
    start: Point = (0, 0)
    delta: Point = (0, 0)  # since the last move
    velocity: Point = (0, 0)  # units a second
    seconds: float = 0.0
    dragging: bool = False  # it has moved further than a shaky tap does
    held: bool = False  # it stayed still long enough for `on_hold`
    cancelled: bool = False  # taken away by the system, a scroll view or a loss of focus

    @property
    def offset(self) -> Point:
        return self.position[0] - self.start[0], self.position[1] - self.start[1]
