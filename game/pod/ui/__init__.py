"""The device's own widgets, on top of the engine's kit."""
