"""One game of either mode, from its first piece to its summary."""

from collections.abc import Callable
from contextlib import ExitStack
from enum import StrEnum, auto
from functools import partial

from game.engine.achievements import Achievement
from game.engine.game import Game
from game.engine.input.events import Action
from game.engine.machine import Machine
from game.engine.ui.controls.control import Button
from game.engine.ui.dialogs.dialog import confirm
from game.engine.ui.dialogs.settings_page import SettingsDialog
from game.engine.ui.layer import Screen
from game.rogue import look, wording
from game.rogue.battle.table import BattleTable
from game.rogue.choices.chooser import Chooser
from game.rogue.choices.picks import Picks
from game.rogue.choices.travel import Roads, Stop
from game.rogue.handling.controller import MOVES, RESUME_SECONDS, Controller
from game.rogue.handling.guard import DropGuard
from game.rogue.menus.help import help_dialog
from game.rogue.modes import Mode, Rogue
from game.rogue.music import Music
from game.rogue.overlays import EndScreen, Pause, Summary, Verdict
from game.rogue.rules import records
from game.rogue.rules.run import go_endless
from game.rogue.rules.state import Fight, is_boss
from game.rogue.saves import SavedState
from game.rogue.table import Table
from game.rogue.victory import Victory
from game.tetromino import controls
from game.tetromino.controls import Handling
from game.tetromino.play import Event, Phase, What
from models_procedural.color import Color
from models_procedural.rogue import sounds

SAVE_SECONDS = 5
BLOW_SECONDS, SLAYING_SECONDS, FINALE_SECONDS = 0.5, 1.6, 4.6
MEETING_SECONDS, BOSS_MEETING_SECONDS = 1.5, 3.0  # the count, in which to read a new foe's rule
FEAT_SECONDS = 3.5
RESTART_SECONDS = 0.7  # a long game is not thrown away by one stray key


class State(StrEnum):
    PLAYING = auto()
    PAUSED = auto()
    LEVELUP = auto()
    ROAD = auto()
    STOP = auto()
    WON = auto()
    OVER = auto()


CHOOSERS: dict[State, type[Chooser]] = {State.LEVELUP: Picks, State.ROAD: Roads, State.STOP: Stop}
# The colour to which the game darkens beneath an overlay. Beneath a choice it goes out of sight.
SHADES: dict[str, Color] = {
    State.PAUSED: (0.08, 0.13, 0.26, 1),
    State.WON: (0.5, 0.36, 0.12, 1),
    State.OVER: (0.42, 0.08, 0.14, 1),
}


