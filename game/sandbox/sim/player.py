"""The player as saved, and what they are asking for."""

from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec

from game.sandbox.sim.bounds import Coordinate, Place, Text
from game.sandbox.sim.inventory import Contents, Slot, slots
from game.sandbox.sim.items import Items

Mode = Literal["survival", "creative"]
# How a position is checked once its land is there. "spot" keeps it if there is room, even in
# mid-air; "footing" looks for safe ground; "home" looks for the bed first.
Arrival = Literal["spot", "footing", "home"]

HOME_REALM = "home"
HOTBAR, BAG = 9, 36
WORN = ("head", "body", "legs", "feet")
FULL = 20.0  # of health and of hunger
FULL_BREATH = 12.0  # seconds
RADIUS, HEIGHT = 0.3, 1.8

Vital = Annotated[float, msgspec.Meta(ge=0, le=FULL)]


class Player(msgspec.Struct):
    position: Place
    home: Place  # where they come back to life, in the home realm
    mode: Mode = "survival"
    realm: Text = HOME_REALM
    heading: float = 0.0
    pitch: float = 0.0
    fallen: Coordinate = 0.0  # blocks, in the fall so far
    flying: bool = False
    health: Vital = FULL
    hunger: Vital = FULL
    breath: Vital = FULL_BREATH
    death: Text = ""  # what killed them, until they come back
    last_death: tuple[Text, Place] | None = None  # with its realm
    left_bundle: bool = True  # at that death; not if they had nothing
    selected: Annotated[int, msgspec.Meta(ge=0, lt=HOTBAR)] = 0
    bag: Contents = msgspec.field(default_factory=lambda: [None] * BAG)  # the hotbar comes first
    worn: Contents = msgspec.field(default_factory=lambda: [None] * len(WORN))
    carried: Contents = msgspec.field(default_factory=lambda: [None])  # on the cursor, in a screen
    arrival: Arrival | None = None  # until `position` has been checked
    deeds: set[Text] = set()  # goals reached, and what goals ask for

    def __post_init__(self) -> None:
        if (len(self.bag), len(self.worn), len(self.carried)) != (BAG, len(WORN), 1):
            raise ValueError("wrong number of slots")
        self.heading, self.pitch = self.heading % 360, max(-90.0, min(90.0, self.pitch))

    @property
    def creative(self) -> bool:
        return self.mode == "creative"

    @property
    def held(self) -> Slot:
        return Slot(self.bag, self.selected)

    @property
    def cursor(self) -> Slot:
        return Slot(self.carried, 0)

    @property
    def bag_slots(self) -> list[Slot]:
        return slots(self.bag)

    def worn_slots(self, items: Items) -> list[Slot]:
        def slot(place: int) -> Slot:
            return Slot(self.worn, place, lambda item: items[item].worn == WORN[place])

        return [slot(place) for place in range(len(WORN))]


@dataclass
class Controls:
    forward: float = 0.0
    right: float = 0.0
    jump: bool = False
    sneak: bool = False
    sprint: bool = False
    attack: bool = False
    use: bool = False


@dataclass
class Options:
    """The player's settings, as far as rules depend on them."""

    difficulty: str = "normal"  # or peaceful, easy, hard
    weather: str = "auto"  # or clear, rain, storm
    auto_jump: bool = False
