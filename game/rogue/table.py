"""The screen of a game in progress: backdrop, well, panels and touch controls, in either layout."""

import math
from collections.abc import Callable
from functools import partial

from game.engine.clock import ease_in
from game.engine.geometry import Rect
from game.engine.input.events import Action
from game.engine.services import Services
from game.engine.ui.control import Button
from game.engine.ui.display import Picture
from game.engine.ui.widget import Widget
from game.rogue import look, panels
from game.rogue.effects import Effects
from game.rogue.feedback import Feedback
from game.rogue.live import Live
from game.rogue.modes import Gauge, Mode, Rogue
from game.rogue.rules import state
from game.rogue.touch import Change, TouchControls
from game.rogue.well import Well
from game.tetromino.board import COLUMNS, ROWS
from models_procedural.color import WHITE, Color, mix
from models_procedural.rogue.sky import sky

PREVIEW_SLOTS = 5
# Each part's place in the wide and in the portrait layout.
PLACES = {
    "well": ((480, 36, 320, 640), (160, 160, 400, 800)),
    "progress": ((50, 32, 270, 138), (16, 10, 338, 136)),
    "score": ((50, 184, 270, 138), (366, 10, 338, 136)),
    "growth": ((960, 32, 270, 138), (16, 986, 688, 134)),
    "build": ((960, 184, 270, 268), (16, 290, 124, 678)),
    "queue": ((822, 32, 124, 420), (580, 160, 124, 420)),
    "next": ((822, 32, 124, 120), (580, 160, 124, 120)),
    "held": ((334, 32, 124, 120), (16, 160, 124, 118)),
    "legend": ((50, 456, 270, 230), (0, 0, 0, 0)),
    "pause": ((334, 624, 124, 56), (580, 594, 124, 80)),
}


class Table(look.Page):
    navigable = False

    def __init__(
        self,
        services: Services,
        mode: Mode,
        best: int,
        change: Change,
        act: Callable[[Action], bool],
        controller: Widget,
    ) -> None:
        self._mode, self._best, self._act = mode, best, act
        self._backdrop, self._tint = Picture(sky), mode.mood()[0]
        self._backdrop.node.set_color_scale(self._tint)
        self._well, effects = Well(mode, services.settings), Effects()
        self._gauges = mode.gauges()
        self._panels = self._make_panels()
        keymap = services.keymaps["rogue"]
        self._legend = Live(lambda: panels.legend(keymap, self._can_hold()), panels.paint_legend)
        self._pause = Button(
            "暂停", lambda: (change("pause", True), change("pause", False)), name="pause"
        )
        self.touch, self.effects = TouchControls(change, self._can_hold), effects
        self._controller = controller
        scene = Widget(
            self._backdrop,
            *self._panels.values(),
            self._legend,
            self._well,
            effects,
            self._well.piece,
        )
        super().__init__("playing", scene, controller, self.touch, self._pause, theme=look.THEME)
        self._scene, self._dimmed = scene, False
        self.feedback = Feedback(services, mode, scene, self._well, effects)

    def _make_panels(self) -> dict[str, Widget]:
        mode = self._mode
        paint_queue = partial(panels.paint_queue, mode.rules)
        made: dict[str, Widget] = {
            "progress": Live(lambda: self._gauges[0], panels.paint_gauge),
            "growth": Live(lambda: self._gauges[1], panels.paint_gauge),
            "score": Live(self._score, panels.paint_gauge),
        }
        if not isinstance(mode, Rogue):
            return made | {
                "next": Live(lambda: panels.Queue((mode.play.queue[0],), 1), paint_queue)
            }
        run, content = mode.run, mode.content

        def queue() -> panels.Queue:
            kinds = tuple(run.play.queue[: state.previews(run, content)])
            return panels.Queue(kinds, PREVIEW_SLOTS, state.stage(run, content).boss == "fog")

        def held() -> panels.Held:
            return panels.Held(self._can_hold(), run.held, not run.has_swapped)

        def build() -> panels.Build:
            spent = ("last_chance",) * bool(run.counters.get("last_chance"))
            return panels.Build(tuple(run.owned.items()), spent, run.shields)

        return made | {
            "queue": Live(queue, paint_queue),
            "held": Live(held, partial(panels.paint_held, mode.rules)),
            "build": Live(build, partial(panels.paint_build, content.upgrades)),
        }

    def _score(self) -> Gauge:
        play = self._mode.play
        combo = f"{play.combo} 连击" if play.combo > 1 else ""
        best = f"最高 {max(self._best, play.score):,}"
        return Gauge("分数", best, f"{play.score:,}", look.GOLD, None, f"消行 {play.lines}", combo)

    def _can_hold(self) -> bool:
        return isinstance(self._mode, Rogue) and "hold" in self._mode.run.owned

    def on_resize(self) -> None:
        spots = {name: self.spot(*places) for name, places in PLACES.items()}
        # Cells are whole pixels, so that their sprites need no filtering.
        cell = max(1, math.floor(spots["well"].w / COLUMNS * self.scale)) / self.scale
        well = Rect.around(*spots["well"].center, COLUMNS * cell, ROWS * cell)
        for name, panel in self._panels.items():
            panel.at(spots[name])
        for layer in (self._well, self.effects, self._well.piece, self._controller):
            layer.at(well)
        self._legend.at(spots["legend"])
        self._pause.at(spots["pause"])
        panes = [self._in_pixels(spots[name]) for name in self._panels]
        self._backdrop.show(partial(sky, panels=panes, well=self._in_pixels(well), unit=self.scale))
        self._show_controls()

    def _in_pixels(self, rect: Rect) -> Rect:
        return Rect(*(round(side * self.scale) for side in rect))

    def _show_controls(self) -> None:
        self._legend.visible = not (self.touch.wanted_keys or self.tall or self._dimmed)
        self._pause.visible, self.touch.covered = not self._dimmed, self._dimmed

    def step(self, dt: float) -> None:
        self._gauges = self._mode.gauges()
        self._show_controls()

    def glow(self, tint: Color) -> None:
        """Let the backdrop drift to a stage's colour."""
        if tint != self._tint:
            start, self._tint, node = self._tint, tint, self._backdrop.node
            self.clock.tween(1.2, lambda share: node.set_color_scale(mix(start, tint, share)))

    def dim(self, seconds: float, shade: Color) -> Callable[[], None]:
        """Darken by colour scale, which unlike a scrim costs nothing. Returns the way back."""
        node, self._dimmed = self._scene.node, True
        fading = self.clock.tween(
            seconds, lambda share: node.set_color_scale(mix(WHITE, shade, share)), ease_in
        )

        def undo() -> None:
            fading.cancel()
            node.clear_color_scale()
            self._dimmed = False

        return undo

    def on_action(self, action: Action) -> bool:
        return self._act(action)
