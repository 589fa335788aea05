"""The screen of a game in progress: backdrop, well, panels and touch controls, in either layout."""

import math
from collections.abc import Callable, Mapping
from functools import partial

from game.engine.clock import linear
from game.engine.geometry import Rect, clamp
from game.engine.input.events import Action
from game.engine.services import Services
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import LiveDrawing, Picture
from game.engine.ui.widget import Widget
from game.rogue import look, panels, wording
from game.rogue.effects import Effects
from game.rogue.feedback import Feedback
from game.rogue.modes import Classic, Gauge, Mode
from game.rogue.notices import Notices
from game.rogue.touch import Change, TouchControls
from game.rogue.well import Well
from game.tetromino.board import COLUMNS, ROWS
from game.tetromino.play import Event
from models_procedural.color import BLACK, WHITE, Color, mix
from models_procedural.rogue.sky import sky

Places = dict[str, tuple[look.Box, look.Box]]  # each part's, in the wide and the portrait layout

PLACES: Places = {
    "well": ((480, 36, 320, 640), (160, 186, 400, 800)),
    "progress": ((50, 32, 270, 138), (16, 6, 338, 132)),
    "score": ((50, 184, 270, 138), (366, 6, 338, 132)),
    "growth": ((960, 32, 270, 138), (16, 1000, 688, 126)),
    "next": ((822, 32, 124, 120), (580, 182, 124, 120)),
    "legend": ((50, 456, 270, 230), (0, 0, 0, 0)),
    "pause": ((334, 598, 124, 82), (580, 594, 124, 84)),
    "notices": ((960, 184, 270, 76), (120, 1004, 480, 38)),
}
FADE_SECONDS = 0.3


class Table(look.RogueScreen):
    """As it stands, the classic mode's. A run's has other `places` and panels."""

    navigable = False
    places = PLACES
    worded = True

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
        self.well, self.effects = Well(mode, services.settings), Effects()
        self._panels = self.make_panels()
        keymap = services.keymaps["rogue"]
        self._legend = LiveDrawing(
            lambda: panels.legend(keymap, self.can_hold()), panels.paint_legend
        )
        self._pause = Button(
            "暂停", lambda: (change("pause", True), change("pause", False)), name="pause"
        )
        self.touch, self.notices = TouchControls(change, self.can_hold), Notices()
        self._controller = controller
        self.scene = Widget(
            self._backdrop,
            *self._panels.values(),
            self._legend,
            self.well,
            self.effects,
            self.well.piece,
            self.notices,
        )
        super().__init__(
            "playing", self.scene, controller, self.touch, self._pause, theme=look.THEME
        )
        self._bare = False
        self._dimmed = self.at_rest = False  # at rest once it has finished dimming
        self.feedback = Feedback(services, mode, self.scene, self.effects, worded=self.worded)

    def make_panels(self) -> Mapping[str, Widget]:
        mode = self._mode
        assert isinstance(mode, Classic)
        return {
            "progress": LiveDrawing(mode.time_gauge, panels.paint_gauge),
            "growth": LiveDrawing(mode.level_gauge, panels.paint_gauge),
            "score": LiveDrawing(self._score, panels.paint_gauge),
            "next": LiveDrawing(
                lambda: panels.Queue((mode.play.queue[0],), 1),
                partial(panels.paint_queue, mode.rules),
            ),
        }

    def _score(self) -> Gauge:
        play = self._mode.play
        combo = f"{play.combo} 连击" if play.combo > 1 else ""
        best = f"最高 {wording.number(max(self._best, play.score))}"
        score = wording.number(play.score)
        return Gauge("分数", best, score, look.GOLD, None, f"消行 {play.lines}", combo)

    def can_hold(self) -> bool:
        return False

    def show(self, events: list[Event]) -> None:
        self.feedback.show(events)

    def on_resize(self) -> None:
        spots = {name: self.spot(*places) for name, places in self.places.items()}
        # Cells are whole pixels, so that their sprites need no filtering.
        cell = max(1, math.floor(spots["well"].w / COLUMNS * self.scale)) / self.scale
        well = Rect.around(*spots["well"].center, COLUMNS * cell, ROWS * cell)
        for name, panel in self._panels.items():
            panel.at(spots[name])
        for layer in (self.well, self.effects, self.well.piece, self._controller):
            layer.at(well)
        self._legend.at(spots["legend"])
        self._pause.at(spots["pause"])
        self.notices.at(spots["notices"])
        panes = [self._in_pixels(spots[name]) for name in self._panels]
        framed = partial(sky, panels=panes, well=self._in_pixels(well), unit=self.scale)
        self._backdrop.show(sky if self._bare else framed)
        self._show_controls()

    def _in_pixels(self, rect: Rect) -> Rect:
        return Rect(*(round(side * self.scale) for side in rect))

    def _show_controls(self) -> None:
        self._legend.visible = not (self.touch.wanted_keys or self.tall or self._dimmed)
        self._pause.visible, self.touch.covered = not self._dimmed, self._dimmed

    def step(self, dt: float) -> None:
        self._show_controls()

    def glow(self, tint: Color) -> None:
        """Let the backdrop drift to a stage's colour."""
        if tint != self._tint:
            start, self._tint, node = self._tint, tint, self._backdrop.node
            self.clock.tween(1.2, lambda share: node.set_color_scale(mix(start, tint, share)))

    def dim(
        self, shade: Color | None, delay: float = 0, *, bare: bool = False
    ) -> Callable[[], None]:
        """Darken by colour scale, which unlike a scrim costs nothing. Returns the way back.

        The darkening ends after `delay` seconds. With no shade, the scene then goes out of sight;
        if `bare`, all of it does but the sky.
        """
        node, self._dimmed = self.scene.node, True

        def darken(share: float) -> None:
            share = clamp(1 - (1 - share) * max(1, delay / FADE_SECONDS), 0, 1)
            node.set_color_scale(mix(WHITE, shade or BLACK, share))

        def rest() -> None:
            self.at_rest, self.scene.visible = True, shade is not None
            if bare:
                self._show_parts(False)

        fading = self.clock.tween(delay, darken, linear, rest)
        if not delay:
            fading.finish()

        def undo() -> None:
            fading.cancel()
            node.clear_color_scale()
            self._dimmed = self.at_rest = False
            self.scene.visible = True
            if bare:
                self._show_parts(True)

        return undo

    def _show_parts(self, shown: bool) -> None:
        self._bare = not shown
        for part in self.scene.children[1:]:
            part.visible = shown
        self.on_resize()

    def on_action(self, action: Action) -> bool:
        return self._act(action)
