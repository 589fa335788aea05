"""Snake's page."""

import math
from functools import partial

from game.engine.geometry import Point, Rect, lerp
from game.engine.input.events import Action, Gesture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.control import HeldKey
from game.engine.ui.controls.display import Drawing, Picture
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.pod.rules.challenges import Result
from game.pod.rules.snake import BONUS_STEPS, COLUMNS, ROWS, Cell, Snake
from game.pod.ui.page import App
from game.pod.ui.play import DIRECTIONS, PlayPage
from game.pod.ui.theme import CAPTION, SCREEN, TARGET, TITLE
from models_procedural.color import BLACK, WHITE, fade, mix, rgb
from models_procedural.pod.boards import lawn

SIDE = SCREEN.w / COLUMNS
FIELD = Rect(0, 48, SCREEN.w, ROWS * SIDE)
PAD = {"left": (42, 644), "up": (192, 592), "down": (192, 696), "right": (342, 644)}
SWIPE = 30  # a finger that stays down can turn again each time it has gone this far
HEAD, TAIL, SPOTS = rgb("#ffd84a"), rgb("#ff9f2e"), rgb("#e0761a")


def record_key(speed: str) -> str:
    return f"snake/{speed}"


def _middle(cell: Point) -> Point:
    return (cell[0] + 0.5) * SIDE, (cell[1] + 0.5) * SIDE


def _between(start: Cell, end: Cell, share: float) -> Point:
    return _middle((lerp(start[0], end[0], share), lerp(start[1], end[1], share)))


class _Arrow(HeldKey):
    def paint(self, pen: Canvas) -> None:
        self.theme.draw_button(pen, self.bounds.inset(2, 0), Tone.PLAIN, self.look)
        (x, y), (dx, dy) = self.bounds.center, DIRECTIONS[self.name]
        for side in (-15, 15):
            pen.line(
                (x + 8 * dx, y + 8 * dy), (x - 7 * dx + side * dy, y - 7 * dy + side * dx), 6, WHITE
            )


