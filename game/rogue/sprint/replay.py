"""Watching a recorded race."""

from collections.abc import Callable
from dataclasses import fields
from functools import partial

from game.engine.game import Game
from game.engine.geometry import Rect
from game.engine.input.events import Action
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import LiveDrawing
from game.engine.ui.layout import Row
from game.rogue import look
from game.rogue.sprint import rules
from game.rogue.sprint.rules import Race, Replay, Result, Stroke
from game.rogue.sprint.track import Track
from game.rogue.touch import KEYS
from game.tetromino.controls import TICK
from models_procedural.color import fade

SPEEDS = (1, 2, 4, 0.25, 0.5)
JUMP_SECONDS = 5
LIT_TICKS = 24  # the briefest press still shows
RECENT_INPUTS = 24
BAR_STEPS = 160


class ReplayScreen(Track):
    """`race` is new, with the replay's seed; it ran for `length` ticks."""

    def __init__(
        self,
        game: Game,
        race: Race,
        replay: Replay,
        length: int,
        best: Result | None,
        back: Callable[[], object],
    ) -> None:
        self._replay, self._length = replay, length
        super().__init__("replay", game, race, best, self._take)
        self.back, self._speed, self.paused = back, 0, False
        self._play = Button("暂停", self._toggle, name="play")
        self._faster = Button("速度 ×1", self._change_speed, name="speed")
        earlier, later = (
            Button(f"{word} {JUMP_SECONDS} 秒", partial(self._jump, way), name=name)
            for word, way, name in (("后退", -1, "earlier"), ("快进", 1, "later"))
        )
        groups = ((earlier, self._play, later), (self._faster, Button("返回", back, name="back")))
        self._rows = [self.add(Row(*(each.growing() for each in group))) for group in groups]
        self._keys = self.add(LiveDrawing(self._lit_keys, _paint_keys))
        self._bar = self.add(
            LiveDrawing(lambda: BAR_STEPS * race.ticks // max(1, self._length), _paint_bar)
        )
        self.set_focus(self._play)

    def on_resize(self) -> None:
        super().on_resize()
        self._rows[0].at(self.spot((50, 612, 408, 84), (16, 1080, 688, 84)))
        self._rows[1].at(self.spot((822, 612, 408, 84), (16, 1176, 688, 84)))
        self._bar.at(self.spot((50, 560, 408, 44), (160, 1030, 400, 44)))
        self._keys.at(self.spot((822, 496, 408, 100), (580, 662, 124, 200)))

    def step(self, dt: float) -> None:
        if not self.paused and self.active and not self._ended:
            script = self._replay.inputs
            self.show_events(rules.advance(self.race, dt * SPEEDS[self._speed], script))
        self._play.text = "再看一遍" if self._ended else "播放" if self.paused else "暂停"

    @property
    def _ended(self) -> bool:
        return not rules.is_running(self.race) or self.race.ticks > self._length

    def _take(self, action: Action) -> bool:
        if action.id == "pause" and action.pressed:
            self._toggle()
        return action.id == "pause"

    def _toggle(self) -> None:
        self.paused = not (self.paused or self._ended)
        if self._ended:
            self._seek(0)

    def _change_speed(self) -> None:
        self._speed = (self._speed + 1) % len(SPEEDS)
        self._faster.text = f"速度 ×{SPEEDS[self._speed]}"

    def _jump(self, way: int) -> None:
        if way > 0:
            rules.advance(self.race, JUMP_SECONDS, self._replay.inputs)
        else:
            self._seek(max(0, self.race.ticks - round(JUMP_SECONDS / TICK)))

    def _seek(self, ticks: int) -> None:
        """The widgets hold on to the race and its play, so both are changed in place."""
        race, play = self.race, self.race.play
        then = rules.seek(race.rules, race.goal, self._replay, ticks)
        for name in play.__struct_fields__:
            setattr(play, name, getattr(then.play, name))
        then.play = play
        for each in fields(then):
            setattr(race, each.name, getattr(then, each.name))

    def _lit_keys(self) -> frozenset[str]:
        race = self.race
        tapped = {
            given.action
            for given in race.inputs[-RECENT_INPUTS:]
            if given.stroke is Stroke.PRESS and race.ticks - given.tick < LIT_TICKS
        }
        return frozenset({*tapped, *race.keys.repeat.held, *["down"] * race.keys.soft})


def _paint_keys(pen: Canvas, area: Rect, lit: frozenset[str]) -> None:
    columns = 4 if area.w > area.h else 2
    width, height = area.w / columns, area.h * columns / len(KEYS)
    for index, (action, (word, _)) in enumerate(KEYS.items()):
        cap = Rect(index % columns * width, index // columns * height, width, height).inset(3)
        down = action in lit
        fill = look.CYAN if down else fade(look.NIGHT, 0.6)
        pen.box(cap, fill, radius=8, border=1, border_color=fade(look.CYAN, 0.4))
        pen.text(word, *cap.center, look.NIGHT if down else look.MUTED, size=17, align=CENTER)


def _paint_bar(pen: Canvas, area: Rect, steps: int) -> None:
    pen.text("回放", 0, area.h / 2, look.GREEN, size=18)
    look.draw_bar(pen, Rect(52, area.h / 2 - 5, area.w - 52, 10), steps / BAR_STEPS, look.GREEN)
