"""The screen on which a world is played: it runs the simulation, and hands on its events."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PIL import Image

from game.engine.input.events import Action, Button, Gesture
from game.engine.ui.control import Button as MenuButton
from game.engine.ui.dialog import toast
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Row
from game.engine.ui.widget import Widget
from game.sandbox.darkroom import photograph
from game.sandbox.render.quality import Governor
from game.sandbox.render.scene import Scene
from game.sandbox.session import Session
from game.sandbox.sim.events import Event, Hurt, Notice, Opened, Travel
from game.sandbox.sim.features.weather import Climate
from game.sandbox.sim.player import Controls
from game.sandbox.ui.bag import BagScreen, LiveScreen
from game.sandbox.ui.book import prepare_book
from game.sandbox.ui.chart import MapScreen
from game.sandbox.ui.hud import Hud
from game.sandbox.ui.overlays import ConsoleScreen, Curtain, DeathScreen
from game.sandbox.ui.pastimes import PastimeScreen
from game.sandbox.ui.pause import PauseScreen
from game.sandbox.ui.photo import PhotoScreen
from game.sandbox.ui.rescue import offer_export
from game.sandbox.ui.screens import SCREENS
from game.sandbox.ui.steering import Steering
from game.sandbox.ui.touch import CornerButton, TouchControls

if TYPE_CHECKING:
    from game.sandbox.game import SandboxGame

SIZE, SMALLEST = (640, 360), (426, 240)
AUTOSAVE_SECONDS = 5.0
READOUT_SECONDS = 0.25


class PlayScreen(Screen):
    navigable = False
    captures_mouse = True
    hold_seconds = 0.28

    def __init__(self, game: "SandboxGame", session: Session) -> None:
        self.game, self.session, self.sim = game, session, session.sim
        self._settings = game.services.settings
        self.scene = Scene(session, game.services)
        self.hud = Hud(self.sim, lambda: self._settings.flag("sandbox.goals"))
        touch = TouchControls(game)
        self._steering = Steering(game, self.sim, touch)
        history: list[str] = []
        self.commands: dict[str, Callable[[], object]] = {
            "pause": self.pause,
            "inventory": lambda: self.add(BagScreen(self.sim)),
            "map": self._open_map,
            "photo": lambda: self.add(PhotoScreen(self)),
            "console": lambda: self.add(ConsoleScreen(self.sim, history)),
            "view": self.scene.rig.next_view,
            "readout": self._toggle_readout,
        }
        self.corner = Row(
            CornerButton("地图", "map", self.commands["map"], game.keymap.label("map")),
            CornerButton("背包", "bag", self.commands["inventory"], game.keymap.label("inventory")),
            CornerButton("暂停", "pause", self.pause, game.keymap.label("pause")),
            gap=6,
        )
        self.aids = Widget(touch, self.hud, self.corner.anchored(1, 0, -6, 6))
        self._curtain = Curtain("正在生成世界…")
        super().__init__(
            "play", self.scene, self.aids, self._curtain, size=SIZE, smallest=SMALLEST, snap=0.5
        )
        self.hud.readout.visible = False
        self._governor = Governor(self._settings)
        self._chores = prepare_book(self.sim, self)
        self._unsaved = 0.0
        self._frames, self._frame_seconds = 0, 0.0
        self.cleanup.enter_context(self._settings.kept_in(session.meta.settings))
        self.cleanup.callback(self._settings.watch("sandbox.", self._read_options))
        self._read_options()

    @property
    def overlays(self) -> list[Screen]:
        return [child for child in self.children if isinstance(child, Screen)]

    def pause(self) -> None:
        if all(isinstance(overlay, LiveScreen) for overlay in self.overlays):
            self.add(PauseScreen(self))

    def save_by_hand(self) -> None:
        self.game.save()
        store = self.session.store
        if store.flush():
            toast(self, "已保存")
        elif store.problems.empty():
            store.problems.put(f"仍然无法保存：{store.failure}。")

    def photograph(self, size: tuple[int, int] | None = None) -> Image.Image:
        """The world alone; by default, as large as it is on screen."""
        return photograph(self.scene, size)

    def _read_options(self) -> None:
        options = self.sim.options
        options.difficulty = self._settings.choice("sandbox.difficulty")
        options.weather = self._settings.choice("sandbox.weather")

    def step(self, dt: float) -> None:
        sim, store, active = self.sim, self.session.store, self.active
        running = all(isinstance(overlay, LiveScreen) for overlay in self.overlays)
        if running:
            jumps = self._settings.choice("sandbox.auto_jump")
            sim.options.auto_jump = jumps == "on" or (
                jumps == "touch" and self.desktop.input.finger
            )
            sim.advance(self._steering.controls(dt) if active else Controls(), dt)
            self.session.chart.survey(sim.body.x, sim.body.y)
            self.session.meta.seconds += dt
            self._unsaved += dt
        while sim.events and self.alive:
            self._hear(sim.events.pop(0))
        if not self.alive:
            return
        if running or self.session.streamer.progress < 1:
            self.scene.update(dt * running)
        self._follow_player(dt, watched=active)
        if self._unsaved >= AUTOSAVE_SECONDS or (self._unsaved and not running):
            self._unsaved = 0.0
            self.game.save()
        if not (store.problems.empty() or store.damage):
            offer_export(self, store, self.session.meta.name, store.problems.get())

    def clear_view(self, overlay: Screen) -> None:
        """Put away the hand and the bars for as long as an overlay lasts."""

        def show(shown: bool) -> None:
            self.aids.visible = self.scene.stage.shows_aids = shown

        show(False)
        overlay.cleanup.callback(show, True)

    def _open_map(self) -> None:
        chart, region = self.add(MapScreen(self.session)), self.scene.region
        self.clear_view(chart)
        region.set_active(False)  # the map covers it all
        chart.cleanup.callback(region.set_active, True)

    def _follow_player(self, dt: float, *, watched: bool) -> None:
        sim = self.sim
        if self._curtain.alive and sim.land.ready(sim.body.x, sim.body.y):
            self._curtain.lift(0.0 if self.game.services.scripted else 0.5)
        if not self._curtain.alive and not self.game.services.scripted:
            next(self._chores, None)
        if sim.player.death and not any(isinstance(each, DeathScreen) for each in self.overlays):
            for overlay in self.overlays:
                overlay.destroy()
            self.add(DeathScreen(sim, MenuButton("保存并退出", self.game.leave_world, name="quit")))
        settled = watched and not self.game.services.scripted and not self._curtain.alive
        if settled and (news := self._governor.watch(dt)):
            toast(self, news)
        self._frames, self._frame_seconds = self._frames + 1, self._frame_seconds + dt
        if self.hud.readout.visible and self._frame_seconds >= READOUT_SECONDS:
            self._write_readout()

    def _hear(self, event: Event) -> None:
        self.scene.hear(event)
        if isinstance(event, Notice):
            self.hud.say(event.text)
        elif isinstance(event, Hurt):
            for overlay in self.overlays:
                if isinstance(overlay, PastimeScreen):
                    overlay.lower()
            self.hud.sting()
            self.game.services.window.rumble(min(1.0, 0.3 + event.amount / 8), 0.2)
        elif isinstance(event, Opened) and event.screen == "waking":
            self.aids.add(Curtain()).lift(1.5)
        elif isinstance(event, Opened):
            self.add(SCREENS[event.screen](self.sim, event.subject))
        elif isinstance(event, Travel):
            self.sim.player.realm = event.realm
            self.game.reopen_world()

    def _toggle_readout(self) -> None:
        self.hud.readout.visible = not self.hud.readout.visible
        self._write_readout()

    def _write_readout(self) -> None:
        sim, frame = self.sim, self._frame_seconds / max(1, self._frames)
        self._frames, self._frame_seconds = 0, 0.0
        sky, *glow = sim.land.light(*sim.body.cell)
        self.hud.readout.text = "\n".join(
            (
                "位置 {:z.1f} {:z.1f} {:z.1f}".format(*sim.body.position),
                f"每帧 {1000 * frame:.1f} 毫秒（{1 / (frame or 1):.0f} 帧/秒）",
                f"{sim.system(Climate).biome.name}　朝{'北西南东'[sim.facing]}　{sim.sky.clock}",
                f"天光 {sky}　灯光 {max(glow)}　区块 {len(sim.land.chunks)}",
                sim.hands.hit.state.block.name if sim.hands.hit else "",
            )
        )

    def on_action(self, action: Action) -> bool:
        if action.id in self.commands:
            if action.pressed:
                self.commands[action.id]()
            return True
        return self._steering.act(action)

    def on_look(self, right: float, down: float) -> None:
        self._steering.look(right, down)

    def on_move(self, gesture: Gesture) -> None:
        self._steering.drag(gesture)

    def on_tap(self, gesture: Gesture) -> None:
        if gesture.button is Button.FINGER:
            self._steering.tap()

    def on_hold(self, gesture: Gesture) -> None:
        self._steering.hold(gesture)

    def on_release(self, gesture: Gesture) -> None:
        self._steering.release(gesture)
