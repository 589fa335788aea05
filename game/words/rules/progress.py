"""What lasts from puzzle to puzzle: best times, streaks, achievements and words to review."""

import datetime
from dataclasses import dataclass

import msgspec

from game.engine.achievements import Achievement, Tracker, earned_ids, measured
from game.words.rules.entries import PLUS, Entry
from game.words.rules.library import CUSTOM, MASTER, NORMAL, achievements, levels
from game.words.rules.round import Round

DAILY, REVIEW = "daily", "review"
KEPT_TIMES = 5
SWIFT_SECONDS = 45


class Time(msgspec.Struct, frozen=True, order=True):
    seconds: float
    day: str
    pack: str


@dataclass(frozen=True)
class Outcome:
    best: float | None  # before this round; None if there was none, or it is not ranked
    record: bool
    earned: list[str]


class Progress(msgspec.Struct):
    counts: dict[str, int] = {}
    times: dict[str, list[Time]] = {}  # by board, fastest first
    days: dict[str, float] = {}  # the first time of each daily challenge
    words: set[str] = set()
    pairs: set[str] = set()
    packs: set[str] = set()
    earned: list[str] = []
    to_review: dict[str, Entry] = {}  # the words that needed a hint, longest waiting first

    def wins(self, board: str) -> int:
        return self.counts.get(f"wins/{board}", 0)

    def best(self, board: str) -> float | None:
        return self.times[board][0].seconds if self.times.get(board) else None

    def streak(self, today: datetime.date) -> int:
        """Days in a row. It is not broken until today has gone by unplayed."""
        last, length = today.toordinal() - (today.isoformat() not in self.days), 0
        while last > length and datetime.date.fromordinal(last - length).isoformat() in self.days:
            length += 1
        return length

    def tally(self, name: str) -> int:
        sizes = {"words": self.words, "pairs": self.pairs, "packs": self.packs}
        return len(sizes[name]) if name in sizes else self.counts.get(name, 0)

    def achievements(self) -> list[Achievement]:
        return measured(achievements(), self.tally)

    def note_words(self, playing: Round) -> None:
        """A hinted word waits for review, until a review puzzle sees it found without help."""
        for index, answer in enumerate(playing.puzzle.answers):
            if playing.hinted(index):
                self.to_review.pop(answer.entry.word, None)  # to the back of the queue
                self.to_review[answer.entry.word] = answer.entry
            elif playing.board == REVIEW and index in playing.found:
                self.to_review.pop(answer.entry.word, None)

    def record(self, won: Round, today: datetime.date) -> Outcome:
        """A daily challenge is ranked only the first time, a review or a friend's never."""
        pack = won.recipe.pack if won.recipe else ""
        board = "" if won.day in self.days or won.board == REVIEW else won.board
        best = self.best(board)
        if board:
            time = Time(won.seconds, today.isoformat(), pack)
            self.times[board] = sorted([*self.times.get(board, []), time])[:KEPT_TIMES]
        if board == DAILY:
            self.days[won.day] = won.seconds
            streak = self.streak(datetime.date.fromisoformat(won.day))
            self.counts["streak"] = max(self.tally("streak"), streak)
        full_sized = len(won.puzzle.answers) >= levels()[NORMAL].count and pack != CUSTOM
        feats = {
            "wins": True,
            f"wins/{board}": bool(board),
            "unaided": not won.hints,
            "flawless": not won.mistakes,
            "swift": bool(board) and full_sized and won.seconds <= SWIFT_SECONDS,
            "master": board == MASTER,
            "dailies": board == DAILY,
            "custom": board.startswith(CUSTOM),
            "shared": not won.board,
            "reviews": won.board == REVIEW,
        }
        self.counts |= {name: self.tally(name) + 1 for name, done in feats.items() if done}
        entries = [answer.entry for answer in won.puzzle.answers]
        self.words |= {entry.word for entry in entries}
        self.pairs |= {entry.word for entry in entries if PLUS in entry.emoji}
        self.packs |= {pack} - {"", CUSTOM}
        earned = earned_ids(Tracker(self.earned).newly_earned(self.achievements()))
        self.earned += earned
        return Outcome(best, best is not None and int(won.seconds) < int(best), earned)
