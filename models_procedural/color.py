"""Colours as red, green, blue and alpha, each from 0 to 1."""

Color = tuple[float, float, float, float]

CLEAR: Color = (0.0, 0.0, 0.0, 0.0)
BLACK: Color = (0.0, 0.0, 0.0, 1.0)
WHITE: Color = (1.0, 1.0, 1.0, 1.0)


def rgb(code: str, alpha: float = 1.0) -> Color:
    """The colour written as `#rrggbb`."""
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red / 255, green / 255, blue / 255, alpha


def hex_code(color: Color) -> str:
    return "#" + bytes(to_bytes(color)[:3]).hex()


def to_bytes(color: Color) -> tuple[int, int, int, int]:
    """The form that Pillow takes."""
    red, green, blue, alpha = (round(255 * part) for part in color)
    return red, green, blue, alpha


def mix(start: Color, end: Color, share: float) -> Color:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return red, green, blue, alpha


def fade(color: Color, alpha: float) -> Color:
    return color[0], color[1], color[2], color[3] * alpha
