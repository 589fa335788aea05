"""How the main hand moves before the eyes, for each kind of blow."""

from itertools import pairwise

# The fist's place before the camera; heading, pitch and roll; and a twist about the haft.
Key = tuple[float, float, float, float, float, float, float]

REST: Key = (0.52, 0.82, -0.38, 16, -16, -2, 0)
# Seconds, and the keys between rest and rest, each at its share of that time.
SWINGS: dict[str, tuple[float, list[tuple[float, Key]]]] = {
    "chop": (0.25, [(0.35, (0.26, 0.98, -0.3, 24, -72, -6, 0))]),
    "slash": (
        0.36,
        [
            (0.08, (0.58, 0.8, -0.08, -30, -38, 20, 50)),
            (0.25, (0.16, 0.92, -0.2, 18, -62, 0, 70)),
            (0.5, (-0.3, 0.8, -0.42, 72, -88, 0, 70)),
        ],
    ),
    "backhand": (
        0.36,
        [
            (0.1, (-0.2, 0.8, -0.12, 58, -48, 0, -70)),
            (0.28, (0.14, 0.92, -0.22, 0, -62, 0, -70)),
            (0.52, (0.66, 0.8, -0.4, -58, -84, 0, -70)),
        ],
    ),
    "sweep": (
        0.55,
        [
            (0.08, (0.7, 0.75, -0.22, -64, -66, 0, 80)),
            (0.22, (0.14, 0.95, -0.24, 8, -70, 0, 80)),
            (0.45, (-0.55, 0.72, -0.34, 88, -80, 0, 80)),
        ],
    ),
    "thrust": (
        0.45,
        [
            (0.12, (0.44, 0.6, -0.34, 10, -80, 0, 0)),
            (0.28, (0.2, 1.25, -0.2, 9, -82, 0, 0)),
            (0.5, (0.22, 1.18, -0.22, 9, -82, 0, 0)),
        ],
    ),
    "whirl": (
        0.45,
        [
            (0.1, (0.42, 0.85, -0.2, 0, -20, 60, 0)),
            (0.3, (0.05, 0.9, -0.14, 0, -20, -50, 0)),
            (0.55, (-0.2, 0.85, -0.26, 0, -20, -150, 0)),
        ],
    ),
    "smash": (
        0.95,
        [
            (0.27, (0.42, 0.72, 0.02, 10, 38, 8, 0)),
            (0.38, (0.14, 0.95, -0.32, 12, -74, 0, 0)),
            (0.62, (0.16, 0.92, -0.42, 12, -82, 0, 0)),
        ],
    ),
}
CONTACT = 0.26  # the share of a swing at which one that has landed stops for a moment


def swing_for(motion: str, beat: int) -> str:
    """A sword cuts, cuts back and thrusts; a sabre's second blow comes back too."""
    if motion == "slash" and beat == 3:
        return "thrust"
    return "backhand" if motion in ("slash", "sweep") and beat == 2 else motion


def blend(start: Key, end: Key, share: float) -> Key:
    x, y, z, h, p, r, twist = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return x, y, z, h, p, r, twist


def key_at(swing: str, share: float, rest: Key) -> Key:
    for (start, one), (end, other) in pairwise([(0.0, rest), *SWINGS[swing][1], (1.0, rest)]):
        if share < end:
            along = (share - start) / (end - start)
            return blend(one, other, along * along * (3 - 2 * along) if end == 1 else along)
    return rest
