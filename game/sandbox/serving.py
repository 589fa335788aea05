"""`--serve`: one world, open to guests, with no window."""

import datetime
import os
import random
import signal
import threading
import time
import unicodedata
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from queue import SimpleQueue

import msgspec

from game.engine.errors import PlayerError
from game.engine.pacing import LONGEST_STEP
from game.engine.saves.storage import Store
from game.engine.saves.storefile import BusyStoreError
from game.engine.settings import Settings
from game.sandbox.common.clock import STEP
from game.sandbox.common.guests import ROLE_NAMES, parse_role, same_name
from game.sandbox.content.loading import load_content
from game.sandbox.net.addresses import EVERYWHERE, PORT, Address, own_networks, parse_address
from game.sandbox.net.keys import new_code, parse_code
from game.sandbox.net.packs import gather_packs
from game.sandbox.net.server import Server
from game.sandbox.storage.worlds import LONGEST_NAME, Meta, Worlds, opened
from game.sandbox.world.features import RULES
from game.sandbox.world.world import World

EMPTY_STEP = 0.05  # seconds
USAGE = "命令：list｜role visitor|player|builder 名字｜remove 名字｜allow 名字｜code｜stop"


def _now() -> str:
    return datetime.datetime.now().isoformat()


def _say(line: str) -> None:
    with suppress(OSError):  # whoever was reading has gone
        print(line, flush=True)


def _find_or_make(worlds: Worlds, name: str, seed: int | None, settings: Settings) -> Path:
    name = Meta(name, 0).name
    entries = worlds.entries()
    found = [each for each in entries if each.name == name]
    # An open world cannot be read, and only a backup tells its name. A twin would hide it.
    for each in found or [each for each in entries if not each.last_name]:
        if isinstance(each.problem, BusyStoreError):
            raise PlayerError(f"“{name}”可能已经在另一个方寸窗口里开着了，请先关掉那个世界。")
    if found:
        return found[0].path  # the last played
    if len(name) > LONGEST_NAME:
        raise PlayerError(f"世界的名字最多 {LONGEST_NAME} 个字。")
    chosen = {
        key: settings.choice(f"sandbox.{key}")
        for key in ("land", "height", "difficulty", "weather", "mode")
    }
    chosen |= {"name": name, "seed": str(random.randrange(10**9) if seed is None else seed)}
    try:
        return worlds.create(msgspec.convert(chosen, Meta, strict=False))
    except msgspec.ValidationError:
        raise PlayerError("种子太大了。") from None


def serve(
    data: Path,
    name: str,
    listen: str | None,
    code: str | None,
    seed: int | None,
    overrides: Sequence[str],
) -> None:
    settings = Settings(Store(None))
    for assignment in overrides:
        settings.override(assignment)
    address = parse_address(listen) if listen else Address(EVERYWHERE, PORT)
    code, content = parse_code(code) if code else new_code(), load_content(data)
    orders: SimpleQueue[str] = SimpleQueue()
    for request in _stop_signals():
        signal.signal(request, lambda *_: orders.put("stop"))
    path = _find_or_make(Worlds(data), name, seed, settings)
    with (
        opened(path, backed_up=True) as store,
        closing(World(store, content, RULES, random.Random(seed), _now)) as world,
    ):
        with closing(Server(world, address, code, gather_packs(data))) as server:
            server.new_role = parse_role(settings.choice("sandbox.guest_role"))
            _announce(world, server)
            threading.Thread(None, _read_orders, "orders", [orders], daemon=True).start()
            _run(world, server, orders)
        world.save(leaving=True)
        store.require_written()
    _say("已保存。")


def _stop_signals() -> list[signal.Signals]:
    """Also a closed terminal, unless under `nohup`, and Ctrl-Break on Windows."""
    others = (each for each in signal.Signals if each.name in ("SIGHUP", "SIGBREAK"))
    heeded = (each for each in others if signal.getsignal(each) != signal.SIG_IGN)
    return [signal.SIGINT, signal.SIGTERM, *heeded]


def _announce(world: World, server: Server) -> None:
    server.on_news = _say
    server.show_picture(world.store.read("thumbnail"))
    host, port = server.door.address
    hosts = [str(each.ip) for each in own_networks()] if host == EVERYWHERE else [host]
    where = "、".join(f"{each}:{port}" for each in hosts)
    _say(f"“{world.meta.name}”已开放：{where}　邀请码 {server.door.code}")
    _say(f"按 Ctrl-C 保存并关闭。{USAGE}")


def _read_orders(orders: "SimpleQueue[str]") -> None:
    """Not through `sys.stdin`, whose lock would hold up the exit."""
    if hasattr(signal, "SIGTTIN"):  # in a shell's background, reading would stop the process
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTTIN])
    encoding = os.device_encoding(0) or "utf-8"  # a Chinese Windows console types GBK
    with suppress(OSError), os.fdopen(os.dup(0), "rb", buffering=0) as source:
        for line in source:
            orders.put(line.decode(encoding, "replace"))


def _run(world: World, server: Server, orders: "SimpleQueue[str]") -> None:
    last = time.monotonic()
    while True:
        time.sleep(max(0.0, last + (STEP if server.seats else EMPTY_STEP) - time.monotonic()))
        now = time.monotonic()
        dt, last = min(now - last, LONGEST_STEP), now
        server.take_commands()
        world.advance(dt)
        server.send_events()
        world.store.require_sound()
        while not world.store.problems.empty():
            _say(world.store.problems.get())
        while not orders.empty():
            if (words := unicodedata.normalize("NFKC", orders.get()).split()) == ["stop"]:
                return
            _say(_obey(server, words))


def _obey(server: Server, words: list[str]) -> str:
    match words:
        case ["list"]:
            lines = (
                f"{each.persona.name}　{ROLE_NAMES[each.role]}"
                + "　在线" * (key in server.seats)
                + "　已请出" * each.removed
                for key, each in server.guests.items()
            )
            return "\n".join(lines) or "还没有人来过。"
        case ["code"]:
            server.door.set_code(new_code())
            return f"新的邀请码：{server.door.code}"
        case ["role", ("visitor" | "player" | "builder") as role, *name] if guest := _named(
            server, name
        ):
            server.set_role(guest, parse_role(role))
        case [("remove" | "allow") as verb, *name] if guest := _named(server, name):
            server.set_removed(guest, verb == "remove")
        case ["role", "visitor" | "player" | "builder", _, *_] | ["remove" | "allow", _, *_]:
            return f"没有这个人。{USAGE}"
        case _:
            return USAGE
    return "好了。"


def _named(server: Server, words: list[str]) -> str | None:
    name = " ".join(words)
    return next(
        (key for key, each in server.guests.items() if same_name(each.persona.name, name)), None
    )
