"""The sound of photo mode."""

import numpy as np

from models_procedural.synth import RATE, Samples


def shutter() -> Samples:
    """Two dry clicks: the blades open, and close."""
    seconds = np.arange(round(0.16 * RATE)) / RATE
    noise = np.diff(np.random.default_rng(7).uniform(-1, 1, len(seconds) + 1))
    clicks = sum(
        loud * np.exp(-140 * np.abs(seconds - at)) * (seconds >= at)
        for at, loud in ((0.0, 0.22), (0.07, 0.16))
    )
    sound: Samples = (clicks * (noise + np.sin(5200 * seconds))).astype(np.float32)
    return sound
