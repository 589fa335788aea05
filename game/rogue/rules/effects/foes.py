"""The foes' rules, each of which changes how one stacks."""

from game.rogue.rules import terrain
from game.rogue.rules.actions import (
    Hooks,
    Moment,
    blunt,
    drop_rock,
    heal,
    multiply,
    raise_safely,
)
from game.rogue.rules.state import PEARL, RunEvent, Turn, slotted, value
from game.tetromino.board import COLUMNS, EMPTY, GARBAGE, ROWS, put
from game.tetromino.chance import one_of
from game.tetromino.play import Event, Spin

WEAK = 0.5  # what a clear is worth when it goes against a rule
SHAFT_DEPTH = 3
RED_MARKS, RED_CELLS = "ZL", 3
MOST_HOLES = 6
PEARL_FACTOR, PEARL_CEILING = 4, 14
GLARE_FACTOR = 1.5
GULP_HEALING, HUNGER_HEALING = 0.002, 0.02


def _guard(turn: Turn, factor: float) -> None:
    """What the rule makes of a clear. 破甲 lets four rows through any guard."""
    pierced = turn.clear.four and value(turn.run, turn.content, "pierce")
    multiply(turn, max(1, factor) if pierced else factor)


def _is_due(turn: Turn, every: float) -> bool:
    return turn.run.fight.pieces % every == 0


def _mark_column(turn: Turn, unused: float) -> None:
    fight = turn.run.fight
    fight.column = one_of(turn.run.rng, [x for x in range(COLUMNS) if x != fight.column])


def _throw_rock(turn: Turn, every: float) -> None:
    if _is_due(turn, every):
        drop_rock(turn, turn.run.fight.column or 0)
        _mark_column(turn, every)


def _flood(turn: Turn, depth: float) -> None:
    sunk = sum(y >= ROWS - depth for y in turn.clear.rows) / len(turn.clear.rows)
    _guard(turn, 1 - (1 - WEAK) * sunk)


def _stiff(turn: Turn, factor: float) -> None:
    if len(turn.clear.rows) == turn.run.fight.last_rows:
        _guard(turn, factor)


def _mirror(turn: Turn, unused: float) -> bool:
    board = turn.run.play.board
    board[:] = [row[::-1] for row in board]
    turn.events.append(Event(RunEvent.SHOVED))
    return True


def _armour(turn: Turn, factor: float) -> None:
    if len(turn.clear.rows) == 1 and turn.clear.spin is Spin.NONE and turn.run.play.combo < 3:
        _guard(turn, factor)


def _web(turn: Turn, beats: float) -> bool:
    fight = turn.run.fight
    if caught := not turn.cause.rows and any(x == fight.column for x, _ in turn.cause.cells):
        fight.beats -= beats
    return caught


def _nest(turn: Turn, share: float) -> bool:
    return heal(turn, share * min(MOST_HOLES, terrain.own_holes(turn.run.play.board)))


def _paper(turn: Turn, factor: float) -> None:
    _guard(turn, WEAK if len(turn.clear.rows) > 2 else factor if turn.run.play.combo > 1 else 1)


def _drought(turn: Turn, unused: float) -> None:
    queue = turn.run.play.queue
    queue[:] = [one_of(turn.run.rng, "JL") if kind == "I" else kind for kind in queue]


def _roots(turn: Turn, every: float) -> bool:
    """A shaft is marked when it is seen, and capped if it is still there when the time comes."""
    fight, board = turn.run.fight, turn.run.play.board
    depth, column, mouth = terrain.deepest_shaft(board)
    capped = depth >= SHAFT_DEPTH and column == fight.column and _is_due(turn, every)
    if capped:
        put(board, [(column, mouth)], GARBAGE)
        turn.events.append(Event(RunEvent.ROCK, cells=((column, mouth),)))
    fight.column = column if depth >= SHAFT_DEPTH and not capped else None
    return capped


def _wish(turn: Turn, unused: float) -> None:
    fight = turn.run.fight
    fight.wish = one_of(turn.run.rng, [kind for kind in "IJLTO" if kind != fight.wish])


def _picky(turn: Turn, factor: float) -> None:
    granted = turn.clear.kind == turn.run.fight.wish
    _guard(turn, factor if granted else 0.75)
    if granted:
        _wish(turn, factor)


