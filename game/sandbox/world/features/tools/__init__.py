"""Builders' tools: edits of many blocks, the clipboard, the mirror, and undo."""

from game.sandbox.protocol.messages import Message, message
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.console import RefusedError, UsageError
from game.sandbox.world.features.tools.editor import Editor
from game.sandbox.world.realm import ConsoleCommand, Feature, Realm


def _stepping(redo: bool) -> ConsoleCommand:
    def run(realm: Realm, actor: Actor, words: list[str]) -> Message:
        if words:
            raise UsageError
        if not actor.character.creative:
            raise RefusedError(message("tools_creative_only"))
        return realm.system(Editor).undo(actor, redo=redo)

    return run


FEATURE = Feature([Editor], console={"undo": _stepping(False), "redo": _stepping(True)})
