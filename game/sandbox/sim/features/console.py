"""The console's commands."""

import itertools
import math
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from game.engine.errors import PlayerError
from game.engine.text.flow import clip
from game.sandbox.sim.bounds import WORLD_EDGE
from game.sandbox.sim.events import Edited
from game.sandbox.sim.hooks import Command, Feature
from game.sandbox.sim.inventory import Stack, stow
from game.sandbox.sim.player import Mode
from game.sandbox.sim.simulation import Simulation
from game.sandbox.sim.sky import TIMES, Weather

T = TypeVar("T")

MOST_GIVEN = 9999
MOST_FILLED = 32_768
HIGHEST = 1000


class UsageError(Exception):
    """The words do not fit the command; the console answers with its usage."""


def run(sim: Simulation, line: str) -> str:
    words = unicodedata.normalize("NFKC", line).lower().strip().removeprefix("/").split()
    command = sim.rules.commands.get(words[0] if words else "help")
    if command is None:
        return f"没有“{clip(words[0], 20)}”这条命令，输入 help 可以看到全部命令"
    try:
        return command.run(sim, words[1:])
    except UsageError:
        return f"用法：{command.usage}"
    except PlayerError as error:
        return str(error)


def choose(word: str, names: Mapping[str, str], kind: str) -> str:
    """The id that a word stands for: the id itself, or its Chinese name."""
    for key, name in names.items():
        if word in (key, name):
            return key
    similar = [key for key, name in names.items() if word in key or word in name][:6]
    hint = f"，是不是 {'、'.join(similar)}？" if similar else ""
    raise PlayerError(f"没有叫“{clip(word, 20)}”的{kind}{hint}")


def point(sim: Simulation, words: list[str]) -> tuple[float, float, float]:
    """Three numbers; `~` counts from where the player is."""
    try:
        x, y, z = (
            here + float(word[1:] or 0) if word.startswith("~") else float(word)
            for word, here in zip(words, sim.body.position, strict=True)
        )
    except ValueError:
        raise UsageError from None
    if not (abs(x) <= WORLD_EDGE and abs(y) <= WORLD_EDGE and 0 <= z <= HIGHEST):
        raise PlayerError(f"x、y 要在 ±{WORLD_EDGE} 以内，高度 z 在 0 到 {HIGHEST} 之间")
    return x, y, z


def _option(words: list[str], options: Mapping[T, str]) -> T:
    for option, name in options.items():
        if words in ([option], [name]):
            return option
    raise UsageError


def _help(sim: Simulation, words: list[str]) -> str:
    return "\n".join(f"{each.usage}　{each.summary}" for each in sim.rules.commands.values())


def _teleport(sim: Simulation, words: list[str]) -> str:
    sim.arrivals.go(point(sim, words))
    return "已传送到 {:z.1f} {:z.1f} {:z.1f}".format(*sim.body.position)


def _give(sim: Simulation, words: list[str]) -> str:
    if not 1 <= len(words) <= 2 or not all(word.isdecimal() for word in words[1:]):
        raise UsageError
    item = choose(words[0], {key: item.name for key, item in sim.items.items()}, "物品")
    count = int(words[1]) if words[1:] else 1
    if not 1 <= count <= MOST_GIVEN:
        raise PlayerError(f"数量要在 1 到 {MOST_GIVEN} 之间")
    left = stow(Stack(item, count), sim.player.bag_slots, sim.items)
    given = f"得到了 {count - (left.count if left else 0)} 个{sim.items[item].name}"
    return given + ("，背包装不下更多了" if left else "")


def _time(sim: Simulation, words: list[str]) -> str:
    names = dict(zip(TIMES, ("日出", "白天", "正午", "黄昏", "夜晚", "午夜"), strict=True))
    sim.sky.set_time(_option([word for word in words if word != "set"], names))
    return f"现在是 {sim.sky.clock}"


def _weather(sim: Simulation, words: list[str]) -> str:
    names: dict[Weather, str] = {"clear": "晴天", "rain": "雨天", "storm": "雷暴"}
    weather = _option(["storm" if word == "thunder" else word for word in words], names)
    if sim.options.weather not in ("auto", weather):
        raise PlayerError("这个世界的设置里固定了天气，请先改回“自然变化”")
    sim.sky.set_weather(weather, sim.random)
    sim.sky.overcast = max(sim.sky.overcast, 0.7) if weather != "clear" else 0.0
    return f"天气变成了{names[weather]}"


def set_mode(sim: Simulation, mode: Mode) -> None:
    sim.player.mode = mode
    sim.player.flying &= sim.player.creative


def _mode(sim: Simulation, words: list[str]) -> str:
    names: dict[Mode, str] = {"survival": "生存", "creative": "创造"}
    set_mode(sim, _option(words, names))
    return f"已切换到{names[sim.player.mode]}模式"


def _fill(sim: Simulation, words: list[str]) -> str:
    if len(words) != 7:
        raise UsageError
    names = {
        key: b.name for key, b in sim.blocks.declared.items() if key not in ("darkness", "unknown")
    }
    state = sim.blocks[choose(words[6], names, "方块")]
    corners = zip(point(sim, words[:3]), point(sim, words[3:6]), strict=True)
    xs, ys, zs = (range(math.floor(min(ends)), math.floor(max(ends)) + 1) for ends in corners)
    if len(xs) * len(ys) * len(zs) > MOST_FILLED:
        raise PlayerError(f"一次最多填 {MOST_FILLED} 格")
    cells = list(itertools.product(xs, ys, zs))
    if not all(map(sim.land.holds, cells)):
        raise PlayerError("范围超出了世界的高度，或者离你太远了")
    sim.set_blocks(dict.fromkeys(cells, state))
    sim.emit(Edited(sim.body.cell))
    return f"已把 {len(cells)} 格填成{state.block.name}"


FEATURE = Feature(
    commands={
        "help": Command("help", "列出命令", _help),
        "tp": Command("tp x y z", "传送（z 是高度，~ 是这里）", _teleport),
        "give": Command("give 物品 数量", "得到物品", _give),
        "time": Command("time day|noon|night", "改时间", _time),
        "weather": Command("weather clear|rain|storm", "改天气", _weather),
        "mode": Command("mode survival|creative", "换模式", _mode),
        "fill": Command("fill x y z x y z 方块", "填满一片区域", _fill),
        "seed": Command("seed", "显示种子", lambda sim, _: f"种子：{sim.terrain.seed}"),
    }
)
