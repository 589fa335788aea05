"""The three cards of a pick, and what can be done with them: take, reroll, banish or skip."""

from collections.abc import Collection

from game.rogue.rules.actions import Moment, earn
from game.rogue.rules.content import BUILDS, Content, PickKind
from game.rogue.rules.hooks import call
from game.rogue.rules.state import Run, Turn, count, curses, reach, slots, slotted
from game.tetromino.chance import roll
from game.tetromino.play import Event

CARDS = 3
FULL_SLOTS_WEIGHT = 0.3  # for a card that would cost the player another


def owed(run: Run) -> int:
    return run.picks + len(run.gifts)


def pick_kind(run: Run) -> PickKind:
    return run.gifts[0] if run.gifts and not run.picks else "level"


def stacks_gained(run: Run, content: Content, key: str) -> int:
    most = content.upgrades[key].most
    gain = 2 if run.doubled and key != "double_growth" else 1
    return max(0, min(gain, most - run.owned.get(key, 0))) if most else gain


def needs_room(run: Run, content: Content, key: str) -> bool:
    new = content.upgrades[key].slot and key not in run.owned
    return new and len(slotted(run, content)) >= slots(run, content)


def dependents(run: Run, content: Content, key: str) -> list[str]:
    return [other for other in run.owned if key in content.upgrades[other].needs]


def discardable(
    run: Run, content: Content, wanted: str = "", *, last_resort: bool = False
) -> list[str]:
    """Slotted cards that no other depends on, those with the fewest stacks first.

    If there are none, the `last_resort` is those whose dependents can go with them.
    """
    needed = content.upgrades[wanted].needs if wanted else ()
    cards = [key for key in slotted(run, content) if key not in needed]
    spare = [key for key in cards if not dependents(run, content, key)]
    if last_resort and not spare:
        # Only a dependent that nothing needs in turn, so that no third card is left idle.
        spare = [
            key
            for key in cards
            if not any(dependents(run, content, each) for each in dependents(run, content, key))
        ]
    return sorted(spare, key=lambda key: (run.owned[key], run.dealt.get(key, 0)))


def can_work(run: Run, content: Content, key: str, *, last_resort: bool = False) -> bool:
    """Whether it would do something from now on, and there is a way to take it."""
    upgrade = content.upgrades[key]
    if key in run.setup.locked or key in run.banished or not stacks_gained(run, content, key):
        return False
    if not all(need in run.owned for need in upgrade.needs):
        return False
    if upgrade.when == "shields" and not (run.shields or "mason" in run.owned):
        return False
    ahead = len(content.tuning.stages) - 1 - run.stage  # below 0 in endless play
    if 0 <= ahead < {"shops": 2, "stages": 1}.get(upgrade.when or "", 0):
        return False
    if key == "shield" and run.shields >= content.tuning.most_shields:
        return False
    if key == "double_growth" and run.doubled:
        return False
    return not needs_room(run, content, key) or bool(
        discardable(run, content, key, last_resort=last_resort)
    )


def draw(
    run: Run, content: Content, kind: PickKind, number: int, avoid: Collection[str] = ()
) -> list[str]:
    """Any evolution that is due, then cards that suit the pick, by weight."""
    tuning, upgrades = content.tuning, content.upgrades
    begun = {upgrades[key].category for key in run.owned if upgrades[key].most} & set(BUILDS)

    def rank(key: str) -> tuple[bool, bool, bool, float]:
        upgrade = upgrades[key]
        suits = {
            "level": True,
            "rare": upgrade.rarity in ("rare", "epic", "evolution"),
            "forge": key in run.owned and bool(upgrade.most),
        }[kind]
        whole = stacks_gained(run, content, key) == 1 + run.doubled
        weight = tuning.weights[upgrade.rarity] * (1 if key in run.owned else upgrade.weight)
        weight *= tuning.kindred_weight if upgrade.category in begun else 1
        weight *= FULL_SLOTS_WEIGHT if needs_room(run, content, key) else 1
        # The highest of these powers are a weighted draw without replacement.
        return suits, whole, key not in avoid, roll(run.rng) ** (1 / weight)

    cards = [key for key in upgrades if can_work(run, content, key)]
    cards.sort(key=rank, reverse=True)
    if len(cards) < CARDS:  # every slot holds a card that another needs, and the rest have run out
        costly = [key for key in upgrades if can_work(run, content, key, last_resort=True)]
        cards += sorted((key for key in costly if key not in cards), key=rank, reverse=True)
    return cards[:number]


