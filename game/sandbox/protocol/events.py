"""What the world tells a client. Things are named by id, and nothing here changes once sent."""

from typing import Annotated, Literal

import msgspec

from game.sandbox.common.displays import Display
from game.sandbox.common.guests import Persona, Role
from game.sandbox.common.inventory import Stack
from game.sandbox.common.journal import Journal
from game.sandbox.common.markers import Marker
from game.sandbox.common.movement import Pose
from game.sandbox.common.player import BAG, WORN, Cause, Difficulty, Mode
from game.sandbox.common.sites import SiteId, Sites
from game.sandbox.common.sky import Sky, WeatherRule
from game.sandbox.common.world_rules import WorldRules
from game.sandbox.content.effects import NO_TRAITS, Traits
from game.sandbox.protocol.base import Event as Event
from game.sandbox.protocol.messages import Message
from game.sandbox.protocol.tools import ClipHeld, ToolsChanged
from game.sandbox.protocol.views import AnyEntity, AnyWindow, ErrandView
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import Vector
from game.sandbox.voxels.chunks import Key, Section
from game.sandbox.voxels.clips import PackedClip
from game.sandbox.voxels.tiles import Tile, View
from game.sandbox.worldgen.moongate import Gate

# Things that happen


class Sound(Event, frozen=True):
    """A name in `models_procedural.sandbox.sounds`, with its argument if it takes one."""

    name: str
    of: str = ""
    at: Vector | None = None  # None: at the listener
    volume: float = 1.0
    rate: float = 1.0


class Burst(Event, frozen=True):
    """Particles, coloured like a texture recipe."""

    at: Vector
    texture: str
    pieces: int = 12
    speed: float = 2.5
    glows: bool = False  # they rise and shine instead of falling


def debris(at: Vector, state: State, count: int, speed: float = 2.5) -> Burst:
    return Burst(at, state.block.texture.format_map(state.props), count, speed)


SLIDE_TICKS = 4


class Slid(Event, frozen=True):
    """Blocks on their way from a piston: where each is going, its state, and towards which face."""

    blocks: tuple[tuple[Cell, str, int], ...]


class Lightning(Event, frozen=True):
    at: Vector


class Edited(Event, frozen=True):
    """The actor changed this cell, and must see it in this frame."""

    cell: Cell


class Swing(Event, frozen=True):
    motion: str = "chop"  # of a `WeaponKind`
    beat: int = 0  # its place in a combo, from 1


class Landed(Event, frozen=True):
    """The actor's blow has met something."""

    force: float  # 1 is a full, plain blow


class Shake(Event, frozen=True):
    at: Vector


class Guarded(Event, frozen=True):
    outcome: str  # parried, blocked or broken


class Hurt(Event, frozen=True):
    amount: float


class Notice(Event, frozen=True):
    message: Message
    in_chat: bool = False  # where no menu hides it, and the next does not replace it


def notice(id: str, *args: int | float | str | Message) -> Notice:
    return Notice(Message(id, args))


def news(id: str, *args: str) -> Notice:
    """Of what another player has done."""
    return Notice(Message(id, args), in_chat=True)


class NoRoom(Event, frozen=True):
    """What was to be made or taken does not fit in the bag."""


class PastimeOpened(Event, frozen=True):
    game: str


class EndingReached(Event, frozen=True): ...


# The world, and the land


class Joined(Event, frozen=True):
    name: str
    height: int
    console_commands: tuple[str, ...]
    difficulty: Difficulty | None  # as saved; a world of format 1 has none yet
    weather: WeatherRule | None


class Entered(Event, frozen=True):
    """All that the client knew of land and entities is void."""

    realm: str
    position: Vector


class Ticked(Event, frozen=True):
    sky: Sky
    weather: WeatherRule
    late: float  # seconds since


class ViewMoved(Event, frozen=True):
    """The world sends the near tiles of this view, and the client draws the rest by itself."""

    view: View


