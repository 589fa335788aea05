"""Which words of a list can share a puzzle."""

import itertools
from collections.abc import Iterable, Sequence

from game.words.rules.generation.packing import Space, fit
from game.words.rules.generation.vocabulary import Candidate

MOST_COMPARISONS = 200_000  # in one search, so that no list can stall the game


def fits(space: Space, team: Iterable[Candidate]) -> bool:
    return fit(space, [len(member.word) for member in team])


def gather(lead: Candidate, offered: Iterable[Candidate], count: int) -> list[Candidate]:
    """The lead, then each word on offer that clashes with none before it, up to `count`."""
    team = [lead]
    for candidate in offered:
        if len(team) == count:
            break
        if not any(map(candidate.clashes, team)):
            team.append(candidate)
    return team


def search(
    lead: Candidate, pool: Sequence[Candidate], count: int, space: Space
) -> list[Candidate] | None:
    """A team around `lead` that fits the grid, if there is one. `pool` has its shortest first."""
    if not lead.curated:  # nothing clashes, so if the shortest company will not fit, none will
        team = gather(lead, pool, count)
        return team if len(team) == count and fits(space, team) else None
    comparisons = 0

    def extend(team: list[Candidate], offered: Sequence[Candidate]) -> list[Candidate] | None:
        nonlocal comparisons
        needed = count - len(team)
        if not needed:
            return team if fits(space, team) else None
        comparisons += len(offered)
        left = [candidate for candidate in offered if not candidate.clashes(team[-1])]
        if len({candidate.looks[0] for candidate in left}) < needed:
            return None
        for index, candidate in enumerate(left):
            # No later word is shorter, so if `needed` of this one would not fit, nothing will.
            lightest = itertools.chain(team, [candidate] * needed)
            if comparisons > MOST_COMPARISONS or not fits(space, lightest):
                break
            if found := extend([*team, candidate], left[index + 1 :]):
                return found
        return None

    return extend([lead], pool)


def left_out(pool: Sequence[Candidate], count: int, space: Space) -> Candidate | None:
    """A word that no puzzle of these settings could hold, if there is one."""
    reserve: list[Candidate] = []  # a few short words are company enough for most of a list
    for lead in reversed(pool if pool[0].curated else pool[-1:]):
        team = gather(lead, reserve, count)
        if len(team) < count or not fits(space, team):
            found = search(lead, pool, count, space)
            if not found:
                return lead
            reserve = sorted({*reserve, *found[1:]}, key=lambda each: (len(each.word), each.word))
    return None
