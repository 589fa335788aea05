"""The player's worlds: one store each, in `worlds/` of the data folder."""

import hashlib
import unicodedata
import uuid
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from game.engine.errors import PlayerError, explain
from game.engine.storage import BusyStoreError, DamagedStoreError, Store
from game.sandbox.sim.player import Mode

LONGEST_NAME = 32
LONGEST_SEED = 64
THUMBNAIL = (222, 126)
HEIGHTS = (128, 192, 240)


class Meta(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=16 * LONGEST_NAME)]
    seed: Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]
    height: Annotated[int, msgspec.Meta(ge=96, le=240)] = HEIGHTS[0]
    mode: Mode = "survival"
    played_at: Annotated[str, msgspec.Meta(max_length=32)] = ""  # ISO, local time
    seconds: Annotated[float, msgspec.Meta(ge=0, le=1e12)] = 0.0
    day: int = 1


class Entry(NamedTuple):
    """A world in the list; with no `meta`, `problem` says why it cannot be opened."""

    path: Path
    meta: Meta | None
    thumbnail: bytes | None = None
    problem: PlayerError | None = None


def seed_from(text: str) -> int:
    """A number is itself; any other text always gives the same number."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    if text.removeprefix("-").isdecimal() and -(2**63) <= int(text) < 2**63:
        return int(text)
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:8], signed=True)


def read_meta(store: Store) -> Meta:
    """Unlike `Store.load`, this never writes to a damaged file."""
    try:
        return msgspec.json.decode(store.read("meta") or b"", type=Meta)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise DamagedStoreError("存档文件已损坏") from error


class Worlds:
    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "worlds"

    def new_path(self) -> Path:
        """A world's name is the player's text, so it never becomes a file's."""
        return self.folder / f"{uuid.uuid4().hex[:12]}.db"

    def paths(self) -> list[Path]:
        return sorted(self.folder.glob("*.db"))

    def entry(self, path: Path) -> Entry:
        try:
            with closing(Store(path)) as store:
                return Entry(path, read_meta(store), store.read("thumbnail"))
        except PlayerError as error:
            return Entry(path, None, None, error)

    def entries(self) -> list[Entry]:
        """The last played first."""
        entries = map(self.entry, self.paths())
        return sorted(entries, key=lambda e: e.meta.played_at if e.meta else "", reverse=True)

    def create(self, meta: Meta) -> Path:
        path = self.new_path()
        self.write(path, {"meta": meta})
        return path

    def write(self, path: Path, records: dict[str, object]) -> None:
        """Make a world that appears whole or not at all."""
        draft = path.with_suffix(".new")
        try:
            with closing(Store(draft)) as store:
                store.save(records)
                store.require_written()
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()

    def rename(self, path: Path, name: str) -> None:
        with closing(Store(path)) as store:
            store.save({"meta": msgspec.structs.replace(read_meta(store), name=name)})
            store.require_written()

    def delete(self, path: Path) -> None:
        if isinstance(problem := self.entry(path).problem, BusyStoreError):
            raise problem
        try:
            for file in (path, path.with_name(f"{path.name}-wal")):
                file.unlink(missing_ok=True)
        except OSError as error:
            raise PlayerError(explain(error)) from error
