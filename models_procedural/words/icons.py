"""Line icons on a grid of 24, in white, to be tinted."""

import math

from PIL import Image, ImageDraw

from models_procedural.words.strokes import Path, arc, stroke

GRID, WEIGHT = 24, 2.2
SIDE, OVERSAMPLE = 96, 3


def _frame(left: float, top: float, right: float, bottom: float, radius: float) -> Path:
    path = [
        *arc(right - radius, top + radius, radius, 270, 360),
        *arc(right - radius, bottom - radius, radius, 0, 90),
        *arc(left + radius, bottom - radius, radius, 90, 180),
        *arc(left + radius, top + radius, radius, 180, 270),
    ]
    return [*path, path[0]]


def _cog() -> Path:
    angles = (math.tau * step / 96 for step in range(97))
    radii = ((angle, 8.4 + max(-1.2, min(1.2, 2 * math.cos(6 * angle)))) for angle in angles)
    return [
        (12 + radius * math.sin(angle), 12 - radius * math.cos(angle)) for angle, radius in radii
    ]


# fmt: off
ICONS: dict[str, list[Path]] = {
    "back": [[(14.5, 5), (7.5, 12), (14.5, 19)]],
    "refresh": [[*arc(12, 12, 8, 20, 315), (20, 9)], [(20.2, 3.8), (20, 9), (14.8, 9)]],
    "bulb": [[(9.2, 16.5), *arc(12, 9, 6.4, 135, 405), (14.8, 16.5), (9.2, 16.5)],
             [(10, 21), (14, 21)]],
    "tiles": [_frame(x, y, x + 6.8, y + 6.8, 2) for x in (3.3, 13.9) for y in (3.3, 13.9)],
    "calendar": [_frame(3.5, 5, 20.5, 21, 3), [(8, 2.5), (8, 7)], [(16, 2.5), (16, 7)],
                 [(8.5, 13.7), (11, 16.2), (15.5, 11.5)]],
    "trophy": [[(7, 3.5), (17, 3.5), *arc(12, 10, 5, 0, 180), (7, 3.5)], [(12, 15), (12, 20.5)],
               [(8, 20.5), (16, 20.5)], [(7, 6), *arc(7, 7, 4.2, 190, 90)],
               [(17, 6), *arc(17, 7, 4.2, -10, 90)]],
    "share": [arc(5.5, 12, 2.8), arc(18, 5.3, 2.8), arc(18, 18.7, 2.8),
              [(8.2, 10.6), (15.3, 6.8)], [(8.2, 13.4), (15.3, 17.2)]],
    "pencil": [[(3.5, 20.5), (4.7, 15.2), *arc(17.7, 6.3, 2.9, 225, 405), (8.8, 19.3), (3.5, 20.5)],
               [(13.8, 6.2), (17.8, 10.2)]],
    "cog": [_cog(), arc(12, 12, 3)],
    "pause": [[(8.5, 6), (8.5, 18)], [(9.3, 6), (9.3, 18)], [(14.7, 6), (14.7, 18)],
              [(15.5, 6), (15.5, 18)]],
    "review": [[*arc(12, 12, 8.5, 160, -135), (3.7, 8.6)], [(3.4, 3.6), (3.7, 8.6), (8.7, 8.6)],
               [(12, 7.8), (12, 12.4), (15, 14.2)]],
    "printer": [[(7, 8), (7, 3), (17, 3), (17, 8)],
                [(7, 17.5), *arc(5.5, 15, 2.5, 90, 180), *arc(5.5, 10.5, 2.5, 180, 270),
                 *arc(18.5, 10.5, 2.5, 270, 360), *arc(18.5, 15, 2.5, 0, 90), (17, 17.5)],
                _frame(7, 13.5, 17, 21, 1)],
    "screen": [_frame(2.8, 3.5, 21.2, 16, 2.5), [(12, 16), (7.5, 21.3)], [(12, 16), (16.5, 21.3)],
               [(7.5, 12), (10.5, 8.6), (13, 11), (16.5, 7.5)]],
    "eye": [[*arc(12, 16.5, 11, 205, 335), *arc(12, 7.5, 11, 25, 155), (2, 11.9)],
            arc(12, 12, 2.7)],
    "flag": [[(5.5, 21.5), (5.5, 3.5), (19.5, 3.5), (16, 8.5), (19.5, 13.5), (5.5, 13.5)]],
    "more": [arc(x, 12, 0.9) for x in (4.5, 12, 19.5)],
    "down": [[(6, 9), (12, 15), (18, 9)]],
    "arrow": [[(4.5, 12), (19.5, 12)], [(13.5, 6), (19.5, 12), (13.5, 18)]],
    "cross": [[(7, 7), (17, 17)], [(17, 7), (7, 17)]],
}
# fmt: on


def icon(name: str) -> Image.Image:
    scale = SIDE * OVERSAMPLE / GRID
    mask = Image.new("L", (SIDE * OVERSAMPLE,) * 2)
    for path in ICONS[name]:
        stroke(ImageDraw.Draw(mask), [(x * scale, y * scale) for x, y in path], WEIGHT * scale, 255)
    image = Image.new("RGBA", (SIDE, SIDE), "white")
    image.putalpha(mask.reduce(OVERSAMPLE))
    return image
