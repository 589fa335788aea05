"""Builders' tools: edits of many blocks, the clipboard, the mirror, and undo."""

from functools import partial
from typing import get_args

from game.sandbox.protocol.tools import AnyToolCommand
from game.sandbox.world.features.tools.editor import Editor
from game.sandbox.world.features.tools.handlers import fill, handle, undo
from game.sandbox.world.realm import Feature

FEATURE = Feature(
    [Editor],
    handlers=dict.fromkeys(get_args(AnyToolCommand), handle),
    console={"fill": fill, "undo": undo, "redo": partial(undo, redo=True)},
)
