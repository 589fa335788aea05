"""The program: the ShowBase, its tasks, and the state machine over the hub and the games."""

import gc
import itertools
import logging
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from enum import Enum, auto
from functools import partial
from pathlib import Path

import msgspec
from direct.task.Task import Task
from panda3d.core import GraphicsWindow, RenderState, TransformState

from game.catalog import CATALOG
from game.engine import turns
from game.engine.clock import Calendar
from game.engine.diagnostics.facts import as_text, gather
from game.engine.diagnostics.panda_log import panda_log
from game.engine.game import Game, host
from game.engine.geometry import Point
from game.engine.input.devices import Devices
from game.engine.input.gamepads import Gamepads
from game.engine.input.keymap import SHARED, Keymaps
from game.engine.input.layout import printed_keys
from game.engine.jobs import Jobs
from game.engine.machine import Machine
from game.engine.pacing import Pacer
from game.engine.paths import Folders
from game.engine.rendering.shaders import compiler
from game.engine.rendering.window import Size, Window, start_panda
from game.engine.saves.storage import Store
from game.engine.services import Services
from game.engine.settings import Settings
from game.engine.sound.audio import Audio
from game.engine.system import memory
from game.engine.text.fonts import Fonts
from game.engine.ui.controls.editable import Editable
from game.engine.ui.desktop import Desktop
from game.engine.ui.dialogs.dialog import alert, confirm, toast
from game.engine.ui.keyboard.dock import KeyboardDock
from game.engine.ui.layer import Screen
from game.engine.ui.report import games
from game.engine.ui.theme import Tone
from game.hub.recovery import note_clean_exit, note_crash
from game.shell import SONG_KEYS, Shell

SWEEP_STEPS = 4


class Launch(msgspec.Struct, frozen=True):
    folders: Folders
    play: str | None = None
    seed: int | None = None
    size: Size | None = None
    fullscreen: bool = False
    headless: bool = False
    scripted: bool = False
    options: Mapping[str, str] | None = None  # for the game in `play`


class Place(Enum):
    HUB = auto()
    GAME = auto()


def _tell_failure(screen: Screen, title: str, message: str, *then: Callable[[], object]) -> None:
    from game.engine.diagnostics.failure_dialog import tell_failure  # most runs never need it

    tell_failure(screen, title, message, *then)


