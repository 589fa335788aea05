"""From the lobby to a race, its pause and finish, and a replay."""

from collections.abc import Callable
from contextlib import ExitStack
from enum import StrEnum, auto
from functools import partial

from game.engine.game import Game
from game.engine.input.events import Action
from game.engine.machine import Machine
from game.engine.ui.controls.control import Button
from game.engine.ui.dialogs.settings_page import SettingsDialog
from game.engine.ui.widget import Widget
from game.rogue.handling.controller import PREPARATIONS, RESUME_SECONDS
from game.rogue.handling.guard import DropGuard
from game.rogue.music import Music
from game.rogue.overlays import Pause
from game.rogue.sprint import rules
from game.rogue.sprint.finish import Finish
from game.rogue.sprint.lobby import RECORDS, Lobby, load_records
from game.rogue.sprint.racing import RaceScreen
from game.rogue.sprint.replay import ReplayScreen
from game.rogue.sprint.rules import GoalRecords, Replay, Result
from game.rogue.sprint.track import PREVIEWS, Track
from game.tetromino import plain
from game.tetromino.controls import TICK
from models_procedural.rogue import sounds

START_SECONDS = 1.2


class State(StrEnum):
    LOBBY = "menu"
    PLAYING = auto()
    PAUSED = auto()
    OVER = auto()
    REPLAY = auto()


class Sprint:
    """A race lasts a minute or two, so one that is left is not kept."""

    def __init__(self, game: Game, music: Music, to_menu: Callable[[], object]) -> None:
        self._game, self._music, self._to_menu = game, music, to_menu
        self._rules, self._goals = rules.load_rules()
        self._records = load_records(game.services)
        self._rng = game.services.random("rogue.sprint")
        self._goal = next(iter(self._goals))
        self._track: Track | None = None  # it outlasts the states that lie over it
        self._machine = Machine(
            {
                State.LOBBY: (self._enter_lobby, [State.PLAYING, State.REPLAY]),
                State.PLAYING: (self._enter_playing, [State.PLAYING, State.PAUSED, State.OVER]),
                State.PAUSED: (self._enter_paused, [State.PLAYING, State.LOBBY]),
                State.OVER: (self._enter_over, [State.PLAYING, State.REPLAY, State.LOBBY]),
                State.REPLAY: (self._enter_replay, [State.LOBBY]),
            }
        )
        self._to_lobby()

    def close(self) -> None:
        self._machine.close()
        self._show(None)

    def suspend(self) -> None:
        if self._machine.current is State.PLAYING:
            self._machine.go(State.PAUSED)
        elif isinstance(self._track, ReplayScreen):
            self._track.paused = True

    def on_action(self, action: Action) -> bool:
        """What an overlay has left unused."""
        over_race = self._machine.current in (State.PAUSED, State.OVER)
        if again := action.id == "restart" and action.pressed and over_race and self._on_top():
            self._restart()
        return again

    def _on_top(self) -> bool:
        """Whether no dialog lies over the race's own overlay."""
        screen = self._game.desktop.active_screen
        return screen is not None and screen.parent is self._track

    def step(self, dt: float) -> None:
        if self._machine.current is not State.PLAYING:
            return
        screen = self._racing
        if not screen.active:
            self.suspend()
        screen.run(dt)
        if not rules.is_running(screen.race):
            self._machine.go(State.OVER)

    def describe(self) -> dict[str, object]:
        told: dict[str, object] = {"phase": self._machine.current, "mode": "sprint"}
        if not self._track:
            return told
        race = self._track.race
        return (
            told
            | plain.describe(race.play, race.rules)
            | {
                "goal": self._goal,
                "seconds": round(race.ticks * TICK, 3),
                "pieces": race.pieces,
                "held": race.play.held,
                "next": race.play.queue[:PREVIEWS],
            }
        )

    @property
    def _racing(self) -> RaceScreen:
        assert isinstance(self._track, RaceScreen)
        return self._track

    @property
    def _kept(self) -> GoalRecords:
        return self._records.setdefault(self._goal, GoalRecords())

    @property
    def _best(self) -> Result | None:
        return next(iter(self._kept.results), None)

    def _show(self, track: Track | None) -> None:
        if self._track:
            self._track.destroy()
        self._track = self._game.add(track) if track else None
        if track:
            self._game.desktop.refresh()

    def _to_lobby(self) -> None:
        self._machine.go(State.LOBBY)

    def _start(self, goal: str) -> None:
        self._goal = goal
        self._machine.go(State.PLAYING, True)

    def _restart(self) -> None:
        self._start(self._goal)

    def _watch_best(self, goal: str) -> None:
        self._goal = goal
        self._machine.go(State.REPLAY, self._kept.replay, self._kept.results[0].ticks)

    def _settings_button(self, host: Callable[[], Widget]) -> Button:
        services = self._game.services
        return Button(
            "设置", lambda: host().push(SettingsDialog(services, ["rogue"])), name="settings"
        )

    def _enter_lobby(self, scope: ExitStack) -> None:
        self._show(None)
        buttons = self._settings_button(lambda: lobby), Button("返回", self._to_menu, name="menu")
        lobby: Lobby = Lobby(
            self._goals, self._records, self._goal, self._start, self._watch_best, *buttons
        )
        self._game.show(scope, lobby)
        self._music.play("menu")

    def _enter_playing(self, scope: ExitStack, anew: bool = False) -> None:
        if anew:
            race = rules.new_race(self._rules, self._goals[self._goal], self._rng.getrandbits(63))
            self._show(RaceScreen(self._game, race, self._best, self.suspend, self._restart))
        controller = self._racing.controller
        if self._racing.race.ticks:
            controller.start(RESUME_SECONDS)
        else:
            controller.start(START_SECONDS, PREPARATIONS)
        scope.callback(controller.stop)
        self._music.play("depths")

    def _enter_paused(self, scope: ExitStack) -> None:
        pause: Pause = Pause(
            self._racing.race,
            partial(self._machine.go, State.PLAYING),
            Button("重新开始", self._restart, name="restart"),
            self._settings_button(lambda: pause),
            Button("放弃这局", self._to_lobby, name="back"),
        )
        self._music.pause()
        self._racing.cover(scope, pause)

    def _enter_over(self, scope: ExitStack) -> None:
        screen, services = self._racing, self._game.services
        race, before, today = screen.race, self._best, services.calendar.now().date()
        is_best = False
        if rules.is_finished(race):
            is_best = rules.record(self._kept, race, today)
            services.profile.save({RECORDS: self._records})
            services.audio.play(sounds.victory if is_best else sounds.level_up)
        watch = partial(self._machine.go, State.REPLAY, rules.replay_of(race), race.ticks)
        finish = Finish(race, before, is_best, self._restart, watch, self._to_lobby)
        self._music.pause()
        screen.cover(scope, finish)
        DropGuard(finish, screen.controller.drop_interval, screen.touch.keys["drop"])

    def _enter_replay(self, scope: ExitStack, replay: Replay, length: int) -> None:
        race = rules.new_race(self._rules, self._goals[self._goal], replay.seed)
        self._show(ReplayScreen(self._game, race, replay, length, self._best, self._to_lobby))
        self._music.play("depths")
