"""Walks an MP3's frame headers. The format has no index, and decoding up to a place is slow."""

import itertools
from collections.abc import Iterator
from functools import cache
from typing import BinaryIO

BLOCK = 1 << 16  # bytes read at a time
LONGEST_GAP = 1 << 20  # bytes without a frame, after which there is no more sound
KILOBITS_1 = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0)
KILOBITS_2 = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0)
LENGTH_TAGS = (b"Xing", b"Info", b"VBRI")  # a first frame that states the length of the file
STEADY_FRAMES = 400  # this many of one size mean a constant bit rate


@cache
def _headers() -> dict[bytes, tuple[int, float]]:
    """The size and the seconds of a layer III frame, by the first three bytes of its header."""
    found = {}
    for version, divisor in ((3, 1), (2, 2), (0, 4)):
        kilobits, samples = (KILOBITS_1, 1152) if version == 3 else (KILOBITS_2, 576)
        for unchecked, third in itertools.product((0, 1), range(256)):
            bits, rate = kilobits[third >> 4] * 1000, (44100, 48000, 32000, 0)[third >> 2 & 3]
            if bits and rate:
                seconds, padding = samples * divisor / rate, third >> 1 & 1
                size = samples * divisor * bits // (8 * rate) + padding
                found[bytes((0xFF, 0xE2 | version << 3 | unchecked, third))] = size, seconds
    return found


def _tag_size(file: BinaryIO) -> int:
    file.seek(0)
    head = file.read(10)
    if len(head) < 10 or not head.startswith(b"ID3"):
        return 0
    return 10 + (head[6] << 21 | head[7] << 14 | head[8] << 7 | head[9])


def frames(file: BinaryIO) -> Iterator[tuple[int, int, float]]:
    """Each frame's offset, size and seconds."""
    headers = _headers()
    start = last_frame = _tag_size(file)
    while start - last_frame < LONGEST_GAP:
        file.seek(start)
        block, at = file.read(BLOCK), 0
        if (end := len(block) - 3) <= 0:
            return
        while at < end:
            if header := headers.get(block[at : at + 3]):
                last_frame = start + at
                yield last_frame, *header
                at += header[0]
            elif (at := block.find(b"\xff", at + 1)) < 0:
                at = end
        start += at


def offset_of(file: BinaryIO, seconds: float) -> int | None:
    """Where the frame that sounds at that time begins; None past the end."""
    for offset, _, length in frames(file):
        seconds -= length
        if seconds < 0:
            return offset
    return None


def counted_seconds(file: BinaryIO) -> float | None:
    """The length of a file whose bit rate varies and which states none; None for the others."""
    first = next(frames(file), None)
    if first is None:
        return None
    file.seek(first[0])
    opening = file.read(64)
    if any(tag in opening for tag in LENGTH_TAGS):
        return None
    sizes = [size for _, size, _ in itertools.islice(frames(file), STEADY_FRAMES)]
    return sum(seconds for *_, seconds in frames(file)) if max(sizes) - min(sizes) > 1 else None
