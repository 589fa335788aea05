"""Photo mode: the world stands still while the player frames it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from game.engine.errors import PlayerError
from game.engine.geometry import Rect, clamp
from game.engine.input.events import Action, Gesture
from game.engine.paths import unused_path
from game.engine.saves.storefile import drafting
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing, Label, Panel
from game.engine.ui.controls.values import Slider
from game.engine.ui.dialogs.dialog import toast
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.sandbox.client.render.scene import Scene
from game.sandbox.client.render.screenshots import photograph
from game.sandbox.content.nature import HOME_REALM
from models_procedural.color import BLACK, WHITE, fade
from models_procedural.sandbox.shutter import shutter

DRAG_DEGREES, KEY_DEGREES = 0.2, 70.0  # for a unit; a second
ZOOMS, ZOOM_STEP = (0.8, 4.0), 0.2
HOURS = 96  # steps of the day
VIEW_NAMES = {"eyes": "眼前", "behind": "背影", "before": "自拍"}
TURNS = {
    "left": (-1, 0), "right": (1, 0), "forward": (0, -1), "back": (0, 1),
    "look_left": (-1, 0), "look_right": (1, 0), "look_up": (0, -1), "look_down": (0, 1),
}  # fmt: skip
KEYS = "拖动或方向键取景　滚轮变焦　{}、{} 调时间　空格拍照"
HOUR_KEYS = {"drop": -1, "inventory": 1}


class PhotoScreen(Screen):
    """Its aim and its hour are lent to the replica only while a frame is set up."""

    navigable = False

    def __init__(self, scene: Scene) -> None:
        self._scene, self._client, rig = scene, (client := scene.context.client), scene.rig
        self._aim = (client.motion.heading, client.motion.pitch)
        self._sky = msgspec.structs.replace(client.sky)
        self._held: set[str] = set()
        self._zoom = Slider(
            1, ZOOMS, ZOOM_STEP, self._set_zoom, name="zoom", describe="{:.1f}×".format
        )
        self._hour = Slider(
            self._sky.days % 1 * HOURS // 1,
            (0, HOURS - 1),
            1,
            self._set_hour,
            name="hour",
            describe=lambda _: self._sky.clock,
        )
        self._hour.visible = client.realm == HOME_REALM
        self._view = Button(VIEW_NAMES[rig.view], self._next_view, name="view")
        tools = Row(
            Button("返回", self.destroy, name="close"),
            self._view,
            self._zoom.growing(),
            self._hour.growing(),
            Button("拍照", self._shoot, name="shutter", tone=Tone.PRIMARY).sized(64),
        )
        self._hint = Label(
            KEYS.format(*map(scene.keymap.label, HOUR_KEYS)), align=CENTER, shadow=BLACK
        )
        self._flash = Drawing(lambda pen, area: pen.box(area, WHITE))
        self._flash.visible = False
        self._bar = Column(self._hint, Panel(tools, padding=5), gap=4).anchored(0.5, 1, 0, -6)
        self._tools = Widget(Drawing(_paint_guides), self._bar)
        super().__init__("photo", self._tools, self._flash, back=self.destroy)
        self.cleanup.callback(setattr, rig, "zoom", 1.0)
        self.cleanup.callback(setattr, rig, "view", rig.view)
        scene.clear_view(self)

    def on_resize(self) -> None:
        self._bar.sized(min(520, self.bounds.w - 12))

    def _set_zoom(self, zoom: float) -> None:
        self._scene.rig.zoom = zoom

    def _set_hour(self, hour: float) -> None:
        self._sky.days = math.floor(self._sky.days) + hour / HOURS

    def _next_view(self) -> None:
        self._scene.rig.next_view()
        self._view.text = VIEW_NAMES[self._scene.rig.view]

    def _turn(self, right: float, down: float) -> None:
        (heading, pitch), zoom = self._aim, self._zoom.value
        self._aim = (heading - right / zoom) % 360, clamp(pitch - down / zoom, -89.9, 89.9)

    @contextmanager
    def _posed(self) -> Iterator[None]:
        motion, sky = self._client.motion, self._client.sky
        real = motion.heading, motion.pitch, sky.days
        (motion.heading, motion.pitch), sky.days = self._aim, self._sky.days
        try:
            yield
        finally:
            motion.heading, motion.pitch, sky.days = real

    def _shoot(self) -> None:
        services = self.desktop.services
        with self._posed():
            picture = photograph(self._scene, None)
        wanted = services.folders.screenshots / f"{services.calendar.now():%Y%m%d-%H%M%S}.png"
        services.audio.play(shutter)
        if not services.settings.flag("display.reduce_motion"):
            self._flash.visible = True
            self.clock.tween(
                0.25,
                lambda share: self._flash.fade(0.6 * (1 - share)),
                then=lambda: setattr(self._flash, "visible", False),
            )
        try:
            file: Path = unused_path(wanted)
            with drafting(file) as draft:
                picture.save(draft, "PNG", compress_level=1)
            toast(self, f"照片已保存到 {file}")
        except PlayerError as error:
            toast(self, f"照片没能保存：{error}")

    def step(self, dt: float) -> None:
        self._hint.visible = not self.desktop.input.finger
        for right, down in (TURNS[name] for name in self._held):
            self._turn(right * KEY_DEGREES * dt, down * KEY_DEGREES * dt)
        with self._posed():
            self._scene.update(0)

    def on_move(self, gesture: Gesture) -> None:
        if gesture.dragging:
            self._turn(gesture.delta[0] * DRAG_DEGREES, gesture.delta[1] * DRAG_DEGREES)

    def on_action(self, action: Action) -> bool:
        presses = {"photo": self.destroy, "view": self._next_view, "ui.accept": self._shoot}
        zooms = {"previous_slot": ZOOM_STEP, "next_slot": -ZOOM_STEP}
        if action.id in TURNS:
            (self._held.discard if action.released else self._held.add)(action.id)
        elif action.id in presses:
            if action.pressed:
                presses[action.id]()
        elif action.id in zooms and not action.released:
            self._zoom.choose(self._zoom.value + zooms[action.id])
        elif action.id in HOUR_KEYS and not action.released:
            self._hour.choose((self._hour.value + HOUR_KEYS[action.id]) % HOURS)
        else:
            return super().on_action(action)
        return True


def _paint_guides(pen: Canvas, area: Rect) -> None:
    """The rule of thirds."""
    for third in (1 / 3, 2 / 3):
        pen.box(Rect(area.w * third, 0, 0.5, area.h), fade(WHITE, 0.3))
        pen.box(Rect(0, area.h * third, area.w, 0.5), fade(WHITE, 0.3))
