"""招财: gold pieces, a full purse and wagers."""

from game.rogue.rules.actions import Hooks, Moment, add, blunt, charge, earn, multiply
from game.rogue.rules.state import GOLD, Turn, value
from game.tetromino.board import put
from game.tetromino.chance import roll

GOLD_POINTS = 60  # for each cell
GAMBLE_FACTOR = 3
MOST_INTEREST = 40
PURSE_COINS, FULLEST_PURSE = 10, 250
BRIBE_POWER = 3  # weaker attacks are not worth paying off
JACKPOT_CLEARS = 7


def _first_gold(turn: Turn, every: float) -> None:
    turn.run.gilded = True


def _gild(turn: Turn, every: float) -> None:
    if turn.run.gilded:
        put(turn.run.play.board, turn.cause.cells, GOLD)
    turn.run.gilded = bool(charge(turn, 1, every))


def _cash_gold(turn: Turn, every: float) -> None:
    cells = turn.clear.marks.count(GOLD)
    add(turn, GOLD_POINTS * cells)
    earn(turn, (turn.run.counters.get("gold", 0) + cells) // 2)
    turn.run.counters["gold"] = (turn.run.counters.get("gold", 0) + cells) % 2


def _gambler(turn: Turn, chance: float) -> None:
    run = turn.run
    if run.counters.pop("gambler", 0) and (rigged := value(run, turn.content, "cheat")):
        turn.source = "cheat"
        multiply(turn, rigged)
    elif roll(run.rng) < chance:
        multiply(turn, GAMBLE_FACTOR)
    else:
        run.counters["gambler"] = 1
        multiply(turn, 0)


def _dice(turn: Turn, rerolls: float) -> None:
    turn.run.rerolls += round(rerolls)
    turn.run.banishes += 1


def _interest(turn: Turn, rate: float) -> bool:
    return earn(turn, min(MOST_INTEREST, rate * turn.run.coins))


def _purse(turn: Turn, bonus: float) -> None:
    multiply(turn, 1 + bonus * (min(turn.run.coins, FULLEST_PURSE) // PURSE_COINS))


def _bribe(turn: Turn, price: float) -> bool:
    if acts := turn.run.fight.power >= BRIBE_POWER and turn.run.coins >= price:
        earn(turn, -price)
        blunt(turn, BRIBE_POWER)
    return acts


def _jackpot(turn: Turn, factor: float) -> None:
    if charge(turn, 1, JACKPOT_CLEARS):
        multiply(turn, factor)


HOOKS: Hooks = {
    "bounty": {Moment.PICKED: _first_gold, Moment.LOCKED: _gild, Moment.ADDING: _cash_gold},
    "purse": {Moment.MULTIPLYING: _purse},
    "jackpot": {Moment.MULTIPLYING: _jackpot},
    "gambler": {Moment.MULTIPLYING: _gambler},
    "dice": {Moment.PICKED: _dice},
    "interest": {Moment.DEFEATED: _interest},
    "bribe": {Moment.DEFENDING: _bribe},
}
