"""A fight: the player's clears and blasts, and the foe's announced attacks."""

from game.rogue.rules import actions, terrain
from game.rogue.rules.actions import Moment
from game.rogue.rules.hooks import call
from game.rogue.rules.state import (
    MINE,
    Clear,
    Fight,
    RunEvent,
    Turn,
    blast_reach,
    count,
    exp_needed,
    next_move,
    rage,
    reach,
    stage,
    stat,
)
from game.tetromino.board import COLUMNS, EMPTY, GARBAGE, ROWS, put
from game.tetromino.chance import one_of, shuffled
from game.tetromino.play import Event, Spin, What
from game.tetromino.ruleset import Cell
from game.tetromino.scoring import base_points

MOST_PICKS = 2  # level-ups waiting at once; further experience keeps until they are spent
START_CEILING = 12
LONGEST_COMBO = 8
HASTE_PIECES = 3  # for each point of an attack's power
MEND_SHARE = 0.02


def begin(turn: Turn, foe: str, *, elite: bool = False, wound: float = 0) -> None:
    run, content = turn.run, turn.content
    health = stage(run, content).health * content.foes[foe].health * run.foe_health
    health *= (1 + stat(run, content, "health")) * (content.tuning.elite_health if elite else 1)
    run.fight = Fight(foe, elite, round(health), round(health))
    run.fight.health -= round(wound * health / len(content.foes[foe].forms))
    run.met.append(foe)
    actions.raise_safely(turn, round(stat(run, content, "start_rows")), START_CEILING)
    _enter_form(turn)


def _enter_form(turn: Turn) -> None:
    fight = turn.run.fight
    fight.attacks, fight.column, fight.sealed = 0, None, ""
    announce(turn)
    call(turn, Moment.BEGUN)


def announce(turn: Turn) -> None:
    run, content = turn.run, turn.content
    power = next_move(run, content).power + stage(run, content).power + stat(run, content, "power")
    run.fight.power = round(power) + run.fight.elite + max(0, rage(run, content))
    run.fight.beats = stat(run, content, "wait")


def take_turn(turn: Turn) -> None:
    """The foe's turn, between two pieces."""
    fight = turn.run.fight
    fight.due = False
    if fight.health > actions.form_floor(turn):
        call(turn, Moment.BETWEEN)
        if fight.beats <= 0:
            _attack(turn)


def transform(turn: Turn) -> None:
    """A foe whose form has no health left takes its next."""
    fight = turn.run.fight
    if 0 < fight.health <= actions.form_floor(turn):
        fight.form += 1
        turn.events.append(Event(RunEvent.TRANSFORMED, fight.form))
        _enter_form(turn)


def _attack(turn: Turn) -> None:
    run, fight = turn.run, turn.run.fight
    call(turn, Moment.DEFENDING)
    if blocked := min(fight.power, run.shields):
        run.shields -= blocked
        turn.parried += blocked
        turn.events.append(Event(RunEvent.SHIELDED, blocked))
    attack, power = next_move(run, turn.content).attack, fight.power - blocked
    _settle_parries(turn)
    if fight.health <= actions.form_floor(turn):
        return  # it fell to its own blow
    turn.events.append(Event(RunEvent.ATTACKED, power, marks=attack))
    if power:
        _land_attack(turn, attack, power)
    fight.attacks += 1
    announce(turn)
    turn.cause = Event(RunEvent.ATTACKED, power)
    call(turn, Moment.ATTACKED)


def _land_attack(turn: Turn, attack: str, power: int) -> None:
    run = turn.run
    if attack in ("rise", "rubble"):
        actions.raise_rock(turn, power, scattered=attack == "rubble")
        turn.cause = Event(RunEvent.ROSE, min(power, ROWS))
        call(turn, Moment.ROSE)
    elif attack == "rocks":
        for column in shuffled(run.rng, range(COLUMNS))[:power]:
            actions.drop_rock(turn, column)
    elif attack == "hex":  # the very next piece is spared, since the player has planned for it
        run.play.queue[1:1] = [one_of(run.rng, "SZ") for _ in range(min(power, 8))]
    elif attack == "haste":
        run.fight.haste = HASTE_PIECES * power
    else:
        actions.heal(turn, MEND_SHARE * power)


def _settle_parries(turn: Turn) -> None:
    if turn.parried:
        call(turn, Moment.PARRIED)
    turn.parried = 0
    call(turn, Moment.STRUCK)


