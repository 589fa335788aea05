"""What a piece does: appear, shift, turn, fall, lock, and take full rows with it."""

from game.tetromino.board import full_rows, is_free, put, remove_rows
from game.tetromino.chance import one_of, shuffled
from game.tetromino.play import Event, Phase, Piece, Play, What
from game.tetromino.ruleset import KINDS, Cell, RuleSet, kicks, turns

QUEUE_LENGTH = 6
ROUNDING = 1e-9


def cells(rules: RuleSet, piece: Piece | None) -> tuple[Cell, ...]:
    if piece is None:
        return ()
    state = turns(rules.shapes[piece.kind].rows)[piece.turn]
    return tuple((piece.x + x, piece.y + y) for x, y in state)


def moved(piece: Piece, dx: int, dy: int) -> Piece:
    return Piece(piece.kind, piece.x + dx, piece.y + dy, piece.turn)


def fits(play: Play, rules: RuleSet, piece: Piece) -> bool:
    return is_free(play.board, cells(rules, piece))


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
    piece = entering(rules, play.queue[0])
    if not fits(play, rules, piece):
        return end(play)
    del play.queue[0]
    play.piece, play.phase, play.lowest = piece, Phase.FALLING, piece.y
    play.soft_dropped = play.spun = False
    play.fallen, play.rested, play.resets = 0.0, 0.0, 0
    return [Event(What.SPAWNED)]


def end(play: Play) -> list[Event]:
    play.piece, play.phase = None, Phase.OVER
    return [Event(What.ENDED)]


def shift(play: Play, rules: RuleSet, dx: int) -> list[Event]:
    done = play.piece and _try(play, rules, moved(play.piece, dx, 0), spun=False)
    return [Event(What.MOVED, dx)] if done else []


def turn(play: Play, rules: RuleSet, quarters: int) -> list[Event]:
    """Clockwise for 1, back for -1."""
    if piece := play.piece:
        state = (piece.turn + quarters) % 4
        for dx, dy in kicks(rules, piece.kind, piece.turn, state):
            if _try(play, rules, Piece(piece.kind, piece.x + dx, piece.y + dy, state), spun=True):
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
    """Let `dt` seconds of gravity and lock delay pass."""
    events: list[Event] = []
    play.fallen += dt / (min(interval, rules.speed.soft_drop) if soft else interval)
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


def lock(play: Play, rules: RuleSet) -> list[Event]:
    assert play.piece
    place, kind = cells(rules, play.piece), play.piece.kind
    put(play.board, place, kind)
    play.piece, play.phase = None, Phase.READY
    outside = any(y < 0 for _, y in place)
    return [Event(What.LOCKED, cells=place, marks=kind), *(end(play) if outside else [])]


def look_for_rows(play: Play) -> None:
    """Follows a lock, once the game has had its say: full rows start to flash."""
    if play.phase is Phase.READY and full_rows(play.board):
        play.phase, play.flashed, play.combo = Phase.CLEARING, 0.0, play.combo + 1
    else:
        play.combo = 0


def flash(play: Play, rules: RuleSet, dt: float) -> list[Event]:
    play.flashed += dt
    if play.flashed < rules.clear_seconds - ROUNDING:
        return []
    rows = tuple(full_rows(play.board))
    marks = "".join(play.board[y] for y in rows)
    remove_rows(play.board, rows)
    play.phase, play.lines = Phase.READY, play.lines + len(rows)
    return [Event(What.CLEARED, len(rows), rows=rows, marks=marks)]
