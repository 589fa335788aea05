import msgspec
import numpy as np
import pytest

from game.engine.content import load_config
from models_procedural.rogue.instruments import PITCHED
from models_procedural.rogue.music import Score, Tune, music
from models_procedural.synth import RATE, hertz

SCORE = load_config("rogue/music.toml", Score)


@pytest.mark.parametrize("name", SCORE.pieces)
def test_a_loop_lasts_a_minute_without_gap_or_click(name):
    sound = music(SCORE, name)
    assert len(sound) >= 60 * RATE
    seconds = sound[: len(sound) // RATE * RATE].reshape(-1, RATE)
    assert 0.015 < seconds.std(axis=1).min() < seconds.std(axis=1).max() < 0.2
    assert abs(sound[0] - sound[-1]) < 0.1
    assert len(set(SCORE.pieces[name].form)) == len(SCORE.pieces[name].form)


def test_no_two_pieces_share_a_tune():
    tunes = [tune.notes for piece in SCORE.pieces.values() for tune in piece.tunes.values()]
    assert len(set(tunes)) == len(tunes)
    assert {"nian", "bone", "bull", "dragon", "zhulong", "taotie"} <= SCORE.pieces.keys()


@pytest.mark.parametrize("name", PITCHED)
def test_instruments_are_in_tune(name):
    spectrum = np.abs(np.fft.rfft(PITCHED[name](69, 0.45), RATE))
    harmonic = spectrum.argmax() / hertz(69)
    assert harmonic == pytest.approx(round(harmonic), rel=0.015)


def test_a_short_bar_is_refused():
    with pytest.raises(msgspec.ValidationError, match="eighth"):
        msgspec.convert({"notes": "1-2-3--", "roots": "1"}, Tune)
