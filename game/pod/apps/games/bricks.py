"""The brick breaker's page."""

import math
from collections import deque
from collections.abc import Sequence

from game.engine.geometry import Point, Rect
from game.engine.input.events import Action, Gesture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing, Picture
from game.engine.ui.widget import Widget
from game.pod.rules.bricks import (
    BRICK_HEIGHT,
    BRICK_WIDTH,
    COLUMNS,
    PADDLE_Y,
    RADIUS,
    STEEL,
    TOP,
    WEAKER,
    Breaker,
    Level,
)
from game.pod.rules.challenges import Result
from game.pod.ui.page import App
from game.pod.ui.play import PlayPage
from game.pod.ui.theme import CAPTION, LARGE, TITLE
from models_procedural.color import BLACK, WHITE, Color, fade, mix, rgb
from models_procedural.pod.boards import night_sky

COLORS = {
    kind: rgb(code)
    for kind, code in {
        "r": "#ff4d5e", "o": "#ff9f2e", "y": "#ffd93d", "g": "#3fd97f", "c": "#35d4e8",
        "b": "#3f86ff", "p": "#c46bff", "1": "#d5d9e6", "2": "#aab2cc", "3": "#e0b650",
        STEEL: "#4a4f63",
    }.items()
}  # fmt: skip
GIFTS = {"wide": ("宽", "b"), "slow": ("慢", "g"), "split": ("分", "p"), "life": ("命", "r")}
KEY_SPEED = 640  # units a second
SHARD_SECONDS = 0.4
TRAIL = 5


