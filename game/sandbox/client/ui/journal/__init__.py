"""The journal of goals, and the goal on the HUD."""
