"""The photograph behind the emoji picker is never noticed."""

import numpy as np
from PIL import Image


def test_the_picture_is_the_same_before_during_and_after(launch, tmp_path):
    player = launch("--play", "words", size="844x390")

    def shot(*lines):
        player.do(*lines, f"shot {tmp_path / 'shot.png'}")
        return np.asarray(Image.open(tmp_path / "shot.png"), int)

    before = shot("tap edit", "tap word.BEAR", "mouse 0 0", "wait 1")
    live = shot("tap pick", "mouse 0 0")
    assert np.abs(shot("wait 1") - live).max() <= 2
    resized = shot("resize 900 400", "wait 0.05")
    assert np.abs(shot("wait 1") - resized).max() <= 2
    after = shot("resize 844 390", "wait 1", "tap close", "mouse 0 0", "wait 1")
    assert (np.abs(after - before).max(axis=2) > 2).mean() < 0.01
