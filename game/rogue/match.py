"""One game of either mode, from its first piece to its summary."""

from collections.abc import Callable
from contextlib import ExitStack
from enum import StrEnum, auto

from game.engine.game import Game
from game.engine.input.events import Action
from game.engine.machine import Machine
from game.engine.ui.control import Button
from game.engine.ui.dialog import confirm, toast
from game.engine.ui.layer import Screen
from game.engine.ui.settings_page import SettingsDialog
from game.rogue import look
from game.rogue.cards import FADE_SECONDS, Choice
from game.rogue.handling.controller import RESUME_SECONDS, Controller
from game.rogue.handling.guard import DropGuard
from game.rogue.library import help_dialog
from game.rogue.memory import Memory
from game.rogue.modes import Mode, Rogue
from game.rogue.music import Music
from game.rogue.overlays import Pause, Summary
from game.rogue.rules import records
from game.rogue.rules.run import go_endless
from game.rogue.rules.state import Note
from game.rogue.table import Table
from game.tetromino import controls
from game.tetromino.controls import Handling
from game.tetromino.play import Event, Phase, What
from models_procedural.color import Color
from models_procedural.rogue import sounds

SAVE_SECONDS = 5
RESTART_SECONDS = 0.7  # a long game is not thrown away by one stray key


class State(StrEnum):
    PLAYING = auto()
    PAUSED = auto()
    LEVELUP = auto()
    WON = auto()
    OVER = auto()


# How long the game takes to darken beneath each overlay, and to what colour.
SHADES: dict[str, tuple[float, Color]] = {
    State.PAUSED: (0.08, (0.08, 0.13, 0.26, 1)),
    State.LEVELUP: (FADE_SECONDS, (0.24, 0.15, 0.34, 1)),
    State.WON: (0.6, (0.22, 0.16, 0.04, 1)),
    State.OVER: (0.6, (0.26, 0.04, 0.07, 1)),
}


