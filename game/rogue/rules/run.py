"""The course of a run: the core's events become payments, level-ups and calls to hooks."""

from msgspec.structs import replace

from game.rogue.rules import offers, pressure, terrain
from game.rogue.rules.content import Content
from game.rogue.rules.hooks import Moment, call
from game.rogue.rules.state import (
    BOMB_CELL,
    Note,
    Run,
    Turn,
    blast_reach,
    count,
    exp_needed,
    interval,
    stat,
)
from game.tetromino import controls as keys
from game.tetromino import moves
from game.tetromino.board import EMPTY, ROWS, full_rows, put
from game.tetromino.chance import Chance
from game.tetromino.controls import Controls
from game.tetromino.play import Event, Phase, Play, What


def new_run(content: Content, seed: int) -> Run:
    run = Run(Play(Chance(seed)), Chance(seed ^ 0x5EED), content.tuning.rerolls)
    turn = Turn(run, content)
    _refill(turn)
    _react(turn, moves.spawn(run.play, content.rules))
    return run


def is_halted(run: Run) -> bool:
    return bool(run.offer) or run.celebrating or run.play.phase is Phase.OVER


def go_endless(run: Run) -> list[Event]:
    run.celebrating = False
    return [Event(Note.STAGE, run.stage)]


def press(run: Run, content: Content, controls: Controls, action: str) -> list[Event]:
    turn = Turn(run, content)
    if action == "hold":
        _swap(turn)
    elif not is_halted(run):
        _react(turn, keys.press(run.play, content.rules, controls, action))
    return turn.events


def advance(run: Run, content: Content, controls: Controls, dt: float) -> list[Event]:
    ticks = keys.due_ticks(controls, dt)
    return [event for _ in range(ticks) for event in tick(run, content, controls, keys.TICK)]


def tick(run: Run, content: Content, controls: Controls, dt: float) -> list[Event]:
    turn = Turn(run, content)
    if run.play.phase is Phase.READY and not is_halted(run):
        _between_pieces(turn)
    if not is_halted(run):
        pressure.pass_time(turn, dt)
        delay = content.rules.lock_delay + stat(run, content, "lock_delay")
        rules = replace(content.rules, lock_delay=delay)
        _react(turn, keys.tick(run.play, rules, controls, interval(run, content), dt))
    return turn.events


def _between_pieces(turn: Turn) -> None:
    if turn.run.picks:
        offers.deal(turn.run, turn.content)
        return
    pressure.next_stage(turn)
    if not turn.run.celebrating:
        _react(turn, pressure.rise(turn))


def _react(turn: Turn, events: list[Event]) -> None:
    run = turn.run
    for event in events:
        turn.cause = event
        if event.what == What.ENDED:
            run.bomb = None
            call(turn, Moment.ENDED)
            if run.play.phase is not Phase.OVER:
                _look_again(turn)
                continue
        turn.events.append(event)
        if event.what == What.SPAWNED:
            _refill(turn)
        elif event.what == What.LOCKED and run.play.phase is not Phase.OVER:
            _locked(turn, event)
        elif event.what == What.CLEARED:
            _cleared(turn, event)


def _refill(turn: Turn) -> None:
    """Deal bags before the core has to, so that hooks see each before the player does."""
    if len(turn.run.play.queue) < moves.QUEUE_LENGTH:
        moves.fill_queue(turn.run.play, turn.content.rules)
        call(turn, Moment.BAG)


def _swap(turn: Turn) -> None:
    run, play = turn.run, turn.run.play
    if not play.piece or run.has_swapped or not stat(run, turn.content, "hold"):
        return
    if run.held:
        play.queue.insert(0, run.held)
    run.held, run.has_swapped = play.piece.kind, True
    turn.events.append(Event(Note.HELD))
    _react(turn, moves.spawn(play, turn.content.rules))


def _locked(turn: Turn, lock: Event) -> None:
    run, play = turn.run, turn.run.play
    run.bomb = lock.cells[BOMB_CELL] if run.armed else None
    run.armed = run.has_swapped = False
    count(run, "pieces")
    call(turn, Moment.LOCKED)
    if not full_rows(play.board):
        _explode(turn)
    pressure.drop_rock(turn)
    combo = play.combo
    moves.look_for_rows(play)
    if combo and not play.combo:
        turn.cause = Event(What.LOCKED, combo)
        call(turn, Moment.MISSED)


def _cleared(turn: Turn, clear: Event) -> None:
    run, size = turn.run, min(clear.amount, 4) - 1
    count(run, "fours", clear.amount >= 4)
    run.tally["combo"] = max(run.tally.get("combo", 0), run.play.combo)
    turn.score, turn.exp = turn.content.rules.scoring.clears[size], turn.content.tuning.exp[size]
    call(turn, Moment.PAYING)
    _pay(turn, clear.rows)
    if run.bomb:
        x, y = run.bomb
        run.bomb = x, min(ROWS - 1, y + sum(row > y for row in clear.rows))
        points = turn.score
        _explode(turn)
        turn.cause, turn.score = clear, points
    call(turn, Moment.CLEARED)
    _level_up(turn)
    _look_again(turn)


def _look_again(turn: Turn) -> None:
    """Rubble may have completed rows. They go as a further clear of the same piece."""
    if full_rows(turn.run.play.board):
        moves.look_for_rows(turn.run.play)


def _explode(turn: Turn) -> None:
    run, board = turn.run, turn.run.play.board
    if not run.bomb:
        return
    centre, run.bomb, reach = run.bomb, None, blast_reach(run, turn.content)
    area = terrain.square(centre, reach)
    hit = [(x, y) for x, y in area if board[y][x] != EMPTY]
    marks = "".join(board[y][x] for x, y in hit)
    turn.cause = Event(Note.BLASTED, reach, (centre, *hit), marks=marks)
    turn.events.append(turn.cause)
    count(run, "blasted", len(hit))
    put(board, hit, EMPTY)
    terrain.settle(board, {x for x, _ in area}, area[-1][1])
    turn.score = turn.exp = 0
    call(turn, Moment.BLASTED)
    if turn.exp:
        _pay(turn, (centre[1],))
    _level_up(turn)


def _pay(turn: Turn, rows: tuple[int, ...]) -> None:
    run = turn.run
    turn.score = points = round(turn.score * (1 + stat(run, turn.content, "score")))
    exp = round(turn.exp * (1 + stat(run, turn.content, "exp")))
    run.play.score += points
    run.exp += exp
    turn.events += [Event(What.SCORED, points, rows=rows), Event(Note.GAINED, exp, rows=rows)]


def _level_up(turn: Turn) -> None:
    run = turn.run
    while run.exp >= (needed := exp_needed(run, turn.content)):
        run.exp, run.level, run.picks = run.exp - needed, run.level + 1, run.picks + 1
        turn.events.append(Event(What.LEVELLED, run.level))
        call(turn, Moment.LEVELLED)
