"""A small game, played over the living world: a device held up, or a cabinet stood before."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, cast

import msgspec
from PIL import Image

from game.engine.game import Game, host
from game.engine.geometry import Rect, clamp
from game.engine.input.events import Action
from game.engine.surroundings import Forecast
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.control import Button
from game.engine.ui.dialog import meanwhile
from game.engine.ui.display import Drawing
from game.engine.ui.layer import Screen
from game.engine.ui.widget import Widget
from game.sandbox.sim.features.pastimes import award
from game.sandbox.sim.features.weather import Climate
from game.sandbox.sim.player import HOME_REALM
from game.sandbox.sim.simulation import Simulation
from game.sandbox.sim.sky import DAY_SECONDS
from game.sandbox.ui.bag import LiveScreen
from game.sandbox.ui.cabinets import CABINETS, glass_of
from models_procedural.color import fade

if TYPE_CHECKING:
    from game.sandbox.ui.play import PlayScreen

RAISE_SECONDS = 0.22
SMALLEST_GLASS = 844  # logical pixels across
LOWER = "收起"


class Outdoors:
    """The world, as the `Surroundings` of a game that is played in it."""

    def __init__(self, play: "PlayScreen") -> None:
        self._play, self._sim = play, play.sim

    def photograph(self, size: tuple[int, int]) -> Image.Image:
        return self._play.photograph(size)

    def turn(self, right: float, down: float) -> None:
        player = self._sim.player
        player.heading = (player.heading - right) % 360
        player.pitch = clamp(player.pitch - down, -89.9, 89.9)

    def forecast(self) -> Forecast:
        sim, sky, biome = self._sim, self._sim.sky, self._sim.system(Climate).biome
        pinned = sim.options.weather != "auto"
        later = msgspec.structs.replace(sky, days=sky.days + sky.changes_in / DAY_SECONDS)
        dry = biome.dry or sim.realm != HOME_REALM
        return Forecast(
            self._play.session.meta.name,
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

    def __init__(self, sim: Simulation, game_id: str) -> None:
        self._sim, self._id = sim, game_id
        self._guest: Game | None = None
        self._seat = Widget()
        self._seat.clips = game_id in CABINETS
        self._keys = Drawing(self._paint_keys)
        self._rising, self._frame = Widget(self._seat), Widget()
        self._lower = Button(LOWER, self.lower, name="lower").sized(44).anchored(1, 0, -4, 4)
        super().__init__("pastime", self._rising)

    def step(self, dt: float) -> None:
        if self._guest is None:
            with meanwhile(self, f"正在打开{self.desktop.services.listing(self._id).title}…"):
                self._raise()
        self._keys.visible = not self.desktop.input.finger

    def _raise(self) -> None:
        play, services = cast("PlayScreen", self.parent), self.desktop.services
        play.clear_view(self)
        if self._id in CABINETS:
            title = services.listing(self._id).title
            self._rising.add(self._frame).add(Drawing(partial(CABINETS[self._id], title=title)))
        if self._id == "handheld":
            self._rising.add(self._keys)
        if self._id != "pod":  # which has room for its own, beside it
            self.add(self._lower)
        self._guest = host(self._seat, self._id, self.lower, LOWER, Outdoors(play))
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
        award(self._sim, self._id, earned)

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
        card = Rect(6, 6, 138, 15 * len(keymap.defaults) + 8)
        pen.box(card, fade(self.theme.outline, 0.55))
        for row, (name, binding) in enumerate(keymap.defaults.items()):
            y = card.y + 11.5 + 15 * row
            pen.text(binding.label, card.x + 6, y, self.theme.ink)
            pen.text(
                keymap.label(name), card.right - 6, y, self.theme.accent, align=RIGHT, width=60
            )


SCREENS: dict[str, Callable[[Simulation, Any], Screen]] = {"pastime": PastimeScreen}
