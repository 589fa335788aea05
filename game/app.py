"""The program: the ShowBase, its tasks, and the state machine over the hub and the games."""

import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from enum import Enum, auto

from direct.task.Task import Task
from panda3d.core import GraphicsWindow, RenderState, TransformState

from game.catalog import CATALOG
from game.engine.audio import Audio
from game.engine.clock import Calendar
from game.engine.errors import explain
from game.engine.game import Game
from game.engine.geometry import Point
from game.engine.input.devices import Devices
from game.engine.input.events import Action
from game.engine.input.gamepads import Gamepads
from game.engine.input.keymap import Keymaps
from game.engine.jobs import Jobs
from game.engine.machine import Machine
from game.engine.paths import Folders, unused_path
from game.engine.services import Services
from game.engine.settings import Settings
from game.engine.storage import Store
from game.engine.text.fonts import Fonts
from game.engine.ui.desktop import Desktop
from game.engine.ui.dialog import alert, toast
from game.engine.ui.editable import Editable
from game.engine.ui.keyboard.dock import KeyboardDock
from game.engine.ui.layer import Screen
from game.engine.ui.report import games
from game.engine.ui.widget import Widget
from game.engine.window import Size, Window, start_panda
from game.hub.game import HubGame

LONGEST_STEP = 0.25  # seconds; after a longer stall the games carry on from where they were
IDLE_RATE = 60  # how often a still screen looks for input, a second
BACKGROUND_RATE = 15
REDRAW_SECONDS = 1.0  # being uncovered sends no event, so a still screen is redrawn this often


@dataclass(frozen=True)
class Launch:
    folders: Folders
    play: str | None = None
    seed: int | None = None
    size: Size | None = None
    fullscreen: bool = False
    headless: bool = False
    scripted: bool = False


class Place(Enum):
    HUB = auto()
    GAME = auto()


class _Shell(Widget):
    """Holds the running game, and answers the keys that work everywhere."""

    hears_all_keys = True

    def on_action(self, action: Action) -> bool:
        if action.pressed and action.id == "ui.fullscreen":
            self.desktop.services.window.toggle_fullscreen()
        elif action.pressed and action.id == "ui.screenshot":
            self._screenshot()
        return action.id in ("ui.fullscreen", "ui.screenshot")

    def _screenshot(self) -> None:
        services, screen = self.desktop.services, self.desktop.active_screen
        name = f"{services.calendar.now():%Y%m%d-%H%M%S}.png"
        try:
            services.folders.screenshots.mkdir(parents=True, exist_ok=True)
            file = unused_path(services.folders.screenshots / name)
            services.window.photograph().save(file, compress_level=1)
            message = f"截图已保存到 {file}"
        except OSError as error:
            message = f"截图失败：{explain(error)}"
        toast(screen or self, message)


