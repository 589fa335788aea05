"""Seed codes: a run's whole setup as twelve letters and digits, and the daily run's."""

import datetime
import hashlib
import unicodedata
import zlib

from game.engine.errors import PlayerError
from game.rogue.rules.content import Content, lockable
from game.rogue.rules.state import Setup

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: no I, L, O or U
LOOK_ALIKES = str.maketrans("ILO", "110")
LENGTH = 12
# The 60 bits of a code. Characters and lockable cards count by their order in the content.
SEED_BITS, CHARACTER_BITS, DIFFICULTY_BITS, LOCK_BITS, CHECK_BITS = 27, 3, 4, 16, 10
CODES, SCRAMBLER = 32**LENGTH, 0x9E3779B97F4A7C1  # so that like runs do not have like codes
SEEDS = 1 << SEED_BITS  # but 0 marks a run from before there were codes
DAILY_DIFFICULTY = 2


def _check(number: int) -> int:
    return zlib.crc32(str(number).encode()) % (1 << CHECK_BITS)


def encode(content: Content, setup: Setup) -> str:
    locks = sum(1 << at for at, key in enumerate(lockable(content.tuning)) if key in setup.locked)
    number = setup.seed << CHARACTER_BITS | list(content.characters).index(setup.character)
    number = (number << DIFFICULTY_BITS | setup.difficulty) << LOCK_BITS | locks
    number = (number << CHECK_BITS | _check(number)) * SCRAMBLER % CODES
    letters = "".join(ALPHABET[number >> 5 * at & 31] for at in reversed(range(LENGTH)))
    return "-".join(letters[at : at + 4] for at in range(0, LENGTH, 4))


def decode(content: Content, code: str) -> Setup:
    """Case, spaces, dashes and full-width characters make no difference."""
    typed = unicodedata.normalize("NFKC", code).upper().translate(LOOK_ALIKES)
    letters = [letter for letter in typed if letter.isalnum()]
    if stray := next((letter for letter in letters if letter not in ALPHABET), ""):
        raise PlayerError(f"种子码里不会有“{stray}”，请再核对一下。")
    if len(letters) != LENGTH:
        raise PlayerError(f"种子码应有 {LENGTH} 位，现在是 {len(letters)} 位。")
    whole = sum(ALPHABET.index(letter) << 5 * at for at, letter in enumerate(reversed(letters)))
    number, check = divmod(whole * pow(SCRAMBLER, -1, CODES) % CODES, 1 << CHECK_BITS)
    rest, locks = divmod(number, 1 << LOCK_BITS)
    rest, difficulty = divmod(rest, 1 << DIFFICULTY_BITS)
    seed, character = divmod(rest, 1 << CHARACTER_BITS)
    known = seed and character < len(content.characters) and 1 <= difficulty <= len(content.ladder)
    if check != _check(number) or not known:
        raise PlayerError("这个种子码对不上，可能有一位抄错了。")
    locked = tuple(key for at, key in enumerate(lockable(content.tuning)) if locks >> at & 1)
    return Setup(seed, list(content.characters)[character], difficulty, locked)


def daily(content: Content, day: datetime.date) -> Setup:
    """The same for everyone, with every card unlocked. The characters take turns."""
    digest = hashlib.sha256(day.isoformat().encode()).digest()
    characters = list(content.characters)
    seed = 1 + int.from_bytes(digest) % (SEEDS - 1)
    return Setup(seed, characters[day.toordinal() % len(characters)], DAILY_DIFFICULTY)