class BricksPage(PlayPage):
    legend = (("← → / {left} {right}", "移动挡板"), ("空格", "发球"), ("{pause}", "暂停"))

    def __init__(self, app: App, game: Breaker, levels: Sequence[Level]) -> None:
        self._game, self._levels = game, levels
        self._wall, self._action = Drawing(self._paint_wall), Drawing(self._paint_action)
        self._score = Drawing(self._paint_score)
        board = Widget(Picture(night_sky), self._wall, self._action, self._score)
        super().__init__(app, "games.bricks", "打砖块", board)
        self._shards: deque[tuple[float, Point, Color]] = deque(maxlen=6)
        self._trail: deque[list[Point]] = deque(maxlen=TRAIL)
        self._streak = 0  # bricks since the paddle; each sounds a step higher
        if game.balls:
            self.pause()

    def snapshot(self) -> object:
        return self._game

    def describe(self) -> dict[str, object]:
        game = self._game
        facts = {"level": game.level + 1, "score": game.score, "lives": game.lives}
        moving = {"paddle": game.paddle, "balls": [[ball.x, ball.y] for ball in game.balls]}
        return super().describe() | facts | moving | {"bricks": len(game.bricks)}

    def result(self) -> Result:
        return Result(f"bricks/{self._game.first_level + 1}", 0, self._game.score)

    def renew(self) -> None:
        level = self._game.first_level if self.challenged else self._game.level
        self._game = Breaker(first_level=level).begin(level, self._levels)
        for part in (self._wall, self._action, self._score):
            part.repaint()

    def _steer(self, x: float) -> None:
        if self.playing:
            self._game.steer(x)
            self._action.repaint()

    def on_hover(self, point: Point | None) -> None:
        if point:
            self._steer(point[0])

    def on_press(self, gesture: Gesture) -> None:
        self._steer(gesture.position[0])

    def on_move(self, gesture: Gesture) -> None:
        self._steer(gesture.position[0])

    def on_release(self, gesture: Gesture) -> None:
        if self.playing and not gesture.cancelled:
            self._game.serve()

    def on_move_key(self, action: Action) -> bool:
        if action.id in ("ui.accept", "up") and action.pressed:
            self._game.serve()
        return action.id in ("ui.accept", "up", "left", "right")

    def tick(self, dt: float) -> None:
        game, system, strength = self._game, self.system, self.desktop.input.keys.strength
        if push := strength(self.keymap, "right") - strength(self.keymap, "left"):
            self._steer(game.paddle + push * KEY_SPEED * dt)
        if game.balls or self._shards:
            self._action.repaint()
        while self._shards and self.clock.time - self._shards[0][0] > SHARD_SECONDS:
            self._shards.popleft()
        self._trail.append([(ball.x, ball.y) for ball in game.balls])
        for event, x, y, kind in game.advance(dt, self._levels, system.rng):
            self._streak = (
                min(12, self._streak + 1) if event == "brick" else self._streak * (event == "wall")
            )
            system.chime(event, 2 ** (self._streak / 12) if event == "brick" else 1)
            if event == "brick" and not system.calm:
                self._shards.append((self.clock.time, (x, y), COLORS[kind]))
            if event in ("brick", "win"):
                self._wall.repaint()
            if event == "win":
                if game.first_level <= (system.best("bricks/level") or 0):  # not by a friend's code
                    system.submit("bricks/level", game.level)
                self.save()
            if event not in ("wall", "paddle"):
                self._score.repaint()
        if game.over:
            record = system.submit("bricks/score", game.score) and game.score > 0
            reached = [("到达", f"第 {game.level + 1} 关")]
            self.finish(
                "全部通关！" if game.won else "球用完了", f"{game.score} 分", reached, record
            )

    def _paint_score(self, pen: Canvas, area: Rect) -> None:
        game = self._game
        pen.text(f"{game.score} 分", 20, 34, WHITE, size=TITLE, face=Face.BOLD)
        pen.text(f"第 {game.level + 1} 关", area.w / 2, 34, WHITE, size=CAPTION, align=CENTER)
        for life in range(game.lives):
            pen.circle((area.w - 28 - 26 * life, 34), RADIUS, WHITE, to=COLORS["c"])

    def _paint_wall(self, pen: Canvas, area: Rect) -> None:
        for index, kind in self._game.bricks.items():
            row, column = divmod(index, COLUMNS)
            place = Rect(column * BRICK_WIDTH, TOP + row * BRICK_HEIGHT, BRICK_WIDTH, BRICK_HEIGHT)
            color, (x, y) = COLORS[kind], place.center
            top, bottom = mix(color, WHITE, 0.4), mix(color, BLACK, 0.15)
            pen.box(place.inset(1.5), top, to=bottom, radius=5, border=1.5, border_color=color)
            if kind == STEEL:
                pen.line((x - 14, y), (x + 14, y), 4, fade(BLACK, 0.6))
            for stud in range(int(kind) if kind in WEAKER else 0):  # one for each hit it will take
                pen.circle((x + 12 * stud - 6 * (int(kind) - 1), y), 3.5, fade(BLACK, 0.55))

    def _paint_action(self, pen: Canvas, area: Rect) -> None:
        game = self._game
        for born, (x, y), color in self._shards:
            age = (self.clock.time - born) / SHARD_SECONDS
            for piece in range(6):
                across, down = 46 * age * math.cos(piece + x), 30 * age * math.sin(piece + x)
                shard = Rect.around(x + across, y + down + 50 * age**2, 10, 7)
                pen.box(shard, fade(color, max(0, 1 - age)), angle=piece * 50 + age * 200)
        paddle = Rect.around(game.paddle, PADDLE_Y + 9, game.paddle_width, 18)
        pen.box(paddle, fade(COLORS["c"], 0.6), radius=9, blur=10)
        pen.box(paddle, WHITE, to=COLORS["b"], radius=9)
        for age, spots in enumerate(self._trail if game.balls else ()):
            for spot in spots[:3]:
                pen.circle(spot, RADIUS * (0.4 + 0.1 * age), fade(COLORS["c"], 0.08 * (age + 1)))
        for spot in [(ball.x, ball.y) for ball in game.balls] or [(game.paddle, PADDLE_Y - RADIUS)]:
            pen.circle(spot, RADIUS, WHITE)
        for gift in game.gifts:
            mark, kind = GIFTS[gift.kind]
            capsule, color = Rect.around(gift.x, gift.y, 56, 32), mix(COLORS[kind], BLACK, 0.25)
            pen.box(capsule, color, radius=16, border=2, border_color=WHITE)
            pen.text(mark, gift.x, gift.y, WHITE, size=CAPTION, face=Face.BOLD, align=CENTER)
        if not (game.balls or game.over):
            title = self._levels[game.level].title
            pen.text(title, area.w / 2, 450, WHITE, size=LARGE, face=Face.BOLD, align=CENTER)
            pen.text(
                "拖动挡板，松手或按空格发球", area.w / 2, 510, WHITE, size=CAPTION, align=CENTER
            )
