"""Achievements: one record for every game, and the tracker that tells when one is earned."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace


class Achievement(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A game's config declares it. `measured` fills in `id` and `reached`."""

    title: str
    how: str
    goal: int | float = 1
    measure: str = ""  # which of the game's own figures must reach the goal
    icon: str = ""
    unlocks: str = ""
    id: str = ""
    reached: int | float = 0

    @property
    def earned(self) -> bool:
        return self.reached >= self.goal


def measured(
    declared: Mapping[str, Achievement], figure: Callable[[str], float | None]
) -> list[Achievement]:
    return [
        replace(each, id=key, reached=figure(each.measure) or 0) for key, each in declared.items()
    ]


def earned_ids(achievements: Iterable[Achievement]) -> list[str]:
    return [each.id for each in achievements if each.earned]


class Tracker:
    def __init__(self, earned: Iterable[str]) -> None:
        self._earned = set(earned)

    def newly_earned(self, achievements: Iterable[Achievement]) -> list[Achievement]:
        """Since it was last asked. One that has been erased can be earned again."""
        earned = [each for each in achievements if each.earned]
        before, self._earned = self._earned, {each.id for each in earned}
        return [each for each in earned if each.id not in before]
