"""A pack keeps a block, item or shape whose id the game has since taken, under another id."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from game.engine.content import read_toml
from game.engine.paths import CONFIG

PREFIX = "pack_"
# The fields that name blocks or items, as their values or as their keys.
NAMING = {
    *("item", "block", "becomes", "support", "leaves", "makes", "at", "needs", "eats", "gives"),
    *("top", "soil", "plants", "trunk", "ground", "icon", "have", "afloat", "rock", "patches"),
}
Sheets = Mapping[str, list[tuple[Path, dict[str, Any]]]]  # one pack's files, by kind


def rename_clashes(base: Sheets, packs: list[Sheets]) -> dict[str, str]:
    """Rewrites the players' sheets. Returns the new ids of blocks and items, by their old ones."""
    first = read_toml(CONFIG / "sandbox" / "first-ids.toml")
    things = _clashes(base, packs, ("blocks", "items"), first["things"])
    shapes = _clashes(base, packs, ("shapes",), first["shapes"])
    keys = {"shapes": shapes, "blocks": things, "items": things, "veins": things}
    for kind, sheets in (each for pack in packs if things or shapes for each in pack.items()):
        own = keys.get(kind, {})
        for n, (file, data) in enumerate(sheets):
            entries = {
                own.get(key, key): _renamed(e, "", things, shapes) for key, e in data.items()
            }
            sheets[n] = file, entries
    return things


def _ids(sheets: Sheets, kinds: Sequence[str]) -> Iterator[list[str]]:
    """Each entry's own id, and those of the forms that it is cut into."""
    for key, entry in (each for kind in kinds for _, data in sheets[kind] for each in data.items()):
        forms = entry.get("forms") if isinstance(entry, dict) else None
        yield [key, *(f"{key}_{form}" for form in (forms if isinstance(forms, list) else ()))]


def _clashes(base: Sheets, packs: list[Sheets], kinds: Sequence[str], first: str) -> dict[str, str]:
    released = set(first.split())
    later = {name for ids in _ids(base, kinds) for name in ids} - released
    theirs = (ids for pack in packs for ids in _ids(pack, kinds) if released.isdisjoint(ids))
    return {name: PREFIX + name for ids in theirs if later.intersection(ids) for name in ids}


def _renamed(value: Any, field: str, things: dict[str, str], shapes: dict[str, str]) -> Any:
    names = shapes if field == "shape" else things if field in NAMING else {}
    if isinstance(value, list):
        return [_renamed(each, field, things, shapes) for each in value]
    if isinstance(value, dict):
        return {names.get(k, k): _renamed(each, k, things, shapes) for k, each in value.items()}
    return names.get(value, value) if isinstance(value, str) else value
