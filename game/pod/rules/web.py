"""The fictional web: its pages, addresses, history and bookmarks."""

import re

import msgspec

from game.pod.rules.notes import fold

HOME = "start.fc"
SEARCH = "search:"  # the address of a page of results, before the query
MOST_VISITS = 100
MOST_COMMENTS = 50
ADDRESS = re.compile(r"[a-z0-9-]+(\.[a-z]+)+(/\S*)?")


class Block(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One part of a page. What `items` and `numbers` hold depends on its kind."""

    kind: str
    text: str = ""
    items: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()


class WebPage(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    emoji: str
    color: str
    blurb: str
    blocks: tuple[Block, ...]
    keywords: str = ""  # what else people call it, for the search

    @property
    def passages(self) -> list[str]:
        """What can be read on it. Addresses, the names of photos and buttons are not."""
        shown = (
            block for block in self.blocks if block.kind not in ("photo", "links", "tiles", "like")
        )
        parts = (part for block in shown for part in (block.text, *block.items))
        return [part.replace(" {} ", " ") for part in parts if part]


def resolve(typed: str) -> str:
    """The address that was meant; anything that is no address is a search."""
    address = re.sub(r"^(https?://)?(www\.)?", "", fold(typed).strip().replace("。", ".")).rstrip(
        "/"
    )
    if not address:
        return HOME
    return address if ADDRESS.fullmatch(address) else SEARCH + typed.strip()


class BrowserState(msgspec.Struct):
    trail: list[str] = msgspec.field(default_factory=lambda: [HOME])
    place: int = 0
    history: list[str] = []  # latest first
    bookmarks: list[str] = msgspec.field(default_factory=lambda: [HOME])
    cookies: dict[str, int] = {}  # what the pages remember
    comments: list[str] = []

    def __post_init__(self) -> None:
        if not 0 <= self.place < len(self.trail):
            raise ValueError("no such page")

    @property
    def address(self) -> str:
        return self.trail[self.place]

    def visit(self, address: str) -> None:
        if address != self.address:
            self.trail = [*self.trail[: self.place + 1], address][-MOST_VISITS:]
            self.place = len(self.trail) - 1
        self.history = [address, *(old for old in self.history if old != address)][:MOST_VISITS]

    def can_go(self, by: int) -> bool:
        return 0 <= self.place + by < len(self.trail)

    def go(self, by: int) -> None:
        self.place += by * self.can_go(by)

    def toggle_bookmark(self) -> None:
        marked = self.address in self.bookmarks
        (self.bookmarks.remove if marked else self.bookmarks.append)(self.address)
