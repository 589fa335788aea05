"""A grid being written. It takes no letter that would spell a word where none was meant."""

import random
from collections import deque
from collections.abc import Iterable, Sequence

from game.words.rules.directions import ALL_DIRECTIONS
from game.words.rules.generation.packing import Run, lines_through
from game.words.rules.generation.vocabulary import Vocabulary

BLANK = "."
ALPHABET = "ETAOINSRHLDCUMPGBFYWKVXJZQ"
FREQUENCIES = (110, 80, 85, 75, 70, 68, 66, 68, 45, 50, 38, 40, 34, 30, 30, 25, 23, 18, 18, 16, 14,
               9, 3, 3, 3, 2)  # fmt: skip
NEIGHBOURS = [direction.step for direction in ALL_DIRECTIONS]
DRAWS = 3  # weighted draws for a cell, before every letter is tried in turn


class GridBuilder:
    """`effort` counts the letters tried, so that callers can give up on an impossible list."""

    def __init__(self, size: int, vocabulary: Vocabulary) -> None:
        self.size, self.effort = size, 0
        self._vocabulary, self._lines = vocabulary, lines_through(size)
        self.clear()

    def clear(self, answers: Iterable[str] = ()) -> None:
        """Two letters spell too much to rule out for a whole list: only these answers' are."""
        self._pairs = {way for word in answers if len(word) == 2 for way in (word, word[::-1])}
        self.letters = [BLANK] * self.size**2
        self.taken = 0
        self._owners = [""] * self.size**2

    def write(self, word: str, run: Run) -> bool:
        """Write an answer on free cells, unless it would spell something with its neighbours."""
        for cell, letter in zip(run.cells, word, strict=True):
            self.letters[cell], self._owners[cell] = letter, word
        if any(map(self._strays, run.cells)):
            for cell in run.cells:
                self.letters[cell], self._owners[cell] = BLANK, ""
            return False
        self.taken |= run.mask
        return True

    def fill(self, rng: random.Random, decoys: float, effort: int) -> bool:
        """Fill the blanks, favouring common letters; a `decoys` share copy the answers' own."""
        own = [letter for letter in self.letters if letter != BLANK]
        blanks = deque(cell for cell, letter in enumerate(self.letters) if letter == BLANK)
        limit = self.effort + effort
        while blanks and self.effort < limit:
            cell = blanks.popleft()
            likely = [rng.choice(own)] if rng.random() < decoys else []
            likely += rng.choices(ALPHABET, FREQUENCIES, k=DRAWS)
            if self._try(cell, likely) or self._try(cell, rng.sample(ALPHABET, len(ALPHABET))):
                continue
            # No letter will do, so the filler around it has to change as well.
            around = [c for c in self._around(cell) if self.letters[c] != BLANK]
            for neighbour in around:
                self.letters[neighbour] = BLANK
            blanks.extendleft((*around, cell))
        return not blanks

    def _around(self, cell: int) -> list[int]:
        size = self.size
        row, column = divmod(cell, size)
        near = ((column + dx, row + dy) for dx, dy in NEIGHBOURS)
        cells = (y * size + x for x, y in near if 0 <= x < size and 0 <= y < size)
        return [each for each in cells if not self._owners[each]]

    def _try(self, cell: int, letters: Sequence[str]) -> bool:
        for letter in letters:
            self.letters[cell] = letter
            if not self._strays(cell):
                return True
        self.letters[cell] = BLANK
        return False

    def _strays(self, cell: int) -> bool:
        """Whether a word passes through the cell that is not wholly inside one answer."""
        self.effort += 1
        letters, owners = self.letters, self._owners
        for line, index in self._lines[cell]:
            text = "".join([letters[each] for each in line])
            spans = self._vocabulary.spelt(text, index)
            if self._pairs:
                starts = range(max(0, index - 1), index + 1)
                spans += [(at, at + 1) for at in starts if text[at : at + 2] in self._pairs]
            for first, last in spans:
                if not owners[line[first]] or owners[line[first]] != owners[line[last]]:
                    return True
        return False
