"""The brick breaker. Lengths are units of its field, y downwards."""

import math
import random
from collections.abc import Sequence
from typing import Annotated

import msgspec

WIDTH, HEIGHT = 520, 800
COLUMNS, BRICK_WIDTH, BRICK_HEIGHT, TOP = 10, 52, 28, 84
PADDLE_Y, PADDLE_WIDTH = 670, 104
RADIUS = 9
LIVES, MOST_LIVES, MOST_BALLS = 3, 5, 9
EMPTY, STEEL = ".", "#"
WEAKER = {"3": "2", "2": "1"}  # bricks that take more than one hit
STEEPEST = math.radians(62)  # off the paddle's very edge, from the vertical
STRIDE = 4  # a ball never moves further than this between two checks
GIFTS = ("wide", "wide", "slow", "split", "split", "life")
GIFT_CHANCE, GIFT_SPEED, GIFT_SECONDS = 0.16, 190, 12
QUICKENING, FASTEST = 1.02, 1.3  # at each return, up to this share of the level's speed
LAST_FEW = 6

Row = Annotated[str, msgspec.Meta(pattern=r"^[.#123roygcbp]{10}$")]


class Level(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    speed: float
    rows: tuple[Row, ...]


class Ball(msgspec.Struct):
    x: float
    y: float
    angle: float = 0.25  # clockwise from straight up


class Gift(msgspec.Struct):
    kind: str
    x: float
    y: float


Event = tuple[str, float, float, str]  # what happened, where, and to which kind of brick


class Breaker(msgspec.Struct):
    level: int = 0
    bricks: dict[int, str] = {}  # by row * COLUMNS + column
    speed: float = 0.0
    paddle: float = WIDTH / 2
    balls: list[Ball] = []  # none while one waits on the paddle
    gifts: list[Gift] = []
    effects: dict[str, float] = {}  # seconds left
    lives: int = LIVES
    score: int = 0
    won: bool = False
    first_level: int = 0

    @property
    def over(self) -> bool:
        return self.won or not self.lives

    @property
    def paddle_width(self) -> float:
        return PADDLE_WIDTH * (1.5 if "wide" in self.effects else 1)

    def begin(self, level: int, levels: Sequence[Level]) -> "Breaker":
        cells = "".join(levels[level].rows)
        self.level, self.speed = level, levels[level].speed
        self.bricks = {index: kind for index, kind in enumerate(cells) if kind != EMPTY}
        self.balls, self.gifts, self.effects = [], [], {}
        return self

    def steer(self, x: float) -> None:
        self.paddle = max(self.paddle_width / 2, min(WIDTH - self.paddle_width / 2, x))

    def serve(self) -> None:
        if not self.balls:
            self.balls = [Ball(self.paddle, PADDLE_Y - RADIUS)]

    def advance(self, dt: float, levels: Sequence[Level], rng: random.Random) -> list[Event]:
        if not self.balls or self.over:
            return []
        events: list[Event] = []
        self.effects = {kind: left - dt for kind, left in self.effects.items() if left > dt}
        distance = dt * self.speed * (0.7 if "slow" in self.effects else 1)
        strides = math.ceil(distance / STRIDE)
        for _ in range(strides):
            for ball in self.balls:
                self._fly(ball, distance / strides, events, rng)
        self.balls = [ball for ball in self.balls if ball.y < HEIGHT + RADIUS]
        self._drop_gifts(dt, events)
        left = sum(kind != STEEL for kind in self.bricks.values())
        if any(event[0] == "paddle" for event in events):
            self.speed = min(self.speed * QUICKENING, levels[self.level].speed * FASTEST)
            if left <= LAST_FEW and len(self.balls) == 1 and not self.gifts:  # spare a long hunt
                self.gifts.append(Gift("split", rng.uniform(60, WIDTH - 60), TOP))
        if not left:
            self.score += 100 * self.lives
            self.won = self.level == len(levels) - 1
            if not self.won:
                self.begin(self.level + 1, levels)
            events.append(("win", 0, 0, ""))
        elif not self.balls:
            self.lives, self.gifts, self.effects = self.lives - 1, [], {}
            self.speed = levels[self.level].speed
            events.append(("lose", 0, 0, ""))
        return events

    def _fly(self, ball: Ball, step: float, events: list[Event], rng: random.Random) -> None:
        dx, dy = step * math.sin(ball.angle), -step * math.cos(ball.angle)
        if self._blocked(ball.x + dx, ball.y, events, rng):
            ball.angle = -ball.angle
        else:
            ball.x += dx
        if self._blocked(ball.x, ball.y + dy, events, rng):
            # A little scatter ends any endless round between steel bricks.
            ball.angle = math.pi - ball.angle + rng.uniform(-0.03, 0.03)
            if abs(math.cos(ball.angle)) < 0.3:
                ball.angle = math.atan2(math.sin(ball.angle), math.copysign(0.35, dy))
        else:
            ball.y += dy
        off_centre = (ball.x - self.paddle) / (self.paddle_width / 2 + RADIUS)
        if dy > 0 and 0 <= ball.y + RADIUS - PADDLE_Y <= 20 and abs(off_centre) <= 1:
            ball.angle = off_centre * STEEPEST
            events.append(("paddle", ball.x, ball.y, ""))

    def _blocked(self, x: float, y: float, events: list[Event], rng: random.Random) -> bool:
        if not RADIUS <= x <= WIDTH - RADIUS or y < RADIUS:
            events.append(("wall", x, y, ""))
            return True
        reach = RADIUS - 2
        for probe_x, probe_y in (
            (x, y),
            *((x + a, y + b) for a in (-reach, reach) for b in (-reach, reach)),
        ):
            row, column = int((probe_y - TOP) // BRICK_HEIGHT), int(probe_x // BRICK_WIDTH)
            if row * COLUMNS + column in self.bricks:
                events.append(self._hit(row * COLUMNS + column, rng))
                return True
        return False

    def _hit(self, index: int, rng: random.Random) -> Event:
        kind, (row, column) = self.bricks[index], divmod(index, COLUMNS)
        x, y = (column + 0.5) * BRICK_WIDTH, TOP + (row + 0.5) * BRICK_HEIGHT
        if kind == STEEL:
            return "wall", x, y, kind
        self.score += 10
        if kind in WEAKER:
            self.bricks[index] = WEAKER[kind]
        else:
            del self.bricks[index]
            if rng.random() < GIFT_CHANCE:
                self.gifts.append(Gift(rng.choice(GIFTS), x, y))
        return "brick", x, y, kind

    def _drop_gifts(self, dt: float, events: list[Event]) -> None:
        falling = []
        for gift in self.gifts:
            top, gift.y = gift.y, gift.y + GIFT_SPEED * dt
            level = top < PADDLE_Y + 24 and gift.y > PADDLE_Y - 16
            if level and abs(gift.x - self.paddle) < self.paddle_width / 2 + 24:
                self._grant(gift.kind)
                events.append(("bonus", gift.x, gift.y, ""))
            elif gift.y < HEIGHT:
                falling.append(gift)
        self.gifts = falling

    def _grant(self, kind: str) -> None:
        if kind == "life":
            self.lives = min(MOST_LIVES, self.lives + 1)
        elif kind == "split":
            extra = [Ball(self.paddle, PADDLE_Y - RADIUS, angle) for angle in (-0.5, 0.5)]
            self.balls = (self.balls + extra)[:MOST_BALLS]
        else:
            self.effects[kind] = GIFT_SECONDS
            self.steer(self.paddle)
