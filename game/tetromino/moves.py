"""What a piece does: appear, shift, turn, fall, lock, and take full rows with it."""

from game.tetromino.board import (
    full_rows,
    is_free,
    lower_above,
    put,
    put_above,
    remove_rows,
    stack_height,
)
from game.tetromino.chance import one_of, shuffled
from game.tetromino.play import Event, Phase, Piece, Play, Spin, What
from game.tetromino.ruleset import KINDS, Cell, RuleSet, kicks, turns

QUEUE_LENGTH = 6
ROUNDING = 1e-9
CORNERS = ((0, 0), (2, 0), (2, 2), (0, 2))  # of a T's box, clockwise; it points between two


def cells(rules: RuleSet, piece: Piece | None) -> tuple[Cell, ...]:
    if piece is None:
        return ()
    state = turns(rules.shapes[piece.kind].rows)[piece.turn]
    return tuple((piece.x + x, piece.y + y) for x, y in state)


def moved(piece: Piece, dx: int, dy: int) -> Piece:
    return Piece(piece.kind, piece.x + dx, piece.y + dy, piece.turn)


def fits(play: Play, rules: RuleSet, piece: Piece) -> bool:
    return is_free(play.board, cells(rules, piece), play.above)


def landing(play: Play, rules: RuleSet) -> Piece | None:
    """Where the piece would come to rest."""
    piece = play.piece
    while piece and fits(play, rules, lower := moved(piece, 0, 1)):
        piece = lower
    return piece


def fill_queue(play: Play, rules: RuleSet) -> None:
    while len(play.queue) < QUEUE_LENGTH:
        bag = rules.randomiser == "bag"
        play.queue += shuffled(play.chance, KINDS) if bag else [one_of(play.chance, KINDS)]


def entering(rules: RuleSet, kind: str) -> Piece:
    return Piece(kind, rules.spawn[0], rules.spawn[1] - rules.shapes[kind].lift)


def spawn(play: Play, rules: RuleSet) -> list[Event]:
    fill_queue(play, rules)
    lower_above(play.board, play.above)
    piece = entering(rules, play.queue[0])
    if not fits(play, rules, piece):
        return end(play)
    if rules.spawn_above and fits(play, rules, lower := moved(piece, 0, 1)):
        piece = lower  # into view at once
    del play.queue[0]
    play.piece, play.phase, play.lowest = piece, Phase.FALLING, piece.y
    play.soft_dropped = play.spun = False
    play.fallen, play.rested, play.resets = 0.0, 0.0, 0
    return [Event(What.SPAWNED)]


def hold(play: Play, rules: RuleSet) -> list[Event]:
    """Swap the piece for the one put by, once between locks."""
    if not (rules.hold and play.piece) or play.hold_used:
        return []
    if play.held:
        play.queue.insert(0, play.held)
    play.held, play.hold_used = play.piece.kind, True
    return [Event(What.HELD), *spawn(play, rules)]


def end(play: Play) -> list[Event]:
    play.piece, play.phase = None, Phase.OVER
    return [Event(What.ENDED)]


def shift(play: Play, rules: RuleSet, dx: int, times: int = 1) -> list[Event]:
    """Sideways by `dx`, that many times or until something is in the way."""
    done = 0
    while done < times and play.piece and _try(play, rules, moved(play.piece, dx, 0), spun=False):
        done += 1
    return [Event(What.MOVED, dx * done)] if done else []


def turn(play: Play, rules: RuleSet, quarters: int) -> list[Event]:
    """Clockwise for 1, back for -1, half a turn for 2."""
    if piece := play.piece:
        state = (piece.turn + quarters) % 4
        table = kicks(rules, piece.kind, piece.turn, state)
        for dx, dy in table:
            if _try(play, rules, Piece(piece.kind, piece.x + dx, piece.y + dy, state), spun=True):
                play.far_kick = quarters != 2 and (dx, dy) == table[-1]
                return [Event(What.TURNED, quarters)]
    return []


