"""Makes sentences of the world's messages. `config/sandbox/messages/` explains their blanks."""

import string
from collections.abc import Callable
from typing import Any

from game.sandbox.content.registry import Content
from game.sandbox.protocol.messages import Message


class Wording(string.Formatter):
    def __init__(self, content: Content) -> None:
        self._templates = content.messages
        self._names: dict[str, Callable[[str], str]] = {
            "item": lambda key: content.items[key].name,
            "ingredient": content.ingredient_name,
            "block": lambda key: content.blocks.declared[key].name,
            "creature": lambda key: content.creatures[key].name,
            "boss": lambda key: content.tables.bosses[key].name,
            "vehicle": lambda key: content.vehicles[key].name,
            "biome": lambda key: content.biomes[key].name,
            "structure": lambda key: content.structures[key].name,
            "realm": lambda key: content.realms[key].name,
            "effect": lambda key: content.effects[key].name,
            "talisman": lambda key: content.talismans[key].name,
            "trade": lambda key: content.trades[key].title,
        }

    def say(self, message: Message) -> str:
        args = [self.say(arg) if isinstance(arg, Message) else arg for arg in message.args]
        return self.format(self._templates[message.id], *args, all=args)

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list):
            return format_spec.join(value)
        if format_spec not in self._names:
            return format(value, format_spec)
        try:
            return self._names[format_spec](value)
        except KeyError:  # its pack is missing
            return self._templates["unknown_thing"]
