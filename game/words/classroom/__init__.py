"""The class game, for a projector."""
