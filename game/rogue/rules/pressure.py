"""The arc of a run: stages, rising rows and the bosses' rules."""

from game.rogue.rules import terrain
from game.rogue.rules.state import Note, Turn, rise_seconds, stage, stat
from game.tetromino import moves
from game.tetromino.board import COLUMNS, GARBAGE, push_up, put
from game.tetromino.chance import one_of, roll
from game.tetromino.play import Event

ROCK_CEILING = 6  # no rock lands on a column that reaches above this row


def pass_time(turn: Turn, dt: float) -> None:
    run = turn.run
    run.seconds += dt
    run.stage_seconds += dt
    if wait := rise_seconds(run, turn.content):
        run.rising += dt / wait


def next_stage(turn: Turn) -> None:
    """Move on, if this stage's time is up."""
    run, seconds = turn.run, stage(turn.run, turn.content).seconds
    if run.stage_seconds < seconds:
        return
    run.rerolls += bool(stage(run, turn.content).boss)
    run.stage, run.stage_seconds = run.stage + 1, run.stage_seconds - seconds
    if run.stage == len(turn.content.tuning.stages):
        run.won = run.celebrating = True
    else:
        turn.events.append(Event(Note.STAGE, run.stage))


def rise(turn: Turn) -> list[Event]:
    """Push up the rows that are due. Returns the end of the game if they overflow."""
    run, content = turn.run, turn.content
    if run.rising < 1:
        return []
    due, run.rising = divmod(run.rising, 1)
    if roll(run.luck) >= content.tuning.aligned + stat(run, content, "aligned"):
        run.gap = one_of(run.luck, range(COLUMNS))
    rows = int(due) * (2 if stage(run, content).boss == "surge" else 1)
    blocked = min(rows, run.shields)
    run.shields -= blocked
    fitted = [push_up(run.play.board, [run.gap]) for _ in range(rows - blocked)]
    outcomes = ((Note.SHIELDED, blocked), (Note.ROSE, len(fitted)))
    turn.events += [Event(note, amount) for note, amount in outcomes if amount]
    return [] if all(fitted) else moves.end(run.play)


def drop_rock(turn: Turn) -> None:
    run, board = turn.run, turn.run.play.board
    due = run.tally["pieces"] % turn.content.tuning.rock_pieces == 0
    if due and stage(run, turn.content).boss == "rocks":
        column = one_of(run.luck, range(COLUMNS))
        if (row := terrain.surface(board, column) - 1) >= ROCK_CEILING:
            put(board, [(column, row)], GARBAGE)
            turn.events.append(Event(Note.ROCK, cells=((column, row),)))
