"""A puzzle, and the recipe that always gives the same one."""

import msgspec

from game.words.rules.directions import ALL_DIRECTIONS, Directions
from game.words.rules.entries import Entry
from game.words.rules.library import picture_misleads

SIZES = range(6, 17)
COUNTS = range(3, 21)
STAGES = range(16)
SEEDS = range(1 << 23)

Cells = tuple[int, ...]  # each is `row * size + column`


class Recipe(msgspec.Struct, frozen=True):
    pack: str
    size: int
    count: int
    stage: int
    seed: int
    directions: Directions = ALL_DIRECTIONS


class Answer(msgspec.Struct, frozen=True, array_like=True):
    entry: Entry
    cells: Cells


class Puzzle(msgspec.Struct, frozen=True):
    """It checks itself, because it also comes from saves and from friends' codes."""

    size: int
    letters: str
    answers: tuple[Answer, ...]

    def __post_init__(self) -> None:
        sound = (
            self.size in SIZES
            and len(self.answers) in COUNTS
            and len(self.letters) == self.size**2
            and all("A" <= letter <= "Z" for letter in self.letters)
            and all(map(self._lies_on_grid, self.answers))
        )
        used = [cell for answer in self.answers for cell in answer.cells]
        if not sound or len(used) != len(set(used)):
            raise ValueError("the answers do not match the grid")

    def _lies_on_grid(self, answer: Answer) -> bool:
        cells = answer.cells
        return (
            len(cells) > 1
            and all(0 <= cell < len(self.letters) for cell in cells)
            and cells == self.toward(cells[0], *self.position(cells[-1]))
            and self.spell(cells) == answer.entry.word
        )

    @property
    def rows(self) -> list[str]:
        return [self.letters[at : at + self.size] for at in range(0, self.size**2, self.size)]

    def picture_tells(self, index: int) -> bool:
        """Whether an answer's picture is clue enough, without its meaning beside it."""
        entry = self.answers[index].entry
        shared = sum(answer.entry.emoji == entry.emoji for answer in self.answers) > 1
        return bool(entry.emoji) and not (shared or picture_misleads(entry))

    def position(self, cell: int) -> tuple[int, int]:
        return cell % self.size, cell // self.size

    def spell(self, cells: Cells) -> str:
        return "".join(self.letters[cell] for cell in cells)

    def toward(self, start: int, column: float, row: float) -> Cells:
        """The straight run from `start`, in one of eight directions, that ends nearest a point."""
        x, y = self.position(start)
        ends = [
            (dx, dy, steps)
            for dx in (-1, 0, 1)
            for dy in (-1, 0, 1)
            for steps in range(self.size if dx or dy else 1)
            if 0 <= x + dx * steps < self.size and 0 <= y + dy * steps < self.size
        ]
        dx, dy, steps = min(
            ends, key=lambda e: (x + e[0] * e[2] - column) ** 2 + (y + e[1] * e[2] - row) ** 2
        )
        return tuple(start + step * (dy * self.size + dx) for step in range(steps + 1))
