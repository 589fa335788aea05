"""The sandbox's screens."""