class SnakePage(PlayPage):
    legend = (("方向键 / {up}{left}{down}{right}", "转向"), ("{pause}", "暂停"))

    def __init__(self, app: App, saved: Snake | None) -> None:
        self._field, self._score = Drawing(self._paint_field).at(FIELD), Drawing(self._paint_score)
        arrows = [
            _Arrow("", partial(self._arrow, name), name=name).at(Rect(x, y, 136, TARGET))
            for name, (x, y) in PAD.items()
        ]
        ground = Picture(partial(lawn, COLUMNS, ROWS)).at(FIELD)
        super().__init__(
            app, "games.snake", "贪吃蛇", Widget(ground, self._field, self._score, *arrows)
        )
        self._snake = saved or self._new_snake()
        self._waiting = True  # for the first turn
        self._swiped_from: Point = (0, 0)

    def _new_snake(self) -> Snake:
        system = self.system
        length = int(system.settings.number("pod.snake_length"))
        return Snake.new(system.choice("snake_speed"), length, system.new_seed())

    def snapshot(self) -> object:
        return self._snake if self._snake.score else None

    def describe(self) -> dict[str, object]:
        snake = self._snake
        facts = {"body": snake.body, "food": snake.food, "heading": snake.heading}
        return super().describe() | facts | {"score": snake.score}

    def result(self) -> Result:
        snake = self._snake
        return Result(f"snake/{snake.speed}/{snake.first_length}", snake.seed, snake.score)

    def renew(self) -> None:
        old, self._waiting = self._snake, True
        again = Snake.new(old.speed, old.first_length, old.seed)
        self._snake = again if self.challenged else self._new_snake()
        self._field.repaint()
        self._score.repaint()

    def _turn(self, heading: Cell) -> None:
        if self.playing:
            self._waiting = False
            self._snake.turn(heading)

    def _arrow(self, name: str, down: bool) -> None:
        if down:
            self._turn(DIRECTIONS[name])

    def on_move_key(self, action: Action) -> bool:
        if action.id in DIRECTIONS and action.pressed:
            self._turn(DIRECTIONS[action.id])
        return action.id in DIRECTIONS

    def on_press(self, gesture: Gesture) -> None:
        self._swiped_from = gesture.start

    def on_move(self, gesture: Gesture) -> None:
        dx, dy = (gesture.position[axis] - self._swiped_from[axis] for axis in (0, 1))
        if math.hypot(dx, dy) >= SWIPE:
            self._swiped_from = gesture.position
            self._turn((1 if dx > 0 else -1, 0) if abs(dx) > abs(dy) else (0, 1 if dy > 0 else -1))

    def tick(self, dt: float) -> None:
        snake, system = self._snake, self.system
        if self._waiting:
            return
        for event in snake.advance(dt):
            system.chime(event)
            self._score.repaint()
        self._field.repaint()
        if snake.over:
            record = system.submit(record_key(snake.speed), snake.score) and snake.score > 0
            facts = [
                ("长度", f"{len(snake.body)} 节"),
                ("速度", system.label("snake_speed", snake.speed)),
            ]
            self.finish(
                "填满了整片草地！" if snake.won else "撞上了", f"{snake.score} 分", facts, record
            )

    def _paint_score(self, pen: Canvas, area: Rect) -> None:
        snake, y = self._snake, FIELD.y / 2
        pen.text(f"{snake.score} 分", 20, y, WHITE, size=TITLE, face=Face.BOLD)
        best = max(snake.score, self.system.best(record_key(snake.speed)) or 0)
        pen.text(f"最高 {best}", area.w - 20, y, self.theme.muted, size=CAPTION, align=RIGHT)

    def _paint_field(self, pen: Canvas, area: Rect) -> None:
        snake = self._snake
        if snake.food:
            x, y = _middle(snake.food)
            pen.circle((x, y + 1), 14, rgb("#ff7a6b"), to=rgb("#d9202a"))
            pen.line((x + 1, y - 13), (x + 7, y - 16), 5, rgb("#7fe06a"))
            pen.circle((x - 5, y - 4), 3, fade(WHITE, 0.7))
        if snake.bonus:
            spot = _middle(snake.bonus)
            pen.circle(spot, 16 + 14 * snake.bonus_steps / BONUS_STEPS, fade(HEAD, 0.25))
            pen.text("★", *spot, HEAD, size=32, align=CENTER)
        self._paint_snake(pen)
        if self._waiting:
            pen.box(Rect.around(area.w / 2, 130, 400, 64), fade(BLACK, 0.5), radius=32)
            pen.text("滑动或按方向键，出发！", area.w / 2, 130, WHITE, align=CENTER)

    def _paint_snake(self, pen: Canvas) -> None:
        """Its ends glide between cells. A straight run is one stroke, however long the snake."""
        snake, body = self._snake, self._snake.body
        share = snake.progress
        head, tail = _between(body[1], body[0], share), _between(snake.vacated, body[-1], share)
        chain = [*body, snake.vacated]
        bends = [
            _middle(cell)
            for before, cell, after in zip(chain, chain[1:], chain[2:], strict=False)
            if before[0] != after[0] and before[1] != after[1]
        ]
        path = [head, *bends, tail]
        for number in range(len(path) - 2, -1, -1):
            pen.line(
                path[number], path[number + 1], SIDE * 0.76, mix(HEAD, TAIL, number / len(path))
            )
        for number in range(1, min(len(body), 40)):
            pen.circle(_between(chain[number + 1], chain[number], share), 4.5, SPOTS)
        pen.circle(head, SIDE * 0.5, HEAD)
        dx, dy = body[0][0] - body[1][0], body[0][1] - body[1][1]
        for side in (-8, 8):
            x, y = head[0] + 3 * dx + side * dy, head[1] + 3 * dy + side * dx
            pen.circle((x, y), 6.5, WHITE)
            if snake.over and not snake.won:
                pen.line((x - 3, y - 3), (x + 3, y + 3), 2, BLACK)
                pen.line((x - 3, y + 3), (x + 3, y - 3), 2, BLACK)
            else:
                pen.circle((x + 2 * dx, y + 2 * dy), 3.4, BLACK)
