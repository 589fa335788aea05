"""How far a picture is enlarged within a frame, and which part of it shows."""

from dataclasses import dataclass

from game.engine.geometry import Point, Rect, clamp

MOST_ZOOM = 6.0


@dataclass
class Framing:
    frame: Rect
    shape: float  # the picture's width over its height
    zoom: float = 1.0
    shift: Point = (0.0, 0.0)  # of its middle from the frame's
    fills: bool = False  # it covers the frame, as a wallpaper does
    most_zoom: float = MOST_ZOOM

    @property
    def fitted(self) -> Rect:
        """Where the whole picture lies when it is not enlarged."""
        width = (max if self.fills else min)(self.frame.w, self.frame.h * self.shape)
        return Rect.around(*self.frame.center, width, width / self.shape)

    @property
    def shown(self) -> Rect:
        """The part that a frame which it fills shows, in shares of the picture."""
        width, height = (side * self.zoom for side in self.fitted[2:])
        x, y = 0.5 - self.shift[0] / width, 0.5 - self.shift[1] / height
        return Rect.around(x, y, self.frame.w / width, self.frame.h / height)

    def look_at(self, middle: Point, zoom: float) -> None:
        """Bring a point, in shares of the picture, as near to the frame's middle as it goes."""
        self.zoom, self.shift = clamp(zoom, 1, self.most_zoom), (0.0, 0.0)
        self.pan(*((0.5 - middle[n]) * self.fitted[2 + n] * self.zoom for n in (0, 1)))

    def pan(self, dx: float, dy: float) -> None:
        """No edge of the picture comes further in than it has to."""
        across, down = (max(0, self.fitted[n] * self.zoom - self.frame[n]) / 2 for n in (2, 3))
        self.shift = (
            clamp(self.shift[0] + dx, -across, across),
            clamp(self.shift[1] + dy, -down, down),
        )

    def magnify(self, factor: float, about: Point) -> None:
        """What lies under `about` stays there."""
        before, self.zoom = self.zoom, clamp(self.zoom * factor, 1, self.most_zoom)
        dx, dy = (about[n] - self.frame.center[n] - self.shift[n] for n in (0, 1))
        self.pan(dx * (1 - self.zoom / before), dy * (1 - self.zoom / before))
