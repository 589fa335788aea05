"""The voices of creatures, and the sounds of fighting."""

from collections.abc import Callable

from models_procedural.synth import Samples

EFFECTS: dict[str, Callable[[str], Samples]] = {}
