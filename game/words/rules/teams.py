"""A class playing in teams on one grid: whose turn it is, and the scores."""

from typing import Annotated

import msgspec

from game.words.rules.dealer import Choice
from game.words.rules.puzzle import COUNTS, Cells
from game.words.rules.round import Round, Verdict

TEAM_COUNTS = range(2, 5)
LONGEST_NAME = 5


class Match(msgspec.Struct):
    """The scores last from puzzle to puzzle. A word that was revealed belongs to no team."""

    choice: Choice
    count: Annotated[int, msgspec.Meta(ge=COUNTS[0], le=COUNTS[-1])]
    round: Round
    scores: Annotated[
        list[int], msgspec.Meta(min_length=TEAM_COUNTS[0], max_length=TEAM_COUNTS[-1])
    ]
    turn: int = 0
    finders: dict[int, int] = {}  # the team that found each answer
    puzzle_number: int = 1
    names: dict[int, str] = {}  # of the teams that chose their own

    def __post_init__(self) -> None:
        if not {self.turn, *self.finders.values()} <= set(range(len(self.scores))):
            raise ValueError("no such team")

    @property
    def leaders(self) -> list[int]:
        return [team for team, score in enumerate(self.scores) if score == max(self.scores)]

    def submit(self, cells: Cells) -> Verdict:
        """A find scores a point and passes the turn. A miss does not: it may be the teacher's."""
        verdict = self.round.submit(cells)
        if verdict is Verdict.FOUND:
            self.finders[self.round.found[-1]] = self.turn
            self.scores[self.turn] += 1
            self.turn = (self.turn + 1) % len(self.scores)
        return verdict

    def reveal(self, wanted: int | None = None) -> int | None:
        """Show the word wanted, or else the first that is missing. Returns which."""
        missing = self.round.missing
        if not missing:
            return None
        index = wanted if wanted is not None and wanted in missing else missing[0]
        self.round.found.append(index)
        return index

    def adjust(self, team: int, points: int) -> None:
        self.scores[team] = max(0, self.scores[team] + points)

    def go_on(self, dealt: Round) -> None:
        self.round, self.finders = dealt, {}
        self.puzzle_number += 1
