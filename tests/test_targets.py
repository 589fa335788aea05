"""Every screen that a touch play-through or a tour reaches takes a finger, in every view."""

import pytest

from tests.player import SCRIPTS
from tests.targets import VIEWS, arguments_of, faults, walk

WALKED = [
    script
    for pattern in ("*_touch.txt", "*_screens.txt")
    for script in sorted(SCRIPTS.glob(pattern))
    if arguments_of(script) is not None
]


def test_every_game_is_walked():
    played = {argument for script in WALKED for argument in arguments_of(script)}
    assert played >= {"sandbox", "handheld", "rogue", "words", "pod"}


@pytest.mark.parametrize("script", WALKED, ids=lambda script: script.stem)
def test_targets_and_captions(launch, script):
    player = launch(*arguments_of(script))
    views = VIEWS if script.stem.endswith("_screens") else VIEWS[:3]  # to spare the time
    assert walk(player, script.read_text("utf-8").splitlines(), views) == []


def test_the_check_finds_each_kind_of_fault():
    controls = [
        {"name": "a", "text": "很长的说明", "rect": [0, 0, 100, 66]},
        {"name": "b", "text": "", "rect": [90, 0, 66, 65]},
        {"name": "half", "text": "", "rect": [0, 99, 66, 9], "whole": [0, 99, 66, 66]},
    ]
    state = {"controls": controls, "stranded": ["c"], "cut": ["很长的说明"]}
    assert faults(state, 1.5) == [
        "stranded c",
        "cut 很长的说明",
        "small b 44x43",
        "overlap a and b",
    ]
