"""A short romp in each game. The long one is `python -m benchmarks.soak`."""

import json
import subprocess
import sys

import pytest

from tests.player import ROOT

# How long it sweeps the menus and how long it romps, in seconds of game time.
SECONDS = {
    "hub": (8, 10),
    "sandbox": (14, 20),
    "handheld": (16, 40),
    "rogue": (16, 30),
    "pod": (4, 20),
    "words": (16, 20),
}


@pytest.mark.usefixtures("launch")
@pytest.mark.parametrize("place", SECONDS)
def test_nothing_crashes_and_every_target_fits_a_finger(place):
    sweep, romp = SECONDS[place]
    command = [sys.executable, "-m", "tests.monkey", place, f"--sweep={sweep}", f"--seconds={romp}"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    found = json.loads(run.stdout)
    assert not found["faults"], "\n".join(found["faults"])
    assert found["small_targets"] == {}
    assert found["closed_games"] == 0
    assert len([screen for screen in found["screens"] if screen.startswith(place)]) >= 3
