"""Three charts from any song. Every note is an onset that was heard; the beat only ranks them."""

from bisect import bisect, insort
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.errors import PlayerError
from game.pod.rules.music.beats import track_beats
from game.pod.rules.music.onsets import FRAME_SECONDS, Onsets, find_onsets, spectrogram
from game.pod.rules.rhythm import LANES, Note

SHORTEST_SECONDS, LONGEST_SECONDS = 3, 20 * 60
FEWEST_ONSETS = 6
NEAR_BEAT = 0.05  # seconds
HALVES = (1 / 2, 2 / 3)  # of a beat: a straight off-beat, and a swung one
PASSAGE = 2.0  # seconds either side, among which an onset is strong or weak
PHRASE = 12  # notes either side, among which a pitch is high or low
QUICK = 0.3  # seconds; a quicker note than this is never in the same lane
CHORD_ROOM, CHORD_GAP, CHORD_STRENGTH = 0.2, 1.6, 0.6  # free around it; between two; its least


class Density(NamedTuple):
    gap: float  # seconds between two notes, at least
    rate: float  # notes a second, at most
    share: float  # of the next harder chart's notes, at most


DENSITIES = {
    "hard": Density(0.11, 4.6, 1.0),
    "medium": Density(0.21, 2.7, 0.75),
    "easy": Density(0.5, 1.4, 0.62),
}


class Analysis(NamedTuple):
    charts: dict[str, list[tuple[float, int]]]  # by difficulty: each note's time and lane
    beats: list[float]
    seconds: float

    def notes(self, difficulty: str) -> list[Note]:
        return [Note(time, lane) for time, lane in self.charts[difficulty]]


def analyse(chunks: Iterable[NDArray[np.int16]]) -> Analysis:
    """From mono samples at `onsets.RATE`."""
    bands = spectrogram(chunks)
    seconds = len(bands) * FRAME_SECONDS
    if seconds < SHORTEST_SECONDS:
        raise PlayerError(f"这首歌太短了，至少要 {SHORTEST_SECONDS} 秒")
    onsets = find_onsets(bands)
    if len(onsets.times) < FEWEST_ONSETS:
        raise PlayerError("这首歌里听不出清楚的节拍，换一首试试吧")
    beats = track_beats(onsets.envelope)
    weights = _weights(onsets, beats)
    charts, chosen = {}, np.arange(len(weights))
    for difficulty, density in DENSITIES.items():  # each is a part of the one before
        chosen = _thinned(chosen, onsets.times, weights, density)
        charts[difficulty] = _laid_out(onsets, chosen, chords=difficulty == "hard")
    return Analysis(charts, beats.round(3).tolist(), seconds)


def _weights(onsets: Onsets, beats: NDArray[np.float64]) -> NDArray[np.float64]:
    """Strong onsets matter most, and more so on a beat, or halfway."""
    index = np.clip(np.searchsorted(beats, onsets.times) - 1, 0, len(beats) - 2)
    into, length = onsets.times - beats[index], np.diff(beats)[index]

    def near(*shares: float) -> NDArray[np.bool_]:
        away = np.min([np.abs(into - share * length) for share in shares], axis=0)
        return np.asarray(away < NEAR_BEAT)

    accents = np.select([near(0, 1), near(*HALVES)], [2.0, 1.3], 1.0)
    return np.asarray(np.sqrt(onsets.strengths) * accents)


def _thinned(
    among: NDArray[np.intp],
    times: NDArray[np.float64],
    weights: NDArray[np.float64],
    density: Density,
) -> NDArray[np.intp]:
    """The weightiest first, wherever there is room."""
    span = float(times[among[-1]] - times[among[0]])
    most = max(1, min(density.rate * span + 1, density.share * len(among)))
    taken: list[float] = []
    # Judged against its own passage, so that a quiet verse is not emptied to fill the chorus.
    sums = np.concatenate(([0], np.cumsum(weights[among])))
    first, last = (np.searchsorted(times[among], times[among] + way) for way in (-PASSAGE, PASSAGE))
    standing = weights[among] * (last - first) ** 0.75 / (sums[last] - sums[first])
    for time in times[among[np.argsort(-standing, kind="stable")]].tolist():
        place = bisect(taken, time)
        if all(abs(time - other) >= density.gap for other in taken[max(0, place - 1) : place + 1]):
            insort(taken, time)
            if len(taken) >= most:
                break
    return np.searchsorted(times, taken)


def _laid_out(onsets: Onsets, chosen: NDArray[np.intp], *, chords: bool) -> list[tuple[float, int]]:
    """Higher pitches of a phrase lie further right, and no lane has three notes running."""
    times, pitches = onsets.times[chosen].round(3).tolist(), onsets.pitches[chosen]
    gaps = np.diff(times, prepend=-np.inf, append=np.inf)
    notes: list[tuple[float, int]] = []
    lanes, last_chord = [-1, -1], -np.inf
    for number, time in enumerate(times):
        phrase, pitch = pitches[max(0, number - PHRASE) : number + PHRASE + 1], pitches[number]
        below, alike = int((phrase < pitch).sum()), int((phrase == pitch).sum())
        # Equal pitches walk through their share of the lanes, so that a drum solo has all four.
        rank = below + alike * (number * 0.382 % 1 if alike > len(phrase) / 2 else 0.5)
        lane = int(rank * LANES / len(phrase))
        if lane == lanes[-1] and (gaps[number] < QUICK or lane == lanes[-2]):
            step = 1 if pitch > pitches[number - 1] or number % 2 else -1
            lane += step if 0 <= lane + step < LANES else -step
        lanes.append(lane)
        notes.append((time, lane))
        roomy = min(gaps[number : number + 2]) >= CHORD_ROOM and time - last_chord >= CHORD_GAP
        if chords and roomy and onsets.strengths[chosen[number]] >= CHORD_STRENGTH:
            notes.append((time, (lane + 2) % LANES))
            last_chord = time
    return notes
