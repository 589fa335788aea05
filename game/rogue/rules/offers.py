"""The three cards of a level-up."""

from game.rogue.rules.content import Content
from game.rogue.rules.hooks import Moment, call
from game.rogue.rules.state import Run, Turn
from game.tetromino.chance import roll
from game.tetromino.play import Event

CARDS = 3
BUILDS = ("blast", "combo", "four")


def stacks_gained(run: Run, content: Content, key: str) -> int:
    most = content.upgrades[key].most
    gain = 2 if run.doubled else 1
    return min(gain, most - run.owned.get(key, 0)) if most else gain


def is_useful(run: Run, content: Content, key: str) -> bool:
    """Whether it would work now, and take all that the pick is worth."""
    if run.doubled and key == "double_growth":
        return False
    has_room = stacks_gained(run, content, key) == (2 if run.doubled else 1)
    return has_room and all(need in run.owned for need in content.upgrades[key].needs)


def deal(run: Run, content: Content) -> None:
    """Lay out new cards: any evolution that is due, then others than those lying there now."""
    tuning, upgrades = content.tuning, content.upgrades
    begun = {upgrades[key].category for key in run.owned}.intersection(BUILDS)

    def rank(key: str) -> tuple[bool, float]:
        upgrade = upgrades[key]
        if upgrade.rarity == "evolution":
            return True, 1
        weight = tuning.weights[upgrade.rarity]
        weight *= tuning.kindred_weight if upgrade.category in begun else 1
        # The highest of these powers are a weighted draw without replacement.
        return key not in run.offer, roll(run.luck) ** (1 / weight)

    useful = [key for key in upgrades if is_useful(run, content, key)]
    run.offer = sorted(useful, key=rank, reverse=True)[:CARDS]


def reroll(run: Run, content: Content) -> bool:
    if allowed := bool(run.offer and run.rerolls):
        run.rerolls -= 1
        deal(run, content)
    return allowed


def grant(run: Run, content: Content, key: str, stacks: int = 1) -> list[Event]:
    turn = Turn(run, content)
    for _ in range(stacks):
        run.owned[key] = run.owned.get(key, 0) + 1
        call(turn, Moment.PICKED, only=key)
    return turn.events


def pick(run: Run, content: Content, index: int) -> list[Event]:
    """Take a card. If more picks are owed, the next offer is dealt at once."""
    key = run.offer[index]
    stacks = stacks_gained(run, content, key)
    run.doubled, run.offer, run.picks = False, [], run.picks - 1
    events = grant(run, content, key, stacks)
    if run.picks:
        deal(run, content)
    return events
