"""The game's states, and what it keeps in the profile."""

import datetime
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from enum import Enum, auto

from game.engine.errors import PlayerError
from game.engine.game import Game
from game.engine.journal import Achievement
from game.engine.machine import Machine
from game.engine.ui.dialog import alert, toast
from game.engine.ui.settings_page import SettingsDialog
from game.words.editor.screen import EditorScreen
from game.words.modes import ModeDialog
from game.words.pause import PauseDialog
from game.words.play import PlayScreen
from game.words.records import RecordsDialog
from game.words.rules.dealer import Choice, Dealer
from game.words.rules.design import Design
from game.words.rules.library import CUSTOM, achievements, levels
from game.words.rules.progress import Outcome, Progress
from game.words.rules.round import Round
from game.words.sharing import ShareDialog
from game.words.victory import Victory
from models_procedural.words import sounds

AUTOSAVE_SECONDS = 5
VICTORY_DELAY = 0.5  # the last word has its moment first


class State(Enum):
    PLAYING = auto()
    PAUSED = auto()
    WON = auto()
    EDITING = auto()


class WordsGame(Game):
    id = "words"

    def start(self) -> None:
        services, profile = self.services, self.services.profile
        self._progress = profile.load("words/progress", Progress) or Progress()
        self._dealer = Dealer(
            profile.load("words/design", Design) or Design(),
            profile.load("words/choice", Choice) or Choice(),
            services.random("words"),
        )
        self._set_aside = profile.load("words/daily", Round)  # a daily challenge left half done
        self._commands: dict[str, Callable[[], object]] = {
            "back": self.leave,
            "new": lambda: self._deal(lambda: self._dealer.next_round(self._progress)),
            "pause": self._pause,
            "modes": lambda: self._screen.push(ModeDialog(self._dealer, self._choose)),
            "daily": self._play_daily,
            "records": lambda: self._screen.push(
                RecordsDialog(self._progress, self._dealer, self._today)
            ),
            "share": lambda: self._screen.push(ShareDialog(self._dealer, self._round, self._play)),
            "edit": lambda: self._machine.go(State.EDITING),
            "settings": lambda: self._screen.push(SettingsDialog(services, [self.id])),
        }
        self._screen = self.add(PlayScreen(self._commands, self._moved, self.leave_label))
        self._machine = Machine(
            {
                State.PLAYING: (self._playing, list(State)),
                State.PAUSED: (self._paused, [State.PLAYING]),
                State.WON: (self._won, [State.PLAYING, State.PAUSED, State.EDITING]),
                State.EDITING: (self._editing, [State.PLAYING]),
            }
        )
        self.cleanup.callback(self._machine.close)
        self._music = services.audio.track(sounds.music)
        self.cleanup.callback(self._music.close)
        self.cleanup.callback(services.settings.watch("words.", self._apply_settings))
        self._play(profile.load("words/round", Round) or self._first_round())
        self._autosave()

    @property
    def _round(self) -> Round:
        return self._screen.round

    @property
    def _today(self) -> datetime.date:
        return self.services.calendar.now().date()

    # States

    def _playing(self, scope: ExitStack) -> None:
        self._apply_settings()

    def _paused(self, scope: ExitStack) -> None:
        dialog = self._screen.push(PauseDialog(self._resume, self._commands, self.leave_label))
        scope.callback(dialog.destroy)
        self._music.pause()

    def _won(self, scope: ExitStack, outcome: Outcome) -> None:
        def show() -> None:
            if not self._screen.active:  # the player has already opened something else
                scope.callback(self.clock.after(VICTORY_DELAY, show).cancel)
                return
            victory = Victory(
                self._round,
                outcome,
                self._progress.streak(self._today),
                again=self._commands["new"],
                share=self._commands["share"],
                close=self._resume,
            )
            scope.callback(self._screen.push(victory).destroy)
            victory.celebrate(self._screen.table)

        scope.callback(self.clock.after(VICTORY_DELAY, show).cancel)

    def _editing(self, scope: ExitStack) -> None:
        self._screen.board.cancel()
        self._screen.visible = False
        scope.callback(setattr, self._screen, "visible", True)
        design, profile = self._dealer.design, self.services.profile
        self.show(scope, EditorScreen(design, profile, self._redesign, self._resume))

    def _pause(self) -> None:
        self._machine.go(State.PAUSED)

    def _resume(self) -> None:
        self._machine.go(State.PLAYING)

    # Rounds

    def _first_round(self) -> Round:
        try:
            return self._dealer.next_round(self._progress)
        except PlayerError:
            self._dealer.choice = Choice()
            return self._dealer.next_round(self._progress)

    def _deal(self, make: Callable[[], Round]) -> None:
        try:
            dealt = make()
        except PlayerError as error:
            self._resume()
            alert(self._screen, "这次没能出题", f"{error}请再试一次，或者加大网格。")
        else:
            self._play(dealt)

    def _play(self, dealt: Round) -> None:
        if dealt.day:
            self._set_aside = dealt
        self._resume()
        best = self._progress.best(dealt.board)
        self._screen.deal(dealt, self._dealer.design, self._subtitle(dealt), best)
        self._flag_daily()
        self.save()

    def _subtitle(self, dealt: Round) -> str:
        pack = self._dealer.packs.get(dealt.recipe.pack if dealt.recipe else "")
        if dealt.day:
            day = datetime.date.fromisoformat(dealt.day)
            return f"每日挑战·{day.month} 月 {day.day} 日"
        if not dealt.board or not pack:
            return "朋友的题"
        level = levels().get(dealt.board)
        number = f"第 {self._progress.wins(dealt.board) + 1} 题"
        return "·".join((*([level.title] if level else []), pack.title, number))

    def _choose(self, choice: Choice) -> None:
        self._dealer.choice = choice
        self.services.profile.save({"words/choice": choice})
        self._commands["new"]()

    def _redesign(self, design: Design) -> None:
        self._dealer = self._dealer.redesigned(design)
        self.services.profile.save({"words/design": design, "words/draft": None})
        self._choose(self._dealer.choice)

    def _play_daily(self) -> None:
        today, begun = self._today, self._set_aside
        if begun and begun.day == str(today) and not begun.won:
            self._play(begun)
            return
        self._deal(lambda: self._dealer.daily_round(today))
        if str(today) in self._progress.days:
            toast(self._screen, "今天的挑战已经完成，再玩不计成绩")

    def _flag_daily(self) -> None:
        self.services.journal[self.id].last_daily = max(self._progress.days, default="")
        button = self._screen.table.tools["daily"]
        button.badge = str(self._today) not in self._progress.days
        button.repaint()

    def _moved(self) -> None:
        if self._round.won:
            self._machine.go(State.WON, self._progress.record(self._round, self._today))
            self._flag_daily()
        self.save()

    # The engine's calls

    def _apply_settings(self) -> None:
        (self._music.play if self.services.settings.flag("words.music") else self._music.pause)()
        self._screen.repaint_clues()

    def _autosave(self) -> None:
        if self._screen.active and not self._round.won:
            self.services.profile.save(self._unfinished())
        self.clock.after(AUTOSAVE_SECONDS, self._autosave)

    def _unfinished(self) -> dict[str, object]:
        rounds = {"words/round": self._round, "words/daily": self._set_aside}
        return {key: each if each and not each.won else None for key, each in rounds.items()}

    def left_off(self) -> str:
        playing = self._round
        found = f"{len(playing.found)}/{len(playing.puzzle.answers)}"
        return "" if playing.won else f"{'每日挑战' if playing.day else '已找到'} {found}"

    def achievements(self) -> Sequence[Achievement]:
        return [
            Achievement(key, each.title, each.note, self._progress.tally(each.tally), each.goal)
            for key, each in achievements().items()
        ]

    def save(self) -> None:
        self.services.profile.save(self._unfinished() | {"words/progress": self._progress})

    def suspend(self) -> None:
        if self._screen.active and not self._round.won:
            self._pause()

    def describe(self) -> dict[str, object]:
        playing, board = self._round, self._screen.board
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
            "words": words,
            "board_rect": [round(number) for number in board.window_rect()],
            "won": playing.won,
            "seconds": round(playing.seconds, 2),
            "mistakes": playing.mistakes,
            "selection": playing.puzzle.spell(board.selection),
            "cursor": playing.puzzle.position(board.cursor),
            "board": playing.board,
            "pack": playing.recipe.pack if playing.recipe else CUSTOM,
            "code": self._dealer.short_code(playing),
            "achievements": self._progress.earned,
        }
