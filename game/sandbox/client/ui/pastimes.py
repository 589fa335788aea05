"""A small game, played over the living world: a device held up, or a cabinet stood before."""

import math
from functools import partial

import msgspec
from PIL import Image

from game.engine.game import Game, host
from game.engine.geometry import Rect, clamp
from game.engine.input.events import Action
from game.engine.surroundings import Forecast
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Drawing
from game.engine.ui.dialogs.dialog import meanwhile
from game.engine.ui.theme import PIXEL
from game.engine.ui.widget import Widget
from game.sandbox.client.render.scene import Scene
from game.sandbox.client.render.screenshots import photograph
from game.sandbox.client.ui.cabinets import CABINETS, glass_of
from game.sandbox.client.ui.overlays import LiveScreen
from game.sandbox.common.sky import DAY_SECONDS
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.protocol.commands import ClaimPrizes
from models_procedural.color import fade

RAISE_SECONDS = 0.22
SMALLEST_GLASS = 844  # logical pixels across
LOWER = "收起"
KEYS_WIDTH = 138


class Outdoors:
    """The world, as the `Surroundings` of a game that is played in it."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._client = scene, scene.context.client

    def photograph(self, size: tuple[int, int]) -> Image.Image:
        return photograph(self._scene, size)

    def turn(self, right: float, down: float) -> None:
        motion = self._client.motion
        motion.heading = (motion.heading - right) % 360
        motion.pitch = clamp(motion.pitch - down, -89.9, 89.9)

    def forecast(self) -> Forecast:
        client, sky, biome = self._client, self._client.sky, self._client.climate.biome
        pinned = client.weather_rule != "auto"
        later = msgspec.structs.replace(sky, days=sky.days + sky.changes_in / DAY_SECONDS)
        dry = biome.dry or client.realm != HOME_REALM
        return Forecast(
            client.joined.name,
            biome.name,
            int(sky.days) + 1,
            sky.clock,
            sky.night,
            sky.weather,
            sky.weather if pinned else sky.coming,
            math.inf if pinned else sky.changes_in,
            later.clock,
            "nothing" if dry else "snow" if biome.snowy else "rain",
        )


class PastimeScreen(LiveScreen):
    """The game is opened afresh each time, and goes on from its one save."""

    hears_all_keys = True
    navigable = False

    def __init__(self, scene: Scene, game_id: str) -> None:
        self._scene, self._id = scene, game_id
        self._guest: Game | None = None
        self._seat = Widget().themed(PIXEL)  # a guest looks as it does by itself
        self._seat.clips = game_id in CABINETS
        self._keys = Drawing(self._paint_keys)
        self._rising, self._frame = Widget(self._seat), Widget()
        self._lower = Button(LOWER, self.lower, name="lower").sized(44).anchored(1, 0, -4, 4)
        super().__init__("pastime", self._rising)

    def step(self, dt: float) -> None:
        if self._guest is None:
            with meanwhile(self, f"正在打开{self.desktop.services.listing(self._id).title}…"):
                self._raise()
        self._keys.visible = not self.desktop.input.finger and self._has_room_for_keys()

    def _has_room_for_keys(self) -> bool:
        """In a small window the device itself reaches the left edge."""
        right, _ = self.to_window((6 + KEYS_WIDTH, 0))
        controls = (each for each in self._seat.walk() if isinstance(each, Control))
        return self._id == "handheld" and all(each.window_rect().x > right for each in controls)

    def _raise(self) -> None:
        services = self.desktop.services
        self._scene.clear_view(self)
        if self._id in CABINETS:
            title = services.listing(self._id).title
            self._rising.add(self._frame).add(Drawing(partial(CABINETS[self._id], title=title)))
        if self._id == "handheld":
            self._rising.add(self._keys)
        if self._id != "pod":  # which has room for its own, beside it
            self.add(self._lower)
        self._guest = host(self._seat, self._id, self.lower, LOWER, Outdoors(self._scene))
        self._guest.resume()
        if not services.settings.flag("display.reduce_motion"):
            self.clock.tween(RAISE_SECONDS, self._rise)

    def _rise(self, share: float) -> None:
        self._rising.pose(dy=round((1 - share) * self.bounds.h * self.scale) / self.scale)

    def lower(self) -> None:
        journal = self.desktop.services.journal
        if self._guest:
            self._guest.suspend()
        self.destroy()
        earned = {each.id: len(journal[each.id].earned) for each in self.desktop.services.catalog}
        self._scene.context.client.send(ClaimPrizes(self._id, earned))

    def on_resize(self) -> None:
        """In a small window a cabinet's game takes it all, and is left by its own button."""
        if self._id in CABINETS:
            glass = glass_of(self.bounds)
            framed = glass.w * self.scale >= SMALLEST_GLASS * self.desktop.density
            self._frame.visible = self._lower.visible = framed
            self._seat.at(glass if framed else self.bounds)

    def on_action(self, action: Action) -> bool:
        if action.id == "ui.back" and action.pressed:
            self.lower()
        return action.id == "ui.back"

    def _paint_keys(self, pen: Canvas, area: Rect) -> None:
        keymap = self.desktop.services.keymaps[self._id]
        card = Rect(6, 6, KEYS_WIDTH, 15 * len(keymap.defaults) + 8)
        pen.box(card, fade(self.theme.outline, 0.55))
        for row, (name, binding) in enumerate(keymap.defaults.items()):
            y = card.y + 11.5 + 15 * row
            pen.text(binding.label, card.x + 6, y, self.theme.ink)
            pen.text(
                keymap.label(name), card.right - 6, y, self.theme.accent, align=RIGHT, width=60
            )