class Match:
    def __init__(
        self,
        game: Game,
        saved: SavedState,
        music: Music,
        mode: Mode,
        restart: Callable[[], object],
        to_menu: Callable[[], object],
    ) -> None:
        self.mode, self._game, self._saved, self._music = mode, game, saved, music
        self._restart, self._to_menu = restart, to_menu
        self._best = records.best_score(saved.records, mode.id)
        self._controller = Controller(game, self, restart, restart_seconds=RESTART_SECONDS)
        parts = (self._best, self._work_key, self._act, self._controller)
        self.table = (
            BattleTable(game.services, mode, *parts)
            if isinstance(mode, Rogue)
            else Table(game.services, mode, *parts)
        )
        self._count_seconds = 0.0  # a new game starts at once
        self._interrupted = False  # the next overlay comes in the middle of play
        self._unsaved = 0.0
        self._fight: Fight | None = None  # the last one whose foe was introduced
        self._travelled = self._was_paused = False
        self._feats: list[Achievement] = []  # won in this sitting
        going_on = [*State]
        self.machine = Machine(
            {
                State.PLAYING: (self._enter_playing, going_on),
                State.PAUSED: (self._enter_paused, going_on),
                **{each: (partial(self._enter_choice, each), going_on) for each in CHOOSERS},
                State.WON: (self._enter_won, [*CHOOSERS]),
                State.OVER: (self._enter_over, []),
            }
        )

    def start(self, *, resumed: bool) -> None:
        wanted = self._wanted_state()
        self.machine.go(State.PAUSED if resumed and wanted is State.PLAYING else wanted)
        self._count_seconds = RESUME_SECONDS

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
        if not isinstance(mode, Rogue):
            return State.PLAYING
        run = mode.run
        waits = {
            State.WON: run.celebrating,
            State.LEVELUP: run.offer,
            State.ROAD: run.roads,
            State.STOP: run.visit,
        }
        return next((state for state, waiting in waits.items() if waiting), State.PLAYING)

    def _carry_on(self) -> None:
        if (wanted := self._wanted_state()) is not self.machine.current:
            self.machine.go(wanted)

    def _handle(self, events: list[Event]) -> None:
        self.table.show(events)
        happened = {event.what for event in events}
        self.table.touch.pad.pieces += What.LOCKED in happened
        if What.LEVELLED in happened:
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
        self._saved.save()
        if self.machine.current is State.PLAYING:  # others wait for play, or for the summary
            for feat in self._note_feats():
                self.table.notices.post("crown", f"成就 · {feat.title}", look.GOLD, FEAT_SECONDS)

    def _note_feats(self) -> list[Achievement]:
        self._feats += (feats := self._saved.new_achievements())
        return feats

    def _work_key(self, action: str, down: bool) -> None:
        (self._game.press if down else self._game.release)(action)

    def _act(self, action: Action) -> bool:
        if action.id in ("pause", "ui.back"):
            if action.pressed:
                self.suspend()
            return True
        return self._controller.take(action)

    def _delay(self) -> float:
        """How long the blow that led to an overlay stays in sight."""
        if not isinstance(self.mode, Rogue) or self.mode.run.fight.health:
            return self._interrupted * BLOW_SECONDS
        return self._interrupted * (
            FINALE_SECONDS if self.mode.run.celebrating else SLAYING_SECONDS
        )

    def _cover(self, scope: ExitStack, overlay: Screen, delay: float = 0) -> None:
        scope.callback(
            self.table.dim(SHADES.get(overlay.name), delay, bare=isinstance(overlay, EndScreen))
        )
        scope.callback(self.table.push(overlay).destroy)
        if self._interrupted and overlay.name != State.PAUSED:
            DropGuard(overlay, self._controller.drop_interval, self.table.touch.keys["drop"])
        self._interrupted, self._was_paused = False, overlay.name == State.PAUSED
        self._save()

    def _enter_playing(self, scope: ExitStack) -> None:
        self._interrupted, mode, count = True, self.mode, self._count_seconds
        if isinstance(mode, Rogue) and mode.run.fight is not self._fight:
            assert isinstance(self.table, BattleTable)
            self._fight, boss = mode.run.fight, is_boss(mode.run, mode.content)
            meeting = self._travelled * (BOSS_MEETING_SECONDS if boss else MEETING_SECONDS)
            self.table.meet_foe(meeting)
            scope.callback(self.table.lift_curtain)  # a pause cuts the count short
            count = meeting or count
        free = () if self._was_paused else MOVES  # a pause must buy no moves
        self._controller.start(count, free)
        scope.callback(self._controller.stop)
        self._set_mood()
        if mode.play.phase is Phase.READY:  # show the next piece during the count
            self._handle(mode.advance(self._controls, controls.TICK))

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

    def _enter_choice(self, state: State, scope: ExitStack) -> None:
        assert isinstance(self.mode, Rogue)
        self._set_mood()
        self._travelled |= state is not State.LEVELUP
        delay, pause = self._delay(), partial(self.machine.go, State.PAUSED)
        chooser = CHOOSERS[state](state, self.mode, delay, self._save, self._carry_on, pause)
        self._cover(scope, chooser, delay)

    def _enter_won(self, scope: ExitStack) -> None:
        mode = self.mode
        assert isinstance(mode, Rogue)

        def retire() -> None:
            self._saved.finish(mode)
            self._to_menu()

        def go_on() -> None:
            go_endless(mode.run, mode.content)
            self._carry_on()

        buttons = (
            Button("挑战无尽模式", go_on, name="endless"),
            Button("就此收手", retire, name="retire"),
            Button("返回菜单", self._to_menu, name="menu"),
        )
        top = records.top_difficulty(self._saved.records, mode.content)
        self._saved.record(mode)
        self._note_feats()
        news = self._news()
        if (now := records.top_difficulty(self._saved.records, mode.content)) > top:
            news.insert(0, f"难度 {now} 已解锁")
        self._music.pause()
        delay, audio = self._delay(), self._game.services.audio
        scope.callback(self.table.clock.after(delay / 3, lambda: audio.play(sounds.victory)).cancel)
        self._cover(scope, Victory(mode, news, delay, *buttons), delay)

    def _enter_over(self, scope: ExitStack) -> None:
        mode, score = self.mode, self.mode.play.score
        note = "新纪录！" if score > self._best else f"最高纪录 {wording.number(self._best)}"
        buttons = (
            Button("再来一局", self._restart, name="restart"),
            Button("返回菜单", self._to_menu, name="menu"),
        )
        self._music.pause()
        self._saved.finish(mode)
        self._note_feats()
        verdict = Verdict("游戏结束", note, look.RED, self._news())
        self._cover(scope, Summary(mode, verdict, BLOW_SECONDS, *buttons), BLOW_SECONDS)

    def _news(self) -> list[str]:
        upgrades = self._saved.content.upgrades
        lists = {
            "解锁强化": [upgrades[feat.unlocks].name for feat in self._feats if feat.unlocks],
            "达成成就": [feat.title for feat in self._feats],
        }
        return [wording.listed(title, names) for title, names in lists.items() if names]
