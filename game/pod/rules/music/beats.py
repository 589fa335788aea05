"""Follows the beat through changes of tempo: a tempo curve first, then beats that keep to it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.pod.rules.music.onsets import FRAME_SECONDS, Floats

SHORTEST, LONGEST, LIKELIEST = 30, 100, 52  # frames to a beat: 200, 60 and 115 beats a minute
SPREAD = 0.8  # octaves either side of the likeliest
SPAN, STRIDE = 800, 100  # frames that one reading of the tempo covers; between readings
DRIFT_COST, JUMP_COST = 6.0, 1.2  # for each octave that the tempo moves; for any leap at most
TIGHTNESS = 60.0  # the cost of a beat that is early or late


def _periods(envelope: Floats) -> NDArray[np.intp]:
    """The length of a beat at each frame: the best path through local autocorrelations."""
    smooth = np.convolve(envelope, np.hanning(7), "same")
    spans = sliding_window_view(np.pad(smooth, SPAN // 2), SPAN)[::STRIDE]
    spans = (spans - spans.mean(axis=1, keepdims=True)) * np.hanning(SPAN)
    echoes = np.fft.irfft(np.abs(np.fft.rfft(spans, 2 * SPAN)) ** 2)
    echoes /= np.maximum(echoes[:, :1], 1e-9)
    periods = np.arange(SHORTEST, LONGEST + 1)
    octaves = np.log2(periods / LIKELIEST)
    fit = (echoes[:, periods] + 0.5 * echoes[:, 2 * periods]) * np.exp(-((octaves / SPREAD) ** 2))
    cost = np.minimum(DRIFT_COST * np.abs(octaves[:, None] - octaves), JUMP_COST)
    score, origins = fit[0], []
    for reading in fit[1:]:
        options = score - cost
        origins.append(options.argmax(axis=1))
        score = options.max(axis=1) + reading
    path = [int(score.argmax())]
    for origin in reversed(origins):
        path.append(origin[path[-1]])
    nearest = np.minimum((np.arange(len(envelope)) + STRIDE // 2) // STRIDE, len(path) - 1)
    found: NDArray[np.intp] = periods[path[::-1]][nearest]
    return found


def track_beats(envelope: Floats) -> NDArray[np.float64]:
    """The times of the beats, by dynamic programming (Ellis, 2007) with a tempo that may change."""
    periods = _periods(envelope).tolist()
    costs = {
        period: TIGHTNESS * np.log(np.arange(2 * period, period // 2, -1) / period) ** 2
        for period in set(periods)
    }
    pad = 2 * LONGEST
    score = np.concatenate((np.zeros(pad), np.convolve(envelope, np.hanning(5), "same")))
    previous = [0] * len(score)
    for frame, period in enumerate(periods, pad):
        options = score[frame - 2 * period : frame - period // 2] - costs[period]
        best = int(options.argmax())
        score[frame] += options[best]
        previous[frame] = frame - 2 * period + best
    frame, beats = len(score) - LONGEST + int(score[-LONGEST:].argmax()), []
    while frame >= pad:
        beats.append(frame - pad)
        frame = previous[frame]
    return np.multiply(beats[::-1], FRAME_SECONDS, dtype=np.float64)
