"""What playing alone and playing as a class share: a round on a grid, and answers to each move."""

from collections.abc import Callable, Mapping

from game.engine.input.events import Action
from game.engine.sound.audio import Maker
from game.words.playing.board import LetterBoard
from game.words.playing.grid_layout import GridLayout
from game.words.rules.library import built_in
from game.words.rules.lists import Looks
from game.words.rules.puzzle import Cells
from game.words.rules.round import Round, Verdict
from game.words.style import ACCENT, MUTED, WordsScreen
from models_procedural.color import Color, rgb
from models_procedural.words import sounds

Commands = Mapping[str, Callable[[], object]]

FOUND_INK = rgb("#0d9450")


class GridScreen(WordsScreen):
    """It lasts from puzzle to puzzle. `commands` are what its keys do, by action."""

    round: Round
    board: LetterBoard
    looks: Looks
    stuck_note = ""  # what a player who cannot guess a clue is told

    def __init__(self, name: str, layout: GridLayout, commands: Commands) -> None:
        super().__init__(name, layout, back=commands["back"])
        self._layout, self._clues, self._banner = layout, layout.clues, layout.banner
        self._commands = {**commands, "clue": self._choose_next}

    def invite(self) -> None:
        """Say what to do next."""
        raise NotImplementedError

    def judge(self, cells: Cells) -> Verdict:
        return self.round.submit(cells)

    def on_found(self, index: int) -> None:
        raise NotImplementedError

    def found_color(self, index: int) -> Color:
        return rgb(self.looks.palette.found)

    def show(self, playing: Round, looks: Looks) -> None:
        self.round, self.looks = playing, looks
        self.board = LetterBoard(playing, looks, self._selecting, self._submit, self.found_color)
        self._layout.deal(playing, looks, self.board, self._choose)
        self.invite()
        self.sound(sounds.deal)

    def repaint_clues(self) -> None:
        for card in self._clues.cards:
            card.repaint()

    def sound(self, make: Maker, *arguments: int) -> None:
        self.desktop.services.audio.play(make, *arguments)

    def on_action(self, action: Action) -> bool:
        if action.id not in self._commands:
            return super().on_action(action)
        if action.pressed:
            self._commands[action.id]()
        return True

    def mark_found(self, index: int) -> None:
        self._tell(index)
        self._clues.cards[index].check_off()
        self._clues.choose(None if index == self._clues.chosen else self._clues.chosen)

    def describe(self) -> dict[str, object]:
        """For a script's `state`."""
        playing = self.round
        words = [
            {
                "word": answer.entry.word,
                "emoji": answer.entry.emoji,
                "meaning": answer.entry.meaning,
                "found": index in playing.found,
                "hint": playing.hinted(index),
            }
            for index, answer in enumerate(playing.puzzle.answers)
        ]
        return {
            "grid": playing.puzzle.rows,
            "lower": self.looks.lower,
            "words": words,
            "board_rect": [round(number) for number in self.board.window_rect()],
            "won": playing.won,
            "mistakes": playing.mistakes,
            "selection": playing.puzzle.spell(self.board.selection),
            "cursor": playing.puzzle.position(self.board.cursor),
        }

    def _selecting(self, cells: Cells) -> None:
        if not cells:
            self.invite()
            return
        note = "再选到单词的另一头" if len(cells) == 1 else ""
        self._banner.say(self.looks.cased(self.round.puzzle.spell(cells)), note)
        self.sound(sounds.letter, len(cells))

    def _submit(self, cells: Cells) -> Verdict:
        verdict, index = self.judge(cells), self.round.answer_on(cells)
        spelt = self.round.puzzle.spell(cells)
        if index is not None:
            self.mark_found(index)
            if verdict is Verdict.FOUND:
                self.sound(sounds.found, len(self.round.found))
                self.on_found(index)
        elif verdict is Verdict.OTHER_WORD:
            entry = built_in()[spelt][0]
            headline = f"{self.looks.cased(spelt)} {entry.meaning}"
            self._banner.say(headline, "眼力真好！不过这题不找它", ACCENT)
            self.sound(sounds.hint)
        else:
            self._banner.say(self.looks.cased(spelt), "不是要找的词", MUTED)
            self.sound(sounds.miss)
        return verdict

    def _tell(self, index: int) -> None:
        entry = self.round.puzzle.answers[index].entry
        headline = f"{''.join(entry.pictures)} {entry.text(lower=self.looks.lower)}"
        self._banner.say(headline.strip(), entry.meaning, FOUND_INK)

    def _choose(self, index: int) -> None:
        """A found clue shows where its word lies; another becomes the one to be helped with."""
        self._clues.cards[index].bounce()
        if index in self.round.found:
            self._tell(index)
            self.board.celebrate(index)
        elif index == self._clues.chosen:
            self._clues.choose(None)
            self.invite()
        else:
            entry = self.round.puzzle.answers[index].entry
            self._clues.choose(index)
            headline = f"{'+'.join(entry.pictures)} {len(entry.word)} 个字母"
            told = entry.meaning and not self.round.puzzle.picture_tells(index)
            self._banner.say(headline.strip(), entry.meaning if told else self.stuck_note)

    def _choose_next(self) -> None:
        if missing := self.round.missing:
            self._choose(self._clues.following(missing))
