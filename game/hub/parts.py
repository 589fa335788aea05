"""The profile in parts, one for each game and one for the settings, and how two are combined."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec

from game.engine.saves.storage import LOCAL, Store
from game.engine.services import Listing
from game.engine.text import learned
from game.engine.user_content import Records, UserContent, decoded

SETTINGS = "settings"
OWNERS = {"keys": SETTINGS, "keyboard": SETTINGS, "playback": "pod"}  # of the engine's records
STAYING = ("window", "hub/", "damaged/", LOCAL)  # an import passes over these

Parts = Mapping[str, Sequence[UserContent]]  # each part, and what the player makes in it


def _words(records: Records) -> learned.LearnedWords:
    return decoded(records.get(learned.KEY), learned.LearnedWords) or learned.LearnedWords()


def _merge_words(kept: Records, other: Records) -> Records:
    ours, theirs = _words(kept).scores, _words(other).scores
    merged = {key: theirs.get(key, {}) | ours.get(key, {}) for key in theirs | ours}
    newest = dict(list(merged.items())[-learned.MOST_SPELLINGS :])
    return kept if newest == ours else {learned.KEY: msgspec.json.encode({"scores": newest})}


def parts_of(catalog: Iterable[Listing]) -> Parts:
    words = UserContent(
        "个输入法学到的词", (learned.KEY,), _merge_words, lambda r: len(_words(r).words())
    )
    return {each.id: each.user_content() for each in catalog} | {SETTINGS: [words]}


def part_of(key: str) -> str:
    first, _, rest = key.partition("/")
    return rest if first == "journal" else OWNERS.get(first, first)


def present(profile: Store, part: str) -> dict[str, bytes]:
    return {key: profile.read(key) or b"" for key in profile.keys("") if part_of(key) == part}


def progress_in(records: Records, kinds: Sequence[UserContent]) -> dict[str, bytes]:
    """All but what the player made. It is taken whole or not at all, so that it always agrees."""
    prefixes = tuple(prefix for kind in kinds for prefix in kind.prefixes)
    return {key: data for key, data in records.items() if not key.startswith(prefixes)}


def _meaning(data: bytes) -> object:
    """Saving a record again may spell it differently."""
    value = decoded(data, object)
    return data if value is None else value


def clash(ours: Records, theirs: Records, kinds: Sequence[UserContent]) -> bool:
    """Whether each has progress, and they differ."""
    one, other = (
        {key: _meaning(data) for key, data in progress_in(side, kinds).items()}
        for side in (ours, theirs)
    )
    return bool(one and other and one != other)


def combined(kept: Records, other: Records, kinds: Sequence[UserContent]) -> dict[str, bytes]:
    """The progress of `kept`, and what the player made in both."""
    merged = dict(kept)
    for kind in kinds:
        merged |= kind.merge(kind.among(kept), kind.among(other))
    return merged


def amounts(records: Records, kinds: Sequence[UserContent]) -> dict[str, int]:
    return {kind.noun: kind.count(kind.among(records)) for kind in kinds}
