"""The game's states, and what it keeps in the profile."""

import datetime
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from enum import Enum, auto
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.engine.achievements import Achievement
from game.engine.errors import PlayerError
from game.engine.game import Game
from game.engine.machine import Machine
from game.engine.ui.dialogs.dialog import alert, confirm, toast
from game.engine.ui.dialogs.settings_page import SettingsDialog
from game.engine.ui.layer import Screen
from game.words.classroom.screen import ClassScreen
from game.words.classroom.setup import ClassSetupDialog
from game.words.editor.screen import EditorScreen
from game.words.modes import ModeDialog
from game.words.paper.screen import PrintScreen
from game.words.playing.pause import PauseDialog
from game.words.playing.screen import PlayScreen
from game.words.playing.victory import Victory
from game.words.records import RecordsDialog
from game.words.rules.dealer import Choice, Dealer
from game.words.rules.entries import abridged
from game.words.rules.library import CUSTOM, levels, packs
from game.words.rules.lists import Draft
from game.words.rules.progress import REVIEW, Outcome, Progress
from game.words.rules.round import Round
from game.words.rules.teams import Match
from game.words.saves import Shelf
from game.words.sharing import ShareDialog
from models_procedural.words import sounds

AUTOSAVE_SECONDS = 5
VICTORY_DELAY = 0.5  # the last word has its moment first
MATCH = "words/match"


class State(Enum):
    PLAYING = auto()
    PAUSED = auto()
    WON = auto()
    EDITING = auto()
    PRINTING = auto()
    TEACHING = auto()


