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
from game.engine.saves.storage import Store
from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.common.bounds import UNREADABLE
from game.sandbox.common.clock import STEP
from game.sandbox.common.movement import Controls
from game.sandbox.common.sky import Sky
from game.sandbox.content.loading import load_content
from game.sandbox.content.registry import Content
from game.sandbox.protocol.commands import Move, SetView
from game.sandbox.storage.archive import BUILT_KEY, CHUNK_KEY, Keys, unpack_names
from game.sandbox.storage.character import HOST, SavedActor
from game.sandbox.storage.exchange import UnplayableError
from game.sandbox.storage.guests import GUESTS, Guests
from game.sandbox.storage.migration import migrate
from game.sandbox.storage.worlds import Meta
from game.sandbox.voxels.blocks import UNKNOWN_STATES
from game.sandbox.world.arrivals import send
from game.sandbox.world.features import RULES
from game.sandbox.world.timers import Waiting
from game.sandbox.world.world import World

LONGEST_KEY = 200
PLAYED_SECONDS = 1.1  # long enough for all that happens once a second
MOST_CPU_SECONDS = 20  # for playing them; an ordinary world takes a thousandth of this
VIEW = 16  # blocks


def record_types(content: Content) -> Mapping[str, Any]:
    in_realms = {"timers": Waiting} | {each.key: each.record for each in RULES.systems if each.key}
    realms = {f"{realm}/{key}": kind for realm in content.realms for key, kind in in_realms.items()}
    return {"meta": Meta, f"actor/{HOST}": SavedActor, "sky": Sky, GUESTS: Guests, **realms}


def _decode(key: str, data: bytes | None, kind: Any) -> Any:
    try:
        return msgspec.json.decode(data or b"", type=kind)
    except UNREADABLE as error:
        field = str(error).partition(" - at `$")[2].removesuffix("`")
        raise UnplayableError(f"{key}{field} 的内容不对") from error


def _check_records(store: Store, content: Content, progress: Progress) -> None:
    types, names = record_types(content), set[str]()
    height = _decode("meta", store.read("meta"), Meta).height
    for key, data in store.records(progress):
        if len(key) > LONGEST_KEY:
            raise UnplayableError("有一条记录的名字太长")
        if CHUNK_KEY.fullmatch(key):
            try:
                names.update(unpack_names(data, height)[0])
            except PlayerError as error:
                raise UnplayableError(f"{key} 的内容不对") from error
        elif key.startswith("actor/"):
            _decode(key, data, SavedActor)
        elif kind := Keys if BUILT_KEY.fullmatch(key) else types.get(key):
            _decode(key, data, kind)
    states = content.blocks.states.values()
    if len(names - {state.name for state in states if state.id != "unknown"}) > UNKNOWN_STATES:
        raise UnplayableError("不认识的方块太多了，请先装回它用到的内容包")


def _play(store: Store, content: Content, progress: Progress) -> None:
    """Visit each realm that has been visited, let it run, and save."""
    deadline = time.thread_time() + MOST_CPU_SECONDS
    with closing(World(store, content, RULES, random.Random(0))) as world:
        actor = world.join()
        world.apply(actor, SetView(VIEW, 4 * VIEW))
        others = (realm for realm in content.realms if store.keys(f"{realm}/"))
        for realm in dict.fromkeys((actor.realm, *others)):
            send(world.realm_of(actor), actor, actor.body.position, to=realm)
            for number in range(round(PLAYED_SECONDS / STEP)):
                progress.report(1)
                world.apply(actor, Move(number, Controls(), 0, 0))
                world.load(wait=True)
                world.advance(STEP)
                world.take_events(actor)
                if time.thread_time() > deadline:
                    raise UnplayableError("里面的东西多得运行不动")
        world.save()


def check_world(content: Content, file: Path, progress: Progress) -> None:
    """Raises UnplayableError, which says why not. The file is not changed."""
    with closing(Store(file, detached=True)) as store:
        try:
            migrate(store, content)
            _check_records(store, content, progress)
            _play(store, content, progress)
        except (CancelledError, UnplayableError):
            raise
        except PlayerError as error:
            raise UnplayableError(str(error)) from error
        except Exception as error:  # whatever it is, it would have ended the game
            raise UnplayableError("试着进入时出了错") from error


class Inspector:
    """For an import of everything, which the hub makes without opening the sandbox."""

    def __init__(self, data: Path) -> None:
        self._data = data

    def check_content(self) -> None:
        looks_of(load_content(self._data).blocks)

    def check_world(self, file: Path, progress: Progress) -> None:
        check_world(self._content, file, progress)

    @cached_property
    def _content(self) -> Content:
        try:
            return load_content(self._data)
        except PlayerError:  # a broken pack here is no fault of the world's
            return load_content()