class Match:
    def __init__(
        self,
        game: Game,
        memory: Memory,
        music: Music,
        mode: Mode,
        restart: Callable[[], object],
        to_menu: Callable[[], object],
    ) -> None:
        self.mode, self._game, self._memory, self._music = mode, game, memory, music
        self._restart, self._to_menu = restart, to_menu
        self._best = records.best_score(memory.records, mode.id)
        self._controller = Controller(
            game, self, restart, restart_seconds=RESTART_SECONDS, moves_in_count=True
        )
        self.table = Table(
            game.services, mode, self._best, self._work_key, self._act, self._controller
        )
        self._count_seconds = 0.0  # a new game starts at once
        self._interrupted = False  # the next overlay comes in the middle of play
        self._unsaved = 0.0
        self.machine = Machine(
            {
                State.PLAYING: (self._enter_playing, [*State][1:]),
                State.PAUSED: (self._enter_paused, [State.PLAYING, State.LEVELUP, State.WON]),
                State.LEVELUP: (self._enter_levelup, [State.PLAYING, State.PAUSED]),
                State.WON: (self._enter_won, [State.PLAYING, State.OVER]),
                State.OVER: (self._enter_over, []),
            }
        )

    def start(self, *, resumed: bool) -> None:
        wanted = self._wanted_state()
        self.machine.go(State.PAUSED if resumed and wanted is State.PLAYING else wanted)
        self._count_seconds = RESUME_SECONDS
        if not resumed:
            self.table.clock.after(0.05, lambda: self.table.feedback.show([Event(Note.STAGE)]))

    def suspend(self) -> None:
        if self.machine.current is State.PLAYING:
            self.machine.go(State.PAUSED)
        self._music.pause()

    def step(self, dt: float) -> None:
        if self.machine.current is State.PLAYING and not self.table.active:
            self.suspend()
        if self._controller.running:
            self._controller.check_keys()
            self._unsaved += dt
            self._handle(self.mode.advance(self._controls, dt))

    def reset_keys(self, handling: Handling) -> None:
        self._controls = controls.new_controls(handling)

    def press(self, action: str) -> None:
        self._handle(self.mode.press(self._controls, action))

    def release(self, action: str) -> None:
        controls.release(self._controls, action)

    def carry_over(self, action: str) -> None:
        controls.carry_over(self._controls, action)

    def on_action(self, action: Action) -> bool:
        """What an overlay has left unused."""
        again = action.id == "restart" and action.pressed and self.machine.current is State.OVER
        if again:
            self._restart()
        return again

    def _wanted_state(self) -> State:
        mode = self.mode
        if mode.play.phase is Phase.OVER:
            return State.OVER
        if isinstance(mode, Rogue) and (mode.run.offer or mode.run.celebrating):
            return State.LEVELUP if mode.run.offer else State.WON
        return State.PLAYING

    def _carry_on(self) -> None:
        if (wanted := self._wanted_state()) is not self.machine.current:
            self.machine.go(wanted)

    def _handle(self, events: list[Event]) -> None:
        self.table.feedback.show(events)
        happened = {event.what for event in events}
        self.table.touch.pad.pieces += What.LOCKED in happened
        if happened & {Note.STAGE, What.LEVELLED}:
            self._set_mood()
        self._carry_on()
        if What.LOCKED in happened or self._unsaved >= SAVE_SECONDS:
            self._save()

    def _set_mood(self) -> None:
        tint, music = self.mode.mood()
        self.table.glow(tint)
        self._music.play(music)

    def _save(self) -> None:
        self._unsaved = 0.0
        self._memory.save()
        state = self.machine.current
        if state in (State.PAUSED, State.LEVELUP):
            return
        for name in self._memory.new_achievements():
            if state is State.PLAYING:  # a toast would hide the piece
                self.table.effects.callout("crown", f"成就 · {name}", look.GOLD)
            else:
                wide = self.table.rect.w > self.table.rect.h  # then the summary's title is on top
                toast(self.table, f"解锁成就「{name}」", down=0.83 if wide else 0)

    def _work_key(self, action: str, down: bool) -> None:
        (self._game.press if down else self._game.release)(action)

    def _act(self, action: Action) -> bool:
        if action.id in ("pause", "ui.back"):
            if action.pressed:
                self.suspend()
            return True
        return self._controller.take(action)

    def _cover(self, scope: ExitStack, overlay: Screen) -> None:
        scope.callback(self.table.dim(*SHADES[overlay.name]))
        scope.callback(self.table.push(overlay).destroy)
        if self._interrupted and overlay.name != State.PAUSED:
            DropGuard(overlay, self._controller.drop_interval, self.table.touch.keys["drop"])
        self._interrupted = False
        self._save()

    def _enter_playing(self, scope: ExitStack) -> None:
        self._interrupted = True
        self._controller.start(self._count_seconds)
        scope.callback(self._controller.stop)
        self._set_mood()
        if self.mode.play.phase is Phase.READY:  # show the next piece during the count
            self._handle(self.mode.advance(self._controls, controls.TICK))

    def _enter_paused(self, scope: ExitStack) -> None:
        def restart() -> None:
            confirm(pause, "重新开始？", "没玩完的这一局会就此结束。", "重新开始", self._restart)

        services = self._game.services
        pause: Pause = Pause(
            self.mode,
            self._carry_on,
            Button("重新开始", restart, name="restart"),
            Button(
                "设置", lambda: pause.push(SettingsDialog(services, ["rogue"])), name="settings"
            ),
            Button("帮助", lambda: pause.push(help_dialog(self._game.keymap)), name="help"),
            Button("返回菜单", self._to_menu, name="menu"),
            Button(self._game.leave_label, self._game.leave, name="leave"),
        )
        self._music.pause()
        self._cover(scope, pause)

    def _enter_levelup(self, scope: ExitStack) -> None:
        assert isinstance(self.mode, Rogue)
        self._set_mood()
        choice = Choice(
            self.mode, self._save, self._carry_on, lambda: self.machine.go(State.PAUSED)
        )
        self._cover(scope, choice)

    def _enter_won(self, scope: ExitStack) -> None:
        mode = self.mode
        assert isinstance(mode, Rogue)

        def retire() -> None:
            self._memory.finish(mode)
            self._to_menu()

        buttons = (
            Button("挑战无尽模式", lambda: self._handle(go_endless(mode.run)), name="endless"),
            Button("就此收手", retire, name="retire"),
            Button("返回菜单", self._to_menu, name="menu"),
        )
        self._music.pause()
        self._game.services.audio.play(sounds.victory)
        self._cover(scope, Summary("won", mode, "通关！", "深渊之心已被击碎", look.GOLD, *buttons))

    def _enter_over(self, scope: ExitStack) -> None:
        mode, score = self.mode, self.mode.play.score
        note = "新纪录！" if score > self._best else f"最高纪录 {self._best:,}"
        buttons = (
            Button("再来一局", self._restart, name="restart"),
            Button("返回菜单", self._to_menu, name="menu"),
        )
        self._music.pause()
        self._memory.finish(mode)
        self._cover(scope, Summary("over", mode, "游戏结束", note, look.RED, *buttons))
