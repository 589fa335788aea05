"""Words for the player, as an id and arguments. Only a client makes sentences of them."""

from collections.abc import Iterable

import msgspec


class Message(msgspec.Struct, frozen=True, array_like=True):
    """An entry of `config/sandbox/messages/`, and what goes in its blanks."""

    id: str
    args: "tuple[int | float | str | Message, ...]" = ()


def message(id: str, *args: int | float | str | Message) -> Message:
    return Message(id, args)


def console_help(commands: Iterable[str]) -> Message:
    lines = (message("help_line", message(f"usage_{c}"), message(f"help_{c}")) for c in commands)
    return message("lines", *lines)
