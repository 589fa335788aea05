"""The device in small: the hub's card, and the icon."""

from PIL import Image, ImageDraw

STACK = ("..#...", "..##..", "..#...", "......", "#....#", "##.###", "##.###")
OVERSAMPLE = 2


def _device(image: Image.Image, left: float, top: float, unit: float) -> None:
    """It is 60 units wide and 92 high."""
    pen = ImageDraw.Draw(image, "RGBA" if image.mode == "RGB" else None)

    def box(x: float, y: float, w: float, h: float, radius: float, fill: str) -> None:
        corners = (left + x * unit, top + y * unit, left + (x + w) * unit, top + (y + h) * unit)
        pen.rounded_rectangle(corners, radius * unit, fill)

    def key(x: float, y: float, w: float, h: float, radius: float, fill: str, side: str) -> None:
        box(x, y + 1, w, h, radius, side)
        box(x, y, w, h, radius, fill)

    box(0, 0, 60, 92, 8, "#a8760a")
    box(0.5, 0.5, 59, 89.5, 7.6, "#ffe680")
    box(1.4, 1.6, 57.8, 88.4, 7, "#f5c21b")
    box(6, 6.8, 48, 46, 4, "#ffe680")
    box(6, 6, 48, 46, 4, "#2b2c31")
    box(9, 9, 42, 40, 1.2, "#75826a")
    box(9.7, 10, 41.3, 39, 1.2, "#a9b694")
    for row, marks in enumerate(STACK):
        for column, mark in enumerate(marks):
            x, y, ink = 11 + column * 5.2, 11.6 + row * 5.2, "#151a13" if mark == "#" else "#9ca988"
            for inset, fill in ((0, ink), (0.6, "#a9b694"), (1.2, ink)):
                box(x + inset, y + inset, 4.5 - 2 * inset, 4.5 - 2 * inset, 0, fill)
    for row, length in enumerate((5.5, 4, 5.5, 3)):
        box(49.5 - length, 13 + row * 6, length, 2, 0.4, "#151a13")
    key(25, 56, 5, 5, 2.5, "#e5392f", "#8c1a14")
    for x in (33, 41, 49):
        key(x, 56, 5, 5, 2.5, "#25ad51", "#11652c")
    key(13.5, 62, 8, 23, 1.6, "#2470e0", "#103c86")
    key(6, 69.5, 23, 8, 1.6, "#2470e0", "#103c86")
    box(13.5, 70, 8, 12, 0, "#2470e0")
    box(15.3, 71.3, 4.4, 4.4, 2.2, "#1a58b8")
    key(36, 66, 18, 18, 9, "#2470e0", "#103c86")
    ring = [left + 40.5 * unit, top + 70.5 * unit, left + 49.5 * unit, top + 79.5 * unit]
    pen.arc(ring, 0, 295, "white", max(1, round(1.4 * unit)))
    head = ((47.4, 69), (49.8, 73.4), (44.9, 73.2))
    pen.polygon([(left + x * unit, top + y * unit) for x, y in head], "white")


def cover(width: int, height: int) -> Image.Image:
    size = (width * OVERSAMPLE, height * OVERSAMPLE)
    glow = Image.new("RGB", (3, 4), "#3a2315")
    glow.paste("#8a5a34", (1, 1, 2, 3))
    image = glow.resize((48, 64), Image.Resampling.BICUBIC).resize(size, Image.Resampling.BILINEAR)
    unit = min(size[0] / 74, size[1] / 108)
    left, top = size[0] / 2 - 30 * unit, size[1] / 2 - 47 * unit
    shadow = (left + 2 * unit, top + 3 * unit, left + 62.5 * unit, top + 95 * unit)
    ImageDraw.Draw(image, "RGBA").rounded_rectangle(shadow, 9 * unit, (20, 8, 0, 120))
    _device(image, left, top, unit)
    return image.reduce(OVERSAMPLE)


def icon(side: int = 256) -> Image.Image:
    image = Image.new("RGBA", (4 * side, 4 * side))
    unit = 4 * side / 96
    _device(image, 18 * unit, 2 * unit, unit)
    return image.reduce(4)
