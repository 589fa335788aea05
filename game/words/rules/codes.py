"""Codes that give a friend the same puzzle.

A short code holds a recipe, and a checksum of the puzzle that it gave: a typing mistake, or a
friend with another word list, gets a refusal and not another puzzle. A long code holds the whole
puzzle, for friends who do not have the list.
"""

import base64
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

import msgspec

from game.engine.errors import PlayerError
from game.engine.text.emoji import is_emoji
from game.words.rules.directions import ALL_DIRECTIONS
from game.words.rules.entries import Entry, make_entry, plain
from game.words.rules.generation.generator import CrowdedError, generate
from game.words.rules.generation.vocabulary import vocabulary_of
from game.words.rules.library import CUSTOM, CUSTOM_NUMBER, Pack, packs
from game.words.rules.puzzle import COUNTS, SEEDS, SIZES, STAGES, Puzzle, Recipe

DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: nothing to mistake for 0 or 1
MISREAD = str.maketrans("OIL", "011")
SHORT_LENGTH, GROUP = 12, 4
OUTDATED_LENGTH = 10
# The first is the pack's number, and the last has a bit for each direction.
FIELDS = (range(32), SIZES, COUNTS, STAGES, SEEDS, range(256))
CHECKS = 5200  # with the fields, this just fills the digits
SCRAMBLE = 0x2545F4914F6CDD1  # keeps codes from looking alike; odd, so that it can be undone
LONG_PREFIX = "FCW"
LONGEST_CODE = 8000
LARGEST_PUZZLE = 16_000  # bytes, unpacked
MISTYPED = "这个代码不对，请检查有没有抄错。"


def _checksum(puzzle: Puzzle) -> int:
    return zlib.crc32(puzzle.letters.encode()) % CHECKS


def _puzzles(recipe: Recipe, sources: Iterable[Pack]) -> Iterator[tuple[Pack, Puzzle]]:
    for pack in sources:
        with suppress(CrowdedError):
            yield pack, generate(recipe, vocabulary_of(pack))


def short_code(recipe: Recipe, sources: Iterable[Pack], puzzle: Puzzle) -> str | None:
    """None unless the recipe still gives this puzzle from one of the sources."""
    entries = {answer.entry for answer in puzzle.answers}
    likely = (pack for pack in sources if entries <= set(pack.entries))
    pack = next((pack for pack, again in _puzzles(recipe, likely) if again == puzzle), None)
    if not pack:
        return None
    number = _checksum(puzzle)
    mask = sum(1 << ALL_DIRECTIONS.index(direction) for direction in set(recipe.directions))
    values = (pack.number, recipe.size, recipe.count, recipe.stage, recipe.seed, mask)
    for field, value in zip(FIELDS, values, strict=True):
        number = number * len(field) + field.index(value)
    number *= SCRAMBLE
    code = "".join(DIGITS[number >> 5 * place & 31] for place in range(SHORT_LENGTH))
    return "-".join(code[at : at + GROUP] for at in range(0, SHORT_LENGTH, GROUP))


def long_code(puzzle: Puzzle) -> str:
    packed = zlib.compress(msgspec.msgpack.encode(puzzle), 9)
    return LONG_PREFIX + base64.b32encode(packed).decode().rstrip("=")


def read(text: str, sources: Callable[[str], Iterable[Pack]]) -> tuple[Puzzle, Recipe | None]:
    """The puzzle in a code, whatever its case, dashes and spaces. `sources` takes a pack's id."""
    if len(text) > LONGEST_CODE:
        raise PlayerError("这段文字太长，不是谜题代码。")
    code = re.sub("[^0-9A-Z]", "", plain(text).upper())
    if len(code) == SHORT_LENGTH:
        return _read_short(code.translate(MISREAD), sources)
    if code.startswith(LONG_PREFIX) and len(code) > 2 * SHORT_LENGTH:
        return _read_long(code.removeprefix(LONG_PREFIX)), None
    old = f"{OUTDATED_LENGTH} 位的是旧版本的代码，已经不能用了。" * (len(code) == OUTDATED_LENGTH)
    raise PlayerError(f"代码应该是 {SHORT_LENGTH} 位字母或数字，形如 7K2Q-DM9X-WA4T。{old}")


def _read_short(code: str, sources: Callable[[str], Iterable[Pack]]) -> tuple[Puzzle, Recipe]:
    if not set(code) <= set(DIGITS):
        raise PlayerError(MISTYPED)
    modulus = len(DIGITS) ** SHORT_LENGTH
    number = sum(DIGITS.index(digit) << 5 * place for place, digit in enumerate(code))
    number = number * pow(SCRAMBLE, -1, modulus) % modulus
    values = []
    for field in reversed(FIELDS):
        number, index = divmod(number, len(field))
        values.append(field[index])
    mask, seed, stage, count, size, pack_number = values
    names = {pack.number: name for name, pack in packs().items()} | {CUSTOM_NUMBER: CUSTOM}
    name = names.get(pack_number, "")
    directions = tuple(each for bit, each in enumerate(ALL_DIRECTIONS) if mask >> bit & 1)
    recipe = Recipe(name, size, count, stage, seed, directions)
    if name == CUSTOM or directions == ALL_DIRECTIONS:
        for _, puzzle in _puzzles(recipe, sources(name)):
            if _checksum(puzzle) == number:
                return puzzle, recipe
    if name == CUSTOM:
        raise PlayerError(
            "这个代码需要和朋友一样的自定义词表。请朋友发“完整代码”，或检查有没有抄错。"
        )
    raise PlayerError(MISTYPED)


def _sound(entry: Entry) -> bool:
    """Whether a player could have typed it, but for a built-in clue's second picture."""
    remade = make_entry(entry.text(), "", entry.meaning)
    pictured = len(entry.pictures) <= 2 and all(map(is_emoji, entry.pictures))
    return pictured and (remade.word, remade.meaning) == (entry.word, entry.meaning)


def _read_long(code: str) -> Puzzle:
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(base64.b32decode(code + "=" * (-len(code) % 8)), LARGEST_PUZZLE)
        puzzle = msgspec.msgpack.decode(data, type=Puzzle)
        entries = [answer.entry for answer in puzzle.answers]
        if unpacker.eof and all(map(_sound, entries)):
            return puzzle
    except (ValueError, zlib.error, msgspec.DecodeError, PlayerError):
        pass
    raise PlayerError("这段完整代码缺了一部分或被改动过，请重新复制。")
