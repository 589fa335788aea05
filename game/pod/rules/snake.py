"""Snake, on a walled field."""

import random

import msgspec

Cell = tuple[int, int]

COLUMNS, ROWS = 15, 16
STEPS_A_SECOND = {"slow": 4.5, "normal": 7.0, "fast": 10.5}
POINTS = {"slow": 5, "normal": 10, "fast": 15}
QUEUED_TURNS = 3
BONUS_EVERY, BONUS_STEPS, BONUS_WORTH = 5, 32, 5


class Snake(msgspec.Struct):
    speed: str
    body: list[Cell]  # head first
    vacated: Cell  # where the tail was a step ago
    food: Cell | None = None
    heading: Cell = (1, 0)
    turns: list[Cell] = []
    bonus: Cell | None = None
    bonus_steps: int = 0
    eaten: int = 0
    score: int = 0
    progress: float = 0.0  # towards the next step
    over: bool = False
    seed: int = 0  # the food falls alike in games with the same seed
    first_length: int = 3

    @staticmethod
    def new(speed: str, length: int, seed: int) -> "Snake":
        """A long snake starts folded along the left wall, so that it always has room ahead."""
        row = ROWS // 2
        path = [(x, row) for x in range(4, 0, -1)] + [(0, y) for y in range(row, ROWS)]
        snake = Snake(speed, path[:length], path[length], seed=seed, first_length=length)
        snake.food = snake._free_cell()
        return snake

    @property
    def won(self) -> bool:
        return len(self.body) == COLUMNS * ROWS

    def turn(self, heading: Cell) -> None:
        """Turns wait in line, one for each step, and each is checked against the one before it."""
        last = self.turns[-1] if self.turns else self.heading
        if heading not in (last, (-last[0], -last[1])) and len(self.turns) < QUEUED_TURNS:
            self.turns.append(heading)

    def advance(self, dt: float) -> list[str]:
        self.progress += dt * STEPS_A_SECOND[self.speed]
        events = []
        while self.progress >= 1 and not self.over:
            self.progress -= 1
            events += self.step()
        return events

    def step(self) -> list[str]:
        if self.turns:
            self.heading = self.turns.pop(0)
        head = (self.body[0][0] + self.heading[0], self.body[0][1] + self.heading[1])
        if not (0 <= head[0] < COLUMNS and 0 <= head[1] < ROWS) or head in self.body[:-1]:
            self.over, self.progress = True, 1.0
            return ["lose"]
        self.body.insert(0, head)
        self.vacated = self.body[-1] if head == self.food else self.body.pop()
        events = []
        self.bonus_steps -= 1
        if head == self.bonus:
            self.score += BONUS_WORTH * POINTS[self.speed]
            events.append("bonus")
        if head == self.bonus or self.bonus_steps <= 0:
            self.bonus = None
        if head == self.food:
            self.score, self.eaten = self.score + POINTS[self.speed], self.eaten + 1
            self.food = self._free_cell()
            if self.food is None:  # the last free cell, if any, holds the bonus
                self.food, self.bonus = self.bonus, None
            if self.eaten % BONUS_EVERY == 0:
                self.bonus, self.bonus_steps = self._free_cell(), BONUS_STEPS
            self.over = self.won
            events.append("win" if self.won else "eat")
        return events

    def _free_cell(self) -> Cell | None:
        taken = {*self.body, self.food, self.bonus}
        rng = random.Random(f"{self.seed}/{self.eaten}")
        cells = sorted((rng.random(), (x, y)) for y in range(ROWS) for x in range(COLUMNS))
        return next((cell for _, cell in cells if cell not in taken), None)
