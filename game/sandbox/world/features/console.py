"""The console's commands."""

import math
from collections.abc import Mapping
from typing import TypeVar

from game.engine.text.flow import clip
from game.sandbox.common.bounds import WORLD_EDGE
from game.sandbox.common.inventory import Stack, stow
from game.sandbox.common.player import Mode
from game.sandbox.common.sky import TIME_NAMES, Weather
from game.sandbox.protocol.commands import RunConsole, SetMode
from game.sandbox.protocol.events import Notice
from game.sandbox.protocol.messages import Message, console_help, message
from game.sandbox.voxels.blocks import State
from game.sandbox.world.actor import Actor
from game.sandbox.world.arrivals import send
from game.sandbox.world.features.answers import Answers
from game.sandbox.world.realm import Feature, Realm

T = TypeVar("T")

MOST_GIVEN = 9999
HIGHEST = 1000
FAIR = ("help", "seed")  # all others are cheats


class UsageError(Exception):
    """The words do not fit the command; the console answers with its usage."""


class RefusedError(Exception):
    def __init__(self, answer: Message) -> None:
        self.answer = answer


def _run(realm: Realm, actor: Actor, command: RunConsole) -> None:
    """A command's usage is the message `usage_<name>`, and its line of help is `help_<name>`."""
    name, *words = command.words
    try:
        if name not in realm.rules.console:
            raise RefusedError(message("no_such_command", clip(name, 20)))
        if realm.options.rules.locked and name not in FAIR:
            raise RefusedError(message("world_locked"))
        answer = realm.rules.console[name](realm, actor, words)
    except UsageError:
        answer = message("usage", message(f"usage_{name}"))
    except RefusedError as refusal:
        answer = refusal.answer
    actor.emit(Notice(answer))


def choose(word: str, names: Mapping[str, str], kind: str) -> str:
    """The id that a word stands for: the id itself, or its Chinese name."""
    for key, name in names.items():
        if word in (key, name):
            return key
    similar = [key for key, name in names.items() if word in key or word in name][:6]
    hint = message("did_you_mean", *similar) if similar else ""
    raise RefusedError(message("no_such_thing", clip(word, 20), message(f"kind_{kind}"), hint))


def point(realm: Realm, actor: Actor, words: list[str]) -> tuple[float, float, float]:
    """Three numbers; `~` counts from where the player is."""
    try:
        x, y, z = (
            here + float(word[1:] or 0) if word.startswith("~") else float(word)
            for word, here in zip(words, actor.body.position, strict=True)
        )
    except ValueError:
        raise UsageError from None
    if not (abs(x) <= WORLD_EDGE and abs(y) <= WORLD_EDGE and 0 <= z <= HIGHEST):
        raise RefusedError(message("out_of_bounds", WORLD_EDGE, HIGHEST))
    return x, y, z


def box(realm: Realm, actor: Actor, words: list[str]) -> list[range]:
    """The cells between two corners, along x, y and z."""
    corners = zip(point(realm, actor, words[:3]), point(realm, actor, words[3:]), strict=True)
    return [range(math.floor(min(ends)), math.floor(max(ends)) + 1) for ends in corners]


def _option(words: list[str], options: Mapping[T, str]) -> T:
    for option, name in options.items():
        if words in ([option], [name]):
            return option
    raise UsageError


def _help(realm: Realm, actor: Actor, words: list[str]) -> Message:
    return console_help(realm.rules.console)


def _teleport(realm: Realm, actor: Actor, words: list[str]) -> Message:
    send(realm, actor, point(realm, actor, words))
    return message("teleported", *actor.body.position)


def _give(realm: Realm, actor: Actor, words: list[str]) -> Message:
    if not 1 <= len(words) <= 2 or not all(word.isdecimal() for word in words[1:]):
        raise UsageError
    item = choose(words[0], {key: item.name for key, item in realm.items.items()}, "item")
    count = int(words[1]) if words[1:] else 1
    if not 1 <= count <= MOST_GIVEN:
        raise RefusedError(message("bad_count", MOST_GIVEN))
    left = stow(Stack(item, count), actor.character.bag_slots, realm.items)
    if left:
        return message("given_some", count - left.count, item)
    return message("given", count, item)


def _time(realm: Realm, actor: Actor, words: list[str]) -> Message:
    realm.sky.set_time(_option([word for word in words if word != "set"], TIME_NAMES))
    return message("time_set", realm.sky.clock)


def _weather(realm: Realm, actor: Actor, words: list[str]) -> Message:
    names: dict[Weather, str] = {"clear": "晴天", "rain": "雨天", "storm": "雷暴"}
    weather = _option(["storm" if word == "thunder" else word for word in words], names)
    if realm.options.weather not in ("auto", weather):
        raise RefusedError(message("weather_fixed"))
    realm.sky.set_weather(weather, realm.rng)
    realm.sky.overcast = max(realm.sky.overcast, 0.7) if weather != "clear" else 0.0
    return message("weather_set", message(f"weather_{weather}"))


def _set_mode(actor: Actor, mode: Mode) -> None:
    actor.character.mode = mode
    actor.motion.flying &= actor.character.creative


def _switch_mode(realm: Realm, actor: Actor, command: SetMode) -> None:
    if not realm.options.rules.locked:
        _set_mode(actor, command.mode)


def _mode(realm: Realm, actor: Actor, words: list[str]) -> Message:
    names: dict[Mode, str] = {"survival": "生存", "creative": "创造"}
    _set_mode(actor, _option(words, names))
    return message("mode_set", message(f"mode_{actor.character.mode}"))


def filling(realm: Realm, actor: Actor, words: list[str]) -> tuple[State, list[range]]:
    if len(words) != 7:
        raise UsageError
    names = {
        key: b.name
        for key, b in realm.blocks.declared.items()
        if key not in ("darkness", "unknown")
    }
    block, bracket, props = words[6].partition("[")
    state = realm.blocks.from_save(choose(block, names, "block") + bracket + props)
    return state, box(realm, actor, words[:6])


FEATURE = Feature(
    systems=[Answers],
    handlers={RunConsole: _run, SetMode: _switch_mode},
    console={
        "help": _help,
        "tp": _teleport,
        "give": _give,
        "time": _time,
        "weather": _weather,
        "mode": _mode,
        "seed": lambda realm, *_: message("seed", realm.terrain.seed),
    },
)
