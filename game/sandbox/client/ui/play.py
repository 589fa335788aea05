"""The screen on which a world is played: it sends commands, and shows what comes back."""

from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from game.engine.input.events import Action, Button, Gesture
from game.engine.settings import Value
from game.engine.system import memory
from game.engine.ui.dialogs.dialog import toast
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Row
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.render.context import prepare
from game.sandbox.client.render.governor import Frame, Governor
from game.sandbox.client.render.quality import preset_name
from game.sandbox.client.render.scene import Scene
from game.sandbox.client.ui.creative.catalogue import Bookmark, prepare_catalogue
from game.sandbox.client.ui.creative.world_page import change_flight_speed
from game.sandbox.client.ui.ending import EndingScreen
from game.sandbox.client.ui.finger import FingerAim
from game.sandbox.client.ui.host import Host
from game.sandbox.client.ui.hud import Hud
from game.sandbox.client.ui.journal.card import GoalCard
from game.sandbox.client.ui.journal.screen import JournalScreen
from game.sandbox.client.ui.legends import journal_shares_map_button
from game.sandbox.client.ui.map import MapScreen
from game.sandbox.client.ui.markers import Waypoint
from game.sandbox.client.ui.overlays import ConsoleScreen, Curtain, DeathScreen, LiveScreen
from game.sandbox.client.ui.pastimes import PastimeScreen
from game.sandbox.client.ui.pause import PauseScreen, leave_button
from game.sandbox.client.ui.photo import PhotoScreen
from game.sandbox.client.ui.placing import TurnHint
from game.sandbox.client.ui.riding import RideGauge
from game.sandbox.client.ui.steering import Steering
from game.sandbox.client.ui.theme import GOLD
from game.sandbox.client.ui.together.chat import ChatLines, ChatScreen
from game.sandbox.client.ui.together.names import NameTags
from game.sandbox.client.ui.tools.bar import ToolBar
from game.sandbox.client.ui.touch import CornerButton, TouchControls
from game.sandbox.client.ui.windows.bag import BagScreen
from game.sandbox.client.ui.windows.base import WindowScreen
from game.sandbox.client.ui.windows.book import prepare_book
from game.sandbox.client.ui.windows.opening import window_screen
from game.sandbox.common.movement import Controls
from game.sandbox.common.player import Difficulty
from game.sandbox.common.sky import WeatherRule
from game.sandbox.protocol.commands import CancelUse, Command, OpenBag, OpenHold, Pause, SetOptions
from game.sandbox.protocol.events import (
    EndingReached,
    Event,
    Guarded,
    Hurt,
    Landed,
    NoRoom,
    Notice,
    PastimeOpened,
    Said,
    Sound,
)
from game.sandbox.protocol.rights import may
from game.sandbox.protocol.tools import ClipHeld
from models_procedural.color import WHITE, Color

if TYPE_CHECKING:
    from game.sandbox.client.ui.blueprints.desk import BlueprintDesk

SIZE, SMALLEST = (640, 360), (426, 240)
DIFFICULTY, WEATHER = "sandbox.difficulty", "sandbox.weather"
READOUT_SECONDS = 0.25
JOURNAL_HOLD = 0.4  # seconds on a gamepad's map button
LOADED = 0.9  # of the land in view; in flight, some is always on its way


