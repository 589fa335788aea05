"""The program's icon: 方, built of blocks in five colours, on a night-blue tile."""

from PIL import Image, ImageDraw

from models_procedural.color import BLACK, WHITE, mix, rgb, to_bytes

SUPERSAMPLE = 4
TILE = rgb("#1b2635")
COLORS = {
    "r": rgb("#f0645a"), "y": rgb("#ffc94d"), "g": rgb("#7ccf5a"), "b": rgb("#5ab4f0"),
    "p": rgb("#b08cf5"),
}  # fmt: skip
BLOCKS = (
    "...r...",
    "yyyyyyy",
    "..g....",
    "..gbbb.",
    "..g..b.",
    ".g...b.",
    "g..ppp.",
)


def app_icon(size: int) -> Image.Image:
    side = size * SUPERSAMPLE
    image = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, side - 1, side - 1), side // 5, to_bytes(TILE))
    cell = side / (len(BLOCKS) + 2.2)
    for row, line in enumerate(BLOCKS):
        for column, letter in enumerate(line):
            if color := COLORS.get(letter):
                x, y = (column + 1.13) * cell, (row + 1.13) * cell
                shades = (mix(color, BLACK, 0.3), mix(color, WHITE, 0.4), color)
                spans = ((0.2, 0.94), (0, 0.7), (0.1, 0.8))  # the lip, the light, the face
                for shade, (top, bottom) in zip(shades, spans, strict=True):
                    box = (x, y + top * cell, x + 0.94 * cell, y + bottom * cell)
                    pen.rounded_rectangle(box, int(cell / 8), to_bytes(shade))
    return image.reduce(SUPERSAMPLE)