class LandChanged(Event, frozen=True):
    chunks: tuple[tuple[Key, tuple[Section, ...]], ...]
    lights: tuple[tuple[Key, tuple[int, ...], bytes], ...]  # the tile, its layers and its light
    chunks_gone: tuple[Key, ...]
    lights_gone: tuple[Key, ...]


class ChunkEdits(msgspec.Struct, frozen=True, array_like=True):
    key: Key
    offsets: tuple[int, ...]  # in the chunk as [z, y, x], flattened
    states: tuple[str, ...]


class LandDiffers(Event, frozen=True):
    """For a guest: how the land differs from the seed's, in the order in which to apply it."""

    edits: tuple[ChunkEdits, ...]
    whole: tuple[tuple[Key, bytes], ...]  # as they are saved
    checksums: tuple[tuple[Key, int], ...]


class Surveyed(Event, frozen=True):
    """What is built in a distant tile: shrunk chunks, each with the height where it begins."""

    tile: Tile
    patches: tuple[tuple[Key, int, bytes], ...]


class MapSheet(Event, frozen=True):
    key: Key
    cells: bytes | None  # None: unexplored


class Landmarks(Event, frozen=True):
    places: tuple[tuple[str, float, float], ...]


class MarkersChanged(Event, frozen=True):
    all: tuple[Marker, ...] = ()
    followed: int = 0


# The actor


class Moved(Event, frozen=True):
    after: int  # the number of the last `Move` that it includes
    pose: Pose


class Turned(Event, frozen=True):
    heading: float
    pitch: float


class Status(Event, frozen=True):
    mode: Mode
    health: float
    hunger: float
    breath: float
    death: Cause | None
    last_death: tuple[str, Vector] | None  # with its realm
    left_bundle: bool
    home: Vector
    selected: int
    bag: Annotated[tuple[Stack | None, ...], msgspec.Meta(min_length=BAG, max_length=BAG)]
    worn: Annotated[
        tuple[Stack | None, ...], msgspec.Meta(min_length=len(WORN), max_length=len(WORN))
    ]
    cursor: Stack | None
    swings: int = 0  # so far, for the figure to follow
    hurts: int = 0

    @property
    def creative(self) -> bool:
        return self.mode == "creative"

    @property
    def held(self) -> Stack | None:
        return self.bag[self.selected]

    @property
    def off_hand(self) -> Stack | None:
        return self.worn[-1]


class Aimed(Event, frozen=True):
    cell: Cell | None = None
    target: Message | None = None  # the name of a creature that is nearer than any block
    dug: float = 0.0  # a share of the block
    used: float = 0.0  # seconds for which the held item has been in use
    use_seconds: float = 0.0  # that this takes; 0 if it is not in use
    drawing: bool = False  # it acts on release, as a bow does
    readiness: float = 1.0  # of the next blow
    combo: int = 0
    guarding: bool = False
    stamina: float = 1.0  # the share left of the guard
    riposte: bool = False
    bed: Cell | None = None  # the head of the one that they lie in
    ghost: tuple[tuple[Cell, int], ...] = ()  # the states that placing the held piece would set
    turnable: bool = False  # `TurnPiece` would lay it another way

    @property
    def slows(self) -> bool:
        return self.guarding or self.use_seconds > 0


class EffectsChanged(Event, frozen=True):
    seconds: tuple[tuple[str, int], ...] = ()  # left of each timed effect
    traits: Traits = NO_TRAITS
    alight: tuple[int, ...] = ()  # the creatures that burn
    actor: int = 0  # whose these are


class Arced(Event, frozen=True):
    """A talisman's lightning."""

    at: Vector
    to: Vector


class Reeled(Event, frozen=True):
    """A catch flies from the water to the angler."""

    at: Vector
    item: str
    to: Vector


class RulesChanged(Event, frozen=True):
    rules: WorldRules


