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


def luminance(color: Color) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in color[:3]
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(one: Color, other: Color) -> float:
    """From 1 to 21, as the web's accessibility guidelines measure it."""
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)
