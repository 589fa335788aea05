"""What is saved of an actor."""

from typing import Annotated, Literal

import msgspec

from game.sandbox.common.bounds import Coordinate, Place, Seconds, Text, Whole
from game.sandbox.common.errands import Errands
from game.sandbox.common.inventory import Contents, Slot, slots
from game.sandbox.common.journal import Journal
from game.sandbox.common.markers import Marker, Markers
from game.sandbox.common.movement import FlightSpeed
from game.sandbox.common.pets import Pets
from game.sandbox.common.player import BAG, FULL, FULL_BREATH, HOTBAR, WORN, Cause, Mode
from game.sandbox.common.riding.ride import Riding
from game.sandbox.content.catches import Centimetres
from game.sandbox.content.effects import Effects
from game.sandbox.content.items import Items
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.worldgen.moongate import Gate

HOST = "host"  # the actor of whoever owns the world
DAMAGED_ACTOR = "存档里的玩家记录已损坏"
Vital = Annotated[float, msgspec.Meta(ge=0, le=FULL)]
# How a position is checked once its land is there. "spot" keeps it if there is room, even in
# mid-air; "footing" looks for safe ground; "home" looks for the bed first; "resume" is "spot" on
# opening a world, which also steps out of harm.
Arrival = Literal["spot", "resume", "footing", "home"]


class Statistics(msgspec.Struct):
    """Ids of what has ever been done."""

    placed: set[Text] = set()
    slain: set[Text] = set()
    played: set[Text] = set()
    errands: set[Text] = set()  # that can be run only once


class Character(msgspec.Struct):
    home: Place  # where they come back to life, in the home realm
    mode: Mode = "survival"
    health: Vital = FULL
    hunger: Vital = FULL
    breath: Vital = FULL_BREATH
    death: Cause | None = None  # until they come back
    last_death: tuple[Text, Place] | None = None  # with its realm
    left_bundle: bool = True  # at that death; not if they had nothing
    selected: Annotated[int, msgspec.Meta(ge=0, lt=HOTBAR)] = 0
    bag: Contents = msgspec.field(default_factory=lambda: [None] * BAG)  # the hotbar comes first
    worn: Contents = msgspec.field(default_factory=lambda: [None] * len(WORN))
    carried: Contents = msgspec.field(default_factory=lambda: [None])  # on the cursor, in a window
    arrival: Arrival | None = None  # until their position has been checked
    crossing: bool = False  # from leaving by a gate until landing
    gates: dict[Text, Gate] = {}  # by realm, the one that they last left it by
    borne: bool = False  # lifted by the wind, and so coming down softly
    effects: Effects = {}
    formulas: dict[Text, Annotated[int, msgspec.Meta(ge=0, le=31)]] = {}  # what is `Known` of each
    catches: dict[Text, Centimetres] = {}  # the longest of each kind
    goals: set[Text] = set()
    journal: Journal = msgspec.field(default_factory=Journal)
    prizes: set[Text] = set()
    ending: Literal["", "earned", "seen"] = ""
    statistics: Statistics = msgspec.field(default_factory=Statistics)
    riding: Riding | None = None
    parked: Marker | None = None  # the ride last left, until they go far enough for a marker
    fuel: Seconds = 0.0  # of flight, already paid for
    markers: Markers = []
    pets: Pets = []
    errands: Errands = []
    followed: Whole = 0  # the marker that the HUD points to

    def __post_init__(self) -> None:
        if len(self.worn) == len(WORN) - 1:  # saved before there was an off-hand
            self.worn.append(None)
        if (len(self.bag), len(self.worn), len(self.carried)) != (BAG, len(WORN), 1):
            raise ValueError("wrong number of slots")

    @property
    def creative(self) -> bool:
        return self.mode == "creative"

    @property
    def held(self) -> Slot:
        return Slot(self.bag, self.selected)

    @property
    def off_hand(self) -> Slot:
        return Slot(self.worn, len(WORN) - 1)

    @property
    def armour(self) -> Contents:
        return self.worn[:-1]

    @property
    def cursor(self) -> Slot:
        return Slot(self.carried, 0)

    @property
    def bag_slots(self) -> list[Slot]:
        return slots(self.bag)

    def worn_slots(self, items: Items) -> list[Slot]:
        def slot(place: int) -> Slot:
            return Slot(self.worn, place, lambda item: items[item].worn == WORN[place])

        off_hand = self.off_hand._replace(accepts=lambda item: items[item].off_hand)
        return [*map(slot, range(len(WORN) - 1)), off_hand]


class SavedActor(msgspec.Struct):
    character: Character
    position: Place
    realm: Text = HOME_REALM
    heading: float = 0.0
    pitch: float = 0.0
    fallen: Coordinate = 0.0
    flying: bool = False
    buried: bool = False  # so that leaving and coming back is no way through rock
    flight_speed: FlightSpeed = 1.0

    def __post_init__(self) -> None:
        self.heading, self.pitch = self.heading % 360, max(-90.0, min(90.0, self.pitch))
