"""Reading a saved run: one from version 0.1.0 gets a foe, and lost content is dropped."""

from msgspec import Struct
from msgspec.structs import replace

from game.rogue.rules import battle, offers, road
from game.rogue.rules.content import Content
from game.rogue.rules.state import Fight, Road, Run, Turn, Visit, exp_needed, stat
from game.tetromino.play import Kind

OLD_STAGES = (0, 1, 3, 4, 7, 8, 9, 11)  # where each timed stage is now; bosses stay bosses
OLD_SECONDS = (110, 130, 80, 140, 80, 140, 120, 100)
OLD_FOE_HEALTH = 0.35  # its cards were not chosen for damage
MOST_SERVED = 0.9  # of a stage, so that there is still a fight
MOST_REFUNDED_PICKS = 20


class OldRun(Struct):
    """What a run of 0.1.0 holds in places that have since moved."""

    held: Kind | None = None
    has_swapped: bool = False
    stage: int = 0
    stage_seconds: float = 0.0


def adopt(run: Run, old: OldRun, content: Content) -> None:
    is_old = not run.fight.foe
    _drop_unknown(run, content)
    if is_old:
        _migrate(run, old, content)
    if not run.fight.foe:
        _meet_foe(run, content)
    if is_old and old.stage < len(OLD_SECONDS):
        _wound(run, content, min(MOST_SERVED, old.stage_seconds / OLD_SECONDS[old.stage]))
    if run.offer and not all(_is_offerable(run, content, key, is_old) for key in run.offer):
        offers.deal(run, content)


def _is_offerable(run: Run, content: Content, key: str, is_old: bool) -> bool:
    return key in content.upgrades and (not is_old or offers.can_work(run, content, key))


def _drop_unknown(run: Run, content: Content) -> None:
    run.owned = {key: stacks for key, stacks in run.owned.items() if key in content.upgrades}
    if run.setup.character not in content.characters:
        run.setup = replace(run.setup, character=next(iter(content.characters)))
    run.setup = replace(
        run.setup, difficulty=max(1, min(run.setup.difficulty, len(content.ladder)))
    )
    ways: list[Road | Visit] = [*run.roads, *filter(None, [run.visit])]
    known = all(way.foe in content.foes and way.stop in ("", *content.stops) for way in ways)
    foe = content.foes.get(run.fight.foe)
    if not (known and foe and run.fight.form < len(foe.forms)):
        run.fight, run.roads, run.visit = Fight(), [], None
    if run.visit:
        run.visit.wares = [key for key in run.visit.wares if key in content.upgrades]
        run.visit.cards = [key for key in run.visit.cards if key in content.upgrades]


def _migrate(run: Run, old: OldRun, content: Content) -> None:
    """Picks beyond those that may wait are paid out as skipped."""
    run.play.held, run.play.hold_used = old.held, old.has_swapped
    beyond = run.stage - len(OLD_STAGES)
    run.stage = OLD_STAGES[run.stage] if beyond < 0 else len(content.tuning.stages) + beyond
    run.foe_health = OLD_FOE_HEALTH
    surplus = max(0, run.picks - battle.MOST_PICKS)
    run.picks -= surplus
    run.exp = min(run.exp, exp_needed(run, content) - 1)
    run.coins = content.tuning.skip_coins * min(surplus, MOST_REFUNDED_PICKS)
    run.coins += content.tuning.rewards["foe"] * min(run.stage, len(content.tuning.stages))
    run.banishes = round(stat(run, content, "banishes"))
    run.counters = {
        key: run.counters[key] for key in ("last_chance", "blast") if key in run.counters
    }


def _wound(run: Run, content: Content, share: float) -> None:
    """The share of its timed stage that had passed counts as damage done."""
    fight, forms = run.fight, len(content.foes[run.fight.foe].forms)
    fight.health = round(fight.full_health * (1 - share))
    fight.form = int(forms * share)


def _meet_foe(run: Run, content: Content) -> None:
    """The board and the queue stay as they were saved, whatever the foe would do on arriving."""
    play = run.play
    board, queue, phase, piece = play.board[:], play.queue[:], play.phase, play.piece
    battle.begin(Turn(run, content), road.foes_at(run, content, run.stage - run.celebrating)[0])
    run.fight.health *= not run.celebrating  # the finale that has just been won
    play.board[:], play.queue[:], play.phase, play.piece = board, queue, phase, piece
