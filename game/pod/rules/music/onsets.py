"""Finds where notes begin, by spectral flux: how much each band has risen since a moment ago.

Passages of slow attacks have a detector of their own, which looks further both ways.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]

RATE = 22_050
WINDOW, HOP = 1024, 220  # samples
FRAME_SECONDS = HOP / RATE
BANDS_AN_OCTAVE, LOWEST, HIGHEST = 12, 43, 10_000
MELODY = (180, 2500)  # hertz
LAG = 2  # frames; windows overlap so much that neighbours hardly differ
FLOOR = 0.003  # of the song's loud bands; what is quieter adds little
PEAK_REACH, AVERAGE_REACH, LEVEL_REACH = 3, 20, 300  # frames either way
LEAST_SHARE = 0.1  # of the strong peaks nearby
ABOVE_NOISE = 7.0  # a peak's least height, in spreads of the flux between peaks
FOOT, SHARP_RISE, LONGEST_RISE = 0.3, 1.4, 7  # of a peak; frames from there for a click; at most
LEAST_FLUX = 1.0
FAINT, BARE_REACH = 0.75, 70  # of both those limits; frames either way with no clear peak
MEMORY, SWELL = 20, 11  # frames: a turn of vibrato; a slow attack
FLICKER, LEAST_SWELL = 0.25, 0.26  # a band's rise that does not count; of the strong swells nearby
SPREAD = 2.0  # a band this far under its neighbour may be that note wavering
BACKDATE = 10  # frames at most
COLLAPSE = 0.8  # of a swell's peak
GROWING, GROWTH = (3, 7), 1.05  # frames after a start; a soft note gains this much between them


class Onsets(NamedTuple):
    times: NDArray[np.float64]
    strengths: Floats  # about 1 for the strong ones of their passage
    pitches: Floats  # the band of the melody's range that rose most
    envelope: Floats  # how much begins in each frame


def _band_edges() -> NDArray[np.intp]:
    """The first bin of each band. Low bands are single bins, and so wider than a semitone."""
    steps = np.arange(int(BANDS_AN_OCTAVE * np.log2(HIGHEST / LOWEST)))
    return np.unique(np.round(LOWEST * 2 ** (steps / BANDS_AN_OCTAVE) * WINDOW / RATE).astype(int))


def spectrogram(chunks: Iterable[NDArray[np.int16]]) -> Floats:
    """Magnitudes by frame and band, from mono chunks at `RATE`. Frame n is centred on n hops."""
    window, edges = np.hanning(WINDOW).astype(np.float32), _band_edges()
    rows, rest = [np.zeros((0, len(edges) - 1), np.float32)], np.zeros(WINDOW // 2, np.float32)
    for chunk in chunks:
        rest = np.concatenate((rest, chunk.ravel()))
        if len(rest) >= WINDOW:
            frames = sliding_window_view(rest, WINDOW)[::HOP]
            power = np.abs(np.fft.rfft(frames * window)) ** 2
            rows.append(np.sqrt(np.add.reduceat(power, edges, axis=1)[:, :-1]))
            rest = rest[len(frames) * HOP :]
    return np.concatenate(rows)


def _around(values: NDArray[Any], reach: int) -> NDArray[Any]:
    return sliding_window_view(np.pad(values, reach, "reflect"), 2 * reach + 1)


def _local(values: Floats, percentiles: list[float]) -> list[Floats]:
    """Percentiles over a few seconds around each frame."""
    frames, step = np.arange(len(values)), LEVEL_REACH // 4
    coarse = np.percentile(_around(values, LEVEL_REACH)[::step], percentiles, axis=1)
    return [np.interp(frames, frames[::step], row).astype(np.float32) for row in coarse]


def _levels(bands: Floats) -> Floats:
    # Each band is measured against its own steady level too, so that hiss does not flicker.
    steady = np.percentile(bands[::8], 20, axis=0).astype(np.float32)
    return np.log(bands + (steady + FLOOR * float(np.percentile(bands[::8], 98)) + 1))


def _widened(level: Floats) -> Floats:
    """Each band's loudest neighbour, or itself."""
    widened = level.copy()
    np.maximum(widened[:, 1:], level[:, :-1], out=widened[:, 1:])
    np.maximum(widened[:, :-1], level[:, 1:], out=widened[:, :-1])
    return widened


def _rises(level: Floats) -> Floats:
    # Against the loudest neighbour, so that vibrato is no new note (Böck and Widmer's SuperFlux).
    before, rises = _widened(level), np.zeros_like(level)
    rises[LAG:] = np.maximum(level[LAG:] - before[:-LAG], 0)
    return rises


def _feet(height: Floats, frames: NDArray[np.intp]) -> Floats:
    """Frames from each peak to where its rise began: a bowed note peaks well after its start."""
    before = height[np.maximum(frames[:, None] - np.arange(LONGEST_RISE + 1), 0)]
    level = FOOT * before[:, 0]
    steps = np.minimum(np.cumprod(before >= level[:, None], axis=1).sum(axis=1), LONGEST_RISE)
    above, below = (before[np.arange(len(frames)), at] for at in (steps - 1, steps))
    part = np.clip((above - level) / np.maximum(above - below, 1e-6), 0, 1)
    return np.asarray(SHARP_RISE - (steps - 1 + part), np.float32)


