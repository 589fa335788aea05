"""Whatever can be ridden or sat on, as declared in `config/sandbox/vehicles/`."""

from typing import Annotated, Literal

import msgspec

from game.sandbox.content.creatures import Size
from game.sandbox.voxels.body import Vector

Travel = Literal["still", "pole", "sail", "rail", "hoof", "sword", "cloud"]
Rate = Annotated[float, msgspec.Meta(ge=0, le=720)]


class VehicleKind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The item with its id sets it down or summons it, unless it is a creature or a seat."""

    name: str
    travel: Travel
    size: tuple[Size, Size]  # width, and height with whoever is aboard
    seats: list[Vector] = []  # right, ahead and up from its underside; the driver's first
    posture: Literal["sit", "straddle", "stand"] = "sit"
    speed: Annotated[float, msgspec.Meta(ge=0, le=40)] = 0  # blocks a second, at most
    grip: Rate = 1  # the gap to the wanted speed shrinks to 1/e in this part of a second
    turn: Rate = 0  # degrees a second
    leap: Annotated[float, msgspec.Meta(ge=0, le=8)] = 0  # blocks
    swim: Rate = 0  # a mount's speed in deep water
    hold: Annotated[int, msgspec.Meta(ge=0, le=27)] = 0  # slots
    boom: Rate = 4.5  # blocks to the camera, in the views from outside
    creature: str = ""  # the kind that a mount is; its model has the vehicle's id
    odds: Rate = 1  # of this coat, among that creature's
    fuel: str = ""  # the item that flight burns, one in each `fuel_seconds`
    fuel_seconds: Rate = 1
    hunger: Rate = 0  # a second

    @property
    def parks(self) -> bool:
        """It stays in the world by itself. The others exist only under their rider."""
        return self.travel in ("pole", "sail", "rail")

    @property
    def flies(self) -> bool:
        return self.travel in ("sword", "cloud")
