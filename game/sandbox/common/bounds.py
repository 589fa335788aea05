"""Types for saved records. A file may hold anything, so every number and text has bounds."""

from typing import Annotated

from msgspec import DecodeError, Meta

WORLD_EDGE = 30_000_000
UNREADABLE = (DecodeError, UnicodeDecodeError, RecursionError)

Whole = Annotated[int, Meta(ge=-(2**31), le=2**31)]
Number = Annotated[float, Meta(ge=-1e12, le=1e12)]
Seconds = Annotated[float, Meta(ge=0, le=1e12)]
Text = Annotated[str, Meta(max_length=1000)]
Coordinate = Annotated[float, Meta(ge=-2 * WORLD_EDGE, le=2 * WORLD_EDGE)]
Place = tuple[Coordinate, Coordinate, Coordinate]
SavedCell = tuple[Whole, Whole, Whole]
