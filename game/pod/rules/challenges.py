"""Challenge codes: a course, its random seed and a score to beat, in sixteen characters."""

import base64
import re
import unicodedata
import zlib
from collections.abc import Iterable

import msgspec

from game.engine.errors import PlayerError

COURSE_BITS, SEED_BITS, SCORE_BITS, CHECK_BITS = 20, 16, 22, 22
SEEDS = 1 << SEED_BITS
LENGTH = 16
LONGEST_TEXT = 2000
MOST_RIVALS = 30
MASK = 0x9E3779B97F4A7C15F39C  # spares a low score a run of letters that is hard to count
MISREAD = str.maketrans("018", "OIB")  # base 32 has none of these digits


class Result(msgspec.Struct, frozen=True):
    """A course is a game and its options, such as `snake/fast/3` or `puzzle/lake/4`."""

    course: str
    seed: int
    score: int

    @property
    def game(self) -> str:
        return self.course.partition("/")[0]

    @property
    def options(self) -> list[str]:
        return self.course.split("/")[1:]

    def score_text(self, score: int | None = None) -> str:
        return (
            f"{self.score if score is None else score:,} {'步' if self.game == 'puzzle' else '分'}"
        )

    def beats(self, score: int) -> bool:
        return self.score < score if self.game == "puzzle" else self.score > score


class Rival(msgspec.Struct):
    """A friend's result, and the player's best on the same course."""

    result: Result
    reply: Result | None = None

    @property
    def beaten(self) -> bool:
        return self.reply is not None and self.reply.beats(self.result.score)

    @property
    def verdict(self) -> str:
        if self.reply is None:
            return "待应战"
        return "赢了" if self.beaten else "打平" if self.reply == self.result else "还差一点"


class ChallengeLog(msgspec.Struct):
    rivals: list[Rival] = []  # newest first
    latest: dict[str, Result] = {}  # the player's, by game

    def accept(self, result: Result) -> None:
        known = next((rival for rival in self.rivals if rival.result == result), Rival(result))
        self.rivals = [known, *(each for each in self.rivals if each is not known)][:MOST_RIVALS]

    def on(self, course: str, seed: int) -> list[Rival]:
        return [r for r in self.rivals if (r.result.course, r.result.seed) == (course, seed)]

    def enter(self, result: Result) -> Rival | None:
        """Note a finished game, and return the challenge that it answers."""
        self.latest[result.game] = result
        rivals = self.on(result.course, result.seed)
        for rival in rivals:
            if rival.reply is None or result.beats(rival.reply.score):
                rival.reply = result
        return next(iter(rivals), None)


def _hash(text: str, bits: int) -> int:
    return zlib.crc32(text.encode()) % (1 << bits)


def _packed(result: Result) -> int:
    score = min(result.score, (1 << SCORE_BITS) - 1)
    body = (_hash(result.course, COURSE_BITS) << SEED_BITS | result.seed) << SCORE_BITS | score
    return body << CHECK_BITS | _hash(str(body), CHECK_BITS)


def code_of(result: Result) -> str:
    code = base64.b32encode((_packed(result) ^ MASK).to_bytes(10)).decode()
    return "-".join(code[start : start + 4] for start in range(0, LENGTH, 4))


def read_code(text: str, courses: Iterable[str]) -> Result:
    """The code in a text, whatever its case and spacing, and whatever message surrounds it."""
    if len(text) > LONGEST_TEXT:
        raise PlayerError(f"这段文字超过了 {LONGEST_TEXT} 个字，请只粘贴挑战码。")
    plain = unicodedata.normalize("NFKC", text).upper().translate(MISREAD)
    letters = re.sub("[^A-Z2-7]", "", plain)
    if len(letters) < LENGTH:
        raise PlayerError(f"挑战码有 {LENGTH} 位字母和数字，分成四组，请检查有没有抄全。")
    named = {_hash(course, COURSE_BITS): course for course in courses}
    for start in range(len(letters) - LENGTH + 1):
        number = int.from_bytes(base64.b32decode(letters[start : start + LENGTH])) ^ MASK
        body, check = divmod(number, 1 << CHECK_BITS)
        if check == _hash(str(body), CHECK_BITS):
            rest, score = divmod(body, 1 << SCORE_BITS)
            course, seed = divmod(rest, SEEDS)
            if course not in named:
                raise PlayerError("这台机器上没有挑战码里的关卡，它可能来自另一个版本。")
            return Result(named[course], seed, score)
    raise PlayerError("这个挑战码不对，请检查有没有抄错。")
