"""Goals, and the triggers that they subscribe to: things that an actor has just done."""

import msgspec


class Trigger(msgspec.Struct, frozen=True, forbid_unknown_fields=True): ...


class Placed(Trigger, frozen=True, tag="placed"):
    block: str


class Looted(Trigger, frozen=True, tag="looted"):
    block: str


class Slew(Trigger, frozen=True, tag="slew"):
    creature: str


class Found(Trigger, frozen=True, tag="found"):
    structure: str


class Reached(Trigger, frozen=True, tag="reached"):
    realm: str


class Played(Trigger, frozen=True, tag="played"):
    game: str


class Rode(Trigger, frozen=True, tag="rode"):
    vehicle: str


class Ate(Trigger, frozen=True, tag="ate"): ...


class Banged(Trigger, frozen=True, tag="banged"):
    """A firecracker or other charge went off, told to its owner or else the nearest actor."""

    at: tuple[float, float, float] = (0, 0, 0)


class Inscribed(Trigger, frozen=True, tag="inscribed"): ...


class Refined(Trigger, frozen=True, tag="refined"):
    pill: str = ""


class Caught(Trigger, frozen=True, tag="caught"):
    item: str = ""


class Slept(Trigger, frozen=True, tag="slept"): ...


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
    | Rode
)  # fmt: skip


class Goal(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    hint: str
    icon: str  # an item
    have: str = ""  # it is reached by having this item or group
    on: AnyTrigger | None = None  # or by this
