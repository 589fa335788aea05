"""Charts made from songs whose notes are known, and the calibration of latency."""

import random

import numpy as np
import pytest

from benchmarks.known_songs import RATE, STYLES, known_song, share_near
from benchmarks.soft_songs import HELD_OUT, TUNED_ON, soft_song
from benchmarks.song_files import FORMATS, encoded, write
from game.engine.errors import PlayerError
from game.engine.jobs import Progress
from game.pod.apps.music.levels import analyse_file
from game.pod.rules.music import onsets
from game.pod.rules.music.calibration import BEAT, COUNT_IN, Calibration
from game.pod.rules.music.charts import DENSITIES, analyse
from game.pod.rules.rhythm import LANES


def analysed(folder, song, suffix=".wav"):
    return analyse_file(
        write(folder / f"a{suffix}", encoded(song.sound, suffix, RATE)), 0, Progress()
    )


@pytest.mark.parametrize("style", STYLES)
def test_nine_notes_in_ten_are_within_30_ms_of_a_true_onset(tmp_path, style):
    song = known_song(STYLES[style], 30, seed=20)
    analysis = analysed(tmp_path, song)
    for difficulty, notes in analysis.charts.items():
        times = sorted({time for time, _ in notes})
        assert share_near(times, song.onsets) >= 0.9
        assert np.diff(times).min() >= DENSITIES[difficulty].gap - 0.002
        assert len(set(notes)) == len(notes)
    easy, medium, hard = (analysis.charts[each] for each in ("easy", "medium", "hard"))
    assert {lane for _, lane in medium} == set(range(LANES))
    assert 0.2 * len(song.onsets) < len(easy) < 0.7 * len(medium) < 0.7 * 0.8 * len(hard)
    assert share_near(song.onsets, [time for time, _ in hard]) >= 0.7


@pytest.mark.parametrize("voice", [TUNED_ON["viola"], TUNED_ON["erhu"], HELD_OUT["sheng"]])
def test_soft_attacks_that_overlap_are_charted_on_time(tmp_path, voice):
    song = soft_song(voice, 40, seed=20)
    times = sorted({time for time, _ in analysed(tmp_path, song).charts["hard"]})
    assert share_near(times, song.onsets) >= 0.9
    assert share_near(song.onsets, times) >= 0.7


@pytest.mark.parametrize("style", ["swing", "tempo step", "tempo glide", "all at once"])
def test_the_beat_is_followed_and_the_easy_chart_keeps_to_it(tmp_path, style):
    song = known_song(STYLES[style], 40, seed=21)
    analysis = analysed(tmp_path, song)
    assert share_near(song.beats, analysis.beats, 0.05) >= 0.9
    assert share_near([time for time, _ in analysis.charts["easy"]], song.beats, 0.05) >= 0.9


@pytest.mark.parametrize("suffix", FORMATS)
def test_no_format_shifts_the_notes(tmp_path, suffix):
    song = known_song(STYLES["plain"], 8, seed=22)
    times = [time for time, _ in analysed(tmp_path, song, suffix).charts["hard"]]
    assert share_near(times, song.onsets, 0.012) >= 0.9


@pytest.mark.parametrize(
    ("sound", "reason"),
    [
        (np.zeros(20 * onsets.RATE), "听不出"),
        (np.random.default_rng(0).normal(0, 3000, 60 * onsets.RATE), "听不出"),
        (8000 * np.sin(np.arange(20 * onsets.RATE) / 9), "听不出"),
        (np.zeros(500), "太短"),
    ],
    ids=["silence", "hiss", "hum", "short"],
)
def test_a_sound_without_notes_is_refused(sound, reason):
    with pytest.raises(PlayerError, match=reason):
        analyse([sound.astype(np.int16)])


def calibrated(late, scatter, count=12):
    rng, calibration = random.Random(1), Calibration()
    for click in range(1, COUNT_IN + count + 1):
        calibration.tap(click * BEAT + late + rng.uniform(-scatter, scatter))
    return calibration.result


@pytest.mark.parametrize("late", [-0.08, 0, 0.18, 0.4])
def test_calibration_finds_how_late_the_taps_are(late):
    assert calibrated(late, 0.03) == pytest.approx(1000 * late, abs=15)


def test_calibration_gives_no_figure_for_wild_or_few_taps():
    assert calibrated(0, 0.25) is None
    assert calibrated(0, 0.01, count=5) is None