class WordsGame(Game):
    id = "words"

    def start(self) -> None:
        services, profile = self.services, self.services.profile
        self._progress = profile.load("words/progress", Progress) or Progress()
        self._shelf = Shelf(profile)
        self._dealer = Dealer(self._shelf.lists, services.random("words"))
        self._shelf.choice = self._dealer.valid(self._shelf.choice)
        self._set_aside = profile.load("words/daily", Round)  # a daily challenge left half done
        self._other: EditorScreen | PrintScreen | ClassScreen | None = None  # over the puzzle
        self._commands: dict[str, Callable[[], object]] = {
            "back": self.leave,
            "new": self._play_next,
            "pause": self._pause,
            "modes": lambda: self._screen.push(
                ModeDialog(self._dealer, self._choice, self._choose)
            ),
            "daily": self._play_daily,
            "review": self._play_review,
            "records": lambda: self._screen.push(RecordsDialog(self._progress, self._today)),
            "share": lambda: self._screen.push(
                ShareDialog(self._dealer, self._round, lambda shared: self._deal(lambda: shared))
            ),
            "edit": lambda: self._machine.go(State.EDITING),
            "print": lambda: self._machine.go(State.PRINTING),
            "classroom": self._set_up_class,
            "settings": lambda: self._screen.push(SettingsDialog(services, [self.id])),
        }
        self._screen = self.add(PlayScreen(self._commands, self._moved, self.leave_label))
        self._machine = Machine(
            {
                State.PLAYING: (self._playing, list(State)),
                State.PAUSED: (self._paused, [State.PLAYING]),
                State.WON: (self._won, [state for state in State if state is not State.WON]),
                State.EDITING: (self._editing, [State.PLAYING]),
                State.PRINTING: (self._printing, [State.PLAYING]),
                State.TEACHING: (self._teaching, [State.PLAYING]),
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
    def _choice(self) -> Choice:
        return self._shelf.choice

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
            reviewing = self._round.board == REVIEW and self._progress.to_review
            victory = Victory(
                self._round,
                outcome,
                self._progress.streak(self._today),
                lower=self._shelf.looks.lower,
                again=self._play_review if reviewing else self._play_next,
                share=self._commands["share"],
                close=self._resume,
            )
            scope.callback(self._screen.push(victory).destroy)
            victory.celebrate(self._screen.layout)

        scope.callback(self.clock.after(VICTORY_DELAY, show).cancel)

    def _cover(self, scope: ExitStack, screen: EditorScreen | PrintScreen | ClassScreen) -> None:
        self._screen.board.cancel()
        self._screen.visible, self._other = False, self.show(scope, screen)
        scope.callback(setattr, self._screen, "visible", True)
        scope.callback(setattr, self, "_other", None)

    def _editing(self, scope: ExitStack) -> None:
        apply = partial(self._apply_draft, self._shelf.saved(self._choice.number))
        self._cover(scope, EditorScreen(self._shelf, apply, self._resume))

    def _printing(self, scope: ExitStack) -> None:
        profile, lower = self.services.profile, self._shelf.looks.lower
        self._cover(scope, PrintScreen(self._dealer, self._choice, profile, lower, self._resume))

    def _teaching(self, scope: ExitStack, match: Match) -> None:
        def keep(kept: Match | None) -> None:
            self.services.profile.save({MATCH: kept})

        screen = ClassScreen(match, self._dealer, keep, self._resume)
        self._cover(scope, screen)
        screen.deal(self._shelf.looks)
        self._music.pause()  # a teacher has to be heard

    def _set_up_class(self) -> None:
        unfinished = self.services.profile.load(MATCH, Match)
        start = partial(self._machine.go, State.TEACHING)
        self._screen.push(ClassSetupDialog(self._dealer, self._choice, unfinished, start))

    def _pause(self) -> None:
        self._machine.go(State.PAUSED)

    def _resume(self) -> None:
        self._machine.go(State.PLAYING)

    # Rounds

    def _first_round(self) -> Round:
        try:
            return self._dealer.next_round(self._choice, self._progress)
        except PlayerError:
            self._shelf.choice = Choice(number=self._choice.number)
            return self._dealer.next_round(self._choice, self._progress)

    def _deal(self, make: Callable[[], Round], then: Callable[[], object] = bool) -> None:
        """Whatever would end a begun puzzle asks first. A daily one is kept, so it need not."""

        def deal() -> None:
            try:
                dealt = make()
            except PlayerError as error:
                self._resume()
                alert(self._screen, "这次没能出题", f"{error}可以到“编辑”里调整。")
            else:
                then()
                self._play(dealt)

        playing = self._round
        if playing.begun and playing.day != str(self._today):
            done = f"已经找到 {len(playing.found)} 个单词" if playing.found else "已经用了提示"
            confirm(
                self._screen, "放弃这一题？", f"这一题{done}，换题后就回不来了。", "换一题", deal
            )
        else:
            deal()

    def _play(self, dealt: Round) -> None:
        if dealt.day:
            self._set_aside = dealt
        self._resume()
        best = self._progress.best(dealt.board)
        self._screen.deal(dealt, self._shelf.looks, self._subtitle(dealt), best)
        self._take_stock()

    def _subtitle(self, dealt: Round) -> str:
        if dealt.day:
            day = datetime.date.fromisoformat(dealt.day)
            return f"每日挑战·{day.month} 月 {day.day} 日"
        if dealt.board == REVIEW:
            return "复习·不用提示就过关"
        if not dealt.board or not dealt.recipe:
            return "朋友的题"
        number = f"第 {self._progress.wins(dealt.board) + 1} 题"
        if dealt.recipe.pack not in packs():
            name = self._shelf.lists[self._choice.number].name
            return f"{abridged(name, 7)}·{number}"
        titles = (
            each.title for each in (levels().get(dealt.board), packs()[dealt.recipe.pack]) if each
        )
        return "·".join((*titles, number))

    def _play_next(self) -> None:
        self._choose(self._choice)

    def _choose(self, choice: Choice) -> None:
        make = partial(self._dealer.next_round, choice, self._progress)
        self._deal(make, partial(self._shelf.choose, choice))

    def _apply_draft(self, opened: Draft, draft: Draft) -> None:
        """Applying plays the list, unless only the looks have changed since the editor opened."""
        restyled = draft == replace(opened, looks=draft.looks) != opened
        self._shelf.commit(draft)
        if not restyled and draft.words.untouched:
            self._shelf.choose(Choice(number=draft.number))
        elif not restyled:
            self._shelf.choose(Choice(CUSTOM, draft.words.level, draft.number))
        if self._round.begun:
            self._play(self._round)  # in its new looks, whatever is answered next
        if not (restyled and self._round.begun):
            self._play_next()

    def _play_daily(self) -> None:
        today, begun = self._today, self._set_aside
        if begun and begun.day == str(today) and not begun.won:
            self._deal(lambda: begun)
            return
        self._deal(partial(self._dealer.daily_round, today))
        if str(today) in self._progress.days:
            toast(self._screen, "今天的挑战已经完成，再玩不计成绩")

    def _play_review(self) -> None:
        if self._progress.to_review:
            self._deal(partial(self._dealer.review_round, self._choice, self._progress))
        else:
            message = "用过提示的单词会留在这里，凑成一道复习题。现在一个也没有。"
            alert(self._screen, "没有要复习的单词", message)

    def _moved(self) -> None:
        if self._round.won:
            self._machine.go(State.WON, self._progress.record(self._round, self._today))
        self._take_stock()

    def _take_stock(self) -> None:
        """After each change to the round: note its words, light the tools' dots, and save."""
        days, today = self._progress.days, str(self._today)
        self._progress.note_words(self._round)
        past = (day for day in days if day <= today)  # the clock may once have been ahead
        self.services.journal[self.id].last_daily = max(past, default="")
        self._screen.layout.flag("daily", today not in days)
        self._screen.layout.flag("review", bool(self._progress.to_review))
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
        return self._progress.achievements()

    def save(self) -> None:
        self.services.profile.save(self._unfinished() | {"words/progress": self._progress})

    def suspend(self) -> None:
        if self._screen.active and not self._round.won:
            self._pause()

    def on_drop(self, files: Sequence[Path]) -> bool:
        """A word list can be dropped on the puzzle as well as on the editor."""
        if isinstance(self._other, ClassScreen):
            return False
        if not isinstance(self._other, EditorScreen):
            self._resume()
            for overlay in [child for child in self._screen.children if isinstance(child, Screen)]:
                overlay.destroy()
            self._machine.go(State.EDITING)
        assert isinstance(self._other, EditorScreen)
        self._other.importer.from_files(files)
        return True

    def describe(self) -> dict[str, object]:
        playing = self._round
        return {
            **self._screen.describe(),
            "seconds": round(playing.seconds, 2),
            "board": playing.board,
            "pack": playing.recipe.pack if playing.recipe else CUSTOM,
            "code": self._dealer.short_code(playing),
            "achievements": self._progress.earned,
            "review": list(self._progress.to_review),
            "lists": [words.name for words in self._shelf.lists.values()],
            **(self._other.describe() if self._other else {}),
        }
