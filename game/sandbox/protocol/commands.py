"""What a client asks of the world, for its actor. The world checks each, and may do nothing."""

import unicodedata
from collections.abc import Sequence
from typing import Annotated, Literal, Protocol

import msgspec

from game.sandbox.common.bounds import Coordinate, SavedCell, Text, Whole
from game.sandbox.common.displays import Ink, Layout, Photo, Span, Words
from game.sandbox.common.inventory import Stack
from game.sandbox.common.markers import Color, Name
from game.sandbox.common.movement import Controls, FlightSpeed
from game.sandbox.common.pets import Order
from game.sandbox.common.player import Difficulty, Mode
from game.sandbox.common.sites import Layers, SiteId, Title, Turns
from game.sandbox.common.sky import WeatherRule
from game.sandbox.common.world_rules import WorldRules
from game.sandbox.content.items import Count
from game.sandbox.protocol.base import Command as Command
from game.sandbox.protocol.base import Event
from game.sandbox.protocol.tools import AnyToolCommand
from game.sandbox.voxels.tiles import Tile

LONGEST_LINE = 120
PIECE, LARGEST_UPLOAD = 96 << 10, 16 << 20  # bytes of a clip
Heading = Annotated[float, msgspec.Meta(ge=-360, le=360)]
Pitch = Annotated[float, msgspec.Meta(ge=-90, le=90)]
Distance = Annotated[float, msgspec.Meta(ge=0, le=1024)]
Index = Annotated[int, msgspec.Meta(ge=0, le=2**31)]
Area = Literal["bag", "worn", "cursor", "window"]
SlotId = tuple[Area, Index]
CURSOR: SlotId = ("cursor", 0)
ALL = 999  # of a stack


# The body and the hands


class Move(Command, frozen=True):
    """One step of 1/60 s."""

    number: Index
    controls: Controls
    heading: Heading
    pitch: Pitch


class Look(Command, frozen=True):
    heading: Heading
    pitch: Pitch


class PointAt(Command, frozen=True):
    """The hands aim this way from the eye, as by a finger; with None, where the actor looks."""

    toward: tuple[Heading, Pitch] | None = None


class ToggleFlight(Command, frozen=True): ...


class Attack(Command, frozen=True):
    """A click counts even if it is over before the next step."""


class UseHeld(Command, frozen=True):
    or_strike: bool = False  # a tap on a creature that wants nothing is a blow


class CancelUse(Command, frozen=True):
    """A screen has opened, which is not letting go of a bowstring."""


class PickBlock(Command, frozen=True): ...


class TurnPiece(Command, frozen=True):
    """Lay the piece in hand the next way round."""


class SwapHands(Command, frozen=True): ...


class Select(Command, frozen=True):
    slot: Index


class Respawn(Command, frozen=True): ...


# Windows and slots


class OpenBag(Command, frozen=True): ...


class OpenHold(Command, frozen=True):
    """Of the boat that they are in."""


class CloseWindow(Command, frozen=True):
    number: Index


class ClickSlot(Command, frozen=True):
    slot: SlotId


class SplitSlot(Command, frozen=True):
    slot: SlotId


class QuickMove(Command, frozen=True):
    slot: SlotId
    most: Count = ALL


class SwapSlots(Command, frozen=True):
    one: SlotId
    other: SlotId


class PutBack(Command, frozen=True):
    """From the cursor, as much as fits."""

    slot: SlotId


class Toss(Command, frozen=True):
    slot: SlotId
    count: Count = ALL


class Tidy(Command, frozen=True): ...


class TakeAll(Command, frozen=True):
    """From the open window."""


class StoreAll(Command, frozen=True):
    """All but the hotbar, into the open window."""


class StowNearby(Command, frozen=True):
    """All but the hotbar, into chests that already hold the like."""


class Craft(Command, frozen=True):
    recipe: Index  # in `Content.recipes`
    many: bool = False


class TakeItem(Command, frozen=True):
    """From the catalogue, in creative mode."""

    item: Text
    many: bool = False


class SetSlots(Command, frozen=True):
    """In creative mode. Unless they are to `destroy` it, inscribed gear moves aside."""

    stacks: Annotated[tuple[tuple[SlotId, Stack | None], ...], msgspec.Meta(max_length=64)]
    destroy: bool = False


class SetFlightSpeed(Command, frozen=True):
    speed: FlightSpeed


class SetTime(Command, frozen=True):
    share: Annotated[float, msgspec.Meta(ge=0, le=1)]  # of a day, from sunrise


class HoldTime(Command, frozen=True):
    held: bool


class Inscribe(Command, frozen=True):
    """At a desk: write a talisman, or raise it a grade."""

    slot: SlotId
    talisman: Text


class Erase(Command, frozen=True):
    slot: SlotId
    talisman: Text


class LightFurnace(Command, frozen=True):
    herbs: tuple[Text, Text, Text]  # chief, minister and guide


class WriteSign(Command, frozen=True):
    """On the board whose window is open. No text wipes it."""

    text: Words
    layout: Layout
    ink: Ink


