"""Sends a clip to the world in pieces, each after the one before has been taken."""

from collections.abc import Callable

import msgspec

from game.engine.errors import PlayerError
from game.sandbox.protocol.commands import LARGEST_UPLOAD, PIECE, ClipPiece, Command
from game.sandbox.protocol.events import PieceTaken
from game.sandbox.voxels.clips import Clip


def packed(clip: Clip) -> bytes:
    data = msgspec.msgpack.encode(clip.pack())
    if len(data) > LARGEST_UPLOAD:
        raise PlayerError(f"这份蓝图的内容太多了，压缩后最多 {LARGEST_UPLOAD >> 20} MB。")
    return data


class Upload:
    """`then` is the command that uses the clip."""

    def __init__(self, send: Callable[[Command], object], data: bytes, then: Command) -> None:
        self._send, self._data, self._then, self._sent = send, data, then, 0

    def send_next(self) -> None:
        start, self._sent = self._sent, self._sent + PIECE
        self._send(ClipPiece(start, self._data[start : self._sent]))
        if self._sent >= len(self._data):
            self._send(self._then)

    def on_taken(self, event: PieceTaken) -> None:
        if event.end == self._sent < len(self._data):
            self.send_next()
