"""Codes that give a friend the same puzzle.

A short code holds a recipe, and a checksum of the puzzle that it gave: a typing mistake, or a
friend with another word list, gets a refusal and not another puzzle. A long code holds the whole
puzzle, for friends who do not have the list.
"""

import base64
import re
import zlib
from collections.abc import Mapping
from contextlib import suppress

import msgspec

from game.engine.errors import PlayerError
from game.words.rules.entries import make_entry, plain
from game.words.rules.generator import CrowdedError, generate
from game.words.rules.library import CUSTOM, Pack
from game.words.rules.puzzle import COUNTS, SEEDS, SIZES, STAGES, Puzzle, Recipe

DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: nothing to mistake for 0 or 1
MISREAD = str.maketrans("OIL", "011")
SHORT_LENGTH = 10
FIELDS = (range(32), SIZES, COUNTS, STAGES, SEEDS)  # the first is the pack's number
CHECKS = 6000  # with the fields, this just fills ten digits
SCRAMBLE = 0x2545F4914F6CD  # keeps codes from looking alike; odd, so that it can be undone
LONG_PREFIX = "FCW"
LONGEST_CODE = 4000
LARGEST_PUZZLE = 8000  # bytes, unpacked
MISTYPED = "这个代码不对，请检查有没有抄错。"


def _checksum(puzzle: Puzzle) -> int:
    return zlib.crc32(puzzle.letters.encode()) % CHECKS


def short_code(recipe: Recipe, pack_number: int, puzzle: Puzzle) -> str:
    number = _checksum(puzzle)
    values = (pack_number, recipe.size, recipe.count, recipe.stage, recipe.seed)
    for field, value in zip(FIELDS, values, strict=True):
        number = number * len(field) + field.index(value)
    number *= SCRAMBLE
    code = "".join(DIGITS[number >> 5 * place & 31] for place in range(SHORT_LENGTH))
    return f"{code[:5]}-{code[5:]}"


def long_code(puzzle: Puzzle) -> str:
    packed = zlib.compress(msgspec.msgpack.encode(puzzle), 9)
    return LONG_PREFIX + base64.b32encode(packed).decode().rstrip("=")


def read(text: str, packs: Mapping[str, Pack]) -> tuple[Puzzle, Recipe | None]:
    """The puzzle in a code, whatever its case, dashes and spaces."""
    if len(text) > LONGEST_CODE:
        raise PlayerError("这段文字太长，不是谜题代码。")
    code = re.sub("[^0-9A-Z]", "", plain(text).upper())
    if len(code) == SHORT_LENGTH:
        return _read_short(code.translate(MISREAD), packs)
    if code.startswith(LONG_PREFIX) and len(code) > 2 * SHORT_LENGTH:
        return _read_long(code.removeprefix(LONG_PREFIX)), None
    raise PlayerError(f"代码应该是 {SHORT_LENGTH} 位字母或数字，形如 7K2QD-M9XWA。")


def _read_short(code: str, packs: Mapping[str, Pack]) -> tuple[Puzzle, Recipe]:
    if not set(code) <= set(DIGITS):
        raise PlayerError(MISTYPED)
    modulus = len(DIGITS) ** SHORT_LENGTH
    number = sum(DIGITS.index(digit) << 5 * place for place, digit in enumerate(code))
    number = number * pow(SCRAMBLE, -1, modulus) % modulus
    values = []
    for field in reversed(FIELDS):
        number, index = divmod(number, len(field))
        values.append(field[index])
    seed, stage, count, size, pack_number = values
    name = next((name for name, pack in packs.items() if pack.number == pack_number), None)
    if name is None:
        raise PlayerError(MISTYPED)
    recipe, vocabulary = Recipe(name, size, count, stage, seed), packs[name].vocabulary
    if any(len(each.word) <= size for each in vocabulary.candidates):
        with suppress(CrowdedError):
            if _checksum(puzzle := generate(recipe, vocabulary)) == number:
                return puzzle, recipe
    if name == CUSTOM:
        raise PlayerError(
            "这个代码需要和朋友一样的自定义词表。请朋友发“完整代码”，或检查有没有抄错。"
        )
    raise PlayerError(MISTYPED)


def _read_long(code: str) -> Puzzle:
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(base64.b32decode(code + "=" * (-len(code) % 8)), LARGEST_PUZZLE)
        puzzle = msgspec.msgpack.decode(data, type=Puzzle)
        entries = [answer.entry for answer in puzzle.answers]
        if unpacker.eof and all(e == make_entry(e.word, e.emoji, e.meaning) for e in entries):
            return puzzle
    except (ValueError, zlib.error, msgspec.DecodeError, PlayerError):
        pass
    raise PlayerError("这段完整代码缺了一部分或被改动过，请重新复制。")
