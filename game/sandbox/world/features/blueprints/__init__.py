"""Blueprints in the world: pasted at once, or standing as ghosts to be built by hand."""

from typing import Any

from game.sandbox.protocol import commands as c
from game.sandbox.protocol.events import Notice
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.blueprints import sites, uploads
from game.sandbox.world.features.console import RefusedError
from game.sandbox.world.realm import Feature, Handler, Realm


def _answering(handler: Handler) -> Handler:
    def handle(realm: Realm, actor: Actor, command: Any) -> None:
        try:
            handler(realm, actor, command)
        except RefusedError as refusal:
            actor.emit(Notice(refusal.answer))

    return handle


FEATURE = Feature(
    [uploads.Uploads, sites.BuildingSites],
    handlers={
        c.ClipPiece: uploads.add_piece,
        c.HoldBlueprint: _answering(uploads.hold_upload),
        c.FetchBox: _answering(uploads.send_box),
        c.RaiseSite: _answering(sites.raise_site),
        c.MoveSite: _answering(sites.move_site),
        c.RemoveSite: _answering(sites.remove_site),
    },
    console={"paste": uploads.paste_upload},
)
