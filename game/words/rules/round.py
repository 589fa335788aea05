"""One puzzle being played: what is found, what was hinted, and for how long."""

import datetime
import itertools
from enum import Enum, IntEnum, auto

import msgspec

from game.words.rules.library import built_in
from game.words.rules.puzzle import COUNTS, SEEDS, SIZES, STAGES, Cells, Puzzle, Recipe

HINT_SECONDS = 10  # what each hint adds to the time


class Verdict(Enum):
    FOUND = auto()
    AGAIN = auto()
    OTHER_WORD = auto()  # a real word that lies inside an answer: no mistake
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
    captioned: bool = False  # meanings are shown from the start
    found_at: dict[int, Cells] = {}  # where PEN was found inside PENCIL, not in its own place

    def __post_init__(self) -> None:
        if not {*self.found, *self.hints, *self.found_at} <= set(range(len(self.puzzle.answers))):
            raise ValueError("no such answer")
        if (recipe := self.recipe) and not (
            recipe.size in SIZES
            and recipe.count in COUNTS
            and recipe.stage in STAGES
            and recipe.seed in SEEDS
        ):
            self.recipe = None  # it is needed only for a short code
        if self.day:
            datetime.date.fromisoformat(self.day)
        grid = range(len(self.puzzle.letters))
        if not all(cells and set(cells) <= set(grid) for cells in self.found_at.values()):
            raise ValueError("no such cell")

    @property
    def missing(self) -> list[int]:
        return [index for index in range(len(self.puzzle.answers)) if index not in self.found]

    @property
    def won(self) -> bool:
        return not self.missing

    @property
    def begun(self) -> bool:
        """Whether there is progress to lose."""
        return bool(self.found or self.hints) and not self.won

    def cells_of(self, index: int) -> Cells:
        return self.found_at.get(index, self.puzzle.answers[index].cells)

    def hinted(self, index: int) -> Hint:
        return self.hints.get(index, Hint.NONE)

    def answer_on(self, cells: Cells) -> int | None:
        """The answer that lies on these cells, or else that they spell, read from either end."""
        answers, spelt = list(enumerate(self.puzzle.answers)), self.puzzle.spell(cells)
        placed = (index for index, answer in answers if answer.cells in (cells, cells[::-1]))
        read = (index for index, answer in answers if answer.entry.word in (spelt, spelt[::-1]))
        return next(itertools.chain(placed, read), None)

    def missing_near(
        self, start: tuple[float, float], end: tuple[float, float], reach: float
    ) -> Cells:
        """The unfound answer, either way round, whose ends are nearest these and within reach."""

        def miss(cells: Cells) -> float:
            ends = (*self.puzzle.position(cells[0]), *self.puzzle.position(cells[-1]))
            return max(abs(a - b) for a, b in zip(ends, (*start, *end), strict=True))

        runs = (self.cells_of(index)[::way] for index in self.missing for way in (1, -1))
        return min((cells for cells in runs if miss(cells) < reach), key=miss, default=())

    def submit(self, cells: Cells) -> Verdict:
        index = self.answer_on(cells)
        if index is None and self.puzzle.spell(cells) in built_in():
            return Verdict.OTHER_WORD
        if index is None:
            self.mistakes += 1
            return Verdict.WRONG
        if index in self.found:
            return Verdict.AGAIN
        self.found.append(index)
        if self.puzzle.answers[index].cells not in (cells, cells[::-1]):
            self.found_at[index] = cells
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
