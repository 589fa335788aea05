"""What a client is shown of an entity, and of the window that its actor has open."""

from typing import Literal

import msgspec

from game.sandbox.common.displays import Ink, Layout, Span, Words
from game.sandbox.common.inventory import Stack
from game.sandbox.common.pets import Order
from game.sandbox.common.riding.ride import RidePose
from game.sandbox.content.loot import Offer
from game.sandbox.protocol.messages import Message
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.body import Vector

SHEET = 128  # blocks along a side of a map sheet


class EntityView(msgspec.Struct, frozen=True, array_like=True, tag=True):
    id: int
    previous: Vector  # a tick ago
    position: Vector


class ActorView(EntityView, frozen=True):
    heading: float
    pitch: float
    held: str
    worn: tuple[str, ...]  # by `WORN`
    stance: str
    speed: float
    drawn: float  # the share of its time for which the held item has been in use
    swings: int  # so far, and likewise
    hurts: int
    bed: Cell | None
    seat: tuple[str, float, float] | None  # as `Motion.posture`
    aboard: tuple[int, int] | None = None  # a vehicle, and the number of the seat


class DropView(EntityView, frozen=True):
    stack: Stack


ThreatShape = Literal["arc", "lane", "ring", "shot"]


class Threat(msgspec.Struct, frozen=True, array_like=True):
    """The warning of a creature's attack, which falls ahead of it or around it."""

    shape: ThreatShape
    reach: float  # blocks from its middle
    progress: float  # the blow falls at 1


class CreatureView(EntityView, frozen=True):
    kind: str
    model: str
    velocity: Vector
    heading: float
    scale: float
    radius: float
    height: float
    gaze: Vector | None
    act: float
    lean: float
    sting: float  # from 1, just hurt, to 0
    dying: float  # seconds since it died
    grounded: bool
    flying: bool
    swimming: bool
    rank: int = 0
    threat: Threat | None = None
    health: float = 1.0  # a share


class VehicleView(EntityView, frozen=True):
    pose: RidePose
    shaken: float  # by blows


class MissileView(EntityView, frozen=True):
    model: str
    velocity: Vector


class ChargeView(EntityView, frozen=True):
    item: str
    fuse: float  # seconds left


Angling = Literal["flying", "aground", "waiting", "nibbling", "biting", "running", "resting"]


class FloatView(EntityView, frozen=True):
    angler: int
    eye: Vector  # theirs
    phase: Angling
    landed: float  # shares
    strain: float


class CoilView(EntityView, frozen=True):
    number: int  # from the dragon's head
    girth: float


class AttackView(EntityView, frozen=True):
    """The warning of a guardian's attack."""

    kind: Literal["meteor", "lane", "wave"]
    heading: float
    age: float
    seconds: float  # until the warning is complete
    width: float  # a meteor's radius, half a lane's width, or a wave's height
    length: float  # of a lane; how far a wave spreads


class ZoneView(EntityView, frozen=True):
    """Ground that a boss is about to strike."""

    shape: Literal["fan", "strip", "ring"]
    heading: float
    reach: float
    width: float  # a fan's degrees, half a strip's width, or the radius of a ring's safe middle
    age: float
    warning: float  # its age when it strikes
    blockable: bool


class BossView(EntityView, frozen=True):
    kind: str
    heading: float
    phase: int
    pose: str
    sting: float


AnyEntity = (
    ActorView
    | DropView
    | CreatureView
    | ChargeView
    | FloatView
    | MissileView
    | VehicleView
    | BossView
    | ZoneView
    | CoilView
    | AttackView
)


class WindowView(msgspec.Struct, frozen=True, array_like=True, tag=True): ...


class BagView(WindowView, frozen=True):
    stations: frozenset[str]  # the `at` of every recipe that can be made here
    used: str = ""  # the station that it was opened at


class ChestView(WindowView, frozen=True):
    block: str
    contents: tuple[Stack | None, ...]


class FurnaceView(ChestView, frozen=True):
    cooked: float  # shares
    burning: float


class DeskView(WindowView, frozen=True): ...


class AlchemyView(WindowView, frozen=True):
    notes: tuple[tuple[str, int], ...]  # what is `Known` of each formula
    firing: tuple[str, ...] = ()  # the herbs, while the fire burns
    heat: float = 0.0
    done: float = 0.0  # a share
    verdict: Message | None = None  # on the last firing
    made: Stack | None = None
    formula: str = ""  # that it came nearest to


class MachineView(ChestView, frozen=True):
    status: Message
    ground: float | None  # a mill's share of its batch


class DealView(msgspec.Struct, frozen=True, array_like=True):
    key: str
    offer: Offer
    selling: bool  # the resident is
    left_today: int
    obstacle: Message | None


Stage = Literal["offered", "open", "ready"]  # a ready errand has only to be handed in


class ErrandView(msgspec.Struct, frozen=True, array_like=True):
    key: str
    stage: Stage
    giver: str
    icon: str  # an item
    task: Message
    progress: Message  # how far it has got, and where to go next
    reward: Message
    place: tuple[int, int]  # to go to next


class PetView(WindowView, frozen=True):
    kind: str
    name: str
    breed: Message
    order: Order
    health: float  # a share


class TradeView(WindowView, frozen=True):
    title: Message
    speech: Message
    until_regular: int
    deals: tuple[DealView, ...]
    errands: tuple[ErrandView, ...] = ()


class SignView(WindowView, frozen=True):
    block: str
    text: Words
    layout: Layout
    ink: Ink


class FrameView(WindowView, frozen=True):
    has_photo: bool
    span: Span


class ReadingView(WindowView, frozen=True):
    title: Message
    text: Message


AnyWindow = (
    BagView
    | ChestView
    | FurnaceView
    | MachineView
    | PetView
    | TradeView
    | DeskView
    | AlchemyView
    | ReadingView
    | SignView
    | FrameView
)