class HangPhoto(Command, frozen=True):
    """In the frame whose window is open. Empty bytes take it down, and None keeps it."""

    photo: Photo | None
    span: Span


class FanFurnace(Command, frozen=True): ...


class Exchange(Command, frozen=True):
    deal: Text


class OrderPet(Command, frozen=True):
    """This and the next two are about the pet whose window is open."""

    order: Order


class NamePet(Command, frozen=True):
    name: Name | None  # None: it suggests another


class FreePet(Command, frozen=True): ...


class SettleErrand(Command, frozen=True):
    """With the resident whose window is open: take it on, or hand it in."""

    key: Text


class DropErrand(Command, frozen=True):
    key: Text


# The rest


class RunConsole(Command, frozen=True):
    line: Annotated[str, msgspec.Meta(max_length=16 * LONGEST_LINE)]

    @property
    def words(self) -> list[str]:
        line = unicodedata.normalize("NFKC", self.line).lower().strip()
        return line.removeprefix("/").split() or ["help"]


class SetMode(Command, frozen=True):
    mode: Mode


class PinGoal(Command, frozen=True):
    goal: Text  # or "" for none


class AskTheWay(Command, frozen=True):
    """To the biome that a goal names."""

    goal: Text


class SkipGoal(Command, frozen=True):
    goal: Text
    skipped: bool = True


class ClaimPrizes(Command, frozen=True):
    game: Text  # that has just been played
    earned: Annotated[dict[Text, Index], msgspec.Meta(max_length=64)]  # achievements, by game


class GoHome(Command, frozen=True):
    """From the ending."""


class OpenMap(Command, frozen=True): ...


class FetchSheet(Command, frozen=True):
    key: tuple[Whole, Whole]


class AddMarker(Command, frozen=True):
    x: Coordinate
    y: Coordinate
    name: Name = ""
    color: Color = 0
    follow: bool = False


class EditMarker(Command, frozen=True):
    id: Whole
    name: Name
    color: Color


class RemoveMarker(Command, frozen=True):
    id: Whole


class FollowMarker(Command, frozen=True):
    id: Whole


class ShareMarker(Command, frozen=True):
    x: Coordinate
    y: Coordinate


class Say(Command, frozen=True):
    text: Annotated[str, msgspec.Meta(max_length=LONGEST_LINE)]


class FetchChunk(Command, frozen=True):
    """A guest's differs from the world's."""

    key: tuple[Whole, Whole]


class SetView(Command, frozen=True):
    distance: Distance
    detail: Annotated[float, msgspec.Meta(ge=0, le=256)]


class Survey(Command, frozen=True):
    tiles: Annotated[tuple[Tile, ...], msgspec.Meta(max_length=2048)]


class Pause(Command, frozen=True):
    """The world stands still while all its actors ask for that."""

    paused: bool


class SetRules(Command, frozen=True):
    rules: WorldRules


class SetOptions(Command, frozen=True):
    difficulty: Difficulty
    weather: WeatherRule
    keep: bool = True  # otherwise they hold only until the world closes


# Blueprints


class ClipPiece(Command, frozen=True):
    """Part of a packed clip, for the next command that needs one."""

    start: Index
    data: Annotated[bytes, msgspec.Meta(max_length=PIECE)]


class HoldBlueprint(Command, frozen=True):
    """Put the clip that was sent in the paste tool."""


class FetchBox(Command, frozen=True):
    corners: tuple[SavedCell, SavedCell]


class RaiseSite(Command, frozen=True):
    """Stand the clip that was sent in the world, as a ghost."""

    title: Title
    low: SavedCell
    turns: Turns = 0


class MoveSite(Command, frozen=True):
    id: SiteId
    low: SavedCell
    turns: Turns
    layers: Layers


class RemoveSite(Command, frozen=True):
    id: SiteId


AnyCommand = (
    Move | Look | PointAt | ToggleFlight | Attack | UseHeld | CancelUse | PickBlock | TurnPiece
    | SwapHands | Select | Respawn | OpenBag | OpenHold | CloseWindow | ClickSlot | SplitSlot
    | QuickMove | SwapSlots | PutBack | Toss | Tidy | TakeAll | StoreAll | StowNearby | Craft
    | TakeItem | SetSlots | SetFlightSpeed | SetTime | HoldTime | Inscribe | Erase | LightFurnace
    | WriteSign | HangPhoto | FanFurnace | Exchange | OrderPet | NamePet | FreePet | SettleErrand
    | DropErrand | RunConsole | SetMode | PinGoal | AskTheWay | SkipGoal | ClaimPrizes | GoHome
    | OpenMap | FetchSheet | AddMarker | EditMarker | RemoveMarker | FollowMarker | ShareMarker
    | Say | FetchChunk | SetView | Survey | Pause | SetRules | SetOptions | ClipPiece
    | HoldBlueprint | FetchBox | RaiseSite | MoveSite | RemoveSite | AnyToolCommand
)  # fmt: skip


class Connection(Protocol):
    """A client's end of the line. Both directions keep their order."""

    def send(self, command: Command) -> None: ...

    def receive(self) -> Sequence[Event]: ...
