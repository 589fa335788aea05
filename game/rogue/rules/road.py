"""Between fights: the choice of road, and the shop, the rest and the events on the way."""

from game.rogue.rules import actions, battle, offers
from game.rogue.rules.content import BOSSES, Content, Option, Outcome, stage_at
from game.rogue.rules.state import Road, RoadKind, Run, Turn, Visit, curses, slots, stat
from game.tetromino.board import ROWS
from game.tetromino.chance import Chance, one_of, roll, shuffled
from game.tetromino.play import Event

SHOP, REST = "shop", "rest"
ROADS, WARES = 3, 3
ROCK_CEILING = 14  # a stop never raises the stack past this


def _stage_rng(run: Run, stage: int) -> Chance:
    """Roads depend on the seed alone, so that one seed shows everyone the same first ones."""
    return Chance(int(roll(Chance(run.setup.seed * 1000 + stage)) * 2**53))


def foes_at(run: Run, content: Content, stage: int) -> list[str]:
    """Those that could be met there, in random order; any not yet met come first."""
    rank = stage_at(content.tuning, stage).rank
    ranks = ("opener", "foe") if rank == "foe" else (rank,)
    foes = [key for key, foe in content.foes.items() if foe.rank in ranks]
    return sorted(shuffled(_stage_rng(run, stage), foes), key=run.met.count)


def next_boss(run: Run, content: Content) -> tuple[int, str]:
    """The stage of the boss ahead, and who it is."""
    stage = run.stage
    while stage_at(content.tuning, stage).rank not in BOSSES:
        stage += 1
    return stage, foes_at(run, content, stage)[0]


def lay_roads(run: Run, content: Content) -> None:
    """Three different kinds of road. Before a boss they are the rest, the shop and an event."""
    rng, foes = _stage_rng(run, -run.stage), foes_at(run, content, run.stage)
    kinds: list[RoadKind] = ["rest", "shop", "event"]
    if next_boss(run, content)[0] == run.stage:
        foes = foes[:1] * ROADS
    else:
        kinds = [*shuffled(rng, kinds)[: ROADS - 1], "elite"]
    events = shuffled(rng, [key for key in content.stops if key not in (SHOP, REST)])
    stops = {"event": min(events, key=run.visited.count), "shop": SHOP, "rest": REST}
    run.roads = [Road(k, foe, stops.get(k, "")) for k, foe in zip(kinds, foes, strict=False)]


def take_road(run: Run, content: Content, index: int) -> list[Event]:
    turn, road = Turn(run, content), run.roads[index]
    run.roads = []
    if not road.stop:
        battle.begin(turn, road.foe, elite=road.kind == "elite")
        return turn.events
    run.visit = Visit(road.stop, road.foe)
    run.visited.append(road.stop)
    if road.stop == SHOP:
        drawn = offers.draw(run, content, "level", len(content.upgrades))
        usable = (key for key in drawn if offers.can_work(run, content, key))
        run.visit.wares = [k for k in usable if content.upgrades[k].category != "curse"][:WARES]
    return turn.events


def leave(run: Run, content: Content) -> list[Event]:
    turn, visit = Turn(run, content), run.visit
    assert visit
    run.visit = None
    battle.begin(turn, visit.foe, wound=visit.wound)
    return turn.events


def price(run: Run, content: Content, key: str) -> int:
    """Of a ware or an option of the present stop."""
    assert run.visit
    options = content.stops[run.visit.stop].options
    if key in run.visit.wares:
        listed = content.tuning.prices[content.upgrades[key].rarity]
    else:
        listed = options[key].price
    return round(listed * (1 + stat(run, content, "price") * (run.visit.stop == SHOP)))


def obstacle(run: Run, content: Content, key: str) -> str:
    """Why a ware or an option cannot be had: an id, or nothing."""
    visit = run.visit
    assert visit
    if key in visit.taken or visit.outcome is not None:
        return "taken"
    if key in visit.wares:
        lack = "" if offers.can_work(run, content, key) else "useless"
    else:
        lack = _lack(run, content, content.stops[visit.stop].options[key])
    return lack or ("coins" if price(run, content, key) > run.coins else "")


def _lack(run: Run, content: Content, option: Option) -> str:
    tuning, upgrades = content.tuning, content.upgrades
    growing = any(0 < stacks < upgrades[key].most for key, stacks in run.owned.items())
    for outcome in option.outcomes:
        lacks = {
            "curse": outcome.cleanse and not curses(run, content),
            "cursed": outcome.curse and not _new_curses(run, content),
            "card": outcome.offering and not offers.discardable(run, content),
            "forge": "forge" in outcome.picks and not growing,
            "slots": outcome.slots and slots(run, content) >= tuning.most_slots,
            "shields": option.price and outcome.shields and run.shields >= tuning.most_shields,
        }
        if lack := next((name for name, lacking in lacks.items() if lacking), ""):
            return lack
    return ""


def _new_curses(run: Run, content: Content) -> list[str]:
    every = (key for key, card in content.upgrades.items() if card.category == "curse")
    return [key for key in every if offers.can_work(run, content, key)]


def choose(run: Run, content: Content, key: str, discard: str | None = None) -> list[Event]:
    """Buy a ware, or take an option. Outside the shop, one choice is all there is."""
    turn, visit = Turn(run, content), run.visit
    if not visit or obstacle(run, content, key):
        return []
    actions.earn(turn, -price(run, content, key))
    visit.taken.append(key)
    if key in visit.wares:
        return turn.events + offers.take(run, content, key, discard)
    outcomes = content.stops[visit.stop].options[key].outcomes
    number = one_of(run.rng, range(len(outcomes)))
    visit.outcome = None if visit.stop == SHOP else number
    _apply(turn, visit, outcomes[number])
    return turn.events


def _apply(turn: Turn, visit: Visit, outcome: Outcome) -> None:
    run, content = turn.run, turn.content
    actions.earn(turn, outcome.coins)
    actions.gain_shields(turn, outcome.shields)
    run.rerolls += outcome.rerolls
    run.banishes += outcome.banishes
    run.extra_slots += outcome.slots
    visit.wound += outcome.wound
    if outcome.wipe:
        run.play.above.clear()
        actions.sweep(turn, ROWS)
    actions.raise_safely(turn, outcome.rows, ROCK_CEILING)
    if outcome.cleanse or outcome.offering:
        key = curses(run, content)[-1] if outcome.cleanse else offers.discardable(run, content)[0]
        offers.lose(run, key)
        visit.cards.append(key)
    if outcome.curse:
        visit.cards.append(key := one_of(run.rng, _new_curses(run, content)))
        turn.events += offers.grant(run, content, key)
    if outcome.picks:
        run.gifts += outcome.picks
        offers.deal(run, content)
