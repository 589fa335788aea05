"""The screens outside a world."""
