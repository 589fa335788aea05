"""Links Windows extensions that ask for `python3.dll` to the `python3xx.dll` that Panda ships.

`python3.dll` only forwards to it, and Panda's wheel leaves that out. miniaudio's wheel needs it.
"""

import struct
import sys
from pathlib import Path

FORWARDER = b"python3.dll\0"
INTERPRETER = f"python3{sys.version_info.minor}.dll\0".encode()
SECTION = struct.Struct("<8x4I16x")  # size in memory, address, size in the file, offset
IMPORT_SIZE, IMPORT_NAME = 20, 12  # of an entry of the import table; where its name's address is


def relink(file: Path) -> None:
    """The longer name goes into the padding at the end of the import table's section."""
    data = bytearray(file.read_bytes())
    if FORWARDER not in data:
        return
    (header,) = struct.unpack_from("<I", data, 0x3C)
    count, optional_size = struct.unpack_from("<H12xH", data, header + 6)
    (imports,) = struct.unpack_from("<I", data, header + 24 + 120)  # in a 64-bit file
    for number in range(count):
        at = header + 24 + optional_size + number * SECTION.size
        used, address, room, offset = SECTION.unpack_from(data, at)
        if address <= imports < address + used:
            break
    field = imports - address + offset + IMPORT_NAME
    while name := struct.unpack_from("<I", data, field)[0]:
        if data.startswith(FORWARDER, name - address + offset):
            if used + len(INTERPRETER) > room:
                raise ValueError(f"{file.name} has no room for the name of Python's DLL")
            data[offset + used : offset + used + len(INTERPRETER)] = INTERPRETER
            struct.pack_into("<I", data, field, address + used)
            struct.pack_into("<I", data, at + 8, used + len(INTERPRETER))
            file.write_bytes(data)
            return
        field += IMPORT_SIZE
