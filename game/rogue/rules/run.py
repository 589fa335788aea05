"""The course of a run: the core's events become strikes, level-ups and the foe's turns."""

from game.rogue.rules import actions, battle, offers, road, terrain
from game.rogue.rules.actions import Moment
from game.rogue.rules.content import Content
from game.rogue.rules.hooks import call
from game.rogue.rules.state import (
    BOMB_CELL,
    Run,
    RunEvent,
    Setup,
    Turn,
    count,
    interval,
    is_boss,
    rule_set,
    stat,
)
from game.tetromino import controls as keys
from game.tetromino import moves
from game.tetromino.board import full_rows
from game.tetromino.chance import Chance
from game.tetromino.controls import Controls
from game.tetromino.play import Event, Phase, Play, What


def new_run(content: Content, setup: Setup) -> Run:
    run = Run(Play(Chance(setup.seed)), Chance(setup.seed ^ 0x5EED), setup=setup)
    run.rerolls = round(stat(run, content, "rerolls"))
    run.banishes = round(stat(run, content, "banishes"))
    run.coins = round(stat(run, content, "coins"))
    for key in content.characters[setup.character].cards:
        offers.grant(run, content, key)
    turn = Turn(run, content)
    _refill(turn)
    battle.begin(turn, road.foes_at(run, content, 0)[0])
    _react(turn, moves.spawn(run.play, content.rules))
    return run


def is_halted(run: Run) -> bool:
    waiting = run.offer or run.roads or run.visit or run.celebrating
    return bool(waiting) or run.play.phase is Phase.OVER


def go_endless(run: Run, content: Content) -> None:
    run.celebrating = False
    road.lay_roads(run, content)
    if offers.owed(run):
        offers.deal(run, content)


def press(run: Run, content: Content, controls: Controls, action: str) -> list[Event]:
    turn = Turn(run, content)
    if not is_halted(run):
        _react(turn, keys.press(run.play, rule_set(run, content), controls, action))
    return turn.events


def advance(run: Run, content: Content, controls: Controls, dt: float) -> list[Event]:
    ticks = keys.due_ticks(controls, dt)
    return [event for _ in range(ticks) for event in tick(run, content, controls, keys.TICK)]


def tick(run: Run, content: Content, controls: Controls, dt: float) -> list[Event]:
    turn = Turn(run, content)
    if run.play.phase is Phase.READY and not is_halted(run):
        _between_pieces(turn)
    if not is_halted(run):
        pass_time(run, content, dt)
        rules = rule_set(run, content)
        _react(turn, keys.tick(run.play, rules, controls, interval(run, content), dt))
    return turn.events


def pass_time(run: Run, content: Content, dt: float) -> None:
    run.seconds += dt
    run.fight.beats -= dt / content.tuning.beat_seconds


def _between_pieces(turn: Turn) -> None:
    run = turn.run
    battle.level_up(turn)
    if run.fight.due:
        battle.take_turn(turn)
        if run.play.phase is Phase.OVER:
            turn.events.remove(ended := Event(What.ENDED))
            _react(turn, [ended])
        _look_again(turn)
    if run.play.phase is not Phase.READY:
        return
    battle.transform(turn)
    if not run.fight.health:
        _defeat_foe(turn)
    if offers.owed(run) and not run.celebrating:
        offers.deal(run, turn.content)


def _defeat_foe(turn: Turn) -> None:
    run, content, fight = turn.run, turn.content, turn.run.fight
    rank = "boss" if is_boss(run, content) else "elite" if fight.elite else "foe"
    turn.events.append(Event(RunEvent.DEFEATED, marks=fight.foe))
    count(run, "kills")
    count(run, f"{rank}_kills")
    count(run, "swift_kills", not fight.attacks and not fight.form)
    fight.sealed, fight.haste, fight.column, run.play.combo = "", 0, None, 0
    call(turn, Moment.DEFEATED)
    actions.earn(turn, content.tuning.rewards[rank])
    if rank != "foe":
        run.gifts.append("rare")
    if rank == "boss":
        run.rerolls += 1
        board = run.play.board
        actions.remove(turn, [y for y, row in enumerate(board) if terrain.rock_rows([row])])
    run.stage += 1
    if run.stage == len(content.tuning.stages):
        run.won = run.celebrating = True
    else:
        road.lay_roads(run, content)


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


def _locked(turn: Turn, lock: Event) -> None:
    run, play, fight = turn.run, turn.run.play, turn.run.fight
    run.bomb, run.armed = lock.cells[BOMB_CELL] if run.armed else None, False
    run.last_kind = lock.marks if lock.rows else ""
    count(run, "pieces")
    fight.pieces, fight.beats, fight.due = fight.pieces + 1, fight.beats - 1, True
    fight.haste = max(0, fight.haste - 1)
    call(turn, Moment.LOCKED)
    if not full_rows(play.board):
        battle.pay_bare_spin(turn, lock)
        _set_off_bombs(turn)
    combo = play.combo
    moves.look_for_rows(play)
    fight.dry = 0 if play.combo else fight.dry + 1
    if not play.combo:
        turn.cause = Event(What.LOCKED, combo)
        call(turn, Moment.MISSED)


def _cleared(turn: Turn, clear: Event) -> None:
    run = turn.run
    if run.bomb:
        run.bomb = battle.lowered(run.bomb, clear.rows)
    turn.bombs += battle.mines_in(clear)
    battle.pay_clear(turn, clear, run.last_kind)
    run.last_kind = ""
    _set_off_bombs(turn)
    battle.level_up(turn)
    _look_again(turn)


def _set_off_bombs(turn: Turn) -> None:
    if turn.run.bomb:
        turn.bombs.insert(0, turn.run.bomb)
        turn.run.bomb = None
    battle.set_off_bombs(turn)


def _look_again(turn: Turn) -> None:
    """Rubble may have completed rows. They go as a further clear."""
    if turn.run.play.phase is Phase.READY and full_rows(turn.run.play.board):
        moves.look_for_rows(turn.run.play)