class FlamesChanged(Event, frozen=True):
    cells: tuple[Cell, ...] = ()


class Blasted(Event, frozen=True):
    at: Vector
    power: float  # 0 for a firecracker, and less for a sputtering fuse


class Progressed(Event, frozen=True):
    goals: frozenset[str] = frozenset()
    kinds_placed: int = 0
    journal: Journal = msgspec.field(default_factory=Journal)


class WindowChanged(Event, frozen=True):
    number: int = 0  # counts those opened
    view: AnyWindow | None = None


# Other players


class Companion(msgspec.Struct, frozen=True, array_like=True):
    id: int = 0  # of their entity
    persona: Persona = Persona()
    role: Role = "host"
    realm: str = ""
    x: int = 0  # roughly, and only of others
    y: int = 0
    awaited: bool = False  # by sleepers in their realm


class CompanyChanged(Event, frozen=True):
    shared: bool = False
    me: Companion = Companion()
    others: tuple[Companion, ...] = ()


class Said(Event, frozen=True):
    who: int
    name: str
    text: str


# What else is about


class EntitiesChanged(Event, frozen=True):
    changed: tuple[AnyEntity, ...]
    gone: tuple[int, ...]


class RopesChanged(Event, frozen=True):
    all: tuple[tuple[int, int, Cell | None], ...] = ()  # a creature, who leads it, and its post


class ErrandsChanged(Event, frozen=True):
    all: tuple[ErrandView, ...] = ()  # that the actor has taken on


class GearsChanged(Event, frozen=True):
    all: tuple[tuple[Cell, str, int, int], ...] = ()  # what can turn: its kind, facing and speed


class DisplayChanged(Event, frozen=True):
    """What a sign, frame or shelf shows; None if nothing, or if it is now too far away."""

    cell: Cell
    display: Display | None


class GatesChanged(Event, frozen=True):
    open: tuple[Gate, ...] = ()


class GuardianChanged(Event, frozen=True):
    fighting: bool = False
    beaten: bool = False
    bars: tuple[float, ...] = ()  # the share left of each phase, the last phase first
    phase: int = 0
    move: str = ""
    blows: int = 0  # that have landed, for the view to flash at


class BossChanged(Event, frozen=True):
    """The fight at an altar that the actor is in, if any."""

    kind: str = ""
    bars: tuple[float, ...] = ()  # the share left of each phase, the last phase first
    phase: int = 0
    advice: str = ""
    poise: float = 1.0


class RaidChanged(Event, frozen=True):
    stage: Literal["", "coming", "here"] = ""  # of the 年兽
    name: Message | None = None  # while it is here, with the shares left of these two
    health: float = 1.0
    courage: float = 1.0


# Blueprints


class PieceTaken(Event, frozen=True):
    end: int  # bytes of the clip so far


class BoxCopied(Event, frozen=True):
    clip: PackedClip


class SiteRaised(Event, frozen=True):
    id: SiteId


class SitesChanged(Event, frozen=True):
    all: Sites = ()


AnyEvent = (
    Sound | Burst | Slid | Lightning | Edited | Swing | Landed | Shake | Guarded | Hurt | Notice
    | NoRoom | PastimeOpened | EndingReached | Joined | Entered | Ticked | ViewMoved | LandChanged
    | LandDiffers | Surveyed | MapSheet | Landmarks | MarkersChanged | Moved | Turned | Status
    | Aimed | EffectsChanged | Arced | Reeled | RulesChanged | FlamesChanged | Blasted | Progressed
    | WindowChanged | CompanyChanged | Said | EntitiesChanged | RopesChanged | ErrandsChanged
    | GearsChanged | DisplayChanged | GatesChanged | GuardianChanged | BossChanged | RaidChanged
    | PieceTaken | BoxCopied | SiteRaised | SitesChanged | ClipHeld | ToolsChanged
)  # fmt: skip
