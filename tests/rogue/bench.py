"""A run that a test can set up and play piece by piece."""

from game.engine.input.repeat import KeyRepeat
from game.rogue.rules import battle, offers, state
from game.rogue.rules import run as rules
from game.rogue.rules.content import load_content
from game.rogue.rules.state import RunEvent, Setup, Turn
from game.tetromino import controls
from game.tetromino.board import EMPTY_ROW, stack_height
from game.tetromino.play import Phase, Piece, What

CONTENT = load_content()
OPEN_LEFT = ".JJJJJJJJJ"
OPEN_ROCK = ".GGGGGGGGG"
HOLED = "JJJJJ.JJJJ"
T_SLOT = ("JJ........", "J...JJJJJJ", "JJ.JJJJJJJ")
BAR = Piece("I", -2, 0, 1)  # upright, over the first column


class Bench:
    """No pick interrupts it, and its foe, whose rule only the view reads, never falls or acts."""

    def __init__(self, *upgrades, seed=1, stage=0, level=1000, foe="lantern", form=0, **setup):
        self.run = run = rules.new_run(CONTENT, Setup(seed, **setup))
        self.play, self.events = run.play, []
        run.stage, run.level, run.number = stage, level, 1
        self.keys = controls.Controls(KeyRepeat(0.16, 0.035))
        for key in upgrades:
            offers.grant(run, CONTENT, key)
        self.meet(foe, form)

    def meet(self, foe, form=0):
        battle.begin(Turn(self.run, CONTENT), foe)
        self.fight = fight = self.run.fight
        fight.health = fight.full_health = 3 * 10**6
        if form:
            fight.health, fight.form = (3 - form) * 10**6, form - 1
            battle.transform(Turn(self.run, CONTENT))
        fight.beats, fight.power = 1000, 0

    def lay(self, *rows):
        self.play.board[:] = [EMPTY_ROW] * (20 - len(rows)) + list(rows)

    def tap(self, action):
        self.events += rules.press(self.run, CONTENT, self.keys, action)
        controls.release(self.keys, action)

    def wait(self, seconds):
        self.events += rules.advance(self.run, CONTENT, self.keys, seconds)

    def drop(self, piece, *, spun=False):
        """Returns all that it scored."""
        score = self.play.score
        self.play.piece, self.play.phase, self.play.spun = piece, Phase.FALLING, spun
        self.tap("drop")
        while not (self.play.piece or rules.is_halted(self.run)):
            self.events += rules.tick(self.run, CONTENT, self.keys, 0.11)
        return self.play.score - score

    def clear(self, rows, *, on=(HOLED,), row=OPEN_LEFT, chained=False):
        """Drop an upright I into that many rows, as a fresh combo and streak unless `chained`."""
        if not chained:
            self.play.combo = self.play.streak = 0
        self.lay(*[row] * rows, *on)
        return self.drop(BAR)

    def miss(self, times=1):
        return sum(self.clear(0, chained=True) for _ in range(times))

    def spin(self, *, on=(HOLED,)):
        """A T-spin double."""
        self.play.combo = self.play.streak = 0
        self.lay(*T_SLOT, *on)
        return self.drop(Piece("T", 1, 17 - len(on), 2), spun=True)

    def suffer(self, power, *, move=0):
        """Let that move of the foe land, after a piece that clears nothing."""
        self.fight.attacks, self.fight.power, self.fight.beats = move, power, 0
        return self.drop(Piece("O", 3, 0))

    def amounts(self, what):
        return [event.amount for event in self.events if event.what == what]

    def steps(self):
        """The count of the last strike, as sources and amounts."""
        kinds = (RunEvent.OPENED, RunEvent.ADDED, RunEvent.MULTIPLIED)
        start = max(at for at, event in enumerate(self.events) if event.what == RunEvent.OPENED)
        return [(e.marks, e.amount) for e in self.events[start:] if e.what in kinds]

    def ask(self, question, *arguments):
        return getattr(state, question)(self.run, CONTENT, *arguments)

    def value(self, key):
        return self.ask("value", key)

    @property
    def height(self):
        return stack_height(self.play.board)

    @property
    def swept(self):
        return self.run.tally.get("swept", 0)

    @property
    def scored(self):
        return sum(self.amounts(What.SCORED))
