"""Checks an OGG's headers. The decoder ignores checksums, and a damaged header can crash it."""

import struct
import zlib
from typing import BinaryIO

MAGIC = b"OggS"
PAGE = struct.Struct("<4s18xIB")  # the magic, the checksum, and the number of segments
HEADER_PACKETS = 3
MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def _checksum(page: bytes) -> int:
    """Ogg's CRC is zlib's with the bits in the other order, and without its inversions."""
    crc = zlib.crc32(page.translate(MIRRORED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return int(f"{crc:032b}"[::-1], 2)


def headers_are_whole(file: BinaryIO) -> bool:
    file.seek(0)
    packets = 0
    while packets < HEADER_PACKETS:
        if len(head := file.read(PAGE.size)) < PAGE.size:
            return False
        magic, checksum, count = PAGE.unpack(head)
        sizes = file.read(count)
        page = head[:22] + bytes(4) + head[26:] + sizes + file.read(sum(sizes))
        if magic != MAGIC or _checksum(page) != checksum:
            return False
        packets += sum(size < 255 for size in sizes)
    return True
