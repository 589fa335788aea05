"""The matches that the player has changed, which hold for later imports too."""

from collections.abc import Mapping

from game.engine.saves.storage import Store

KEY, MOST_KEPT = "sandbox/matches", 2000


def chosen_matches(profile: Store) -> dict[str, str]:
    """By another game's id, the block of ours."""
    return profile.load(KEY, dict[str, str]) or {}


def remember_matches(profile: Store, changed: Mapping[str, str]) -> None:
    older = [pair for pair in chosen_matches(profile).items() if pair[0] not in changed]
    profile.save({KEY: dict([*older, *changed.items()][-MOST_KEPT:])})