def _try(play: Play, rules: RuleSet, piece: Piece, *, spun: bool) -> bool:
    if not fits(play, rules, piece):
        return False
    play.piece, play.spun = piece, spun
    if play.rested and play.resets < rules.lock_resets:
        play.rested, play.resets = 0.0, play.resets + 1
    return True


def descend(play: Play, rules: RuleSet, *, soft: bool) -> list[Event]:
    """One row down."""
    if not play.piece:
        return []
    play.soft_dropped |= soft
    lower = moved(play.piece, 0, 1)
    if not fits(play, rules, lower):
        play.fallen = 0.0
        return [] if rules.lock_delay else lock(play, rules)
    play.piece, play.spun = lower, False
    if lower.y > play.lowest:
        play.lowest, play.rested, play.resets = lower.y, 0.0, 0
    return []


def fall(play: Play, rules: RuleSet, dt: float, interval: float, *, soft: bool) -> list[Event]:
    """Let `dt` seconds of gravity and lock delay pass, at `interval` seconds a row."""
    events: list[Event] = []
    play.fallen += dt / interval
    while play.piece and play.fallen >= 1 - ROUNDING:
        play.fallen -= 1
        events += descend(play, rules, soft=soft)
    if rules.lock_delay and play.piece and not fits(play, rules, moved(play.piece, 0, 1)):
        play.rested += dt
        if play.rested >= rules.lock_delay - ROUNDING:
            events += lock(play, rules)
    return events


def hard_drop(play: Play, rules: RuleSet) -> list[Event]:
    start, end = play.piece, landing(play, rules)
    if not (start and end):
        return []
    play.piece, play.spun = end, play.spun and end == start
    dropped = Event(What.DROPPED, end.y - start.y, cells(rules, end), marks=end.kind)
    return [dropped, *lock(play, rules)]


def spin_of(play: Play) -> Spin:
    """The three-corner rule. Without both corners that the T points between it is a mini,
    unless the far kick brought it there."""
    piece = play.piece
    if not (piece and piece.kind == "T" and play.spun):
        return Spin.NONE
    taken = [not is_free(play.board, [(piece.x + x, piece.y + y)], play.above) for x, y in CORNERS]
    if sum(taken) < 3:
        return Spin.NONE
    facing = taken[piece.turn] and taken[(piece.turn + 1) % 4]
    return Spin.FULL if facing or play.far_kick else Spin.MINI


def lock(play: Play, rules: RuleSet) -> list[Event]:
    assert play.piece
    place, kind, spin = cells(rules, play.piece), play.piece.kind, spin_of(play)
    put(play.board, place, kind)
    outside = [y < 0 for _, y in place]
    lost = all(outside) if rules.spawn_above else any(outside)
    if not lost:
        put_above(play.above, place, kind)
    play.piece, play.phase, play.spin, play.hold_used = None, Phase.READY, spin, False
    locked = Event(What.LOCKED, 0, place, tuple(full_rows(play.board)), kind, spin)
    return [locked, *(end(play) if lost else [])]


def look_for_rows(play: Play) -> None:
    """Follows a lock, once the game has had its say: full rows start to flash."""
    if play.phase is Phase.READY and full_rows(play.board):
        play.phase, play.flashed, play.combo = Phase.CLEARING, 0.0, play.combo + 1
    else:
        play.combo, play.spin = 0, None


def flash(play: Play, rules: RuleSet, dt: float) -> list[Event]:
    play.flashed += dt
    if play.flashed < rules.clear_seconds - ROUNDING:
        return []
    rows = tuple(full_rows(play.board))
    marks = "".join(play.board[y] for y in rows)
    remove_rows(play.board, rows)
    lower_above(play.board, play.above)
    play.phase, play.lines = Phase.READY, play.lines + len(rows)
    spin, play.spin, before = play.spin, None, 0
    if spin is not None:  # rows that no piece completed leave the streak alone
        difficult = len(rows) >= 4 or spin is not Spin.NONE
        before, play.streak = (play.streak, play.streak + 1) if difficult else (0, 0)
    perfect = bool(rows) and not stack_height(play.board)
    return [Event(What.CLEARED, len(rows), (), rows, marks, spin or Spin.NONE, before, perfect)]
