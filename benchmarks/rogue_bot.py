"""Bots that play whole Rogue runs through the real rules, at a set number of pieces a second.

A bot lays each piece straight onto its place and lets that piece's time pass in one step. It slips
now and then, and more when gravity leaves it less time than it needs. It ignores a foe's
rule. What tells the bots apart is their policy: which cards they take, and so how they stack.
"""

import itertools
import random
from typing import NamedTuple

import msgspec

from benchmarks.rogue_stacker import HOLE, Aims, Place, best_place
from game.engine.input.repeat import KeyRepeat
from game.rogue.rules import offers, road, state
from game.rogue.rules import run as rules
from game.rogue.rules.content import BUILDS, Content
from game.rogue.rules.state import Run, Setup
from game.tetromino import controls, moves
from game.tetromino.board import stack_height
from game.tetromino.play import Phase, Piece

POLICIES = ("random", *BUILDS, "exp", "damage")
SLIPS = 0.012  # the share of pieces that end one column off, when it has all the time it needs
HURRY_SLIPS = 0.05  # and more, times the square of the share of that time which it uses
TRIAL_PIECES = 24  # that the damage bot plays with each card before it chooses
STYLE_STACKS = 3  # of one build, from which a bot stacks for that build
LOW_STACK = 6
SPARE_COINS = 100  # with these, it pays for rerolls
# What every build is glad of when it is offered nothing of its own.
STAPLES = {"hold": 6, "score_multiplier": 5, "double_growth": 4, "last_chance": 4, "shield": 2}
STAPLES |= {"exp_multiplier": 3, "blind": 3, "wrath": 1, "slow_fall": 1, "dice": 1, "composure": 1}
# A build's cards that add no damage, which its bot takes only when it has room to spare.
SUPPORTS = {"shock", "freeze", "wave", "pierce", "cyclone", "all_spin"}
SUPPORTS |= {"aligned", "mason", "interest", "bribe", "mines", "dice", "t_rush"}
SHUNNED = {"four": ("drought", "paper", "roots"), "combo": ("stiff", "armour")}  # foes' rules
GROWTH = {"exp_multiplier": 20, "double_growth": 15, "summon": 9, "salvage": 9, "hold": 8}


class Outcome(NamedTuple):
    won: bool
    seconds: float
    stage: int
    level: int
    most_waiting: int  # picks, at any one time
    fights: list[float]  # the seconds that each took
    owned: dict[str, int]


