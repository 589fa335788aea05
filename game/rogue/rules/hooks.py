"""What upgrades do. A hook takes the turn and the upgrade's value; `HOOKS` says when it is called.

Rows that a hook removes go through `remove`, which pays nothing, counts no lines and calls no
hook. That is why no upgrade can feed itself.
"""

from collections.abc import Callable, Iterable
from enum import Enum, auto

from game.rogue.rules import terrain
from game.rogue.rules.state import Note, Turn, count, rise_seconds, value
from game.tetromino.board import COLUMNS, EMPTY_ROW, GARBAGE, ROWS, put, remove_rows, stack_height
from game.tetromino.chance import one_of, roll
from game.tetromino.play import Event, Phase

BRINK_HEIGHT = 10
LONGEST_COMBO = 8  # beyond this, a combo pays no more
SPAWN_ROWS = 4
PATCH = "P"

# A hook returns True to be announced.
Hook = Callable[[Turn, float], bool | None]


class Moment(Enum):
    PICKED = auto()  # only for the upgrade just picked, once for each stack
    BAG = auto()  # the last seven of the queue are new
    LOCKED = auto()
    MISSED = auto()  # a lock cleared nothing; `cause.amount` is the combo that it broke
    PAYING = auto()  # change `turn.score` and `turn.exp`
    CLEARED = auto()
    BLASTED = auto()
    LEVELLED = auto()
    ENDED = auto()


def call(turn: Turn, moment: Moment, only: str | None = None) -> None:
    for key, hook in HOOKS[moment].items():
        wanted = key in turn.run.owned and only in (None, key)
        if wanted and hook(turn, value(turn.run, turn.content, key)):
            turn.events.append(Event(Note.ACTED, marks=key))


def remove(turn: Turn, rows: Iterable[int]) -> bool:
    board = turn.run.play.board
    taken = tuple(y for y in rows if 0 <= y < ROWS and board[y] != EMPTY_ROW)
    if taken:
        turn.events.append(Event(Note.SWEPT, rows=taken, marks="".join(board[y] for y in taken)))
        remove_rows(board, taken)
        count(turn.run, "swept", len(taken))
    return bool(taken)


def sweep(turn: Turn, rows: float) -> bool:
    return remove(turn, range(ROWS - round(rows), ROWS))


def _charge(turn: Turn, key: str, amount: float, full: float) -> int:
    """Add to an upgrade's counter, and say how many times it has filled."""
    times, turn.run.counters[key] = divmod(turn.run.counters.get(key, 0) + amount, full)
    return int(times)


def _multiply(turn: Turn, factor: float) -> None:
    turn.score *= factor
    turn.exp *= factor


def _is_four(turn: Turn) -> bool:
    return turn.cause.amount >= 4


def _gain_shields(turn: Turn, amount: float) -> None:
    turn.run.shields += round(amount)


def _gain_rerolls(turn: Turn, amount: float) -> None:
    turn.run.rerolls += round(amount)


def _double_growth(turn: Turn, rerolls: float) -> None:
    turn.run.doubled = True
    _gain_rerolls(turn, rerolls)


def _first_bomb(turn: Turn, every: float) -> None:
    turn.run.armed = True


def _kind_bag(turn: Turn, chance: float) -> None:
    queue, luck = turn.run.play.queue, turn.run.luck
    queue[-7:] = [
        one_of(luck, "IT") if k in "SZ" and roll(luck) < chance else k for k in queue[-7:]
    ]


def _arm(turn: Turn, every: float) -> None:
    turn.run.armed = bool(_charge(turn, "blast", 1, every))


def _stable(turn: Turn, chance: float) -> bool:
    board, luck = turn.run.play.board, turn.run.luck
    if roll(luck) >= chance or not (holes := terrain.holes_beside(board, turn.cause.cells)):
        return False
    hole = one_of(luck, holes)
    put(board, [hole], PATCH)
    turn.events.append(Event(Note.FILLED, cells=(hole,)))
    return True


def _notice_spin(turn: Turn, factor: float) -> None:
    play, lock = turn.run.play, turn.cause
    spun = play.spun and lock.marks == "T" and terrain.is_wedged(play.board, lock.cells)
    turn.run.counters["spin"] = float(spun)


def _summon(turn: Turn, cooldown: float) -> bool:
    play, counters = turn.run.play, turn.run.counters
    counters["summon"] = max(0, counters.get("summon", 0) - 1)
    if counters["summon"] or "I" in play.queue[:2] or not terrain.has_well(play.board):
        return False
    play.queue.insert(1, "I")  # after the piece that the player has already planned for
    counters["summon"] = cooldown
    return True


def _perpetual(turn: Turn, share: float) -> None:
    turn.run.play.combo = int(turn.cause.amount * share)


def _afterglow(turn: Turn, misses: float) -> None:
    counters = turn.run.counters
    counters["afterglow"] = counters.get("afterglow", 0) + 1
    if counters["afterglow"] <= misses:
        turn.run.play.combo = turn.cause.amount


def _renew_afterglow(turn: Turn, misses: float) -> None:
    turn.run.counters["afterglow"] = 0


