"""Reads the game's own pack, and then the player's. See docs/packs.md."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from game.engine.cache import cached
from game.engine.errors import PlayerError, explain
from game.engine.paths import CONFIG
from game.sandbox.content.links import check_links
from game.sandbox.content.pack import Pack, PlayerPack, leads_nowhere, visible
from game.sandbox.content.registry import Content
from game.sandbox.content.tables import KINDS, Tables

BASE_PACK = CONFIG / "sandbox"
PACKS = "packs"
MOST_PACKS = 64


def load_content(data_folder: Path | None = None) -> Content:
    """A broken pack raises PlayerError."""
    return load_packs(player_packs(data_folder) if data_folder else [])


def player_packs(data_folder: Path) -> list[PlayerPack]:
    root = data_folder / PACKS
    with _explained(root):
        found = visible(root) if root.is_dir() else []
        for path in filter(leads_nowhere, found):
            raise PlayerError(f"内容包 {path} 是打不开的链接，请换成文件夹本身")
        folders = [path for path in found if path.is_dir()]
        if len(folders) > MOST_PACKS:
            raise PlayerError(f"{root} 里的内容包太多了，最多 {MOST_PACKS} 个")
        return list(map(PlayerPack, folders))


def load_packs(packs: Sequence[PlayerPack]) -> Content:
    """On top of the game's own."""
    with _explained(BASE_PACK):
        return _load([Pack(BASE_PACK), *packs]) if packs else _load_base()


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PlayerError(f"读不了内容包 {error.filename or folder}：{explain(error)}") from error


def _load_base() -> Content:
    tables, pack = Tables(), Pack(BASE_PACK)
    for kind in KINDS:
        for file, data in pack.sheets(kind):
            tables.add(kind, file, data)
    content = Content(tables)
    cached("links", type(None), lambda: check_links(content))  # once is enough for our own
    return content


def _load(packs: list[Pack]) -> Content:
    from game.sandbox.content import limits  # most players have no packs to check
    from game.sandbox.content.pictures import Painter
    from game.sandbox.content.renaming import rename_clashes

    tables = Tables()
    sheets = {pack: {kind: list(pack.sheets(kind)) for kind in KINDS} for pack in packs}
    base, *theirs = sheets.values()
    tables.renamed = rename_clashes(base, [*theirs])
    for kind, pack in product(KINDS, packs):  # so that a pack may use what a later one declares
        painter = Painter(pack, tables) if isinstance(pack, PlayerPack) else None
        for key in (
            key for file, data in sheets[pack][kind] for key in tables.add(kind, file, data)
        ):
            if painter:
                limits.check_alone(tables, kind, key)
                painter.paint(kind, key)
                tables.from_players.append((kind, key))
    if tables.from_players:
        limits.check_totals(tables)
    content = Content(tables)
    check_links(content)
    for kind, key in tables.from_players:
        limits.check_together(content, kind, key)
    return content
