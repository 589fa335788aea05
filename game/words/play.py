"""The playing screen: it hands moves to the round, and answers with motion, words and sound."""

from collections.abc import Callable, Mapping
from functools import partial

from game.engine.audio import Maker
from game.engine.input.events import Action
from game.words.board import Board
from game.words.clues import ClueCard
from game.words.rules.design import Design
from game.words.rules.puzzle import Cells
from game.words.rules.round import HINT_SECONDS, Hint, Round, Verdict
from game.words.style import ACCENT, MUTED, Page
from game.words.table import Table
from models_procedural.color import rgb
from models_procedural.words import sounds

FOUND_INK, HINT_INK = rgb("#0d9450"), rgb("#c47400")


class PlayScreen(Page):
    """It lasts from puzzle to puzzle. `moved` is called whenever the round has changed."""

    round: Round
    board: Board

    def __init__(
        self,
        commands: Mapping[str, Callable[[], object]],
        moved: Callable[[], object],
        leave_label: str,
    ) -> None:
        self._commands = {**commands, "hint": self._hint, "clue": self._choose_next}
        self.table = Table(self._commands, leave_label)
        super().__init__("play", self.table, back=commands["back"])
        self._moved = moved
        self._cards: list[ClueCard] = []
        self._chosen: int | None = None

    def deal(self, playing: Round, design: Design, subtitle: str, best: float | None) -> None:
        table, palette = self.table, design.palette
        self.round, self._chosen = playing, None
        self.board = Board(playing, palette, self._selecting, self._submit)
        self._cards = [
            ClueCard(playing, index, palette.card_color(index), partial(self._choose, index))
            for index in range(len(playing.puzzle.answers))
        ]
        table.grid.replace(self.board)
        table.clues.replace(*self._cards)
        table.set_cells(playing.puzzle.size, rgb(palette.grid))
        table.stopwatch.follow(playing, design.timer, best)
        table.heading.subtitle = subtitle
        table.heading.repaint()
        table.hint.enabled = True
        self.set_focus(self.board)
        self._invite()
        self.desktop.refresh()  # the letters must exist before they can spring up
        self.board.letters.arrive()
        for index, card in enumerate(self._cards):
            card.arrive(index / len(self._cards))
        self._play(sounds.deal)

    def repaint_clues(self) -> None:
        for card in self._cards:
            card.repaint()

    def step(self, dt: float) -> None:
        # The time stands still under any dialog, so the letters cannot be studied meanwhile.
        self.board.letters.visible = self.active or self.round.won
        if not self.active:
            self.board.cancel()
        elif not self.round.won:
            self.round.seconds += dt

    def on_action(self, action: Action) -> bool:
        if action.id not in self._commands:
            return super().on_action(action)
        if action.pressed:
            self._commands[action.id]()
        return True

    def _play(self, make: Maker, *arguments: int) -> None:
        self.desktop.services.audio.play(make, *arguments)

    def _invite(self) -> None:
        if self.round.found:
            self.table.banner.say(f"还剩 {len(self.round.missing)} 个", "继续找吧", ACCENT)
        else:
            self.table.banner.say("看表情，找单词", "从首字母拖到末字母", ACCENT)

    def _selecting(self, cells: Cells) -> None:
        if not cells:
            self._invite()
            return
        note = "再选到单词的另一头" if len(cells) == 1 else ""
        self.table.banner.say(self.round.puzzle.spell(cells), note)
        self._play(sounds.letter, len(cells))

    def _submit(self, cells: Cells) -> Verdict:
        verdict, index = self.round.submit(cells), self.round.answer_on(cells)
        if index is None:
            self.table.banner.say(self.round.puzzle.spell(cells), "不是要找的词", MUTED)
            self._play(sounds.miss)
        else:
            self._tell(index)
            self._cards[index].check_off()
        if verdict is Verdict.FOUND:
            self._play(sounds.found, len(self.round.found))
            self._mark_chosen(None if index == self._chosen else self._chosen)
            self.table.hint.enabled = not self.round.won
            self._moved()
        return verdict

    def _tell(self, index: int) -> None:
        entry = self.round.puzzle.answers[index].entry
        self.table.banner.say(f"{''.join(entry.pictures)} {entry.word}", entry.meaning, FOUND_INK)

    def _mark_chosen(self, chosen: int | None) -> None:
        self._chosen = chosen
        for index, card in enumerate(self._cards):
            if card.chosen != (index == chosen):
                card.chosen = index == chosen
                card.repaint()

    def _choose(self, index: int) -> None:
        """A found clue shows where its word lies; another becomes the one to be hinted."""
        self._cards[index].bounce()
        if index in self.round.found:
            self._tell(index)
            self.board.celebrate(index)
        elif index == self._chosen:
            self._mark_chosen(None)
            self._invite()
        else:
            entry = self.round.puzzle.answers[index].entry
            self._mark_chosen(index)
            headline = f"{'+'.join(entry.pictures)} {len(entry.word)} 个字母"
            self.table.banner.say(headline, "想不出来就点“提示”")

    def _choose_next(self) -> None:
        if missing := self.round.missing:
            later = (index for index in missing if self._chosen is None or index > self._chosen)
            self._choose(next(later, missing[0]))

    def _hint(self) -> None:
        if self.round.won:
            return
        self.board.cancel()
        index = self.round.hint(self._chosen)
        if index is None:
            self.table.banner.say("提示给完了", "把圈出的两头连起来吧", HINT_INK)
            return
        entry = self.round.puzzle.answers[index].entry
        headline, note = {
            Hint.START: (f"{entry.word[0]} 开头", "首字母已圈出"),
            Hint.SPELLING: (entry.word, "从圈出的字母找起"),
            Hint.END: (entry.word, "两头都圈出来了"),
        }[self.round.hinted(index)]
        headline = f"{''.join(entry.pictures)} {headline}"
        self.table.banner.say(headline, f"{note}，+{HINT_SECONDS} 秒", HINT_INK)
        self._cards[index].repaint()
        self._cards[index].bounce()
        self.board.show_hint(index)
        self._play(sounds.hint)
        self._moved()
