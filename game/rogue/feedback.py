"""How the core's events look, sound and feel, in every mode."""

import math

from game.engine.clock import linear
from game.engine.services import Services
from game.engine.sound.audio import Maker
from game.engine.ui.widget import Widget
from game.rogue import look, wording
from game.rogue.effects import Effects
from game.rogue.modes import Playfield
from game.rogue.praise import praise
from game.tetromino.board import COLUMNS, EMPTY, full_rows
from game.tetromino.play import Event, What
from models_procedural.color import WHITE
from models_procedural.rogue import sounds
from models_procedural.rogue.blocks import ROCK, color_of

SOUNDS: dict[str, Maker] = {
    What.MOVED: sounds.move, What.TURNED: sounds.turn, What.DROPPED: sounds.drop,
    What.LOCKED: sounds.lock, What.LEVELLED: sounds.level_up, What.ENDED: sounds.defeat,
    What.HELD: sounds.hold,
}  # fmt: skip
SHAKES: dict[str, float] = {What.DROPPED: 3, What.ENDED: 12}
HIGHEST_CHIME = 8
LINE = 38  # between floating words


class Feedback:
    """Unless it is `worded`, its owner says what a clear was called and what it paid."""

    def __init__(
        self,
        services: Services,
        mode: Playfield,
        scene: Widget,
        effects: Effects,
        *,
        worded: bool = True,
    ) -> None:
        self._services, self._mode, self._worded = services, mode, worded
        self._scene, self._effects = scene, effects

    def show(self, events: list[Event]) -> None:
        for event in events:
            if event.what in SOUNDS:
                self._services.audio.play(SOUNDS[event.what])
            if event.what in SHAKES:
                self.shake(SHAKES[event.what])
            self._show_on_board(event)
            if self._worded:
                self._show_words(event)

    def _show_on_board(self, event: Event) -> None:
        effects, play = self._effects, self._mode.play
        if self._mode.rules.skill and praise(event):
            self._services.audio.play(sounds.level_up if event.perfect else sounds.proc)
        match event.what:
            case What.DROPPED:
                effects.trail(event.cells, event.amount, event.marks)
                effects.sparks([(cell, color_of(event.marks)) for cell in event.cells], 3, 130)
            case What.LOCKED:
                effects.glint(event.cells)
                if rows := len(full_rows(play.board)):
                    step = max(0, min(play.combo, HIGHEST_CHIME) - 1)
                    self._services.audio.play(sounds.clear, min(rows, 4), step)
            case What.CLEARED:
                self.shatter(event)
                self.shake(2 * event.amount + 1)

    def _show_words(self, event: Event) -> None:
        effects, combo = self._effects, self._mode.play.combo
        lines = [(word, look.GOLD) for word in praise(event) if self._mode.rules.skill]
        if event.what == What.CLEARED:
            cheers = ["四消！"] * (event.amount >= 4) + [f"{combo} 连击"] * (combo > 1)
            lines += [(word, look.CYAN) for word in cheers]
        for number, (word, color) in enumerate(lines, 1):
            effects.words(word, self._height(event) - LINE * number, 28, color)
        if event.what == What.SCORED and event.amount:
            effects.words(f"+{wording.short(event.amount)}", self._height(event), 34, look.GOLD)
        elif event.what == What.LEVELLED:
            effects.words(f"升级！Lv.{event.amount}", effects.bounds.h * 0.25, 30, look.GREEN)

    def _height(self, event: Event) -> float:
        """Beside the rows, but clear of the panels at the top and the button at the bottom."""
        row = min(event.rows or [y for _, y in event.cells], default=0)
        return self._effects.centre((0, min(16, max(11, row))))[1]

    def shatter(self, event: Event) -> None:
        cells = [(x, y) for y in event.rows for x in range(COLUMNS)]
        marked = zip(cells, event.marks, strict=True)
        sources = [(cell, WHITE if m == ROCK else color_of(m)) for cell, m in marked if m != EMPTY]
        self._effects.sparks(sources, 5, 260 + 50 * len(event.rows))

    def shake(self, strength: float) -> None:
        scene, seconds = self._scene, 0.1 + strength / 45
        self._services.window.rumble(min(1, strength / 12), seconds)

        def jolt(share: float) -> None:
            # Whole pixels, or baked art would shimmer.
            reach, turn = strength * (1 - share) ** 2 * scene.scale, share * seconds
            across = round(reach * math.sin(turn * 95) * (strength > 3) * 0.7)
            scene.pose(across / scene.scale, round(reach * math.cos(turn * 60)) / scene.scale)

        if not self._effects.calm:
            scene.clock.cancel_all()
            scene.clock.tween(seconds, jolt, linear)
