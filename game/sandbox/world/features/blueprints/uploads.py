"""Clips that clients send in pieces, and boxes that they ask for. The world opens no file."""

import math

import msgspec

from game.sandbox.common.bounds import UNREADABLE
from game.sandbox.protocol.commands import LARGEST_UPLOAD, ClipPiece, FetchBox, HoldBlueprint
from game.sandbox.protocol.events import BoxCopied, PieceTaken
from game.sandbox.protocol.messages import Message, message
from game.sandbox.voxels.clips import Clip, PackedClip, Region
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.console import RefusedError, UsageError, point
from game.sandbox.world.features.tools.clipboard import copy, hold, paste
from game.sandbox.world.features.tools.edits import require_within_limits
from game.sandbox.world.realm import Realm, System


class Uploads(System):
    def __init__(self, realm: Realm, saved: None) -> None:
        super().__init__(realm, saved)
        self._received: dict[str, bytearray] = {}  # by actor

    def add(self, actor: Actor, piece: ClipPiece) -> None:
        """A piece out of turn, or past the limit, voids them all."""
        data = self._received.pop(actor.name, None) if piece.start else bytearray()
        if data is not None and len(data) == piece.start <= LARGEST_UPLOAD - len(piece.data):
            data += piece.data
            self._received[actor.name] = data
            actor.emit(PieceTaken(len(data)))

    def take(self, actor: Actor) -> Clip:
        try:
            data = self._received.pop(actor.name, b"")
            clip = msgspec.msgpack.decode(data, type=PackedClip).unpack()
        except (*UNREADABLE, ValueError):
            raise RefusedError(message("blueprint_not_received")) from None
        if not all(name.partition("[")[0] in self.realm.blocks.declared for name in clip.palette):
            raise RefusedError(message("blueprint_not_received"))
        return clip


def add_piece(realm: Realm, actor: Actor, piece: ClipPiece) -> None:
    realm.system(Uploads).add(actor, piece)


def paste_upload(realm: Realm, actor: Actor, words: list[str]) -> Message:
    """The client has read the file that the line names, and sent it."""
    if len(words) < 4:
        raise UsageError
    x, y, z = map(math.floor, point(realm, actor, words[-3:]))
    clip = realm.system(Uploads).take(actor)
    return paste(realm, actor, clip, (x, y, z), message("blueprint_pasted", *clip.size))


def hold_upload(realm: Realm, actor: Actor, command: HoldBlueprint) -> None:
    if not actor.character.creative:
        raise RefusedError(message("tools_creative_only"))
    hold(realm, actor, realm.system(Uploads).take(actor))


def send_box(realm: Realm, actor: Actor, command: FetchBox) -> None:
    region = Region.between(*command.corners)
    require_within_limits(region)
    if region.low[2] < 0 or region.high[2] > realm.land.height:
        raise RefusedError(message("edit_too_high", realm.land.height))
    if not all(key in realm.land.chunks for key in region.chunks()):
        raise RefusedError(message("blueprint_too_far"))
    actor.emit(BoxCopied(copy(realm, region).pack()))
