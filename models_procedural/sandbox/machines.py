"""The sounds of circuits."""

from collections.abc import Callable

from models_procedural.synth import Samples

EFFECTS: dict[str, Callable[[str], Samples]] = {}
