"""Notes what cells were before a command changed them, so that it can be undone."""

from collections.abc import Callable

from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.world.actor import Actor


class Journal:
    """It is open during each command of an actor in creative mode. The editor listens to it."""

    def __init__(self) -> None:
        self.actor: Actor | None = None
        self.on_note: Callable[[Cell, State | None], object] = lambda cell, new: None
        self.on_close: Callable[[Actor], object] = lambda actor: None

    @property
    def keeps_contents(self) -> bool:
        """Whether what a broken block holds or yields stays in the step, instead of dropping."""
        return bool(self.actor and self.actor.character.creative)

    def note(self, cell: Cell, new: State | None = None) -> None:
        """The cell is about to become `new`; or, with none, its data is about to change."""
        if self.actor:
            self.on_note(cell, new)

    def close(self) -> None:
        if self.actor:
            self.on_close(self.actor)
            self.actor = None
