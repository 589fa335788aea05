"""A tap that waits for nothing. It is apart from the harness, whose imports would slow a launch."""

from game.engine.input.events import Button
from game.engine.ui.desktop import Desktop
from game.engine.ui.report import reachable_controls


def press(desktop: Desktop, name: str) -> None:
    rect = next(rect for control, rect in reachable_controls(desktop) if control.name == name)
    desktop.input.pointers.down("press", rect.center, Button.LEFT)
    desktop.input.pointers.up("press")
