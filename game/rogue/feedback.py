"""How each event looks, sounds and feels."""

import math

from game.engine.audio import Maker
from game.engine.clock import linear
from game.engine.services import Services
from game.engine.ui.widget import Widget
from game.rogue import look
from game.rogue.effects import Effects
from game.rogue.modes import Playfield, Rogue
from game.rogue.praise import praise
from game.rogue.rules import state
from game.rogue.rules.state import Note
from game.rogue.well import BOMB, Well
from game.tetromino.board import COLUMNS, EMPTY, full_rows
from game.tetromino.play import Event, What
from models_procedural.color import WHITE
from models_procedural.rogue import sounds
from models_procedural.rogue.blocks import ROCK, color_of

SOUNDS: dict[str, Maker] = {
    What.MOVED: sounds.move, What.TURNED: sounds.turn, What.DROPPED: sounds.drop,
    What.LOCKED: sounds.lock, What.LEVELLED: sounds.level_up, What.ENDED: sounds.defeat,
    Note.HELD: sounds.hold, Note.ACTED: sounds.proc, Note.BLASTED: sounds.blast,
    Note.ROSE: sounds.rumble, Note.ROCK: sounds.rumble, Note.SHIELDED: sounds.proc,
}  # fmt: skip
SHAKES: dict[str, float] = {
    What.DROPPED: 3,
    What.ENDED: 12,
    Note.BLASTED: 13,
    Note.ROSE: 4,
    Note.ROCK: 5,
    Note.SWEPT: 5,
}
HIGHEST_CHIME = 8


class Feedback:
    def __init__(
        self, services: Services, mode: Playfield, scene: Widget, well: Well, effects: Effects
    ) -> None:
        self._services, self._mode = services, mode
        self._scene, self._well, self._effects = scene, well, effects

    def show(self, events: list[Event]) -> None:
        """Payments and level-ups that come together are shown as one."""
        merged: dict[str, Event] = {}
        for event in events:
            if event.what in (What.SCORED, Note.GAINED) and (first := merged.get(event.what)):
                merged[event.what] = first._replace(amount=first.amount + event.amount)
            elif event.what in (What.SCORED, Note.GAINED, What.LEVELLED):
                merged[event.what] = event
            else:
                self._show_one(event)
        for event in merged.values():
            self._show_one(event)

    def _show_one(self, event: Event) -> None:
        if event.what in SOUNDS:
            self._services.audio.play(SOUNDS[event.what])
        if event.what in SHAKES:
            self._shake(SHAKES[event.what])
        self._show_basics(event)
        if isinstance(self._mode, Rogue):
            self._show_rogue(event, self._mode)

    def _show_basics(self, event: Event) -> None:
        effects, play = self._effects, self._mode.play
        if self._mode.rules.skill and (words := praise(event)):
            effects.words(" ".join(words), self._height(event) - 124, 26, look.GOLD)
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
                self._shatter(event)
                self._shake(2 * event.amount + 1)
                cheers = ["四消！"] * (event.amount >= 4) + [f"{play.combo} 连击"] * (
                    play.combo > 1
                )
                if cheers:
                    effects.words(" ".join(cheers), self._height(event) - 84, 32, look.CYAN)
            case What.SCORED if event.amount:
                effects.words(f"+{event.amount}", self._height(event) - 42, 34, look.GOLD)
            case What.LEVELLED:
                effects.words(f"升级！Lv.{event.amount}", effects.bounds.h * 0.4, 36, look.GREEN)

    def _show_rogue(self, event: Event, mode: Rogue) -> None:
        effects, upgrades = self._effects, mode.content.upgrades
        match event.what:
            case Note.GAINED if event.amount:
                effects.words(f"+{event.amount} 经验", self._height(event) - 6, 22, look.GREEN)
            case Note.ACTED:
                upgrade = upgrades[event.marks]
                text = " · ".join(filter(None, (upgrade.name, upgrade.cry)))
                effects.callout(event.marks, text, look.color_of(upgrade))
            case Note.GAMBLED:
                outcome = f"赢了 ×{event.amount}" if event.amount else "输光了"
                color = look.GOLD if event.amount else look.RED
                effects.callout(event.marks, f"{upgrades[event.marks].name} · {outcome}", color)
                self._services.audio.play(sounds.proc if event.amount else sounds.bust)
            case Note.SWEPT:
                effects.glint([(x, y) for y in event.rows for x in range(COLUMNS)], look.GREEN, 0.3)
                self._shatter(event)
            case Note.BLASTED:
                centre, *hit = event.cells
                effects.shock(centre, effects.bounds.w / COLUMNS * (event.amount + 1.6), BOMB)
                effects.sparks([(centre, BOMB)], 50, 620)
                effects.sparks(list(zip(hit, map(color_of, event.marks), strict=True)), 5, 420)
            case Note.FILLED | Note.ROCK:
                color = look.GREEN if event.what == Note.FILLED else color_of(ROCK)
                effects.trail(event.cells, 9 * (event.what == Note.ROCK), ROCK)
                effects.shock(event.cells[0], 36, color)
            case Note.ROSE if not effects.calm:
                depth = effects.bounds.w / COLUMNS * min(event.amount, 1)
                stack = self._well.stack
                stack.clock.tween(0.14, lambda share: stack.pose(dy=depth * (1 - share)))
            case Note.SHIELDED:
                effects.callout("shield", f"护盾 · 挡住 {event.amount} 行", look.CYAN)
            case Note.STAGE:
                stage, gauge = state.stage(mode.run, mode.content), mode.gauges()[0]
                effects.banner(gauge.caption, stage.name, stage.rule, gauge.color)
                self._services.audio.play(sounds.alarm if stage.boss else sounds.pick)

    def _height(self, event: Event) -> float:
        row = min(event.rows or [y for _, y in event.cells], default=0)
        return max(170, self._effects.centre((0, row))[1] - 10)

    def _shatter(self, event: Event) -> None:
        cells = [(x, y) for y in event.rows for x in range(COLUMNS)]
        marked = zip(cells, event.marks, strict=True)
        sources = [(cell, WHITE if m == ROCK else color_of(m)) for cell, m in marked if m != EMPTY]
        self._effects.sparks(sources, 5, 260 + 50 * len(event.rows))

    def _shake(self, strength: float) -> None:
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