def deal(run: Run, content: Content) -> None:
    """Lay out three cards, other than those lying there now."""
    drawn = draw(run, content, pick_kind(run), len(content.upgrades), run.offer)
    cards, free = drawn[:CARDS], [key for key in drawn if not needs_room(run, content, key)]
    if free and free[0] not in cards:  # one, at least, costs no other card
        cards[-1] = free[0]
    # Only a run that has banished nearly every card needs these, which can always be taken.
    spares = [key for key, card in content.upgrades.items() if not card.most and key not in cards]
    run.offer = (cards + spares)[:CARDS]
    if content.upgrades[run.offer[1]].category == "curse":  # Enter takes the middle card
        run.offer[1], run.offer[2] = run.offer[2], run.offer[1]


def can_reroll(run: Run, content: Content) -> bool:
    return run.rerolls > 0 or run.coins >= content.tuning.reroll_price


def reroll(run: Run, content: Content) -> bool:
    if allowed := bool(run.offer) and can_reroll(run, content):
        run.coins -= 0 if run.rerolls else content.tuning.reroll_price
        run.rerolls = max(0, run.rerolls - 1)
        deal(run, content)
    return allowed


def banish(run: Run, content: Content, index: int) -> bool:
    """Take a card out of the run for good, and lay another in its place."""
    if not (run.offer and run.banishes):
        return False
    drawn = draw(run, content, pick_kind(run), CARDS + 1, run.offer)
    if not (others := [key for key in drawn if key not in run.offer]):
        return False
    run.banishes -= 1
    run.banished.append(run.offer[index])
    run.offer[index] = others[0]
    count(run, "banished")
    return True


def skip(run: Run, content: Content) -> list[Event]:
    turn = Turn(run, content)
    earn(turn, content.tuning.skip_coins)
    _spend_pick(run, content)
    return turn.events


def grant(run: Run, content: Content, key: str, stacks: int = 1) -> list[Event]:
    turn = Turn(run, content)
    for _ in range(stacks):
        run.owned[key] = run.owned.get(key, 0) + 1
        call(turn, Moment.PICKED, only=key)
    reach(run, "curses", len(curses(run, content)))
    return turn.events


def lose(run: Run, key: str) -> None:
    del run.owned[key]
    run.counters.pop(key, None)
    run.armed &= key != "blast"
    run.gilded &= key != "bounty"


def take(run: Run, content: Content, key: str, discard: str | None = None) -> list[Event]:
    """With every slot full, `discard` is sold to make room; by default, the least used card."""
    turn, stacks = Turn(run, content), stacks_gained(run, content, key)
    if needs_room(run, content, key):
        discard = discard or discardable(run, content, key, last_resort=True)[0]
        earn(turn, refund(run, content, discard))
        for lost in (discard, *dependents(run, content, discard)):
            lose(run, lost)
    run.doubled = False
    return turn.events + grant(run, content, key, stacks)


def refund(run: Run, content: Content, key: str) -> int:
    return content.tuning.discard_coins * min(run.owned[key], content.upgrades[key].most)


def pick(run: Run, content: Content, index: int, discard: str | None = None) -> list[Event]:
    events = take(run, content, run.offer[index], discard)
    _spend_pick(run, content)
    return events


def _spend_pick(run: Run, content: Content) -> None:
    """If more picks are owed, the next offer is dealt at once."""
    if run.picks:
        run.picks -= 1
    elif run.gifts:
        del run.gifts[0]
    run.offer = []
    if owed(run):
        deal(run, content)
