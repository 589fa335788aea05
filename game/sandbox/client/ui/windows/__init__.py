"""Screens for what an actor has open: the bag, containers and trading."""
