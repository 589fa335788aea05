"""How far an actor has come through the goals, and which to suggest next."""

from collections import Counter
from collections.abc import Set
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from game.sandbox.common.bounds import Text
from game.sandbox.content.goals import MOST_KINDS, Goal
from game.sandbox.content.nature import HOME_REALM, LEVEL_LANDS
from game.sandbox.content.registry import Content

OUTGROWN = 3  # later steps reached, after which a step of the main road stops being suggested
Standing = Literal["reached", "skipped", "open", "later"]
Tally = Annotated[frozenset[Text], msgspec.Meta(max_length=MOST_KINDS)]


class Journal(msgspec.Struct, frozen=True):
    """What is kept of goals that are not yet reached."""

    pinned: Text = ""
    skipped: frozenset[Text] = frozenset()
    tallies: dict[Text, Tally] = {}  # by goal, what has counted towards it


def goals_of(content: Content, land: str) -> dict[str, Goal]:
    """Those that can be reached in a world of that land."""
    if land in LEVEL_LANDS:  # with no tree, there is not even a first tool
        return {}

    def possible(goal: Goal) -> bool:
        biome = content.biomes.get(getattr(goal.on, "biome", ""))
        place = content.structures.get(getattr(goal.on, "structure", ""))
        there = (not biome or biome.found_in(land)) and (not place or land in place.lands)
        return there and goal.land in (None, land)

    goals = {key: goal for key, goal in content.goals.items() if possible(goal)}
    for key, goal in goals.items():
        after, seen = list(goal.after), {key}
        while lacking := next((each for each in after if each not in goals), None):
            seen.add(lacking)  # what came before it takes its place
            after = [k for k in (*after, *content.goals[lacking].after) if k not in seen]
        goals[key] = goal if after == goal.after else replace(goal, after=after)
    return goals


class Outlook:
    """Any goal can be reached at any time: the branches only decide what is suggested."""

    def __init__(self, goals: dict[str, Goal], reached: Set[str], journal: Journal) -> None:
        self.goals, self.reached, self.journal = goals, reached, journal
        steps = sorted(goal.step for key, goal in goals.items() if goal.step and key in reached)
        passed = steps[-OUTGROWN] if len(steps) >= OUTGROWN else 0
        self._outgrown = {key for key, goal in goals.items() if 0 < goal.step < passed}

    def standing(self, key: str) -> Standing:
        if key in self.reached:
            return "reached"
        if key in self.journal.skipped:
            return "skipped"
        return "open" if all(map(self._cleared, self.goals[key].after)) else "later"

    def _cleared(self, key: str) -> bool:
        """Whether what follows it may be suggested."""
        return key in self.reached or key in self.journal.skipped or key in self._outgrown

    def _premature(self, key: str) -> bool:
        """It follows one that was stumbled on, as the sea is by someone who starts beside it."""
        parents = (self.goals[each] for each in self.goals[key].after if each in self.reached)
        return not all(self._cleared(each) for parent in parents for each in parent.after)

    def tally(self, key: str) -> int:
        return len(self.journal.tallies.get(key, ()))

    def chapter(self, chapter: str) -> list[str]:
        return [key for key, goal in self.goals.items() if goal.chapter == chapter]

    def follower(self, key: str) -> str:
        """The next along its branch, if there is one."""
        following = (k for k in self.chapter(self.goals[key].chapter) if key in self.goals[k].after)
        return next((k for k in following if self.standing(k) == "open"), "")

    def suggestions(self, realm: str) -> list[str]:
        """At most two: the pinned goal or the main road's next, and one from another branch."""
        goals = self.goals
        waiting = [key for key in goals if self.standing(key) == "open"]
        if realm != HOME_REALM:
            waiting = [key for key in waiting if goals[key].realm == realm] or waiting
        road = [key for key in waiting if goals[key].step and key not in self._outgrown]
        done = Counter(goals[key].chapter for key in goals if self._cleared(key))
        aside = [key for key in waiting if key not in road]
        if realm == HOME_REALM:
            aside = [key for key in aside if not self._premature(key)]
        # The most neglected chapter's, so that the suggestion moves on as each is tried.
        aside.sort(key=lambda key: (key in self._outgrown, done[goals[key].chapter]))
        road.sort(key=lambda key: goals[key].step)
        pinned = [self.journal.pinned] * (self.journal.pinned in goals.keys() - self.reached)
        return list(dict.fromkeys([*pinned, *road[:1], *aside[:2], *road[1:2]]))[:2]
