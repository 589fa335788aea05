"""The things that hooks do: count up a strike, blunt an attack, add and remove rows.

Nothing here calls a hook, and rows that go through `remove` pay nothing and count as no lines.
That is why no card can feed itself.
"""

from collections.abc import Callable, Iterable
from enum import Enum, auto

from game.rogue.rules import terrain
from game.rogue.rules.state import RunEvent, Turn, card_stats, count, reach, stat
from game.tetromino import moves
from game.tetromino.board import (
    COLUMNS,
    EMPTY_ROW,
    GARBAGE,
    ROWS,
    push_up,
    put,
    remove_rows,
    stack_height,
)
from game.tetromino.chance import one_of, roll
from game.tetromino.play import Event, Phase, What

ROCK_CEILING = 4  # no rock lands above this row

# A hook takes the turn and its card's or rule's value. It returns True to be announced.
Hook = Callable[[Turn, float], bool | None]


class Moment(Enum):
    PICKED = auto()  # only for the card just picked, once for each stack
    BEGUN = auto()  # a fight, or a foe's next form
    BAG = auto()  # the last seven of the queue are new
    LOCKED = auto()
    MISSED = auto()  # a lock cleared nothing; `cause.amount` is the combo that it broke
    JUDGING = auto()  # change `turn.clear`
    ADDING = auto()
    MULTIPLYING = auto()
    GUARDING = auto()  # the foe's rule has the last word on a clear
    CLEARED = auto()  # `turn.damage` is what it dealt
    BLASTING = auto()
    BLASTED = auto()
    BETWEEN = auto()  # once for each piece, after its rows have gone
    DEFENDING = auto()  # an attack is about to land
    ROSE = auto()  # `cause.amount` rows of rock, at the foe's will
    ATTACKED = auto()  # `cause.amount` is the power with which it landed
    PARRIED = auto()
    STRUCK = auto()
    LEVELLED = auto()
    DEFEATED = auto()
    ENDED = auto()


Hooks = dict[str, dict[Moment, Hook]]


def open_strike(turn: Turn, source: str, amount: float) -> None:
    turn.damage = 0
    _credit(turn, source, amount)
    turn.events.append(Event(RunEvent.OPENED, round(amount), marks=source))


def add(turn: Turn, amount: float) -> None:
    if amount := round(amount):
        _credit(turn, turn.source, amount)
        turn.events.append(Event(RunEvent.ADDED, amount, marks=turn.source))


def multiply(turn: Turn, factor: float) -> None:
    if (percent := round(100 * factor)) != 100 and turn.damage:
        _credit(turn, turn.source, turn.damage * (percent / 100 - 1))
        turn.events.append(Event(RunEvent.MULTIPLIED, percent, marks=turn.source))


def _credit(turn: Turn, source: str, amount: float) -> None:
    turn.damage += amount
    if source in turn.run.owned:
        turn.run.dealt[source] = turn.run.dealt.get(source, 0) + round(amount)


def apply_multipliers(turn: Turn) -> None:
    """The cards that multiply every strike, whatever its kind."""
    for turn.source, share in card_stats(turn.run, turn.content, "damage"):  # noqa: B020
        multiply(turn, 1 + share)


def land_strike(turn: Turn, rows: tuple[int, ...] = ()) -> None:
    """Score and damage are one number. What a form does not need of it is lost."""
    run, fight = turn.run, turn.run.fight
    turn.damage = damage = round(turn.damage)
    run.play.score += damage
    reach(run, "hit", damage)
    lost = min(damage, fight.health - form_floor(turn))
    fight.health -= lost
    turn.events += [Event(What.SCORED, damage, rows=rows), Event(RunEvent.STRUCK, lost, rows=rows)]


def strike(turn: Turn, amount: float) -> None:
    """A strike by the card whose hook is running."""
    source, counted = turn.source, turn.damage
    open_strike(turn, source, amount)
    apply_multipliers(turn)
    land_strike(turn)
    turn.source, turn.damage = source, counted


def form_floor(turn: Turn, ahead: int = 0) -> int:
    """The health at which the foe's present form ends."""
    fight = turn.run.fight
    forms = len(turn.content.foes[fight.foe].forms)
    return fight.full_health * (forms - 1 - fight.form - ahead) // forms


def heal(turn: Turn, share: float) -> bool:
    """By a share of one form's health, and never back into an earlier form."""
    fight, floor, ceiling = turn.run.fight, form_floor(turn), form_floor(turn, -1)
    healed = min(round(share * (ceiling - floor)), ceiling - fight.health)
    if healed and fight.health > floor:
        fight.health += healed
        turn.events.append(Event(RunEvent.HEALED, healed))
    return bool(healed)


def blunt(turn: Turn, amount: float) -> bool:
    fight = turn.run.fight
    if taken := min(round(amount), fight.power):
        fight.power -= taken
        turn.parried += taken
        count(turn.run, "broken", not fight.power)
        turn.events.append(Event(RunEvent.BLUNTED, taken))
    return bool(taken)


def gain_shields(turn: Turn, amount: float) -> bool:
    run, before = turn.run, turn.run.shields
    run.shields = max(before, min(turn.content.tuning.most_shields, before + round(amount)))
    return run.shields > before


def earn(turn: Turn, amount: float) -> bool:
    run = turn.run
    if coins := max(round(amount), -run.coins):
        run.coins += coins
        reach(run, "coins", run.coins)
        turn.events.append(Event(RunEvent.EARNED, coins))
    return bool(coins)


def charge(turn: Turn, amount: float, full: float) -> int:
    """Add to the running card's counter, and say how many times it has filled."""
    counters = turn.run.counters
    times, counters[turn.source] = divmod(counters.get(turn.source, 0) + amount, full)
    return int(times)


def remove(turn: Turn, rows: Iterable[int]) -> bool:
    board = turn.run.play.board
    taken = tuple(y for y in rows if 0 <= y < ROWS and board[y] != EMPTY_ROW)
    if taken:
        turn.events.append(
            Event(RunEvent.SWEPT, rows=taken, marks="".join(board[y] for y in taken))
        )
        remove_rows(board, taken)
        count(turn.run, "swept", len(taken))
    return bool(taken)


def sweep(turn: Turn, rows: float) -> bool:
    return remove(turn, range(ROWS - round(rows), ROWS))


def raise_rock(turn: Turn, rows: int, *, scattered: bool = False) -> None:
    """Rows with one gap between them, or each with its own. They may end the game."""
    run, fitted = turn.run, True
    for row in range(rows):
        if scattered or (not row and roll(run.rng) >= stat(run, turn.content, "aligned")):
            run.gap = one_of(run.rng, range(COLUMNS))
        fitted &= push_up(run.play.board, [run.gap])
    if rows:
        turn.events.append(Event(RunEvent.ROSE, rows))
    if not fitted and run.play.phase is not Phase.OVER:
        turn.events += moves.end(run.play)


def raise_safely(turn: Turn, rows: int, ceiling: int) -> int:
    """As many of the rows as leave the stack no higher than `ceiling`."""
    rows = max(0, min(rows, ceiling - stack_height(turn.run.play.board)))
    raise_rock(turn, rows)
    return rows


def drop_rock(turn: Turn, column: int) -> None:
    board = turn.run.play.board
    if (row := terrain.surface(board, column) - 1) >= ROCK_CEILING:
        put(board, [(column, row)], GARBAGE)
        turn.events.append(Event(RunEvent.ROCK, cells=((column, row),)))
