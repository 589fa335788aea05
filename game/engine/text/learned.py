"""The words that the player has picked on the on-screen keyboard, which then come first."""

import re

import msgspec

from game.engine.saves.storage import Store

KEY = "keyboard/words"
MOST_SPELLINGS = 6000
MOST_FOR_A_SPELLING = 8
LONGEST_WORD = 6  # characters; anything longer is a sentence, and private
DECAY = 0.6  # what is left of a word's score when a rival is picked
TABLE_SCORE = 0.7  # the table's likeliest word ranks as if it had this score
SHORTCUT_SCORE = 0.3  # of a word under a shorter spelling that has not been typed yet
INITIALS_SCORE = 0.8  # under its initials, unless they could be syllables themselves
SYLLABLE = "((?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?[aeiouv]{1,3}(?:ng|n|r)?)"


def syllables(spelling: str, word: str) -> tuple[str, ...]:
    """One for each character; or none, if the word is not spelt out."""
    match = re.fullmatch(SYLLABLE * len(word), spelling)
    return match.groups() if match else ()


class LearnedWords(msgspec.Struct):
    """Each spelling has scores for its words. The spelling used longest ago comes first."""

    scores: dict[str, dict[str, float]] = {}

    @staticmethod
    def load(profile: Store) -> "LearnedWords":
        return profile.load(KEY, LearnedWords) or LearnedWords()

    def save(self, profile: Store) -> None:
        profile.save({KEY: self if self.scores else None})

    def of(self, spelling: str) -> dict[str, float]:
        return self.scores.get(spelling, {})

    def words(self) -> dict[str, str]:
        """Each word with its longest spelling, the latest first."""
        found: dict[str, str] = {}
        for spelling, scores in reversed(self.scores.items()):
            for word in scores:
                found[word] = max(found.get(word, ""), spelling, key=len)
        return found

    def learn(self, spelling: str, word: str) -> None:
        """A word that is spelt out is also learnt under its initials, and unfinished."""
        if len(word) > LONGEST_WORD:
            return
        parts = syllables(spelling, word)
        if len(parts) > 1:
            head = len(spelling) - len(parts[-1])
            initials = "".join(part[0] for part in parts)
            shorts = {spelling[:end]: SHORTCUT_SCORE for end in range(head + 1, len(spelling))}
            shorts[initials] = SHORTCUT_SCORE if set(initials) & set("aeo") else INITIALS_SCORE
            for short, score in shorts.items():
                self._store(short, {word: score} | self.of(short))
        before = self.of(spelling)
        faded = {rival: round(score * DECAY, 3) for rival, score in before.items()}
        self._store(spelling, {word: 0.0} | faded | {word: 1 + faded.get(word, 0)})

    def _store(self, spelling: str, scores: dict[str, float]) -> None:
        self.scores.pop(spelling, None)
        best = sorted(scores.items(), key=lambda pair: -pair[1])[:MOST_FOR_A_SPELLING]
        self.scores[spelling] = dict(best)
        if len(self.scores) > MOST_SPELLINGS:
            del self.scores[next(iter(self.scores))]

    def forget(self, word: str) -> bool:
        """Whether it had been learnt."""
        holders = [spelling for spelling, scores in self.scores.items() if word in scores]
        for spelling in holders:
            del self.scores[spelling][word]
            if not self.scores[spelling]:
                del self.scores[spelling]
        return bool(holders)
