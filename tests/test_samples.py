"""Saves made by each version, which every later one must open whole."""

import json
import shutil

import pytest

from tests.player import ROOT

SAMPLES = sorted(each for each in (ROOT / "tests" / "samples").iterdir() if each.is_dir())


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_a_versions_saves_open_as_they_were(launch, tmp_path, sample):
    """`expected.json` lists script lines, and part of the `game` that they must lead to."""
    for number, check in enumerate(json.loads((sample / "expected.json").read_bytes())):
        folder = shutil.copytree(sample, tmp_path / str(number))
        player = launch("--set", "sandbox.view_distance=32", data_dir=folder, seed=99)
        game = player.do(*check["script"])["game"]
        assert {key: game[key] for key in check["game"]} == check["game"]
        player.quit()
        assert not list(folder.rglob("damaged"))