class App:
    def __init__(self, launch: Launch, profile: Store, settings: Settings) -> None:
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
            calendar=Calendar(),
            catalog=CATALOG,
            seed=launch.seed,
            scripted=launch.scripted,
        )
        self.desktop = Desktop(self.services)
        self._shell = self.desktop.stage.add(_Shell())
        self.desktop.overlay.add(KeyboardDock())
        self._focused = True
        self._devices: Devices | None = None
        self._gamepads: Gamepads | None = None
        self._last_step = self._last_draw = time.perf_counter()
        self._machine = Machine(
            {
                Place.HUB: (self._enter_hub, [Place.GAME]),
                Place.GAME: (self._enter_game, [Place.HUB]),
            }
        )
        if launch.fullscreen:
            self.window.set_fullscreen(True)
        self.desktop.refresh()
        if launch.play:
            self._machine.go(Place.GAME, launch.play)
        else:
            self._machine.go(Place.HUB)

    def _enter_hub(self, scope: ExitStack) -> None:
        hub = HubGame(self.services, lambda game_id: self._machine.go(Place.GAME, game_id))
        self._host(scope, hub)

    def _enter_game(self, scope: ExitStack, game_id: str) -> None:
        listing = next(listing for listing in CATALOG if listing.id == game_id)
        self._host(scope, listing.open(self.services, lambda: self._machine.go(Place.HUB)))

    def _host(self, scope: ExitStack, game: Game) -> None:
        scope.callback(self._shell.add(game).destroy)
        self.desktop.refresh()
        game.start()
        scope.callback(self.save)

    def step(self, dt: float) -> None:
        self.services.calendar.advance(dt)
        self.services.jobs.deliver()
        self.desktop.refresh()
        self.desktop.input.step(dt)
        self.services.audio.update()  # first, so that a game reads this frame's song position
        self.desktop.advance(dt)
        problems, screen = self.services.profile.problems, self.desktop.active_screen
        if screen and not problems.empty():
            alert(screen, "存档提示", problems.get())
        self.desktop.refresh()
        # Panda frees unused states only when asked; a few at a time, as its own task would.
        TransformState.garbage_collect()
        RenderState.garbage_collect()

    def settle(self) -> None:
        """Wait for all background work."""
        self.services.jobs.deliver(wait=True)
        for game in self._shell.children:
            assert isinstance(game, Game)
            game.settle()

    def set_focused(self, focused: bool) -> None:
        if self._focused and not focused:
            self.desktop.input.release_all()
            self._suspend()
        self._focused = focused

    def _suspend(self) -> None:
        for game in games(self.desktop):
            game.suspend()
        self.save()

    def _gamepad_plugged(self, plugged: bool) -> None:
        if not plugged:
            self._suspend()
        toast(self.desktop.active_screen or self.desktop, "手柄已连接" if plugged else "手柄已断开")

    def _caret(self) -> Point | None:
        editor = self.desktop.editor
        if not isinstance(editor, Editable):
            return None
        caret = editor.caret_rect(editor.draft.caret)
        return editor.to_window((caret.x, caret.bottom))

    def save(self) -> None:
        for game in games(self.desktop)[::-1]:
            game.save()

    def run(self) -> None:
        """Play in real time until the player quits."""
        base = self.base
        if system := self.window.system:
            self._devices = Devices(base, system, self.desktop.input)
            self._gamepads = Gamepads(self.desktop.input.keys.pad, self._gamepad_plugged)
            self.window.on_rumble = self._gamepads.rumble
            system.window.set_close_request_event("close-request")
            base.accept("close-request", self.window.quit)
            base.accept("window-event", self._window_changed)
        for replaced in ("igLoop", "audioLoop", "garbageCollectStates", "collisionLoop"):
            base.taskMgr.remove(replaced)
        base.taskMgr.add(self._wait_for_input, "wait", sort=-60)  # before Panda's dataLoop
        base.taskMgr.add(self._play_frame, "play", sort=50)  # after its eventManager
        while not self.window.quitting:
            base.taskMgr.step()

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
        if self._last_draw < self._last_step:
            rate = min(rate, IDLE_RATE if self._focused else BACKGROUND_RATE)
        time.sleep(max(0.0, self._last_step + 1 / rate - time.perf_counter()))
        self.window.pump()
        return task.cont

    def _play_frame(self, task: Task) -> int:
        now = time.perf_counter()
        dt, self._last_step = min(now - self._last_step, LONGEST_STEP), now
        if self._devices and self._gamepads:
            self._devices.poll(self._focused, self._caret())
            self._gamepads.poll(dt, self._focused)
        self.step(dt)
        if self.desktop.take_changes() or now - self._last_draw > REDRAW_SECONDS:
            self.window.draw()
            self._last_draw = now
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
        alert(screen, "方寸遇到了意外", message, self.window.quit)
        self.base.taskMgr.remove("play")
        self.base.taskMgr.add(self._play_frame, "play", sort=50)
        self.window.quitting = False
        while not self.window.quitting:
            self.base.taskMgr.step()
