"""The handheld's states: its menu, play, pause and the end of a game."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from enum import StrEnum, auto

from game.engine.achievements import Achievement, measured
from game.engine.content import load_config
from game.engine.game import Game
from game.engine.input.events import Action
from game.engine.input.repeat import KeyRepeat
from game.engine.machine import Machine
from game.engine.ui.dialogs.dialog import confirm, toast
from game.handheld import picture
from game.handheld.chapters import RecordsBook, SettingsBook
from game.handheld.manual import Manual
from game.handheld.menu import Dial, Item, Menu
from game.handheld.rules import records
from game.handheld.saved import SavedState
from game.handheld.screen import DeskScreen
from game.handheld.speaker import Speaker
from game.tetromino import controls, plain
from game.tetromino.board import full_rows
from game.tetromino.play import Event, Play, What
from game.tetromino.ruleset import RuleSet
from models_procedural.color import rgb
from models_procedural.handheld import sounds

REPEAT_DELAY = 0.25
SAVE_SECONDS = 10
BOOT_SECONDS, CURTAIN_SECONDS = 1.1, 1.4
MOST_BOOST = 99
HELD_ACTIONS = ("left", "right", "down")
PIECE_ACTIONS = (*HELD_ACTIONS, "boost", "turn")
MASHING_SECONDS = 0.7  # presses of the big key closer than this never dismiss the summary


class State(StrEnum):
    MENU = auto()
    PLAYING = auto()
    PAUSED = auto()
    OVER = auto()


class HandheldGame(Game):
    id = "handheld"

    def start(self) -> None:
        self._settings = self.services.settings
        self._rules = load_config("handheld/rules.toml", RuleSet)
        self._rng = self.services.random("handheld")
        self._saved = SavedState(self.services)
        self._screen = self.add(DeskScreen(self, self._work_key, self._act))
        self._device = self._screen.device
        self._speaker = Speaker(self.services, self._device, self.cleanup)
        self._controls = controls.Controls(KeyRepeat(REPEAT_DELAY, 1))
        self._menu: Menu | None = None
        self._picture: picture.Picture | None = None
        self._booted = BOOT_SECONDS if self._calm else 0.0
        self._entered = self._saved_at = self._turned = 0.0
        self._carried: list[str] = []  # keys that were down when play went on
        self._machine = Machine(
            {
                State.MENU: (self._enter_menu, [State.PLAYING, State.PAUSED, State.MENU]),
                State.PLAYING: (self._enter_playing, [State.PAUSED, State.OVER]),
                State.PAUSED: (self._enter_paused, [State.PLAYING, State.MENU]),
                State.OVER: (self._enter_over, [State.PLAYING, State.MENU]),
            }
        )
        self.cleanup.callback(self._machine.close)
        self.cleanup.callback(self._settings.watch("handheld.", self._dress))
        self._dress()
        self._go(State.MENU)

    def resume(self) -> None:
        if self._saved.unfinished:
            self._go(State.PAUSED)

    def left_off(self) -> str:
        return f"本局 {self._play.score:,} 分" if self._saved.unfinished else ""

    def achievements(self) -> Sequence[Achievement]:
        return measured(self._saved.rewards.achievements, self._saved.records.progress.get)

    def save(self) -> None:
        self._saved_at = self.clock.time
        self._saved.save()

    def suspend(self) -> None:
        if self._machine.current is State.PLAYING:
            self._go(State.PAUSED)
        self._speaker.play_music(False)

    def describe(self) -> dict[str, object]:
        state, play = self._machine.current, self._saved.play
        facts: dict[str, object] = {"phase": state, "best": self._saved.records.best}
        if play and state is not State.MENU:
            facts |= plain.describe(play, self._rules)
            facts |= {"boost": play.boost, "flashing": bool(full_rows(play.board))}
        clock = f"{self.services.calendar.now():%H:%M}"
        return facts | {"muted": not self._settings.flag("handheld.sound"), "clock": clock}

    @property
    def _calm(self) -> bool:
        return self._settings.flag("display.reduce_motion")

    @property
    def _play(self) -> Play:
        assert self._saved.play
        return self._saved.play

    # States

    def _go(self, state: State) -> None:
        self._screen.name, self._entered = state, self.clock.time
        self._machine.go(state)

    def _offer(self, scope: ExitStack, items: list[Item], title: str = "", note: str = "") -> None:
        glass = rgb(self._saved.skin("screen").color)
        self._menu = self._device.well.add(Menu(glass, items, title, note))
        scope.callback(self._menu.destroy)
        scope.callback(setattr, self, "_menu", None)

    def _item(self, text: str, command: Callable[[], object], name: str) -> Item:
        def choose() -> None:
            self._speaker.beep()
            command()

        return Item(text, choose, name)

    def _enter_menu(self, scope: ExitStack) -> None:
        items = [
            self._item("开始游戏", self._restart, "start"),
            Dial(self._settings, "handheld.first_level"),
            Dial(self._settings, "handheld.garbage"),
            self._item("排行与成就", lambda: self._open(RecordsBook(self._saved)), "records"),
            self._item("设置与皮肤", self._open_options, "options"),
        ]
        if self._saved.unfinished:
            items.insert(0, self._item("继续上局", lambda: self._go(State.PAUSED), "continue"))
        self._offer(scope, items)

    def _enter_playing(self, scope: ExitStack) -> None:
        self._booted = BOOT_SECONDS
        repeat = KeyRepeat(REPEAT_DELAY, self._settings.number("handheld.repeat"))
        self._controls = controls.Controls(repeat)
        self._carried = [action for action in HELD_ACTIONS if self.held(action)]
        for action in self._carried:
            controls.carry_over(self._controls, action)
        repeat.wait = REPEAT_DELAY  # a moment to see the board first
        self._speaker.play_music(True)
        scope.callback(self._speaker.play_music, False)

    def _enter_paused(self, scope: ExitStack) -> None:
        self._booted = BOOT_SECONDS
        self.save()
        items = [
            self._item("继续游戏", lambda: self._go(State.PLAYING), "resume"),
            self._item("重新开始", self._restart, "restart"),
            self._item("主菜单", lambda: self._go(State.MENU), "menu"),
        ]
        self._offer(scope, items, "暂停中")

    def _enter_over(self, scope: ExitStack) -> None:
        play = self._play
        self._record(play)
        self.save()
        record = play.score and play.score >= self._saved.records.best
        note = f"{'新纪录' if record else '得分'} {play.score}"

        def offer() -> None:
            items = [
                self._item("再来一局", self._restart, "restart"),
                self._item("排行与成就", lambda: self._open(RecordsBook(self._saved)), "records"),
                self._item("主菜单", lambda: self._go(State.MENU), "menu"),
            ]
            self._offer(scope, items, "游戏结束", note)

        scope.callback(self.clock.after(CURTAIN_SECONDS, offer).cancel)

    def _record(self, play: Play) -> None:
        level, today = plain.level(play, self._rules), self.services.calendar.now().date()
        records.count_game(
            self._saved.records, records.Result(play.score, play.lines, level, today)
        )
        self._announce()

    def _restart(self) -> None:
        if not self._saved.unfinished:
            self._begin()
            return
        self.suspend()
        confirm(self._screen, "重新开始？", "没玩完的这一局会就此结束。", "重新开始", self._begin)

    def _begin(self) -> None:
        if self._saved.unfinished and self._play.score:
            self._record(self._play)
        level, garbage = (
            self._settings.number(f"handheld.{k}") for k in ("first_level", "garbage")
        )
        seed = self._rng.getrandbits(64)
        self._saved.play = plain.new_game(self._rules, seed, round(level), round(garbage))
        self.save()
        self._speaker.rewind()
        self._go(State.PLAYING)

    def _open(self, manual: Manual) -> None:
        def close() -> None:
            manual.destroy()
            self._after_manual()

        self._screen.push(manual).back = close

    def _open_options(self) -> None:
        self.suspend()
        self._open(SettingsBook(self.services, self._saved))
        self._speaker.play_music(True)  # so that tunes and volumes are chosen by ear

    def _after_manual(self) -> None:
        """Keys may have been rebound, and anything erased."""
        self._speaker.play_music(False)
        self._dress()
        self._screen.reprint()
        self._announce()
        offers_resume = self._menu and any(item.name == "continue" for item in self._menu.walk())
        if not self._saved.play and (offers_resume or self._machine.current is not State.MENU):
            self._go(State.MENU)

    # Input

    def _work_key(self, action: str, down: bool) -> None:
        (self.press if down else self.release)(action)

    def _act(self, action: Action) -> bool:
        commands: dict[str, Callable[[], object]] = {
            "pause": self._toggle_pause,
            "reset": self._restart,
            "settings": self._open_options,
            "sound": self._toggle_sound,
            "ui.back": self._back,
        }
        if action.id == "turn" and action.pressed:
            since, self._turned = self.clock.time - self._turned, self.clock.time
            if self._machine.current is State.OVER and since < MASHING_SECONDS:
                return True
        if action.id in commands and action.pressed:
            commands[action.id]()
            self._speaker.beep()
        elif action.id not in PIECE_ACTIONS:
            return action.id in commands
        elif action.released:
            controls.release(self._controls, action.id)
        elif self._machine.current is State.PLAYING:
            if action.pressed:
                self._steer_piece(action.id)
        elif self._menu and action.pressed:
            self._booted = BOOT_SECONDS
            if action.id != "turn":
                self._speaker.beep()
            self._menu.steer(action.id)
        return True

    def _steer_piece(self, action: str) -> None:
        if action == "boost":
            self._play.boost = min(MOST_BOOST, self._play.boost + 1)
            self._speaker.beep()
        else:
            self._handle(plain.press(self._play, self._rules, self._controls, action))

    def _toggle_pause(self) -> None:
        if self._machine.current is State.PLAYING:
            self._go(State.PAUSED)
        elif not self._saved.unfinished:
            self._begin()
        else:
            self._go(State.PAUSED if self._machine.current is State.MENU else State.PLAYING)

    def _toggle_sound(self) -> None:
        self._settings.set("handheld.sound", not self._settings.flag("handheld.sound"))

    def _back(self) -> None:
        if self._machine.current is State.MENU:
            self.clock.after(0, self.leave)
        else:
            self._go(State.PAUSED if self._machine.current is State.PLAYING else State.MENU)

    # Each step

    def step(self, dt: float) -> None:
        self._booted += dt
        if self._machine.current is State.PLAYING and not self._screen.active:
            self.suspend()
        if self._machine.current is State.PLAYING:
            for action in [each for each in self._carried if not self.held(each)]:
                self._carried.remove(action)  # the manual may have taken its press, and its release
                controls.release(self._controls, action)
            records.count_time(self._saved.records, dt)
            self._handle(plain.advance(self._play, self._rules, self._controls, dt))
            if self.clock.time - self._saved_at >= SAVE_SECONDS:
                self.save()
        self._device.veil_menu(self._booted < BOOT_SECONDS)
        if (shown := self._compose()) != self._picture:
            self._picture = shown
            self._device.lcd.drive(picture.levels(shown))

    def _handle(self, events: list[Event]) -> None:
        play = self._play
        for event in events:
            self._speaker.report(event)
            if event.what == What.LOCKED and (rows := full_rows(play.board)):
                self._speaker.beep(sounds.clear, len(rows))
            elif event.what == What.SCORED:
                rows_gone = len(event.rows)
                records.count_clear(self._saved.records, play, self._rules, rows_gone, event.amount)
        happened = {event.what for event in events}
        if What.ENDED in happened:
            self._go(State.OVER)
        elif happened & {What.LOCKED, What.SCORED}:
            self.save()
            self._announce()

    def _announce(self) -> None:
        if prizes := self._saved.new_prizes():
            toast(self._screen, "解锁" + "、".join(prizes))

    def _compose(self) -> picture.Picture:
        state, play, settings = self._machine.current, self._saved.play, self._settings
        if play and state is not State.MENU:
            shadow = settings.flag("handheld.ghost")
            shown = picture.of_play(play, self._rules, shadow=shadow, calm=self._calm)
        else:
            shown = picture.of_menu(round(settings.number("handheld.first_level")))
        always = (
            ("best", str(self._saved.records.best)),
            ("clock", f"{self.services.calendar.now():%H%M}"),
        )
        muted = not settings.flag("handheld.sound")
        shown = shown._replace(readouts=shown.readouts + always, muted=muted)
        if self._booted < BOOT_SECONDS:
            return picture.booting(shown, self._booted / BOOT_SECONDS)
        if state is State.OVER:
            return picture.curtained(
                shown, min(1, (self.clock.time - self._entered) / CURTAIN_SECONDS)
            )
        return shown

    def _dress(self) -> None:
        self._device.wear(*map(self._saved.skin, ("shell", "blocks", "screen")))
        self._screen.show_muted(not self._settings.flag("handheld.sound"))
        if self._menu:
            self._menu.reglaze(rgb(self._saved.skin("screen").color))
