"""Models."""

from models_procedural.sandbox.creatures.rig import Model

MODELS: dict[str, Model] = {}
