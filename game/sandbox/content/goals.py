"""Goals, and the triggers that they subscribe to: things that an actor has just done."""

from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec.structs import astuple

from game.sandbox.content.effects import Colour
from game.sandbox.content.nature import HOME_REALM, LandId

MOST_KINDS = 999
Scene = Literal["cottage", "peaks", "pagoda", "cave", "sea", "river", "road", "moon"]


class Trigger(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    @property
    def subject(self) -> str:
        """The id of what it was done to, if it names any."""
        return next((field for field in astuple(self) if isinstance(field, str)), "")

    def covers(self, done: "Trigger") -> bool:
        """A goal's trigger stands for any with the ids and numbers that it gives."""
        pairs = zip(astuple(self), astuple(done), strict=False)
        given = ((own, other) for own, other in pairs if own and isinstance(own, str | int))
        return type(done) is type(self) and all(own == other for own, other in given)


class Placed(Trigger, frozen=True, tag="placed"):
    block: str = ""


class Looted(Trigger, frozen=True, tag="looted"):
    block: str = ""


class Slew(Trigger, frozen=True, tag="slew"):
    creature: str = ""


class Found(Trigger, frozen=True, tag="found"):
    structure: str = ""


class Visited(Trigger, frozen=True, tag="visited"):
    biome: str = ""


class Deflected(Trigger, frozen=True, tag="parried"): ...


class Reached(Trigger, frozen=True, tag="reached"):
    realm: str


class Played(Trigger, frozen=True, tag="played"):
    game: str = ""


class Rode(Trigger, frozen=True, tag="rode"):
    vehicle: str = ""


class Ate(Trigger, frozen=True, tag="ate"):
    item: str = ""


class Banged(Trigger, frozen=True, tag="banged"):
    """A firecracker or other charge went off, told to its owner or else the nearest actor."""

    at: tuple[float, float, float] = (0, 0, 0)


class Inscribed(Trigger, frozen=True, tag="inscribed"):
    talisman: str = ""
    grade: int = 0


class Refined(Trigger, frozen=True, tag="refined"):
    pill: str = ""


class Caught(Trigger, frozen=True, tag="caught"):
    item: str = ""


class Slept(Trigger, frozen=True, tag="slept"): ...


class Befriended(Trigger, frozen=True, tag="befriended"):
    creature: str


class RanErrand(Trigger, frozen=True, tag="ran_errand"): ...


class Bred(Trigger, frozen=True, tag="bred"): ...


class Traded(Trigger, frozen=True, tag="traded"): ...


class Switched(Trigger, frozen=True, tag="switched"): ...


class GateOpened(Trigger, frozen=True, tag="gate_opened"): ...


class Summoned(Trigger, frozen=True, tag="summoned"): ...


class FreedMoon(Trigger, frozen=True, tag="freed_moon"): ...


class Repelled(Trigger, frozen=True, tag="repelled"):
    """The 年兽 was driven off or beaten."""


class CameHome(Trigger, frozen=True, tag="came_home"): ...


AnyTrigger = (
    Inscribed | Refined | Caught |
    Placed | Looted | Slew | Found | Reached | Played | Ate | Slept | Bred | Traded | Switched
    | GateOpened | Summoned | Repelled | FreedMoon | CameHome
    | Visited | Deflected
    | Befriended | RanErrand
    | Rode
)  # fmt: skip


class Chapter(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=2)]
    note: str = ""  # a line under its name
    scene: Scene = "peaks"  # painted behind its goals
    colour: Colour = "#3a4a52"


class Press(NamedTuple):
    action: str
    verb: str
    by_touch: str


# What a hint may leave for the client to word, by the device in use.
PRESSES = {
    "{dig}": Press("attack", "按住", "长按不放"),
    "{use}": Press("use", "按", "点一下"),
    "{eat}": Press("use", "按住", "长按不放"),
}


class Goal(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    hint: str  # one line, for the HUD
    icon: str  # an item
    have: str = ""  # it is reached by having this item or group
    on: AnyTrigger | None = None  # or by this
    # How many to have; or of how many different subjects, or how often, the trigger must come.
    count: Annotated[int, msgspec.Meta(ge=1, le=MOST_KINDS)] = 1
    note: str = ""  # more, for the journal
    see: Annotated[list[str], msgspec.Meta(max_length=4)] = []  # items to look up in the book
    chapter: str = "other"
    after: list[str] = []  # goals that come before it
    step: Annotated[int, msgspec.Meta(ge=0)] = 0  # its place on the main road, if it is on it
    realm: str = HOME_REALM  # where it is done
    land: LandId | None = None  # if only one has it; a biome's or structure's is known anyway

    @property
    def plain_hint(self) -> str:
        """Where no device is known."""
        hint = self.hint
        for mark, press in PRESSES.items():
            hint = hint.replace(mark, press.by_touch)
        return hint
