"""The screen for playing alone, with its time and hints."""

from collections.abc import Callable

from game.words.playing.grid_screen import Commands, GridScreen
from game.words.playing.layout import PlayLayout
from game.words.rules.entries import abridged
from game.words.rules.lists import Looks
from game.words.rules.round import HINT_SECONDS, Hint, Round
from game.words.style import ACCENT
from models_procedural.color import rgb
from models_procedural.words import sounds

HINT_INK = rgb("#c47400")


class PlayScreen(GridScreen):
    """`moved` is called whenever the round has changed."""

    stuck_note = "想不出来就点“提示”"

    def __init__(self, commands: Commands, moved: Callable[[], object], leave_label: str) -> None:
        commands = {**commands, "hint": self._hint}
        self.layout, self._moved = PlayLayout(commands, leave_label), moved
        super().__init__("play", self.layout, commands)

    def deal(self, playing: Round, looks: Looks, subtitle: str, best: float | None) -> None:
        layout = self.layout
        layout.stopwatch.follow(playing, looks.timer, best)
        layout.heading.subtitle = subtitle
        layout.heading.repaint()
        layout.hint.enabled = not playing.won
        self.show(playing, looks)

    def step(self, dt: float) -> None:
        # The time stands still under any dialog, so the letters cannot be studied meanwhile.
        self.board.letters.visible = self.active or self.round.won
        if not self.active:
            self.board.cancel()
        elif not self.round.won:
            self.round.seconds += dt

    def invite(self) -> None:
        if self.round.found:
            self._banner.say(f"还剩 {len(self.round.missing)} 个", "继续找吧", ACCENT)
        else:
            pictured = any(answer.entry.emoji for answer in self.round.puzzle.answers)
            headline = "看表情，找单词" if pictured else "看中文，找单词"
            self._banner.say(headline, "从首字母拖到末字母", ACCENT)

    def on_found(self, index: int) -> None:
        self.layout.hint.enabled = not self.round.won
        self._moved()

    def _hint(self) -> None:
        if self.round.won:
            return
        self.board.cancel()
        index = self.round.hint(self._clues.chosen)
        if index is None:
            self._banner.say("提示给完了", "把圈出的两头连起来吧", HINT_INK)
            return
        entry = self.round.puzzle.answers[index].entry
        word = entry.text(lower=self.looks.lower)
        headline, note = {
            Hint.START: (f"{word[0]} 开头", "首字母已圈出"),
            Hint.SPELLING: (word, "从圈出的字母找起"),
            Hint.END: (word, "两头都圈出来了"),
        }[self.round.hinted(index)]
        headline = f"{''.join(entry.pictures) or abridged(entry.meaning, 5)} {headline}"
        self._banner.say(headline, f"{note}，+{HINT_SECONDS} 秒", HINT_INK)
        self._clues.cards[index].repaint()
        self._clues.cards[index].bounce()
        self.board.show_hint(index)
        self.sound(sounds.hint)
        self._moved()
