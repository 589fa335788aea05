"""Where a song's samples come from: a file, decoded as it is read, or a synthesiser."""

from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.errors import PlayerError, explain
from game.engine.playback import mp3, ogg
from game.engine.sound.audio import as_stream
from models_procedural.synth import RATE, Samples

Chunks = Generator[NDArray[np.int16], None, None]  # each has a row for each frame

SUFFIXES = (".mp3", ".flac", ".ogg", ".oga", ".wav")
FAR = 60.0  # seconds into an MP3; further on, its headers find a place faster than its decoder
MISSING = "找不到文件，它可能被移动、改名或删除了"
DAMAGED = "文件已损坏，或者不是 MP3、FLAC、OGG、WAV 音频"


class Source(NamedTuple):
    rate: int
    chunks: Callable[[float], Chunks]  # stereo, a second at a time, from that many seconds in


def file_source(path: Path, rate: int, *, exact: bool = False) -> Source:
    """Unless `exact`, a start far into an MP3 is quick, and up to 50 ms out."""
    return Source(rate, partial(decode, path, rate, exact=exact))


def synth_source(make: Callable[[], Samples]) -> Source:
    def chunks(start: float) -> Chunks:
        sound = as_stream(make())
        for first in range(round(start * RATE), len(sound), RATE):
            second = np.clip(sound[first : first + RATE], -1, 1) * 32767
            yield second.astype(np.int16)[:, None].repeat(2, axis=1)

    return Source(RATE, chunks)


class _Tail:
    """A file from an offset on, as miniaudio's `StreamableSource`."""

    def __init__(self, file: BinaryIO, offset: int) -> None:
        self._file, self._offset = file, offset
        self.read, self.close = file.read, file.close
        self.error_in_readcallback: Exception | None = None
        file.seek(offset)

    def seek(self, offset: int, origin: Any) -> bool:
        try:
            self._file.seek(offset + self._offset * (origin.value == 0), origin.value)
        except OSError:
            return False
        return True


def decode(
    path: Path,
    rate: int,
    start: float = 0,
    *,
    channels: int = 2,
    frames: int = 0,
    exact: bool = True,
) -> Chunks:
    """A file's samples from `start` seconds on. It is opened at the first `next`, and only read."""
    import miniaudio

    form = {"nchannels": channels, "sample_rate": rate, "frames_to_read": frames or rate}
    try:
        with ExitStack() as stack:
            file = stack.enter_context(path.open("rb"))  # which says why it cannot be read
            magic = file.read(4)
            if magic == ogg.MAGIC and not ogg.headers_are_whole(file):
                raise PlayerError(DAMAGED)
            place = {"seek_frame": round(start * rate)}
            if start > FAR and not exact and _is_mp3(magic, path):
                if (offset := mp3.offset_of(file, start)) is None:
                    return
                stream = miniaudio.stream_any(_Tail(file, offset), miniaudio.FileFormat.MP3, **form)
            elif _is_unicode(path):  # on Windows this goes through the wide-character API
                stream = miniaudio.stream_file(str(path), **form, **place)
            else:
                stream = miniaudio.stream_any(_Tail(file, 0), **form, **place)
            for chunk in stack.enter_context(closing(stream)):
                yield np.frombuffer(chunk, np.int16).reshape(-1, channels)
    except FileNotFoundError as error:
        raise PlayerError(MISSING) from error
    except OSError as error:
        raise PlayerError(explain(error)) from error
    except miniaudio.MiniaudioError as error:
        if not (start and "seek" in str(error)):  # a start past the end is the end
            raise PlayerError(DAMAGED) from error


def _is_mp3(magic: bytes, path: Path) -> bool:
    """Downloads are often named .mp3 whatever they hold."""
    return path.suffix.lower() == ".mp3" and magic not in (b"fLaC", ogg.MAGIC, b"RIFF")


def _is_unicode(path: Path) -> bool:
    """An archive from Windows may leave GBK bytes in a name on Linux."""
    return not any("\ud800" <= char <= "\udfff" for char in str(path))
