"""A visit to another's world: the connection, and a client on it. It needs no window."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from game.engine.jobs import Progress
from game.sandbox.client.client import Client
from game.sandbox.common.guests import Persona
from game.sandbox.content.registry import Content
from game.sandbox.net.addresses import parse_address
from game.sandbox.net.guest import RemoteConnection, blaming_the_host
from game.sandbox.net.joining import Ticket, knock
from game.sandbox.net.keys import parse_code
from game.sandbox.net.packs import content_with
from game.sandbox.worldgen.realms import Terrains


class Visit:
    """Making one waits on the network, and raises PlayerError if the way is shut.

    `plain` is the game's own content, with no packs.
    """

    def __init__(
        self,
        address: str,
        code: str,
        persona: Persona,
        key: bytes,
        progress: Progress,
        plain: Content,
    ) -> None:
        link, welcome = knock(Ticket(parse_address(address), parse_code(code), persona), key)
        with ExitStack() as undo, tempfile.TemporaryDirectory() as scratch:
            undo.callback(link.close)
            progress.report(0.5)
            content = content_with(welcome.packs, Path(scratch)) if welcome.packs else plain
            terrains = Terrains(content, welcome.seed, welcome.height, welcome.land)
            self.connection = RemoteConnection(link, content, terrains)
            undo.callback(self.connection.close)
            with blaming_the_host():
                self.connection.wait_for_world()
                self.client = Client(content, terrains, self.connection)
            progress.report(1)
            undo.pop_all()
        self.connection.pose = self.client.motion.pose
