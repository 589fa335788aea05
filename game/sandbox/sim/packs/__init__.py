"""Content packs: folders of TOML and PNG that add blocks, items and recipes. See docs/packs.md."""

from pathlib import Path

from game.engine.errors import PlayerError, explain
from game.sandbox.sim.content import Content
from game.sandbox.sim.packs import checks
from game.sandbox.sim.packs.folder import Pack, visible
from game.sandbox.sim.packs.pictures import Painter
from game.sandbox.sim.tables import KINDS, Tables

PACKS = "packs"
MOST_PACKS = 64


def load_content(data_folder: Path) -> Content:
    """The game's content with that of every pack. A broken pack raises PlayerError."""
    root = data_folder / PACKS
    try:
        folders = [path for path in visible(root) if path.is_dir()] if root.is_dir() else []
        if len(folders) > MOST_PACKS:
            raise PlayerError(f"{root} 里的内容包太多了，最多 {MOST_PACKS} 个")
        return _with_packs([Pack(folder) for folder in folders]) if folders else Content()
    except OSError as error:
        raise PlayerError(f"读不了内容包 {error.filename or root}：{explain(error)}") from error


def _with_packs(packs: list[Pack]) -> Content:
    tables = Tables()
    added: list[tuple[str, str]] = []
    for kind in KINDS:  # so that a pack may use what a later one declares
        for pack in packs:
            painter = Painter(pack, tables)
            for file, data in pack.sheets(kind):
                for key in tables.add(kind, file, data):
                    checks.check_alone(tables, kind, key)
                    painter.paint(kind, key)
                    added.append((kind, key))
    checks.check_totals(tables)
    content = Content(tables)
    for kind, key in added:
        checks.check_links(tables, content, kind, key)
    return content