def _struck(flux: Floats) -> tuple[NDArray[np.intp], Floats, Floats]:
    """The frames at which the flux peaks, how far from each its note began, and the envelope."""
    low, middle, high = _local(flux, [15, 50, 99])
    height = flux - np.median(_around(flux, AVERAGE_REACH), axis=1)
    peaks = (flux >= _around(flux, PEAK_REACH).max(axis=1)) & (
        height > LEAST_SHARE * (high - middle)
    )
    clear = peaks & (height > np.maximum(ABOVE_NOISE * (middle - low), LEAST_FLUX))
    # A soft passage has no clear peak for seconds on end, and makes do with fainter ones.
    bare = np.convolve(clear, np.ones(2 * BARE_REACH + 1))[BARE_REACH:-BARE_REACH] < 1
    faint = (
        bare
        & peaks
        & (height > np.maximum(FAINT * ABOVE_NOISE * (middle - low), FAINT * LEAST_FLUX))
    )
    frames = np.flatnonzero((clear | faint)[1:-1]) + 1
    # The vertex of a parabola through three frames places a peak between them.
    left, top, right = flux[frames - 1], flux[frames], flux[frames + 1]
    shift = 0.5 * (left - right) / np.minimum(left - 2 * top + right, -1e-6)
    shift = np.minimum(shift, _feet(height, frames))
    envelope = np.maximum(height, 0) / np.maximum(high - middle, LEAST_FLUX)
    return frames, shift.astype(np.float32), envelope


def _swelled(level: Floats) -> tuple[NDArray[np.intp], Floats, Floats]:
    """The same for slow attacks, by how far each band is about to pass its recent highest.

    Vibrato and the beating of overlapping notes only come back to where they have been.
    """
    padded = np.pad(level, ((MEMORY, SWELL), (0, 0)), "edge")
    highest = padded[: len(level)].copy()
    for age in range(1, MEMORY + 1):
        np.maximum(highest, padded[age : age + len(level)], out=highest)
    highest = np.maximum(highest, _widened(highest) - SPREAD)
    novelty = np.maximum(padded[MEMORY + SWELL :] - highest - FLICKER, 0).sum(axis=1)
    middle, high = _local(novelty, [50, 99])
    envelope = novelty / np.maximum(high, LEAST_FLUX)
    peaks = (novelty >= _around(novelty, SWELL).max(axis=1)) & (envelope > LEAST_SWELL)
    frames = np.flatnonzero(peaks & (novelty > np.maximum(ABOVE_NOISE * middle, LEAST_FLUX)))
    # It collapses as soon as the new note is itself part of the past.
    after = novelty[np.minimum(frames[:, None] + np.arange(SWELL), len(level) - 1)]
    shift = np.cumprod(after >= COLLAPSE * after[:, :1], axis=1).sum(axis=1) - 1
    return frames, shift.astype(np.float32), envelope


def _soft_passages(bands: Floats, rises: Floats, frames: NDArray[np.intp]) -> NDArray[np.bool_]:
    """For each frame, whether most of what begins around it goes on growing after its start."""
    early, late = (
        (rises[frames] * bands[np.minimum(frames + wait, len(bands) - 1)]).sum(axis=1)
        for wait in GROWING
    )
    votes = np.zeros(len(bands), np.float32)
    votes[frames] = rises[frames].sum(axis=1) * np.where(late > GROWTH * early, 1, -1)
    near = _around(votes, LEVEL_REACH)
    return np.asarray((near.sum(axis=1) > 0) & (_around(votes > 0, LEVEL_REACH).sum(axis=1) > 1))


def _backdated(swells: NDArray[Any], strikes: NDArray[Any]) -> NDArray[Any]:
    """A swell is never early, so a rise in the flux just before it is where its note began."""
    first = strikes[np.minimum(np.searchsorted(strikes, swells - BACKDATE), len(strikes) - 1)]
    return np.where((first < swells - 2) & (first >= swells - BACKDATE), first, swells)


def find_onsets(bands: Floats) -> Onsets:
    level = _levels(bands)
    rises = _rises(level)
    frames, shift, envelope = _struck(rises.sum(axis=1))
    if (soft := _soft_passages(bands, rises, frames)).any():
        slow_frames, slow_shift, slow_envelope = _swelled(level)
        slow_shift = _backdated(slow_frames + slow_shift, frames + shift) - slow_frames
        kept = np.concatenate((~soft[frames], soft[slow_frames]))
        frames = np.concatenate((frames, slow_frames))[kept]
        shift = np.concatenate((shift, slow_shift))[kept]
        order = np.argsort(frames + shift)
        frames, shift = frames[order], shift[order]
        envelope = np.where(soft, slow_envelope, envelope)
    first, last = np.searchsorted(_band_edges(), np.array(MELODY) * WINDOW / RATE)
    later = np.minimum(frames + 2 * LAG, len(bands) - 1)
    gain = bands[later, first:last] - bands[np.maximum(frames - 2 * LAG, 0), first:last]
    times = (frames + shift) * FRAME_SECONDS
    return Onsets(times, envelope[frames], gain.argmax(axis=1).astype(np.float32), envelope)
