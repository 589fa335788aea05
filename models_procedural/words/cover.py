"""The hub's card: a winking face over a small grid, in which its word has been found."""

from PIL import Image, ImageDraw

from models_procedural.words.strokes import Path, Point, arc, stroke

INK, FACE_INK = "#27305c", "#6b3a12"
GRID = ("WEYL", "TIAZ", "HMNE", "AVFK")  # WINK runs down the diagonal
# fmt: off
LETTERS: dict[str, list[Path]] = {
    "A": [[(-1, 1), (0, -1), (1, 1)], [(-0.6, 0.4), (0.6, 0.4)]],
    "E": [[(0.7, -1), (-0.7, -1), (-0.7, 1), (0.7, 1)], [(-0.7, 0), (0.5, 0)]],
    "F": [[(0.7, -1), (-0.7, -1), (-0.7, 1)], [(-0.7, 0.1), (0.5, 0.1)]],
    "H": [[(-0.8, -1), (-0.8, 1)], [(0.8, -1), (0.8, 1)], [(-0.8, 0), (0.8, 0)]],
    "I": [[(0, -1), (0, 1)]],
    "K": [[(-0.7, -1), (-0.7, 1)], [(0.7, -1), (-0.6, 0), (0.8, 1)]],
    "L": [[(-0.6, -1), (-0.6, 1), (0.7, 1)]],
    "M": [[(-1, 1), (-1, -1), (0, 0.4), (1, -1), (1, 1)]],
    "N": [[(-0.8, 1), (-0.8, -1), (0.8, 1), (0.8, -1)]],
    "T": [[(-0.9, -1), (0.9, -1)], [(0, -1), (0, 1)]],
    "V": [[(-0.9, -1), (0, 1), (0.9, -1)]],
    "W": [[(-1.25, -1), (-0.65, 1), (0, -0.6), (0.65, 1), (1.25, -1)]],
    "Y": [[(-0.9, -1), (0, 0.1), (0.9, -1)], [(0, 0.1), (0, 1)]],
    "Z": [[(-0.8, -1), (0.8, -1), (-0.8, 1), (0.8, 1)]],
}
CONFETTI = (
    (-39, -47, 3, -3, "#ff7fa8"), (-27, -58, 3, 2, "#ffffff"), (-29, -35, -2, 3, "#8a7bff"),
    (37, -52, -3, -3, "#35dc82"), (26, -60, 3, -2, "#ffc21f"), (42, -37, 3, 2, "#ff7fa8"),
    (-43, -31, 0, 0, "#ffffff"), (29, -45, 0, 0, "#ffffff"), (-41, -60, 0, 0, "#ffc21f"),
)
# fmt: on
PITCH, TOP = 19, -9  # of the grid's cells, on a card 100 wide with its origin in the middle
LARGEST_OVERSAMPLED = 500_000  # pixels


class _Easel:
    def __init__(self, image: Image.Image) -> None:
        self._draw, self._middle = ImageDraw.Draw(image), (image.width / 2, image.height / 2)
        self._unit = min(image.width / 100, image.height / 133)

    def _at(self, x: float, y: float) -> Point:
        return self._middle[0] + x * self._unit, self._middle[1] + y * self._unit

    def square(self, x: float, y: float, half: float, radius: float, ink: str) -> None:
        corners = (self._at(x - half, y - half), self._at(x + half, y + half))
        self._draw.rounded_rectangle(corners, int(radius * self._unit), ink)

    def disc(self, x: float, y: float, radius: float, ink: str) -> None:
        self._draw.circle(self._at(x, y), radius * self._unit, ink)

    def line(self, path: Path, width: float, ink: str) -> None:
        stroke(self._draw, [self._at(*point) for point in path], width * self._unit, ink)


def _grid(easel: _Easel) -> None:
    middle = TOP + 1.5 * PITCH
    for drop, half, ink in ((2, 42, "#a9b6f2"), (0, 42, "#ffffff"), (0, 40.8, "#dbe2fb")):
        easel.square(0, middle + drop, half, half - 34, ink)
    cells = [
        ((column - 1.5) * PITCH, TOP + row * PITCH, letter)
        for row, letters in enumerate(GRID)
        for column, letter in enumerate(letters)
    ]
    for x, y, _ in cells:
        easel.square(x, y + 0.8, 8.6, 4, "#bcc7f0")
        easel.square(x, y, 8.6, 4, "#ffffff")
    for width, ink in ((16.4, "#24c06e"), (15, "#5fe6a0")):
        easel.line([cells[0][:2], cells[-1][:2]], width, ink)
    for x, y, letter in cells:
        for path in LETTERS[letter]:
            easel.line([(x + 3.3 * dx, y + 3.7 * dy) for dx, dy in path], 1.9, INK)


def _face(easel: _Easel, x: float, y: float) -> None:
    for drop, radius, ink in ((0, 21.5, "#ffffff"), (0, 19.5, "#ffab24"), (-1, 18.3, "#ffd23f")):
        easel.disc(x, y + drop, radius, ink)
    for side in (-12, 12):
        easel.disc(x + side, y + 3, 3.3, "#ffa566")
    easel.line([(x - 6.5, y - 6), (x - 6.5, y - 3.4)], 4, FACE_INK)
    easel.line([(x + 9.5, y - 7), (x + 4, y - 4.3), (x + 9.8, y - 2.6)], 2.1, FACE_INK)
    easel.line(arc(x, y + 2, 8, 30, 150), 2.3, FACE_INK)
    easel.disc(x + 18, y + 13, 8.3, "#ffffff")
    easel.disc(x + 18, y + 13, 6.8, "#22c16b")
    easel.line([(x + 15, y + 13.2), (x + 17.2, y + 15.4), (x + 21.2, y + 10.8)], 1.9, "#ffffff")


def cover(width: int, height: int) -> Image.Image:
    factor = 2 if width * height < LARGEST_OVERSAMPLED else 1
    ends = Image.frombytes("RGB", (1, 3), bytes.fromhex("8cc8ff c3d0ff ffd9ec"))
    column = ends.resize((1, height * factor), Image.Resampling.BILINEAR)
    image = column.resize((width * factor, height * factor), Image.Resampling.NEAREST)
    easel = _Easel(image)
    for x, y, dx, dy, ink in CONFETTI:
        easel.line([(x, y), (x + dx, y + dy)], 2.6, ink)
    _grid(easel)
    _face(easel, 0, -40)
    return image.reduce(factor)
