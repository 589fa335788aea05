"""Playing together, as the game holds it: a world opened to guests, or a visit to another's."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from game.engine.saves.storage import Store
from game.engine.settings import Settings
from game.sandbox.client.ui.host import NearbyWorld
from game.sandbox.common.guests import parse_role
from game.sandbox.net.addresses import (
    EVERYWHERE,
    LOOPBACK,
    PORT,
    Address,
    own_networks,
)
from game.sandbox.net.discovery import Browser
from game.sandbox.net.keys import new_code, new_private_key
from game.sandbox.net.messages import Key32, version
from game.sandbox.net.packs import gather_packs
from game.sandbox.net.server import Server
from game.sandbox.storage.guests import Guest
from game.sandbox.world.world import World

IDENTITY = "sandbox/identity"


class _Identity(msgspec.Struct):
    key: Key32


def _loopback(settings: Settings) -> bool:
    return settings.choice("sandbox.network") == "loopback"


class OpenWorld:
    """The `Invitation` of the pause menu."""

    def __init__(self, world: World, settings: Settings, data_folder: Path) -> None:
        address = Address(LOOPBACK if _loopback(settings) else EVERYWHERE, PORT)
        self.server = Server(world, address, new_code(), gather_packs(data_folder), any_port=True)
        self.server.new_role = parse_role(settings.choice("sandbox.guest_role"))
        self.set_role, self.set_removed = self.server.set_role, self.server.set_removed
        host, port = self.server.door.address
        own = (str(each.ip) for each in own_networks() if not each.is_loopback)
        self.addresses = [
            str(Address(each, port)) for each in (own if host == EVERYWHERE else [host])
        ]

    @property
    def code(self) -> str:
        return self.server.door.code

    @property
    def guests(self) -> Mapping[str, Guest]:
        return self.server.guests

    def is_here(self, guest: str) -> bool:
        return guest in self.server.seats

    def change_code(self) -> None:
        self.server.door.set_code(new_code())


class Search:
    def __init__(self, settings: Settings) -> None:
        self._browser = Browser(loopback=_loopback(settings))
        self.close = self._browser.close

    def worlds(self) -> Sequence[NearbyWorld]:
        return [
            NearbyWorld(
                *(str(each.address), each.listing.name, each.listing.host, each.listing.players),
                *(each.listing.version == version(), each.picture),
            )
            for each in self._browser.worlds
        ]


def private_key(profile: Store) -> bytes:
    """Worlds know a guest by it. It is made when first needed, and never by a seeded generator."""
    if not (identity := profile.load(IDENTITY, _Identity)):
        profile.save({IDENTITY: (identity := _Identity(new_private_key()))})
        profile.flush()  # or after a kill they would come back a stranger
    return identity.key
