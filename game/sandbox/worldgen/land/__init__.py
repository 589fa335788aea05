"""The lands that a world's home realm can have."""
