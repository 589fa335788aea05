"""What screens may ask of the game that holds them. Only that game knows the world itself."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from game.engine.game import Game
from game.engine.jobs import Progress
from game.engine.ui.widget import Widget
from game.sandbox.common.guests import GuestRole, Persona
from game.sandbox.content.nature import LandId
from game.sandbox.storage.guests import Guest
from game.sandbox.storage.worlds import Entry, Meta, Worlds


class Invitation(Protocol):
    """A world that is open to guests."""

    addresses: list[str]

    @property
    def code(self) -> str: ...

    @property
    def guests(self) -> Mapping[str, Guest]: ...

    def is_here(self, guest: str) -> bool: ...

    def change_code(self) -> None: ...

    def set_role(self, guest: str, role: GuestRole) -> None: ...

    def set_removed(self, guest: str, removed: bool) -> None: ...


class NearbyWorld(NamedTuple):
    address: str
    name: str
    host: str
    players: int
    same_version: bool
    picture: bytes


class Search(Protocol):
    def worlds(self) -> Sequence[NearbyWorld]: ...

    def close(self) -> None: ...


class Host(Game):
    worlds: Worlds
    latest: Entry | None  # the world that 继续游戏 opens
    next_seed: int  # for a new world, unless the player types one

    def find_latest(self) -> None:
        raise NotImplementedError

    def expect_world(self, seed: int, height: int, land: LandId) -> None:
        """Such a world may be made soon."""
        raise NotImplementedError

    def create_world(self, meta: Meta) -> None:
        raise NotImplementedError

    def open_world(self, path: Path) -> None:
        raise NotImplementedError

    def try_world(self, file: Path, progress: Progress) -> None:
        """Raises UnplayableError unless it can be played."""
        raise NotImplementedError

    def save_by_hand(self) -> None:
        raise NotImplementedError

    def leave_world(self) -> None:
        raise NotImplementedError

    def leave_to_hub(self) -> None:
        raise NotImplementedError

    def invite(self) -> Invitation:
        """Open the world to guests, if it is not yet."""
        raise NotImplementedError

    def stop_inviting(self) -> None:
        raise NotImplementedError

    def take_persona(self, persona: Persona) -> bool:
        """False if a guest has that name."""
        raise NotImplementedError

    def search(self) -> Search:
        raise NotImplementedError

    def join_world(self, screen: Widget, address: str, code: str, persona: Persona) -> None:
        raise NotImplementedError
