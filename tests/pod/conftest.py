import pytest


@pytest.fixture
def pod(launch):
    """Starts Retro Touch, and unlocks it."""

    def start(*arguments, **options):
        player = launch("--play", "pod", *arguments, **options)
        player.do("date 2030-01-07T00:29:00", "key enter", "wait 0.4")
        return player

    return start
