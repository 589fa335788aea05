"""Blocking and parrying, with a shield or a weapon."""

from typing import Literal

FRONT = 160  # degrees that a guard covers
READY_AFTER = 0.45  # seconds that it must have been down, to parry when it is raised
BROKEN_SECONDS, RIPOSTE_SECONDS = 1.6, 2.0
STAMINA = 30.0  # damage that it can block before it breaks
RECOVERY = 10.0  # of that, a second, while it is down

Outcome = Literal["open", "parried", "blocked", "broken"]


class Guard:
    def __init__(self) -> None:
        self.share = 0.0  # of a blow that it stops; 0 while it is down
        self.stamina = STAMINA
        self.riposte = 0.0  # seconds left in which the next blow counts double
        self._parry = self._broken = 0.0  # seconds left
        self._down = READY_AFTER

    @property
    def raised(self) -> bool:
        return self.share > 0

    def step(self, share: float, parry: float, dt: float) -> None:
        """`share` is that of what the actor holds up now, and `parry` its window."""
        self._broken, self.riposte = max(0.0, self._broken - dt), max(0.0, self.riposte - dt)
        self._parry -= dt
        if share and not self._broken:
            if not self.raised:
                self._parry = parry if self._down >= READY_AFTER else 0.0
            self.share, self._down = share, 0.0
        else:
            self.share, self._down = 0.0, self._down + dt
            self.stamina = min(STAMINA, self.stamina + RECOVERY * dt)

    def meet(self, damage: float) -> Outcome:
        """A blow from the front."""
        if not self.raised:
            return "open"
        if self._parry > 0:
            self.riposte, self.stamina = RIPOSTE_SECONDS, STAMINA
            return "parried"
        self.stamina = max(0.0, self.stamina - damage)
        if self.stamina:
            return "blocked"
        self.share, self._broken = 0.0, BROKEN_SECONDS
        return "broken"
