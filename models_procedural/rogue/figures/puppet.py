"""A figure as a shadow puppet: flat parts, each a list of marks that moves about its own pivot.

The stage runs from -100 to 100 both ways, with y downwards. Angles are degrees, clockwise.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from models_procedural.color import Color
from models_procedural.rogue.figures import paths
from models_procedural.rogue.figures.palette import INK
from models_procedural.rogue.figures.paths import Points

STAGE = 200  # units across
EDGE = 1.25  # the usual outline
EVERY_PHASE = (0, 1, 2)


class Pose(NamedTuple):
    angle: float = 0
    dx: float = 0
    dy: float = 0
    grow: float = 0  # a share of its size


REST = Pose()


class Motion(NamedTuple):
    """The far end of its idle swing, and its poses when winding up and when striking."""

    idle: Pose = REST
    wind: Pose = REST
    strike: Pose = REST
    period: float = 2.8  # seconds
    lag: float = 0  # a share of the period
    bounces: bool = False  # it hops from rest to `idle`, and never swings past rest


STILL = Motion()


@dataclass(frozen=True, eq=False)
class Mark:
    """A filled outline. With an `edge` it is inked round, and shaded along its lower side."""

    points: Points
    color: Color
    to: Color | None = None  # the colour at its bottom
    edge: float = 0
    ink: Color = INK
    soft: bool = False  # it fades out from its middle
    clip: "Mark | None" = None


@dataclass(eq=False)
class Part:
    pivot: tuple[float, float] = (0, 0)
    motion: Motion = STILL
    parent: "Part | None" = None
    phases: tuple[int, ...] = EVERY_PHASE  # of a boss's fight, in which it shows
    marks: list[Mark] = field(default_factory=list)
    lids: list[Mark] = field(default_factory=list)  # laid over it while its eyes are shut
    _matrix: Points = field(default_factory=lambda: np.eye(3))
    _clip: Mark | None = None

    def fill(
        self,
        points: Points,
        color: Color,
        to: Color | None = None,
        edge: float = EDGE,
        ink: Color = INK,
        *,
        soft: bool = False,
    ) -> Mark:
        placed = points @ self._matrix[:2, :2].T + self._matrix[:2, 2]
        self.marks.append(Mark(placed, color, to, edge, ink, soft, self._clip))
        return self.marks[-1]

    def shape(self, path: str, color: Color, to: Color | None = None, edge: float = EDGE) -> Mark:
        return self.fill(paths.curve(path, True), color, to, edge)

    def twin(self, half: str, color: Color, to: Color | None = None, edge: float = EDGE) -> Mark:
        """A symmetric shape, from its right half."""
        return self.shape(paths.symmetric(half), color, to, edge)

    def oval(
        self,
        x: float,
        y: float,
        size: float | tuple[float, float],
        color: Color,
        to: Color | None = None,
        edge: float = EDGE,
    ) -> Mark:
        radii = size if isinstance(size, tuple) else (size, size)
        return self.fill(paths.ellipse(x, y, *radii), color, to, edge)

    def limb(
        self,
        path: str,
        radii: tuple[float, ...],
        color: Color,
        to: Color | None = None,
        edge: float = EDGE,
    ) -> Mark:
        """An arm, horn, tail or lock of hair."""
        return self.fill(paths.thickened(paths.curve(path), radii), color, to, edge)

    def line(self, path: str | Points, width: float = 1, color: Color = INK) -> None:
        spine = paths.curve(path) if isinstance(path, str) else path
        self.fill(paths.thickened(spine, (width / 2,)), color, edge=0)

    def brush(self, path: str, width: float = 1.6, color: Color = INK) -> None:
        """A stroke that swells in the middle."""
        self.limb(path, (0.1, 0.42 * width, width / 2, 0.36 * width, 0.05), color, edge=0)

    def blush(self, x: float, y: float, radius: float, color: Color) -> None:
        self.fill(paths.ellipse(x, y, radius, radius), color, edge=0, soft=True)

    @contextmanager
    def at(
        self, x: float, y: float, size: float = 1, angle: float = 0, side: int = 1
    ) -> Iterator[None]:
        """Draw about another origin; mirrored if `side` is -1."""
        cos, sin = size * math.cos(math.radians(angle)), size * math.sin(math.radians(angle))
        outer = self._matrix
        self._matrix = outer @ np.array([[cos * side, -sin, x], [sin * side, cos, y], [0, 0, 1]])
        yield
        self._matrix = outer

    def sides(self) -> Iterator[int]:
        """Whatever is drawn in a loop over this appears on the right and, mirrored, on the left."""
        for side in (1, -1):
            with self.at(0, 0, side=side):
                yield side

    @property
    def facing(self) -> float:
        """-1 while drawing mirrored."""
        return float(np.sign(np.linalg.det(self._matrix)))

    @contextmanager
    def inside(self, mark: Mark) -> Iterator[None]:
        outer, self._clip = self._clip, mark
        yield
        self._clip = outer
        if mark.edge:  # its outline goes over the pattern
            self.marks.append(replace(mark, color=(0, 0, 0, 0), to=None))

    @contextmanager
    def shut(self) -> Iterator[None]:
        """Draw what shows only while the eyes are shut."""
        marks, self.marks = self.marks, self.lids
        yield
        self.marks = marks


class Puppet:
    """`screen` stands still behind it. Every part follows `root`, unless it has a parent."""

    def __init__(self, motion: Motion, pivot: tuple[float, float] = (0, 60)) -> None:
        self.screen = Part()
        self.later_screens: dict[int, Part] = {}  # for the phases that have their own
        self.root = Part(pivot, motion)
        self.parts: list[Part] = []

    def screen_in(self, phase: int) -> Part:
        return self.later_screens.get(phase, self.screen)

    def part(
        self,
        x: float = 0,
        y: float = 0,
        motion: Motion = STILL,
        parent: Part | None = None,
        phases: tuple[int, ...] = EVERY_PHASE,
    ) -> Part:
        """A new part in front of the others, with its pivot there."""
        self.parts.append(Part((x, y), motion, parent or self.root, phases))
        return self.parts[-1]

    def pair(
        self,
        x: float,
        y: float,
        motion: Motion,
        parent: Part | None = None,
        phases: tuple[int, ...] = EVERY_PHASE,
    ) -> Iterator[Part]:
        """A part on the right, then its mirror image, which moves a little later."""
        yield self.part(x, y, motion, parent, phases)
        idle, wind, strike = (Pose(-a, -dx, dy, grow) for a, dx, dy, grow in motion[:3])
        mirrored = motion._replace(idle=idle, wind=wind, strike=strike, lag=motion.lag + 0.12)
        left = self.part(-x, y, mirrored, parent, phases)
        with left.at(0, 0, side=-1):
            yield left

    def ground(self, motion: Motion = STILL) -> Part:
        """A part in front of the others that does not follow the figure."""
        self.parts.append(Part((0, 80), motion))
        return self.parts[-1]

    def to_front(self, part: Part) -> Part:
        """For a parent that must cover parts which were hung from it."""
        self.parts.remove(part)
        self.parts.append(part)
        return part
