"""Measures how loud each game is as played: `python -m tests.loudness`.

It plays each scene in real time, and meters what OpenAL mixes. The meter here is written apart
from the engine's.
"""

import tempfile
import time
from pathlib import Path

import numpy as np

from models_procedural.synth import RATE
from tests.player import Player

WINDOW = RATE // 8
SECONDS, INPUTS_A_SECOND = 10, 3
# The A curve as IEC 61672 tabulates it: hertz, and decibels.
A_TABLE = {
    10: -70.4, 20: -50.5, 31.5: -39.4, 50: -30.2, 63: -26.2, 100: -19.1, 125: -16.1, 200: -10.9,
    250: -8.6, 400: -4.8, 500: -3.2, 800: -0.8, 1000: 0, 2000: 1.2, 4000: 1.0, 8000: -1.1,
    16000: -6.6,
}  # fmt: skip

STEERING = ["key arrow_left", "key arrow_up", "key arrow_right"]
WORLD = ["tap 新建世界", "tap 创建"]
# The game, the lines that set the scene, and the inputs that are repeated.
SCENES = {
    "handheld": ("handheld", ["key enter"], STEERING),
    "rogue": ("rogue", ["key enter"], STEERING),
    "words": ("words", [], ["key arrow_left", "key enter", "key enter"]),
    "calculator": ("pod", ["key enter", "wait 1", "tap calculator"], ["key 1", "key 2", "key 3"]),
    "walking": ("sandbox", [*WORLD, "down w"], ["key space", "wait 0.01", "wait 0.01"]),
    "digging": ("sandbox", [*WORLD, "look 0 700", "down mouse1"], ["wait 0.01"]),
    "walking to a tune": (
        "sandbox",
        [*WORLD, "wait 12", "down w"],
        ["key space", "wait 0.01", "wait 0.01"],
    ),
}


def a_weighted(sound):
    """The weighted samples, with at least a window of silence after them."""
    length = 1 << (len(sound) + WINDOW).bit_length()
    pitch = np.fft.rfftfreq(length, 1 / RATE)
    curve = np.interp(np.log(pitch + 1e-9), np.log(list(A_TABLE)), list(A_TABLE.values()))
    return np.fft.irfft(np.fft.rfft(sound, length) * 10 ** (curve / 20))


def sounding_level(mix):
    """The A-weighted level while something sounds: windows 10 dB under the mean are pauses."""
    whole = len(mix) // WINDOW * WINDOW
    power = np.square(a_weighted(mix)[:whole]).reshape(-1, WINDOW).mean(axis=1)
    return 10 * np.log10(power[power > power.mean() / 10].mean())


def overall_level(mix):
    """The A-weighted level with the pauses counted."""
    return 10 * np.log10(np.square(a_weighted(mix)[: len(mix)]).mean())


def record(folder, game, opening, inputs):
    """The left channel."""
    config, file = folder / "openal.conf", folder / "mix.wav"
    config.write_text(
        f"[general]\ndrivers=wave\nchannels=stereo\nsample-type=float32\nfrequency={RATE}\n"
        f"[wave]\nfile={file}\n"
    )
    options = ("--play", game, "--set", "sandbox.view_distance=32")
    env = {"ALSOFT_CONF": str(config), "ALSOFT_DRIVERS": "wave"}
    with Player(*options, data_dir=folder, size="640x360", env=env) as player:
        player.do(*opening, "wait 0.5")
        began = time.monotonic()
        for count in range(1, (SECONDS + 1) * INPUTS_A_SECOND):
            player.do(inputs[count % len(inputs)])
            for frame in range(10):  # in small steps, so that cues keep their own rhythm
                player.do(f"wait {0.1 / INPUTS_A_SECOND:.4f}")
                due = began + (count - 1 + (frame + 1) / 10) / INPUTS_A_SECOND
                time.sleep(max(0, due - time.monotonic()))
        data = file.read_bytes().partition(b"data")[2][4:]
    return np.frombuffer(data[: len(data) // 8 * 8], "<f4")[::2][-SECONDS * RATE :]


def main():
    for name, scene in SCENES.items():
        with tempfile.TemporaryDirectory() as folder:
            mix = record(Path(folder), *scene)
        levels = f"{sounding_level(mix):.1f} dBA, {overall_level(mix):.1f} with pauses"
        print(f"{name}: {levels}, peak {np.abs(mix).max():.2f}", flush=True)


if __name__ == "__main__":
    main()