class Bot:
    def __init__(self, content: Content, policy: str, pace: float, seed: int) -> None:
        self.content, self.policy, self.pace = content, policy, pace
        self.rng = random.Random(seed)
        self._controls = controls.Controls(KeyRepeat(1, 1))

    def aims(self, run: Run) -> Aims:
        build = state.main_build(run, self.content)
        stacks = sum(n for k, n in run.owned.items() if self.content.upgrades[k].category == build)
        style = build if stacks >= STYLE_STACKS or build == self.policy else ""
        no_bars = state.form(run, self.content).rule == "drought"
        return Aims(
            fours=(style == "four" or self.policy == "exp") and not no_bars,
            combo=style == "combo" and run.play.combo > 0,
            spins=style == "spin" or "carve" in run.owned,
            bomb=run.armed * state.blast_reach(run, self.content),
        )

    def plan(self, run: Run) -> tuple[bool, Place | None]:
        """Whether to hold first, and then where the piece goes."""
        play, aims = run.play, self.aims(run)
        assert play.piece

        def best(kind: str) -> Place | None:
            shape = self.content.rules.shapes[kind].rows
            return best_place(play.board, kind, shape, aims, self.rng)

        place, other = best(play.piece.kind), play.held or play.queue[0]
        wanted = "I" * aims.fours + "T" * aims.spins
        thinks = other in wanted or play.piece.kind in wanted or self.rng.random() < 0.25
        if place and thinks and "hold" in run.owned and not play.hold_used:
            swap = best(other)
            saving = HOLE * 2 * ((play.piece.kind in wanted) - (other in wanted))
            if swap and swap.cost - saving < place.cost - HOLE / 2:
                return True, swap
        return False, place

    def play_piece(self, run: Run) -> None:
        content, play = self.content, run.play
        hold, place = self.plan(run)
        if hold:
            rules.press(run, content, self._controls, "hold")
        if place and play.piece:
            slip = self.rng.choice((-1, 1)) * (self.rng.random() < self._slips(run))
            slipped = Piece(place.piece.kind, place.piece.x + slip, -2, place.piece.turn)
            if slip and moves.fits(play, content.rules, slipped):
                play.piece = slipped
            else:
                play.piece, play.spun, play.far_kick = place.piece, place.spun, False
        start = run.seconds
        if play.piece:
            rules.press(run, content, self._controls, "drop")
        self.settle(run)
        rules.pass_time(run, content, max(0, 1 / self.pace - (run.seconds - start)))

    def settle(self, run: Run) -> None:
        while not (run.play.piece or rules.is_halted(run)):
            flashing = run.play.phase is Phase.CLEARING
            seconds = self.content.rules.clear_seconds if flashing else controls.TICK
            rules.tick(run, self.content, self._controls, seconds)

    def _slips(self, run: Run) -> float:
        content = self.content
        headroom = 21 - stack_height(run.play.board)
        seconds = headroom * state.interval(run, content) + state.rule_set(run, content).lock_delay
        blind = state.stat(run, content, "no_ghost") + state.stat(run, content, "dark")
        return SLIPS * (1 + blind) + HURRY_SLIPS * min(2, 1 / self.pace / seconds) ** 2

    def worth(self, run: Run, key: str) -> float:
        """Above 0 for a card that it would rather have than not."""
        card = self.content.upgrades[key]
        if self.policy == "random":
            return 1 + self.rng.random()
        if self.policy == "damage":
            return self._trial(run, key) + STAPLES.get(key, 0) / 100
        build = "four" if self.policy == "exp" else self.policy
        worth = float(STAPLES.get(key, 0) + GROWTH.get(key, 0) * (self.policy == "exp"))
        if card.category == build:
            worth += (3 if key in SUPPORTS else 10) + 10 * (card.rarity == "evolution")
            worth += 2 * (key not in run.owned and key not in SUPPORTS)
        if worth and offers.needs_room(run, self.content, key):
            worth -= 8 if self.discard(run, key) in SUPPORTS else 20
        return worth

    def _trial(self, run: Run, key: str) -> float:
        """The damage of the next few pieces with a card, in thousands."""
        trial = msgspec.json.decode(msgspec.json.encode(run), type=Run)
        offers.take(trial, self.content, key)
        trial.offer, trial.roads, trial.visit, trial.picks, trial.gifts = [], [], None, 0, []
        trial.level, trial.fight.health = 10_000, 10**9
        twin = Bot(self.content, self.policy, self.pace, run.level)
        for _ in range(TRIAL_PIECES):
            twin.settle(trial)
            if trial.play.piece:
                twin.play_piece(trial)
        return 1 + (trial.play.score - run.play.score) / 1000

    def discard(self, run: Run, key: str) -> str | None:
        spare = offers.discardable(run, self.content, key)
        if not spare or self.policy == "damage":
            return None
        if self.policy == "random":
            return spare[0]
        return min(spare, key=lambda each: each not in SUPPORTS)

    def choose_card(self, run: Run) -> None:
        content, worths = self.content, [self.worth(run, key) for key in run.offer]
        best = worths.index(max(worths))
        fussy = self.policy not in ("random", "damage")
        spends = run.rerolls or (run.coins >= SPARE_COINS and "purse" not in run.owned)
        if fussy and max(worths) < 4 and spends and offers.reroll(run, content):
            return
        if fussy and max(worths) < 4 and offers.banish(run, content, worths.index(min(worths))):
            return
        if max(worths) <= 0:
            offers.skip(run, content)
        else:
            offers.pick(run, content, best, self.discard(run, run.offer[best]))

    def choose_road(self, run: Run) -> None:
        """Every policy likes the same stops, and avoids a foe whose rule spoils its build."""
        high = stack_height(run.play.board) > LOW_STACK
        liking = {
            "rest": 3 if high else 1.2,
            "shop": run.coins / 45,
            "elite": 1.0 - high,
            "event": 1,
        }
        shunned = SHUNNED.get(state.main_build(run, self.content), ())
        scores = [
            liking[way.kind]
            + self.rng.random()
            - 3 * (self.content.foes[way.foe].forms[0].rule in shunned)
            for way in run.roads
        ]
        road.take_road(run, self.content, scores.index(max(scores)))

    def choose_at_stop(self, run: Run) -> None:
        content, visit = self.content, run.visit
        assert visit
        keys = [*visit.wares, *content.stops[visit.stop].options]
        keys = [key for key in keys if not road.obstacle(run, content, key)]
        if visit.stop == road.SHOP:
            hoards = "purse" in run.owned and run.coins < 250
            keys = [key for key in keys if key in visit.wares and self.worth(run, key) > 0]
            keys = [] if hoards else keys
        elif visit.stop == road.REST and "forge" in keys:
            keys = ["wipe" if stack_height(run.play.board) > LOW_STACK else "forge"]
        if not keys:
            road.leave(run, content)
            return
        key = self.rng.choice(keys)
        road.choose(run, content, key, self.discard(run, key) if key in visit.wares else None)

    def act(self, run: Run) -> None:
        if run.offer:
            self.choose_card(run)
        elif run.roads:
            self.choose_road(run)
        elif run.visit:
            self.choose_at_stop(run)
        elif run.play.piece:
            self.play_piece(run)
        else:
            self.settle(run)


def play_run(content: Content, setup: Setup, policy: str = "random", pace: float = 1.2) -> Outcome:
    bot, run = Bot(content, policy, pace, setup.seed), rules.new_run(content, setup)
    most_waiting, ends = 0, [0.0]
    while run.play.phase is not Phase.OVER and not run.won:
        bot.act(run)
        most_waiting = max(most_waiting, offers.owed(run))
        if run.stage == len(ends):
            ends.append(run.seconds)
    fights = [end - start for start, end in itertools.pairwise(ends)]
    return Outcome(run.won, run.seconds, run.stage, run.level, most_waiting, fights, run.owned)
