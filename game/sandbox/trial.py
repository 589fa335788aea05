"""Whether a world from elsewhere can be played: every record is checked, and then it is played."""

import random
import time
from collections.abc import Mapping
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from game.engine.errors import PlayerError
from game.engine.jobs import CancelledError, Progress
from game.engine.storage import Store
from game.sandbox.saves import Meta
from game.sandbox.session import Session
from game.sandbox.sim.content import Content
from game.sandbox.sim.features import FEATURES
from game.sandbox.sim.packs import load_content
from game.sandbox.sim.player import Controls, Player
from game.sandbox.sim.simulation import STEP, Rules
from game.sandbox.sim.sky import Sky
from game.sandbox.world.archive import BUILT_KEY, CHUNK_KEY, Keys, unpack_names
from game.sandbox.world.blocks import UNKNOWN_STATES

LONGEST_KEY = 200
PLAYED_SECONDS = 1.1  # long enough for all that happens once a second
MOST_CPU_SECONDS = 20  # for playing them; an ordinary world takes a thousandth of this
VIEW = 8  # blocks
UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class UnplayableError(PlayerError):
    pass


def record_types(rules: Rules) -> Mapping[str, Any]:
    systems = {f"{r}/{s.key}": s.record for r in rules.realms for s in rules.systems if s.key}
    return {"meta": Meta, "player": Player, "sky": Sky, **systems}


def _decode(key: str, data: bytes | None, kind: Any) -> Any:
    try:
        return msgspec.json.decode(data or b"", type=kind)
    except UNREADABLE as error:
        field = str(error).partition(" - at `$")[2].removesuffix("`")
        raise UnplayableError(f"{key}{field} 的内容不对") from error


def _check_records(store: Store, content: Content, rules: Rules, progress: Progress) -> None:
    types, names = record_types(rules), set[str]()
    height = _decode("meta", store.read("meta"), Meta).height
    for key, data in store.records(progress):
        if len(key) > LONGEST_KEY:
            raise UnplayableError("有一条记录的名字太长")
        if CHUNK_KEY.fullmatch(key):
            try:
                names.update(unpack_names(data, height)[0])
            except PlayerError as error:
                raise UnplayableError(f"{key} 的内容不对") from error
        elif kind := Keys if BUILT_KEY.fullmatch(key) else types.get(key):
            _decode(key, data, kind)
    states = content.blocks.states.values()
    if len(names - {state.name for state in states if state.id != "unknown"}) > UNKNOWN_STATES:
        raise UnplayableError("不认识的方块太多了，请先装回它用到的内容包")


def _play(store: Store, content: Content, rules: Rules, progress: Progress) -> str:
    """Enter the player's realm, let it run, and save it. Returns the realm."""
    deadline = time.thread_time() + MOST_CPU_SECONDS
    with closing(Session(store, content, rules, random.Random(0))) as session:
        sim = session.sim
        session.streamer.follow(sim.body.x, sim.body.y, VIEW, 4 * VIEW, 0)
        session.streamer.settle()
        for _ in range(round(PLAYED_SECONDS / STEP)):
            progress.report(1)
            sim.advance(Controls(), STEP)
            if time.thread_time() > deadline:
                raise UnplayableError("里面的东西多得运行不动")
        session.save("")
    return sim.realm


def check_world(file: Path, content: Content, rules: Rules, progress: Progress) -> None:
    """Raises UnplayableError, which says why not. The file is not changed."""
    with closing(Store(file, detached=True)) as store:
        _check_records(store, content, rules, progress)
        try:
            first = _play(store, content, rules, progress)
            for realm in rules.realms.keys() - {first}:
                if store.keys(f"{realm}/"):
                    player = _decode("player", store.read("player"), Player)
                    store.save({"player": msgspec.structs.replace(player, realm=realm)})
                    _play(store, content, rules, progress)
        except (CancelledError, UnplayableError):
            raise
        except PlayerError as error:
            raise UnplayableError(str(error)) from error
        except Exception as error:  # whatever it is, it would have ended the game
            raise UnplayableError("试着进入时出了错") from error


class Inspector:
    """For an import of everything, which the hub makes without opening the sandbox."""

    def __init__(self, data: Path) -> None:
        self._data, self._rules = data, Rules(FEATURES)

    def check_content(self) -> None:
        _ = load_content(self._data).looks

    def check_world(self, file: Path, progress: Progress) -> None:
        check_world(file, self._content, self._rules, progress)

    @cached_property
    def _content(self) -> Content:
        try:
            return load_content(self._data)
        except PlayerError:  # a broken pack here is no fault of the world's
            return Content()
