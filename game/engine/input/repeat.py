"""Key repeat, for menus and for games alike."""

from dataclasses import dataclass, field

ROUNDING = 1e-9


@dataclass
class KeyRepeat:
    """The newest held key repeats. When it is let go, the one before it starts again."""

    delay: float
    interval: float
    held: list[str] = field(default_factory=list)
    wait: float = 0.0

    def press(self, key: str) -> None:
        self.held = [*(other for other in self.held if other != key), key]
        self.wait = self.delay

    def release(self, key: str) -> None:
        if self.held[-1:] == [key]:
            self.wait = self.delay
        self.held = [other for other in self.held if other != key]

    def clear(self) -> None:
        self.held = []

    def advance(self, dt: float) -> list[str]:
        """The repeats that fall within the next `dt` seconds."""
        repeats = []
        self.wait -= dt
        while self.held and self.wait <= ROUNDING:
            repeats.append(self.held[-1])
            self.wait += self.interval
        return repeats
