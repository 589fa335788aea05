"""What crosses the wire, as MessagePack. From `Request` on, it is sealed."""

import hashlib
import re
from functools import cache
from typing import Annotated, Literal, get_args

import msgspec

from game import __version__
from game.sandbox.common.guests import MOST_PLAYERS, Persona
from game.sandbox.content.loading import BASE_PACK
from game.sandbox.content.nature import LandId
from game.sandbox.protocol.commands import AnyCommand
from game.sandbox.protocol.events import AnyEvent, EntitiesChanged
from game.sandbox.protocol.views import AnyEntity, AnyWindow
from game.sandbox.voxels.chunks import HIGHEST_WORLD

LARGEST_PICTURE = 48_000
Key32 = Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]
Short = Annotated[str, msgspec.Meta(max_length=64)]
Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
Reason = Literal["code", "slow", "full", "name", "removed", "closed", "replaced", "broken"]
REASONS: dict[Reason, str] = {
    "code": "邀请码不对。请看房主“邀请朋友”里显示的六位邀请码。",
    "slow": "邀请码输错的次数太多了，请等半分钟再试。",
    "full": f"这个世界已经满了，最多 {MOST_PLAYERS} 人。",
    "name": "这个世界里已经有人用了这个名字，请换一个。",
    "removed": "房主把你请出了这个世界。",
    "closed": "房主关闭了这个世界。你的东西都存在房主那里。",
    "replaced": "你在另一个窗口进入了这个世界。",
    "broken": "连接出了问题，已经断开。你的东西都存在房主那里。",
}
# Entities are drawn, and never simulated, so a thousandth of a block is enough.
_FINE_DIGITS = re.compile(rb"(?<=[\[,])(-?\d+\.\d{3})\d+(?=[,\]])")


class Wire(msgspec.Struct, frozen=True, array_like=True, tag=True): ...


class Query(Wire, frozen=True):
    padding: bytes  # so that an answer is never larger than what asked for it


class Listing(Wire, frozen=True):
    """All that is told to someone who lacks the code. It must stay readable by every version."""

    version: Short
    instance: Short  # tells one world from another, whichever address it answers on
    name: Short
    host: Short
    players: Annotated[int, msgspec.Meta(ge=0, le=99)]
    port: Annotated[int, msgspec.Meta(ge=1, lt=2**16)]


class Hello(Wire, frozen=True):
    listing: Listing
    picture: Annotated[bytes, msgspec.Meta(max_length=LARGEST_PICTURE)]
    salt: Annotated[bytes, msgspec.Meta(min_length=16, max_length=16)]  # of the code
    key: Key32  # public, and for this connection alone


class Knock(Wire, frozen=True):
    key: Key32  # the guest's public key, by which the world knows them
    nonce: Key32
    proof: Key32  # of the code, and of holding that key


class Refusal(Wire, frozen=True):
    reason: Reason


class Accepted(Wire, frozen=True): ...


class Request(Wire, frozen=True):
    persona: Persona


class Welcome(Wire, frozen=True):
    seed: Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]
    height: Annotated[int, msgspec.Meta(ge=96, le=HIGHEST_WORLD)]
    land: LandId
    packs: list[dict[str, bytes]]


class Commands(Wire, frozen=True):
    all: Annotated[list[AnyCommand], msgspec.Meta(max_length=256)]


class Events(Wire, frozen=True):
    applied: Count  # how many of the guest's commands these follow
    tick: Count  # the world's latest
    all: list[AnyEvent]
    entities: bytes = b""  # `EntitiesChanged` as rounded JSON, which compresses well


class Describe(Wire, frozen=True):
    """A script asks for its `state`."""


class Described(Wire, frozen=True):
    state: bytes


FromGuest = Request | Commands | Describe
FromHost = Welcome | Events | Described | Refusal


def pack_entities(changes: EntitiesChanged) -> bytes:
    return _FINE_DIGITS.sub(rb"\1", msgspec.json.encode(changes))


@cache
def version() -> str:
    """Two programs can play together only if their messages and their content are the same."""
    digest = hashlib.sha256()
    for union in (AnyCommand, AnyEvent, AnyEntity, AnyWindow, FromGuest, FromHost):
        digest.update(
            repr([(each.__name__, each.__struct_fields__) for each in get_args(union)]).encode()
        )
    for file in sorted(BASE_PACK.glob("*/*.toml"), key=lambda path: path.parts[-2:]):
        digest.update(file.read_bytes().replace(b"\r", b""))
    return f"{__version__}+{digest.hexdigest()[:8]}"