def _miner(turn: Turn, exp: float) -> None:
    marks = turn.cause.marks
    turn.exp += exp * sum(
        GARBAGE in marks[at : at + COLUMNS] for at in range(0, len(marks), COLUMNS)
    )


def _combo_bonus(turn: Turn, bonus: float) -> None:
    _multiply(turn, 1 + bonus * (min(turn.run.play.combo, LONGEST_COMBO) - 1))


def _four_line_bonus(turn: Turn, bonus: float) -> None:
    _multiply(turn, 1 + bonus * _is_four(turn))


def _streak(turn: Turn, bonus: float) -> bool:
    again = _is_four(turn) and bool(turn.run.counters.get("streak"))
    turn.run.counters["streak"] = float(_is_four(turn))
    _multiply(turn, 1 + bonus * again)
    return again


def _brink(turn: Turn, bonus: float) -> bool:
    high = stack_height(turn.run.play.board) + turn.cause.amount >= BRINK_HEIGHT
    _multiply(turn, 1 + bonus * high)
    return high


def _spin(turn: Turn, factor: float) -> bool:
    if spun := bool(turn.run.counters.pop("spin", 0)):
        _multiply(turn, factor)
        _gain_shields(turn, 1)
    return spun


def _gambler(turn: Turn, chance: float) -> None:
    run = turn.run
    rigged = run.counters.get("gambler") and value(run, turn.content, "cheat")
    factor = round(rigged or 2 * (roll(run.luck) < chance))
    run.counters["gambler"] = float(not factor)
    _multiply(turn, factor)
    turn.events.append(Event(Note.GAMBLED, factor, marks="cheat" if rigged else "gambler"))


def _sweeper(turn: Turn, lines: float) -> bool:
    return sweep(turn, _charge(turn, "sweeper", turn.cause.amount, lines))


def _bounty(turn: Turn, points: float) -> bool:
    return sweep(turn, _charge(turn, "bounty", turn.score, points))


def _wave(turn: Turn, every: float) -> bool:
    return turn.run.play.combo % every == 0 and sweep(turn, 1)


def _quake(turn: Turn, rows: float) -> bool:
    return turn.cause.amount >= 3 and sweep(turn, rows - (not _is_four(turn)))


def _thunder(turn: Turn, shields: float) -> bool:
    _gain_shields(turn, shields * _is_four(turn))
    return _is_four(turn)


def _freeze(turn: Turn, seconds: float) -> bool:
    wait = rise_seconds(turn.run, turn.content)
    if acts := bool(wait and turn.run.play.combo > 1):
        turn.run.rising -= seconds / wait
    return acts


def _fuse(turn: Turn, pieces: float) -> bool:
    if acts := turn.cause.amount >= 2:
        turn.run.counters["blast"] = turn.run.counters.get("blast", 0) + pieces
    return acts


def _salvage(turn: Turn, exp: float) -> None:
    turn.exp += exp * len(turn.cause.marks)
    turn.score += 10 * exp * len(turn.cause.marks)


def _drill(turn: Turn, every: float) -> bool:
    return sweep(turn, _charge(turn, "drill", 1, every))


def _relief(turn: Turn, rows: float) -> bool:
    top = ROWS - stack_height(turn.run.play.board)
    return remove(turn, range(top, top + round(rows)))


def _last_chance(turn: Turn, rows: float) -> bool:
    run = turn.run
    if run.counters.get("last_chance"):
        return False
    run.counters["last_chance"], run.rising, run.play.phase = 1, 0.0, Phase.READY
    board = run.play.board
    filled = [y for y, row in enumerate(board) if row != EMPTY_ROW]
    remove(turn, filled[-max(round(rows), len(filled) - (ROWS - SPAWN_ROWS)) :])
    remove_rows(board, [y for y, row in enumerate(board) if row == EMPTY_ROW])
    return True


HOOKS: dict[Moment, dict[str, Hook]] = {
    Moment.PICKED: {
        "shield": _gain_shields,
        "dice": _gain_rerolls,
        "double_growth": _double_growth,
        "blast": _first_bomb,
    },
    Moment.BAG: {"kind_bag": _kind_bag},
    Moment.LOCKED: {"spin": _notice_spin, "blast": _arm, "stable": _stable, "summon": _summon},
    Moment.MISSED: {"perpetual": _perpetual, "afterglow": _afterglow},
    Moment.PAYING: {
        "miner": _miner,
        "combo_bonus": _combo_bonus,
        "four_line_bonus": _four_line_bonus,
        "streak": _streak,
        "brink": _brink,
        "spin": _spin,
        "gambler": _gambler,
    },
    Moment.CLEARED: {
        "afterglow": _renew_afterglow,
        "sweeper": _sweeper,
        "bounty": _bounty,
        "wave": _wave,
        "quake": _quake,
        "thunder": _thunder,
        "freeze": _freeze,
        "fuse": _fuse,
    },
    Moment.BLASTED: {"salvage": _salvage, "drill": _drill},
    Moment.LEVELLED: {"relief": _relief},
    Moment.ENDED: {"last_chance": _last_chance},
}