def pay_bare_spin(turn: Turn, lock: Event) -> None:
    if points := base_points(turn.content.rules, lock):
        actions.open_strike(turn, "clear", points)
        actions.apply_multipliers(turn)
        actions.land_strike(turn, (max(0, lock.cells[0][1]),))


def pay_clear(turn: Turn, event: Event, kind: str) -> None:
    """Count the strike up: the rows, what cards add, what they multiply, then the foe's rule."""
    run, content, tuning = turn.run, turn.content, turn.content.tuning
    turn.clear = Clear(event.rows, event.marks, kind, event.amount >= 4, event.spin)
    call(turn, Moment.JUDGING)
    rows, combo = min(event.amount, 4), run.play.combo
    turn.exp = tuning.exp[min(4, rows + (event.spin is Spin.FULL)) - 1]
    actions.open_strike(turn, "clear", base_points(content.rules, event))
    turn.source = "combo"
    actions.add(turn, tuning.combo_points * max(0, min(combo, LONGEST_COMBO) - 1))
    call(turn, Moment.ADDING)
    call(turn, Moment.MULTIPLYING)
    actions.apply_multipliers(turn)
    call(turn, Moment.GUARDING)
    actions.land_strike(turn, event.rows)

    power = tuning.blunt[3 if turn.clear.four else rows - 1] + (combo >= tuning.blunting_combo)
    power += event.spin is not Spin.NONE
    call(turn, Moment.CLEARED)
    actions.blunt(turn, run.fight.power if event.perfect else power)
    _settle_parries(turn)
    _gain_exp(turn, event.rows)
    _tally_clear(turn, event)


def _tally_clear(turn: Turn, event: Event) -> None:
    run = turn.run
    run.fight.clears, run.fight.last_rows = run.fight.clears + 1, event.amount
    count(run, "fours", event.amount >= 4)
    count(run, "spins", event.spin is not Spin.NONE)
    count(run, "perfect", event.perfect)
    count(run, "dug", terrain.rock_rows(terrain.split_rows(event.marks)))
    reach(run, "combo", run.play.combo)
    reach(run, "streak", run.play.streak)


def lowered(cell: Cell, rows: tuple[int, ...]) -> Cell:
    """Where a cell's place is once those rows have gone."""
    x, y = cell
    return x, min(ROWS - 1, y + sum(row > y for row in rows))


def mines_in(event: Event) -> list[Cell]:
    places = [at for at, mark in enumerate(event.marks) if mark == MINE]
    return [lowered((at % COLUMNS, event.rows[at // COLUMNS]), event.rows) for at in places]


def set_off_bombs(turn: Turn) -> None:
    while turn.bombs:
        _explode(turn, turn.bombs.pop(0))
        _settle_parries(turn)


def _explode(turn: Turn, centre: Cell) -> None:
    run, board = turn.run, turn.run.play.board
    centre, radius = (centre[0], max(0, centre[1])), blast_reach(run, turn.content)
    area = terrain.square(centre, radius)
    hit = [(x, y) for x, y in area if board[y][x] != EMPTY]
    marks = "".join(board[y][x] for x, y in hit)
    turn.bombs += [cell for cell, mark in zip(hit, marks, strict=True) if mark == MINE]
    turn.cause = Event(RunEvent.BLASTED, radius, (centre, *hit), marks=marks)
    turn.events.append(turn.cause)
    count(run, "blasted", len(hit))
    put(board, hit, EMPTY)
    terrain.settle(board, {x for x, _ in area}, area[-1][1])
    turn.exp = len(hit) - marks.count(GARBAGE)
    actions.open_strike(turn, "blast", turn.content.tuning.blast_points * len(hit))
    call(turn, Moment.BLASTING)
    actions.apply_multipliers(turn)
    actions.land_strike(turn, (centre[1],))
    call(turn, Moment.BLASTED)
    _gain_exp(turn, (centre[1],))


def _gain_exp(turn: Turn, rows: tuple[int, ...]) -> None:
    exp = round(turn.exp * (1 + stat(turn.run, turn.content, "exp")))
    turn.run.exp += exp
    turn.events.append(Event(RunEvent.GAINED, exp, rows=rows))


def level_up(turn: Turn) -> None:
    run = turn.run
    while run.picks < MOST_PICKS and run.exp >= (needed := exp_needed(run, turn.content)):
        run.exp, run.level, run.picks = run.exp - needed, run.level + 1, run.picks + 1
        turn.events.append(Event(What.LEVELLED, run.level))
        call(turn, Moment.LEVELLED)
