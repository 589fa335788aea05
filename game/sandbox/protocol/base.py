"""The roots of all commands and all events."""

import msgspec


class Command(msgspec.Struct, frozen=True, array_like=True, tag=True): ...


class Event(msgspec.Struct, frozen=True, array_like=True, tag=True): ...
