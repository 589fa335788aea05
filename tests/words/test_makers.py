import numpy as np
import pytest

from game.words.rules.puzzle import COUNTS, SIZES
from models_procedural.words import sounds
from models_procedural.words.cover import cover


@pytest.mark.parametrize("size", [(1, 1), (240, 320), (300, 100), (750, 1000)])
def test_the_cover_comes_in_any_size(size):
    assert cover(*size).size == size


def test_sounds_are_audible_and_end_without_a_click():
    effects = [sounds.letter(SIZES[-1]), sounds.found(1), sounds.found(COUNTS[-1])]
    for sound in (*effects, sounds.miss(), sounds.hint(), sounds.deal(), sounds.fanfare()):
        assert 0.2 < np.abs(sound).max() < 1 and abs(sound[-1]) < 0.01
    loop = sounds.music()
    assert abs(loop[0] - loop[-1]) <= np.abs(np.diff(loop)).max()