class App:
    def __init__(self, launch: Launch, profile: Store, settings: Settings) -> None:
        turns.switch_often()
        self.base = start_panda(settings, launch.headless)
        self.window = Window(self.base, profile, launch.size, launch.headless)
        jobs = Jobs()
        assert self.base.musicManager
        self.services = Services(
            window=self.window,
            audio=Audio(self.base.sfxManagerList[0], self.base.musicManager, settings, jobs),
            fonts=Fonts(),
            settings=settings,
            keymaps=Keymaps(profile),
            profile=profile,
            folders=launch.folders,
            jobs=jobs,
            calendar=Calendar(launch.scripted),
            catalog=CATALOG,
            seed=launch.seed,
            scripted=launch.scripted,
        )
        audio = self.services.audio
        logging.getLogger(__name__).info("%s", as_text(gather(self.window, audio.works)))
        self.desktop = Desktop(self.services)
        self._shell = self.desktop.stage.add(Shell())
        self.desktop.overlay.add(KeyboardDock())
        self._has_played = self._crashed = False
        self._devices: Devices | None = None
        self._gamepads: Gamepads | None = None
        self._pacer, self._steps = Pacer(), itertools.count()
        self._machine = Machine(
            {
                Place.HUB: (self._enter_hub, [Place.GAME]),
                Place.GAME: (self._enter_game, [Place.HUB]),
            }
        )
        self._read_layout()
        for listing in CATALOG:
            if reminder := listing.reminder(self.services):
                self.services.reminders[listing.id] = reminder
        if launch.fullscreen:
            self.window.set_fullscreen(True)
        self.desktop.refresh()
        if launch.play:
            self._machine.go(Place.GAME, launch.play)
            if launch.options:
                games(self.desktop)[0].obey(launch.options)
        else:
            self._machine.go(Place.HUB)

    def _enter_hub(self, scope: ExitStack) -> None:
        from game.hub.game import HubGame  # a launch with --play may never show it

        hub = HubGame(self.services, self.ask_to_quit, partial(self._machine.go, Place.GAME))
        scope.callback(self._shell.add(hub).destroy)
        self.desktop.refresh()
        hub.start()
        if self._has_played:  # free the last game now, while nobody is waiting
            hub.clock.after(0, memory.release)

    def _enter_game(self, scope: ExitStack, game_id: str, resumed: bool = False) -> None:
        self._has_played = True
        scope.callback(self._note_exit, game_id)
        scope.callback(self.services.music.detach)  # songs outlast a hosted game, not this one
        scope.callback(self._shell.replace)
        game = host(self._shell, game_id, partial(self._machine.go, Place.HUB))
        if resumed:
            game.resume()
        gc.freeze()  # or a full collection would walk the game's code and content, in mid-play

    @turns.right_of_way()
    def step(self, dt: float) -> None:
        panda_log().drain()
        self.services.calendar.advance(dt)
        self.services.jobs.deliver()
        self.desktop.refresh()
        self.desktop.input.step(dt)
        self.services.audio.update()  # first, so that a game reads this frame's song position
        self.services.music.update(dt)
        self.desktop.advance(dt)
        if compiler().fatal:
            self._close_undrawable_game()
        if screen := self.desktop.active_screen:
            self._tell_problems(screen)
            if news := self.services.music.take_news():
                keys = " ".join(map(self.services.keymaps[SHARED].label, SONG_KEYS))
                toast(screen, news if self.desktop.input.finger else f"{news}（{keys}）")
            for reminder in self.services.reminders.values():
                if line := reminder():
                    toast(screen, line)
            innermost = next((each for each in screen.lineage() if isinstance(each, Game)), None)
            if innermost and self.window.focused:
                innermost.count_play(dt)
        self.desktop.refresh()
        # Panda frees unused states only when asked; a few at a time, as its own task would.
        if next(self._steps) % SWEEP_STEPS == 0:
            TransformState.garbage_collect()
            RenderState.garbage_collect()

    def _tell_problems(self, screen: Screen) -> None:
        if notices := compiler().notices:
            toast(screen, "；".join(notices))
            notices.clear()
        profile = self.services.profile
        if profile.problems.empty():
            return
        problem = profile.problems.get()
        if profile.failure and not profile.damage:
            from game.hub.export import ask_export_all

            advice, export = (
                "可以接着玩，但建议先把存档导出到别的磁盘。",
                partial(ask_export_all, screen),
            )
            confirm(screen, "设置和小游戏的存档", problem + advice, "导出", export, Tone.PRIMARY)
        else:
            alert(screen, "存档提示", problem)

    def _close_undrawable_game(self) -> None:
        """The other games do not need the shader that it lacks."""
        reason = compiler().fatal
        if self._machine.current is Place.GAME:
            self._machine.go(Place.HUB)
        compiler().fatal = ""
        self.desktop.refresh()
        if screen := self.desktop.active_screen:
            logs = self.services.folders.logs
            _tell_failure(screen, "这个游戏画不出来", f"{reason}日志在 {logs}")

    def tell_of_crash(self, log: Path) -> None:
        """An earlier run died in a driver or a library, with no chance to say so."""
        if screen := self.desktop.active_screen:
            _tell_failure(screen, "上次方寸意外退出了", f"反馈问题时，请附上报告。日志在 {log}")

    def ask_to_quit(self) -> None:
        """Quit, unless that would lose progress. Asked again while it warns, it quits anyway."""
        screen, profile = self.desktop.active_screen, self.services.profile

        def check_profile() -> None:
            self.save()
            if profile.flush() or not (screen and screen.alive):
                self.window.quit()
                return
            while not profile.problems.empty():
                profile.problems.get()
            warning = (
                f"{profile.failure}。现在退出，小游戏最近的进度就没有了。可以回大厅导出全部存档。"
            )
            confirm(screen, "进度没能保存", warning, "仍然退出", self.window.quit).name = "unsaved"

        if screen is None or screen.name == "unsaved" or not games(self.desktop):
            self.window.quit()
        else:
            games(self.desktop)[0].before_leaving(check_profile)

    def settle(self) -> None:
        """Wait for all background work."""
        self.services.jobs.deliver(wait=True)
        for game in self._shell.children:
            assert isinstance(game, Game)
            game.settle()
            for store in game.stores():
                store.settle()
        self.services.profile.settle()

    def set_focused(self, focused: bool) -> None:
        if self.window.focused and not focused:
            self.desktop.input.release_all()
            self._suspend()
        elif focused and not self.window.focused:
            self._read_layout()
        self.window.focused = focused

    def _read_layout(self) -> None:
        if self.services.scripted or not self.window.system:
            return
        layout = self.services.keymaps.layout
        if (printed := printed_keys(self.window.system.window.get_keyboard_map())) != layout:
            layout.clear()
            layout.update(printed)
            for widget in self.desktop.walk():
                widget.relayout()
                widget.repaint()

    def _tell(self, text: str) -> None:
        toast(self.desktop.active_screen or self.desktop, text)

    def _suspend(self) -> None:
        for game in games(self.desktop):
            game.suspend()
        self.save()

    def _gamepad_plugged(self, plugged: bool) -> None:
        if self.services.settings.flag("pad.enabled"):
            if not plugged:
                self._suspend()
            self._tell("手柄已连接" if plugged else "手柄已断开")

    def _rumble(self, strength: float, seconds: float) -> None:
        settings = self.services.settings
        if self._gamepads and settings.flag("pad.enabled") and settings.flag("pad.rumble"):
            self._gamepads.rumble(strength, seconds)

    def _caret(self) -> Point | None:
        editor = self.desktop.editor
        if not isinstance(editor, Editable):
            return None
        caret = editor.caret_rect(editor.draft.caret)
        return editor.to_window((caret.x, caret.bottom))

    def _note_exit(self, game_id: str) -> None:
        if not self._crashed:
            note_clean_exit(self.services.profile, game_id)

    def note_crash(self) -> None:
        """Blame the innermost game, so that the hub can offer a way back into it."""
        self._crashed = True
        for game in games(self.desktop)[-1:]:
            note_crash(self.services.profile, game.id)

    def save(self) -> None:
        for game in games(self.desktop)[::-1]:
            game.keep()

    def run(self) -> None:
        """Play in real time until the player quits."""
        base = self.base
        if system := self.window.system:
            self._devices = Devices(base, system, self.desktop.input, self._tell, self._read_layout)
            self._gamepads = Gamepads(self.desktop.input.keys.pad, self._gamepad_plugged)
            system.while_held = self._keep_sounding
            self.window.on_rumble = self._rumble
            system.window.set_close_request_event("close-request")
            base.accept("close-request", self.ask_to_quit)
            base.accept("window-event", self._window_changed)
        for replaced in ("igLoop", "audioLoop", "garbageCollectStates", "collisionLoop"):
            base.taskMgr.remove(replaced)
        base.taskMgr.add(self._wait_for_input, "wait", sort=-60)  # before Panda's dataLoop
        base.taskMgr.add(self._play_frame, "play", sort=50)  # after its eventManager
        while not self.window.quitting:
            base.taskMgr.step()

    def _keep_sounding(self) -> None:
        """A song is streamed by the main thread, and would stop while the window is dragged."""
        self.services.audio.update()
        self.services.music.update(0)

    def _window_changed(self, output: GraphicsWindow) -> None:
        properties = output.get_properties()
        if not properties.get_open():
            self.window.quit()
            return
        self.window.follow_size()
        self.set_focused(properties.get_foreground() and not properties.get_minimized())
        self.desktop.redraw()

    def _wait_for_input(self, task: Task) -> int:
        """Sleep off the rest of the frame, and only then fetch input, so that it is fresh."""
        rate = self.services.settings.number("display.frame_cap")
        self._pacer.sleep(rate, focused=self.window.focused)
        self.window.pump()
        return task.cont

    def _play_frame(self, task: Task) -> int:
        dt = self._pacer.begin_step()
        if self._devices and self._gamepads:
            self._devices.poll(self.window.focused, self._caret())
            self._gamepads.poll(dt, self.window.focused)
        self.step(dt)
        changed = self.desktop.take_changes()
        held = self.desktop.input.keys.down or self.desktop.input.pointers.pressing
        if self._pacer.end_step(changed=changed, held=bool(held)):
            self.window.draw()
        return task.cont

    def close(self) -> None:
        if self._gamepads:
            self._gamepads.stop_rumble()
        self.window.remember_size()
        self._machine.close()
        self.services.jobs.close()

    def show_crash(self, message: str) -> None:
        """Give up on the games, and keep the window open until the player has read why."""
        with suppress(Exception):
            self._machine.close()
        self._shell.destroy()
        self.services.jobs.close()
        screen = self.desktop.stage.add(Screen("crash", size=(640, 360), snap=0.5))
        compiler().fatal = ""
        _tell_failure(screen, "方寸遇到了意外", message, self.window.quit)
        self.base.taskMgr.remove("play")
        self.base.taskMgr.add(self._play_frame, "play", sort=50)
        self.window.quitting = False
        while not self.window.quitting:
            self.base.taskMgr.step()
