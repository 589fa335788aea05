"""The screens between fights and at a level-up, each a choice among a few tiles."""
