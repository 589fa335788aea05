"""Types for saved numbers. A record that breaks one is set aside when it is loaded."""

from typing import Annotated

from msgspec import Meta

Tally = Annotated[int, Meta(ge=0, le=10**15)]
Seconds = Annotated[float, Meta(ge=-1e12, le=1e12)]
Timestamp = Annotated[float, Meta(ge=0, le=32e9)]  # POSIX; Windows converts none beyond these
