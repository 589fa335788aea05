"""One puzzle being played: what is found, what was hinted, and for how long."""

from enum import Enum, IntEnum, auto

import msgspec

from game.words.rules.puzzle import Cells, Puzzle, Recipe

HINT_SECONDS = 10  # what each hint adds to the time


class Verdict(Enum):
    FOUND = auto()
    AGAIN = auto()
    WRONG = auto()


class Hint(IntEnum):
    """How much of a word has been given away."""

    NONE = 0
    START = 1  # its meaning, its first letter, and where that is
    SPELLING = 2
    END = 3


class Round(msgspec.Struct):
    """`board` names the table of best times that it counts for; a friend's puzzle has none."""

    puzzle: Puzzle
    recipe: Recipe | None = None  # unknown if the puzzle came whole, in a long code
    board: str = ""
    day: str = ""  # of a daily challenge
    found: list[int] = []  # indices of answers
    hints: dict[int, Hint] = {}
    mistakes: int = 0
    seconds: float = 0.0

    def __post_init__(self) -> None:
        if not {*self.found, *self.hints} <= set(range(len(self.puzzle.answers))):
            raise ValueError("no such answer")

    @property
    def missing(self) -> list[int]:
        return [index for index in range(len(self.puzzle.answers)) if index not in self.found]

    @property
    def won(self) -> bool:
        return not self.missing

    def hinted(self, index: int) -> Hint:
        return self.hints.get(index, Hint.NONE)

    def answer_on(self, cells: Cells) -> int | None:
        """The answer that lies on exactly these cells, read from either end."""
        for index, answer in enumerate(self.puzzle.answers):
            if answer.cells in (cells, cells[::-1]):
                return index
        return None

    def submit(self, cells: Cells) -> Verdict:
        index = self.answer_on(cells)
        if index is None:
            self.mistakes += 1
            return Verdict.WRONG
        if index in self.found:
            return Verdict.AGAIN
        self.found.append(index)
        return Verdict.FOUND

    def hint(self, wanted: int | None = None) -> int | None:
        """Give away more of the word wanted, or else of one already begun. Returns which."""
        open_ones = [index for index in self.missing if self.hinted(index) < Hint.END]
        if not open_ones:
            return None
        index = wanted if wanted in open_ones else max(open_ones, key=self.hinted)
        self.hints[index] = Hint(self.hinted(index) + 1)
        self.seconds += HINT_SECONDS
        return index


def clock_text(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute:02}:{second:02}"
