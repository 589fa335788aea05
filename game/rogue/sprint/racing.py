"""A race in the player's hands."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from game.engine.game import Game
from game.engine.input.events import Action
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button, HeldKey
from game.engine.ui.controls.display import LiveDrawing
from game.engine.ui.layer import Screen
from game.engine.ui.theme import Tone
from game.rogue import panels
from game.rogue.handling.controller import Controller
from game.rogue.sprint import rules
from game.rogue.sprint.rules import Input, Race, Result, Stroke
from game.rogue.sprint.track import Track
from game.rogue.touch import TouchControls
from game.tetromino.controls import Handling
from game.tetromino.play import Event, What

RESTART_SECONDS = 0.4  # for the key on screen, which a finger may stray onto


class _RestartKey(HeldKey):
    def paint(self, pen: Canvas) -> None:
        self.theme.draw_button(pen, self.bounds, Tone.PLAIN, self.look)
        pen.text(self.text, *self.bounds.center, self.theme.ink, align=CENTER)


class RaceScreen(Track):
    """Every key goes through `rules.apply`, which records it for the replay."""

    navigable = False

    def __init__(
        self,
        game: Game,
        race: Race,
        best: Result | None,
        pause: Callable[[], object],
        restart: Callable[[], object],
    ) -> None:
        super().__init__("playing", game, race, best, self._take)
        self._pause_race = pause
        self.controller = Controller(game, self, restart, restart_seconds=0)
        self.touch = TouchControls(
            lambda action, down: (game.press if down else game.release)(action), lambda: True
        )
        self._legend = LiveDrawing(
            partial(panels.legend, game.keymap, True, quick_restart=True), panels.paint_legend
        )
        self._pause = Button("暂停", pause, name="pause")
        self._again = _RestartKey(
            "按住重开", partial(self.controller.hold_restart, seconds=RESTART_SECONDS), name="again"
        )
        self.over_well.append(self.controller)
        for part in (self._legend, self.controller, self.touch, self._pause, self._again):
            self.add(part)

    def on_resize(self) -> None:
        super().on_resize()
        self._legend.at(self.spot((50, 420, 270, 274), (0, 0, 0, 0)))
        self._again.at(self.spot((334, 184, 124, 84), (580, 760, 124, 84)))
        self._pause.at(self.spot((334, 612, 124, 84), (580, 662, 124, 84)))

    def cover(self, scope: ExitStack, overlay: Screen) -> None:
        def show_controls(shown: bool) -> None:
            self._pause.visible = self._again.visible = shown
            self.touch.covered = not shown

        show_controls(False)
        scope.callback(show_controls, True)
        scope.callback(self.dim())
        scope.callback(self.push(overlay).destroy)

    def step(self, dt: float) -> None:
        self._legend.visible = not (self.touch.wanted_keys or self.tall or self.touch.covered)

    def run(self, dt: float) -> None:
        if self.controller.running:
            self.controller.check_keys()
            self._show(rules.advance(self.race, dt))

    def _take(self, action: Action) -> bool:
        if action.id not in ("pause", "ui.back"):
            return self.controller.take(action)
        if action.pressed:
            self._pause_race()
        return True

    def reset_keys(self, handling: Handling) -> None:
        rules.apply(self.race, Input(self.race.ticks, handling=handling))

    def press(self, action: str) -> None:
        self._stroke(Stroke.PRESS, action)

    def release(self, action: str) -> None:
        self._stroke(Stroke.RELEASE, action)

    def carry_over(self, action: str) -> None:
        self._stroke(Stroke.CARRY_OVER, action)

    def _stroke(self, stroke: Stroke, action: str) -> None:
        self._show(rules.apply(self.race, Input(self.race.ticks, stroke, action)))

    def _show(self, events: list[Event]) -> None:
        self.touch.pad.pieces += any(event.what == What.LOCKED for event in events)
        self.show_events(events)
