"""The sounds of the far realm."""

from collections.abc import Callable

from models_procedural.synth import Samples

EFFECTS: dict[str, Callable[[str], Samples]] = {}
