"""What the rules tell the view."""

from typing import NamedTuple

from game.sandbox.sim.body import Vector
from game.sandbox.world.arrays import Cell
from game.sandbox.world.blocks import State


class Sound(NamedTuple):
    """A name in `models_procedural.sandbox.sounds`, with its argument if it takes one."""

    name: str
    of: str = ""
    at: Vector | None = None  # None: at the player
    volume: float = 1.0
    rate: float = 1.0


class Burst(NamedTuple):
    """Particles, coloured like a texture recipe."""

    at: Vector
    texture: str
    pieces: int = 12
    speed: float = 2.5
    glows: bool = False  # they rise and shine instead of falling


class Edited(NamedTuple):
    """The player changed this cell, and must see it in this frame."""

    cell: Cell


class Swing(NamedTuple):
    pass


class Hurt(NamedTuple):
    amount: float


class Notice(NamedTuple):
    text: str


class Lightning(NamedTuple):
    at: Vector


class Opened(NamedTuple):
    """The player asks for a screen: one of `ui.screens.SCREENS`, about a cell or a creature."""

    screen: str
    subject: object = None


class Travel(NamedTuple):
    """The player leaves for another realm; `Player.position` is already set for it."""

    realm: str


Event = Sound | Burst | Edited | Swing | Hurt | Notice | Lightning | Opened | Travel


def debris(at: Vector, state: State, count: int) -> Burst:
    return Burst(at, state.block.texture.format_map(state.props), count)
