"""Helpers for sprites that repeat."""


def tiled(motif: str) -> str:
    """A small drawing, repeated to fill the square."""
    return " ".join((row * 16)[:16] for row in (motif.split() * 16)[:16])


def mirrored(left: str) -> str:
    """A symmetric drawing, from its left half."""
    return " ".join(row + row[::-1] for row in left.split())


def quartered(corner: str) -> str:
    """A drawing that is symmetric both ways, from its top left quarter."""
    rows = mirrored(corner).split()
    return " ".join(rows + rows[::-1])


def flipped(drawing: str) -> str:
    """Upside down, hanging from the top of the square."""
    rows = drawing.split()[::-1]
    return " ".join(rows + ["." * len(rows[0])] * (16 - len(rows)))