def _fear_red(turn: Turn, factor: float) -> None:
    rows = terrain.split_rows(turn.clear.marks)
    if any(sum(map(row.count, RED_MARKS)) >= RED_CELLS for row in rows):
        _guard(turn, factor)
        blunt(turn, 1)
    else:
        _guard(turn, WEAK)


def _guise(turn: Turn, rows: float) -> None:
    _guard(turn, 2 if min(3, len(turn.clear.rows)) == rows else 0.75)


def _shove(turn: Turn, every: float) -> bool:
    if due := _is_due(turn, every):
        board = turn.run.play.board
        board[:] = [row[-1] + row[:-1] for row in board]
        turn.events.append(Event(RunEvent.SHOVED, 1))
    return due


def _hide_pearl(turn: Turn, unused: float) -> bool:
    board = turn.run.play.board
    if any(PEARL in row for row in board) or not raise_safely(turn, 1, PEARL_CEILING):
        return False
    put(board, [((turn.run.gap + COLUMNS // 2) % COLUMNS, ROWS - 1)], PEARL)
    return True


def _pearl(turn: Turn, factor: float) -> None:
    _guard(turn, PEARL_FACTOR if PEARL in turn.clear.marks else factor)


def _glare(turn: Turn, height: float) -> None:
    _guard(turn, GLARE_FACTOR if turn.clear.rows[0] < ROWS - height else 0.75)


def _blaze(turn: Turn, height: float) -> bool:
    if burnt := any(y < ROWS - height for _, y in turn.cause.cells) and not turn.cause.rows:
        turn.run.fight.beats -= 1
    return burnt


def _gulp(turn: Turn, every: float) -> bool:
    if not _is_due(turn, every):
        return False
    board, column = turn.run.play.board, turn.run.fight.column or 0
    cells = tuple((column, y) for y in range(ROWS) if board[y][column] not in (EMPTY, GARBAGE))
    turn.events.append(
        Event(RunEvent.EATEN, 0, cells, marks="".join(board[y][x] for x, y in cells))
    )
    put(board, cells, EMPTY)
    heal(turn, GULP_HEALING * len(cells))
    _mark_column(turn, every)
    return True


def _seal(turn: Turn, unused: float) -> bool:
    """Never a card that others need, which would take the whole build with it."""
    run, upgrades = turn.run, turn.content.upgrades
    needed = {need for key in run.owned for need in upgrades[key].needs if upgrades[key].slot}
    cards = [key for key in slotted(run, turn.content) if key not in (*needed, run.fight.sealed)]
    run.fight.sealed = one_of(run.rng, cards) if cards else ""
    return bool(cards)


def _hunger(turn: Turn, pieces: float) -> bool:
    dry = turn.run.fight.dry
    return bool(dry) and dry % pieces == 0 and heal(turn, HUNGER_HEALING)


HOOKS: Hooks = {
    "dark": {},  # a stat, which only the view reads
    "rocks": {Moment.BEGUN: _mark_column, Moment.BETWEEN: _throw_rock},
    "flood": {Moment.GUARDING: _flood},
    "stiff": {Moment.GUARDING: _stiff},
    "mirror": {Moment.ATTACKED: _mirror},
    "armour": {Moment.GUARDING: _armour},
    "web": {Moment.BEGUN: _mark_column, Moment.LOCKED: _web, Moment.ATTACKED: _mark_column},
    "nest": {Moment.ATTACKED: _nest},
    "paper": {Moment.GUARDING: _paper},
    "drought": {Moment.BEGUN: _drought, Moment.BAG: _drought},
    "roots": {Moment.BETWEEN: _roots},
    "picky": {Moment.BEGUN: _wish, Moment.GUARDING: _picky},
    "fear_red": {Moment.GUARDING: _fear_red},
    "guise": {Moment.GUARDING: _guise},
    "shove": {Moment.BETWEEN: _shove},
    "pearl": {Moment.BEGUN: _hide_pearl, Moment.ATTACKED: _hide_pearl, Moment.GUARDING: _pearl},
    "glare": {Moment.GUARDING: _glare},
    "blaze": {Moment.LOCKED: _blaze},
    "gulp": {Moment.BEGUN: _mark_column, Moment.BETWEEN: _gulp},
    "seal": {Moment.BEGUN: _seal, Moment.ATTACKED: _seal},
    "hunger": {Moment.BETWEEN: _hunger},
}
