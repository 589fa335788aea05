"""Song files as people have them, made by code: every format, and tags in every encoding."""

import io
import struct
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
from numpy.typing import NDArray
from PIL import Image

RATE = 22_050
FORMATS = {".mp3": "MP3", ".flac": "FLAC", ".ogg": "OGG", ".wav": "WAV"}


def encoded(sound: NDArray[Any], suffix: str, rate: int = RATE) -> bytes:
    data = io.BytesIO()
    with soundfile.SoundFile(data, "w", rate, 1, format=FORMATS[suffix]) as file:
        for start in range(0, len(sound), rate):
            file.write(sound[start : start + rate])
    return data.getvalue()


@cache
def tone(suffix: str, seconds: float, pitch: float = 440) -> bytes:
    time = np.arange(int(seconds * RATE)) / RATE
    return encoded(0.4 * np.sin(2 * np.pi * pitch * time), suffix)


def picture(color: str, side: int = 64) -> bytes:
    data = io.BytesIO()
    Image.new("RGB", (side, side), color).save(data, "JPEG")
    return data.getvalue()


def id3(encoding: str = "utf-16", cover: bytes | None = None, **fields: object) -> bytes:
    """An ID3v2.3 tag. Any encoding but UTF-16 is passed off as Latin-1, as Chinese programs did."""
    names = {
        "title": b"TIT2",
        "artist": b"TPE1",
        "album": b"TALB",
        "track": b"TRCK",
        "year": b"TYER",
    }
    mark = b"\1" if encoding == "utf-16" else b"\0"
    frames = [(names[name], mark + str(text).encode(encoding)) for name, text in fields.items()]
    frames += [(b"APIC", b"\0image/jpeg\0\3\0" + cover)] if cover else []
    body = b"".join(name + struct.pack(">IH", len(data), 0) + data for name, data in frames)
    return b"ID3\3\0\0" + bytes(len(body) >> shift & 127 for shift in (21, 14, 7, 0)) + body


def id3v1(title: str, artist: str, album: str, encoding: str = "gbk") -> bytes:
    fields = (text.encode(encoding)[:30].ljust(30, b"\0") for text in (title, artist, album))
    return b"TAG" + b"".join(fields) + bytes(34) + b"\xff"


def wav_with_info(
    seconds: float, title: str, artist: str, album: str, encoding: str = "gbk"
) -> bytes:
    info = b"INFO"
    for name, text in zip((b"INAM", b"IART", b"IPRD"), (title, artist, album), strict=True):
        data = text.encode(encoding) + b"\0"
        info += name + struct.pack("<I", len(data)) + data + bytes(len(data) % 2)
    body = tone(".wav", seconds)[8:] + b"LIST" + struct.pack("<I", len(info)) + info
    return b"RIFF" + struct.pack("<I", len(body)) + body


def commented(suffix: str, seconds: float, **fields: str) -> bytes:
    """FLAC or OGG, with Vorbis comments."""
    data = io.BytesIO()
    with soundfile.SoundFile(data, "w", RATE, 1, format=FORMATS[suffix]) as file:
        for name, text in fields.items():
            setattr(file, name, text)
        file.write(0.4 * np.sin(np.arange(int(seconds * RATE)) / 7))
    return data.getvalue()


def write(path: Path, data: bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path
