"""Paints clouds: heaps of round lobes, lit from three sides, for `clouds.vert` to blend."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

Field = NDArray[np.floating[Any]]

WIDTH, HEIGHT = 256, 108
PICTURES = 4  # on a sheet; in the sky's, the last is a cloud seen from below
LIGHTS = np.array([(-0.85, -0.2, 0.5), (0.85, -0.2, 0.5), (0, -0.85, 0.5)], np.float32)  # y is down


def _lobes(rng: np.random.Generator, *, level: bool) -> list[tuple[float, float, float, float]]:
    """x, y, depth and radius. Small lobes bud from large ones, as on a cauliflower."""
    summit, lobes = rng.uniform(-0.28, 0.28), []
    for along in np.linspace(-1, 1, 13):
        swell = np.exp(-4.5 * (along - summit) ** 4) * (1 - along**4)
        radius = 11 + 21 * swell * rng.uniform(0.7, 1)
        y = 54 + rng.uniform(-16, 16) if level else 92 - radius * rng.uniform(0.5, 1.5)
        lobes.append((128 + 98 * along, y, rng.uniform(-8, 8), radius))
    for parents, buds in ((lobes[:], 5), (lobes, 1)):
        for x, y, depth, radius in parents * buds:
            turn, out = rng.uniform(0, 2 * np.pi if level else np.pi), rng.uniform(0.45, 0.92)
            dx, dy = out * np.cos(turn), -out * np.sin(turn)
            forward = depth + 0.85 * radius * np.sqrt(1 - out**2)
            lobes.append(
                (x + radius * dx, y + radius * dy, forward, radius * rng.uniform(0.3, 0.5))
            )
    return lobes


def _blurred(field: Field, radius: float) -> Field:
    image = Image.fromarray((255 * field.clip(0, 1)).astype(np.uint8))
    return np.asarray(image.filter(ImageFilter.GaussianBlur(radius)), np.float32) / 255


def _windblown(picture: Field, rng: np.random.Generator) -> Field:
    """Pushed about by noise, so that no lobe stays a circle."""

    def noise(columns: int, rows: int) -> Field:
        coarse = Image.fromarray(rng.normal(size=(rows, columns)).astype(np.float32))
        return np.asarray(coarse.resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC))

    down, across = np.indices((HEIGHT, WIDTH))
    rows = down + 0.5 + 1.2 * noise(24, 10) + 0.6 * noise(70, 30)
    columns = across + 0.5 + 3.2 * noise(8, 16) + 0.9 * noise(60, 36)
    blown: Field = picture[
        rows.astype(int).clip(0, HEIGHT - 1), columns.astype(int).clip(0, WIDTH - 1)
    ]
    return blown


def _cloud(number: int, *, heap: bool) -> Field:
    level, rng = number == PICTURES - 1 and not heap, np.random.default_rng(number + 5 + 9 * heap)
    down, across = np.indices((HEIGHT, WIDTH), np.float32)
    front = np.full((HEIGHT, WIDTH), -99, np.float32)
    normals = np.zeros((HEIGHT, WIDTH, 3), np.float32)
    for x, y, depth, radius in _lobes(rng, level=level):
        box = tuple(slice(max(0, int(at - radius)), int(at + radius) + 2) for at in (y, x))
        dx, dy = (across[box] - x) / radius, (down[box] - y) / radius
        bulge = np.sqrt(np.maximum(1 - dx * dx - dy * dy, 0))
        nearer = (bulge > 0) & (depth + radius * bulge > front[box])
        front[box][nearer] = (depth + radius * bulge)[nearer]
        normals[box][nearer] = np.dstack((dx, dy, bulge))[nearer]
    body = (front > -99).astype(np.float32)
    mass = _blurred(body, 13)
    lit = _blurred(np.where(body[..., None] > 0, 0.4 + 0.6 * normals @ LIGHTS.T, 0.85), 1.8)
    # The whole heap has a lit side too, and its belly lies in its own shade.
    rise_y, rise_x = np.gradient(mass)
    lit = 0.75 * lit + 0.25 + 9 * np.dstack((rise_x, -rise_x, 0.6 * rise_y))
    alpha = (_blurred(body, 1.7) * 1.5 - 0.45).clip(0, 1) * (2.6 * mass).clip(0, 1)
    if level:
        lit -= 0.6 * mass[..., None] ** 2
    else:
        base = 97 + 3 * np.sin(across / 17 + number) + 2 * np.sin(across / 7)
        lit *= ((base - down) / 46 + 0.12).clip(0.55 if heap else 0, 1)[..., None]
        alpha *= ((base - down) / (42 if heap else 13)).clip(0, 1)
    alpha *= (1.25 - (np.abs(across - WIDTH / 2) / 108) ** 4).clip(0, 1)  # its ends thin away
    rim = np.minimum(np.minimum(down, HEIGHT - 1 - down), np.minimum(across, WIDTH - 1 - across))
    if not level:  # the card narrows to half its width at the top
        rim = np.minimum(rim, (WIDTH / 4 * (1 + down / HEIGHT) - np.abs(across - WIDTH / 2)) / 2)
    picture = _windblown(np.dstack((lit, alpha)), rng)
    picture[..., 3] *= (rim / 4).clip(0, 1)
    return picture


def _image(channels: Field) -> Image.Image:
    return Image.fromarray((255 * channels.clip(0, 1)).astype(np.uint8))


@cache
def sheet(heaps: bool) -> Image.Image:
    """Pictures one under another. Heaps have no underside: they rise out of the sea of cloud."""
    return _image(np.concatenate([_cloud(number, heap=heaps) for number in range(PICTURES)]))


@cache
def billows(size: int = 256) -> Image.Image:
    """The top of a sea of cloud, which repeats: its height, and its slope in x and in y."""
    rng, waves = np.random.default_rng(4), np.fft.fftfreq(size, 1 / size)
    frequency, height = np.hypot(waves, waves[:, None]), np.zeros((size, size))
    for count, weight in ((3, 1), (7, 0.6), (15, 0.28), (32, 0.1)):
        band = np.exp(-((frequency / count - 1) ** 2) * 6)
        octave = np.fft.ifft2(np.fft.fft2(rng.normal(size=(size, size))) * band).real
        height += weight * np.hypot(octave / octave.std(), 0.25)  # round tops, creased hollows
    height = 0.5 + 0.19 * (height - height.mean()) / height.std()
    east, north = (
        0.5 + 1.5 * (np.roll(height, -turn, axis) - np.roll(height, turn, axis))
        for axis, turn in ((1, 1), (0, -1))
    )
    return _image(np.dstack((height, east, north)))