class PlayScreen(Screen):
    navigable = False
    captures_mouse = True
    hold_seconds = 0.28

    def __init__(self, game: Host, client: Client) -> None:
        self.game, self.client = game, client
        self._settings = game.services.settings
        self.scene = Scene(client, game.services)
        self._backdrop, self._land = Widget(self.scene), client.land
        self.hud = Hud(self.client)
        touch = TouchControls(game)
        self._touch, self._finger = touch, FingerAim(client, lambda: self.scene.context)
        self._steering = Steering(game, self.client, touch, self._finger)
        history: list[str] = []
        self._desk: BlueprintDesk | None = None
        self.commands: dict[str, Callable[[], object]] = {
            "pause": self.pause,
            "inventory": self._open_bag,
            "map": self._open_map,
            "journal": self._open_journal,
            "photo": lambda: self.add(PhotoScreen(self.scene)),
            "console": lambda: self.add(ConsoleScreen(self.client, history, self._paste)),
            "blueprints": lambda: self._blueprints().open(),
            "save_blueprint": lambda: self._blueprints().save_selection(),
            "view": lambda: self.scene.rig.next_view(),
            "readout": self._toggle_readout,
            "fly_slower": lambda: self._change_flight(-1),
            "fly_faster": lambda: self._change_flight(1),
            "chat": lambda: (
                client.company.shared and self.add(ChatScreen(client, self._chat, self._paste))
            ),
        }
        self._chat = ChatLines()
        self._talk = CornerButton("聊天", "chat", self.commands["chat"], "chat")
        self._talk.visible = False
        self._pick = CornerButton("选取", "pipette", self._toggle_picking)
        self.corner = Row(
            self._pick,
            self._talk,
            CornerButton("地图", "map", self.commands["map"], "map"),
            CornerButton("背包", "bag", self.commands["inventory"], "inventory"),
            CornerButton("暂停", "pause", self.pause, "pause"),
            gap=6,
        )
        self.aids = Widget(
            NameTags(lambda: self.scene.context),
            self._finger,
            touch,
            self.hud,
            self.corner.anchored(1, 0, -6, 6),
        )
        self._goal = GoalCard(game, client, self.commands["journal"])
        self._looked_up = ""  # the item that the book is to open at
        self.aids.add(self._goal.anchored(0, 0, 6, 6))
        self.aids.add(Waypoint(client))
        self.aids.add(TurnHint(client).sized(0.01, 0.01).anchored(0.5, 0.5, 0, 44))
        self.aids.add(self._chat.sized(210).anchored(0, 0.42, 6))
        self.aids.add(RideGauge(client).sized(0.01, 0.01).anchored(0.5, 0, 0, 46))
        self._tools = self.aids.add(ToolBar(client, lambda: self.scene.context, self.commands))
        self._curtain = Curtain("正在生成世界…")
        super().__init__(
            "play", self._backdrop, self.aids, self._curtain, size=SIZE, smallest=SMALLEST, snap=0.5
        )
        self.hud.readout.visible = False
        self._governor = Governor(self._settings, prepare)
        self._bookmark = Bookmark()
        self._chores = chain(prepare_book(client, self), prepare_catalogue(client, self))
        self._paused = False
        self._map_held: float | None = None  # seconds, until it proves a tap or a hold
        self._frames, self._frame_seconds = 0, 0.0
        self.cleanup.callback(game.services.music.pause)
        saved = {DIFFICULTY: client.joined.difficulty, WEATHER: client.joined.weather}
        self._options: dict[str, Value] = {key: value for key, value in saved.items() if value}
        self.cleanup.enter_context(self._settings.kept_in(self._options))
        self.cleanup.callback(self._settings.watch("sandbox.", self._send_options))
        self._send_options()

    @property
    def overlays(self) -> list[Screen]:
        return [child for child in self.children if isinstance(child, Screen)]

    @property
    def running(self) -> bool:
        return all(isinstance(overlay, LiveScreen) for overlay in self.overlays)

    def pause(self) -> None:
        if self.running:
            self.add(PauseScreen(self.game, self.client, self.commands, self._look_up))

    def _send_options(self) -> None:
        """First what the world keeps, and then what the command line may have put in its place."""
        if not may(self.client.company.me.role, SetOptions):
            return
        for keep, read in ((True, self._options.get), (False, self._settings.choice)):
            difficulty = msgspec.convert(read(DIFFICULTY), Difficulty)
            self.client.send(
                SetOptions(difficulty, msgspec.convert(read(WEATHER), WeatherRule), keep)
            )

    def _send(self, command: Command) -> None:
        self.client.send(command)
        self.catch_up()

    def steer(self, dt: float) -> None:
        """Once a frame, before the world moves on."""
        if self.client.aim.use_seconds and not self.active:
            self.client.send(CancelUse())
        if self._paused == (running := self.running or self.client.company.shared):
            self._paused = not running
            self.client.send(Pause(self._paused))
        if running:
            self.client.move(self._steering.controls(dt) if self.active else Controls(), dt)

    def step(self, dt: float) -> None:
        self._time_map_button(dt)
        running, active = not self._paused, self.active
        self.catch_up()
        if self._curtain.alive and not self._land.lights:
            self.scene.stream()  # frames behind the curtain would only slow the land's thread
        elif running:
            self.scene.update(dt)
        else:
            self.scene.update_paused()
        if self._desk or self.client.sites:
            self._blueprints().step()
        self.aids.visible = self.scene.context.shows_aids
        self._show_aim()
        self._goal.follow(dt * running)
        self.hud.keep_below(max(self._goal.rect.bottom * self._goal.visible, self._tools.bottom))
        self._pick.visible = self.client.status.creative and self.desktop.input.finger
        self._pick.lit = self._steering.picking = self._steering.picking and self._pick.visible
        self._talk.visible = self.client.company.shared
        self._follow_player(dt, watched=active)

    def _show_aim(self) -> None:
        """A finger needs no crosshair, but the attack key strikes straight ahead."""
        finger, context = self._finger, self.scene.context
        context.aimed_by = "finger" if finger.down else "nothing" if finger.in_use else "crosshair"
        context.aimed_by = "nothing" if self._tools.active else context.aimed_by
        self.hud.crosshair.visible = not finger.down and (self._touch.fighting or not finger.in_use)

    def catch_up(self) -> None:
        """With all that the world has sent."""
        client = self.client
        client.receive()
        if client.land is not self._land:
            self._enter_realm()
        self._follow_window()
        while client.news:
            self._on_event(client.news.popleft())

    def _enter_realm(self) -> None:
        view, self._land = self.scene.rig.view, self.client.land
        self._backdrop.replace()
        memory.release()  # a closed realm is megabytes of cycles
        self.scene = self._backdrop.add(Scene(self.client, self.game.services))
        self.scene.rig.view = view
        self._curtain.destroy()
        self._curtain = self.add(Curtain("正在生成世界…"))

    def _follow_window(self) -> None:
        client, window = self.client, self.client.window
        for screen in self.overlays:
            if isinstance(screen, WindowScreen):
                if window.view and screen.number == window.number:
                    return
                screen.destroy()
        if opened := window_screen(client, self._bookmark, self._looked_up):
            self.add(opened)
            self._looked_up = ""

    def _time_map_button(self, dt: float) -> None:
        held, self._map_held = self._map_held, None
        if held is None or not self.active:
            return
        if not self.game.held("map"):
            self._open_map()
        elif held >= JOURNAL_HOLD:
            self._open_journal()
        else:
            self._map_held = held + dt

    def _open_journal(self) -> None:
        if self.client.outlook.goals:
            self.add(JournalScreen(self.client, self._look_up, self._resume))
        else:
            self.hud.say("这片天地只用来营造，手札里没有目标")

    def _blueprints(self) -> "BlueprintDesk":
        from game.sandbox.client.ui.blueprints.desk import BlueprintDesk  # when first needed

        if not self._desk:
            self._desk = BlueprintDesk(self, self.client, self.aids, self.hud.say, self.on_move)
        return self._desk

    def _paste(self, line: str) -> None:
        self._blueprints().paste(line)

    def on_drop(self, files: Sequence[Path]) -> bool:
        return self.active and self._blueprints().on_drop(files)

    def _open_bag(self) -> None:
        ride = self.client.motion.ride
        self._send(OpenHold() if ride and ride.kind.hold else OpenBag())

    def _resume(self) -> None:
        for overlay in self.overlays:
            overlay.destroy()

    def _look_up(self, item: str) -> None:
        self._resume()
        self._looked_up = item
        self._send(OpenBag())

    def _open_map(self) -> None:
        screen, region = self.add(MapScreen(self.client)), self.scene.region
        self.scene.clear_view(screen)
        region.set_active(False)  # the map covers it all
        screen.cleanup.callback(region.set_active, True)

    def _follow_player(self, dt: float, *, watched: bool) -> None:
        client = self.client
        if self._curtain.alive and client.land.ready(client.body.x, client.body.y):
            self._curtain.lift(0.0 if self.game.services.scripted else 0.5)
        if not self._curtain.alive and not self.game.services.scripted:
            next(self._chores, None)
        if (cause := client.status.death) and not any(
            isinstance(each, DeathScreen) for each in self.overlays
        ):
            self._resume()
            self.add(DeathScreen(client, cause, leave_button(self.game, client)))
        if not self.game.services.scripted:
            self._govern(dt, watched=watched)
        self._frames, self._frame_seconds = self._frames + 1, self._frame_seconds + dt
        if self.hud.readout.visible and self._frame_seconds >= READOUT_SECONDS:
            self._write_readout()

    def _govern(self, dt: float, *, watched: bool) -> None:
        scene, window = self.scene, self.game.services.window
        watched = watched and window.focused and not self._curtain.alive
        frame = Frame(dt, window.size, watched, scene.streamer.progress < LOADED, scene.typical)
        if news := self._governor.watch(frame):
            toast(self, news)
        scene.draw_times(self._governor.copies)

    def _on_event(self, event: Event) -> None:
        self.scene.on_event(event)
        if self._desk:
            self._desk.on_event(event)
        self.hud.signs.on_event(event)
        match event:
            case Notice(in_chat=True):
                self._hear(self.client.words(event.message), GOLD)
            case Notice():
                self.hud.say(self.client.words(event.message))
            case Said():
                self._hear(f"{event.name}：{event.text}", WHITE)
                self.scene.on_event(Sound("chime", volume=0.3))
            case Hurt():
                for overlay in self.overlays:
                    if isinstance(overlay, PastimeScreen):
                        overlay.lower()
                self.hud.sting()
                self.game.services.window.rumble(min(1.0, 0.3 + event.amount / 8), 0.2)
            case Landed() | Guarded():
                self.game.services.window.rumble(0.35, 0.08)
            case ClipHeld():
                self.client.workbench.hold(event)
            case NoRoom():
                for overlay in self.overlays:
                    if isinstance(overlay, BagScreen):
                        overlay.refuse()
            case PastimeOpened():
                self.add(PastimeScreen(self.scene, event.game))
            case EndingReached():
                self.add(EndingScreen(self.client))

    def _hear(self, text: str, color: Color) -> None:
        line = self._chat.hear(text, color)
        if any(not isinstance(each, ChatScreen) for each in self.overlays):
            toast(self, line)  # a menu or the map hides the lines

    def _toggle_picking(self) -> None:
        self._steering.picking = not self._steering.picking
        self.hud.say("点一下想要的方块" * self._steering.picking)

    def _change_flight(self, steps: int) -> None:
        if self.client.status.creative:
            self.hud.say(change_flight_speed(self.client, steps))

    def _toggle_readout(self) -> None:
        self.hud.readout.visible = not self.hud.readout.visible
        self._write_readout()

    def _write_readout(self) -> None:
        client, frame = self.client, self._frame_seconds / max(1, self._frames)
        self._frames, self._frame_seconds = 0, 0.0
        facing = "北西南东"[client.motion.facing]
        quality, preset = self.scene.context.quality, preset_name(self._settings)
        sky, *glow = client.land.light(*client.body.cell)
        self.hud.readout.text = "\n".join(
            (
                "位置 {:z.1f} {:z.1f} {:z.1f}".format(*client.body.position),
                f"每帧 {1000 * frame:.1f} 毫秒（{1 / (frame or 1):.0f} 帧/秒）",
                f"画质 {preset}　细节 {quality.detail:g}　视距 {quality.view:g}",
                f"{client.climate.biome.name}　朝{facing}　{client.sky.clock}",
                f"天光 {sky}　灯光 {max(glow)}　区块 {len(client.land.chunks)}",
                client.land.get(*cell).block.name if (cell := client.aim.cell) else "",
            )
        )

    def on_action(self, action: Action) -> bool:
        if self._tools.act(action):
            return True
        if action.id == "map" and action.pressed and journal_shares_map_button(self):
            self._map_held = 0.0
            return True
        if action.id in self.commands:
            if action.pressed:
                self.commands[action.id]()
            return True
        return self._steering.act(action)

    def on_look(self, right: float, down: float) -> None:
        self._steering.look(right, down)

    def on_press(self, gesture: Gesture) -> None:
        if not self._tools.active:
            self._steering.press(gesture)

    def on_move(self, gesture: Gesture) -> None:
        if not self._tools.steers(gesture):
            self._steering.drag(gesture)

    def on_tap(self, gesture: Gesture) -> None:
        if gesture.button is Button.FINGER:
            (self._tools if self._tools.active else self._steering).tap(gesture)

    def on_hold(self, gesture: Gesture) -> None:
        (self._tools if self._tools.active else self._steering).hold(gesture)

    def on_release(self, gesture: Gesture) -> None:
        self._tools.release(gesture)
        self._steering.release(gesture)
