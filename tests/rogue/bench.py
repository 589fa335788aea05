"""A run that a test can set up and play piece by piece."""

from game.engine.input.repeat import KeyRepeat
from game.rogue.rules import offers, state
from game.rogue.rules import run as rules
from game.rogue.rules.content import load_content
from game.tetromino import controls
from game.tetromino.board import EMPTY_ROW, stack_height
from game.tetromino.play import Phase, Piece

CONTENT = load_content()
OPEN_LEFT = ".JJJJJJJJJ"
HOLED = "JJJJJ.JJJJ"


class Bench:
    """It starts at a level so high that no pick interrupts it."""

    def __init__(self, *upgrades, seed=1, stage=0, level=1000):
        self.run = rules.new_run(CONTENT, seed)
        self.play, self.events = self.run.play, []
        self.run.stage, self.run.level = stage, level
        self.keys = controls.Controls(KeyRepeat(0.16, 0.035))
        for key in upgrades:
            offers.grant(self.run, CONTENT, key)

    def lay(self, *rows):
        self.play.board[:] = [EMPTY_ROW] * (20 - len(rows)) + list(rows)

    def tap(self, action):
        self.events += rules.press(self.run, CONTENT, self.keys, action)
        controls.release(self.keys, action)

    def wait(self, seconds):
        self.events += rules.advance(self.run, CONTENT, self.keys, seconds)

    def drop(self, piece):
        self.play.piece, self.play.phase = piece, Phase.FALLING
        self.tap("drop")
        while not (self.play.piece or rules.is_halted(self.run)):
            self.events += rules.tick(self.run, CONTENT, self.keys, 0.11)

    def clear(self, rows, *, above=(), row=OPEN_LEFT):
        """Drop an upright I into that many rows, which lie on `above`. Returns score and EXP."""
        score, exp = self.play.score, self.run.exp
        self.lay(*[row] * rows, *above)
        self.drop(Piece("I", -2, 0, 1))
        return self.play.score - score, self.run.exp - exp

    def amounts(self, what):
        return [event.amount for event in self.events if event.what == what]

    def ask(self, question):
        return getattr(state, question)(self.run, CONTENT)

    @property
    def height(self):
        return stack_height(self.play.board)

    @property
    def swept(self):
        return self.run.tally.get("swept", 0)
